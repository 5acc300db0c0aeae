"""Two ways in which unscaled features trip scikit-learn up."""

from functools import partial

import numpy as np
from numpy.typing import NDArray

from lrcore import data
from lrcore.chapters.ch11_scikit_learn.figures.fitting import fitted, theta_of
from lrcore.live import Explorer, Panels, log_slider
from lrcore.maths import optimum
from lrcore.maths.types import Matrix, Vector
from lrcore.panels import plane
from lrcore.panels.frames import titled
from lrcore.panels.palette import MODEL, RIVAL, class_keys, key
from lrcore.panels.scoring import accuracy
from lrcore.writing import written

_NAMES = ("bill depth (mm)", "body mass (kg)")


class InUnits:
    """The default model when bill depth is in units of so many mm. θ is given per mm."""

    def __init__(self, measured: Matrix, y: NDArray, unpenalised: Vector, unit: float) -> None:
        self.unit, self.unpenalised = unit, unpenalised
        self.theta = theta_of(fitted(measured / [unit, 1], y)[0]) / [1, unit, 1]
        self.score = accuracy(self.theta, measured, y)
        self.unpenalised_score = accuracy(unpenalised, measured, y)

    def draw(self, panels: Panels) -> None:
        plane.boundary(panels["main"], self.theta)
        plane.boundary(panels["main"], self.unpenalised, style=RIVAL)

    def __str__(self) -> str:
        return (
            f"With bill depth in units of {self.unit:g} mm, the default model gives it a weight of "
            f"{self.theta[1]:.2f} per mm and gets {self.score:.0%} right. With no penalty it is "
            f"{self.unpenalised[1]:.2f} per mm and {self.unpenalised_score:.0%}, in any unit."
        )


def changing_units() -> Explorer:
    """The default model on the same penguins, as the unit of bill depth grows from 1 mm to 1 m."""
    birds = data.penguins()
    measured, y = birds.X / [1, 1000], birds.y
    return Explorer(
        controls={"unit": log_slider("unit (mm)", 1, 1, 1000)},
        compute=partial(InUnits, measured, y, optimum(measured, y).theta),
        panels={"main": titled("The same birds in any unit", plane.setup, measured, _NAMES)},
        legend=[
            *class_keys(birds.class_names),
            key("scikit-learn's default", MODEL),
            key("no penalty", RIVAL),
        ],
        presets={"millimetres": {"unit": 1}, "centimetres": {"unit": 10}, "metres": {"unit": 1000}},
        setup=lambda panels: plane.samples(panels["main"], measured, y),
    )


class Liblinear:
    """liblinear's θ, beside `ours`, whose intercept is not penalised."""

    def __init__(self, features: Matrix, y: NDArray, ours: Vector, scaling: float) -> None:
        # What the deprecated solver minimises: b's column is penalised with the others.
        columns = np.column_stack([np.full(len(y), scaling), features])
        model, _ = fitted(columns, y, fit_intercept=False, solver="newton-cholesky", tol=1e-8)
        self.features, self.y, self.ours = features, y, ours
        self.scaling, self.theta = scaling, model.coef_[0] * [scaling, 1, 1]

    def draw(self, panels: Panels) -> None:
        plane.model(panels["main"], self.theta, self.features, self.y)
        plane.boundary(panels["main"], self.ours, style=RIVAL)

    def __str__(self) -> str:
        scaling, theta = self.scaling, self.theta
        right = [accuracy(each, self.features, self.y) for each in (theta, self.ours)]
        return (
            f"With intercept_scaling={scaling:g}, liblinear finds b = {written(theta[0], 1)} and "
            f"gets {right[0]:.0%} right. With no penalty on the intercept, "
            f"b = {written(self.ours[0], 1)} and {right[1]:.0%} are right."
        )


def penalised_intercept() -> Explorer:
    """liblinear on features far from 0, where the intercept has to be large."""
    birds = data.penguins()
    features, y = birds.X / [1, 1000], birds.y
    ours = optimum(features, y, alpha=1 / (2 * len(y))).theta
    return Explorer(
        controls={"scaling": log_slider("scaling", 1, 0.1, 100)},
        compute=partial(Liblinear, features, y, ours),
        panels={"main": titled("Both models have alpha=1", plane.setup, features, _NAMES)},
        legend=[
            *class_keys(birds.class_names),
            key("liblinear", MODEL),
            key("intercept not penalised", RIVAL),
        ],
    )
