"""Turn a state into pixels quickly: axes are painted once, and only what moves is painted again."""

import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import IO, Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.ticker import LogFormatterSciNotation, NullFormatter
from matplotlib.transforms import Bbox
from PIL import Image

from lrcore.live.layout import Layout
from lrcore.live.panel import Panel
from lrcore.live.style import course_style

Panels = Mapping[str, Axes]
"""A figure's axes by name."""

DPI = 96  # one matplotlib pixel is then one CSS pixel

# JupyterLab may run callbacks on another thread, and matplotlib is not safe to share.
DRAWING = threading.RLock()


@dataclass(frozen=True)
class Scene:
    """All that is needed to paint a figure at any size."""

    layout: Layout
    setup: Callable[[Panels], object]
    draw: Callable[[Panels, Any], object]
    legend: Callable[[], Sequence[Artist]]


class Painter:
    """Paints one scene at one size: `width` CSS pixels, each `ratio` screen pixels across."""

    def __init__(self, scene: Scene, width: int, ratio: float) -> None:
        self.scene, self.width, self.ratio = scene, width, ratio
        with _styled():
            self.figure = Figure(figsize=(width / DPI, 1), dpi=DPI * ratio, facecolor="white")
            self._canvas = FigureCanvasAgg(self.figure)
            self._footer = self._add_legend()
            self.cells = scene.layout.cells(width, self._footer)
            self.height = round(max(cell.y1 for cell in self.cells.values()))
            whole_pixels = np.round(np.array([width, self.height]) * ratio) + 1e-6
            self.figure.set_size_inches(*(whole_pixels / self.figure.dpi))
            self.panels: dict[str, Panel] = {}
            self._backdrops: dict[tuple[Any, ...], Any] = {}
            self._set_up(list(self.cells))
            self._paint_blank()

    def renew(self, names: Sequence[str]) -> bool:
        """Make these panels afresh, and the key if its words differ. False if it no longer fits."""
        with _styled():
            shown = [text.get_text() for key in self.figure.legends for text in key.get_texts()]
            if shown != [key.get_label() for key in self.scene.legend()]:
                self.figure.legends.clear()
                if self._add_legend() != self._footer:
                    return False
                self._paint_blank()
            for name in names:
                self.panels[name].remove()
            self._backdrops = {k: kept for k, kept in self._backdrops.items() if k[0] not in names}
            self._set_up(names)
            return True

    def paint(self, state: Any) -> Image.Image:
        """The picture of `state`."""
        with self._drawn(state) as moving:
            for name, axes in self.panels.items():
                self._restore_backdrop(name, axes, moving[name])
            renderer = self._canvas.get_renderer()
            for artists in moving.values():
                for artist in sorted(artists, key=Artist.get_zorder):
                    artist.draw(renderer)
            pixels = renderer.buffer_rgba()
            return Image.frombytes("RGB", pixels.shape[1::-1], pixels, "raw", "RGBX")

    def write_vector(self, state: Any, file: IO[bytes], kind: str) -> None:
        """Write the picture of `state` as SVG or PDF."""
        with self._drawn(state):
            self.figure.savefig(file, format=kind)

    def overflowing(self, state: Any) -> list[str]:
        """The panels whose titles or labels do not fit in their share of the picture."""
        with self._drawn(state):
            boxes = {name: axes.get_tightbbox() for name, axes in self.panels.items()}
        return [
            name
            for name, box in boxes.items()
            if box and self._cell_pixels(name).padded(1).count_contains(box.corners()) < 4
        ]

    def panel_at(self, across: float, down: float) -> str | None:
        """The panel under a place given as fractions of the picture, from its top left."""
        place = self.figure.transFigure.transform((across, 1 - down))
        return next((n for n, axes in self.panels.items() if axes.bbox.contains(*place)), None)

    def data_at(self, name: str, across: float, down: float) -> tuple[float, float]:
        """That place in a panel's own units, kept inside the panel."""
        axes = self.panels[name]
        place = self.figure.transFigure.transform((across, 1 - down))
        x, y = axes.transData.inverted().transform(np.clip(place, axes.bbox.min, axes.bbox.max))
        return float(x), float(y)

    def _set_up(self, names: Sequence[str]) -> None:
        fresh = {name: self._add_panel(name) for name in names}
        self.panels |= fresh
        self.scene.setup(fresh)
        for axes in fresh.values():
            axes.set(xlim=axes.get_xlim(), ylim=axes.get_ylim())  # also ends autoscaling
        self._still = {child for axes in self.panels.values() for child in axes.get_children()}

    def _paint_blank(self) -> None:
        self._canvas.get_renderer().clear()
        for artist in (self.figure.patch, *self.figure.legends):
            self.figure.draw_artist(artist)
        self._blank = self._canvas.copy_from_bbox(self.figure.bbox)

    @contextmanager
    def _drawn(self, state: Any) -> Iterator[dict[str, list[Artist]]]:
        """Call the scene's `draw`, yield the artists that it made, then take them away again."""
        with _styled():
            try:
                for axes in self.panels.values():
                    axes.begin_frame()
                self.scene.draw(self.panels, state)
                for axes in self.panels.values():
                    axes.end_frame()
                    _plain_log_labels(axes)
                yield {name: self._moving(axes) for name, axes in self.panels.items()}
            finally:
                for axes in self.panels.values():
                    for artist in self._moving(axes):
                        artist.remove()
                    axes.containers.clear()

    def _moving(self, axes: Axes) -> list[Artist]:
        return [child for child in axes.get_children() if child not in self._still]

    def _restore_backdrop(self, name: str, axes: Axes, moving: list[Artist]) -> None:
        """Put back a panel's ticks, labels and still artists, painting them only if they differ."""
        look = (name, axes.get_xlim(), axes.get_ylim(), axes.get_xscale(), axes.get_yscale())
        key = (*look, axes.get_xlabel(), axes.get_ylabel(), axes.get_title("left"))
        backdrop = self._backdrops.pop(key, None)
        if backdrop is None:
            backdrop = self._paint_backdrop(name, axes, moving)
        self._backdrops[key] = backdrop  # the newest is last
        if len(self._backdrops) > 4 * len(self.panels):
            del self._backdrops[next(iter(self._backdrops))]
        self._canvas.restore_region(backdrop)

    def _paint_backdrop(self, name: str, axes: Axes, moving: list[Artist]) -> Any:
        before = self._canvas.copy_from_bbox(self.figure.bbox)
        self._canvas.restore_region(self._blank)
        for artist in moving:
            artist.set_animated(True)  # which `Axes.draw` skips
        self.figure.draw_artist(axes)
        backdrop = self._canvas.copy_from_bbox(self._cell_pixels(name))
        self._canvas.restore_region(before)
        return backdrop

    def _cell_pixels(self, name: str) -> Bbox:
        return Bbox(np.round(self.cells[name].get_points() * self.ratio))

    def _add_panel(self, name: str) -> Panel:
        area = self.scene.layout.plot_area(name, self.cells[name])
        x, y, width, height = area.bounds / np.tile([self.width, self.height], 2)
        panel = Panel(self.figure, (x, y, width, height))
        self.figure.add_axes(panel)
        return panel

    def _add_legend(self) -> int:
        """Put the key under the panels, in as few rows as fit, and return its height."""
        keys = list(self.scene.legend())
        for rows in range(1, len(keys) + 1):
            legend = self.figure.legend(
                handles=keys, loc="lower center", ncols=-(-len(keys) // rows), borderaxespad=0.1
            )
            box = legend.get_window_extent()
            if box.width / self.ratio <= self.width or rows == len(keys):
                return round(box.height / self.ratio) + 3
            legend.remove()
        return 0


@contextmanager
def _styled() -> Iterator[None]:
    with DRAWING, course_style():
        yield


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
