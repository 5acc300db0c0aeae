"""Turn a state into a drawing or into pixels. Only what moves is drawn again for each frame."""

import re
import threading
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.ticker import LogFormatterSciNotation, NullFormatter
from matplotlib.transforms import Bbox
from PIL import Image

from lrcore.live.drawing import Drawing, Parts
from lrcore.live.layout import Layout
from lrcore.live.panel import Panel
from lrcore.live.recorder import Recorder
from lrcore.live.style import course_style

Panels = Mapping[str, Axes]
"""A figure's axes by name."""

DPI = 96  # one matplotlib pixel is then one CSS pixel

# JupyterLab may run callbacks on another thread, and matplotlib is not safe to share.
DRAWING = threading.RLock()

_HINT = re.compile(r" *\((click|drag)\b[^()]*\)$", re.IGNORECASE)
_Recorded = tuple[str, Parts]


@dataclass(frozen=True)
class Scene:
    """All that is needed to paint a figure at any size.

    panels: all that `setup` and `draw` are given. The layout may leave some out.
    height: of the whole picture, if the rows are to share that.
    hints: whether titles keep an ending such as "(click a start)".
    """

    panels: Sequence[str]
    layout: Layout
    setup: Callable[[Panels], object]
    draw: Callable[[Panels, Any], object]
    legend: Callable[[], Sequence[Artist]]
    height: int | None = None
    hints: bool = True


class Painter:
    """Paints one scene at one size: `width` CSS pixels, each `ratio` screen pixels across."""

    def __init__(self, scene: Scene, width: int, ratio: float) -> None:
        self.scene, self.width, self.ratio = scene, width, ratio
        with styled():
            self.figure = Figure(figsize=(width / DPI, 1), dpi=DPI * ratio, facecolor="white")
            self._canvas = FigureCanvasAgg(self.figure)
            self._footer, self.layout = add_key(self.figure, scene.legend(), width), scene.layout
            if scene.height:
                self.layout = self.layout.filling(width, self._footer, scene.height)
            self.cells = self.layout.cells(width, self._footer)
            self.height = self.layout.height(width, self._footer)
            self.size = [round(width * ratio), round(self.height * ratio)]
            self.figure.set_size_inches(*((np.array(self.size) + 1e-6) / self.figure.dpi))
            self.panels: dict[str, Panel] = {}
            self._backdrops: dict[Hashable, _Recorded] = {}
            self._painted_backdrops: dict[Hashable, Any] = {}
            self._set_up(scene.panels)

    def renew(self, names: Sequence[str]) -> bool:
        """Make these panels afresh, and the key if its words differ. False if it no longer fits."""
        with styled():
            shown = [text.get_text() for key in self.figure.legends for text in key.get_texts()]
            if shown != [key.get_label() for key in self.scene.legend()]:
                self.figure.legends.clear()
                if add_key(self.figure, self.scene.legend(), self.width) != self._footer:
                    return False
            for name in names:
                self.panels[name].remove()
            self._set_up(names)
            return True

    def record(self, state: Any) -> Drawing:
        """The picture of `state`, as the browser replays it."""
        with self.drawn(state) as by_panel:
            still, moving = [], []
            for name in self.cells:
                axes = self.panels[name]
                look = axes.look()
                still.append(self._recorded_backdrop(axes, look, by_panel[name]))
                moving += [axes.recorded(a, look, self._recorder.record) for a in by_panel[name]]
            still += [self._recorded_backdrop(other, (), []) for other in self._around_panels()]
        parts: Parts = {}
        for _, needed in (*still, *moving):
            parts |= needed
        ids = {"still": [name for name, _ in still], "moving": [n for n, _ in moving if parts[n]]}
        return Drawing({"size": self.size} | ids, parts)

    def paint(self, state: Any) -> Image.Image:
        """The picture of `state`, as matplotlib itself paints it."""
        with self.drawn(state) as by_panel:
            moving = [artist for name in self.cells for artist in by_panel[name]]

            def backdrop() -> Any:
                with _left_out(moving):
                    self._canvas.draw()
                return self._canvas.copy_from_bbox(self.figure.bbox)

            looks = tuple(self.panels[name].look() for name in self.cells)
            self._canvas.restore_region(recent(self._painted_backdrops, looks, backdrop, 3))
            renderer = self._canvas.get_renderer()
            for artist in moving:
                artist.draw(renderer)
            pixels = renderer.buffer_rgba()
            return Image.frombytes("RGB", pixels.shape[1::-1], pixels, "raw", "RGBX")

    def panel_at(self, across: float, down: float) -> str | None:
        """The panel under a place given as fractions of the picture, from its top left."""
        place = self.figure.transFigure.transform((across, 1 - down))
        return next((name for name in self.cells if self.panels[name].bbox.contains(*place)), None)

    def data_at(self, name: str, across: float, down: float) -> tuple[float, float]:
        """That place in a panel's own units, kept inside the panel."""
        axes = self.panels[name]
        place = self.figure.transFigure.transform((across, 1 - down))
        x, y = axes.transData.inverted().transform(np.clip(place, axes.bbox.min, axes.bbox.max))
        return float(x), float(y)

    @contextmanager
    def drawn(self, state: Any) -> Iterator[dict[str, list[Artist]]]:
        """Call the scene's `draw`, yield the artists that it made, then take them away again."""
        with styled():
            try:
                for axes in self.panels.values():
                    axes.begin_frame()
                self.scene.draw(self.panels, state)
                for axes in self.panels.values():
                    axes.end_frame()
                    self._tidy(axes)
                yield {name: self._moving(axes) for name, axes in self.panels.items()}
            finally:
                for axes in self.panels.values():
                    for artist in self._moving(axes):
                        if artist.axes:  # or it went with another, as a contour's labels do
                            artist.remove()
                    axes.containers.clear()

    @cached_property
    def _recorder(self) -> Recorder:
        return Recorder(self.size[0], self.size[1], self.figure.dpi)

    def _set_up(self, names: Sequence[str]) -> None:
        fresh = {name: self._add_panel(name) for name in names}
        self.panels |= fresh
        self.scene.setup(fresh)
        for name, axes in fresh.items():
            axes.set(xlim=axes.get_xlim(), ylim=axes.get_ylim())  # also ends autoscaling
            if name in self.cells:
                axes.shrink_labels(Bbox(self.cells[name].get_points() * self.ratio))
        self._still = {child for axes in self.panels.values() for child in axes.get_children()}
        self._painted_backdrops.clear()

    def _tidy(self, axes: Axes) -> None:
        _plain_log_labels(axes)
        if axes.get_aspect() != "auto":
            axes.apply_aspect()
        if not self.scene.hints and _HINT.search(title := axes.get_title("left")):
            axes.set_title(_HINT.sub("", title))

    def _moving(self, axes: Axes) -> list[Artist]:
        made = [child for child in axes.get_children() if child not in self._still]
        return sorted(made, key=Artist.get_zorder)

    def _around_panels(self) -> list[Artist]:
        """The key, and whatever `setup` added to the figure itself, such as a colour bar."""
        ours = (self.figure.patch, *self.panels.values())
        return [child for child in self.figure.get_children() if child not in ours]

    def _recorded_backdrop(self, artist: Artist, look: Hashable, moving: list[Artist]) -> _Recorded:
        def record() -> _Recorded:
            with _left_out(moving):
                return self._recorder.record(artist)

        return recent(self._backdrops, (artist, look), record, 8 * (len(self.panels) + 1))

    def _add_panel(self, name: str) -> Panel:
        # One that is left out stands off the picture, and so does any colour bar or twin of it.
        cell = self.cells.get(name) or next(iter(self.cells.values())).translated(2 * self.width, 0)
        area = self.layout.plot_area(name, cell)
        x, y, width, height = area.bounds / np.tile([self.width, self.height], 2)
        panel = Panel(self.figure, (x, y, width, height), visible=name in self.cells)
        self.figure.add_axes(panel)
        return panel


def add_key(figure: Figure, keys: Sequence[Artist], width: int) -> int:
    """Put the key at the foot of a figure, in as few rows as fit, and return its height."""
    for rows in range(1, len(keys) + 1):
        legend = figure.legend(
            handles=keys, loc="lower center", ncols=-(-len(keys) // rows), borderaxespad=0.1
        )
        # So that it stays put when an export makes the page longer.
        legend.set_bbox_to_anchor((0, 0, 1, 1), figure.transFigure)
        across, down = np.array(legend.get_window_extent().size) * DPI / figure.dpi
        if across <= width or rows == len(keys):
            return round(down) + 3
        legend.remove()
    return 0


@contextmanager
def styled() -> Iterator[None]:
    """Have matplotlib to ourselves, in the course's style."""
    with DRAWING, course_style():
        yield


@contextmanager
def _left_out(artists: list[Artist]) -> Iterator[None]:
    for artist in artists:
        artist.set_animated(True)  # which `Axes.draw` skips
    try:
        yield
    finally:
        for artist in artists:
            artist.set_animated(False)


def recent[Made](kept: dict[Any, Made], key: Hashable, make: Callable[[], Made], most: int) -> Made:
    """What is kept under `key`, made if need be. Only the last few used stay."""
    kept[key] = kept.pop(key) if key in kept else make()
    if len(kept) > most:
        del kept[next(iter(kept))]
    return kept[key]


def _plain_log_labels(axes: Axes) -> None:
    """Label a log scale 0.1, 1, 10, 10⁴: matplotlib's own labels need its slow maths typesetter."""
    for axis in (axes.xaxis, axes.yaxis):
        if isinstance(axis.get_major_formatter(), LogFormatterSciNotation):
            axis.set_major_formatter(lambda value, _: _power_of_ten(value))
            axis.set_minor_formatter(NullFormatter())


def _power_of_ten(value: float) -> str:
    if value == 0 or 0.01 <= abs(value) <= 1000:
        return f"{value:g}".replace("-", "−")
    lead, exponent = f"{abs(value):.1e}".split("e")
    times = "" if lead == "1.0" else f"{float(lead):g}×"
    raised = str(int(exponent)).translate(str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"))
    return f"{'−' if value < 0 else ''}{times}10{raised}"
