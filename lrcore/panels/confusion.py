"""The confusion matrix as four tiles."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.path import Path

from lrcore.maths.metrics import ConfusionMatrix
from lrcore.panels.palette import GREEN, GREY, INK, PURPLE, paled
from lrcore.panels.shapes import Shapes, Stamps, numeral

_CENTRES = np.array([[0, 0], [1, 0], [0, 1], [1, 1]])  # (predicted, true) of tn, fp, fn, tp
_NAMES = ("true negative", "false positive", "false negative", "true positive")
_COLOURS = np.array([to_rgb(colour) for colour in (GREEN, PURPLE, PURPLE, GREEN)])
_TILES = _CENTRES[:, None] + np.array([[-0.47, -0.2], [0.47, -0.2], [0.47, 0.45], [-0.47, 0.45]])


def setup(axes: Axes) -> None:
    """A row for each true class and a column for each predicted one."""
    axes.set(xlim=(-0.5, 1.5), ylim=(1.5, -0.5), xlabel="predicted class", ylabel="true class")
    axes.set(xticks=[0, 1], yticks=[0, 1], frame_on=False)
    axes.tick_params(length=0)
    for (x, y), name in zip(_CENTRES.tolist(), _NAMES, strict=True):
        axes.text(x, y - 0.26, name, ha="center", fontsize=8.5, color=GREY)


def counts(axes: Axes, matrix: ConfusionMatrix) -> None:
    """Write the counts, on tiles that deepen with their share of the row."""
    rows = np.reshape(matrix, (2, 2))
    shares = (rows / np.maximum(rows.sum(axis=1, keepdims=True), 1)).reshape(4, 1)
    colours = paled(_COLOURS, 0.06 + 0.4 * shares)
    axes.add_artist(Shapes(map(Path, _TILES), colours))
    numbers = [numeral(f"{count:,}") for count in matrix]
    axes.add_artist(Stamps(numbers, [to_rgb(INK)] * 4, _CENTRES + [0, 0.13], size=15))
