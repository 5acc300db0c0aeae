"""How a table's columns become those of X. Training rows and new rows go through the same rule."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from lrcore.data import cells
from lrcore.data.asking import Ambiguous
from lrcore.data.columns import cleaned, find_column, spelt
from lrcore.data.dates import Calendar
from lrcore.data.phrases import counted, listed, quoted
from lrcore.maths.types import Matrix


@dataclass(frozen=True)
class Numeric:
    """One column of X."""

    name: Hashable
    calendar: Calendar | None = None  # if the numbers are days
    unit: str = ""  # the currency or per cent sign that training's cells had
    decimal: str | None = None  # their decimal mark, for a new cell such as 1.200 that shows none
    missing: tuple[str, ...] = ()  # what read_table was told means "missing", such as -999

    @classmethod
    def of(cls, column: pd.Series) -> Numeric:
        """The rule that reads new cells as this column's were read."""
        found = column.attrs
        unit = found.get("units", {}).get(column.name, "")
        return cls(column.name, None, unit, found.get("decimal"), tuple(found.get("missing", ())))

    @property
    def feature_names(self) -> list[str]:
        return [str(self.name)]

    def block(self, numbers: np.ndarray) -> np.ndarray:
        return numbers[:, None]

    def read(self, column: pd.Series) -> np.ndarray:
        if self.calendar:
            _refuse_gaps(column)
            return self.calendar.days(column)
        if column.dtype.kind == "O":  # as text, so that typing it `category` makes no difference
            column = column.astype(object).replace({"True": 1, "False": 0, True: 1, False: 0})
            column.attrs["decimal"] = column.attrs.get("decimal") or self.decimal
        if self.missing:
            column = column.mask(column.map(spelt).isin(self.missing))
        try:
            column = cleaned(column, [], codes=False)
        except Ambiguous as doubt:  # encode has no decimal=
            raise ValueError(f"{doubt.question} Give it as a plain number.") from None
        _refuse_gaps(column)
        unit = column.attrs.get("units", {}).get(column.name)
        if unit not in (None, self.unit):
            was = f"in {quoted(self.unit)}" if self.unit else "plain numbers"
            raise ValueError(f"{quoted(self.name)} is in {quoted(unit)}, but training had {was}.")
        if column.dtype.kind == "m":
            column = column.dt.total_seconds()
        if column.dtype.kind in "biuf":
            unfit = np.isinf(column.to_numpy(dtype=float))
        else:
            unfit = np.isnan(cells.to_numbers([str(value) for value in column], "."))
        if unfit.any() or column.dtype.kind not in "biuf":
            raise _refusal(column, unfit, "which is not a finite number written like the rest.")
        numbers = column.to_numpy(dtype=float)
        if self.unit == "%" and not unit and (share := (numbers != 0) & (abs(numbers) < 1)).any():
            raise _refusal(
                column, share, "which could be a share or a percentage. Write it with %."
            )
        return numbers


@dataclass(frozen=True)
class OneHot:
    """A column of 0 and 1 for each category but the first, the baseline.

    With a column for every category, they would add up to the intercept's column of ones, and
    no single set of weights would be the best.
    """

    name: Hashable
    categories: tuple[str, ...]

    @property
    def feature_names(self) -> list[str]:
        return [f"{self.name} = {category}" for category in self.categories[1:]]

    def block(self, codes: np.ndarray) -> np.ndarray:
        return codes[:, None] == np.arange(1, len(self.categories))

    def read(self, column: pd.Series) -> np.ndarray:
        column = cleaned(column, [], categorical=True)
        _refuse_gaps(column)
        codes, distinct = pd.factorize(column)
        places = np.array([place_among(self.categories, value) for value in distinct], int)[codes]
        if (places < 0).any():
            known = listed(self.categories, 12)
            raise _refusal(column, places < 0, f"which no training row had. They had {known}.")
        return places


Rule = Numeric | OneHot


def place_among(names: Sequence[str], value: object) -> int:
    """Where `value` is, forgiving case, spaces, and 1 for 1.0 or True; -1 if that is not clear."""

    def as_number(text: str) -> object:
        text = {"true": "1", "false": "0"}.get(text.lower(), text)
        return cells.to_numbers([text], ".")[0]

    for spelling in (str, cells.folded, as_number):
        wanted = spelling(spelt(value))
        if found := [place for place, name in enumerate(names) if spelling(name) == wanted]:
            return found[0] if len(found) == 1 else -1
    return -1


def matrix(rules: Sequence[Rule], values: Sequence[np.ndarray]) -> Matrix:
    """X, from each rule's numbers or codes."""
    widths = [len(rule.feature_names) for rule in rules]
    X = np.empty((len(values[0]), sum(widths)), order="F")
    for rule, column, end, width in zip(rules, values, np.cumsum(widths), widths, strict=True):
        X[:, end - width : end] = rule.block(column)
    return X


def encode(rules: Sequence[Rule], rows: object) -> Matrix:
    table = _as_table(rows)
    return matrix(rules, [rule.read(table[find_column(table, rule.name)]) for rule in rules])


def _as_table(rows: object) -> pd.DataFrame:
    if isinstance(rows, pd.DataFrame):
        return rows
    if isinstance(rows, pd.Series):
        return rows.to_frame().T.infer_objects()
    if isinstance(rows, Mapping):
        several = any(map(pd.api.types.is_list_like, rows.values()))
        return pd.DataFrame(dict(rows) if several else [rows])
    if isinstance(rows, list) and rows and all(isinstance(row, Mapping) for row in rows):
        return pd.DataFrame(rows)
    raise TypeError(
        "encode takes columns by name: a DataFrame from read_table, one of its rows, or a "
        f"dictionary such as {{'age': 41, 'town': 'Ash'}}, not {type(rows).__name__}."
    )


def _refuse_gaps(column: pd.Series) -> None:
    if (gaps := column.isna().to_numpy()).any():
        raise ValueError(
            f"{quoted(column.name)} is missing in {_rows(gaps)}. The model needs every feature: "
            "fill it in, or leave such rows out."
        )


def _refusal(column: pd.Series, faulty: np.ndarray, why: str) -> ValueError:
    value = spelt(column.iloc[faulty.argmax()])
    same = (column == column.iloc[faulty.argmax()]).to_numpy(dtype=bool)
    return ValueError(f"{quoted(column.name)} has {quoted(value)} in {_rows(same)}, {why}")


def _rows(marked: np.ndarray) -> str:
    more = f" and {counted(marked.sum() - 1, 'other')}" if marked.sum() > 1 else ""
    return f"data row {marked.argmax() + 1}{more}"
