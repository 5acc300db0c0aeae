"""The likelihood of twelve birds, and fitting them by hand."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from lrcore.chapters.dozen import LABELS, LIMITS, Dozen, birds_chart, theta_sliders
from lrcore.chapters.own_curve import usable
from lrcore.live import Explorer, Panels, slider
from lrcore.maths import sample_cost
from lrcore.maths.types import Matrix, Vector
from lrcore.panels import landscape
from lrcore.panels.frames import Frame, Scale, chart
from lrcore.panels.palette import BEST, GUIDE, MODEL, NOW, THIN_RIVAL, YOURS, class_keys, key
from lrcore.practice.trial import try_out
from lrcore.writing import significant, vector, written

WEIGHTS = np.linspace(*LIMITS[1], 41)
FINE_WEIGHTS, OPENING = np.linspace(*LIMITS[1], 161), 0.8
START, TOP, PLACES = (1.0, -0.5), 3.0, np.arange(1.0, 13)


def _along_w(b: float, weights: Vector = WEIGHTS) -> Matrix:
    return np.column_stack([np.full(len(weights), b), weights])


def _log_likelihood(birds: Dozen, weights: Vector) -> Vector:
    """At each weight, with b held at its best value."""
    return -len(birds.y) * birds.J(_along_w(birds.best[0], weights))


class Likelihood:
    """The birds' likelihood at one w. `logs` holds its logarithm at the `FINE_WEIGHTS`."""

    def __init__(self, birds: Dozen, logs: Vector, w: float) -> None:
        self.birds, self.logs, self.w = birds, logs, w
        self.b, self.peak = birds.best
        self.log = float(_log_likelihood(birds, np.array([w]))[0])

    def _near_the_peak(self, w: float) -> bool:
        return bool(abs(w - self.peak) < 0.15)

    def draw(self, panels: Panels) -> None:
        self.birds.draw_birds(panels["birds"], np.array([self.b, self.w]), ends=1 - self.birds.y)
        # The logarithm's curve grows as w rises, and is whole once w has found the peak.
        seen = (max(self.w, OPENING) >= FINE_WEIGHTS) | self._near_the_peak(min(self.w, self.peak))
        panels["log"].plot(FINE_WEIGHTS[seen], self.logs[seen], **MODEL)
        if self._near_the_peak(self.w):
            panels["product"].axvline(self.peak, **GUIDE)
            panels["log"].axvline(self.peak, **GUIDE)
        panels["product"].plot(self.w, np.exp(self.log), **NOW)
        panels["log"].plot(self.w, self.log, **NOW)

    def __str__(self) -> str:
        b, peak, w = self.b, self.peak, self.w
        return (
            f"w = {written(w)}, with b held at {written(b)}. Each stick is as long as the "
            "probability of that bird's true label. The twelve multiply to 1 in "
            f"{np.exp(-self.log):,.0f}, whose logarithm is {written(self.log)}."
        ) + (f" Both curves peak at w = {written(peak)}." if self._near_the_peak(w) else "")


def likelihood() -> Explorer:
    """The probability of each true label, their product, and its logarithm."""
    birds = Dozen()
    logs = _log_likelihood(birds, FINE_WEIGHTS)
    weight, product = Scale(LABELS[1], (-2.4, 6.4), range(-2, 7, 2)), Scale("likelihood", ticks=4)
    logarithm = Scale("log-likelihood", (logs.min() - 0.6, logs.max() + 0.6), 4)
    return Explorer(
        controls={"w": slider(LABELS[1], OPENING, *LIMITS[1], step=0.01)},
        compute=partial(Likelihood, birds, logs),
        panels={
            "birds": birds_chart("Each true label's chance"),
            "product": chart(
                "Their product", weight, product, [(FINE_WEIGHTS, np.exp(logs), MODEL)]
            ),
            "log": chart("Its logarithm", weight, logarithm),
        },
        legend=[*class_keys(birds.class_names), key("this w", NOW)],
        presets={"most likely": {"w": birds.best_setting["w"]}},
        left_margins={"product": 78},
    )


class Fit:
    def __init__(self, birds: Dozen, loss: Callable[..., Any] | None, w: float, b: float) -> None:
        self.birds, self.theta, X, y = birds, np.array([b, w]), birds.X, birds.y
        self.costs = sample_cost(X @ self.theta, y)
        self.mistakes = int(np.count_nonzero((X @ self.theta >= 0) != y))
        tried = np.vstack([_along_w(b), self.theta])  # your loss at each of WEIGHTS, and then at θ
        self.yours = try_out(loss, (), lambda J: [J(t, X, y) for t in tried]) if loss else None

    def draw(self, panels: Panels) -> None:
        self.birds.draw_birds(panels["birds"], self.theta, ends=self.birds.y)
        landscape.now(panels["map"], self.theta)
        axes, J = panels["costs"], self.costs.mean()
        if self.yours is None:
            self.birds.sticks(axes, PLACES, np.zeros(12), self.costs, width=9)
            axes.plot([0, 13], [J, J], **THIN_RIVAL)
            if (beyond := PLACES[self.costs > TOP]).size:
                axes.plot(beyond, np.full(len(beyond), 0.96 * TOP), "^", color="white", ms=5)
            return
        b, w = self.theta
        axes.plot(WEIGHTS, self.birds.J(_along_w(b)), **THIN_RIVAL)
        axes.plot(w, J, **NOW)
        if (yours := usable(self.yours)) is not None:
            axes.plot(WEIGHTS, np.clip(yours[:-1], -1e4, 1e4), **YOURS)

    def __str__(self) -> str:
        J = self.costs.mean()
        gap = J - self.birds.lowest
        standing = "the minimum" if gap < 5e-5 else f"{gap:.4f} above the minimum"
        words = f"θ = {vector(self.theta)}: J = {J:.4f}, which is {standing}. "
        if self.yours is None:
            return words + (
                f"The costs run from {self.costs.min():.2f} to {self.costs.max():.2f}, "
                f"and {self.mistakes} of the 12 birds are misclassified."
            )
        if (yours := usable(self.yours)) is None:
            return words + (self.yours.problem or "Your loss is NaN or ∞, so it has no curve.")
        right = self.birds.J(_along_w(self.theta[0]))
        words += f"Your loss gives {significant(yours[-1], 4)}"
        if np.allclose(yours, np.r_[right, J]):
            return words + ", and its curve lies on J's."
        yours_at, right_at = (written(WEIGHTS[np.argmin(c)], 1) for c in (yours[:-1], right))
        return words + f". Its curve differs, and is lowest at w = {yours_at} (J's at {right_at})."


def _costs_chart(opening: Fit) -> Frame:
    """Room for each bird's cost, or else for the student's loss as it is at the opening."""
    if opening.yours is None:
        order = Scale("bird, lightest first", (0.3, 12.7), [1, 4, 8, 12])
        return chart("Each bird's cost", order, Scale("cost", (0, TOP), range(4)))
    yours = usable(opening.yours)
    heights = 1.2 * np.r_[0, 2, [] if yours is None else np.clip(yours[:-1], -100, 100)]
    up = Scale("loss", (heights.min(), heights.max()), 5, guide=0)
    return chart("Your loss beside J", Scale(LABELS[1], (-2.2, 6.2), 5), up)


def fit_by_hand(loss: Callable[..., Any] | None = None) -> Explorer:
    """Move θ and see each bird's cost. Your own `loss` is drawn beside the right one."""
    birds = Dozen()
    costs = _costs_chart(Fit(birds, loss, b=START[0], w=START[1]))
    return Explorer(
        controls=theta_sliders(*START),
        compute=partial(Fit, birds, loss),
        panels={
            "birds": birds_chart("The model"),
            "costs": costs,
            "map": birds.map("The map of J"),
        },
        legend=[
            *class_keys(birds.class_names),
            key("J, the mean cost", THIN_RIVAL),
            *([key("your loss", YOURS)] if loss else []),
            key("your θ", NOW),
            key("minimum", BEST),
        ],
        presets={
            "know nothing": {"b": 0, "w": 0},
            "a rival": {"b": 0.25, "w": 1.7},
            "lowest J": birds.best_setting,
        },
        drags={"map": ("b", "w")},
        extra_lines=1 if loss else 0,
    )
