"""The sigmoid itself, and what a weight and an intercept do to it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from lrcore import data, maths
from lrcore.chapters import own_curve
from lrcore.chapters.ch01_sigmoid.figures.probability import heights, probability
from lrcore.live import Explorer, Panels, choice, slider
from lrcore.maths import optimum, standardise
from lrcore.panels import plane
from lrcore.panels.frames import Scale, chart
from lrcore.panels.palette import GUIDE, MODEL, NOW, SHARE, YOURS, class_keys, key, varied
from lrcore.practice.trial import Trial, try_out
from lrcore.writing import written

MIRROR = varied(NOW, mfc="white")
BAND = 300  # grams
SCORES = np.linspace(-6, 6, 241)
GRID = np.linspace(-3, 3, 241)
MASS = Scale("body mass x (standardised)", (-3, 3))


def _setup_curves(trial: Trial | None, panels: Panels) -> None:
    """The probability and the odds, under those that the student's function gave."""
    score = Scale("score z", (-6.3, 6.3))
    chart("The probability, σ(z)", score, probability("probability p"))(panels["p"])
    panels["p"].hlines([0, 0.5, 1], -7, 7, **GUIDE)
    panels["p"].plot(SCORES, maths.sigmoid(SCORES), **MODEL)
    up = Scale("odds, p / (1 − p)", (1e-3, 1e3), [0.01, 0.1, 1, 10, 100], log=True, guide=1)
    chart("The odds, on a log scale", score, up)(panels["odds"])
    panels["odds"].plot(SCORES, np.exp(SCORES), **MODEL)
    if trial and trial.values is not None:
        own_curve.draw(panels["p"], SCORES, trial.values)
        with np.errstate(all="ignore"):  # what is not a probability has no odds
            odds = trial.values / (1 - trial.values)
        own_curve.draw(panels["odds"], SCORES, np.where(odds > 0, odds, np.nan))


def sigmoid_curve(sigmoid: Callable[..., Any] | None = None) -> Explorer:
    """One score as a probability and as odds. Your own `sigmoid` is drawn beside the right one."""
    right = maths.sigmoid(SCORES)
    trial = try_out(sigmoid, SCORES.shape, lambda function: function(SCORES)) if sigmoid else None

    def draw(panels: Panels, z: float) -> None:
        for score, style in ((-z, MIRROR), (z, NOW)):
            panels["p"].plot(score, maths.sigmoid(score), **style)
            panels["odds"].plot(score, np.exp(score), **style)

    def describe(z: float) -> str:
        p = maths.sigmoid(z)
        odds = f"{np.exp(z):.3g} to 1" if z >= 0 else f"1 to {np.exp(-z):.3g}"
        words = f"A score of {written(z)} gives p = {p:.3f}, or odds of {odds}. "
        if trial is None:
            return words + f"The opposite score gives {1 - p:.3f}, and the two add up to 1."
        return words + own_curve.verdict(trial, right, lambda at: f"z = {written(SCORES[at])}")

    return Explorer(
        controls={"z": slider("score z", 2, -6, 6, 0.05)},
        compute=lambda z: z,
        panels=("p", "odds"),
        draw=draw,
        describe=describe,
        legend=[
            key("z", NOW),
            key("−z", MIRROR),
            *([key("the sigmoid", MODEL), key("your function", YOURS)] if sigmoid else []),
        ],
        drags=dict.fromkeys(("p", "odds"), ("z", None)),
        extra_lines=1 if sigmoid else 0,
        setup=partial(_setup_curves, trial),
    )


class Flock:
    """Some penguins by standardised body mass, with the share of males in each band of mass."""

    def __init__(self, species: str | None) -> None:
        birds = data.penguins("body_mass_g", species=species)
        self.grams, self.y, self.class_names = birds.X[:, 0], birds.y, birds.class_names
        self.x = standardise(self.grams)
        self.places = np.column_stack([self.x, heights(self.y)])
        band = (self.grams - self.grams.min()) // BAND
        members = [band == number for number in np.unique(band)]
        self.shares = np.array([(self.x[rows].mean(), self.y[rows].mean()) for rows in members])
        b, w = (optimum(self.x[:, None], self.y).theta * 20).round() / 20
        self.best = {"b": float(b), "w": float(w)}  # at the sliders' nearest notches


@dataclass(frozen=True)
class Curve:
    b: float
    w: float
    flock: Flock

    def draw(self, panels: Panels) -> None:
        plane.samples(panels["p"], self.flock.places, self.flock.y)
        panels["p"].plot(*self.flock.shares.T, **SHARE)
        panels["z"].plot([-3, 3], [self.b - 3 * self.w, self.b + 3 * self.w], **MODEL)
        panels["p"].plot(GRID, maths.sigmoid(self.b + self.w * GRID), **MODEL)
        if self.w:
            panels["z"].plot(-self.b / self.w, 0, **NOW)
            panels["p"].plot(-self.b / self.w, 0.5, **NOW)

    def __str__(self) -> str:
        w, b = self.w, self.b
        words = f"With w = {written(w)} and b = {written(b)}, "
        if abs(w) < 1e-9:
            return words + f"mass is ignored: every bird gets p = {maths.sigmoid(b):.2f}."
        middle = -b / w
        mass = (self.flock.grams.mean() + middle * self.flock.grams.std()) / 1000
        place = f"a mass of {mass:.2f} kg" if abs(middle) <= 3 else "off the chart"
        side = "at" if b == 0 else "left of" if middle < 0 else "right of"
        return (
            f"{words}p {'rises' if w > 0 else 'falls'} as the birds get heavier. The curve passes "
            f"0.5 {side} the average bird: x = {written(middle)}, which is {place}."
        )


def slope_and_shift() -> Explorer:
    """What the weight and the intercept do to the S-curve, on the penguins' body mass."""
    flocks = {"gentoos": Flock("Gentoo"), "all species": Flock(None)}
    score = Scale("score z", (-8, 8), [-8, -4, 0, 4, 8], guide=0)
    p = probability("probability of male", guide=0.5)
    return Explorer(
        controls={
            "w": slider("weight w", 2, -10, 10, 0.05),
            "b": slider("intercept b", 0, -6, 6, 0.05),
            "birds": choice("birds", list(flocks)),
        },
        compute=lambda w, b, birds: Curve(b, w, flocks[birds]),
        panels={
            "z": chart("The score is a line: b + wx", MASS, score),
            "p": chart("The sigmoid bends it: σ(z)", MASS, p),
        },
        legend=[
            *class_keys(flocks["gentoos"].class_names),
            key(f"share male, in {BAND} g bands", SHARE),
            key("z = 0, p = 0.5", NOW),
        ],
        presets={
            "best fit": flocks["gentoos"].best,
            "steep": {"w": 10},
            "backwards": {"w": -2},
            "best for all species": flocks["all species"].best | {"birds": "all species"},
        },
    )
