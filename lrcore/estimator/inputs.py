"""Turn what users pass to the estimator into what the maths takes."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.utils.validation import check_array, column_or_1d
lazy from pandas import isna

from lrcore.maths.checks import NUMBER, check_both_classes, check_no_dates, checked_weights
from lrcore.maths.types import Matrix, Vector

USE_ENCODE = "For new raw rows, data.encode(new_table) makes the columns that training had."


def as_features(X: Any) -> Matrix:
    """A table of floats. NaN is left to `check_finite`, which can say where it is."""
    if type(X) is np.ndarray and X.dtype == np.float64 and X.ndim == 2 and X.size:
        return X  # on a small table, scikit-learn's checks would take as long as the fit
    check_no_dates(X)
    try:
        return check_array(X, dtype=np.float64, ensure_all_finite=False, input_name="X")
    except (ValueError, TypeError) as error:
        if "NAType" in str(error):
            raise ValueError("X contains NaN or NA. Drop those rows, or fill them in.") from None
        if "could not convert" not in str(error):
            raise
        raise ValueError(
            f"X must hold only numbers ({error}). To train on a raw table, use "
            f"data = lrcore.prepare(table, label) and fit(data.X, data.y). {USE_ENCODE}"
        ) from None


def two_classes(y: Any, n: int) -> tuple[NDArray, NDArray[np.bool_]]:
    """The two labels in sorted order, and whether each sample has the second."""
    labels = _as_labels(y, n)
    differs = labels != labels[0]
    other = differs.argmax()
    if not differs[other]:
        raise ValueError(
            f"y has only one class, {labels.item(0)!r}, so there is no boundary to learn. "
            "Include samples of both classes; after a split, try stratify=True."
        )
    if (differs != (labels == labels[other])).any():
        raise ValueError(_too_many_classes(labels))
    try:
        return (
            (labels[[0, other]], differs)
            if labels[0] < labels[other]
            else (labels[[other, 0]], ~differs)
        )
    except TypeError:
        raise ValueError(
            f"y mixes two kinds of label, {labels[0]!r} and {labels[other]!r}. "
            "Make both text or both numbers."
        ) from None


def known_labels(y: Any, n: int, classes: NDArray) -> NDArray:
    """A label that the model never saw would count as a mistake, whatever was predicted."""
    labels = _as_labels(y, n)
    if (unknown := (labels != classes[0]) & (labels != classes[1])).any():
        raise ValueError(
            f"y holds {labels.item(unknown.argmax())!r}, but the model was fitted to the labels "
            f"{classes.tolist()}."
        )
    return labels


def _as_labels(y: Any, n: int) -> NDArray:
    if y is None:
        raise ValueError("fit requires y to be passed, but the target y is None: call fit(X, y).")
    labels = np.asarray(y)
    if labels.ndim != 1 or labels.dtype.kind == "c":
        labels = column_or_1d(labels, warn=True)
    if len(labels) != n:
        raise ValueError(
            f"X has {n} rows but y has {len(labels)} labels. Each row needs exactly one label."
        )
    # numpy turns a list's NaN among strings into the text "nan", so look at the list itself.
    _check_present(np.array(y, dtype=object) if isinstance(y, list | tuple) else labels)
    return labels


def _check_present(labels: NDArray) -> None:
    if labels.dtype.kind == "f":
        missing = ~np.isfinite(labels)
    elif labels.dtype.kind in "OmM":
        missing = isna(labels)
    else:
        return
    if missing.any():
        raise ValueError(
            f"y contains NaN, infinity or a missing label in row {missing.argmax()}, counting "
            f"from 0. Drop the rows with no label ({missing.sum()} of {len(labels)})."
        )


def _too_many_classes(labels: NDArray) -> str:
    found = list(dict.fromkeys(labels.tolist()))
    if labels.dtype.kind == "f" and (labels % 1).any():
        return (
            f"y looks continuous, with {len(found)} different values, but logistic regression "
            "predicts one of two classes. Make two with a cut-off, such as y > np.median(y)."
        )
    shown = ", ".join(map(repr, found[:5])) + (", …" if len(found) > 5 else "")
    return (
        f"Only binary classification is supported. y has {len(found)} classes ({shown}). "
        f"Keep the rows of two, or set one against the rest with y == {found[0]!r}."
    )


def with_class_weights(
    weights: Vector | None, class_weight: Any, classes: NDArray, positive: NDArray[np.bool_]
) -> Vector | None:
    """Each sample's own weight times that of its class."""
    if class_weight is None:
        return weights
    if isinstance(class_weight, Mapping):
        if unknown := [label for label in class_weight if label not in classes.tolist()]:
            raise ValueError(
                f"class_weight names {unknown[0]!r}, but the classes in y are {classes.tolist()}."
            )
        pair = np.array([class_weight.get(label, 1) for label in classes.tolist()])
        if pair.dtype.kind not in "iuf" or not ((pair > 0) & (pair < np.inf)).all():
            raise ValueError(f"class_weight must give positive numbers, not {class_weight!r}.")
    elif isinstance(class_weight, str) and class_weight == "balanced":
        totals = np.bincount(positive, weights)
        pair = totals.sum() / (2 * totals)
    else:
        raise ValueError(
            'class_weight must be None, "balanced" or a weight for each label, such as '
            f"{dict(zip(classes.tolist(), (1, 5), strict=True))}, not {class_weight!r}."
        )
    return np.where(positive, pair[1], pair[0]) * (1.0 if weights is None else weights)


def checked_sample_weight(sample_weight: Any, positive: NDArray[np.bool_]) -> Vector | None:
    if sample_weight is None:
        return None
    if isinstance(sample_weight, NUMBER):
        sample_weight = np.full(len(positive), sample_weight)
    weights = checked_weights(sample_weight, len(positive))
    check_both_classes(positive[weights > 0])
    return weights
