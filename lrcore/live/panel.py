"""Axes that reuse the last frame's lines, since making a line costs more than painting it."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.lines import Line2D
from matplotlib.patches import Rectangle
from matplotlib.ticker import FixedLocator, Formatter, Locator
from matplotlib.transforms import Bbox, IdentityTransform, Transform

_SMALLEST_LABEL = 0.8  # of its usual size


class Panel(Axes):
    """Behaves as plain axes do. Between `begin_frame` and `end_frame`, `plot` is quicker."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        self._spare_lines: defaultdict[str, list[Line2D]] = defaultdict(list)
        self._lent_lines: list[tuple[str, Line2D]] | None = None
        self._records: dict[Artist, tuple[Hashable, Any] | None] = {}  # of the spare lines
        self._chosen_ticks = lru_cache(maxsize=2)(_chosen_ticks)
        super().__init__(*args, **kwargs)
        plain, self.patch = self.patch, _UnitSquare((0, 0), 1, 1)
        self.patch.update_from(plain)
        self.patch.set_figure(self.figure)

    def begin_frame(self) -> None:
        self._lent_lines = []

    def end_frame(self) -> None:
        """Keep this frame's lines for the next one, except any that the figure has altered."""
        self._spare_lines.clear()
        records, self._records = self._records, {}
        for look, line in self._lent_lines or ():
            if not line.stale:
                self._spare_lines[look].append(line)
                self._records[line] = records.get(line)
        self._lent_lines = None

    def shrink_labels(self, cell: Bbox) -> None:
        """Set a title or label a little smaller if it would reach out of `cell`."""
        middle = self.bbox.get_points().mean(axis=0)
        across, up = 2 * np.abs(cell.get_points() - middle).min(axis=0)
        title = self._left_title  # type: ignore[attr-defined]
        rooms = {title: cell.x1 - self.bbox.x0, self.xaxis.label: across, self.yaxis.label: up}
        for text, room in rooms.items():
            if (length := max(text.get_window_extent().size)) > room:
                text.set_fontsize(text.get_fontsize() * max(0.97 * room / length, _SMALLEST_LABEL))

    def look(self) -> Hashable:
        """All that `draw` may change of the panel itself."""
        titles = self.get_title("left"), self.get_title("center"), self.get_title("right")
        frame = (
            self.axison,
            self.get_aspect(),
            self.get_facecolor(),
            self.viewLim.get_points().tobytes(),
        )
        return titles, frame, self._axis_look(self.xaxis), self._axis_look(self.yaxis)

    def recorded[Record](
        self, artist: Artist, look: Hashable, record: Callable[[Artist], Record]
    ) -> Record:
        """`record(artist)`, or what that gave before, if this is a line that has not moved."""
        if artist not in self._records:
            return record(artist)
        kept = self._records[artist]
        if kept is None or kept[0] != look:
            kept = self._records[artist] = look, record(artist)
        return kept[1]

    def plot(self, *args: Any, **style: Any) -> list[Line2D]:
        shape = args[-1:] if args and isinstance(args[-1], str) else ()
        points = _one_line(args[: len(args) - len(shape)])
        if self._lent_lines is None or points is None:
            return super().plot(*args, **style)
        look = repr(
            (shape, {k: id(v) if isinstance(v, Transform) else v for k, v in style.items()})
        )
        if spares := self._spare_lines[look]:
            line = spares.pop(0)
            same = all(map(np.array_equal, line.get_data(), points, strict=True))
            if not same:  # samples seldom move
                line.set_data(*points)
                self._records[line] = None
            self.add_artist(line)
            line.set_clip_box(self.bbox)  # the same box as it was given, but already worked out
        else:
            (line,) = super().plot(*args, **style)
        line.stale = False  # any change that the figure makes from here on sets this again
        self._lent_lines.append((look, line))
        return [line]

    def _axis_look(self, axis: Axis) -> Hashable:
        ticks = self._chosen_ticks(axis.get_major_locator(), axis.get_major_formatter())
        return axis.get_scale(), axis.get_label_text(), ticks


def _chosen_ticks(locator: Locator, formatter: Formatter) -> Hashable:
    """The places and labels that `set_ticks` was given. Each call of it makes a new locator."""
    if not isinstance(locator, FixedLocator):
        return None
    places = list(locator())
    return *places, *formatter.format_ticks(places)


class _UnitSquare(Rectangle):
    """A panel's background. Each new artist asks for its transform, which is slow to build."""

    def get_patch_transform(self) -> Transform:
        return IdentityTransform()


def _one_line(data: tuple[Any, ...]) -> tuple[np.ndarray, np.ndarray] | None:
    """x and y, if `data` is plainly y, or x and y, of a single line of numbers."""
    parts = [np.atleast_1d(part) for part in data]
    if len(parts) not in (1, 2) or any(p.ndim > 1 or p.dtype.kind not in "fiub" for p in parts):
        return None
    if any(map(np.ma.isMaskedArray, parts)):  # comparing two of these would ignore their masks
        return None
    x, y = parts if len(parts) == 2 else (np.arange(len(parts[0])), parts[0])
    return (x, y) if len(x) == len(y) else None
