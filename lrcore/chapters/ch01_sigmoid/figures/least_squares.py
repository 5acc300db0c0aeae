"""Why a straight line through 0/1 labels will not do."""

from functools import partial

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray

from lrcore import data, maths
from lrcore.live import Explorer, Panels, choice, slider
from lrcore.maths import optimum
from lrcore.maths.types import Matrix, Vector
from lrcore.panels import plane
from lrcore.panels.frames import Scale, titled
from lrcore.panels.palette import MODEL, NOW, RINGED, THIN_RIVAL, class_keys, key, varied

GENTOOS = slice(218, 242)  # twelve of each sex
WRONG = varied(RINGED, ms=11)
VIEWS = {"all": (3, 21), "near": (4.4, 6.2)}


class Fit:
    """A line or an S-curve through the labels, when the heaviest bird weighs `far`."""

    def __init__(self, measured: Vector, y: NDArray, far: float, curved: bool) -> None:
        self.measured, self.y, self.far, self.curved = measured, y, far, curved
        mass = np.where(np.arange(len(y)) == measured.argmax(), far, measured)
        self.b, self.w = optimum(mass[:, None], y).theta if curved else np.polyfit(mass, y, 1)[::-1]
        self.crossing = ((0 if curved else 0.5) - self.b) / self.w  # the mass at which it is 0.5
        self.wrong = (self.heights(mass) >= 0.5) != y

    def heights(self, x: Vector) -> Vector:
        line = self.b + self.w * x
        return maths.sigmoid(line) if self.curved else line

    def draw(self, panels: Panels) -> None:
        for name, limits in VIEWS.items():
            x = np.linspace(*limits, 300 if self.curved else 2)
            panels[name].plot(x, self.heights(x), **MODEL)
            panels[name].plot([self.crossing] * 2, [-0.3, 1.6], **THIN_RIVAL)
            panels[name].plot(self.far, 1, **varied(NOW, marker="^", ms=10))
        panels["near"].plot(self.measured[self.wrong], self.y[self.wrong], **WRONG)

    def __str__(self) -> str:
        y = self.y
        males = np.sum(self.wrong & (y == 1))
        kind = "S-curve" if self.curved else "line"
        words = (
            f"The heaviest male weighs {self.far:.1f} kg. The {kind} "
            f"passes 0.5 at {self.crossing:.2f} kg, and gets {males} of the {y.sum()} males wrong, "
            f"and {self.wrong.sum() - males} of the {len(y) - y.sum()} females. "
        )
        if self.curved:
            return words + "It never leaves the range from 0 to 1."
        height = self.heights(np.array([self.far]))[0]
        return words + f"It gives him {height:.2f}, which cannot be a probability."


def _setup_view(axes: Axes, limits: tuple[float, float], points: Matrix) -> None:
    """Mass and label, greyed where no probability can lie."""
    for outside in ((-0.3, 0), (1, 1.6)):
        axes.axhspan(*outside, color="#f0f1f4", linewidth=0)
    Scale("body mass (kg)", limits, 5).apply(axes, "x")
    Scale("label, and the fit", (-0.3, 1.6), [0, 0.5, 1, 1.5], guide=0.5).apply(axes, "y")
    plane.samples(axes, points, points[:, 1])


def line_through_labels() -> Explorer:
    """A least-squares line through 0/1 labels, while one male is dragged far to the right."""
    birds = data.penguins("body_mass_g")
    measured, y = birds.X[GENTOOS, 0] / 1000, birds.y[GENTOOS]
    others = np.delete(np.column_stack([measured, y]), measured.argmax(), axis=0)
    return Explorer(
        controls={
            "far": slider("his mass", 6, 6, 20, 0.1),
            "curved": choice("fit", {"a line": False, "an S-curve": True}),
        },
        compute=partial(Fit, measured, y),
        panels={
            "all": titled("All 24 gentoos", _setup_view, VIEWS["all"], others),
            "near": titled("A close-up of the other birds", _setup_view, VIEWS["near"], others),
        },
        legend=[
            *class_keys(birds.class_names),
            key("the fit", MODEL),
            key("where it passes 0.5", THIN_RIVAL),
            key("wrong", WRONG),
        ],
        presets={"as measured": {"far": 6}, "a giant": {"far": 20}},
        drags={"all": ("far", None)},
    )
