"""The gradient as a tug of war between the samples."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from lrcore import maths
from lrcore.chapters.dozen import Dozen, arrows, birds_chart, theta_sliders
from lrcore.chapters.own_curve import usable
from lrcore.live import Explorer, Panels
from lrcore.maths import sigmoid
from lrcore.maths.types import Vector
from lrcore.panels import landscape
from lrcore.panels.palette import BEST, CLASS_COLOURS, MODEL, YOURS, class_keys, key
from lrcore.practice.trial import try_out
from lrcore.writing import significant, vector, written

LONGEST = 1e6  # of a gradient that is still drawn


class Pulls:
    def __init__(self, birds: Dozen, yours: Callable[..., Any] | None, w: float, b: float) -> None:
        X, y, theta = birds.X, birds.y, np.array([b, w])
        self.birds, self.theta, self.gradient = birds, theta, maths.gradient(theta, X, y)
        self.each = (y - sigmoid(X @ theta))[:, None] * X  # one row a bird
        self.yours = try_out(yours, (2,), lambda slope: slope(theta, X, y)) if yours else None

    def draw(self, panels: Panels) -> None:
        y, n = self.birds.y, len(self.birds.y)
        order = np.argsort(-y, kind="stable")  # the males go first, and the females lead back
        self.birds.draw_birds(panels["birds"], self.theta, ends=y)
        axes, steps = panels["map"], self.each[order]
        tails = self.theta + np.cumsum(steps, axis=0) - steps
        for label, colour in enumerate(CLASS_COLOURS):
            chosen = y[order] == label
            arrows(axes, tails[chosen], steps[chosen], {"color": colour, "lw": 1.4}, head=0.2)
        arrows(axes, self.theta, -n * self.gradient, MODEL, head=0.4)
        if (yours := usable(self.yours, LONGEST)) is not None:
            arrows(axes, self.theta, -n * yours, YOURS, head=0.55)
        landscape.now(axes, self.theta)

    def __str__(self) -> str:
        words = f"At θ = {vector(self.theta)}, ∇J = {vector(self.gradient)}. "
        if self.yours is not None:
            if (yours := usable(self.yours, LONGEST)) is None:
                return words + (self.yours.problem or "Your gradient is NaN, ∞ or too big to draw.")
            return words + f"Yours is {vector(yours)}: {_comparison(yours, self.gradient)}."
        lengths = np.linalg.norm(self.each, axis=1)
        hardest = lengths.argmax()
        sex = self.birds.class_names[self.birds.y[hardest]]
        words += f"The {sex} at x₁ = {written(self.birds.x[hardest])} pulls hardest. "
        total = np.linalg.norm(self.each.sum(axis=0))
        words += (
            f"The pulls' lengths add up to {lengths.sum():.1f}, and their sum is {total:.1f} long"
        )
        return words + (": they cancel." if total < 0.05 else ". It points downhill.")


def pulls(gradient: Callable[..., Any] | None = None) -> Explorer:
    """Each bird's pull on θ, and their sum. Your own `gradient` is drawn beside the right one."""
    birds = Dozen()
    return Explorer(
        # Your arrow needs room to point the wrong way.
        controls=theta_sliders(-1.5, 1.2) if gradient else theta_sliders(-1, 0),
        compute=partial(Pulls, birds, gradient),
        panels={
            "birds": birds_chart("Each bird's error"),
            "map": birds.map("The pulls (drag to move θ)", true_angles=True),
        },
        legend=[
            *class_keys(birds.class_names),
            key("sum of the pulls, −n∇J", MODEL),
            *([key("−n × your gradient", YOURS)] if gradient else []),
            key("minimum", BEST),
        ],
        presets={
            "too steep": {"b": -1, "w": 5},
            "nearly all male": {"b": 3, "w": 1},
            "the minimum": birds.best_setting,
        },
        drags={"map": ("b", "w")},
        height=360,
    )


def _comparison(yours: Vector, right: Vector) -> str:
    if np.allclose(yours, right):
        return "the two arrows agree"
    if not yours.any():
        return "it has no arrow, as if the ground were level"
    if yours @ right <= 0:
        return "its arrow points up the hill"
    ratio = float(np.linalg.norm(yours) / np.linalg.norm(right))
    if np.allclose(yours, ratio * right):
        return f"its arrow points the right way, but is {significant(ratio)} times as long"
    return "its arrow points downhill, but not the steepest way"
