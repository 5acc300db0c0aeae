"""Where the panels go in a picture of a given width. All lengths are CSS pixels."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import product, starmap
from typing import ClassVar, NamedTuple, Self

from matplotlib.transforms import Bbox

_NARROWEST_PICTURE, _NARROWEST_PANEL = 280, 265
_LEFT, _RIGHT, _BOTTOM, _TOP = 64, 18, 46, 28
# How much to shrink the whole picture and to lower its rows, from the best to the last resort.
_SQUEEZES = sorted(
    [*product((1, 0.95, 0.9, 0.85, 0.8), (1, 0.9, 0.8, 0.72)), (0.8, 0.5)],
    key=lambda squeeze: -(squeeze[0] ** 3) * squeeze[1],
)
_PAGE_BUTTON = 32


@dataclass(frozen=True)
class Layout:
    """Panels in a grid, which has fewer columns when the window is narrow."""

    panels: Sequence[str]
    columns: int
    row_height: int
    left_margins: Mapping[str, int] = field(default_factory=dict)
    lowest_row: ClassVar[int] = 190  # that still has room for a label up its side

    def cells(self, width: int, footer: int) -> dict[str, Bbox]:
        """Each panel's share of the picture, from the bottom left, above `footer` pixels."""
        columns = max(1, min(self.columns, width // _NARROWEST_PANEL))
        rows = math.ceil(len(self.panels) / columns)
        cells = {}
        for row in range(rows):
            names = self.panels[row * columns : (row + 1) * columns]
            share, bottom = width / len(names), footer + (rows - 1 - row) * self.row_height
            for column, name in enumerate(names):
                cells[name] = Bbox.from_bounds(column * share, bottom, share, self.row_height)
        return cells

    def plot_area(self, name: str, cell: Bbox) -> Bbox:
        """The cell without its margins, which hold the title, ticks and labels."""
        left = self.left_margins.get(name, _LEFT)
        return Bbox([[cell.x0 + left, cell.y0 + _BOTTOM], [cell.x1 - _RIGHT, cell.y1 - _TOP]])

    def height(self, width: int, footer: int) -> int:
        return round(max(cell.y1 for cell in self.cells(width, footer).values()))

    def filling(self, width: int, footer: int, height: int) -> Self:
        """With rows that make the picture `height` tall."""
        bare, one_more = (replace(self, row_height=h).height(width, footer) for h in (0, 1))
        return replace(
            self, row_height=max((height - bare) // (one_more - bare), _BOTTOM + 2 * _TOP)
        )

    def only(self, panels: Sequence[str]) -> Layout:
        """The layout of some of the panels."""
        return replace(self, panels=tuple(panels))

    def fitted(self, width: int, footer: Callable[[int], int], room: float) -> Fit:
        """The best way to be at most `room` tall when `width` across, or else the lowest.

        Rows are lowered, and everything shrinks a little, which may also win a column.
        `footer` gives the key's height at any width.
        """

        def squeezed(shrunk: float, lowered: float) -> Fit:
            row = max(round(self.row_height * lowered), min(self.row_height, self.lowest_row))
            layout = replace(self, row_height=row)
            wider = max(round(width / shrunk), _NARROWEST_PICTURE)
            return Fit(layout, wider, layout.height(wider, footer(wider)) * width / wider)

        return _best(starmap(squeezed, _SQUEEZES), room)

    def pages(self, width: int, footer: Callable[[int], int], room: float) -> list[Fit]:
        """As `fitted`. If the panels cannot all fit, each page has as many of the next as do."""

        def most(panels: Sequence[str], room: float) -> Fit:
            counts = range(len(panels), 0, -1)
            return _best((self.only(panels[:n]).fitted(width, footer, room) for n in counts), room)

        if len((whole := most(self.panels, room)).layout.panels) == len(self.panels):
            return [whole]
        fits, rest = [], self.panels
        while rest:
            fits.append(most(rest, room - _PAGE_BUTTON))
            rest = rest[len(fits[-1].layout.panels) :]
        return fits


class Fit(NamedTuple):
    """A layout, the width to draw it at, and its height once that is shrunk to the window's."""

    layout: Layout
    width: int
    height: float


def _best(fits: Iterable[Fit], room: float) -> Fit:
    """The first that is at most `room` tall, or else the lowest."""
    tried = []
    for fit in fits:
        if fit.height <= room:
            return fit
        tried.append(fit)
    return min(tried, key=lambda fit: fit.height)
