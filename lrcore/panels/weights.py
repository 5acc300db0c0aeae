"""A model's weights as bars."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection

from lrcore.maths.types import Vector
from lrcore.panels.palette import CLASS_COLOURS, GREY, INK


def setup(axes: Axes, count: int, largest: float, names: Sequence[str] = ()) -> None:
    """Frame `count` weights of up to ±`largest`. Over 10, the scale is logarithmic past ±1."""
    if largest > 10:
        axes.set_yscale("symlog", linthresh=1)
    axes.set(xlim=(-0.7, count - 0.3), ylim=(-largest, largest), ylabel="weight")
    axes.set_xticks(range(len(names)), names)
    axes.axhline(0, color=GREY, linewidth=0.8)


def bars(axes: Axes, weights: Vector) -> None:
    """A bar for each weight, in the colour of the class that it favours; a ring for an exact 0."""
    places, heights = np.arange(len(weights)), np.clip(weights, *axes.get_ylim())
    across = places[:, None] + [-0.38, -0.38, 0.38, 0.38]
    up = heights[:, None] * [0, 1, 1, 0]
    colours = [CLASS_COLOURS[int(weight > 0)] for weight in weights]
    shapes = PolyCollection([*np.dstack([across, up])], facecolors=colours, linewidths=0)
    axes.add_collection(shapes, autolim=False)
    zeros = weights == 0
    axes.plot(places[zeros], weights[zeros], "o", ms=4, mfc="white", mec=INK, mew=0.8)
