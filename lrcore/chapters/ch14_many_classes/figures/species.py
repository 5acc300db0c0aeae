"""Three species of penguin: scores into probabilities, and softmax beside one-vs-rest."""

from functools import partial
from itertools import islice
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.path import Path

from lrcore import data
from lrcore.live import Explorer, Panels, int_slider, slider
from lrcore.maths import (
    Scaler,
    add_intercept,
    descent_steps,
    one_hot,
    sigmoid,
    softmax,
    softmax_loss,
    softmax_steps,
)
from lrcore.maths.types import Matrix, Vector
from lrcore.panels import plane
from lrcore.panels.frames import Scale, chart, titled
from lrcore.panels.palette import (
    GUIDE,
    NOW,
    RIVAL,
    THREE_COLOURS,
    THREE_STYLES,
    key,
    paled,
    varied,
)
from lrcore.panels.scoring import in_own_units
from lrcore.panels.shapes import Shapes
from lrcore.writing import vector

SPECIES = ("Adelie", "Chinstrap", "Gentoo")
COLUMNS = ("bill_length_mm", "bill_depth_mm")
COLOURS = np.array([to_rgb(colour) for colour in THREE_COLOURS])
STEPS, ETA = 200, 1.0


def _bars(axes: Axes, heights: Vector) -> None:
    boxes = [
        Path([(k - 0.35, 0), (k + 0.35, 0), (k + 0.35, height), (k - 0.35, height)])
        for k, height in enumerate(heights)
    ]
    axes.add_artist(Shapes(boxes, COLOURS))


class Scores:
    def __init__(self, adelie: float, chinstrap: float, gentoo: float, shift: float) -> None:
        self.z, self.shift = np.add([adelie, chinstrap, gentoo], shift), shift

    def draw(self, panels: Panels) -> None:
        _bars(panels["z"], self.z)
        _bars(panels["p"], softmax(self.z))

    def __str__(self) -> str:
        z, powers = self.z, np.exp(self.z)
        decimals = max(2, 3 - int(np.floor(np.log10(powers.sum()))))  # four digits of the total
        words = (
            f"z = {vector(z, 1)}. Their exponentials are {vector(powers, decimals)}, with the "
            f"total {powers.sum():.{decimals}f}. Divided by that, p = {vector(softmax(z), 3)}."
        )
        return words + (" Adding to every score has changed nothing in p." if self.shift else "")


def softmax_bars() -> Explorer:
    """Three scores, and the probabilities that softmax makes of them."""
    species = Scale("", (-0.6, 2.6), dict(enumerate(SPECIES)))
    score = Scale("score z", (-7.5, 7.5), range(-6, 7, 2), guide=0)
    return Explorer(
        controls={
            "adelie": slider("Adelie's score", 2, -4, 4, 0.1),
            "chinstrap": slider("Chinstrap's score", 1, -4, 4, 0.1),
            "gentoo": slider("Gentoo's score", 0, -4, 4, 0.1),
            "shift": slider("add to all", 0, -3, 3, 0.1),
        },
        compute=Scores,
        panels={
            "z": chart("The scores", species, score),
            "p": chart("The probabilities", species, Scale("probability p", (0, 1))),
        },
        height=250,
    )


class Bills:
    """The three species, and Θ at each step: softmax's, and one-vs-rest's with a column a θ."""

    def __init__(self) -> None:
        groups = [data.penguins(*COLUMNS, species=name) for name in SPECIES]
        self.mm, self.names = np.vstack([group.X for group in groups]), groups[0].feature_names
        self.y = np.repeat(range(3), [len(group.y) for group in groups])
        self.scaler = Scaler.fit(self.mm)
        self.X, self.Y = X, Y = self.design(self.mm), one_hot(self.y)
        self.together = list(islice(softmax_steps(np.zeros((3, 3)), X, Y, ETA), STEPS + 1))
        runs = zip(*(descent_steps(np.zeros(3), X, column, ETA) for column in Y.T), strict=True)
        self.apart = [np.column_stack(thetas) for thetas in islice(runs, STEPS + 1)]

    def design(self, rows: Any) -> Matrix:
        return add_intercept(self.scaler.transform(rows))


def _tint_winners(axes: Axes, scores: Matrix) -> None:
    """Given a row of scores for each class, paint it over those before it wherever it leads."""
    leads = [own - scores[:k].max(axis=0, initial=-np.inf) for k, own in enumerate(scores)]
    plane.tint(axes, (plane.region(lead, 0) for lead in leads), paled(COLOURS, 0.17))


class Rivals:
    def __init__(self, bills: Bills, step: int, length: float, depth: float) -> None:
        self.bills, self.step, self.bird = bills, step, (length, depth)
        self.together, self.apart = bills.together[step], bills.apart[step]

    def draw(self, panels: Panels) -> None:
        bills = self.bills
        for name, Theta in ("together", self.together), ("apart", self.apart):
            axes = panels[name]
            if self.step:
                _tint_winners(axes, Theta.T @ bills.design(plane.grid(axes)).T)
            for label, style in enumerate(THREE_STYLES):
                axes.plot(*bills.mm[bills.y == label].T, **style)
            axes.plot(*self.bird, **varied(NOW, ms=10))
        for theta, colour in zip(self.apart.T, COLOURS, strict=True):
            line = varied(RIVAL, color=tuple(colour), linewidth=1.5)
            plane.boundary(panels["apart"], in_own_units(theta, bills.scaler), style=line)

    def __str__(self) -> str:
        (x,) = self.bills.design([self.bird])
        X, Y, y = self.bills.X, self.bills.Y, self.bills.y
        right = [np.sum((X @ Theta).argmax(axis=1) == y) for Theta in (self.together, self.apart)]
        each = sigmoid(x @ self.apart).round(2)
        return (
            f"Step {self.step}. Softmax has J = {softmax_loss(self.together, X, Y):.3f}, and "
            f"gets {right[0]} of {len(y)} right; one-vs-rest gets {right[1]}. For the new bird, "
            f"softmax says {vector(softmax(x @ self.together))}. One-vs-rest says {vector(each)}, "
            f"a total of {each.sum():.2f}."
        )


def three_species() -> Explorer:
    """Softmax and one-vs-rest learn the species side by side, and each judges one new bird."""
    bills = Bills()
    return Explorer(
        controls={
            "step": int_slider("step", STEPS, 0, STEPS),
            "length": slider("new bill's length", 41, 31, 61, 0.5),
            "depth": slider("new bill's depth", 18, 13, 22, 0.1),
        },
        compute=partial(Rivals, bills),
        panels={
            "together": titled("Softmax", plane.setup, bills.mm, bills.names),
            "apart": titled("One-vs-rest", plane.setup, bills.mm, bills.names),
        },
        legend=[
            *(key(name, varied(THREE_STYLES[k], ms=7)) for k, name in enumerate(SPECIES)),
            key("the new bird", NOW),
            key("p = 0.5 against the rest", varied(GUIDE, linewidth=1.5)),
        ],
        play="step",
        presets={
            "in the middle": {"length": 44.5, "depth": 17.2},
            "a long bill": {"length": 58, "depth": 16},
        },
        drags=dict.fromkeys(("together", "apart"), ("length", "depth")),
        height=330,
    )
