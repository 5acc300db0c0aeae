"""`prepare`: a table becomes the X and y of a two-class problem, with a note on each decision."""

from collections.abc import Hashable, Iterable, Mapping
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from lrcore.data import limits
from lrcore.data.asking import Ambiguous
from lrcore.data.choices import (
    default_features,
    default_positive,
    guess_label,
    holds_counts,
    label_categories,
    label_classes,
    likely_counts,
    sort_features,
)
from lrcore.data.columns import (
    Categories,
    as_numbers,
    categories,
    cleaned,
    find_column,
    find_columns,
)
from lrcore.data.dataset import Dataset
from lrcore.data.dates import Calendar, holds_dates
from lrcore.data.encoding import Numeric, OneHot, Rule, matrix, place_among
from lrcore.data.phrases import counted, listed, quoted

__all__ = ["default_features", "default_positive", "guess_label", "label_classes", "prepare"]


class Feature(NamedTuple):
    """A column's rule, and each row's number (NaN if missing) or category (-1 if missing)."""

    rule: Rule
    values: np.ndarray

    @property
    def gaps(self) -> np.ndarray:
        return self.values < 0 if isinstance(self.rule, OneHot) else np.isnan(self.values)


def prepare(
    table: pd.DataFrame,
    label: object,
    positive: object = None,
    features: Iterable[object] | None = None,
    *,
    categorical: Iterable[object] = (),
    baseline: Mapping[Any, object] | None = None,
    counts: object = None,
) -> Dataset:
    """Make X and y from a table, with y = 1 where the column `label` is `positive`.

    positive     may be left out if there are just two classes
    features     by default every other column but identifiers, dates and the like
    categorical  columns whose numbers are only codes, such as ["ward"]
    baseline     the category that the others are compared with, such as {"dose": "none"}
    counts       the column that says how many samples each row stands for; it becomes `.weights`

    Categories are one-hot encoded, and rows that lack a value in use are dropped. Nothing is
    scaled: that must be learnt from the training rows alone. For new rows, use `.encode(table)`.
    """
    if not isinstance(table, pd.DataFrame):
        raise TypeError("prepare takes a DataFrame: read the file with read_table first.")
    notes = list(table.attrs.get("notes", ()))
    for pair in (label, counts):
        if isinstance(pair, list) and len(pair) == 2:
            raise ValueError(_reshaping(table, *find_columns(table, pair)))
    label = find_column(table, label)
    classes = label_categories(table, label)
    chosen = _positive_class(table, classes, label, positive)
    notes += _merging_notes(classes, label)

    features = None if features is None else find_columns(table, features)
    tally = _tally(table, label, counts, features or [])
    baselines = _baselines(table, baseline or {}, label)
    categorical = {*find_columns(table, categorical), *baselines}
    columns = _feature_columns(table, label, tally, features, categorical, notes)
    read = [_read_feature(column, notes) for column in columns]

    gaps = {label: classes.codes < 0} | {feature.rule.name: feature.gaps for feature in read}
    weights = np.ones(len(table)) if tally is None else table[tally].to_numpy(dtype=float)
    keep = _complete_rows(gaps, notes) & (weights > 0)
    class_names = _class_names(classes, chosen, weights, keep, label, notes)
    y = (classes.codes[keep] == chosen).astype(int)

    rows = slice(None) if keep.all() else keep
    settled = (_settled(Feature(rule, values[rows]), baselines, notes) for rule, values in read)
    used = [feature for feature in settled if feature]
    names = tuple(name for feature in used for name in feature.rule.feature_names)
    _check_size(len(y), len(names))
    notes += _giveaway_notes(used, y)
    if tally is not None:
        notes.append(
            f"Each row stands for as many samples as {quoted(tally)} says: "
            "pass .weights to fit as sample_weight."
        )
    rules = tuple(feature.rule for feature in used)
    X = matrix(rules, [feature.values for feature in used])
    kept_weights = None if tally is None else weights[keep]
    ranks = np.argsort(np.argsort(classes.names)).astype(np.int8)  # whatever order was declared
    own = ranks[classes.codes[keep]]
    return Dataset(X, y, names, class_names, tuple(notes), kept_weights, own, rules)


def _positive_class(
    table: pd.DataFrame, classes: Categories, label: Hashable, positive: object
) -> int:
    names = classes.names
    if len(names) < 2:
        found = f"only one class, {listed(names)}" if names else "no values"
        column = f"table[{label!r}]"
        blanks = f" If its gaps are the other, run `{column} = {column}.notna()`."
        advice = blanks if names and table[label].hasnans else ""
        raise ValueError(f"The label {quoted(label)} has {found}. Two classes are needed.{advice}")
    if positive is None and len(names) > 2:
        raise ValueError(
            f"The label {quoted(label)} has {len(names)} classes: {listed(names, 12)}. Say which "
            f"one stands against the rest, as in positive={names[-1]!r}. "
            f"{_reshaping_if_counts(table, label)}".strip()
        )
    if positive is None:
        # A file's codes, such as 1 for yes and 2 for no, do not say which is the event.
        declared = classes.declared and not table.attrs.get("coded")
        positive = names[-1] if declared else default_positive(names)
    if (place := place_among(names, positive)) < 0:
        raise ValueError(
            f"The label {quoted(label)} has no class {quoted(positive)}. "
            f"Its classes are {listed(names, 12)}."
        )
    return place


def _reshaping_if_counts(table: pd.DataFrame, label: Hashable) -> str:
    place = list(table.columns).index(label)
    beside = [*table.columns[place + 1 : place + 2], *table.columns[:place][-1:]]
    partners = [name for name in beside if holds_counts(table[find_column(table, name)])]
    counted_pair = partners and table.shape[1] > 2 and holds_counts(table[label])
    return _reshaping(table, label, partners[0]) if counted_pair else ""


def _reshaping(table: pd.DataFrame, successes: Hashable, failures: Hashable) -> str:
    rest = [name for name in table.columns if name not in (successes, failures)]
    outcome, count = (f"{name}_" if name in table else name for name in ("outcome", "count"))
    return (
        f"If {quoted(successes)} counts successes and {quoted(failures)} failures, give each its "
        f"own row: `prepare(table.melt({rest!r}, var_name={outcome!r}, value_name={count!r}), "
        f"{outcome!r}, positive={successes!r}, counts={count!r})`"
    )


def _tally(
    table: pd.DataFrame, label: Hashable, counts: object, features: list[Hashable]
) -> Hashable | None:
    """The name of the column of counts."""
    if counts is None and (name := likely_counts(table, label)) not in (None, *features):
        question = f"{quoted(name)} may say how many samples each row stands for."
        raise Ambiguous(question, "counts", {name: "a count of samples", False: "no such count"})
    if counts is None or counts is False:
        return None
    name = find_column(table, counts)
    if name == label or not holds_counts(table[name]) or table[name].hasnans:
        raise ValueError(
            f"{quoted(name)} cannot be the counts. They need a column of their own, with a whole "
            "number, 0 or more, in every row."
        )
    return name


def _baselines(table: pd.DataFrame, baseline: object, label: Hashable) -> dict[Hashable, object]:
    if not isinstance(baseline, Mapping):
        raise TypeError('baseline takes a category for each column, such as {"dose": "none"}.')
    baselines = {find_column(table, name): value for name, value in baseline.items()}
    if label in baselines:
        raise ValueError(f"{quoted(label)} is the label: choose its class 1 with positive=.")
    return baselines


def _merging_notes(found: Categories, name: Hashable) -> list[str]:
    return [f"In {quoted(name)}, {listed(group)} count as one." for group in found.merged]


def _feature_columns(
    table: pd.DataFrame,
    label: Hashable,
    tally: Hashable | None,
    names: list[Hashable] | None,
    categorical: set[Hashable],
    notes: list[str],
) -> list[pd.Series]:
    if names is None:
        candidates = table if tally is None else table.drop(columns=[tally])
        columns, left_out = sort_features(candidates, label, categorical)
        if not columns:
            reasons = " ".join([*left_out, "Name the columns to use with features=."])
            raise ValueError(f"No column besides the label is a likely feature. {reasons}")
        notes += left_out
        return list(columns.values())
    if not names:
        raise ValueError("Choose at least one feature.")
    if label in names:
        raise ValueError(
            f"{quoted(label)} is the label, so it cannot be a feature too: "
            "the model would be given the answer."
        )
    if tally in names:
        raise ValueError(f"{quoted(tally)} holds the counts, so it cannot be a feature too.")
    return [cleaned(table[name], notes, name in categorical) for name in names]


def _read_feature(column: pd.Series, notes: list[str]) -> Feature:
    name = column.name
    if holds_dates(column):
        calendar = Calendar.of(column)
        if column.count():
            notes.append(f"{quoted(name)} is counted in days since {calendar.start:%Y-%m-%d}.")
        return Feature(Numeric(name, calendar), calendar.days(column))
    if (numbers := as_numbers(column, notes)) is not None:
        return Feature(Numeric.of(column), numbers)
    if (count := column.nunique()) <= 10 * limits.MAX_CATEGORIES:
        found = categories(column)
        if (count := len(found.names)) <= limits.MAX_CATEGORIES:
            notes += _merging_notes(found, name)
            return Feature(OneHot(name, tuple(found.names)), found.codes)
    raise ValueError(
        f"{quoted(name)} has {count:,} categories, such as "
        f"{listed(column.dropna().unique()[:2])}, and the limit is {limits.MAX_CATEGORIES}. "
        "Leave it out of the features, or group its rarer values."
    )


def _complete_rows(gaps: dict[Hashable, np.ndarray], notes: list[str]) -> np.ndarray:
    keep = ~np.logical_or.reduce(list(gaps.values()))
    if keep.all():
        return keep
    worst = sorted(((gap.sum(), name) for name, gap in gaps.items()), key=lambda pair: -pair[0])
    where = ", ".join(f"{count:,} in {quoted(name)}" for count, name in worst[:5] if count)
    if not keep.any():
        raise ValueError(f"Every row lacks a value ({where}). Leave out the emptiest features.")
    notes.append(
        f"Dropped {(~keep).sum():,} of {counted(len(keep), 'row')} for a missing value ({where})."
    )
    return keep


def _class_names(
    classes: Categories,
    chosen: int,
    weights: np.ndarray,
    keep: np.ndarray,
    label: Hashable,
    notes: list[str],
) -> tuple[str, str]:
    before, after = (
        np.bincount(classes.codes[rows], weights[rows], len(classes.names)).astype(int)
        for rows in (classes.codes >= 0, keep)
    )
    positive = classes.names[chosen]
    others = [name for code, name in enumerate(classes.names) if code != chosen and after[code]]
    if not after[chosen] or not others:
        raise ValueError(
            f"Once rows with missing values are dropped, {'every' if after[chosen] else 'no'} "
            f"row has {quoted(label)} equal to {quoted(positive)}. Two classes are needed: "
            "leave out the features with most gaps."
        )
    names = others[0] if len(others) == 1 else f"not {positive}", positive
    had, left = (np.array([n.sum() - n[chosen], n[chosen]]) for n in (before, after))
    lost = had - left
    spared, hit = np.argsort(share := lost / had)
    if lost[hit] > 1 and share[hit] >= max(0.05, min(2 * share[spared], share[spared] + 0.2)):
        notes.append(
            f"The gaps fall mostly on one class: {lost[hit]:,} of the {had[hit]:,} with "
            f"{quoted(names[hit])} were dropped, against {lost[spared]:,} of the {had[spared]:,} "
            "others. The model will make that class seem rarer than it is."
        )
    noun = "row" if (weights == 1).all() else "sample"
    notes.append(
        f"In {quoted(label)}, the positive class (y = 1) is {quoted(positive)}, with "
        f"{counted(left[1], noun)}, against {listed(others)}, with {left[0]:,}."
    )
    return names


def _settled(
    feature: Feature, baselines: dict[Hashable, object], notes: list[str]
) -> Feature | None:
    """The feature as the kept rows leave it: only their categories, with the baseline first."""
    rule, values = feature
    name = quoted(rule.name)
    if values.min() == values.max():
        notes.append(f"Left out {name}: it has the same value in every row used.")
        return None
    if isinstance(rule, Numeric):
        return feature
    order = np.flatnonzero(np.bincount(values)).tolist()
    if rule.name in baselines:
        seen = [rule.categories[code] for code in order]
        if (place := place_among(seen, baselines[rule.name])) < 0:
            raise ValueError(
                f"The baseline {quoted(baselines[rule.name])} is in no usable row of {name}. "
                f"Its categories are {listed(seen, 12)}."
            )
        order.insert(0, order.pop(place))
    notes.append(
        f"{name} is one-hot encoded as {counted(len(order) - 1, 'column')} of 0 and 1, "
        f"with {quoted(rule.categories[order[0]])} as the baseline."
    )
    places = np.zeros(len(rule.categories), int)
    places[order] = range(len(order))
    return Feature(OneHot(rule.name, tuple(rule.categories[n] for n in order)), places[values])


def _giveaway_notes(features: list[Feature], y: np.ndarray) -> list[str]:
    def apart(rule: Rule, zeros: np.ndarray, ones: np.ndarray) -> bool:
        if isinstance(rule, OneHot):
            return not np.isin(np.unique(zeros), ones).any()
        return zeros.max() < ones.min() or ones.max() < zeros.min()

    rows = np.flatnonzero(y == 0), np.flatnonzero(y == 1)
    telling = [
        rule.name
        for rule, values in features  # a few rows clear most features
        if all(apart(rule, values[rows[0][:most]], values[rows[1][:most]]) for most in (50, None))
    ]
    return [
        f"{quoted(name)} gives the label away: alone, it tells the classes apart in every row. "
        "If it would not be known before the outcome, leave it out."
        for name in telling[:5]
    ]


def _check_size(rows: int, features: int) -> None:
    if not features:
        raise ValueError("Each chosen feature has the same value in every row. Choose another.")
    if features > limits.MAX_FEATURES:
        raise ValueError(
            f"With text one-hot encoded there would be {features:,} features, and the limit is "
            f"{limits.MAX_FEATURES:,}. Choose fewer columns with features=."
        )
    if rows * features > limits.MAX_VALUES:
        raise ValueError(
            f"{rows:,} rows by {features:,} features is more than the limit of "
            f"{limits.MAX_VALUES:,} values. Choose fewer features, or fewer rows with "
            f"`table.sample({limits.MAX_VALUES // features})`."
        )
