"""Coefficients with their uncertainty, as a table for a notebook or a terminal."""

import math
import textwrap
from dataclasses import dataclass
from html import escape
from statistics import NormalDist
from typing import Any
from unicodedata import east_asian_width

import numpy as np
lazy import pandas as pd

from lrcore.maths import Ending, aic, likelihood_ratio_test
from lrcore.maths.likelihood import LikelihoodRatioTest
from lrcore.maths.types import Matrix, Vector

COLLINEAR = (
    "a feature is constant or a combination of the others (exact collinearity), so many "
    "different coefficients fit equally well."
)


def are_counts(sample_weight: Vector | None) -> bool:
    return sample_weight is None or not (sample_weight % 1).any()


def why_no_standard_errors(
    alpha: float, class_weight: Any, sample_weight: Vector | None, ending: Ending
) -> str:
    """What about the settings or the ending makes standard errors meaningless, if anything."""
    if alpha:
        return "the penalty pulls the coefficients towards 0 on purpose. Refit with alpha=0."
    if ending is Ending.NO_FINITE_OPTIMUM:
        return (
            "the classes are separable, wholly or in part, so some coefficients would grow "
            "for ever and those shown are only where the solver stopped."
        )
    if class_weight is not None:
        return "class weights describe a population that was never sampled. Refit without them."
    if not are_counts(sample_weight):
        return "the sample weights are not whole numbers, so they are not counts of samples."
    if ending is not Ending.CONVERGED:
        return f'the fit ended "{ending}", short of the optimum. Refit with the default settings.'
    return ""


@dataclass(frozen=True, eq=False, repr=False)
class Summary:
    """One row for each coefficient, intercept first. The tests and intervals are Wald's.

    Where standard errors would mean nothing, they and all that rests on them are None,
    and `note` says why. The deviances, −2 log L, are None under a penalty or class weights.
    """

    names: tuple[str, ...]
    classes: tuple[str, ...]
    coefficients: Vector
    standard_errors: Vector | None
    level: float = 0.95
    why_not: str = ""
    cause: str = ""  # the columns that separate the classes, or repeat one another
    counted: bool = False  # the fit had sample weights
    deviance: float | None = None
    null_deviance: float | None = None  # that of the intercept alone

    def __post_init__(self) -> None:
        if not 0 < self.level < 1:
            raise ValueError(f"level must be between 0 and 1, such as 0.95, not {self.level!r}.")

    @property
    def z(self) -> Vector | None:
        """How many standard errors each coefficient lies from 0."""
        return None if self.standard_errors is None else self.coefficients / self.standard_errors

    @property
    def p_values(self) -> Vector | None:
        """The chance of a z this far from 0, were the true coefficient 0."""
        z = self.z
        return None if z is None else np.array([math.erfc(abs(k) / math.sqrt(2)) for k in z])

    @property
    def intervals(self) -> Matrix | None:
        """Shape (d + 1, 2): the lower and upper end for each coefficient."""
        if self.standard_errors is None:
            return None
        reach = NormalDist().inv_cdf((1 + self.level) / 2) * self.standard_errors
        return np.column_stack([self.coefficients - reach, self.coefficients + reach])

    @property
    def odds_ratios(self) -> Vector:
        """What one more unit of each feature multiplies the odds by."""
        with np.errstate(over="ignore"):
            return np.exp(self.coefficients)

    @property
    def odds_ratio_intervals(self) -> Matrix | None:
        with np.errstate(over="ignore"):
            return None if self.intervals is None else np.exp(self.intervals)

    @property
    def aic(self) -> float | None:
        """The deviance plus 2 for each coefficient. On the same rows, lower is better."""
        if self.deviance is None or self.standard_errors is None:
            return None
        return aic(self.deviance, len(self.coefficients))

    def likelihood_ratio_test(self, smaller: Summary | None = None) -> LikelihoodRatioTest:
        """Does this model beat a `smaller` one, with only some of its features, by more than luck?

        Both must be fitted to the same rows. By default, the smaller is the intercept alone.
        """
        deviance, null = self._deviances()
        if smaller is None:
            return likelihood_ratio_test(null, deviance, len(self.coefficients) - 1)
        if not isinstance(smaller, Summary):
            raise TypeError("Pass the smaller model's summary: smaller_model.summary().")
        other, other_null = smaller._deviances()
        if not math.isclose(null, other_null, rel_tol=1e-12):
            raise ValueError("The two models were fitted to different rows, so cannot be compared.")
        added = len(self.coefficients) - len(smaller.coefficients)
        return likelihood_ratio_test(other, deviance, added)

    def _deviances(self) -> tuple[float, float]:
        if self.aic is None or self.deviance is None or self.null_deviance is None:
            raise ValueError(f"The test needs fits that have standard errors. {self.note}")
        return self.deviance, self.null_deviance

    def to_frame(self) -> pd.DataFrame:
        """The table's numbers, unrounded. Without standard errors, only the coefficients."""
        columns: dict[str, Any] = {"coefficient": self.coefficients}
        if (ends := self.odds_ratio_intervals) is not None:
            columns |= {
                "standard error": self.standard_errors,
                "z": self.z,
                "p": self.p_values,
                "odds ratio": self.odds_ratios,
                "odds ratio low": ends[:, 0],
                "odds ratio high": ends[:, 1],
            }
        return pd.DataFrame(columns, index=list(self.names))

    @property
    def note(self) -> str:
        if self.standard_errors is None:
            reason = f"{self.why_not or COLLINEAR} {self.cause}".strip()
            return f"There are no standard errors or intervals: {reason}"
        note = (
            "One more unit of a feature multiplies the odds by its odds ratio. "
            "The intercept's row gives the odds when every feature is 0."
        )
        return note + (" Sample weights are read as counts of samples." if self.counted else "")

    @property
    def _title(self) -> str:
        return f"Log-odds of {self.classes[1]} against {self.classes[0]}"

    def _rows(self) -> list[list[str]]:
        """The table as text, headings first."""
        columns = {"": list(self.names), "coefficient": [f"{b:z.5g}" for b in self.coefficients]}
        errors, z, p, intervals = self.standard_errors, self.z, self.p_values, self.intervals
        if errors is not None and z is not None and p is not None and intervals is not None:
            exact = np.where(np.abs(z) < 1e-9, 0, self.coefficients)  # not 5e-17 for a true 0
            columns |= {
                "coefficient": [f"{b:z.5g}" for b in exact],
                "standard error": [f"{error:.4g}" for error in errors],
                "z": [f"{k:z.2f}" for k in z],
                "p": ["< 0.0001" if chance < 1e-4 else f"{chance:.4f}" for chance in p],
                "odds ratio": list(map(_odds, self.coefficients, errors, strict=True)),
                f"{100 * self.level:g}% interval": [
                    f"{_odds(low, error)} to {_odds(high, error)}"
                    for (low, high), error in zip(intervals, errors, strict=True)
                ],
            }
        return [list(columns), *map(list, zip(*columns.values(), strict=True))]

    def __repr__(self) -> str:
        rows = self._rows()
        widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
        lines = []
        for name, *cells in rows:
            numbers = (cell.rjust(width) for cell, width in zip(cells, widths[1:], strict=True))
            lines.append("  ".join([name + " " * (widths[0] - _width(name)), *numbers]))
        return "\n".join([self._title, *lines, textwrap.fill(self.note, 88)])

    def _repr_html_(self) -> str:
        """It has no colours, so it follows the theme; the classes stop $ from starting maths."""
        headings, *rows = ([escape(cell) for cell in row] for row in self._rows())
        right = 'style="text-align:right;white-space:nowrap"'
        head = "".join(f'<th scope="col" {right}>{cell}</th>' for cell in headings)
        body = "".join(
            f'<tr><th scope="row" style="text-align:left">{name}</th>'
            + "".join(f"<td {right}>{cell}</td>" for cell in cells)
            + "</tr>"
            for name, *cells in rows
        )
        return (
            '<div class="tex2jax_ignore mathjax_ignore" style="overflow-x:auto">'
            f"<p><strong>{escape(self._title)}</strong></p>"
            '<table style="margin-left:0;font-variant-numeric:tabular-nums">'
            f"<thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"
            f'<p style="max-width:46em">{escape(self.note)}</p></div>'
        )


def _odds(log_odds: float, error: float) -> str:
    """e to this power, with enough digits to tell the ends of its interval apart."""
    if abs(log_odds) > 700:
        return f"exp({log_odds:.4g})"
    digits = min(max(4, 2 - math.floor(math.log10(error))), 15)
    return f"{math.exp(log_odds):#.{digits}g}".rstrip(".")


def _width(text: str) -> int:
    """Chinese characters take two columns."""
    return sum(2 if east_asian_width(character) in "WF" else 1 for character in text)
