"""Changes of variable that keep J the same and make it easy to minimise in floating point."""

from dataclasses import dataclass, replace

import numpy as np

from lrcore.maths.fast.problem import Problem
from lrcore.maths.linear import triangular
from lrcore.maths.types import Matrix, Vector

EPSILON = float(np.finfo(float).eps)
CHEAP_TO_COPY = 30_000  # cells


@dataclass(frozen=True)
class Coordinates:
    """The solver's features are ((features − centre) / scale) @ basis."""

    centre: Vector
    scale: Vector
    basis: Matrix | None = None
    collinear: bool = False

    def to_user(self, thetas: Matrix) -> Matrix:
        """Each row of the solver's θ in the units of the user's features."""
        w = thetas[:, 1:] if self.basis is None else thetas[:, 1:] @ self.basis.T
        result = np.empty((len(w), 1 + len(self.scale)))
        np.divide(w, self.scale, out=result[:, 1:])
        result[:, 0] = thetas[:, 0] - result[:, 1:].dot(self.centre)
        return result

    def from_user(self, theta: Vector) -> Vector:
        """The inverse of `to_user`, for coordinates with no basis."""
        return np.concatenate([[theta[0] + theta[1:] @ self.centre], theta[1:] * self.scale])


def rescaled(features: Matrix, least_scale: float, moderate: bool) -> tuple[Matrix, Coordinates]:
    """Columns centred on a typical value and brought within ±1; a constant one becomes 0.

    The centre is a median, since one wild value would drag a mean away from all the others.
    A large table of `moderate` numbers is left as it is unless a column lies far from 0.
    """
    n, d = features.shape
    sample = np.sort(features[:: 1 + n // 32], axis=0)
    centre = sample[len(sample) // 2]
    if features.size > CHEAP_TO_COPY and moderate:
        spread = sample[-2] - sample[1]
        if (spread > np.abs(centre) / 30 + 1e-50).all():
            return features, Coordinates(np.zeros(d), np.ones(d))
    columns = np.subtract(features, centre, order="F" if d <= 16 else "K")
    spread = np.maximum(columns.max(axis=0), -columns.min(axis=0))
    constant = spread <= 4 * EPSILON * np.abs(centre) + 1e-300
    scale = np.maximum(spread, least_scale)
    collinear = bool(np.count_nonzero(constant))
    if collinear:
        columns[:, constant] = 0.0
        scale[constant] = 1.0
    columns /= scale
    return columns, Coordinates(centre, scale, collinear=collinear)


def whitened(problem: Problem, units: Coordinates) -> tuple[Problem, Coordinates]:
    """Uncorrelated features, without the directions in which the data does not vary.

    Working from a QR factor, not from H, resolves twice as many digits of near-collinearity.
    Of the θ that fit equally well, this leaves the shortest in standardised units.
    """
    features = problem.features
    n, d = features.shape
    shares = np.broadcast_to(1 / n, n) if problem.shares is None else problem.shares
    mean = np.einsum("i,ij->j", shares, features)
    R = np.empty((0, d))
    for rows in problem.blocks:
        block = (features[rows] - mean) * np.sqrt(shares[rows, None])
        R = triangular(np.vstack([R, block]))
    ridge = np.zeros(d) if problem.ridge is None else problem.ridge[1:]
    deviation = np.sqrt(np.sum(R * R, axis=0) + ridge)
    deviation[deviation == 0] = np.inf
    stacked = R if problem.ridge is None else np.vstack([R, np.diag(np.sqrt(ridge))])
    _, lengths, axes = np.linalg.svd(stacked / deviation, full_matrices=False)

    # The user's numbers were rounded at their full size, before any centring.
    rounding = EPSILON * (1 + np.abs(mean + units.centre / units.scale) / deviation)
    noise = 8 * np.sqrt(d) * np.linalg.norm(axes * rounding, axis=1)
    directions = (axes / deviation).T
    real = np.linalg.norm(R @ directions, axis=0) > noise
    basis = directions[:, real] / lengths[real]

    new_ridge = None
    if problem.ridge is not None:  # rotate, so that each weight again has a penalty of its own
        _, roots, rotation = np.linalg.svd(np.sqrt(ridge)[:, None] * basis, full_matrices=False)
        basis, new_ridge = basis @ rotation.T, np.concatenate([[0.0], roots**2])
    # The columns' medians may together be nothing like a real row; the nearest real row is.
    typical = features[np.einsum("ij,ij->i", features, features).argmin()]
    columns = np.empty((n, basis.shape[1]))
    for rows in problem.blocks:
        columns[rows] = (features[rows] - typical) @ basis
    return (
        replace(problem, features=columns, ridge=new_ridge),
        Coordinates(units.centre + typical * units.scale, units.scale, basis, basis.shape[1] < d),
    )


def row_space(features: Matrix) -> tuple[Matrix, Matrix, Matrix]:
    """For d > n: n columns that give the same L2 fit, and (M, B) with w = w_reduced @ M @ B.

    Any part of w at right angles to every row would add to the penalty and change no score.
    """
    products = features @ features.T
    try:
        factor: np.ndarray = np.linalg.cholesky(products)
        if factor.diagonal().min() ** 2 > 1e-5 * products.diagonal().max():
            return factor, np.linalg.inv(factor), features
    except np.linalg.LinAlgError:
        pass
    # Rows repeat or units differ wildly. Largest columns first keeps QR accurate for the smallest.
    order = np.argsort(-np.abs(features).max(axis=0))
    Q, R = np.linalg.qr(features.T[order])
    return R.T, np.eye(len(R)), Q[np.argsort(order)].T
