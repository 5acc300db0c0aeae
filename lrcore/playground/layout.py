"""One large panel beside four small ones, or above them in a narrow window."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from matplotlib.transforms import Bbox

from lrcore.live import Layout

_SIDE_BY_SIDE, _LARGE_SHARE = 820, 0.42
_LARGE_ROWS = 1.3  # its height, when it stands above the others
_GRID = 530  # the least width in which the small panels stand two abreast
_SPARED_BELOW, _SPARED_ABOVE = 6, 5  # of the usual margins: here every pixel of height counts


@dataclass(frozen=True)
class LargeFirst(Layout):
    lowest_row = 170

    def cells(self, width: int, footer: int) -> dict[str, Bbox]:
        large, *small = self.panels
        left = (
            min(round(_LARGE_SHARE * width), width - _GRID)
            if small and width >= _SIDE_BY_SIDE
            else 0
        )
        grid = Layout.cells(replace(self, panels=small), width - left, footer)
        top = max((cell.y1 for cell in grid.values()), default=footer)
        above = [[0, top], [width, top + round(_LARGE_ROWS * self.row_height)]]
        corners = [[0, footer], [left, top]] if left else above
        return {large: Bbox(corners)} | {n: cell.translated(left, 0) for n, cell in grid.items()}

    def only(self, panels: Sequence[str]) -> Layout:
        kind = LargeFirst if panels[0] == self.panels[0] else Layout
        return kind(tuple(panels), self.columns, self.row_height, self.left_margins)

    def plot_area(self, name: str, cell: Bbox) -> Bbox:
        area = super().plot_area(name, cell)
        return Bbox([[area.x0, area.y0 - _SPARED_BELOW], [area.x1, area.y1 + _SPARED_ABOVE]])
