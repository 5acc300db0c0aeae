"""Many batches' gradients, scattered round the gradient of all the rows."""

from typing import Any

import numpy as np

from lrcore.chapters.ch13_stochastic_descent.figures.valley import PenguinValley
from lrcore.live import Explorer, Panels, choice, int_slider
from lrcore.maths import sample_error
from lrcore.maths.types import Vector
from lrcore.panels.frames import Scale, chart
from lrcore.panels.palette import BEST, MODEL, NOW, PURPLE, key
from lrcore.writing import vector

BATCHES, LARGEST = 200, 100
SIZES = np.arange(1, LARGEST + 1)
DOT: dict[str, Any] = {"marker": "o", "ms": 3.5, "mfc": PURPLE, "mew": 0, "alpha": 0.55, "ls": ""}


class Pulls:
    """The slopes of J for the two weights at one θ: from every bird, and from random batches."""

    def __init__(self, valley: PenguinValley, theta: Vector) -> None:
        n, random = valley.n, np.random.RandomState(0)
        # Each batch is the start of its own shuffle, so that its dot glides as the batch grows.
        shuffles = np.array([random.permutation(n)[:LARGEST] for _ in range(BATCHES)])
        pulls = sample_error(valley.X @ theta, valley.y)[:, None] * valley.data.X
        self.n, self.whole = n, pulls.mean(axis=0)
        self.means = pulls[shuffles].cumsum(axis=1) / SIZES[:, None]
        # The root mean square error over all possible batches, of each size.
        self.spreads = np.sqrt(pulls.var(axis=0).sum() / SIZES * (n - SIZES) / (n - 1))


class Cloud:
    def __init__(self, pulls: Pulls, batch: int) -> None:
        self.n, self.whole, self.spreads = pulls.n, pulls.whole, pulls.spreads
        self.batch, self.estimates = batch, pulls.means[:, batch - 1]

    def draw(self, panels: Panels) -> None:
        panels["cloud"].plot(*self.estimates.T, **DOT)
        panels["cloud"].plot(*self.whole, **BEST)
        panels["spread"].plot(SIZES[: self.batch], self.spreads[: self.batch], **MODEL)
        panels["spread"].plot(self.batch, self.spreads[self.batch - 1], **NOW)

    def __str__(self) -> str:
        return (
            f"All {self.n} birds give the slopes {vector(self.whole)}. These {BATCHES} batches of "
            f"{self.batch} average {vector(self.estimates.mean(axis=0))}. One batch's typical "
            f"miss, its distance from the star, is {self.spreads[self.batch - 1]:.2f}."
        )


def gradient_cloud() -> Explorer:
    """The gradients of 200 random batches, and how their spread falls as the batch grows."""
    valley = PenguinValley()
    pulls = {"zero": Pulls(valley, np.zeros(3)), "minimum": Pulls(valley, valley.best)}
    w1, w2 = (Scale(f"slope for {label}", (-1.5, 1.5), guide=0) for label in valley.labels)
    size, miss = Scale("batch size B", (-3, LARGEST + 3)), Scale("typical miss", (0, 0.7))
    return Explorer(
        controls={
            "batch": int_slider("batch size", 1, 1, LARGEST),
            "place": choice("measured at", {"θ = 0": "zero", "the minimum": "minimum"}),
        },
        compute=lambda batch, place: Cloud(pulls[place], batch),
        panels={
            "cloud": chart("The gradients", w1, w2),
            "spread": chart("Their spread", size, miss),
        },
        presets={f"batches of {size}": {"batch": size} for size in (4, 16, 64)},
        legend=[key("one batch's gradient", DOT | {"ms": 6}), key("∇J, from every bird", BEST)],
    )
