"""The widget that shows frames. The browser asks for each one, so frames are never queued."""

import time
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import anywidget
import traitlets

from lrcore.live.controls import LogSlider, within_range
from lrcore.live.drawing import Drawing, Parts
from lrcore.live.painter import DRAWING, Painter
lazy from lrcore.live.explorer import Explorer

_HERE = Path(__file__).parent
_SCRIPTS = ("replay", "frames", "sliders", "player", "picture")
_MOST_VIEWS = 4


@dataclass(frozen=True)
class Pointer:
    """A mouse or finger in a panel, in that panel's own units."""

    panel: str
    x: float
    y: float
    phase: Literal["down", "move", "up"] = "down"


class Picture(anywidget.AnyWidget):
    """Watches an explorer's controls in the browser, and answers its requests for frames."""

    _esm = "".join((_HERE / f"{name}.js").read_text(encoding="utf-8") for name in _SCRIPTS)
    _css = (_HERE / "explorer.css").read_text(encoding="utf-8")

    sliders = traitlets.Dict().tag(sync=True)  # name → reference; their values come with requests
    notches = traitlets.Dict().tag(sync=True)  # name → the round numbers that a log slider stops at
    others = traitlets.List(traitlets.Unicode()).tag(sync=True)  # the remaining controls
    play = traitlets.Unicode(None, allow_none=True).tag(sync=True)  # the slider that Play moves
    on_release = traitlets.List(traitlets.Unicode()).tag(sync=True)  # sliders too slow to follow
    revision = traitlets.Int().tag(sync=True)  # a change makes the browser ask again
    poster = traitlets.Dict().tag(sync=True)  # a drawing to show until the first frame arrives
    pointable = traitlets.Bool().tag(sync=True)
    extra_lines = traitlets.Int().tag(sync=True)

    def __init__(self, explorer: Explorer) -> None:
        others = {name: f"anywidget:{c.model_id}" for name, c in explorer.controls.items()}
        super().__init__(
            sliders={name: others.pop(name) for name in explorer.sliders},
            notches={n: s.notches for n, s in explorer.sliders.items() if isinstance(s, LogSlider)},
            others=list(others.values()),
            play=explorer.play,
            pointable=explorer.on_pointer is not None,
            extra_lines=explorer.extra_lines,
        )
        self._explorer = explorer
        self._grabbed: str | None = None
        self._failure: Exception | None = None
        self._known: dict[str, set[str]] = {}  # the parts that each view in a browser has been sent
        for slider in explorer.sliders.values():
            slider.continuous_update = False  # sliders.js reads the handle during a drag
            slider.add_class(f"lrcore-{slider.model_id}")
        for name in others:  # a request may overtake such a control's value on its way here
            explorer.controls[name].observe(lambda _: self.ask_again(), "value")
        self.on_msg(self._reply)

    def ask_again(self) -> None:
        self.revision += 1

    def guarded(self, action: Callable[[], object]) -> None:
        """Run a button's action, and show beside the figure an error that a button would hide."""
        try:
            action()
        except Exception as error:
            self._failure = error
            self.ask_again()

    def _reply(self, _: Any, request: dict[str, Any], __: Any) -> None:
        """Send a frame for each set of sliders' values asked for, with the parts that are new."""
        began, view = time.perf_counter(), request["view"]
        known = self._known[view] = self._known.pop(view, set())
        if len(self._known) > _MOST_VIEWS:
            del self._known[next(iter(self._known))]
        frames: list[dict[str, Any]] = []
        parts: Parts = {}
        with DRAWING:  # so that the frames are all of the revision that the reply names
            for values in request["wanted"]:
                try:
                    drawing = self._answer(request, values)
                except Exception as error:  # ipywidgets would bury it in the log
                    frames.append({"caption": _explained(error), "failed": True})
                else:
                    frames.append(drawing.frame)
                    parts |= {name: drawing.parts[name] for name in drawing.parts.keys() - known}
            reply = {"view": view, "number": request["number"], "revision": self.revision}
        reply |= {"known": len(known), "ms": round(1000 * (time.perf_counter() - began), 1)}
        known.update(parts)
        self.send(reply | {"frames": frames, "parts": parts})

    def _answer(self, request: dict[str, Any], values: dict[str, float]) -> Drawing:
        """The browser sends sliders' values ahead of the sliders, and its pointer's events."""
        failure, self._failure = self._failure, None
        if failure:
            raise failure
        explorer = self._explorer
        for event in request.pop("pointers", ()):
            self._follow(explorer.painter(*request["size"]), **event)
        values = {name: within_range(explorer.controls[name], v) for name, v in values.items()}
        return explorer.drawing(values, *request["size"])

    def _follow(self, painter: Painter, phase: Any, across: float, down: float) -> None:
        """Pass on a pointer event. A drag stays with the panel that it began in."""
        if phase == "down":
            self._grabbed = painter.panel_at(across, down)
        if self._grabbed:
            place = painter.data_at(self._grabbed, across, down)
            self._explorer.point(Pointer(self._grabbed, *place, phase), redraw=False)


def _explained(error: Exception) -> str:
    """The whole error, and the last line of the reader's own code that led to it."""
    words = f"This figure could not be drawn. {type(error).__name__}: {error}"
    for step in reversed(traceback.extract_tb(error.__traceback__)):
        ours = _HERE.parent in Path(step.filename).parents
        if step.line and not ours and "site-packages" not in step.filename:
            return f"{words}\nIn {step.name}, line {step.lineno}: {step.line}"
    return words
