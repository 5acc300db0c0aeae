"""What one probability costs, for either label."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from lrcore.chapters import own_curve
from lrcore.chapters.ch02_cost_of_one_sample.figures.shading import SHADED, shade
from lrcore.live import Explorer, Panels, slider
from lrcore.maths import logit, sample_cost
from lrcore.panels.frames import Scale, titled
from lrcore.panels.palette import MODEL, NOW, YOURS, key
from lrcore.practice.trial import Trial, try_out

GRID, OPENING = np.linspace(0.002, 0.998, 499), 0.3
PS, YS = np.tile(GRID, 2), np.repeat([0, 1], len(GRID))
RIGHT = sample_cost(logit(PS), YS.astype(float))
NAMES = {1: "male", 0: "female"}


class Charge:
    """What p costs for each label. `trial` holds the student's costs for `PS` and `YS`."""

    def __init__(self, trial: Trial | None, p: float) -> None:
        self.trial, self.p = trial, p
        self.costs = {y: float(sample_cost(logit(p), y)) for y in NAMES}

    def draw(self, panels: Panels) -> None:
        seen = np.minimum(GRID[::3], max(self.p, OPENING))  # the curves grow as p rises
        for y, name in NAMES.items():
            if not self.trial:
                panels[name].plot(seen, sample_cost(logit(seen), y), **MODEL)
            panels[name].plot(
                [self.p, self.p], [0, self.costs[y]], color=NOW["mfc"], lw=5, solid_capstyle="butt"
            )
            panels[name].plot(self.p, self.costs[y], **NOW)

    def __str__(self) -> str:
        costs, p = self.costs, self.p
        if self.trial is None:
            called = int(p >= 0.5)
            return (
                f"With p = {p:.3f} the model calls the bird {NAMES[called]}. If it is "
                f"{NAMES[called]}, the model is right and pays {costs[called]:.3f}. If it is "
                f"{NAMES[1 - called]}, the model is wrong and pays {costs[1 - called]:.3f}."
            )
        words = f"p = {p:.3f} costs {costs[1]:.3f} for a male and {costs[0]:.3f} for a female. "
        return words + own_curve.verdict(
            self.trial, RIGHT, lambda at: f"p = {PS[at]:.3f} and y = {YS[at]}"
        )


def _setup_label(axes: Axes, y: int, trial: Trial | None) -> None:
    ticks = {tick: f"{tick:g}" for tick in (0, 0.25, 0.5, 0.75, 1)}
    shade(axes, *((0, 0.5) if y else (0.5, 1)))
    Scale("p, the probability given to male", (-0.02, 1.02), ticks).apply(axes, "x")
    Scale("cost", (-2 if trial else -0.2, 5.6), guide=0).apply(axes, "y")
    if trial:
        axes.plot(GRID, RIGHT[y == YS], **MODEL)
    if trial and trial.values is not None:
        own_curve.draw(axes, GRID, trial.values[y == YS])


def cost_of_p(cost: Callable[..., Any] | None = None) -> Explorer:
    """One probability, charged for either label. Your own `cost(p, y)` is drawn on top."""
    trial = try_out(cost, PS.shape, lambda function: function(PS, YS)) if cost else None
    return Explorer(
        controls={"p": slider("p", OPENING, 0.005, 0.995, 0.005)},
        compute=partial(Charge, trial),
        panels={
            "male": titled("If male (y = 1): −log p", _setup_label, 1, trial),
            "female": titled("If female (y = 0): −log(1 − p)", _setup_label, 0, trial),
        },
        legend=[
            key("log loss", MODEL),
            *([key("your function", YOURS)] if cost else []),
            key("the call is wrong", SHADED),
        ],
        presets={"no idea": {"p": 0.5}, "leaning male": {"p": 0.6}, "sure of male": {"p": 0.99}},
        drags=dict.fromkeys(NAMES.values(), ("p", None)),
        extra_lines=1 if cost else 0,
    )
