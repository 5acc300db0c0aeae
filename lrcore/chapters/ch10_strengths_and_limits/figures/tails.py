"""The sigmoid's tails are flat, but they keep the order."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from lrcore.live import Explorer, Panels, Pointer, slider
from lrcore.maths import sigmoid
from lrcore.maths.types import Vector
from lrcore.panels.frames import Scale, chart
from lrcore.panels.palette import MODEL, NOW, RIVAL, key, varied
from lrcore.writing import written

MARKS = [NOW, varied(NOW, marker="s", mfc="white")]
VIEWS: dict[str, Callable[[Vector], Vector]] = {"p": sigmoid, "odds": np.exp}


@dataclass(frozen=True)
class Pair:
    z: float  # the lower score

    def draw(self, panels: Panels) -> None:
        z = self.z
        for name, view in VIEWS.items():
            panels[name].plot([-8, 8], view(np.full(2, z + 0.5)), **varied(RIVAL, linewidth=1.4))
            for score, mark in zip(np.array([[z], [z + 1]]), MARKS, strict=True):
                panels[name].plot(score, view(score), **mark)

    def __str__(self) -> str:
        z = self.z
        low, middle, high = sigmoid(z + np.array([0, 0.5, 1]))
        ratio = high / (1 - high) / (low / (1 - low))
        rise = round(high, 4) - round(low, 4)  # so that the printed numbers agree
        return (
            f"From z = {written(z, 1)} to {written(z + 1, 1)}, p rises by {rise:.4f}, from "
            f"{low:.4f} to {high:.4f}, and the odds are multiplied by {ratio:.2f}. "
            f"A threshold of {middle:.4f} tells the two samples apart."
        )


def flat_tails() -> Explorer:
    """Two samples whose scores differ by 1, seen as probabilities and as odds."""
    grid, line = np.linspace(-8, 8, 161), varied(MODEL, linewidth=1.4)
    z, p = Scale("score z", (-8, 8), range(-8, 9, 4)), Scale("p", (-0.06, 1.06), [0, 0.5, 1])
    ticks = {tick: f"{tick:,}" for tick in (0.001, 0.1, 10, 1000)}
    odds = Scale("p / (1 − p)", (2e-4, 5e3), ticks, log=True)

    def drag(pointer: Pointer) -> None:
        explorer.set(z=round(pointer.x - 0.5, 1))

    explorer = Explorer(
        controls={"z": slider("score z", 0, -7.5, 6.5, 0.1)},
        compute=Pair,
        panels={
            "p": chart("The probability", z, p, [(grid, sigmoid(grid), line)]),
            "odds": chart("The odds, on a log scale", z, odds, [(grid, np.exp(grid), line)]),
        },
        legend=[
            key("score z", MARKS[0]),
            key("score z + 1", MARKS[1]),
            key("a threshold between them", RIVAL),
        ],
        presets={"the middle": {"z": -0.5}, "the tail": {"z": 6.5}},
        on_pointer=drag,
    )
    return explorer
