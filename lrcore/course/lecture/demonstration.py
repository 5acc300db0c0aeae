"""In the kernel: a figure that follows the clicker through its scripted states."""

import base64
import math
from collections.abc import Mapping
from html import escape
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

import anywidget
import ipywidgets as widgets
from IPython.display import HTML

from lrcore import figures
from lrcore.course.lecture.script import PLAY, Cue, Script, read_script
from lrcore.live import Explorer, export
from lrcore.live.controls import ends, within_range
from lrcore.stored import MARK, widget_view

_GLIDE_SECONDS, _PLAY_SECONDS = 1.0, 6.0
_STILL_WIDTH, _STILL_HEIGHT = 900, 290


class State(NamedTuple):
    cue: Cue  # that leads to it
    snapshot: dict[str, Any]


def evaluate(expression: str, names: Mapping[str, Any]) -> Any:
    """The figure that a block names: one of the course's, or one that the lecture's code made."""
    try:
        figure = eval(expression, {"figures": figures, **figures.catalog(), **names})
    except NameError as error:
        raise NameError(f"{error}; figures.catalog() lists the course's figures.") from None
    return figure() if callable(figure) else figure


def states(explorer: Explorer, script: Script) -> list[State]:
    """How the figure opens, then how each press leaves it. It is left as it opens."""
    passed = []
    for cue in [script.start, *script.cues]:
        for move in cue.moves:
            _make(explorer, move)
        passed.append(State(cue, explorer.snapshot()))
    explorer.restore(passed[0].snapshot)
    return passed


def _make(explorer: Explorer, move: str | dict[str, Any]) -> None:
    if isinstance(move, dict):
        explorer.restore({"controls": move})
        for name in move.keys() & explorer.sliders:
            low, high = (within_range(explorer.sliders[name], end) for end in (-math.inf, math.inf))
            if not low <= move[name] <= high:
                raise ValueError(f"{name} runs from {low:g} to {high:g}, not to {move[name]}.")
    elif move in explorer.presets:
        explorer.preset(move)
    elif move in explorer.actions:
        explorer.act(move)
    elif move == PLAY and explorer.play:
        explorer.set(**{explorer.play: ends(explorer.controls[explorer.play])[1]})
    else:
        known = [*explorer.presets, *explorer.actions, *([PLAY] if explorer.play else [])]
        raise ValueError(f"This figure has no {move!r}. Use control=value, or one of {known}.")


def _script(explorer: Explorer, text: str | None) -> Script:
    """With no script of its own, a figure goes through its presets and then plays."""
    if text is not None:
        return read_script(text)
    moves = [*explorer.presets, *([PLAY] if explorer.play else [])]
    return Script(cues=[Cue(move, (move,)) for move in moves])


class _Remote(anywidget.AnyWidget):
    _esm = Path(__file__).with_name("remote.js").read_text(encoding="utf-8")


class Demonstration:
    """The browser keeps the time, and asks for each moment of a glide once it has had the last."""

    def __init__(self, figure: Any, script: str | None = None) -> None:
        if not isinstance(figure, Explorer):
            raise TypeError(f"A figure must be an Explorer, not {type(figure).__name__}.")
        self.explorer, self.script = figure, _script(figure, script)
        self.states = states(figure, self.script)
        self._origin: dict[str, Any] = {}
        self._show_only(self.script.controls)
        figure.arrange(height=_STILL_HEIGHT, panels=self.script.panels)
        self._remote = _Remote()
        self._remote.on_msg(self._reply)
        self._box = widgets.VBox([figure.widget, self._remote])

    def begin(self, number: int, forward: bool) -> float:
        """Set all but the sliders to a state, and say how many seconds those take to follow."""
        (cue, snapshot), explorer = self.states[number], self.explorer
        self._origin = {name: slider.value for name, slider in explorer.sliders.items()}
        plays = forward and PLAY in cue.moves
        if plays and explorer.play:  # a whole run, with the other sliders already in place
            self._origin = {name: snapshot["controls"][name] for name in self._origin}
            self._origin[explorer.play] = ends(explorer.controls[explorer.play])[0]
        explorer.restore(snapshot | {"controls": snapshot["controls"] | self._origin})
        if explorer.snapshot() == snapshot:
            return 0
        return (forward and cue.seconds) or (_PLAY_SECONDS if plays else _GLIDE_SECONDS)

    def glide(self, number: int, share: float) -> None:
        """Go this share of the way from where `begin` found the sliders."""
        snapshot = self.states[number].snapshot
        if share >= 1:
            return self.explorer.restore(snapshot)
        values = {
            name: _between(self.explorer.controls[name], origin, snapshot["controls"][name], share)
            for name, origin in self._origin.items()
            if origin != snapshot["controls"][name]
        }
        return self.explorer.set(**values)

    def arrange(self, height: int) -> None:
        self.explorer.arrange(height=height, panels=self.script.panels)

    def _show_only(self, names: list[str] | None) -> None:
        explorer = self.explorer
        if unknown := [name for name in names or [] if name not in explorer.controls]:
            raise ValueError(f"There is no control {unknown[0]!r}, only {list(explorer.controls)}.")
        for name, control in explorer.controls.items():
            if names is not None and name not in names:
                shown = explorer.player if explorer.player and name == explorer.play else control
                shown.layout.display = "none"

    def _reply(self, _: Any, request: dict[str, Any], __: Any) -> None:
        action = getattr(self, request["do"])
        answer: list[Any] = []
        self.explorer.guarded(lambda: answer.append(action(*request["arguments"])))
        self._remote.send({"number": request["number"], "answer": answer})

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        cues = [cue.text for cue in self.script.cues]
        panels, columns = len(self.explorer.layout.panels), self.explorer.layout.columns
        grid = {"columns": min(panels, columns), "rows": math.ceil(panels / columns)}
        return widget_view(self._box.model_id), {MARK: {"cues": cues, "grid": grid}}


def _between(slider: Any, start: float, end: float, share: float) -> float:
    """The handle moves at a steady speed, from notch to notch."""
    if isinstance(slider, widgets.FloatLogSlider):
        return float(f"{math.exp((1 - share) * math.log(start) + share * math.log(end)):.2g}")
    return start + round(share * (end - start) / slider.step) * slider.step


def stills(figure: Any, script: str | None = None) -> HTML:
    """For the handout: the picture and caption of each scripted state."""
    shown = []
    for snapshot, _ in groupby(state.snapshot for state in Demonstration(figure, script).states):
        figure.restore(snapshot)
        image, caption = figure.frame(width=_STILL_WIDTH, ratio=2, hints=False)
        picture = base64.b64encode(export.png(image)).decode()
        shown.append(
            f'<figure><img src="data:image/png;base64,{picture}" alt="">'
            f"<figcaption>{escape(caption)}</figcaption></figure>"
        )
    return HTML("".join(shown))
