"""Get a Dataset ready for a figure: check it, split it, scale it and thin it.

A row with a count in `weights` stands for that many samples.
"""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from lrcore.data import Dataset
from lrcore.data.phrases import counted, listed, quoted
from lrcore.maths import Scaler, train_test_split
from lrcore.maths.types import Vector

_FEWEST_SAMPLED = 40  # of each class


def checked(
    data: object, figure: str, features: int | tuple[int, int], per_class: int = 1
) -> Dataset:
    """`data`, if the figure can show it; otherwise an error that says why not.

    `features` is the number that it needs, or the fewest and the most.
    """
    if not isinstance(data, Dataset):
        raise TypeError(
            f"{figure} takes data= as `prepare` returns it, not a {type(data).__name__}. "
            'Try data=prepare(table, "the label\'s column").'
        )
    X, y, names = np.asarray(data.X), np.asarray(data.y), data.feature_names
    if y.ndim != 1 or X.shape != (len(y), len(names)):
        raise ValueError(
            f"X has shape {X.shape}, but needs a row for each of the {len(y):,} labels "
            f"and a column for each of the {len(names)} feature names."
        )
    if X.dtype.kind not in "biuf" or not np.isfinite(X).all() or not np.isin(y, (0, 1)).all():
        raise ValueError(f"{figure} needs finite numbers in X, and only 0 and 1 in y.")
    data = replace(data, X=X.astype(float), y=y.astype(np.int64))
    _check_width(data, figure, *np.broadcast_to(features, 2))
    each = counts(data)
    if (
        each.shape != y.shape
        or not (np.isfinite(each) & (each >= 0) & (each == each.round())).all()
    ):
        raise ValueError(f"{figure} needs weights that are counts: a whole number for each row.")
    for name, size in zip(data.class_names, class_sizes(data), strict=True):
        if size < per_class:
            raise ValueError(
                f"{figure} needs at least {counted(per_class, 'sample')} of each class, "
                f"but {quoted(name)} has {size}."
            )
    data = rows(data, each > 0)
    if len(constant := np.flatnonzero(np.ptp(data.X, axis=0) == 0)):
        raise ValueError(
            f"{figure} cannot show a feature that never varies: "
            f"leave out {listed(names[j] for j in constant)}."
        )
    return data


def _check_width(data: Dataset, figure: str, fewest: int, most: int) -> None:
    if not fewest <= len(data.feature_names) <= most:
        wanted = counted(most, "feature") if fewest == most else f"{fewest} to {most:,} features"
        raise ValueError(
            f"{figure} shows {wanted}, but this data has {len(data.feature_names):,}: "
            f"{listed(data.feature_names)}. Choose columns with prepare(..., features=[...])."
        )


def counts(data: Dataset) -> Vector:
    """How many samples each row stands for."""
    return np.ones(len(data.y)) if data.weights is None else np.asarray(data.weights, dtype=float)


def class_sizes(data: Dataset) -> NDArray[np.int64]:
    """How many samples each class has."""
    return np.bincount(data.y, counts(data), minlength=2).round().astype(np.int64)


def rows(data: Dataset, chosen: NDArray) -> Dataset:
    """Some of the rows, by number or by mask."""
    part = replace(data, X=data.X[chosen], y=data.y[chosen])
    return part if data.weights is None else replace(part, weights=counts(data)[chosen])


def split(
    data: Dataset, test_ratio: float = 0.2, seed: int = 666, stratify: bool = False
) -> tuple[Dataset, Dataset]:
    """Training and test parts, as `train_test_split` deals them.

    Counts are dealt sample by sample, and always class by class, so a row can be in both parts.
    """
    if data.weights is None:
        train, test, _, _ = train_test_split(
            np.arange(len(data.y)), data.y, test_ratio, seed, stratify
        )
        return rows(data, train), rows(data, test)
    held = _drawn(data, np.rint(class_sizes(data) * test_ratio), seed)
    return with_counts(data, counts(data) - held), with_counts(data, held)


def _drawn(data: Dataset, sizes: Vector, seed: int) -> Vector:
    """How many samples of each row are taken, when so many are drawn from each class."""
    rng, drawn = np.random.default_rng(seed), np.zeros(len(data.y))
    for label, size in enumerate(sizes):
        pool = counts(data)[data.y == label].astype(np.int64)
        drawn[data.y == label] = rng.multivariate_hypergeometric(pool, int(size))
    return drawn


def with_counts(data: Dataset, new: Vector) -> Dataset:
    """The same rows with other counts, less those that now count for nothing."""
    return rows(replace(data, weights=new), new > 0)


def scaler(data: Dataset) -> Scaler:
    """Each column's mean and standard deviation, over the samples."""
    by_row = Scaler.fit(data.X)
    if data.weights is None:
        return by_row
    columns = by_row.transform(data.X)
    mean = np.average(columns, axis=0, weights=data.weights)
    spread = np.sqrt(np.average((columns - mean) ** 2, axis=0, weights=data.weights))
    return Scaler(by_row.mean + by_row.scale * mean, by_row.scale * np.where(spread, spread, 1))


def standardised(data: Dataset, like: Dataset | None = None) -> Dataset:
    """The features on the scale of `like`, such as the training part, or else on their own."""
    return replace(data, X=scaler(like or data).transform(data.X))


def sample(data: Dataset, most: int) -> Dataset:
    """About `most` samples, with the classes in proportion; more, if a class is rare."""
    sizes = class_sizes(data)
    share = max(most / sizes.sum(), _FEWEST_SAMPLED / sizes.min())
    return data if share > 0.99 else split(data, share, stratify=True)[1]


def thinned(data: Dataset, most: int) -> Dataset:
    """At most so many rows to draw, at random. A rare class keeps up to a tenth of the places."""
    if len(data.y) <= most:
        return data
    classes = [np.flatnonzero(data.y == label) for label in (0, 1)]
    rare, common = sorted(classes, key=len)
    few = min(len(rare), max(round(most * len(rare) / len(data.y)), most // 10))
    rng = np.random.RandomState(0)
    kept = np.r_[rng.permutation(rare)[:few], rng.permutation(common)[: most - few]]
    return rows(data, np.sort(kept))


def scattered(data: Dataset, most: int = 400) -> Dataset:
    """`thinned`, with a row for each sample, and shaken apart where many share a few values."""
    if data.weights is not None:
        few = sample(data, most)
        each = np.arange(len(few.y)).repeat(np.minimum(counts(few), 25 * most).astype(int))
        data = replace(rows(few, each), weights=None)
    data = thinned(data, most)
    X, rng = data.X.copy(), np.random.RandomState(0)
    for column in X.T:
        values = np.unique(column)
        if 1 < len(values) <= min(10, len(column) / 4):
            column += np.diff(values).min() * rng.uniform(-0.12, 0.12, len(column))
    return replace(data, X=X)
