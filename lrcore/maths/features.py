"""New columns from old: powers and products, and a common scale."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations_with_replacement, groupby
from math import comb
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from lrcore.maths.checks import check_count, check_no_dates
from lrcore.maths.types import Matrix, Vector

MAX_POLYNOMIAL_COLUMNS = 10_000
_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def polynomial_features(features: ArrayLike, degree: int) -> Matrix:
    """Every product of up to `degree` features: x₁, x₂, x₁², x₁x₂, x₂², ... No column of ones."""
    features = np.asarray(features, dtype=float)
    columns = features.reshape(len(features), -1).T
    products = [columns[list(term)].prod(axis=0) for term in _terms(len(columns), degree)]
    return np.column_stack(products)


def polynomial_names(names: Sequence[str], degree: int) -> tuple[str, ...]:
    """A name for each column of `polynomial_features`, such as "x₁²·x₂"."""

    def power(column: int, exponent: int) -> str:
        return names[column] + (str(exponent).translate(_SUPERSCRIPTS) if exponent > 1 else "")

    return tuple(
        "·".join(power(column, len(list(repeats))) for column, repeats in groupby(term))
        for term in _terms(len(names), degree)
    )


def _terms(d: int, degree: int) -> list[tuple[int, ...]]:
    """Which columns each product multiplies: (0, 0, 1) is x₁²x₂."""
    check_count(degree, "degree", least=1)
    if (count := comb(d + degree, d) - 1) > MAX_POLYNOMIAL_COLUMNS:
        raise ValueError(
            f"Degree {degree} on {d} features would make {count:,} columns; the limit is "
            f"{MAX_POLYNOMIAL_COLUMNS:,}. Lower the degree or use fewer features."
        )
    sizes = range(1, degree + 1)
    return [term for size in sizes for term in combinations_with_replacement(range(d), size)]


@dataclass(frozen=True, eq=False)
class Scaler:
    """Each column's mean and standard deviation: fit on training data, then transform any data."""

    mean: Vector
    scale: Vector
    columns: tuple = ()  # their names, if it was fitted to a table that has them

    @classmethod
    def fit(cls, features: ArrayLike) -> Self:
        check_no_dates(features)
        columns = tuple(getattr(features, "columns", ()))
        features = np.asarray(features, dtype=float)
        if features.size == 0 or not np.isfinite(features).all():
            raise ValueError("To be scaled, features need at least one row, and no NaN or ∞.")
        # A column of 0.1s has a standard deviation of 7e-17, not 0, so look at the range instead:
        # a column is constant when its values differ only in their last binary digits.
        spread = np.ptp(features, axis=0)
        constant = spread <= 4 * np.spacing(np.abs(features[0]))
        mean = np.where(constant, features[0], features.mean(axis=0))
        unit = np.where(constant, 1.0, spread)  # in this unit, squaring cannot overflow
        deviation = unit * np.std((features - mean) / unit, axis=0)
        return cls(mean, np.where(constant, 1.0, deviation), columns)

    def transform(self, features: ArrayLike) -> Matrix:
        """(x − mean) / standard deviation. A constant column becomes zeros."""
        check_no_dates(features)
        # The names of a table's columns, or of one row's entries.
        columns = tuple(features.keys()) if hasattr(features, "keys") else ()
        if columns and self.columns and columns != self.columns:
            raise ValueError(
                f"This scaler was fitted to the columns {list(self.columns)}, but these are "
                f"{list(columns)}. Choose the same, in order: table[list(scaler.columns)]."
            )
        features = np.asarray(features, dtype=float)
        if self.mean.ndim and features.shape[-1:] != self.mean.shape:
            raise ValueError(
                f"This scaler was fitted to {len(self.mean)} columns, "
                f"but these features have shape {features.shape}."
            )
        return (features - self.mean) / self.scale


def standardise(features: ArrayLike) -> Matrix:
    """Give every column mean 0 and standard deviation 1."""
    return Scaler.fit(features).transform(features)
