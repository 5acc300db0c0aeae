"""Axes that reuse the last frame's lines, since making a line costs more than painting it."""

from collections import defaultdict
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Rectangle
from matplotlib.transforms import IdentityTransform, Transform


class Panel(Axes):
    """Behaves as plain axes do. Between `begin_frame` and `end_frame`, `plot` is quicker."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        self._spare_lines: defaultdict[str, list[Line2D]] = defaultdict(list)
        self._lent_lines: list[tuple[str, Line2D]] | None = None
        super().__init__(*args, **kwargs)

    def begin_frame(self) -> None:
        self._lent_lines = []

    def end_frame(self) -> None:
        """Keep this frame's lines for the next one, except any that the figure has altered."""
        self._spare_lines.clear()
        for look, line in self._lent_lines or ():
            if not line.stale:
                self._spare_lines[look].append(line)
        self._lent_lines = None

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
            if not all(map(np.array_equal, line.get_data(), points)):  # samples seldom move
                line.set_data(*points)
            line.set_animated(False)
            self.add_artist(line)
            line.set_clip_box(self.bbox)  # the same box as it was given, but already worked out
        else:
            (line,) = super().plot(*args, **style)
        line.stale = False  # any change that the figure makes from here on sets this again
        self._lent_lines.append((look, line))
        return [line]

    def _gen_axes_patch(self) -> Rectangle:
        return _UnitSquare((0, 0), 1, 1)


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
