"""Flat-coloured shapes that are quicker to make and paint than a matplotlib collection."""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.path import Path
from matplotlib.textpath import TextPath
from matplotlib.transforms import Affine2D, Transform

from lrcore.maths.types import Matrix


class Shapes(Artist):
    """Each path filled with its RGB colour, and no outline. Add it with `axes.add_artist`.

    Shapes that tile an area should not be `smooth`, or pale seams show between them.
    """

    def __init__(
        self,
        paths: Iterable[Path],
        colours: Iterable[Any],
        transform: Transform | None = None,
        smooth: bool = True,
        zorder: float = 1,
    ) -> None:
        super().__init__()
        self.paths, self.colours, self.smooth, self.zorder = [*paths], [*colours], smooth, zorder
        if transform:
            self.set_transform(transform)

    def draw(self, renderer: RendererBase) -> None:
        pen = renderer.new_gc()
        pen.set_clip_rectangle(self.get_clip_box())
        pen.set_linewidth(0)
        pen.set_antialiased(self.smooth)
        for (path, place), colour in zip(self._placed(renderer), self.colours, strict=True):
            if len(path):
                renderer.draw_path(pen, path, place, tuple(colour))
        pen.restore()

    def _placed(self, renderer: RendererBase) -> list[tuple[Path, Transform]]:
        transform = self.get_transform()
        place = transform.get_affine()
        return [(transform.transform_path_non_affine(path), place) for path in self.paths]


class Stamps(Shapes):
    """Shapes whose unit is `size` points, each with its origin at one of the data's `places`."""

    def __init__(
        self, paths: Iterable[Path], colours: Iterable[Any], places: Matrix, size: float
    ) -> None:
        super().__init__(paths, colours)
        self.places, self.size = places, size

    def _placed(self, renderer: RendererBase) -> list[tuple[Path, Transform]]:
        pixels: Any = renderer.points_to_pixels(self.size)
        origins = self.get_transform().transform(self.places)
        return [
            (path, Affine2D.from_values(pixels, 0, 0, pixels, x, y))
            for path, (x, y) in zip(self.paths, origins, strict=True)
        ]


@cache
def _glyph(character: str) -> Path:
    return TextPath((0, 0), character, size=1)


@lru_cache(maxsize=256)
def numeral(number: str) -> Path:
    """A number as a centred shape, one unit in size: several times quicker to draw than text."""
    edges = np.cumsum([0, *(0.32 if character == "," else 0.64 for character in number)])
    glyphs, lefts = [_glyph(character) for character in number], edges[:-1] - edges[-1] / 2
    points = [np.add(g.vertices, [x, -0.36]) for g, x in zip(glyphs, lefts, strict=True)]
    return Path(np.vstack(points), np.hstack([np.asarray(g.codes) for g in glyphs]))
