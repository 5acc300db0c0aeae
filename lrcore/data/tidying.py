"""Name a freshly read table's columns, and remove the rows and columns that are not data."""

import numpy as np
import pandas as pd

from lrcore.data.phrases import counted, quoted


def column_names(written: list[str], notes: list[str]) -> list[str]:
    """A different name for each column, on one line."""
    wanted = [" ".join(name.split()) or f"column {n}" for n, name in enumerate(written, 1)]
    names: list[str] = []
    for name in wanted:
        free, copy = name, 1
        while free in names or (copy > 1 and free in wanted):
            copy += 1
            free = f"{name} ({copy})"
        if free != name:
            notes.append(f"Another column is also called {quoted(name)}; it is now {quoted(free)}.")
        names.append(free)
    return names


def without_repeated_headers(
    table: pd.DataFrame, written: list[str], notes: list[str]
) -> pd.DataFrame:
    """Files joined end to end repeat their header."""
    repeats = np.full(len(table), any(written))
    for name, text in zip(table.columns, written, strict=True):
        if text and repeats.any():
            repeats &= table[name].isin([text]).to_numpy()
    if not repeats.any():
        return table
    notes.append(f"Skipped {counted(repeats.sum(), 'line')} repeating the header.")
    return table[~repeats]


def without_extras(table: pd.DataFrame, written: list[str], notes: list[str]) -> pd.DataFrame:
    """Drop empty rows, empty nameless columns, a closing row of sums and a saved index."""
    present = table.notna()
    nameless = [name for name, text in zip(table.columns, written, strict=True) if not text]
    table = table.drop(columns=[name for name in nameless if not present[name].any()])
    filled = present.any(axis=1)
    if not filled.any():
        raise ValueError("The file has no rows of data: every value is missing.")
    if not filled.all():
        table = table[filled].reset_index(drop=True)
    if _ends_with_sums(table):
        notes.append("Skipped the last row, which holds the sums of the rows above it.")
        table = table.iloc[:-1]
    table = table.reset_index(drop=True)
    first = table.columns[0]
    if any(written) and first in nameless and _names_rows(table[first]):
        notes.append("Set aside the first column, which has no name and only identifies the rows.")
        numbered = table[first].dtype.kind in "iuf"
        return table.drop(columns=first) if numbered else table.set_index(first).rename_axis(None)
    return table


def _ends_with_sums(table: pd.DataFrame) -> bool:
    numbers = table.select_dtypes("number")
    last = numbers.iloc[-1].dropna()
    if len(table) < 6 or last.empty or not np.isfinite(last).all():
        return False
    for name, value in last.items():
        above = numbers[name].to_numpy()[:-1]
        if not np.isclose(above[np.isfinite(above)].sum(), value, rtol=1e-6, atol=0):
            return False
    return bool((last > numbers[last.index].iloc[:-1].max()).any())


def _names_rows(column: pd.Series) -> bool:
    if column.dtype.kind not in "iuf":
        return column.is_unique
    # Tables stacked in pandas repeat their row numbers.
    return bool((column == column.round()).all()) and (column.is_unique or column.nunique() > 10)
