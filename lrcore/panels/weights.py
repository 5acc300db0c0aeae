"""A model's weights as bars."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.path import Path

from lrcore.maths.types import Vector
from lrcore.panels.palette import CLASS_COLOURS, GREY, INK
from lrcore.panels.shapes import Shapes

ZERO: dict[str, Any] = {"marker": "o", "ms": 4.5, "mfc": "white", "mec": INK, "mew": 0.8, "ls": ""}


def setup(axes: Axes, count: int, largest: float) -> None:
    """Frame `count` weights of up to ±`largest`."""
    axes.set(xlim=(-0.7, count - 0.3), ylim=(-largest, largest), xticks=[], ylabel="weight")
    axes.axhline(0, color=GREY, linewidth=0.8)


def bars(axes: Axes, weights: Vector) -> None:
    """A bar for each weight, in the colour of the class that it favours; a ring for an exact 0."""
    places, heights = np.arange(len(weights)), np.clip(weights, *axes.get_ylim())
    across = (places[:, None] + [-0.38, -0.38, 0.38, 0.38]).ravel()
    up = (heights[:, None] * [0, 1, 1, 0]).ravel()
    # One outline for all the bars of each sign: far quicker than one for each bar.
    outlines = [np.column_stack([across, side(up, 0)]) for side in (np.minimum, np.maximum)]
    axes.add_artist(Shapes(map(Path, outlines), map(to_rgb, CLASS_COLOURS)))
    zeros = weights == 0
    if zeros.any():
        axes.plot(places[zeros], weights[zeros], **ZERO)
