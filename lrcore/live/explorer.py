"""The live figure: controls → compute → draw and describe."""

import json
import math
import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import asdict, replace
from functools import cached_property, lru_cache, partial
from pathlib import Path
from typing import Any

import ipywidgets as widgets
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from PIL import Image
from threadpoolctl import ThreadpoolController

from lrcore.live import export, toolbar
from lrcore.live.controls import SLIDERS, allowed, nearest, within_range
from lrcore.live.display import Live
from lrcore.live.drawing import Drawing
from lrcore.live.layout import Layout
from lrcore.live.painter import DRAWING, Painter, Panels, Scene
from lrcore.live.picture import Picture, Pointer
from lrcore.live.windows import Window, Windows
from lrcore.threads import one_thread

STORED_WIDTH, STORED_RATIO = export.WIDTH, 1.5
_STILL = "A still picture. Run ▸ Run All Cells brings it to life."

remembered = lru_cache(maxsize=32)
"""Decorates a slow, pure part of `compute`, so that scrubbing a run does not repeat the run."""


class Explorer(Live):
    """A picture and a caption that follow some controls.

    controls: stock ipywidgets by name. The first slider is the figure's main one.
    compute: takes each control's value by name and returns the state, whatever that needs to be.
    panels: a name for each set of axes; they wrap after `columns`, each row `height` pixels tall.
        Or {name: a function that sets those axes up}. Or a `Layout`, to place them in another way.
    setup: sets limits and labels and draws what never moves, once. It lies under what moves.
    draw: draws a state with plain matplotlib calls. What it adds is removed after each frame.
        It may also set limits, labels and titles, if it sets them on every frame.
        By default this is the state's own `draw(panels)`.
    describe: says in words what a state shows. This is the caption and the alt text.
        By default this is `str`.
    legend: labelled artists for the key under the panels, or a function that returns them.
    play: the name of a whole-number slider that gets Play, pause and step buttons.
    presets: a button for each {id: {control: value}}; unnamed controls go to their defaults.
    actions: a button for each {id: function of no arguments}.
    labels: {id: words} for a button that is to show other words than its id.
    drags: {panel: (across, up)} the sliders that follow the pointer; either may be None.
    on_pointer: instead, called with a `Pointer` for each press, drag and release in a panel.
    memory: a dict of JSON data in which the actions and the pointer keep things, such as a pinned
        run's settings. Give every key from the start, and change it in place. Reset puts it back.
    on_reset: does whatever else Reset should.
    left_margins: pixels to the left of a panel, for those with long tick labels or none.
    extra_lines: room for a caption longer than 240 characters or with line breaks.
    """

    kind = "figure"

    def __init__(
        self,
        *,
        controls: Mapping[str, Any],
        compute: Callable[..., Any],
        draw: Callable[[Panels, Any], object] = lambda panels, state: state.draw(panels),
        describe: Callable[[Any], str] = str,
        panels: Sequence[str] | Mapping[str, Callable[[Axes], object]] | Layout = ("main",),
        setup: Callable[[Panels], object] = lambda panels: None,
        legend: Sequence[Artist] | Callable[[], Sequence[Artist]] = (),
        play: str | None = None,
        presets: Mapping[str, Mapping[str, Any]] | None = None,
        actions: Mapping[str, Callable[[], object]] | None = None,
        labels: Mapping[str, str] | None = None,
        drags: Mapping[str, tuple[str | None, str | None]] | None = None,
        on_pointer: Callable[[Pointer], object] | None = None,
        memory: dict[str, Any] | None = None,
        on_reset: Callable[[], object] = lambda: None,
        columns: int = 3,
        height: int = 300,
        left_margins: Mapping[str, int] | None = None,
        extra_lines: int = 0,
    ) -> None:
        self.controls = dict(controls)
        self.presets = dict(presets or {})
        self.actions = dict(actions or {})
        self.labels = {key: key for key in (*self.presets, *self.actions)} | dict(labels or {})
        self.memory = {} if memory is None else memory
        if drags and on_pointer:
            raise ValueError("Give drags or on_pointer, not both.")
        dragged = {name: None for names in (drags or {}).values() for name in names if name}
        _check_known("`drags`", dragged, self.sliders)
        on_pointer = partial(self._follow, drags) if drags else on_pointer
        self.play, self.on_pointer, self.extra_lines = play, on_pointer, extra_lines
        self._check_names()
        self.defaults, self._opening_memory = self.values, _plain(self.memory)
        self._observers: list[Callable[[dict[str, Any]], object]] = []
        self._reported: dict[str, Any] | None = None
        self._open_changes = 0
        if isinstance(panels, Mapping):
            setup = partial(_set_up_each, panels, setup)
        if not isinstance(panels, Layout):
            panels = Layout(tuple(panels), columns, height, left_margins or {})
        keys = legend if callable(legend) else lambda: legend
        self._scene = Scene(panels.panels, panels, setup, draw, keys)
        self._windows = Windows(self._scene)
        self._compute, self._describe, self._on_reset = compute, describe, on_reset
        self._latest: tuple[dict[str, Any], Any] | None = None
        self._thread_pools = ThreadpoolController()
        self.picture = Picture(self)
        self.player = toolbar.player(self.controls[play]) if play else None
        for control in self.controls.values():
            control.observe(lambda _: self._report(), "value")
        _ = self.widget  # now, so that the cell that made the controls is the one that frees them

    @property
    def values(self) -> dict[str, Any]:
        """Each control's present value."""
        return {
            name: within_range(control, control.value) if name in self.sliders else control.value
            for name, control in self.controls.items()
        }

    @property
    def layout(self) -> Layout:
        """Where the panels go."""
        return self._windows.scene.layout

    @cached_property
    def sliders(self) -> dict[str, Any]:
        """The controls that are sliders, the main one first."""
        return {name: c for name, c in self.controls.items() if isinstance(c, SLIDERS)}

    @property
    def state(self) -> Any:
        """What `compute` gives for the present values."""
        return self._state_at(self.values)

    @property
    def caption(self) -> str:
        """The present state in words."""
        return self._describe(self.state)

    def png(self) -> bytes:
        """The present picture."""
        return export.png(self.frame()[0])

    def frame(
        self,
        values: Mapping[str, Any] | None = None,
        width: int = STORED_WIDTH,
        ratio: float = STORED_RATIO,
        hints: bool = True,
    ) -> tuple[Image.Image, str]:
        """The picture and caption with some values changed. The controls stay where they are."""
        with self._at(values) as state:
            return self.painter(width, ratio, hints=hints).paint(state), self._describe(state)

    def drawing(
        self,
        values: Mapping[str, Any] | None = None,
        width: int = STORED_WIDTH,
        ratio: float = 2,
        room: float = math.inf,
        page: int | None = None,
        hints: bool = True,
    ) -> Drawing:
        """As `frame`, but as draw calls for replay.js. `Window` explains the other arguments."""
        with self._at(values) as state:
            self._windows.live = window = Window(width, ratio, room, page, hints)
            painter, paging = self._windows[window]
            drawing, caption = painter.record(state), self._describe(state)
            return Drawing(drawing.frame | paging | {"caption": caption}, drawing.parts)

    def arrange(self, height: int | None = None, panels: Sequence[str] | None = None) -> None:
        """Make the whole picture `height` pixels tall, and show only these panels, side by side."""
        layout = self._scene.layout
        if panels is not None:
            _check_known("`panels`", dict.fromkeys(panels), dict.fromkeys(layout.panels))
            layout = Layout(tuple(panels), len(panels), layout.row_height, layout.left_margins)
        self._windows = Windows(replace(self._scene, layout=layout, height=height))
        self.refresh()

    def set(self, **values: Any) -> None:
        """Move several controls."""
        with self._one_change():
            for name, value in values.items():
                self.controls[name].value = allowed(self.controls[name], value)

    def snapshot(self) -> dict[str, Any]:
        """The figure's whole state as JSON data: {"controls": {...}, "memory": {...}}."""
        return {"controls": _plain(self.values), "memory": _plain(self.memory)}

    def restore(self, snapshot: Mapping[str, Any]) -> None:
        """Put back a snapshot, or any part of one. If it does not suit, nothing changes."""
        known = {"controls": self.controls, "memory": self.memory}
        _check_known("A snapshot", snapshot, known)
        for part, names in known.items():
            _check_known(f"A snapshot's {part}", snapshot.get(part, {}), names)
        values = snapshot.get("controls", {})
        for name, value in values.items():
            allowed(self.controls[name], value)
        with self._one_change():
            self.pause()
            self.memory.update(_plain(snapshot.get("memory", {})))
            self.set(**values)
            if snapshot.get("memory"):
                self.refresh()

    def observe(self, callback: Callable[[dict[str, Any]], object]) -> None:
        """Call `callback(snapshot)` after each change of state. A drag counts when it ends."""
        self._reported = self.snapshot()
        self._observers.append(callback)

    def preset(self, label: str) -> None:
        """Move the controls to the preset with this id."""
        self.pause()
        self.set(**self.defaults | dict(self.presets[label]))

    def reset(self) -> None:
        """Go back to how the figure opened."""
        with self._one_change():
            self.pause()
            self._on_reset()
            self.memory.clear()
            self.memory.update(_plain(self._opening_memory))
            self.set(**self.defaults)
            self.refresh()

    def pause(self) -> None:
        """Stop Play, and show the step that Python holds."""
        if self.play:
            self.picture.send({"pause": True})

    def guarded(self, action: Callable[[], object]) -> None:
        """Run `action`, and show under the picture an error that a widget's callback would hide."""
        self.picture.guarded(action)

    def act(self, label: str) -> None:
        """Do what the action with this id does."""
        with self._one_change():
            self.actions[label]()
            self.refresh()

    def point(self, pointer: Pointer, redraw: bool = True) -> None:
        """Do what a press, drag or release in the picture does."""
        with self._one_change(report=pointer.phase == "up"):
            if self.on_pointer:
                self.on_pointer(pointer)
            self._latest = None
        if redraw:
            self.picture.ask_again()

    def wait_for_release(self, names: Sequence[str]) -> None:
        """Draw nothing during a drag of these sliders, as their frames take too long."""
        self.picture.on_release = list(names)

    def refresh(self, setup: bool | Sequence[str] = False) -> None:
        """Draw again, as something other than a control changed; from `setup` on, if need be.

        If `setup` names some panels, the figure's own `setup` is called with those alone.
        """
        with DRAWING:
            self._latest = None
            if setup is True:
                self._windows.clear()
            elif setup:
                self._windows.renew(setup)
        self.picture.ask_again()
        self._report()

    def save(
        self, path: str | os.PathLike[str], control: str | None = None, overwrite: bool = False
    ) -> None:
        """Write the present frame as .png, .svg or .pdf, or an animation as .gif.

        The caption and the controls' values go under the picture. The animation moves `control`
        from end to end, and then back to where it is now. By default that is the slider that Play
        moves, which stays at its end, or else the main one.
        """
        export.save(self, Path(path).expanduser(), control, overwrite)

    def painter(self, *window: Any, **options: Any) -> Painter:
        """The painter for a `Window` with these fields."""
        return self._windows[Window(*window, **options)].painter

    def buttons(self, *keys: str) -> widgets.HBox:
        """The buttons of the presets and actions with these ids, and of "Reset"."""
        does = {key: partial(self.preset, key) for key in self.presets}
        does |= {key: partial(self.act, key) for key in self.actions}
        does |= {"Reset": partial(self.reset)}
        return toolbar.buttons(
            {self.labels.get(k, k): partial(self.guarded, does[k]) for k in keys}
        )

    def build(self) -> widgets.Widget:
        controls = [self.player if n == self.play else c for n, c in self.controls.items()]
        row = toolbar.row([*controls, self.buttons(*self.presets, *self.actions, "Reset")])
        return widgets.VBox([row, self.picture]).add_class("lrcore-explorer")

    def stored(self) -> dict[str, Any]:
        picture = export.still(self, {}, STORED_RATIO, _STILL)
        return {"image/png": export.small_png(picture), "text/plain": self.caption}

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        if not self.closed:
            self.picture.poster = asdict(self.drawing(ratio=STORED_RATIO, hints=False))
        return super()._repr_mimebundle_(**options)

    def stored_metadata(self) -> dict[str, Any]:
        return {"image/png": {"width": STORED_WIDTH, "alt": self.caption}}

    def close(self) -> None:
        super().close()
        self._windows.clear()  # the notebook's history may keep this object for good
        self.picture.poster, self._latest = {}, None

    def __repr__(self) -> str:
        return self.caption

    @contextmanager
    def _at(self, values: Mapping[str, Any] | None) -> Iterator[Any]:
        """The state with some values changed, and the sole use of matplotlib."""
        # On matrices this small, extra threads only spin, and starve the browser.
        with DRAWING, one_thread(self._thread_pools):
            yield self._state_at(self.values | dict(values or {}))

    @contextmanager
    def _one_change(self, report: bool = True) -> Iterator[None]:
        """Observers hear of what happens inside once, at the end."""
        with DRAWING:
            self._open_changes += 1
            try:
                yield
            finally:
                self._open_changes -= 1
        if report:
            self._report()

    def _follow(self, drags: Mapping[str, Sequence[str | None]], pointer: Pointer) -> None:
        places = zip(drags.get(pointer.panel, ()), (pointer.x, pointer.y), strict=False)
        self.set(**{name: nearest(self.controls[name], place) for name, place in places if name})

    def _report(self) -> None:
        if self._open_changes:
            return
        self.changed()
        if self._observers and self.snapshot() != self._reported:
            self._reported = self.snapshot()
            for callback in self._observers:
                callback(self.snapshot())

    def _check_names(self) -> None:
        named = {name for values in self.presets.values() for name in values}
        _check_known("A preset", dict.fromkeys(named), self.controls)
        _check_known("`labels`", self.labels, self.presets | self.actions)
        if self.play and not isinstance(self.controls.get(self.play), widgets.IntSlider):
            raise ValueError(f"play={self.play!r} must name a whole-number slider in controls.")

    def _state_at(self, values: dict[str, Any]) -> Any:
        with DRAWING:
            if self._latest is None or self._latest[0] != values:
                self._latest = values, self._compute(**values)
            return self._latest[1]


def _set_up_each(
    each: Mapping[str, Callable[[Axes], object]], then: Callable[[Panels], object], panels: Panels
) -> None:
    for name, axes in panels.items():
        each[name](axes)
    then(panels)


def _check_known(what: str, given: object, known: Mapping[str, Any]) -> None:
    if not isinstance(given, Mapping):
        raise ValueError(f"{what} must be a dict, not {given!r}.")
    if unknown := [name for name in given if name not in known]:
        raise ValueError(f"{what} names {unknown}; there are only {list(known)}.")


def _plain(data: Mapping[str, Any]) -> dict[str, Any]:
    """A copy as JSON would give it back, so tuples become lists."""
    return dict(json.loads(json.dumps(data)))
