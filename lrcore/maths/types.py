"""Names for the shapes that the formulas use."""

from typing import Literal

import numpy as np
from numpy.typing import NDArray

Vector = NDArray[np.float64]
Matrix = NDArray[np.float64]
Penalty = Literal["l1", "l2"]
