"""Names for the shapes that the formulas use."""

from typing import Any, Literal

from numpy.typing import NDArray

Vector = NDArray[Any]  # (n,): floats, or labels as whole numbers
Matrix = NDArray[Any]  # (n, d)
Penalty = Literal["l1", "l2"]
