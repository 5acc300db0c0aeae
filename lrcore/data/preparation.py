"""`prepare`: a table becomes the X and y of a two-class problem, with a note on each decision."""

from collections.abc import Hashable, Iterable

import numpy as np
import pandas as pd

from lrcore.data import limits
from lrcore.data.cells import folded
from lrcore.data.choices import (
    default_features,
    default_positive,
    guess_label,
    label_categories,
    label_classes,
    sort_features,
)
from lrcore.data.columns import Categories, as_numbers, categories, cleaned, find_column, spelt
from lrcore.data.dataset import Dataset
from lrcore.data.phrases import counted, listed, quoted

__all__ = ["default_features", "default_positive", "guess_label", "label_classes", "prepare"]

Feature = np.ndarray | Categories


def prepare(
    table: pd.DataFrame,
    label: object,
    positive: object = None,
    features: Iterable[object] | None = None,
) -> Dataset:
    """Make X and y from a table, with y = 1 where the column `label` is `positive`.

    `positive` may be left out if there are just two classes. `features` defaults to every other
    column but identifiers, dates and the like. Text is one-hot encoded, and rows that lack a value
    in use are dropped. Nothing is scaled: that must be learnt from the training rows alone.
    """
    if not isinstance(table, pd.DataFrame):
        raise TypeError("prepare takes a DataFrame: read the file with read_table first.")
    notes = list(table.attrs.get("notes", ()))
    label = find_column(table, label)
    classes = label_categories(table, label)
    chosen = _positive_class(classes, label, positive)
    notes += _merging_notes(classes, label)

    columns = _feature_columns(table, label, features, notes)
    read = {name: _read_feature(column, notes) for name, column in columns.items()}
    keep = _complete_rows({label: classes, **read}, notes)
    y = (classes.codes[keep] == chosen).astype(int)
    class_names = _class_names(classes, chosen, keep, label, notes)
    X, names = _encode(read, keep, notes)
    return Dataset(
        X=X, y=y, feature_names=tuple(names), class_names=class_names, notes=tuple(notes)
    )


def _positive_class(classes: Categories, label: Hashable, positive: object) -> int:
    names = classes.names
    if len(names) < 2:
        found = f"only one class, {listed(names)}" if names else "no values"
        raise ValueError(f"The label {quoted(label)} has {found}. Two classes are needed.")
    if positive is None:
        if len(names) > 2:
            raise ValueError(
                f"The label {quoted(label)} has {len(names)} classes: {listed(names, 12)}. "
                "Say with positive= which one stands against the rest."
            )
        positive = default_positive(names)
    keys = [folded(name) for name in names]
    key = folded(spelt(positive))
    same_truth = {"true": "1", "false": "0", "1": "true", "0": "false"}
    for spelling in (key, key.removesuffix(".0"), same_truth.get(key.removesuffix(".0"))):
        if spelling in keys:
            return keys.index(spelling)
    raise ValueError(
        f"The label {quoted(label)} has no class {quoted(positive)}. "
        f"Its classes are {listed(names, 12)}."
    )


def _merging_notes(found: Categories, name: Hashable) -> list[str]:
    return [f"In {quoted(name)}, {listed(group)} count as one." for group in found.merged]


def _feature_columns(
    table: pd.DataFrame, label: Hashable, features: Iterable[object] | None, notes: list[str]
) -> dict[Hashable, pd.Series]:
    if features is None:
        columns, left_out = sort_features(table, label)
        if not columns:
            reasons = " ".join([*left_out, "Name the columns to use with features=."])
            raise ValueError(f"No column besides the label is a likely feature. {reasons}")
        notes += left_out
        return columns
    wanted = [features] if isinstance(features, str | int) else features
    names = dict.fromkeys(find_column(table, name) for name in wanted)
    if not names:
        raise ValueError("Choose at least one feature.")
    if label in names:
        raise ValueError(
            f"{quoted(label)} is the label, so it cannot be a feature too: "
            "the model would be given the answer."
        )
    return {name: cleaned(table[name], notes) for name in names}


def _read_feature(column: pd.Series, notes: list[str]) -> Feature:
    if (numbers := as_numbers(column, notes)) is not None:
        return numbers
    if (count := column.nunique()) <= 10 * limits.MAX_CATEGORIES:
        found = categories(column)
        if (count := len(found.names)) <= limits.MAX_CATEGORIES:
            notes += _merging_notes(found, column.name)
            return found
    raise ValueError(
        f"{quoted(column.name)} has {count:,} categories, such as "
        f"{listed(column.dropna().unique()[:2])}, and the limit is {limits.MAX_CATEGORIES}. "
        "Leave it out of the features, or group its rarer values."
    )


def _complete_rows(used: dict[Hashable, Feature], notes: list[str]) -> np.ndarray:
    gaps = {
        name: values.codes < 0 if isinstance(values, Categories) else np.isnan(values)
        for name, values in used.items()
    }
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
    classes: Categories, chosen: int, keep: np.ndarray, label: Hashable, notes: list[str]
) -> tuple[str, str]:
    counts = np.bincount(classes.codes[keep], minlength=len(classes.names))
    positive = classes.names[chosen]
    others = [name for code, name in enumerate(classes.names) if code != chosen and counts[code]]
    if not counts[chosen] or not others:
        raise ValueError(
            f"Once rows with missing values are dropped, {'every' if counts[chosen] else 'no'} "
            f"row has {quoted(label)} equal to {quoted(positive)}. Two classes are needed: "
            "leave out the features with most gaps."
        )
    notes.append(
        f"In {quoted(label)}, the positive class (y = 1) is {quoted(positive)}, with "
        f"{counted(counts[chosen], 'row')}, against {listed(others)}, with "
        f"{counts.sum() - counts[chosen]:,}."
    )
    return others[0] if len(others) == 1 else f"not {positive}", positive


def _encode(
    read: dict[Hashable, Feature], keep: np.ndarray, notes: list[str]
) -> tuple[np.ndarray, list[str]]:
    """One column for each number, and one for each category but the first, the baseline.

    With a column for every category, they would add up to the intercept's column of ones, and
    no single set of weights would be the best.
    """
    rows = slice(None) if keep.all() else keep
    plan: list[tuple[str, np.ndarray, int | None]] = []  # Name, source, and the category to mark.
    for name, feature in read.items():
        values = feature.codes if isinstance(feature, Categories) else feature
        kept = values[rows]
        if kept.min() == kept.max():
            notes.append(f"Left out {quoted(name)}: it has the same value in every row used.")
        elif isinstance(feature, Categories):
            baseline, *rest = np.flatnonzero(np.bincount(kept)).tolist()
            plan += [(f"{name} = {feature.names[code]}", values, code) for code in rest]
            notes.append(
                f"{quoted(name)} is one-hot encoded as {counted(len(rest), 'column')} of 0 and 1, "
                f"with {quoted(feature.names[baseline])} as the baseline."
            )
        else:
            plan.append((str(name), values, None))
    _check_size(int(keep.sum()), len(plan))
    X = np.empty((keep.sum(), len(plan)), order="F")
    for place, (_, values, code) in enumerate(plan):
        X[:, place] = values[rows] if code is None else values[rows] == code
    return X, [name for name, _, _ in plan]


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
            f"table.sample({limits.MAX_VALUES // features})."
        )
