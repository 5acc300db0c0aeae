"""J, ∇J and H in blocks of rows that stay in the processor's cache."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lrcore.maths.types import Matrix, Vector

BLOCK_CELLS = 250_000
BLOCK_ROWS = 8192
SINGLE_PRECISION_FROM = 1_000_000  # n·d²: from here, a Hessian of 32-bit numbers saves time
_GROUPS = np.arange(0, BLOCK_ROWS, 16)


class Point(NamedTuple):
    theta: Vector
    loss: float
    gradient: Vector  # of all but the L1 term


@dataclass(eq=False)
class Problem:
    """J = Σ shareᵢ costᵢ + ½ Σ ridgeⱼ θⱼ² + Σ lassoⱼ |θⱼ|.

    `features` has no column of ones, so the user's own array can serve without being copied.
    Each weight has its own penalty because rescaling a column rescales its penalty.
    """

    features: Matrix
    positive: NDArray[np.bool_]
    shares: Vector | None  # they sum to 1; None means 1/n each
    ridge: Vector | None
    lasso: Vector | None
    # The probability of each sample's wrong label, at the θ last evaluated.
    wrong: Vector = field(init=False)

    def __post_init__(self) -> None:
        n, d = self.features.shape
        self.blocks = slices(n, min(BLOCK_ROWS, max(256, BLOCK_CELLS // (d + 1))))
        # 1 − 2y. Floats multiply faster; bytes keep a tall, thin table's fit small.
        sign = 1 - 2 * self.positive.view(np.int8)
        self.sign = sign.astype(float) if n <= BLOCK_ROWS or d > 16 else sign
        self.wrong = np.empty(n)
        self.unit = 1 / n if self.shares is None else 1.0
        self.single_precision = self.ridge is not None and n * d * d > SINGLE_PRECISION_FROM

    @property
    def penalised(self) -> bool:
        return self.ridge is not None or self.lasso is not None

    def base_rate(self) -> float:
        """The weighted fraction of samples in class 1."""
        if self.shares is None:
            return np.count_nonzero(self.positive) * self.unit
        return float(self.shares.sum(where=self.positive))

    def margins(self, theta: Vector, rows: slice) -> Vector:
        """The score, signed so that it is positive where the sample is classified rightly."""
        return -self._negative_margins(theta, rows)

    def _negative_margins(self, theta: Vector, rows: slice) -> Vector:
        u = self.features[rows].dot(theta[1:])
        u += theta[0]
        u *= self.sign[rows]
        return u

    def evaluate(self, theta: Vector) -> Point:
        """`loss` and `gradient` together, from one exponential a sample."""
        total, slope = 0.0, np.zeros(len(theta))
        for rows in self.blocks:
            u = self._negative_margins(theta, rows)
            odds = np.exp(np.minimum(u, 700.0))  # of the wrong label
            against = odds + 1.0
            errors = np.divide(odds, against, out=self.wrong[rows]) * self.sign[rows]
            if self.shares is None:
                total += _quick_sum_of_logs(against) or float(_costs(u, odds).sum())
            else:
                total += _costs(u, odds).dot(self.shares[rows])
                errors *= self.shares[rows]
            slope[0] += np.add.reduce(errors)
            slope[1:] += errors.dot(self.features[rows])
        total *= self.unit
        slope *= self.unit
        if self.ridge is not None:
            pull = self.ridge * theta
            total += pull.dot(theta) / 2
            slope += pull
        return Point(theta, float(total) + self.l1_term(theta), slope)

    def l1_term(self, theta: Vector) -> float:
        return 0.0 if self.lasso is None else float(self.lasso.dot(np.abs(theta)))

    def hessian(self, chosen: NDArray[np.intp] | None = None) -> Matrix:
        """H at the θ last evaluated; for an L1 fit, optionally of the `chosen` features alone."""
        if self.single_precision:
            assert self.ridge is not None
            H = self._curvature(np.float32, chosen)
            # It only steers, so it will do while the ridge is far larger than its rounding.
            if (self.ridge[1:] > 3e-5 * H.diagonal()[1:] + 1e-20).all() and H[0, 0] > 1e-10:
                return H
            self.single_precision = False
        return self._curvature(np.float64, chosen)

    def _curvature(self, precision: type, chosen: NDArray[np.intp] | None) -> Matrix:
        size = 1 + (self.features.shape[1] if chosen is None else len(chosen))
        H = np.zeros((size, size))
        for rows in self.blocks:
            block = self.features[rows] if chosen is None else self.features[rows, chosen]
            curvature = self.wrong[rows] * (1.0 - self.wrong[rows])
            if self.shares is not None:
                curvature *= self.shares[rows]
            root: Vector = np.sqrt(curvature).astype(precision, copy=False)
            # Keep numpy's inner loop long: down the columns of a thin table.
            scaled: Matrix = block.astype(precision, order="K" if size > 16 else "F")
            scaled *= root[:, None]
            H[0, 0] += np.add.reduce(curvature)
            H[0, 1:] += root.dot(scaled)
            H[1:, 1:] += scaled.T.dot(scaled)
        H[:, 0] = H[0]
        H *= self.unit
        if self.ridge is not None:
            H.ravel()[:: size + 1] += self.ridge
        return H

    def thinned(self, size: int) -> Problem:
        """About `size` evenly spaced rows, up to half of them rare, weighted to stand for all."""
        picks, parts = [], []
        rate = self.base_rate()
        count = int(np.count_nonzero(self.positive))
        quota = size - min(count, len(self.positive) - count, size // 2)
        for members, total in ((self.positive, rate), (~self.positive, 1 - rate)):
            rows = np.flatnonzero(members)
            rows = rows[:: round(len(rows) / quota) | 1].copy()  # an odd stride suits paired rows
            part = np.ones(len(rows)) if self.shares is None else self.shares[rows]
            picks.append(rows)
            parts.append(part * (total / part.sum()))
        rows = np.concatenate(picks)
        return Problem(
            self.features[rows], self.positive[rows], np.concatenate(parts), self.ridge, self.lasso
        )


def few_rows(features: Matrix) -> Matrix:
    """At most 32 evenly spaced rows: enough to judge each column's usual size."""
    return features[:: 1 + len(features) // 32]


def slices(count: int, size: int) -> list[slice]:
    return [slice(first, first + size) for first in range(0, count, size)]


def _costs(u: Vector, odds: Vector) -> Vector:
    """log(1 + eᵘ). Where the odds were capped, that is u itself."""
    return np.maximum(np.log1p(odds), u)


def _quick_sum_of_logs(terms: Vector) -> float | None:
    """Σ log, with one logarithm for every 16 terms; None if that would be slower or less exact."""
    if len(terms) < 500 or terms.max() > 1e19:
        return None
    total = np.add.reduce(np.log(np.multiply.reduceat(terms, _GROUPS[: (len(terms) + 15) // 16])))
    return total if total > 0.01 * len(terms) else None  # 1 + odds has lost a tiny cost's digits
