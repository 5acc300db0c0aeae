"""Curves of one rate against another: ROC, precision-recall and calibration."""

from matplotlib.axes import Axes

from lrcore.panels.palette import GUIDE


def setup_roc(axes: Axes) -> None:
    """The unit square, with the diagonal that guessing would give."""
    _unit_square(axes, "false positive rate", "recall (true positive rate)")
    axes.plot([0, 1], [0, 1], **GUIDE)


def setup_precision_recall(axes: Axes) -> None:
    _unit_square(axes, "recall", "precision")


def setup_calibration(axes: Axes) -> None:
    """The unit square, with the diagonal that honest probabilities would give."""
    _unit_square(axes, "predicted probability", "share that are class 1")
    axes.plot([0, 1], [0, 1], **GUIDE)


def _unit_square(axes: Axes, xlabel: str, ylabel: str) -> None:
    axes.set(xlim=(-0.04, 1.04), ylim=(-0.04, 1.04), xticks=[0, 0.5, 1], yticks=[0, 0.5, 1])
    axes.set(xlabel=xlabel, ylabel=ylabel)
