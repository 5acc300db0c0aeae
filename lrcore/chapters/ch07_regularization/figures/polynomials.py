"""Polynomial models of two features: fitted to one set, judged on another, and drawn."""

from dataclasses import dataclass

import numpy as np
from matplotlib.axes import Axes

from lrcore import data
from lrcore.maths import Scaler, add_intercept, loss, optimum, polynomial_features
from lrcore.maths.types import Matrix, Penalty, Vector
from lrcore.panels import datasets, loss_curve, plane
from lrcore.panels.palette import HELD_OUT, MODEL, NOW

TOP_DEGREE = 6
LOSS_KEYS = (("training", MODEL), ("validation", HELD_OUT))


def columns(degree: int) -> int:
    """How many products two features have, up to this degree."""
    return degree * (degree + 3) // 2


@dataclass(frozen=True)
class Fit:
    """A polynomial model, and its mean cost on each set, without the penalty."""

    theta: Vector
    training: float
    validation: float


class Polynomials:
    """Both sets with every polynomial column, scaled. A lower degree takes the first few.

    `centring` is done before the products are taken, for features in awkward units.
    """

    def __init__(
        self, train: data.Dataset, valid: data.Dataset, centring: Scaler | None = None
    ) -> None:
        self.train, self.valid = train, valid
        self._centring = centring or Scaler(np.zeros(2), np.ones(2))
        products = data.Dataset(self._products(train.X), train.y, (), weights=train.weights)
        self._scaler = datasets.scaler(products)
        self._X_train, self._X_valid = self._design(train.X), self._design(valid.X)
        self._X_grid = np.empty((0, 0))
        self._shown = {False: datasets.scattered(train), True: datasets.scattered(valid)}

    def _products(self, points: Matrix) -> Matrix:
        return polynomial_features(self._centring.transform(points), TOP_DEGREE)

    def _design(self, points: Matrix) -> Matrix:
        return np.asfortranarray(add_intercept(self._scaler.transform(self._products(points))))

    def fit(
        self, degree: int, alpha: float = 0.0, penalty: Penalty = "l2", start: Vector | None = None
    ) -> Fit:
        size, train, valid = 1 + columns(degree), self.train, self.valid
        features = self._X_train[:, 1:size]
        theta = optimum(features, train.y, alpha, penalty, train.weights, start).theta
        training = loss(theta, self._X_train[:, :size], train.y, weights=train.weights)
        validation = loss(theta, self._X_valid[:, :size], valid.y, weights=valid.weights)
        return Fit(theta, training, validation)

    def setup(self, axes: Axes) -> None:
        plane.setup(axes, self._shown[False].X, self.train.feature_names)
        axes.set_title("The boundary")
        self._X_grid = self._design(plane.grid(axes))

    def draw(self, axes: Axes, theta: Vector, held_out: bool = False) -> None:
        scores = self._X_grid[:, : len(theta)] @ theta
        shown = self._shown[held_out]
        plane.curved_model(axes, scores, shown.X, shown.y, held_out)


def moons() -> Polynomials:
    return Polynomials(data.moons(n=120, noise=0.45, seed=5), data.moons(400, 0.45, seed=6))


def draw_losses(axes: Axes, places: Vector, fits: list[Fit], now: int) -> None:
    """The training and validation curves, each with a dot at the present fit."""
    top = axes.get_ylim()[1]
    dot = {part: NOW[part] for part in ("marker", "ms", "mfc", "mec", "mew")}
    for name, style in LOSS_KEYS:
        heights = np.array([getattr(fit, name) for fit in fits])
        axes.plot(places, np.minimum(heights, 10 * top), markevery=[now], **style, **dot)
        if heights[now] > top:
            loss_curve.now(axes, places[now], heights[now], style)
