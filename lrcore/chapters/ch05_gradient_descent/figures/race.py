"""Newton's method against gradient descent."""

from dataclasses import dataclass

import numpy as np

from lrcore.chapters.ch05_gradient_descent.figures.scenario import penguin_scenario
from lrcore.live import Explorer, Panels, int_slider, log_slider, remembered
from lrcore.maths import Run, newton
from lrcore.maths.types import Vector
from lrcore.panels import landscape
from lrcore.panels.frames import Scale, chart
from lrcore.panels.palette import BEST, MODEL, RIVAL, key
from lrcore.writing import as_set, significant

STEPS, FLOOR = 30, 1e-11


@dataclass(frozen=True)
class Race:
    eta: float
    step: int
    descent: Run
    newton: Run
    lowest: float

    def gaps(self, run: Run) -> Vector:
        return np.maximum(run.losses - self.lowest, FLOOR)

    def draw(self, panels: Panels) -> None:
        for run, style in ((self.descent, MODEL), (self.newton, RIVAL)):
            landscape.path(panels["map"], run.thetas[:, 1:], style)
            panels["map"].plot(*run.theta[1:], "o", ms=13, mfc="none", mew=1.8, mec=style["color"])
            panels["gap"].plot(self.gaps(run), **style, marker="o", ms=4)

    def __str__(self) -> str:
        left = [significant(self.gaps(run)[-1], 2) for run in (self.descent, self.newton)]
        arrivals = np.flatnonzero(self.gaps(self.newton) == FLOOR)
        fate = f"arrived at step {arrivals[0]}" if len(arrivals) else f"has {left[1]} left"
        return (
            f"Step {self.step}. Descent with η = {as_set(self.eta)} has {left[0]} of loss "
            f"left to lose. Newton's method, which has no η to choose, {fate}."
        )


def newton_race() -> Explorer:
    """Newton's method and gradient descent from the same start."""
    scenario = penguin_scenario()
    valley, start = scenario.valley, (0, *scenario.start)
    second_order = newton(valley.X, valley.y, start=np.array(start))
    descend = remembered(valley.descend)

    def compute(eta: float, step: int) -> Race:
        runs = descend(eta, start, STEPS).cut_to(step), second_order.cut_to(step)
        return Race(eta, step, *runs, valley.lowest)

    gap = Scale("J − minimum", (FLOOR / 5, 50), [1e-9, 1e-6, 1e-3, 1], log=True, minor_ticks=True)
    return Explorer(
        controls={
            "eta": log_slider("eta (η)", 2.5, 0.1, 30),
            "step": int_slider("step", STEPS, 0, STEPS),
        },
        compute=compute,
        panels={
            "map": valley.map("The paths", scenario.limits),
            "gap": chart("How much loss is left to lose", Scale("step", (-1, STEPS + 1)), gap),
        },
        legend=[key("descent", MODEL), key("Newton", RIVAL), key("minimum", BEST)],
        play="step",
    )
