"""Made-up points in the plane, roughly within ±3. The same seed gives the same points."""

import numpy as np
from numpy.typing import NDArray

from lrcore.data.dataset import Dataset
from lrcore.maths.checks import check_count
from lrcore.maths.types import Matrix


def blobs(n: int = 200, separation: float = 2.0, prevalence: float = 0.5, seed: int = 0) -> Dataset:
    """Two round clouds, `separation` standard deviations apart; `prevalence` is class 1's share.

    Each class keeps at least one sample. As the arguments change, points move rather than
    being drawn afresh, so a slider over them looks smooth.
    """
    y = _labels(n, prevalence)
    centres = np.outer(y - 0.5, [1, 1]) * separation / np.sqrt(2)
    spread = 0.8
    return _scatter("Blobs", spread * centres, y, spread, np.random.default_rng(seed))


def moons(n: int = 200, noise: float = 0.3, seed: int = 0) -> Dataset:
    """Two interlocking half circles, blurred by `noise` (a standard deviation)."""
    y, rng = _labels(n), np.random.default_rng(seed)
    arc = 1.5 * (_on_unit_circle(rng.uniform(0, np.pi, n)) - [0.5, 0.25])
    return _scatter("Moons", np.where(y[:, None] == 1, -arc, arc), y, noise, rng)


def circles(n: int = 200, noise: float = 0.3, seed: int = 0) -> Dataset:
    """A ring of class 1 inside a ring of class 0, blurred by `noise`."""
    y, rng = _labels(n), np.random.default_rng(seed)
    radius = np.where(y == 1, 1.0, 2.2)
    rings = radius[:, None] * _on_unit_circle(rng.uniform(0, 2 * np.pi, n))
    return _scatter("Circles", rings, y, noise, rng)


def xor(n: int = 200, noise: float = 0.6, seed: int = 0) -> Dataset:
    """Four clouds: class 1 where the features differ in sign, class 0 where they agree."""
    y = _labels(n)
    x1 = np.resize([1.4, -1.4], n)
    corners = np.column_stack([x1, np.where(y == 1, -x1, x1)])
    return _scatter("XOR", corners, y, noise, np.random.default_rng(seed))


def _labels(n: int, prevalence: float = 0.5) -> NDArray[np.int64]:
    check_count(n, "n", least=2)
    if not 0 < prevalence < 1:
        raise ValueError(f"prevalence must be above 0 and below 1, not {prevalence!r}.")
    ones = np.clip(round(n * prevalence), 1, n - 1)
    return (np.arange(n) < ones).astype(np.int64)


def _on_unit_circle(angles: NDArray) -> Matrix:
    return np.column_stack([np.cos(angles), np.sin(angles)])


def _scatter(
    name: str, points: Matrix, y: NDArray[np.int64], noise: float, rng: np.random.Generator
) -> Dataset:
    """Blur the points, and shuffle them so that any slice of rows is a fair sample."""
    if not noise >= 0:
        raise ValueError(f"noise must be 0 or more, not {noise!r}.")
    X = points + noise * rng.standard_normal(points.shape)
    order = rng.permutation(len(y))
    return Dataset(X[order], y[order], ("x₁", "x₂"), notes=(f"{name}: made-up data.",))
