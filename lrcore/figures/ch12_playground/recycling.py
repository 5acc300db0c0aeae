"""Quicker stand-ins for `plot`, `text` and `add_collection`, for a figure with five panels.

Making a line costs more than painting it, and typesetting a number costs more than both. So lines
are reused from frame to frame, and so are the outlines of numbers.
"""

from functools import lru_cache
from typing import Any, cast

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.collections import Collection
from matplotlib.colors import to_rgb
from matplotlib.lines import Line2D
from matplotlib.path import Path
from matplotlib.textpath import TextPath
from matplotlib.transforms import Affine2D

from lrcore.live.style import INK


class _Spares(Artist):
    """Stays with its axes, and holds their lines between frames. It paints nothing itself."""

    def __init__(self) -> None:
        super().__init__()
        self.lines: dict[str, Line2D] = {}
        self.set_in_layout(False)


class _Frame(Artist):
    """All that moves in a panel, as one artist for the painter to paint and then take away."""

    zorder = 2

    def __init__(self) -> None:
        super().__init__()
        self.parts: list[Artist] = []
        self.numbers: list[tuple[Path, np.ndarray]] = []  # an outline, and where it goes
        self.set_in_layout(False)

    def set_clip_path(self, *_: Any, **__: Any) -> None:
        """Each part clips itself."""

    def draw(self, renderer: RendererBase) -> None:
        for part in sorted(self.parts, key=Artist.get_zorder):
            part.draw(renderer)
        for outline, centre in self.numbers:
            pen = renderer.new_gc()
            pen.set_linewidth(0)
            pen.set_snap(False)
            size = cast(float, renderer.points_to_pixels(1))
            place = Affine2D().scale(size).translate(*self.get_transform().transform(centre))
            renderer.draw_path(pen, outline, place, to_rgb(INK))
            pen.restore()


class _Recycler:
    def __init__(self, axes: Axes) -> None:
        self._axes, self._frame = axes, _Frame()
        self._spares = next(a for a in axes.artists if isinstance(a, _Spares)).lines
        axes.add_artist(self._frame)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._axes, name)

    def plot(self, *data: Any, **style: Any) -> None:
        """One line, from y or from x and y."""
        numbers = [np.atleast_1d(part) for part in data if not isinstance(part, str)]
        shape = [part for part in data if isinstance(part, str)]
        key = repr(
            (shape, {name: id(v) if name == "transform" else v for name, v in style.items()})
        )
        while (line := self._spares.get(key)) in self._frame.parts:
            key += "+"
        if line is None:
            (line,) = self._axes.plot([], [], *shape, **style)
            line.remove()
            self._spares[key] = self._adopted(line)
        line.set_data(*numbers if len(numbers) == 2 else (np.arange(len(numbers[0])), *numbers))
        self._frame.parts.append(line)

    def text(self, x: float, y: float, text: str, *, fontsize: float, ha: str, va: str) -> None:
        """A centred number."""
        if (ha, va) != ("center", "center"):
            self._axes.text(x, y, text, fontsize=fontsize, ha=ha, va=va)
        else:
            self._frame.numbers.append((_outline(text, fontsize), np.array([x, y])))

    def add_collection(self, shapes: Collection, autolim: bool = False) -> None:
        if not shapes.is_transform_set():
            shapes.set_transform(self._axes.transData)
        shapes.set_clip_box(self._axes.bbox)
        self._frame.parts.append(self._adopted(shapes))

    def _adopted(self, artist: Any) -> Any:
        artist.set_figure(self._axes.figure)
        artist.axes = self._axes
        return artist


@lru_cache(maxsize=512)
def _outline(text: str, size: float) -> Path:
    """In points, about its centre. A digit is about 0.73 of the font's size tall."""
    outline = TextPath((0, 0), text, size=size)
    vertices = np.asarray(outline.vertices)
    return Path(vertices - [vertices[:, 0].max() / 2, 0.365 * size], outline.codes)


def setup(axes: Axes) -> None:
    axes.add_artist(_Spares())


def recycling(axes: Axes) -> Axes:
    """`axes` for one frame, to hand to the shared panels."""
    return cast(Axes, _Recycler(axes))
