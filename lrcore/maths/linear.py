"""Solve with a Hessian whose columns differ in size, or repeat one another."""

import numpy as np

from lrcore.maths.types import Matrix, Vector

# Added to a unit diagonal. It outweighs rounding error, so a singular Hessian can be solved,
# and is too small to slow Newton's method.
DAMPING = 1e-13


def unit_diagonal(H: Matrix, damping: float = DAMPING) -> tuple[Matrix, Vector]:
    """A and s with H = diag(s) A diag(s), where A no longer depends on the columns' units."""
    size = np.sqrt(H.diagonal() + 1e-280)
    A = np.divide(H, size, order="C")
    A /= size[:, None]
    A.ravel()[:: len(A) + 1] = 1 + damping
    return A, size


def solve(H: Matrix, g: Vector) -> Vector:
    """H⁻¹g. Copies of one column share their part equally."""
    A, size = unit_diagonal(H)
    return np.linalg.solve(A, g / size) / size


def triangular(rows: Matrix) -> Matrix:
    """R with RᵀR = rowsᵀ rows, found without squaring, so with twice as many good digits."""
    return np.asarray(np.linalg.qr(rows, mode="r"))


def inflation(H: Matrix) -> float:
    """The largest variance inflation factor: 1 for unrelated columns, huge for collinear ones."""
    return float(np.abs(np.linalg.inv(unit_diagonal(H)[0]).diagonal()).max())
