"""The widget that shows frames. The browser asks for each one, so frames are never queued."""

import io
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

import anywidget
import traitlets
from PIL import Image

from lrcore.live.controls import neighbours, within_range
from lrcore.live.painter import Painter

if TYPE_CHECKING:
    from lrcore.live.explorer import Explorer

_HERE = Path(__file__).parent
_QUICK_SECONDS = 0.08  # frames slower than this are drawn only when they are wanted


@dataclass(frozen=True)
class Pointer:
    """A mouse or finger in a panel, in that panel's own units."""

    panel: str
    x: float
    y: float
    phase: Literal["down", "move", "up"] = "down"


class Picture(anywidget.AnyWidget):
    """Watches an explorer's controls in the browser, and answers its requests for frames."""

    _esm = "".join((_HERE / f"{n}.js").read_text(encoding="utf-8") for n in ("frames", "picture"))
    _css = (_HERE / "explorer.css").read_text(encoding="utf-8")

    sliders = traitlets.Dict().tag(sync=True)  # name → reference; their values come with requests
    others = traitlets.List(traitlets.Unicode()).tag(sync=True)  # the remaining controls
    on_release = traitlets.List(traitlets.Unicode()).tag(sync=True)  # sliders too slow to follow
    revision = traitlets.Int().tag(sync=True)  # a change makes the browser ask again
    poster = traitlets.Bytes().tag(sync=True)  # shown until the first frame arrives
    pointable = traitlets.Bool().tag(sync=True)
    extra_lines = traitlets.Int().tag(sync=True)

    def __init__(self, explorer: "Explorer") -> None:
        others = {name: f"anywidget:{c.model_id}" for name, c in explorer.controls.items()}
        super().__init__(
            sliders={name: others.pop(name) for name in explorer.sliders},
            others=list(others.values()),
            pointable=explorer.on_pointer is not None,
            extra_lines=explorer.extra_lines,
        )
        self._explorer = explorer
        self._grabbed: str | None = None
        self._failure: Exception | None = None
        for slider in explorer.sliders.values():
            slider.continuous_update = False  # picture.js reads the handle during a drag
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
        address = {"view": request["view"], "number": request["number"], "revision": self.revision}
        try:
            image, details = self._answer(request)
        except Exception as error:  # ipywidgets would bury it in the log
            caption = f"This figure could not be drawn. {type(error).__name__}: {error}"
            self.send(address | {"caption": caption, "failed": True})
        else:
            self.send(address | details, [_jpeg(image, request["ratio"])])

    def _answer(self, request: dict[str, Any]) -> tuple[Image.Image, dict[str, Any]]:
        """The frame that the browser asked for. It sends sliders' values ahead of the sliders."""
        failure, self._failure = self._failure, None
        if failure:
            raise failure
        size, controls = (request["width"], request["ratio"]), self._explorer.controls
        for event in request["pointers"]:
            self._follow(self._explorer.painter(*size), **event)
        values = {name: within_range(controls[name], v) for name, v in request["values"].items()}
        began, revision = time.perf_counter(), self.revision  # a pointer may have raised it
        image, caption = self._explorer.frame(values, *size)
        name, near = request["moving"], []
        if name in values and time.perf_counter() - began < _QUICK_SECONDS:
            near = [values | {name: value} for value in neighbours(controls[name], values[name])]
        return image, {"caption": caption, "neighbours": near, "revision": revision}

    def _follow(self, painter: Painter, phase: Any, across: float, down: float) -> None:
        """Pass on a pointer event. A drag stays with the panel that it began in."""
        if phase == "down":
            self._grabbed = painter.panel_at(across, down)
        if self._grabbed:
            place = painter.data_at(self._grabbed, across, down)
            self._explorer.point(Pointer(self._grabbed, *place, phase), redraw=False)


def _jpeg(image: Image.Image, ratio: float) -> bytes:
    """Several times quicker to make than PNG. A colour for each CSS pixel keeps lines crisp."""
    file = io.BytesIO()
    image.save(file, "jpeg", quality=92, subsampling="4:2:0" if ratio >= 2 else "4:4:4")
    return file.getvalue()
