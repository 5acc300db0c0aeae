"""J, ∇J and H in blocks of rows that stay in the processor's cache."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lrcore.maths.types import Matrix, Vector

BLOCK_CELLS = 250_000
BLOCK_ROWS = 8192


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
        rows = min(BLOCK_ROWS, max(256, BLOCK_CELLS // (d + 1)))
        self.blocks = [slice(first, first + rows) for first in range(0, n, rows)]
        # 1 − 2y. Floats multiply faster; bytes keep a tall, thin table's fit small.
        sign = 1 - 2 * self.positive.view(np.int8)
        self.sign = sign.astype(float) if n <= BLOCK_ROWS else sign
        self.wrong = np.empty(n)
        self.unit = 1 / n if self.shares is None else 1.0

    @property
    def penalised(self) -> bool:
        return self.ridge is not None or self.lasso is not None

    def base_rate(self) -> float:
        """The weighted fraction of samples in class 1."""
        if self.shares is None:
            return np.count_nonzero(self.positive) * self.unit
        return float(self.shares.sum(where=self.positive))

    def wrongness(self, theta: Vector, rows: slice) -> Vector:
        """The score, signed so that it is positive where the sample is misclassified."""
        u = self.features[rows].dot(theta[1:])
        u += theta[0]
        u *= self.sign[rows]
        return u

    def evaluate(self, theta: Vector) -> Point:
        """`loss` and `gradient` together, from one exponential a sample."""
        total, slope = 0.0, np.zeros(len(theta))
        for rows in self.blocks:
            u = self.wrongness(theta, rows)
            odds = np.exp(np.minimum(u, 700.0))  # of the wrong label; past 700 the cost is u itself
            costs = np.maximum(np.log1p(odds), u)
            errors = np.divide(odds, odds + 1.0, out=self.wrong[rows]) * self.sign[rows]
            if self.shares is not None:
                costs *= self.shares[rows]
                errors *= self.shares[rows]
            total += np.add.reduce(costs)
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
        size = 1 + (self.features.shape[1] if chosen is None else len(chosen))
        H = np.zeros((size, size))
        for rows in self.blocks:
            block = self.features[rows] if chosen is None else self.features[rows, chosen]
            curvature = self.wrong[rows] * (1.0 - self.wrong[rows])
            if self.shares is not None:
                curvature *= self.shares[rows]
            # Keep numpy's inner loop long: down the columns of a thin table.
            by_rows = size > 16 and block.flags.c_contiguous
            root = np.empty((len(block), size), order="C" if by_rows else "F")
            root[:, 0] = np.sqrt(curvature, out=curvature)
            np.multiply(block.T, curvature, out=root[:, 1:].T)
            H += root.T.dot(root)
        H *= self.unit
        if self.ridge is not None:
            H.ravel()[:: size + 1] += self.ridge
        return H

    def thinned(self, size: int) -> "Problem":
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
