"""Find a column by name, and read it as numbers or as categories."""

import re
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from difflib import get_close_matches

import numpy as np
import pandas as pd

from lrcore.data import cells
from lrcore.data.cells import Gaps, folded
from lrcore.data.dates import holds_dates
from lrcore.data.phrases import counted, listed, quoted
from lrcore.data.values import interpret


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


def find_columns(table: pd.DataFrame, names: Iterable[object] | int) -> list[Hashable]:
    """One name or several, each once."""
    wanted = [names] if isinstance(names, str | int) else names
    return list(dict.fromkeys(find_column(table, name) for name in wanted))


@dataclass(frozen=True)
class Categories:
    codes: np.ndarray  # For each row, its place in `names`, or -1 if it is missing.
    names: list[str]  # In order; each is its category's commonest spelling.
    merged: list[list[str]]  # The groups of spellings that count as one.
    declared: bool = False  # Whether the reader chose the order.


def spelt(value: object) -> str:
    """A value as a person writes it: 1, not 1.0."""
    return str(value).removesuffix(".0") if isinstance(value, float | np.floating) else str(value)


def categories(column: pd.Series, is_label: bool = False) -> Categories:
    """Values that differ only in case or spaces are one category."""
    declared = is_categorical(column) and (
        column.cat.ordered or not column.cat.categories.is_monotonic_increasing
    )
    in_order = declared or column.dtype.kind in "biufM"
    codes, distinct = pd.factorize(column, sort=in_order)
    texts = [cells.tidy(spelt(value)) for value in distinct]
    counts = np.bincount(codes[codes >= 0], minlength=len(texts))
    keys = [folded(text) for text in texts]
    if not is_label and len(set(keys)) == 1 and len(keys[0]) <= 2:
        keys = texts  # In genotypes such as AA, Aa and aa, case is all there is.
    groups: dict[str, list[int]] = {}
    for code, key in enumerate(keys):
        groups.setdefault(key, []).append(code)
    order = list(groups) if in_order else _sorted(groups)
    place = {key: number for number, key in enumerate(order)}
    return Categories(
        codes=np.array([*(place[key] for key in keys), -1])[codes],
        names=[texts[max(groups[key], key=lambda code: counts[code])] for key in order],
        merged=[[texts[code] for code in group] for group in groups.values() if len(group) > 1],
        declared=declared,
    )


def _sorted(texts: Iterable[str]) -> list[str]:
    """Alphabetically; but if all are numbers, 2 comes before 10."""
    words = sorted(texts)
    numbers = np.array(cells.to_numbers(words, "."))
    return words if np.isnan(numbers).any() else [words[i] for i in numbers.argsort(kind="stable")]


def is_categorical(column: pd.Series) -> bool:
    return isinstance(column.dtype, pd.CategoricalDtype)


def cleaned(
    column: pd.Series, notes: list[str], categorical: bool = False, codes: bool = True
) -> pd.Series:
    """Numbers, dates, tidy words or categories, wherever the table came from.

    `categorical` makes categories of anything, and `codes` of digits with leading zeros.
    """
    name = quoted(column.name)
    if column.dtype.kind == "c":
        raise ValueError(f"{name} holds complex numbers, which cannot be used.")
    try:
        if categorical or is_categorical(column):
            return _as_categorical(column)
        if column.dtype.kind != "O":
            return column
        result = _interpreted(column, [], notes, codes)
    except TypeError:
        raise ValueError(
            f"{name} holds lists or other objects, not one value in each cell."
        ) from None
    if result.dtype.kind != "O":
        if any(isinstance(value, str) for value in column[result.notna()].head(1000)):
            notes.append(
                f"The text in {name} is taken as numbers. If they are codes, say "
                f"categorical={[column.name]!r}."
            )
        return result
    words = result.astype("category")  # far quicker to count and compare than text
    texts = words.cat.categories
    if codes and all(map(cells.is_number, texts)) and cells.are_codes(texts):
        notes.append(f"{name} has leading zeros, so it is taken as categories.")
        return words
    return result if holds_dates(result) or stray_words(result) else words


def _gaps(column: pd.Series, missing: Iterable[str] = ()) -> Gaps:
    # Both read_table and pandas take "NA" as missing, so any that is left was kept on purpose.
    return Gaps(frozenset(missing), frozenset({"NA", *column.attrs.get("not_missing", ())}))


def _as_categorical(column: pd.Series) -> pd.Series:
    if not is_categorical(column):
        mixed = column.dtype == object  # values of several types have no order
        column = (column.map(spelt, na_action="ignore") if mixed else column).astype("category")
    blank = _gaps(column).among(())
    marks = [value for value in column.cat.categories if str(value).strip() in blank]
    return column.cat.remove_categories(marks) if marks else column


def _interpreted(
    column: pd.Series, missing: list[str], notes: list[str], codes: bool = True
) -> pd.Series:
    """Keep to what read_table settled about the file, which travels in `attrs`."""
    decimal = column.attrs.get("decimal")
    result = interpret(column, _gaps(column, missing), notes, None, decimal, codes)
    result.attrs = column.attrs | result.attrs
    return result


def stray_words(column: pd.Series) -> list[str]:
    """The odd words in a column of numbers. Grades such as 0, 1, 2, 3+ are categories instead."""
    if column.dtype.kind != "O" or is_categorical(column):
        return []
    if not any(map(cells.is_number, column.head(2000).dropna().head(200))):
        return []
    counts = column.value_counts(sort=False)
    words = counts[[not cells.is_number(text) for text in counts.index]]
    if words.empty:  # Numbers all, but in two currencies or with two decimal marks.
        unread = np.isnan(cells.to_numbers(list(counts.index), "."))
        units = np.array([cells.unit(text) for text in counts.index])
        odd = unread if unread.any() else units != max(set(units), key=list(units).count)
        return list(counts.index[odd])
    whole = all(text.isdecimal() for text in counts.index.difference(words.index))
    graded = whole and len(counts) <= 12 and words.sum() > 2
    rare = words.sum() <= max(2, counts.sum() / 10) or len(words) <= 3 < len(counts) - len(words)
    mostly_numbers = len(counts) - len(words) > len(words) or 10 * words.sum() < counts.sum()
    return list(words.index) if rare and mostly_numbers and not graded else []


def as_numbers(column: pd.Series, notes: list[str]) -> np.ndarray | None:
    """The column as floats, with NaN where a value is missing; None if it holds categories."""
    name = quoted(column.name)
    if column.dtype.kind == "m":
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
