"""One run of descent, three ways: its boundary, its loss curve and its path."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from lrcore.chapters.ch05_gradient_descent.figures.scenario import (
    STEPS,
    Scenario,
    penguin_scenario,
    scenario_for,
)
from lrcore.chapters.own_curve import usable
from lrcore.data import Dataset
from lrcore.live import Explorer, Panels, Pointer, int_slider, log_slider, remembered
from lrcore.maths import Ending, Run
from lrcore.maths.types import Matrix, Vector
from lrcore.panels import datasets, landscape, loss_curve, plane
from lrcore.panels.frames import titled
from lrcore.panels.palette import BEST, MODEL, RIVAL, YOURS, class_keys, key
from lrcore.panels.valley import Valley
from lrcore.practice.trial import Trial, try_out
from lrcore.writing import as_set


class Runs:
    """The runs of one figure, from the start that was clicked and from one that was pinned."""

    def __init__(self, scenario: Scenario, gradient: Callable[..., Any] | None) -> None:
        if gradient is not None and not callable(gradient):
            raise TypeError("The first argument of descent is a function. Give data as data=.")
        if gradient and scenario.valley.weights is not None:
            raise ValueError(
                "gradient(theta, X, y) is given no counts, so it cannot use this data."
            )
        self.valley, self.gradient, self.note = scenario.valley, gradient, scenario.note
        self.shown = datasets.scattered(self.valley.data)
        self.memory: dict[str, Any] = {"start": list(scenario.start), "pinned": None}
        self.of = remembered(self._right_and_yours)

    def _right_and_yours(self, eta: float, *w: float) -> tuple[Run, Trial | None]:
        walk = partial(_walk, self.valley, eta, np.array([0, *w]))
        yours = try_out(self.gradient, (3,), walk) if self.gradient else None
        return self.valley.descend(eta, (0, *w), STEPS), yours

    def pin(self, eta: float) -> None:
        self.memory["pinned"] = {"eta": eta, "start": list(self.memory["start"])}

    def move_start(self, pointer: Pointer) -> None:
        if pointer.panel == "map":
            self.memory["start"] = [float(pointer.x), float(pointer.y)]


class Descent:
    def __init__(self, runs: Runs, eta: float, step: int) -> None:
        self.eta, self.step = eta, step
        self.valley, self.shown, self.note = runs.valley, runs.shown, runs.note
        self.run, self.yours = runs.of(eta, *runs.memory["start"])
        kept = runs.memory["pinned"]
        self.pinned = (kept["eta"], runs.of(kept["eta"], *kept["start"])[0]) if kept else None

    def draw(self, panels: Panels) -> None:
        def show(thetas: Matrix, J: Vector, style: dict[str, Any]) -> None:
            plane.boundary(panels["data"], thetas[self.step], style=style)
            loss_curve.curve(panels["loss"], J[: self.step + 1], style)
            landscape.path(panels["map"], thetas[: self.step + 1, 1:], style)

        theta = self.run.thetas[self.step]
        plane.shade(panels["data"], theta)
        plane.samples(panels["data"], self.shown.X, self.shown.y)
        if self.pinned:
            show(self.pinned[1].thetas, self.pinned[1].losses, RIVAL)
        show(self.run.thetas, self.run.losses, MODEL)
        if (yours := usable(self.yours)) is not None:
            show(yours, self.valley.J(yours), YOURS)
        loss_curve.now(panels["loss"], self.step, self.run.losses[self.step])
        landscape.now(panels["map"], theta[1:])

    def __str__(self) -> str:
        valley, step = self.valley, self.step
        words = f"η = {as_set(self.eta)}, step {step}: "
        words += f"J = {self.run.losses[step]:.3f}"
        words += f" (the minimum is {valley.lowest:.3f}). " if valley.has_minimum else ". "
        if self.yours is None:
            words += _verdict(self.run, valley.lowest)
        elif (yours := usable(self.yours)) is not None:
            own = float(valley.J(yours[step]))
            same = np.allclose(yours[: step + 1], self.run.thetas[: step + 1], 0, 1e-3)
            words += f"Your gradient gives J = {own:.3f}"
            words += ", on the same path." if same else ", on a different path."
            words += " It is climbing." if own > self.run.losses[0] + 1e-9 else ""
        else:
            words += self.yours.problem or "Your gradient returned NaN, so it has no path."
        if self.pinned:
            eta, run = self.pinned
            words += f" Pinned: η = {as_set(eta)}, J = {run.losses[step]:.3f}."
        return words + self.note


def descent(gradient: Callable[..., Any] | None = None, data: Dataset | None = None) -> Explorer:
    """Boundary, loss curve and path of one run. Your own `gradient` runs beside the right one.

    `data` takes the place of the penguins: any Dataset with two features. Outliers far enough to
    stall descent are left out, as the caption then says.
    """
    scenario = (
        penguin_scenario() if data is None else scenario_for(datasets.checked(data, "descent", 2))
    )
    runs, valley = Runs(scenario, gradient), scenario.valley
    explorer: Explorer = Explorer(
        controls={
            # A wrong gradient needs short steps to stay in sight.
            "eta": log_slider("eta (η)", 0.02 if gradient else 1, *scenario.etas),
            "step": int_slider("step", STEPS, 0, STEPS),
        },
        compute=partial(Descent, runs),
        panels={
            "data": titled("The boundary", plane.setup_standardised, runs.shown),
            "loss": titled("The loss", loss_curve.setup, STEPS, scenario.top, valley.lowest),
            "map": valley.map("The path (click a start)", scenario.limits),
        },
        legend=[
            *class_keys(valley.data.class_names),
            key("this run", MODEL),
            key("pinned run", RIVAL),
            *([key("your gradient", YOURS)] if gradient else []),
            *([key("minimum", BEST)] if valley.has_minimum else []),
        ],
        play="step",
        presets={name: {"eta": eta} for name, eta in scenario.presets.items()},
        actions={"Pin this run": lambda: runs.pin(explorer.values["eta"])},
        on_pointer=runs.move_start,
        memory=runs.memory,
        extra_lines=int(bool(scenario.note)),
    )
    return explorer


def _walk(valley: Valley, eta: float, start: Vector, slope: Callable[..., Vector]) -> Matrix:
    """Descent along the student's gradient."""
    thetas = [start]
    for _ in range(STEPS):
        thetas.append(thetas[-1] - eta * slope(thetas[-1], valley.X, valley.y))
    return np.clip(thetas, -1e9, 1e9)


def _verdict(run: Run, lowest: float) -> str:
    """How the whole run goes."""
    gaps, rose = run.losses - lowest, (np.diff(run.losses) > 1e-9).any()
    if run.ending is Ending.NO_FINITE_OPTIMUM:
        return "A line separates the classes, wholly or in part, so J has no minimum to reach."
    if run.ending is Ending.OSCILLATING:
        return "This run oscillates: its steps jump across the valley and do not settle."
    if gaps[-1] < 0.001:
        arrival = int(np.flatnonzero(np.r_[True, gaps >= 0.001])[-1])
        first = "overshoots at first, but stays" if rose else "is"
        return f"This run {first} within 0.001 of the minimum from step {arrival}."
    if rose:
        return f"This run overshoots, and after {run.steps} steps is still on its way back."
    pace = "far too slow" if gaps[-1] > 0.1 else "slow"
    return f"This run is safe but {pace}: after {run.steps} steps it is still going down."
