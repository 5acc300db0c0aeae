"""What to use when the reader does not say: the label, its positive class and the features."""

import re
from collections.abc import Collection, Hashable

import numpy as np
import pandas as pd

from lrcore.data.asking import Ambiguous
from lrcore.data.cells import folded
from lrcore.data.columns import (
    Categories,
    categories,
    cleaned,
    find_column,
    stray_words,
)
from lrcore.data.dates import holds_dates
from lrcore.data.limits import MAX_CATEGORIES
from lrcore.data.phrases import listed, quoted

_LABEL_NAMES = {"label", "target", "class", "outcome", "y", "result", "diagnosis", "survived"}
_LABEL_NAMES |= {"species", "admit", "admitted", "churn", "passed", "标签", "类别", "结果"}
_SELDOM_LABELS = {"sex", "gender", "male", "female", "性别"}
_YES = {"yes", "y", "true", "t", "1", "+", "positive", "pos", "pass", "passed", "success"}
_YES |= {"present", "case", "fraud", "ja", "j", "oui", "sí", "si", "sim", "ano", "igen", "evet"}
_YES |= {"да", "ναι", "是", "有", "阳性", "陽性"}
_NO = re.compile(
    r"(no|not|non|none|nein|false|negative|absent|normal|healthy)(\b|_)|[否不无未非]", re.I
)
_DENYING_PREFIXES = ("no", "no_", "non", "non_", "not", "not_", "un", "in", "im", "dis")
_COUNT_NAMES = {"count", "counts", "n", "freq", "frequency", "number", "size", "人数", "频数"}
_IDENTIFIER = re.compile(
    r"(?i:(^|[\W_])(id|uuid)$|^id[\W_]|^(index|idx|row|rownames?|row.?number|no\.?|nr\.?|#)$"
    r"|^unnamed: 0$|^(user|customer|patient|student|subject|serial)[\W_]?(id|no\.?|nr|number)?$)"
    r"|[a-z](Id|ID)$|(编号|序号|学号)$"
)
_WITH_UNIT = re.compile(r"[-+]?\d[\d.,\s]*[^\d\s.,][^\d]{0,9}")


def guess_label(table: pd.DataFrame) -> Hashable:
    """The likeliest label: named like one, or with two classes; last, first, or far right."""

    # A stray cell beyond the table makes a column, but not its last one.
    rightmost = max(np.flatnonzero(2 * table.head(2000).count() > len(table.head(2000))), default=0)

    def merit(place: int) -> tuple[bool, int, int]:
        column = table.iloc[:, place]
        if column.dtype == object and not column.head(2000).map(pd.api.types.is_scalar).all():
            return False, 0, place
        count = column.head(2000).nunique()
        if count <= 20:  # A table sorted by class shows only one of them at the top.
            count = column.nunique()
        if count <= 20:
            count = len(categories(column, is_label=True).names)
        named = folded(column.name) in _LABEL_NAMES
        last = place == rightmost
        usable = 2 <= count <= 20 and (count == 2 or count < len(column))
        ends = (2 if count <= 3 else 1) if last else place == 0
        describes = folded(column.name) in _SELDOM_LABELS
        return usable, 4 * named + 2 * (count == 2) + ends - 2 * describes, place

    return table.columns[max(range(table.shape[1]), key=merit)]


def label_classes(table: pd.DataFrame, label: object) -> list[str]:
    """The label's classes in order, after merging case and spaces. Each is a valid `positive`."""
    return label_categories(table, label).names


def label_categories(table: pd.DataFrame, label: object) -> Categories:
    column = table[find_column(table, label)]
    # Far too many spellings are refused before any time goes on merging them.
    if (count := column.nunique()) <= 10 * MAX_CATEGORIES:
        classes = categories(cleaned(column, []), is_label=True)
        if (count := len(classes.names)) <= MAX_CATEGORIES:
            return classes
    raise ValueError(
        f"The label {quoted(label)} has {count:,} different values, and the limit is "
        f"{MAX_CATEGORIES}. Choose a column of classes, or make one by comparing this column "
        "with a threshold."
    )


def default_positive(classes: list[str]) -> str:
    """The class that says yes, or else the last that does not say no."""
    if all(re.fullmatch(r"-?[\d.]+", name) for name in classes):
        return classes[-1]
    denials = {prefix + folded(name) for name in classes for prefix in _DENYING_PREFIXES}

    def merit(name: str) -> tuple[bool, bool]:
        return folded(name) in _YES, not (_NO.match(name) or folded(name) in denials)

    return max(reversed(classes), key=merit)


def default_features(table: pd.DataFrame, label: object) -> list[Hashable]:
    """The columns that `prepare` uses when it is given no `features`."""
    return list(sort_features(table, label)[0])


def sort_features(
    table: pd.DataFrame, label: object, categorical: Collection[Hashable] = ()
) -> tuple[dict[Hashable, pd.Series], list[str]]:
    """The columns worth using, cleaned, and a note on each of the others."""
    label = find_column(table, label)
    if table.columns.has_duplicates:
        find_column(table, table.columns[table.columns.duplicated()][0])
    notes: list[str] = []
    names = [name for name in table.columns if name != label]
    columns = {name: cleaned(table[name], notes, name in categorical) for name in names}
    classes = categories(table[label], is_label=True)
    objections = {n: None if n in categorical else _objection(columns[n], classes) for n in names}
    usable = {name: column for name, column in columns.items() if not objections[name]}
    serial = [n for n in usable if n not in categorical and _could_be_serial(usable[n])]
    for name in serial:
        if len(usable) > 1 and _counts_rows(usable[name]):
            objections[name] = "it only counts the rows"
            del usable[name]
    # As the only feature, 1, 2, 3… is what the reader came to study.
    if len(usable) > 1 and (doubtful := [name for name in serial if name in usable]):
        raise _serial_or_measurement([*map(str, doubtful)], [*map(str, usable)])
    notes += [f"Left out {quoted(name)}: {why}." for name, why in objections.items() if why]
    return usable, notes


def _serial_or_measurement(doubtful: list[str], names: list[str]) -> Ambiguous:
    """Patients' numbers and their ages can look alike, and either mistake spoils the model."""
    options = {tuple(names): f"keeping {listed(doubtful)}"}
    for dropped in (doubtful, *([name] for name in doubtful)):
        if rest := tuple(name for name in names if name not in dropped):
            options[rest] = f"leaving out {listed(dropped)}"
    question = f"{listed(doubtful)} could hold serial numbers rather than measurements."
    return Ambiguous(question, "features", options)


def _objection(column: pd.Series, classes: Categories) -> str | None:
    present = column.count()
    if not present:
        return "it is empty"
    if 2 * present < len(column):
        return f"it is missing in {len(column) - present:,} of {len(column):,} rows"
    if holds_dates(column):
        return "it holds dates"
    text = column.dtype.kind == "O" and not stray_words(column)
    named_as_identifier = _IDENTIFIER.search(str(column.name))
    if not (text or named_as_identifier) and column.head(1000).nunique() > MAX_CATEGORIES:
        return None
    distinct = column.nunique()
    if distinct == 1:
        return "it has the same value in every row"
    varied = distinct == present > 2 or (distinct > 10 and 2 * distinct > present)
    first = [str(value) for value in column.head(1000).dropna().head(20)] or [""]
    fractional = column.dtype.kind == "f" and (column != column.round())[column.notna()].any()
    if text and varied and all(map(_WITH_UNIT.fullmatch, first)):
        return f"its numbers have words attached, as in {quoted(first[0])}. Remove the words"
    if (text and varied) or (named_as_identifier and (varied or distinct > 10) and not fractional):
        return "it looks like an identifier"
    if distinct <= 10 * MAX_CATEGORIES and (
        distinct > MAX_CATEGORIES or _could_be_label(column, classes)
    ):
        found = categories(column)
        distinct = len(found.names)
        if _same_groups(found, classes):
            return "it is the label under another name"
    if text and distinct > MAX_CATEGORIES:
        return f"it has {distinct:,} categories, and the limit is {MAX_CATEGORIES}"
    return None


def _could_be_serial(column: pd.Series) -> bool:
    """Whole numbers that do not repeat, and have few gaps, are in order, or are long and first."""
    if column.dtype.kind not in "iuf" or len(column) < 5 or column.hasnans:
        return False
    if not (column.head(100) % 1 == 0).all():
        return False
    if column.name == "column 1" and len(column) >= 100 and column.median() >= 100_000:
        return column.nunique() > 0.9 * len(column)  # With no header; a patient may come twice.
    low, high = column.min(), column.max()
    # A few rows may have been deleted, or all of them shuffled, since they were numbered.
    nearly_full = high - low < 1.1 * len(column) and (low in (0, 1) or len(column) >= 100)
    # Measurements this many, or this large, are seldom all different and in order.
    rising = (len(column) >= 20 or low >= 1000) and column.is_monotonic_increasing
    amounts = column.name in column.attrs.get("units", ())
    return (nearly_full or rising) and not amounts and column.is_unique


def _counts_rows(serial: pd.Series) -> bool:
    """Ages or doses may run 1, 2, 3… with no repeat, but not for a hundred rows."""
    return len(serial) >= 100 and serial.min() in (0, 1) and serial.max() <= 1.1 * len(serial)


def holds_counts(column: pd.Series) -> bool:
    return column.dtype.kind in "iuf" and bool(((column >= 0) & (column % 1 == 0)).all())


def likely_counts(table: pd.DataFrame, label: Hashable) -> Hashable | None:
    """A column named like a count, in a table that lists each kind of sample once for a class."""
    for name in table.columns:
        if name != label and folded(name) in _COUNT_NAMES and holds_counts(table[name]):
            rest = table.drop(columns=name)
            paired = rest.drop(columns=label).duplicated(keep=False)
            if not rest.duplicated().any() and 2 * paired.sum() >= len(table):
                return name
    return None


def _could_be_label(column: pd.Series, classes: Categories) -> bool:
    """Whether each value keeps to one class in the first rows, which clears most columns."""
    pairs = {*zip(pd.factorize(column.head(200))[0], classes.codes[:200], strict=True)}
    values = [value for value, code in pairs if min(value, code) >= 0]
    return column.count() >= 20 and len(values) == len(set(values))


def _same_groups(one: Categories, other: Categories) -> bool:
    if len(one.names) != len(other.names):
        return False
    both = (one.codes >= 0) & (other.codes >= 0)
    pairs = np.unique(one.codes[both] * len(other.names) + other.codes[both])
    return len(pairs) == len(other.names) == len(np.unique(other.codes[both]))
