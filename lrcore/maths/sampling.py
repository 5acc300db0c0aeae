"""Choose rows: to hold some back for testing, or to even up the classes.

X and y may be arrays, lists or pandas tables. Tables stay tables; lists become arrays.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lrcore.maths.labels import as_labels
from lrcore.maths.types import Vector

Rows = NDArray[np.intp]


def train_test_split(
    X: Any, y: Any, test_ratio: float = 0.2, seed: int | None = 666, stratify: bool = False
) -> tuple[Any, Any, Any, Any]:
    """Shuffle, and hold back the first rows: X_train, X_test, y_train, y_test.

    With `stratify=True`, each class has the same share of both parts, to within one sample.
    """
    n = _count_rows(X, y)
    n_test = _test_size(n, test_ratio)
    if not isinstance(stratify, bool | np.bool_):
        raise ValueError("stratify must be True or False. The classes are taken from y.")
    shuffled = np.random.RandomState(seed).permutation(n)
    held_back = np.arange(n_test)
    if stratify:  # line the rows up class by class, and take evenly spaced ones
        held_back = _by_class(y, shuffled)[(2 * held_back + 1) * n // (2 * n_test)]
    train, test = np.delete(shuffled, held_back), shuffled[np.sort(held_back)]
    return _take(X, train), _take(X, test), _take(y, train), _take(y, test)


def k_folds(y: ArrayLike, k: int = 5, seed: int = 0) -> list[tuple[Rows, Rows]]:
    """k pairs of row numbers, (training, validation). Each row is held back exactly once."""
    y = np.asarray(y)
    n = len(y)
    if not isinstance(k, int | np.integer) or not 2 <= k <= n:
        raise ValueError(f"k must be a whole number from 2 to the {n} samples, not {k!r}.")
    shuffled = np.random.RandomState(seed).permutation(n)
    fold = np.empty(n, dtype=int)
    fold[shuffled[_by_class(y, shuffled)]] = np.arange(n) % k  # deal out each class like cards
    return [(np.flatnonzero(fold != i), np.flatnonzero(fold == i)) for i in range(k)]


def cross_validate(score: Callable[..., Any], X: Any, y: Any, k: int = 5, seed: int = 0) -> Vector:
    """Call `score(X_train, X_valid, y_train, y_valid)` on each of k folds; return the k results."""
    _count_rows(X, y)
    results = [
        score(_take(X, train), _take(X, valid), _take(y, train), _take(y, valid))
        for train, valid in k_folds(y, k, seed)
    ]
    return np.array(results)


def balanced_weights(y: ArrayLike) -> Vector:
    """A weight for each sample, n / (2 × the size of its class): the classes count equally."""
    rare, common = _rare_and_common(y)
    n = len(rare) + len(common)
    weights = np.empty(n)
    weights[rare] = n / (2 * len(rare))
    weights[common] = n / (2 * len(common))
    return weights


def oversample(X: Any, y: Any, seed: int = 0) -> tuple[Any, Any]:
    """Keep every row, and add random copies from the rare class until the classes are equal."""
    n = _count_rows(X, y)
    rare, common = _rare_and_common(y)
    copies = np.random.RandomState(seed).choice(rare, len(common) - len(rare))
    rows = np.concatenate([np.arange(n), copies])
    return _take(X, rows), _take(y, rows)


def undersample(X: Any, y: Any, seed: int = 0) -> tuple[Any, Any]:
    """Keep the rare class, and just as many random rows of the common one."""
    _count_rows(X, y)
    rare, common = _rare_and_common(y)
    kept = np.random.RandomState(seed).choice(common, len(rare), replace=False)
    rows = np.sort(np.concatenate([rare, kept]))
    return _take(X, rows), _take(y, rows)


def _count_rows(X: Any, y: Any) -> int:
    if len(X) != len(y):
        raise ValueError(f"X has {len(X)} rows, but y has {len(y)} labels.")
    return len(y)


def _test_size(n: int, test_ratio: float) -> int:
    if not 0 < test_ratio < 1:
        raise ValueError(f"test_ratio must be above 0 and below 1, not {test_ratio!r}.")
    n_test = int(round(n * test_ratio, 6))  # 100 × 0.29 comes out as 28.999...
    if not 0 < n_test < n:
        raise ValueError(f"With {n} samples, test_ratio={test_ratio} leaves one part empty.")
    return n_test


def _by_class(y: ArrayLike, rows: Rows) -> Rows:
    """The positions in `rows`, one class after another."""
    y = np.asarray(y)
    if y.ndim != 1:
        raise ValueError(f"y must have shape (n,), one label for each sample, not {y.shape}.")
    return np.argsort(y[rows], kind="stable")


def _rare_and_common(y: ArrayLike) -> tuple[Rows, Rows]:
    y = as_labels(y)
    rare, common = sorted([np.flatnonzero(y), np.flatnonzero(~y)], key=len)
    if not len(rare):
        raise ValueError("The classes cannot be balanced unless y holds both 0s and 1s.")
    return rare, common


def _take(table: Any, rows: Rows) -> Any:
    return table.iloc[rows] if hasattr(table, "iloc") else np.asarray(table)[rows]
