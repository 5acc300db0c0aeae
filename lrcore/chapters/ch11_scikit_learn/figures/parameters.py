"""scikit-learn's parameters, and lrcore's answer beside each fit."""

from functools import partial
from typing import Any

import numpy as np

from lrcore import data
from lrcore.chapters.ch11_scikit_learn.figures.fitting import fitted, theta_of
from lrcore.live import Explorer, Panels, choice, int_slider, log_slider, remembered
from lrcore.maths import balanced_weights, optimum, standardise
from lrcore.maths.types import Vector
from lrcore.panels import plane
from lrcore.panels.frames import Scale, chart, titled
from lrcore.panels.palette import GOLD, MODEL, RIVAL, class_keys, key, varied
from lrcore.panels.scoring import scores
from lrcore.writing import significant, vector

_NEWTONS = ("newton-cholesky", "newton-cg", "newton-cd", "newton-cd-gram")
SOLVERS = ("auto", "lbfgs", *_NEWTONS, "sag", "saga")
_THEIRS = varied(MODEL, linewidth=4)
_OURS = varied(RIVAL, color=GOLD, linewidth=1.8)  # still seen when it lies on top of theirs
_THEIR_MARK = {"marker": "s", "ms": 12, "color": _THEIRS["color"], "ls": ""}
_OUR_MARK = {"marker": "o", "ms": 7, "mfc": GOLD, "mec": _THEIRS["color"], "ls": ""}


class Hundred:
    """Seventy females and thirty males, so that class weights matter, and lrcore's fits of them."""

    def __init__(self) -> None:
        birds, rng = data.penguins(), np.random.RandomState(0)
        sexes = [rng.permutation(np.flatnonzero(birds.y == label)) for label in (0, 1)]
        rows = np.r_[sexes[0][:70], sexes[1][:30]]
        self.X, self.y, self.names = standardise(birds.X[rows]), birds.y[rows], birds.class_names
        self.theta = remembered(self._theta)

    def _theta(self, alpha: float, l1_ratio: float, balanced: bool) -> Vector:
        weights = balanced_weights(self.y) if balanced else None
        return optimum(self.X, self.y, alpha, "l1" if l1_ratio else "l2", weights).theta


class Comparison:
    """`theirs` is None if scikit-learn refuses the settings, and `ours` for a mixed penalty."""

    def __init__(self, birds: Hundred, balanced: bool, **settings: Any) -> None:
        self.features, self.y = birds.X, birds.y
        self.settings = {k: settings[k] for k in ("alpha", "l1_ratio", "solver", "max_iter")}
        if balanced:
            self.settings["class_weight"] = "balanced"
        if settings["solver"] in ("sag", "saga"):
            self.settings["random_state"] = 0
        self.theirs, self.refusal, self.warned = None, "", False
        try:
            model, self.warned = fitted(birds.X, birds.y, **self.settings)
            self.theirs = theta_of(model)
        except ValueError as error:
            self.refusal = str(error)
        l1_ratio = settings["l1_ratio"]
        self.alpha = settings["alpha"] / ((1 if l1_ratio else 2) * len(birds.y))
        self.ours = birds.theta(self.alpha, l1_ratio, balanced) if l1_ratio in (0, 1) else None

    @property
    def call(self) -> str:
        arguments = ", ".join(f"{name}={value!r}" for name, value in self.settings.items())
        return f"LogisticRegression({arguments})".replace("'", '"')

    def draw(self, panels: Panels) -> None:
        theirs = self.theirs
        if theirs is not None:
            plane.shade(panels["data"], theirs)
        plane.samples(panels["data"], self.features, self.y)
        for theta, line, mark in ((theirs, _THEIRS, _THEIR_MARK), (self.ours, _OURS, _OUR_MARK)):
            if theta is not None:
                plane.boundary(panels["data"], theta, style=line)
                shown = np.clip(theta, *panels["theta"].get_ylim())  # sag can overshoot the panel
                panels["theta"].plot(range(3), shown, clip_on=False, **mark)


def parameter_explorer() -> Explorer:
    """Set scikit-learn's parameters, read off the call, and compare with lrcore's optimum."""
    birds, names = Hundred(), ("bill depth (standardised)", "body mass (standardised)")
    parts = Scale("", (-0.6, 2.6), dict(enumerate(["b", "w₁ (depth)", "w₂ (mass)"])))
    return Explorer(
        controls={
            "alpha": log_slider("alpha", 1, 0.001, 1000),
            "max_iter": int_slider("max_iter", 100, 1, 200),
            "l1_ratio": choice("l1_ratio", {"0 (L2)": 0, "0.5": 0.5, "1 (L1)": 1}),
            "solver": choice("solver", SOLVERS),
            "balanced": choice("class_weight", {"None": False, "balanced": True}),
        },
        compute=partial(Comparison, birds),
        panels={
            "data": titled("The boundaries", plane.setup, birds.X, names),
            "theta": chart("θ", parts, Scale("value", (-3.5, 6.5), guide=0)),
        },
        describe=lambda state: f"{state.call}\n{_verdict(state)}",
        legend=[
            *class_keys(birds.names),
            key("scikit-learn", _THEIR_MARK | {"ms": 9}),
            key("lrcore", _OUR_MARK),
        ],
        presets={
            "strong L2": {"alpha": 20},
            "L1 drops a weight": {"alpha": 20, "l1_ratio": 1, "balanced": True},
            "stopped early": {"max_iter": 2},
        },
        extra_lines=1,
    )


def _verdict(state: Comparison) -> str:
    if state.theirs is None:
        return f"scikit-learn refuses this call: {state.refusal}"
    words = f"θ = {vector(state.theirs)}. "
    if (scores(state.theirs, state.features) < 0).all():
        words += "Every bird is called female. "
    if state.warned:
        words += "scikit-learn warns that it has not converged: raise max_iter. "
    if state.ours is None:
        return words + "lrcore has no mixed penalty to compare it with."
    words += f"lrcore, with α = {significant(state.alpha)}, "
    if np.abs(state.theirs - state.ours).max() < 0.02:
        return words + "agrees to within 0.02."
    words += f"finds {vector(state.ours)}."
    if state.warned:
        return words
    return words + " scikit-learn's stopping rule ended its run short of the optimum."
