"""Changes of variable that keep J the same and make it easy to minimise in floating point."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from lrcore.maths.fast.problem import Problem, few_rows, slices
from lrcore.maths.linear import triangular
from lrcore.maths.model import add_intercept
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
    compact: bool = False  # it is known that no sample lies far from the rest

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
    sample = np.sort(few_rows(features), axis=0)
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
    middle_half = sample[3 * len(sample) // 4] - sample[len(sample) // 4]
    compact = n >= 8 and not np.count_nonzero(spread > 100 * middle_half)
    return columns, Coordinates(centre, scale, collinear=collinear, compact=compact)


def whitened(problem: Problem, units: Coordinates) -> tuple[Problem, Coordinates]:
    """Uncorrelated features, without the directions in which the data does not vary.

    Working from a QR factor, not from H, resolves twice as many digits of near-collinearity.
    Of the θ that fit equally well, this leaves the shortest in standardised units.
    """
    features = problem.features
    n, d = features.shape
    shares = np.broadcast_to(1 / n, n) if problem.shares is None else problem.shares
    mean = np.einsum("i,ij->j", shares, features)
    ridge = None if problem.ridge is None else problem.ridge[1:]
    if ridge is None and d >= n:
        deviation, axes, lengths = _axes_of_wide(features - mean, shares)
        spreads = lengths
    else:
        deviation, axes, lengths, spreads = _axes(problem, mean, shares, ridge)

    # The user's numbers were rounded at their full size, before any centring.
    rounding = EPSILON * (1 + np.abs(mean + units.centre / units.scale) / deviation)
    noise = 8 * np.sqrt(d * np.einsum("ij,ij,j->i", axes, axes, rounding**2))
    # The factoring rounds too, and on repeated values its errors add up instead of cancelling.
    noise += EPSILON * np.sqrt(n) * spreads.max(initial=0.0)
    real = np.flatnonzero(spreads > noise)
    for place, axis in enumerate(real):  # in place, as the axes can be as large as the table
        axes[place] = axes[axis] / deviation / lengths[axis]
    basis = axes[: len(real)].T

    new_ridge = None
    if ridge is not None:  # rotate, so that each weight again has a penalty of its own
        _, roots, rotation = np.linalg.svd(np.sqrt(ridge)[:, None] * basis, full_matrices=False)
        basis, new_ridge = basis @ rotation.T, np.concatenate([[0.0], roots**2])
    # The columns' medians may together be nothing like a real row; the nearest real row is.
    typical = features[np.einsum("ij,ij->i", features, features).argmin()]
    columns = np.empty((n, basis.shape[1]))
    for rows in slices(n, min(problem.blocks[0].stop, 1 + n // 4)):
        columns[rows] = (features[rows] - typical) @ basis
    return (
        replace(problem, features=columns, ridge=new_ridge),
        Coordinates(units.centre + typical * units.scale, units.scale, basis, basis.shape[1] < d),
    )


def _axes(
    problem: Problem, mean: Vector, shares: Vector, ridge: Vector | None
) -> tuple[Vector, Matrix, Vector, Vector]:
    """Each column's deviation, the principal axes, and their lengths with and without the ridge."""
    # A column of ones takes up the rounding in the means, which would pass for one more axis.
    R = np.empty((0, 1 + len(mean)))
    for rows in problem.blocks:
        block = add_intercept(problem.features[rows] - mean)
        block *= np.sqrt(shares[rows, None])
        R = triangular(np.vstack([R, block]))
    R = R[1:, 1:]
    stacked = R if ridge is None else np.vstack([R, np.diag(np.sqrt(ridge))])
    deviation = _normalise(stacked)
    _, lengths, axes = np.linalg.svd(stacked, full_matrices=False)
    return deviation, axes, lengths, np.linalg.norm(stacked[: len(R)] @ axes.T, axis=0)


def _axes_of_wide(centred: Matrix, shares: Vector) -> tuple[Vector, Matrix, Vector]:
    """The same with no ridge, for d ≥ n. Each axis is a mixture of rows, and overwrites one."""
    n, d = centred.shape
    centred -= shares @ centred  # again, for the rounding in the means
    centred *= np.sqrt(shares[:, None])
    deviation = _normalise(centred)
    parts, R = slices(d, 1 + d // 8), np.empty((0, n))
    for part in parts:
        R = triangular(np.vstack([R, centred[:, part].T]))
    mixtures = np.linalg.svd(R)[2]
    for part in parts:
        centred[:, part] = mixtures @ centred[:, part]
    return deviation, centred, np.nan_to_num(_normalise(centred.T), posinf=0.0)


def _normalise(columns: Matrix) -> Vector:
    """Divide each column by its length, in place. Returns those, with ∞ for a column of zeros."""
    lengths = np.sqrt(np.einsum("ij,ij->j", columns, columns))
    lengths[lengths == 0] = np.inf
    columns /= lengths
    return lengths


def row_space(features: Matrix) -> tuple[Matrix, Callable[[Matrix], Matrix]]:
    """For d > n: n columns that give the same L2 fit, and the way from their weights back to w.

    Any part of w at right angles to every row would add to the penalty and change no score.
    """
    with suppress(np.linalg.LinAlgError):
        L: np.ndarray = np.linalg.cholesky(features @ features.T)
        if L.diagonal().min() ** 2 > 1e-5 * np.einsum("ij,ij->i", L, L).max():
            return L, lambda reduced: np.linalg.solve(L.T, reduced.T).T @ features
    # Rows repeat or units differ wildly. Largest columns first keeps QR accurate for the smallest.
    order = np.argsort(-np.abs(features).max(axis=0))
    Q, R = np.linalg.qr(features.T[order])
    return R.T, lambda reduced: (reduced @ Q.T)[:, np.argsort(order)]
