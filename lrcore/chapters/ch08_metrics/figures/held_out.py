"""A model's view of the rows that it was not trained on, and the histograms that show it."""

from dataclasses import dataclass

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Polygon

from lrcore.data import Dataset
from lrcore.maths import Ending, optimum, sigmoid
from lrcore.maths.types import Matrix, Vector
from lrcore.panels import datasets
from lrcore.panels.names import short
from lrcore.panels.palette import CLASS_COLOURS, GREY, MODEL, PURPLE
from lrcore.panels.scoring import in_own_units
from lrcore.writing import significant

MODELS = {"mass": ("body_mass_g",), "both": ("bill_depth_mm", "body_mass_g")}
WRONG = {"marker": "x", "ms": 4, "mew": 1, "color": PURPLE, "ls": ""}
RESCUE_ALPHA = 0.001
_BINS = 20


@dataclass(frozen=True)
class HeldOut:
    """Three tenths of the data, and the θ that was fitted to the rest."""

    test: Dataset
    theta: Vector
    separable: bool  # so the fit needed a penalty

    @classmethod
    def of(cls, data: Dataset) -> HeldOut:
        train, test = datasets.split(data, test_ratio=0.3, stratify=True)
        run = optimum(train.X, train.y, weights=train.weights)
        if run.ending is not Ending.NO_FINITE_OPTIMUM:
            return cls(test, run.theta, separable=False)
        scaler = datasets.scaler(train)
        theta = optimum(scaler.transform(train.X), train.y, RESCUE_ALPHA, "l2", train.weights).theta
        return cls(test, in_own_units(theta, scaler), separable=True)

    def z(self, features: Matrix | None = None) -> Vector:
        """Summed row by row, so that twin samples tie exactly."""
        features = self.test.X if features is None else features
        return self.theta[0] + np.sum(features * self.theta[1:], axis=1)

    @property
    def p(self) -> Vector:
        return sigmoid(self.z())


@dataclass(frozen=True)
class Histograms:
    """Class 1 stands above the line and class 0 hangs below. Heights are √count, so one shows."""

    test: Dataset
    reach: float = 1  # the highest p on the axis

    def setup(self, axes: Axes, most: float) -> None:
        """Leave room for a bar of `most` samples."""
        root, (below, above) = np.sqrt(most), (short(n, 10) for n in self.test.class_names)
        marks = [float(f"{(share * root) ** 2:.1g}") for share in (0.75, 0.33)]
        marks = [mark for mark in marks if mark >= 1]
        ticks = np.r_[np.negative(marks), 0, marks[::-1]]
        axes.set_yticks(np.sign(ticks) * np.sqrt(abs(ticks)), [significant(abs(t)) for t in ticks])
        axes.set(xlim=self.reach * np.array([-0.03, 1.03]), ylim=(-1.25 * root, 1.25 * root))
        axes.set(xticks=np.linspace(0, self.reach, 3), xlabel="p", ylabel=f"{below} ↔ {above}")
        axes.axhline(0, color=GREY, linewidth=0.8)

    def counts(self, p: Vector) -> Matrix:
        each, span = datasets.counts(self.test), (0, self.reach)
        shares = [each * (self.test.y == label) for label in (0, 1)]
        return np.array([np.histogram(p, _BINS, span, weights=share)[0] for share in shares])

    def draw(self, axes: Axes, p: Vector) -> None:
        edges = np.repeat(np.linspace(0, self.reach, _BINS + 1), 2)
        for counts, sign, colour in zip(self.counts(p), (-1, 1), CLASS_COLOURS, strict=True):
            outline = np.column_stack([edges, np.r_[0, np.repeat(sign * np.sqrt(counts), 2), 0]])
            axes.add_artist(Polygon(outline, color=colour, alpha=0.75, linewidth=0))

    def cut(self, axes: Axes, threshold: float) -> None:
        axes.plot([threshold] * 2, axes.get_ylim(), **MODEL)
