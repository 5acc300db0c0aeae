"""Computing the cost without NaN."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from lrcore.chapters.ch02_cost_of_one_sample.figures.shading import shade
from lrcore.live import Explorer, Panels, choice, slider
from lrcore.maths import sample_cost, sigmoid
from lrcore.maths.types import Vector
from lrcore.panels.frames import Scale, chart
from lrcore.panels.palette import MODEL, NOW, RIVAL, key, varied
from lrcore.writing import written

LABELS = {"male (y = 1)": 1, "female (y = 0)": 0}
CLIP = 1e-15
WIDE, NEAR, FLOOR = np.linspace(-50, 50, 401), np.linspace(28, 50, 441), 3e-23
FROM_P = varied(RIVAL, linewidth=3.2)


def _stored_p(z: ArrayLike, clipped: bool) -> Vector:
    return np.clip(sigmoid(z), CLIP, 1 - CLIP) if clipped else sigmoid(z)


@np.errstate(divide="ignore", invalid="ignore")  # its failures are what the figure shows
def _textbook(z: ArrayLike, y: int, clipped: bool) -> Vector:
    p = _stored_p(z, clipped)
    return -y * np.log(p) - (1 - y) * np.log(1 - p)


@dataclass(frozen=True)
class Rounding:
    z: float
    y: int
    clipped: bool

    def gap(self, z: ArrayLike) -> Vector:
        """1 − p as the formula sees it. The chart's floor stands for 0."""
        return np.maximum(1 - _stored_p(z, self.clipped), FLOOR)

    def draw(self, panels: Panels) -> None:
        # Its failure shows once z gets there.
        tried = WIDE if self.clipped else WIDE[max(self.z, 30) >= WIDE]
        naive = _textbook(tried, self.y, self.clipped)
        if (broken := tried[~np.isfinite(naive)]).size:
            shade(panels["cost"], broken[0], 52)
        panels["cost"].plot(WIDE, sample_cost(WIDE, self.y), **MODEL)
        panels["cost"].plot(tried, naive, **FROM_P)
        seen = NEAR[self.z >= NEAR]
        panels["gap"].plot(seen, self.gap(seen), **FROM_P)
        panels["cost"].plot(self.z, sample_cost(self.z, self.y), **NOW)
        panels["gap"].plot(self.z, self.gap(self.z), **NOW)

    def __str__(self) -> str:
        y, z, clipped = self.y, self.z, self.clipped
        naive, stable = float(_textbook(z, y, clipped)), float(sample_cost(z, y))
        formula = "clipped" if clipped else "textbook"
        words = f"z = {written(z, 1)} and y = {y}. The stable formula gives {stable:.3f}. "
        rounded = "in the grey band p has rounded to 1"
        if np.isnan(naive):
            return words + f"The textbook formula gives NaN: {rounded}, so it meets 0 × ∞."
        if np.isinf(naive):
            return words + f"The textbook formula gives ∞: {rounded}, so it takes log 0."
        if f"{naive:z.3f}" == f"{stable:.3f}":
            return words + f"The {formula} formula agrees."
        capped = clipped and abs(z) > -np.log(CLIP)
        why = "clipping has capped the cost" if capped else "1 − p has lost most of its digits"
        return words + f"The {formula} formula gives {naive:z.3f}: {why}."


def naive_or_stable() -> Explorer:
    """The cost computed from p, which rounds to 1, and from z, which does not."""
    wide = Scale("score z", (-52, 52), range(-50, 51, 25))
    near = Scale("score z", (28, 50.6), range(30, 51, 5))
    ticks = {1e-13: "10⁻¹³", 1e-16: "10⁻¹⁶", 1e-19: "10⁻¹⁹", FLOOR: "0"}
    gap = Scale("1 − p", (FLOOR / 3, 1e-12), ticks, log=True)
    return Explorer(
        controls={
            "z": slider("score z", 30, -50, 50, 0.5),
            "y": choice("the bird is", LABELS),
            "clipped": choice("formula in p", {"textbook": False, "clipped": True}),
        },
        compute=Rounding,
        panels={
            "cost": chart("The cost, computed two ways", wide, Scale("cost", (-3, 54))),
            "gap": chart(
                "Close up: the gap from p to 1", near, gap, [(NEAR, sigmoid(-NEAR), MODEL)]
            ),
        },
        legend=[key("from z (stable)", MODEL), key("from p", FROM_P)],
        presets={
            "just in time": {"z": 36.5},
            "sure and wrong": {"z": 45, "y": 0},
            "capped": {"z": -48, "clipped": True},
        },
        drags=dict.fromkeys(("cost", "gap"), ("z", None)),
        left_margins={"gap": 72},
    )
