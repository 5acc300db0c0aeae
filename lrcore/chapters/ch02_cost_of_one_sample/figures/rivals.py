"""Log loss beside squared error and 0/1 loss."""

from dataclasses import dataclass

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from lrcore.chapters.ch02_cost_of_one_sample.figures.shading import SHADED, shade
from lrcore.live import Explorer, Panels, slider
from lrcore.maths import sample_cost, sigmoid
from lrcore.maths.types import Vector
from lrcore.panels.frames import titled
from lrcore.panels.palette import GUIDE, HELD_OUT, MODEL, NOW, RIVAL, key, varied
from lrcore.writing import written

# Points are close only at the cliffs of the 0/1 loss.
SCORES, OPENING = np.sort(np.r_[np.arange(-60, 61) / 10, -1.001, -0.001]), -1
STYLES = {"log loss": MODEL, "squared error": RIVAL, "0/1 loss": HELD_OUT}


def _three(z: ArrayLike) -> Vector:
    """Log loss, squared error and 0/1 loss of a sample with y = 1."""
    z = np.asarray(z, dtype=float)
    return np.array([sample_cost(z, 1), (sigmoid(z) - 1) ** 2, z < 0])


def _savings(z: ArrayLike) -> Vector:
    return _three(z) - _three(np.add(z, 1))


CURVES = {"cost": _three, "saving": _savings}


@dataclass(frozen=True)
class Rivals:
    z: float

    def draw(self, panels: Panels) -> None:
        seen = np.maximum(SCORES, min(self.z, OPENING))[::-1]  # the curves grow as z falls
        for name, curve in CURVES.items():
            panels[name].plot([self.z, self.z], [-1, 7], **GUIDE)
            for heights, style in zip(curve(seen), STYLES.values(), strict=True):
                panels[name].plot(seen, heights, **style)
            for height, style in zip(curve(self.z), STYLES.values(), strict=True):
                panels[name].plot(self.z, height, **varied(NOW, mfc=style["color"], mec="white"))

    def __str__(self) -> str:
        z = self.z
        costs, savings = _three(z), _savings(z)
        return (
            f"A male has score {written(z)}, so p = {sigmoid(z):.3f}. Log loss is {costs[0]:.3f}, "
            f"squared error {costs[1]:.3f} and 0/1 loss {costs[2]:.0f}. Raising the score by 1 "
            f"would save {savings[0]:.3f}, {savings[1]:.3f} and {savings[2]:.0f}."
        )


def _setup_scores(axes: Axes, label: str, limits: tuple[float, float]) -> None:
    axes.set(xlim=(-6.3, 6.3), xlabel="score z", ylim=limits, ylabel=label)
    shade(axes, -7, 0)


def three_costs() -> Explorer:
    """Log loss, squared error and 0/1 loss, and what each gives for a better score."""
    return Explorer(
        controls={"z": slider("score z", OPENING, -6, 6, 0.05)},
        compute=Rivals,
        panels={
            "cost": titled("What a male bird costs", _setup_scores, "cost", (-0.25, 6.3)),
            "saving": titled(
                "Saved by raising z by 1", _setup_scores, "fall in cost", (-0.045, 1.13)
            ),
        },
        legend=[*(key(*entry) for entry in STYLES.items()), key("the call is wrong", SHADED)],
        presets={"badly wrong": {"z": -6}, "just wrong": {"z": -0.5}, "right": {"z": 3}},
        drags=dict.fromkeys(CURVES, ("z", None)),
    )
