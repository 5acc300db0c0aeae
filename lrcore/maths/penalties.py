"""What large weights cost. θ = (b, w), and the intercept b is never penalised."""

import numpy as np

from lrcore.maths.checks import check_penalty
from lrcore.maths.types import Penalty, Vector


def penalty_value(theta: Vector, alpha: float, penalty: Penalty = "l2") -> Vector:
    """α‖w‖₁ or α‖w‖₂², for one θ or for each of a stack."""
    check_penalty(alpha, penalty)
    w = np.asarray(theta)[..., 1:]
    return np.sum(alpha * np.abs(w) if penalty == "l1" else alpha * w * w, axis=-1)


def penalty_gradient(theta: Vector, alpha: float, penalty: Penalty = "l2") -> Vector:
    """α sign(w) or 2αw. L1 has a corner at w = 0, where this gives 0."""
    check_penalty(alpha, penalty)
    slope = np.multiply(alpha, np.sign(theta)) if penalty == "l1" else np.multiply(2 * alpha, theta)
    slope[0] = 0
    return slope


def soft_threshold(w: Vector, amount: float | Vector) -> Vector:
    """Move each weight towards 0 by `amount`, and stop at 0 rather than cross it."""
    return w - np.minimum(np.maximum(w, -amount), amount)


def slope_with_l1(theta: Vector, slope: Vector, alpha: float | Vector) -> Vector:
    """`slope` plus that of α|θ|, whose corner at 0 absorbs any slope up to α."""
    return np.where(theta == 0, soft_threshold(slope, alpha), slope + alpha * np.sign(theta))
