"""Probability up the page, with a row of samples above 1 and another below 0."""

import numpy as np
from numpy.typing import NDArray

from lrcore.maths.types import Vector
from lrcore.panels.frames import Scale


def probability(label: str, guide: float | None = None) -> Scale:
    """From 0 to 1, with room for the samples."""
    return Scale(label, (-0.16, 1.16), [0, 0.5, 1], guide=guide)


def heights(y: NDArray) -> Vector:
    """Just above 1 or below 0, by label, and scattered a little so that each sample shows."""
    return y + (2 * y - 1) * np.random.RandomState(0).uniform(0.03, 0.13, len(y))
