"""The one shape in which data reaches a figure or a model."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from lrcore.maths.types import Matrix, Vector
lazy from lrcore.data import encoding


@dataclass(frozen=True, eq=False, repr=False)
class Dataset:
    """Samples with two classes, and what a reader should know about them."""

    X: Matrix  # (n, d), without the column of ones
    y: NDArray[np.int64]  # (n,), each 0 or 1
    feature_names: tuple[str, ...]
    class_names: tuple[str, str] = ("class 0", "class 1")
    notes: tuple[str, ...] = ()
    weights: Vector | None = None  # how many samples each row stands for: fit's sample_weight
    classes: NDArray | None = None  # each row's own class as a number, whichever is positive
    # How `prepare` made X from a table's columns. Unquoted, the dataclass would load pandas.
    rules: "tuple[encoding.Rule, ...]" = ()  # noqa: UP037

    def encode(self, table: object) -> Matrix:
        """X for new rows, with training's columns: a DataFrame, one row of it, or a dictionary.

        No label is needed. No row is dropped or moved: a gap or an unseen category is an error.
        """
        rules = self.rules or [encoding.Numeric(name) for name in self.feature_names]
        return encoding.encode(rules, table)

    def __repr__(self) -> str:
        n, d = self.X.shape
        features = ", ".join(self.feature_names) if d <= 4 else f"{d} features"
        weights = np.ones(n) if self.weights is None else self.weights
        n, ones = round(weights.sum()), round(weights[self.y == 1].sum())
        return (
            f"<Dataset of {n} samples: {features}; "
            f"y = 0 for {n - ones} {self.class_names[0]}, y = 1 for {ones} {self.class_names[1]}>"
        )
