"""Where the panels go in a picture of a given width. All lengths are CSS pixels."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from matplotlib.transforms import Bbox

_NARROWEST_PANEL = 265
_LEFT, _RIGHT, _BOTTOM, _TOP = 64, 18, 46, 28


@dataclass(frozen=True)
class Layout:
    """Panels in a grid, which has fewer columns when the window is narrow."""

    panels: Sequence[str]
    columns: int
    row_height: int
    left_margins: Mapping[str, int] = field(default_factory=dict)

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
