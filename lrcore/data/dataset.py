"""The one shape in which data reaches a figure or a model."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from lrcore.maths.types import Matrix


@dataclass(frozen=True, eq=False, repr=False)
class Dataset:
    """Samples with two classes, and what a reader should know about them."""

    X: Matrix  # (n, d), without the column of ones
    y: NDArray[np.int64]  # (n,), each 0 or 1
    feature_names: tuple[str, ...]
    class_names: tuple[str, str] = ("class 0", "class 1")
    notes: tuple[str, ...] = ()

    def __repr__(self) -> str:
        n, d = self.X.shape
        features = ", ".join(self.feature_names) if d <= 4 else f"{d} features"
        ones = int(self.y.sum())
        return (
            f"<Dataset of {n} samples: {features}; "
            f"y = 0 for {n - ones} {self.class_names[0]}, y = 1 for {ones} {self.class_names[1]}>"
        )
