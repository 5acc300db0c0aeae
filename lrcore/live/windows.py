"""Fit a scene to each window that shows it, and keep the painters of the last few."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple

from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from lrcore.live.painter import DPI, DRAWING, Painter, Scene, add_key, recent, styled

_MOST_KEPT = 3


class Window(NamedTuple):
    """What a picture is drawn for: `width` CSS pixels, each `ratio` screen pixels across.

    room: the height to fit in, if it can.
    page: panels that cannot fit together are shared among pages, of which this one is shown.
        With None, they all stay in one picture.
    hints: whether titles keep an ending such as "(click a start)".
    """

    width: int
    ratio: float
    room: float = math.inf
    page: int | None = None
    hints: bool = True


class Fitted(NamedTuple):
    """A painter, and what its frames say of any other pages."""

    painter: Painter
    paging: dict[str, Any]


class Windows:
    """`windows[window]` is the scene, fitted to that window."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.live: Window | None = None  # that a browser last asked for
        self._kept: dict[Window, Fitted] = {}

    def __getitem__(self, window: Window) -> Fitted:
        with DRAWING:
            return recent(self._kept, window, lambda: self._fit(window), _MOST_KEPT)

    def clear(self) -> None:
        """Let `setup` be called afresh."""
        self._kept = {}

    def renew(self, panels: Sequence[str]) -> None:
        """Make these panels afresh, which is quicker. Only the window in use keeps its others."""
        kept, self._kept = self._kept, {}
        window = self.live if self.live in kept else next(reversed(kept), None)
        if window and kept[window].painter.renew(panels):
            self._kept[window] = kept[window]

    def _fit(self, window: Window) -> Fitted:
        scene, (width, ratio, room, page, hints) = self.scene, window
        room = math.inf if scene.height else room
        space = width, cache(self._key_height) if room < math.inf else lambda _: 0, room
        fits = [scene.layout.fitted(*space)] if page is None else scene.layout.pages(*space)
        page = min(page or 0, len(fits) - 1)
        layout, wider, _ = fits[page]
        painter = Painter(replace(scene, layout=layout, hints=hints), wider, ratio * width / wider)
        paging = {"page": page, "pages": len(fits)} if len(fits) > 1 else {}
        return Fitted(painter, paging)

    def _key_height(self, width: int) -> int:
        with styled():
            return add_key(FigureCanvasAgg(Figure(dpi=DPI)).figure, self.scene.legend(), width)
