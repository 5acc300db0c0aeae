"""Underfitting and overfitting, by the strength of the penalty."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from lrcore.chapters.ch07_regularization.figures.penalties import PENALTIES
from lrcore.chapters.ch07_regularization.figures.polynomials import (
    LOSS_KEYS,
    TOP_DEGREE,
    Fit,
    Polynomials,
    columns,
    draw_losses,
    moons,
)
from lrcore.data import Dataset
from lrcore.live import Explorer, Panels, choice, int_slider, log_slider
from lrcore.maths.types import Penalty, Vector
from lrcore.panels import datasets, weights
from lrcore.panels.frames import Frame, Scale, chart
from lrcore.panels.palette import GREY, class_keys, key
from lrcore.writing import as_set, significant

# The α at which the loss curves are traced. Each fit is the start for the next.
ANCHORS = np.logspace(1, -6, 22)
# More samples would slow each fit, and leave nothing to overfit.
MOST_TRAINING, MOST_VALIDATION = 1000, 5000

_MOON_PRESETS: dict[str, dict[str, Any]] = {
    "underfit": {"alpha": 1},
    "about right": {"alpha": 1e-3},
    "overfit": {"alpha": 1e-6},
    "sparse": {"alpha": 0.0032, "penalty": "l1"},
}


@dataclass(frozen=True)
class Regularized:
    alpha: float
    degree: int
    penalty: Penalty
    fit: Fit
    paths: _Paths

    def draw(self, panels: Panels) -> None:
        self.paths.models.draw(panels["data"], self.fit.theta)
        now = int(np.count_nonzero(self.alpha < ANCHORS))
        path = self.paths.fits[self.degree, self.penalty]
        alphas, fits = np.insert(ANCHORS, now, self.alpha), [*path[:now], self.fit, *path[now:]]
        first = now if self.paths.growing else 0
        draw_losses(panels["loss"], alphas[first:], fits[first:], now - first)
        weights.bars(panels["weights"], _bar_height(self.fit.theta[1:]))

    def __str__(self) -> str:
        fit, w = self.fit, self.fit.theta[1:]
        return (
            f"Degree {self.degree}, {self.penalty.upper()}, α = {as_set(self.alpha)}. "
            f"Training loss {significant(fit.training, 2)}, validation loss "
            f"{significant(fit.validation, 2)}. Non-zero weights: {np.count_nonzero(w)} of "
            f"{len(w)}."
        )


class _Paths:
    """The fits at the ANCHORS for each degree and penalty, made at once so that no drag waits."""

    def __init__(self, models: Polynomials, growing: bool) -> None:
        self.growing = growing  # whether the curves are drawn only as far as α has risen
        self.models, degrees = models, range(1, TOP_DEGREE + 1)
        self.fits = {(d, p): self._trace(d, p) for d in degrees for p in PENALTIES}
        self.null = self.fits[1, "l1"][0].training  # the loss with only an intercept

    def _trace(self, degree: int, penalty: Penalty) -> list[Fit]:
        fits: list[Fit] = []
        for alpha in ANCHORS:
            # Carry on in the direction that the last two fits were moving.
            start = 2 * fits[-1].theta - fits[-2].theta if len(fits) > 1 else None
            fits.append(self.models.fit(degree, alpha, penalty, start))
        return fits

    def at(self, alpha: float, degree: int = TOP_DEGREE, penalty: Penalty = "l2") -> Regularized:
        fits = self.fits[degree, penalty]
        place = float(np.interp(-np.log(alpha), -np.log(ANCHORS), np.arange(len(ANCHORS))))
        before, after, share = fits[int(place)], fits[int(np.ceil(place))], place % 1
        fit = self.models.fit(
            degree, alpha, penalty, (1 - share) * before.theta + share * after.theta
        )
        return Regularized(alpha, degree, penalty, fit, self)

    def best(self, degree: int, penalty: Penalty) -> tuple[float, float]:
        """The lowest validation loss, and the largest α that comes very near it."""
        validation = np.array([fit.validation for fit in self.fits[degree, penalty]])
        near = validation <= validation.min() + 0.005 * self.null
        return float(validation.min()), float(ANCHORS[near.argmax()])

    def diagnosis(self, state: Regularized) -> str:
        """Where this fit stands on its own validation curve."""
        (lowest, best_alpha), margin = self.best(state.degree, state.penalty), 0.04 * self.null
        if state.fit.validation > lowest + margin:
            if state.alpha < best_alpha:
                return "Overfit: the weights are free to chase noise. Raise α."
            if state.fit.training < state.fit.validation / 2:
                return "A smaller α does better on these validation points."
            if state.fit.theta[1:].any():
                return "Underfit: the penalty holds the weights too tightly. Lower α."
            return "Underfit: only the intercept is left, so every point gets the same p."
        if lowest > self.best(TOP_DEGREE, state.penalty)[0] + margin:
            return "Underfit: no α does much better, but a higher degree does."
        return "About right: no α does much better on new points."

    def presets(self) -> dict[str, dict[str, Any]]:
        """Those of the four lessons that this data can show."""
        l1, l2 = (float(f"{self.best(TOP_DEGREE, penalty)[1]:.3g}") for penalty in PENALTIES)
        alphas = {"underfit": 1, "about right": l2, "overfit": 1e-6}
        found: dict[str, dict[str, Any]] = {
            name: {"alpha": alpha}
            for name, alpha in alphas.items()
            if self.diagnosis(self.at(alpha)).lower().startswith(name)
        }
        if not self.at(l1, penalty="l1").fit.theta[1:].all():
            found["sparse"] = {"alpha": l1, "penalty": "l1"}
        return found


def _losses_chart(null: float) -> Frame:
    alpha = Scale("alpha (α)", (5e-7, 20), [1e-6, 1e-4, 0.01, 1], log=True)
    return chart(
        "The loss at each α", alpha, Scale("loss, without the penalty", (0, 1.45 * null), 6)
    )


def regularization(data: Dataset | None = None) -> Explorer:
    """Degree, alpha and L1 or L2: the boundary, both losses, and every weight.

    `data` takes the place of the moons: any Dataset with two features. 30% is held back to
    validate, and a large set is cut down at random, as the caption then says.
    """
    models, note = (moons(), "") if data is None else _own(data)
    paths, opening = _Paths(models, growing=data is None), ANCHORS[-1] if data is None else 1e-5
    return Explorer(
        controls={
            "alpha": log_slider("alpha (α)", opening, ANCHORS[-1], ANCHORS[0]),
            "degree": int_slider("degree", TOP_DEGREE, 1, TOP_DEGREE),
            "penalty": choice("penalty", {"L2": "l2", "L1": "l1"}),
        },
        compute=paths.at,
        panels={"data": models.setup, "loss": _losses_chart(paths.null), "weights": _setup_weights},
        describe=lambda state: f"{state} {paths.diagnosis(state)}{note}",
        legend=[
            *class_keys(models.train.class_names),
            *(key(*entry) for entry in LOSS_KEYS),
            key("exactly 0", weights.ZERO),
        ],
        presets=_MOON_PRESETS if data is None else paths.presets(),
        left_margins={"weights": 72} | ({} if data is None else {"data": 76, "loss": 76}),
    )


def _own(data: Dataset) -> tuple[Polynomials, str]:
    """Models of a reader's data, and a sentence on how much of it they learn from."""
    data = datasets.checked(data, "regularization", 2, per_class=5)
    train, valid = datasets.split(data, 0.3, stratify=True)
    train, valid = datasets.sample(train, MOST_TRAINING), datasets.sample(valid, MOST_VALIDATION)
    used, total = (datasets.class_sizes(part).sum() for part in (train, data))
    note = f" Fitted to {used:,} of the {total:,} samples."
    return Polynomials(train, valid, datasets.scaler(train)), note


def _bar_height(w: Vector) -> Vector:
    """Logarithmic away from 0. matplotlib's own such scale is slow to draw on."""
    return np.arcsinh(3 * w)


def _setup_weights(axes: Axes) -> None:
    """Room for every weight, in a band for each degree."""
    weights.setup(axes, columns(TOP_DEGREE), largest=9)
    ticks = np.array([-1000, -100, -10, -1, 0, 1, 10, 100, 1000], dtype=float)
    axes.set_yticks(_bar_height(ticks), [significant(tick, 4) for tick in ticks])
    edges = np.array([columns(degree) for degree in range(TOP_DEGREE + 1)]) - 0.5
    for left, right in zip(edges[1::2], edges[2::2], strict=True):
        axes.axvspan(left, right, color=GREY, alpha=0.1, linewidth=0)
    axes.set_xticks((edges[:-1] + edges[1:]) / 2, map(str, range(1, TOP_DEGREE + 1)))
    axes.set(xlabel="degree of the feature", title="The weights")
    axes.tick_params("x", length=0)
