"""How far the weight on a gentoo's mass can be trusted: under luck, and beside a near-copy."""

from functools import partial
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

from lrcore import data
from lrcore.live import Explorer, Panels, choice, log_slider, slider
from lrcore.maths import optimum, sigmoid
from lrcore.maths.types import Matrix, Vector
from lrcore.panels.frames import Scale, chart
from lrcore.panels.lines import joined
from lrcore.panels.palette import GREY, GUIDE, HELD_OUT, MODEL, NOW, PURPLE, key, varied
from lrcore.writing import written

_THIN = varied(MODEL, linewidth=0.9)
_MASSES = np.linspace(44, 58, 29)
_MASS = Scale("body mass (kg)", (44, 58), {45: "4.5", 50: "5", 55: "5.5"})
_P = Scale("p (male)", (-0.02, 1.02), [0, 0.5, 1])
COUNT, SHOWN = 100, 12  # of the studies
TRUE_STYLE = varied(HELD_OUT, zorder=4)
HIT = varied(MODEL, color=GREY, linewidth=1.3, solid_capstyle="butt")  # it ends where it should
MISS = varied(HIT, color=PURPLE, linewidth=2.8)
FITS, FIT_STYLE = 6, varied(NOW, ms=7)


def _gentoos() -> tuple[Vector, NDArray, Vector]:
    """Each gentoo's mass in hundreds of grams, its label, and the θ that fits them."""
    birds = data.penguins("body_mass_g", species="Gentoo")
    return birds.X[:, 0] / 100, birds.y, optimum(birds.X / 100, birds.y).theta


def _study(mass: Vector, truth: Vector, birds: int) -> tuple[Matrix, Vector]:
    """θ and the weight's standard error, from each study of so many birds."""
    rng, thetas, errors = np.random.default_rng(5), [], []  # about 5 misses, as is typical
    for _ in range(COUNT):
        x = rng.choice(mass, birds)
        run = optimum(x[:, None], rng.random(birds) < sigmoid(truth[0] + truth[1] * x))
        thetas.append(run.theta)
        # A study whose sexes do not overlap sets no limit on the weight.
        errors.append(np.inf if run.standard_errors is None else run.standard_errors[1])
    return np.array(thetas), np.array(errors)


class Studies:
    def __init__(
        self, truth: Vector, thetas: Matrix, errors: Vector, level: float, birds: int
    ) -> None:
        self.truth, self.thetas, self.level, self.birds = truth, thetas, level, birds
        self.reach = NormalDist().inv_cdf(0.5 + level / 200) * errors  # half of each interval
        self.caught = np.abs(thetas[:, 1] - truth[1]) <= self.reach

    def draw(self, panels: Panels) -> None:
        truth = self.truth
        b, w = self.thetas.T
        curves = sigmoid(b[:SHOWN, None] + w[:SHOWN, None] * _MASSES)
        panels["curves"].plot(*joined(_MASSES, curves), **varied(_THIN, color=GREY))
        panels["curves"].plot(_MASSES, sigmoid(truth[0] + truth[1] * _MASSES), **TRUE_STYLE)
        places, ends = np.arange(1, COUNT + 1), w[:, None] + np.outer(self.reach, [-1, 1])
        for rows, style in ((self.caught, HIT), (~self.caught, MISS)):
            panels["intervals"].plot(*joined(places[rows, None], ends[rows].clip(-1, 4)), **style)
        panels["intervals"].plot([-1, COUNT + 2], [truth[1]] * 2, **varied(TRUE_STYLE, linewidth=1))

    def __str__(self) -> str:
        return (
            f"{COUNT} studies of {self.birds:,} birds each. {self.caught.sum()} of their "
            f"{self.level:g}% intervals catch the true weight, {self.truth[1]:.2f}. "
            f"A typical interval reaches {np.median(self.reach):.2f} to either side."
        )


def repeated_studies() -> Explorer:
    """A hundred studies of a world whose true weight is known, each with its own interval."""
    mass, _, truth = _gentoos()
    studies = {birds: _study(mass, truth, birds) for birds in (83, 333, 1332)}
    study, weight = Scale("study", (-1, COUNT + 2)), Scale("w (per 100 g)", (-0.3, 3.3), range(4))
    return Explorer(
        controls={
            "level": slider("level (%)", 95, 50, 99.5, 0.5),
            "birds": choice("birds a study", {f"{birds:,}": birds for birds in studies}, 333),
        },
        compute=lambda level, birds: Studies(truth, *studies[birds], level, birds),
        panels={
            "curves": chart(f"The first {SHOWN} fits", _MASS, _P),
            "intervals": chart("The intervals", study, weight),
        },
        legend=[key("the truth", TRUE_STYLE), key("a study", HIT), key("a miss", MISS)],
    )


class Twins:
    """A fit for each new set of weighing errors. `alone` is θ with one scale."""

    def __init__(self, mass: Vector, y: NDArray, alone: Vector, error: float, alpha: float) -> None:
        errors = error / 100 * np.random.default_rng(0).standard_normal((FITS, len(y)))
        tables = (np.column_stack([mass, mass + row]) for row in errors)
        start = np.r_[alone[0], alone[1] / 2, alone[1] / 2]
        self.error, self.alpha = error, alpha
        self.thetas = np.array([optimum(table, y, alpha, start=start).theta for table in tables])

    def draw(self, panels: Panels) -> None:
        b, w1, w2 = self.thetas.T
        panels["weights"].plot(w1, w2, **FIT_STYLE)
        curves = sigmoid(b[:, None] + np.outer(w1 + w2, _MASSES))
        panels["curves"].plot(*joined(_MASSES, curves), **_THIN)

    def __str__(self) -> str:
        alpha, error = self.alpha, self.error
        b, w1, w2 = self.thetas.T
        p = sigmoid(b + 50 * (w1 + w2))
        return (
            f"The scales differ by about {error:g} g, and α = {alpha:g}. Across the fits, w₁ "
            f"runs from {written(w1.min())} to {written(w1.max())}, and w₁ + w₂ from "
            f"{min(w1 + w2):.2f} to {max(w1 + w2):.2f}. A bird of 5 kg on both scales gets p from "
            f"{p.min():.2f} to {p.max():.2f}."
        )


def twin_features() -> Explorer:
    """Body mass from two scales that nearly agree, with new weighing errors for each fit."""
    mass, y, alone = _gentoos()
    ends, labels = (-11, 11), ("w₁ (first scale)", "w₂ (second scale)")
    w1, w2 = (Scale(label, ends, [-10, 0, 10]) for label in labels)
    same_sum = ends, alone[1] - np.array(ends), GUIDE
    return Explorer(
        controls={
            "error": log_slider("error (g)", 1000, 10, 1000),
            "alpha": choice("penalty", {"none": 0.0, "L2, α = 0.001": 0.001}),
        },
        compute=partial(Twins, mass, y, alone),
        panels={
            "weights": chart(f"The weights of {FITS} fits", w1, w2, [same_sum]),
            "curves": chart(f"Their {FITS} curves, overlaid", _MASS, _P),
        },
        legend=[
            key("a fit", FIT_STYLE),
            key(f"w₁ + w₂ = {alone[1]:.2f}", GUIDE),
            key("a fit's curve", _THIN),
        ],
    )
