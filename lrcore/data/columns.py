"""Find a column by name, and read it as numbers or as categories."""

import re
from collections.abc import Hashable
from dataclasses import dataclass
from difflib import get_close_matches

import numpy as np
import pandas as pd

from lrcore.data import cells
from lrcore.data.cells import Gaps, folded
from lrcore.data.phrases import counted, listed, quoted
from lrcore.data.values import interpret

_YEAR_FIRST = r"\d{4}[-/.]\d\d?[-/.]\d\d?"
_DATE = re.compile(
    rf"({_YEAR_FIRST}|\d\d?[-/.]\d\d?[-/.](\d\d){{1,2}}|\d\d?[- ][A-Za-z]{{3,9}}[- ]\d{{2,4}})"
    r"([ T]\d\d?:\d\d.*)?"
)


def find_column(table: pd.DataFrame, name: object) -> Hashable:
    """The table's own name for a column, forgiving case, spaces, and 3 for "3"."""
    for spelling in (repr, str, folded):
        matches = [column for column in table.columns if spelling(column) == spelling(name)]
        if len(matches) == 1:
            return matches[0]
        if matches:
            raise ValueError(
                f"{len(matches)} columns are called {quoted(name)}. Give each its own name."
            )
    known = {folded(column): column for column in table.columns}
    near = get_close_matches(folded(name), known, n=1)
    hint = f"Did you mean {quoted(known[near[0]])}? " if near else ""
    raise ValueError(
        f"There is no column {quoted(name)}. {hint}The columns are {listed(table.columns, 20)}."
    )


@dataclass(frozen=True)
class Categories:
    codes: np.ndarray  # For each row, its place in `names`, or -1 if it is missing.
    names: list[str]  # In order; each is its category's commonest spelling.
    merged: list[list[str]]  # The groups of spellings that count as one.


def spelt(value: object) -> str:
    """A value as a person writes it: 1, not 1.0."""
    return str(value).removesuffix(".0") if isinstance(value, float | np.floating) else str(value)


def categories(column: pd.Series, is_label: bool = False) -> Categories:
    """Values that differ only in case or spaces are one category."""
    codes, distinct = pd.factorize(column, sort=column.dtype.kind in "biufM")
    texts = [spelt(value) for value in distinct]
    counts = np.bincount(codes[codes >= 0], minlength=len(texts))
    keys = [folded(text) for text in texts]
    if not is_label and len(set(keys)) == 1 and len(keys[0]) <= 2:
        keys = texts  # In genotypes such as AA, Aa and aa, case is all there is.
    groups: dict[str, list[int]] = {}
    for code, key in enumerate(keys):
        groups.setdefault(key, []).append(code)
    order = list(groups) if column.dtype.kind in "biufM" else sorted(groups)
    place = {key: number for number, key in enumerate(order)}
    return Categories(
        codes=np.array([*(place[key] for key in keys), -1])[codes],
        names=[texts[max(groups[key], key=lambda code: counts[code])] for key in order],
        merged=[[texts[code] for code in group] for group in groups.values() if len(group) > 1],
    )


def cleaned(column: pd.Series, notes: list[str]) -> pd.Series:
    """Numbers, dates or tidy words, whether the table came from read_table or from elsewhere."""
    if column.dtype.kind == "c":
        raise ValueError(f"{quoted(column.name)} holds complex numbers, which cannot be used.")
    if column.dtype.kind in "biufmM":
        return column
    try:
        return _interpreted(column, [], notes)
    except TypeError:
        raise ValueError(
            f"{quoted(column.name)} holds lists or other objects, not one value in each cell."
        ) from None


def _interpreted(column: pd.Series, missing: list[str], notes: list[str]) -> pd.Series:
    """Keep to what read_table settled about the file, which travels in `attrs`."""
    # Both read_table and pandas take "NA" as missing, so any that is left was kept on purpose.
    gaps = Gaps(frozenset(missing), frozenset({"NA", *column.attrs.get("not_missing", ())}))
    result = interpret(column, gaps, notes, likely_decimal=column.attrs.get("decimal"))
    result.attrs = column.attrs
    return result


def holds_dates(column: pd.Series) -> bool:
    if column.dtype.kind != "O":
        return column.dtype.kind == "M"
    first = column.head(1000).dropna()
    return not first.empty and all(_DATE.fullmatch(text) for text in first.unique())


def stray_words(column: pd.Series) -> list[str]:
    """The odd words in a column of numbers. Grades such as 0, 1, 2, 3+ are categories instead."""
    if column.dtype.kind != "O" or not any(map(cells.is_number, column.dropna().head(200))):
        return []
    counts = column.value_counts(sort=False)
    words = counts[[not cells.is_number(text) for text in counts.index]]
    if words.empty:  # Numbers all, but in two currencies or with two decimal marks.
        unread = np.isnan(cells.to_numbers(list(counts.index), "."))
        return list(counts.index[unread] if unread.any() else counts.index)
    graded = len(counts) <= 12 and words.sum() > 2
    rare = words.sum() <= max(2, counts.sum() / 10) or len(words) <= 3 < len(counts) - len(words)
    mostly_numbers = len(counts) - len(words) > len(words) or 10 * words.sum() < counts.sum()
    return list(words.index) if rare and mostly_numbers and not graded else []


def as_numbers(column: pd.Series, notes: list[str]) -> np.ndarray | None:
    """The column as floats, with NaN where a value is missing; None if it holds categories."""
    name = quoted(column.name)
    if holds_dates(column):
        dates = _dates(column)
        notes.append(f"{name} is counted in days since {dates.min():%Y-%m-%d}.")
        column = (dates - dates.min()) / pd.Timedelta(days=1)
    elif column.dtype.kind == "m":
        notes.append(f"{name} is counted in seconds.")
        column = column.dt.total_seconds()
    elif strays := stray_words(column):
        column = _without_strays(column, strays, notes)
    if column.dtype.kind == "O":
        return None
    numbers = column.to_numpy(dtype=float, na_value=np.nan)
    if (infinite := np.isinf(numbers)).any():
        notes.append(f"{name} is infinite in {counted(infinite.sum(), 'row')}: counted as missing.")
        return np.where(infinite, np.nan, numbers)
    return numbers


def _without_strays(column: pd.Series, strays: list[str], notes: list[str]) -> pd.Series:
    """A word such as "refused" is a missing value, but "<5" or "12 kg" says something."""
    name = quoted(column.name)
    numbers = column
    if not (doubtful := [text for text in strays if re.search(r"\d", text)]):
        numbers = _interpreted(column, strays, notes)
    if numbers.dtype.kind == "O":
        text = (doubtful or strays)[0]
        raise ValueError(
            f"{name} holds numbers, but data row {column.isin([text]).argmax() + 1} has "
            f"{quoted(text)}, which is not written like the rest. Correct it, leave the column "
            f"out of the features, or give read_table missing={[text]!r} to drop such rows."
        )
    notes.append(f"{name} holds numbers, so {listed(strays)} there counts as missing.")
    return numbers


def _dates(column: pd.Series) -> pd.Series:
    if column.dtype.kind == "M":
        return column
    codes, distinct = pd.factorize(column)
    parts = distinct.str.extract(r"^(\d\d?)[-/.](\d\d?)[-/.]").astype(float)
    day_first, month_first = (parts > 12).any()
    if day_first == month_first and (parts[0] - parts[1]).abs().sum() > 0:
        raise ValueError(
            f"Dates in {quoted(column.name)}, such as {quoted(distinct[0])}, could have the day "
            "or the month first. Write them as 2024-12-31, or convert the column with "
            "pandas.to_datetime(..., dayfirst=True) or dayfirst=False."
        )
    dates = pd.to_datetime(
        distinct, format="mixed", dayfirst=bool(day_first), utc=True, errors="coerce"
    )
    if dates.hasnans:
        raise ValueError(
            f"{quoted(distinct[dates.isna()][0])} in {quoted(column.name)} is not a date. "
            "Correct it, or leave the column out of the features."
        )
    return pd.Series(dates.take(codes, fill_value=pd.NaT), column.index, name=column.name)
