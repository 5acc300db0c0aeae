"""What a θ, or each θ of a stack, makes of some features (which have no column of ones)."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from lrcore.maths import Scaler, sigmoid
from lrcore.maths.types import Matrix, Vector


def scores(theta: Vector, features: Matrix) -> Vector:
    """z for each sample. A stack of θ gives a row for each."""
    return theta[..., :1] + theta[..., 1:] @ features.T


def in_own_units(theta: Vector, scaler: Scaler) -> Vector:
    """The θ that gives the raw features the scores that this one gives the scaled."""
    w = theta[..., 1:] / scaler.scale
    return np.insert(w, 0, theta[..., 0] - w @ scaler.mean, axis=-1)


def probabilities(theta: Vector, features: Matrix) -> Vector:
    return sigmoid(scores(theta, features))


def is_right(theta: Vector, features: Matrix, y: NDArray) -> NDArray[np.bool_]:
    """Whether each sample is on its own side of p = 0.5."""
    return np.equal(scores(theta, features) >= 0, y)


def accuracy(theta: Vector, features: Matrix, y: NDArray) -> Any:
    """The share that is right: one number, or one for each θ of a stack."""
    return is_right(theta, features, y).mean(axis=-1)
