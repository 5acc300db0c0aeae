"""Seeded inputs for exercises. Each builder returns a list of argument tuples, smallest first.

The numbers have one decimal, so that a student can work a small failing input by hand.
"""

from collections.abc import Sequence
from itertools import cycle
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lrcore.maths import add_intercept

SHAPES = ((2, 1), (3, 1), (4, 2), (7, 3), (30, 4))  # (n, d)


def numbers(shape: int | tuple[int, ...], seed: int = 0, spread: float = 1.0) -> NDArray:
    """Numbers around 0, none of them 0 itself."""
    values = np.random.RandomState(seed).normal(0, spread, shape).round(1)
    return np.where(values == 0, 0.1, values)


def labels(n: int, seed: int = 0, ones: int | None = None) -> NDArray:
    """Shuffled labels. Unless `ones` says how many, about 40% and at least one are 1."""
    ones = max(1, 2 * n // 5) if ones is None else ones
    return np.random.RandomState(seed).permutation(np.arange(n) < ones).astype(int)


def scores() -> list[tuple]:
    """(z,): two single numbers, then arrays."""
    singles = [np.float64(0), np.float64(2)]
    return [(z,) for z in (*singles, np.array([-1.0, 0.0, 3.0]), numbers(12, spread=4))]


def probabilities() -> list[tuple]:
    """(p,): a single number, then arrays, all strictly between 0 and 1."""
    return [(np.float64(0.8),), (np.array([0.1, 0.5, 0.75]),), (np.linspace(0.02, 0.98, 9),)]


def feature_tables() -> list[tuple]:
    """(features,): no column of ones; each column has its own centre and spread."""
    return [((numbers((n, d), seed=n) + 2) * np.arange(1, d + 1),) for n, d in SHAPES]


def datasets() -> list[tuple]:
    """(X, y): X has its column of ones, and y holds both classes. The small ones are separable."""
    return [(add_intercept(numbers((n, d), seed=n)), labels(n, seed=n)) for n, d in SHAPES]


def models() -> list[tuple]:
    """(theta, X, y): no entry of theta is 0, and the scores are moderate."""
    return [(numbers(X.shape[1], seed=100 + len(y)), X, y) for X, y in datasets()]


def confident_models() -> list[tuple]:
    """(theta, X, y), for edge cases: one score is ±40 or ±800, first rightly and then wrongly."""
    X = np.array([[1.0, 1.0], [1.0, 0.0]])
    return [
        (np.array([0.0, z]), X, np.array([label, 1 - label]))
        for z in (40.0, -40.0, 800.0, -800.0)
        for label in (int(z > 0), int(z < 0))
    ]


def predictions() -> list[tuple]:
    """(y, predicted): precision and recall are always defined, and differ."""
    counts = [(0, 1, 0, 1), (1, 0, 2, 1), (4, 1, 2, 3), (17, 7, 2, 4)]  # tn, fp, fn, tp
    pairs = [np.repeat([[0, 0], [0, 1], [1, 0], [1, 1]], count, axis=0) for count in counts]
    return [tuple(np.random.RandomState(0).permutation(pair).T) for pair in pairs]


def scored_labels(ties: bool = True) -> list[tuple]:
    """(y, p): probabilities that lean towards the label. With ties, a 0 and a 1 both have 0.5."""
    cases = []
    for n in (3, 5, 10, 40):
        y = labels(n, seed=n)
        rank = np.argsort(np.argsort(y + numbers(n, seed=n + 1), kind="stable"))
        p = ((rank + 0.5) / n).round(1 if ties else 2).clip(0.01, 0.99)
        if ties:
            p[[y.argmin(), y.argmax()]] = 0.5
        cases.append((y, p))
    return cases


def with_argument(cases: Sequence[tuple], *values: Any) -> list[tuple]:
    """Add one more argument to each case, taking the values in turn: an alpha, or a threshold."""
    return [(*case, value) for case, value in zip(cases, cycle(values), strict=False)]
