"""From features to a probability: p = σ(Xθ)."""

import numpy as np
from numpy.typing import ArrayLike

from lrcore.maths.types import Matrix, Vector


@np.errstate(over="ignore")  # far to the left e⁻ᶻ overflows to ∞, and 1/∞ = 0 is the right answer
def sigmoid(z: ArrayLike) -> Vector:
    """σ(z) = 1 / (1 + e⁻ᶻ): turns a score into a probability."""
    z = np.asarray(z, dtype=float)
    return 1.0 / (1.0 + np.exp(-z))


def logit(p: ArrayLike) -> Vector:
    """log(p / (1 − p)), the log-odds: undoes the sigmoid."""
    p = np.asarray(p, dtype=float)
    with np.errstate(divide="ignore"):  # certainty has log-odds ±∞
        return np.log(p / (1 - p))


def add_intercept(features: ArrayLike) -> Matrix:
    """X = [1, features]: the column of ones lets θ₀ act as the intercept."""
    features = np.asarray(features, dtype=float)
    return np.column_stack([np.ones(len(features)), features])
