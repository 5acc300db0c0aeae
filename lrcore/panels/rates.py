"""Curves of one rate against another: ROC, precision-recall and calibration."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Polygon

from lrcore.maths.types import Vector
from lrcore.panels.palette import GUIDE, INK


def setup_roc(axes: Axes) -> None:
    """The unit square, with the diagonal that guessing would give."""
    _unit_square(axes, "false positive rate", "recall (true positive rate)")
    axes.plot([0, 1], [0, 1], **GUIDE)


def setup_precision_recall(axes: Axes) -> None:
    _unit_square(axes, "recall", "precision")


def setup_calibration(axes: Axes, positive: str) -> None:
    """The unit square, with the diagonal that honest probabilities would give."""
    _unit_square(axes, "predicted probability", f"share that are {positive}")
    axes.plot([0, 1], [0, 1], **GUIDE)


def shade_under(axes: Axes, fpr: Vector, tpr: Vector) -> None:
    """The area under a ROC curve, or under as much of one as there is."""
    outline = np.column_stack([np.r_[fpr, fpr[-1]], np.r_[tpr, 0]])
    axes.add_artist(Polygon(outline, color=INK, alpha=0.1, linewidth=0, zorder=0))


def _unit_square(axes: Axes, xlabel: str, ylabel: str) -> None:
    axes.set(xlim=(-0.04, 1.04), ylim=(-0.04, 1.04), xticks=[0, 0.5, 1], yticks=[0, 0.5, 1])
    axes.set(xlabel=xlabel, ylabel=ylabel)
