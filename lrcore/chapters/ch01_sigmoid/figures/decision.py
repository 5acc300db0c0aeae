"""The decision boundary of two features, on the penguins or on a reader's own data."""

from dataclasses import replace
from functools import partial

import numpy as np
from matplotlib.axes import Axes

from lrcore.chapters.ch01_sigmoid.figures.probability import heights, probability
from lrcore.data import Dataset, penguins
from lrcore.live import Explorer, Panels, Pointer, slider
from lrcore.maths import logit, optimum, sigmoid
from lrcore.maths.run import Ending
from lrcore.maths.types import Vector
from lrcore.panels import datasets, plane, scoring
from lrcore.panels.frames import Frame, Scale, chart
from lrcore.panels.names import short
from lrcore.panels.palette import GUIDE, MODEL, NOW, THIN_RIVAL, class_keys, key, varied
from lrcore.writing import vector, written

PARAMETERS = {"b": "intercept b", "w1": "weight w₁", "w2": "weight w₂"}
GUESS = np.array([1, 2, 1.5])  # the sizes of the opening θ; the data gives their signs
STEEPEST = 20  # the most that a preset asks of any parameter
NOTCH = 0.05
REACH = 10  # the largest score that the second panel shows


def _setting(theta: Vector) -> dict[str, float]:
    """θ at the sliders' nearest notches."""
    return dict(zip(PARAMETERS, ((theta / NOTCH).round() * NOTCH).round(2).tolist(), strict=True))


def _fitted(data: Dataset) -> tuple[str, Vector]:
    """A preset's name and θ: the best fit, unless there is none or it is too steep to show."""
    run = optimum(data.X, data.y, weights=data.weights)
    largest = np.abs(run.theta).max()
    if run.ending is Ending.CONVERGED and largest <= STEEPEST:
        return "best fit", run.theta
    return "a steep fit", run.theta * min(1, STEEPEST / largest)


class Flock:
    """The standardised samples, those of them that are drawn, and what to call them."""

    def __init__(self, data: Dataset | None) -> None:
        self.noun = "bird" if data is None else "sample"
        if data is None:  # standardised, the features have no units
            data = replace(penguins(), feature_names=("bill depth", "body mass"))
        given = datasets.checked(data, "boundary", features=2)
        self.whole = datasets.standardised(given)
        self.shown, self.counts = datasets.scattered(self.whole), datasets.counts(self.whole)
        self.positive, self.n = short(given.class_names[1], 14), self.counts.sum()
        self.heights = heights(self.shown.y)

    def setup_plane(self, axes: Axes) -> None:
        first, second = (short(name, 18) for name in self.whole.feature_names)
        plane.setup(axes, self.shown.X, (f"x₁: {first}", f"x₂: {second}"))
        some = "The" if len(self.shown.y) == self.n else f"{len(self.shown.y)} of the"
        axes.set_title(f"{some} {self.noun}s, standardised")

    def scores_chart(self) -> Frame:
        grid = np.linspace(-REACH, REACH, 161)
        score = Scale("score z", (-REACH - 0.4, REACH + 0.4), grid[::40])
        curve = grid, sigmoid(grid), varied(GUIDE, linestyle="-", linewidth=2)
        return chart("Their scores", score, probability(f"p ({self.positive})"), [curve])


class Decision:
    def __init__(
        self, flock: Flock, threshold: float, scale: float, b: float, w1: float, w2: float
    ) -> None:
        self.flock, self.threshold, self.scale = flock, threshold, scale
        self.theta, self.level = scale * np.array([b, w1, w2]), float(logit(threshold))
        self.z = scoring.scores(self.theta, flock.whole.X)
        self.predicted = sigmoid(self.z) >= threshold

    def draw(self, panels: Panels) -> None:
        shown, level = self.flock.shown, self.level
        plane.shade(panels["data"], self.theta)
        plane.samples(panels["data"], shown.X, shown.y)
        plane.boundary(panels["data"], self.theta, style=GUIDE)
        plane.boundary(panels["data"], self.theta, self.threshold)
        z = scoring.scores(self.theta, shown.X).clip(-REACH, REACH)
        plane.samples(panels["p"], np.column_stack([z, self.flock.heights]), shown.y)
        panels["p"].plot([-REACH - 1, level], [self.threshold] * 2, **THIN_RIVAL)
        panels["p"].plot([level, level], [-1, 2], zorder=3, **MODEL)
        panels["p"].plot(level, self.threshold, **NOW)

    def __str__(self) -> str:
        flock = self.flock
        called, right = (
            flock.counts @ c for c in (self.predicted, self.predicted == flock.whole.y)
        )
        words = (
            f"θ = {vector(self.theta)}. The call is {flock.positive} when "
            f"p ≥ {self.threshold:.2f}, that is, z ≥ {written(self.level)}. "
            f"That picks {called:,.0f} of the {flock.n:,.0f} {flock.noun}s, "
            f"and {right:,.0f} calls are right ({right / flock.n:.0%})."
        )
        if not self.theta[1:].any():
            return words + " With both weights 0, there is no line."
        if self.threshold != 0.5:
            return words + " The boundary is parallel to the dotted one for 0.5."
        return words + (" Scaling θ has changed no call." if self.scale != 1 else "")


def boundary(data: Dataset | None = None) -> Explorer:
    """Two features: θ tilts and shifts the boundary, and the threshold slides it.

    `data` is your own, with two features, as `prepare` returns it.
    """
    flock = Flock(data)
    fit_name, fit = _fitted(flock.whole)
    guess, limit = _setting(np.copysign(GUESS, fit)), max(6, np.ceil(1.25 * np.abs(fit).max()))

    def drag(pointer: Pointer) -> None:
        if pointer.panel == "p":
            explorer.set(threshold=round(pointer.y, 2))
            return
        now = explorer.values  # choose the intercept that puts the line under the pointer
        needed = float(logit(now["threshold"])) / now["scale"]
        explorer.set(b=round(needed - now["w1"] * pointer.x - now["w2"] * pointer.y, 2))

    explorer = Explorer(
        controls={
            "threshold": slider("threshold", 0.5, 0.01, 0.99, 0.01),
            "scale": slider("scale θ by", 1, 0.2, 4, 0.02),
            **{k: slider(label, guess[k], -limit, limit, NOTCH) for k, label in PARAMETERS.items()},
        },
        compute=partial(Decision, flock),
        panels={"data": flock.setup_plane, "p": flock.scores_chart()},
        legend=[
            *class_keys(flock.whole.class_names),
            key("boundary", MODEL),
            key("threshold", THIN_RIVAL),
        ],
        presets={
            "θ doubled": {"scale": 2},
            fit_name: _setting(fit),
            f"{flock.positive} only if sure": _setting(fit) | {"threshold": 0.95},
        },
        on_pointer=drag,
        height=330,
    )
    return explorer
