"""Recognise a column of dates, and count it in days."""

import re
from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd

from lrcore.data.phrases import quoted

_YEAR_FIRST = r"\d{4}[-/.]\d\d?[-/.]\d\d?"
_DATE = re.compile(
    rf"({_YEAR_FIRST}|\d\d?[-/.]\d\d?[-/.](\d\d){{1,2}}|\d\d?[- ][A-Za-z]{{3,9}}[- ]\d{{2,4}})"
    r"([ T]\d\d?:\d\d.*)?"
)


def holds_dates(column: pd.Series) -> bool:
    if column.dtype.kind != "O" or column.dtype == "category":
        return column.dtype.kind == "M"
    first = column.head(1000).dropna()
    return not first.empty and all(_DATE.fullmatch(text) for text in first.unique())


@dataclass(frozen=True)
class Calendar:
    """Dates as days since the earliest in training."""

    start: pd.Timestamp
    day_first: bool | None  # None if training had no date such as 14/01/2024

    @classmethod
    def of(cls, column: pd.Series) -> Calendar:
        day_first = _day_first(column)
        return cls(_dates(column, day_first).min(), day_first)

    def days(self, column: pd.Series) -> np.ndarray:
        dates = _dates(column, _day_first(column) if self.day_first is None else self.day_first)
        return ((dates - self.start) / pd.Timedelta(days=1)).to_numpy(float, na_value=np.nan)


def _day_first(column: pd.Series) -> bool | None:
    if column.dtype.kind == "M":
        return None
    texts = pd.Series(column.dropna().unique()).astype(str)
    parts = texts.str.extract(r"^(\d\d?)[-/.](\d\d?)[-/.]").astype(float)
    day_first, month_first = (parts > 12).any()
    if day_first == month_first and (parts[0] - parts[1]).abs().sum() > 0:
        name = f"table[{column.name!r}]"
        raise ValueError(
            f"Dates in {quoted(column.name)}, such as {quoted(texts[0])}, could have the day or "
            f"the month first. If it is the day, run `{name} = pd.to_datetime({name}, "
            "dayfirst=True)`; if the month, say False."
        )
    return None if day_first == month_first else bool(day_first)


def _dates(column: pd.Series, day_first: bool | None) -> pd.DatetimeIndex:
    if column.dtype.kind == "M":
        return pd.to_datetime(pd.DatetimeIndex(column), utc=True)
    codes, distinct = pd.factorize(column)
    texts = pd.Index([str(value).strip() for value in distinct], dtype=str)
    read = partial(pd.to_datetime, texts, format="mixed", utc=True, errors="coerce")
    dates = read(dayfirst=bool(day_first)).where(~texts.str.match(_YEAR_FIRST), read())
    if (unread := dates.isna() | ~texts.str.fullmatch(_DATE.pattern)).any():
        raise ValueError(
            f"{quoted(texts[unread][0])} in {quoted(column.name)}, data row "
            f"{(codes == unread.argmax()).argmax() + 1}, is not a date. Correct it, or leave the "
            "column out of the features."
        )
    return dates.take(codes, allow_fill=True, fill_value=pd.NaT)
