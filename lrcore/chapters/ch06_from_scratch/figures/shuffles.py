"""How much a test accuracy owes to luck."""

import numpy as np

from lrcore import data
from lrcore.data import Dataset
from lrcore.live import Explorer, Panels, choice, int_slider
from lrcore.maths import optimum
from lrcore.maths.types import Vector
from lrcore.panels import datasets, plane, scoring
from lrcore.panels.frames import Scale, chart, titled
from lrcore.panels.palette import GUIDE, HELD_OUT, NOW, RINGED, class_keys, key

SEEDS = 100


class Split:
    """The test birds of one shuffle, and the θ learnt from the others."""

    def __init__(self, birds: Dataset, test_ratio: float, seed: int, guess: Vector) -> None:
        train, test = datasets.split(birds, test_ratio, seed)
        self.test, self.y = test.X, test.y
        self.theta = optimum(train.X, train.y, start=guess).theta
        self.right = scoring.is_right(self.theta, test.X, test.y)
        self.score = self.right.mean()


class Shuffles:
    """The splits so far, of which the last is shown."""

    def __init__(self, splits: list[Split]) -> None:
        self.seed, self.split = len(splits) - 1, splits[-1]
        self.scores = np.array([split.score for split in splits])

    def draw(self, panels: Panels) -> None:
        split, scores = self.split, self.scores
        plane.model(panels["data"], split.theta, split.test, split.y, held_out=True)
        panels["data"].plot(*split.test[~split.right].T, **RINGED)
        panels["scores"].plot([-3, SEEDS + 2], [scores.mean()] * 2, **GUIDE)
        panels["scores"].plot(scores, "o", ms=3.5, mew=0, color=HELD_OUT["color"])
        panels["scores"].plot(self.seed, split.score, **NOW)

    def __str__(self) -> str:
        scores, seed, split = self.scores, self.seed, self.split
        words = (
            f"Seed {seed}: {split.right.sum()} of {len(split.y)} test birds are right, an "
            f"accuracy of {scores[seed]:.2f}."
        )
        if seed:
            words += (
                f" Over the {len(scores)} shuffles so far it runs from {scores.min():.2f} to "
                f"{scores.max():.2f}, and averages {scores.mean():.2f}."
            )
        return words


def lucky_split() -> Explorer:
    """The same penguins and the same method, tested after a hundred different shuffles."""
    birds = data.penguins()
    overall = optimum(birds.X, birds.y).theta
    ratios = {f"{int(len(birds.y) * ratio)} birds": ratio for ratio in (0.061, 0.2, 0.5)}
    splits = {r: [Split(birds, r, seed, overall) for seed in range(SEEDS)] for r in ratios.values()}
    seeds, accuracy = Scale("seed", (-3, SEEDS + 2)), Scale("test accuracy", (0.55, 1.02))
    return Explorer(
        controls={
            "seed": int_slider("seed", 0, 0, SEEDS - 1),
            "test_ratio": choice("test set", ratios),
        },
        compute=lambda seed, test_ratio: Shuffles(splits[test_ratio][: seed + 1]),
        panels={
            "data": titled(
                "The test birds of this shuffle", plane.setup, birds.X, birds.feature_names
            ),
            "scores": chart("Each shuffle so far", seeds, accuracy),
        },
        legend=[
            *class_keys(birds.class_names, held_out=True),
            key("mistake", RINGED | {"ms": 10}),
            key("this shuffle", NOW),
            key("average", GUIDE),
        ],
        play="seed",
        left_margins={"data": 70},
    )
