"""Chapter 05: the learning rate, the features' scale, Newton's method and separable data."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from lrcore import data
from lrcore.live import Explorer, Panels, Pointer, choice, int_slider, log_slider, remembered
from lrcore.maths import Ending, Run, add_intercept, gradient_descent, losses, newton, optimum
from lrcore.maths.features import Scaler, standardise
from lrcore.maths.types import Matrix, Vector
from lrcore.panels import landscape, loss_curve, plane
from lrcore.panels.palette import BEST, GUIDE, MODEL, NOW, RIVAL, YOURS, class_keys, key
from lrcore.practice.trial import Trial, try_out

__all__ = ["descent", "raw_or_standardised", "newton_race", "separable"]

STEPS = 100
START = (0.0, -2.0, 1.0)  # a poor guess, so that there is something to watch
STANDARDISED_NAMES = ("bill depth (standardised)", "body mass (standardised)")


class _Penguins:
    """The standardised penguins, and the map of J that the figures share."""

    def __init__(self) -> None:
        self.birds = data.penguins()
        self.features, self.y = standardise(self.birds.X), self.birds.y
        self.X = add_intercept(self.features)
        best = optimum(self.features, self.y)
        self.best, self.lowest = best.theta, best.losses[-1]

    def descend(self, eta: float, start: tuple[float, ...] = START, steps: int = STEPS) -> Run:
        return gradient_descent(self.X, self.y, eta, steps, start=np.array(start))

    def setup_map(self, panels: Panels) -> None:
        def height(w: Matrix) -> Vector:
            return losses(np.insert(w, 0, self.best[0], axis=1), self.X, self.y)

        labels = ("w₁ (bill depth)", "w₂ (body mass)")
        landscape.setup(panels["map"], height, ((-4, 11), (-3, 11)), labels, self.best[1:])


@dataclass(frozen=True)
class Descent:
    eta: float
    step: int  # never past the end of the run
    run: Run
    pinned: tuple[float, Run] | None
    yours: Trial | None


def descent(gradient: Callable[..., Any] | None = None) -> Explorer:
    """Boundary, loss curve and path of one run. Your own `gradient` runs beside the right one."""
    penguins = _Penguins()
    X, y = penguins.X, penguins.y
    descend = remembered(penguins.descend)
    start, pinned = START, None

    @remembered
    def descend_your_way(eta: float, start: tuple[float, ...]) -> Trial | None:
        def walk(slope: Callable[..., Vector]) -> Matrix:
            thetas = [np.array(start)]
            for _ in range(STEPS):
                thetas.append(thetas[-1] - eta * slope(thetas[-1], X, y))
            return np.clip(thetas, -1e9, 1e9)

        return try_out(gradient, (3,), walk) if gradient else None

    def compute(eta: float, step: int) -> Descent:
        run = descend(eta, start)
        return Descent(eta, min(step, run.steps), run, pinned, descend_your_way(eta, start))

    def setup(panels: Panels) -> None:
        plane.setup(panels["data"], penguins.features, STANDARDISED_NAMES)
        loss_curve.setup(panels["loss"], STEPS, top=2, lowest=penguins.lowest)
        penguins.setup_map(panels)
        panels["data"].set_title("The boundary")
        panels["loss"].set_title("The loss")
        panels["map"].set_title("The path (click to move it)")

    def show(panels: Panels, thetas: Matrix, J: Vector, style: dict[str, Any]) -> None:
        plane.boundary(panels["data"], thetas[-1], style=style)
        loss_curve.curve(panels["loss"], J, style)
        landscape.path(panels["map"], thetas[:, 1:], style)

    def draw(panels: Panels, state: Descent) -> None:
        so_far = slice(state.step + 1)
        theta = state.run.thetas[state.step]
        plane.shade(panels["data"], theta)
        plane.samples(panels["data"], penguins.features, y)
        if state.pinned:
            show(panels, state.pinned[1].thetas[so_far], state.pinned[1].losses[so_far], RIVAL)
        show(panels, state.run.thetas[so_far], state.run.losses[so_far], MODEL)
        if (yours := _usable(state.yours)) is not None:
            show(panels, yours[so_far], losses(yours[so_far], X, y), YOURS)
        loss_curve.now(panels["loss"], state.step, state.run.losses[state.step])
        landscape.now(panels["map"], theta[1:])

    def describe(state: Descent) -> str:
        J = state.run.losses[state.step]
        words = f"η = {state.eta:.3g}, step {state.step}: J = {J:.3f}"
        words += f" (the minimum is {penguins.lowest:.3f}). "
        if state.yours is None:
            words += _verdict(state.run, penguins.lowest)
        elif (yours := _usable(state.yours)) is not None:
            own = float(losses(yours[state.step], X, y))
            same = np.allclose(yours[: state.step + 1], state.run.thetas[: state.step + 1], 0, 1e-3)
            words += f"Your gradient gives J = {own:.3f}"
            words += ", on the same path." if same else ", on a different path."
            words += " It is climbing." if own > state.run.losses[0] + 1e-9 else ""
        else:
            words += state.yours.problem or "Your gradient returned NaN, so it has no path."
        if state.pinned:
            eta, run = state.pinned
            words += f" Pinned: η = {eta:.3g}, J = {run.losses[min(state.step, run.steps)]:.3f}."
        return words

    def pin() -> None:
        nonlocal pinned
        pinned = explorer.state.eta, explorer.state.run

    def move_start(pointer: Pointer) -> None:
        nonlocal start
        if pointer.panel == "map":
            start = (0.0, pointer.x, pointer.y)

    def forget() -> None:
        nonlocal start, pinned
        start, pinned = START, None

    explorer = Explorer(
        controls={
            "eta": log_slider("eta (η)", 1, 0.01, 100),
            "step": int_slider("step", STEPS, 0, STEPS),
        },
        compute=compute,
        panels=("data", "loss", "map"),
        setup=setup,
        draw=draw,
        describe=describe,
        legend=[
            *class_keys(penguins.birds.class_names),
            key("this run", MODEL),
            key("pinned run", RIVAL),
            *([key("your gradient", YOURS)] if gradient else []),
            key("minimum", BEST),
        ],
        play="step",
        presets={"too slow": {"eta": 0.02}, "about right": {"eta": 5}, "oscillates": {"eta": 25}},
        actions={"Pin this run": pin},
        on_pointer=move_start,
        on_reset=forget,
    )
    return explorer


def _usable(trial: Trial | None) -> Matrix | None:
    if trial is None or trial.values is None or np.isnan(trial.values).any():
        return None
    return trial.values


def _verdict(run: Run, lowest: float) -> str:
    """How the whole run goes."""
    gap, rose = run.losses[-1] - lowest, (np.diff(run.losses) > 1e-9).any()
    if run.ending is Ending.OSCILLATING:
        return "This run oscillates: its steps jump across the valley and do not settle."
    if gap < 0.001:
        arrival = int(np.flatnonzero(np.r_[True, run.losses - lowest >= 0.001])[-1])
        first = "overshoots at first, but stays" if rose else "is"
        return f"This run {first} within 0.001 of the minimum from step {arrival}."
    if rose:
        return f"This run overshoots, and after {run.steps} steps is still on its way back."
    pace = "far too slow" if gap > 0.1 else "slow"
    return f"This run is safe but {pace}: after {run.steps} steps it is still going down."


def raw_or_standardised() -> Explorer:
    """One learning rate on the same penguins, in their own units and standardised."""
    penguins = _Penguins()
    measured, y = penguins.birds.X, penguins.y
    scaler = Scaler.fit(measured)

    def compute(eta: float, grams: int) -> tuple[float, Run, Run, int]:
        raw = gradient_descent(add_intercept(measured / [1, grams]), y, eta, STEPS)
        return eta, raw, penguins.descend(eta, start=(0, 0, 0)), grams

    def setup(panels: Panels) -> None:
        plane.setup(panels["data"], measured, penguins.birds.feature_names)
        plane.samples(panels["data"], measured, y)
        loss_curve.setup(panels["loss"], STEPS, top=1.2, lowest=penguins.lowest)
        panels["data"].set_title(f"The boundaries after {STEPS} steps")
        panels["loss"].set_title("The loss, from θ = 0")

    def draw(panels: Panels, state: tuple[float, Run, Run, int]) -> None:
        _, raw, standardised, grams = state
        w = standardised.theta[1:] / scaler.scale
        plane.boundary(panels["data"], np.r_[standardised.theta[0] - w @ scaler.mean, w])
        plane.boundary(panels["data"], raw.theta / [1, 1, grams], style=RIVAL)
        loss_curve.curve(panels["loss"], standardised.losses)
        loss_curve.curve(panels["loss"], raw.losses, RIVAL)
        loss_curve.now(panels["loss"], raw.steps, raw.losses[-1], RIVAL)
        loss_curve.now(panels["loss"], standardised.steps, standardised.losses[-1])

    def describe(state: tuple[float, Run, Run, int]) -> str:
        eta, raw, standardised, grams = state
        jumps = (np.diff(raw.losses) > 1e-9).any()
        fate = "its steps overshoot" if jumps else "its steps are safe but get almost nowhere"
        off_chart = " (off the chart)" if raw.losses[-1] > 1.2 else ""
        scores = add_intercept(measured / [1, grams]) @ raw.theta
        if len(set(scores >= 0)) == 1:
            fate += f", and it calls every bird {penguins.birds.class_names[int(scores[0] >= 0)]}"
        return (
            f"η = {eta:.3g}. The raw run ends at J = {raw.losses[-1]:,.3f}{off_chart}: {fate}. "
            f"The standardised run ends at J = {standardised.losses[-1]:.3f}. "
            f"The minimum is {penguins.lowest:.3f} for both."
        )

    return Explorer(
        controls={
            "eta": log_slider("eta (η)", 1, 1e-8, 10),
            "grams": choice("raw mass in", {"kilograms": 1000, "grams": 1}),
        },
        compute=compute,
        panels=("data", "loss"),
        setup=setup,
        draw=draw,
        describe=describe,
        legend=[
            *class_keys(penguins.birds.class_names),
            key("standardised", MODEL),
            key("raw", RIVAL),
            key("minimum", GUIDE),
        ],
        presets={
            "safe for grams": {"eta": 2e-7, "grams": 1},
            "good for standardised": {"eta": 2.5, "grams": 1},
        },
    )


def newton_race() -> Explorer:
    """Newton's method and gradient descent from the same start."""
    penguins, steps, floor = _Penguins(), 30, 1e-11
    second_order = newton(penguins.X, penguins.y, start=np.array(START))
    descend = remembered(penguins.descend)

    def compute(eta: float, step: int) -> tuple[float, int, Run, Run]:
        return eta, step, descend(eta, START, steps).cut_to(step), second_order.cut_to(step)

    def gaps(run: Run) -> Vector:
        return np.maximum(run.losses - penguins.lowest, floor)

    def setup(panels: Panels) -> None:
        penguins.setup_map(panels)
        panels["map"].set_title("The paths")
        panels["gap"].set(xlim=(-1, steps + 1), ylim=(floor / 5, 50), yscale="log", xlabel="step")
        panels["gap"].set(ylabel="J − minimum", yticks=[1e-9, 1e-6, 1e-3, 1])
        panels["gap"].set_title("How much loss is left to lose")

    def draw(panels: Panels, state: tuple[float, int, Run, Run]) -> None:
        for run, style in zip(state[2:], (MODEL, RIVAL), strict=True):
            landscape.path(panels["map"], run.thetas[:, 1:], style)
            panels["map"].plot(*run.theta[1:], "o", ms=7, color=style["color"])
            panels["gap"].plot(gaps(run), **style, marker="o", ms=4)

    def describe(state: tuple[float, int, Run, Run]) -> str:
        eta, step, first_order, newtons = state
        arrived = newtons.ending is Ending.CONVERGED
        fate = (
            f"arrived at step {newtons.steps}" if arrived else f"is {gaps(newtons)[-1]:.1g} above"
        )
        return (
            f"Step {step}. Descent with η = {eta:.3g} is {gaps(first_order)[-1]:.1g} above the "
            f"minimum. Newton's method, which has no η to choose, {fate}."
        )

    return Explorer(
        controls={
            "eta": log_slider("eta (η)", 2.5, 0.1, 30),
            "step": int_slider("step", steps, 0, steps),
        },
        compute=compute,
        panels=("map", "gap"),
        setup=setup,
        draw=draw,
        describe=describe,
        legend=[key("descent", MODEL), key("Newton", RIVAL), key("minimum", BEST)],
        play="step",
    )


def separable() -> Explorer:
    """With a clean gap between the classes the weights never stop growing."""
    steps, eta = 1600, 4.0
    clouds = data.blobs(n=40, separation=5, seed=3)
    features = standardise(clouds.X)
    deepest = np.argmin(np.linalg.norm(features - features[clouds.y == 0].mean(axis=0), axis=1))
    labels = {False: clouds.y, True: np.where(np.arange(40) == deepest, 1, clouds.y)}

    @remembered
    def descend(stray: bool) -> Run:
        return gradient_descent(add_intercept(features), labels[stray], eta, steps)

    def compute(step: int, stray: bool) -> tuple[int, bool, Matrix, Vector]:
        run = descend(stray)
        so_far = np.minimum(np.arange(step + 1), run.steps)  # a run that has converged stays put
        return step, stray, run.thetas[so_far], run.losses[so_far]

    def setup(panels: Panels) -> None:
        plane.setup(panels["data"], features, ("x₁", "x₂"))
        for name, label in (("loss", "loss J"), ("size", "‖w‖")):
            panels[name].set(xlim=(-40, steps + 40), xticks=[0, 800, 1600])
            panels[name].set(xlabel="step", ylabel=label)
        panels["loss"].set(yscale="log", ylim=(4e-4, 1), title="The loss")
        panels["size"].set(ylim=(0, 14), title="The length of w")
        panels["data"].set_title("The boundary")

    def draw(panels: Panels, state: tuple[int, bool, Matrix, Vector]) -> None:
        step, stray, thetas, J = state
        plane.shade(panels["data"], thetas[-1])
        plane.samples(panels["data"], features, labels[stray])
        plane.boundary(panels["data"], thetas[-1])
        for name, values in (("loss", J), ("size", np.linalg.norm(thetas[:, 1:], axis=1))):
            panels[name].plot(values, **MODEL)
            panels[name].plot(step, values[-1], **NOW)

    def describe(state: tuple[int, bool, Matrix, Vector]) -> str:
        step, stray, thetas, J = state
        endless = descend(stray).ending is Ending.NO_FINITE_OPTIMUM
        fate = (
            "A line separates the classes, so a longer w always lowers J: there is no minimum."
            if endless
            else "One stray sample makes a long w costly, so J has a minimum and the run settles."
        )
        return (
            f"Step {step}: J = {J[-1]:.2g} and ‖w‖ = {np.linalg.norm(thetas[-1, 1:]):.2f}. {fate}"
        )

    return Explorer(
        controls={
            "step": int_slider("step", 400, 0, steps, step=10),
            "stray": choice("data", {"a clean gap": False, "one stray": True}),
        },
        compute=compute,
        panels=("data", "loss", "size"),
        setup=setup,
        draw=draw,
        describe=describe,
        legend=class_keys(clouds.class_names),
        play="step",
    )
