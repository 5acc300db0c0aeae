"""What the student's own function produced, beside the right answer."""

from collections.abc import Callable

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray

from lrcore.maths.types import Vector
from lrcore.panels.palette import YOURS, varied
from lrcore.practice.trial import Trial
from lrcore.writing import significant


def usable(trial: Trial | None, limit: float = np.inf) -> NDArray[np.float64] | None:
    """Its values, unless there are none, or one is NaN or reaches the limit in size."""
    if trial is None or trial.values is None or not (np.abs(trial.values) < limit).all():
        return None
    return trial.values


def draw(axes: Axes, inputs: Vector, values: Vector) -> None:
    """Draw it on top, wide enough to show where it covers the right curve."""
    axes.plot(inputs, np.clip(values, -1e3, 1e3), zorder=3, **varied(YOURS, linewidth=4))


def verdict(trial: Trial, right: Vector, place: Callable[[int], str]) -> str:
    """A sentence on where it is furthest from the right curve. `place` names an input by index."""
    if (values := trial.values) is None:
        return trial.problem
    if np.allclose(values, right, rtol=0, atol=1e-3):
        return "Your curve lies on the right one."
    at = int(np.argmax(np.abs(values - right).clip(max=1e9).round(6)))  # NaN, or the first of a tie
    yours = significant(values[at])
    contrast = f"yours gives {yours} where it should give {significant(right[at])}"
    return f"The curves differ: at {place(at)} {contrast}."
