"""Small batches, and momentum, each raced against plain descent."""

from functools import partial

import numpy as np
from matplotlib.axes import Axes

from lrcore.chapters.ch13_stochastic_descent.figures.valley import PenguinValley
from lrcore.live import Explorer, Panels, choice, int_slider, log_slider, remembered, slider
from lrcore.maths.types import Matrix, Vector
from lrcore.panels import landscape, loss_curve, plane
from lrcore.panels.frames import titled
from lrcore.panels.palette import BEST, GUIDE, MODEL, NOW, RIVAL, class_keys, key, varied

EPOCHS, STRIDE = 3, 9  # the race is watched after every 9 birds
MAP = ((-4, 11), (-3, 11))
PATIENCE = 50  # how many steps full descent is given to catch up
STEPS, BATCH = 90, 37  # of the race with momentum


@remembered
def _in_batches(valley: PenguinValley, eta: float, batch: int, order: str) -> tuple[Matrix, Vector]:
    """θ and J after every `STRIDE` birds."""
    thetas = valley.walk(eta, batch, EPOCHS * valley.n // batch, by_class=order == "sorted")
    watched = thetas[np.arange(0, EPOCHS * valley.n + 1, STRIDE) // batch]
    return watched, valley.J(watched)


@remembered
def _every_step(
    valley: PenguinValley, eta: float, batch: int, steps: int, momentum: float = 0.0
) -> tuple[Matrix, Vector]:
    """θ and J after each step."""
    thetas = valley.walk(eta, batch, steps, momentum=momentum)
    return thetas, valley.J(thetas)


class Race:
    def __init__(
        self, valley: PenguinValley, eta: float, seen: int, batch: int, order: str
    ) -> None:
        self.valley, self.n, self.batch = valley, valley.n, batch
        self.seen = np.arange(0, seen + 1, STRIDE)  # birds seen so far, at each moment
        self.thetas, self.J = (
            part[: len(self.seen)] for part in _in_batches(valley, eta, batch, order)
        )
        self.full_thetas, self.full_J = _every_step(valley, eta, valley.n, PATIENCE)

    def draw(self, panels: Panels) -> None:
        seen = self.seen
        full = self.full_thetas[: seen[-1] // self.n + 1]
        plane.shade(panels["data"], self.thetas[-1])
        plane.samples(panels["data"], self.valley.data.X, self.valley.y)
        for thetas, J, style in (
            (full, self.full_J[seen // self.n], RIVAL),
            (self.thetas, self.J, MODEL),
        ):
            plane.boundary(panels["data"], thetas[-1], style=style)
            panels["loss"].plot(seen, J, **varied(style, linewidth=1.6, drawstyle="steps-post"))
            landscape.path(panels["map"], thetas[:, 1:], style)
        loss_curve.now(panels["loss"], int(seen[-1]), self.J[-1])
        landscape.now(panels["map"], self.thetas[-1, 1:])

    def __str__(self) -> str:
        seen, J = self.seen[-1], self.J[-1]
        males = np.count_nonzero(self.valley.X @ self.thetas[-1] >= 0)
        words = (
            f"After {seen} birds, batches of {self.batch} are at step {seen // self.batch}, with "
            f"J = {J:.3f}, and call {males} of the {self.n} birds male. Full descent is at step "
            f"{seen // self.n}, with J = {self.full_J[seen // self.n]:.3f}"
        )
        if self.full_J[seen // self.n] <= J:
            return words + "."
        if self.full_J.min() > J:
            return words + f", and is still behind after {PATIENCE} epochs."
        return words + f", and needs {np.argmax(self.full_J <= J)} epochs in all to catch up."


def _setup_loss(axes: Axes, valley: PenguinValley) -> None:
    loss_curve.setup(axes, EPOCHS * valley.n, top=2, lowest=valley.lowest)
    axes.set(xlabel="birds seen", xticks=valley.n * np.arange(EPOCHS + 1))


def batch_race() -> Explorer:
    """Mini-batch descent beside full descent, when both have looked at as many birds."""
    valley = PenguinValley()
    n, names = valley.n, ("bill depth (standardised)", "body mass (standardised)")
    return Explorer(
        controls={
            "eta": log_slider("eta (η)", 1, 0.01, 10),
            "seen": int_slider("birds seen", n, 0, EPOCHS * n, STRIDE),
            "batch": choice("batch size", [1, 9, 37, 111], 111),
            "order": choice("rows", {"shuffled": "shuffled", "sorted by class": "sorted"}),
        },
        compute=partial(Race, valley),
        panels={
            "data": titled("The boundary", plane.setup, valley.data.X, names),
            "loss": titled("The loss", _setup_loss, valley),
            "map": valley.map("The path", MAP),
        },
        legend=[
            *class_keys(valley.data.class_names),
            key("batches", MODEL),
            key("full descent", RIVAL),
            key("minimum", BEST),
            key("its J", GUIDE),
        ],
        play="seen",
        presets={
            "small batches": {"batch": 9},
            "too noisy": {"batch": 1, "eta": 3, "seen": EPOCHS * n},
            "calmed down": {"batch": 1, "eta": 0.1, "seen": EPOCHS * n},
        },
    )


class MomentumRace:
    def __init__(self, valley: PenguinValley, momentum: float, eta: float) -> None:
        self.lowest = valley.lowest
        self.runs = [_every_step(valley, eta, BATCH, STEPS, beta) for beta in (0.0, momentum)]

    def draw(self, panels: Panels) -> None:
        for (thetas, J), style in zip(self.runs, (RIVAL, MODEL), strict=True):
            loss_curve.curve(panels["loss"], J, style)
            landscape.path(panels["map"], thetas[:, 1:], style)
        landscape.now(panels["map"], thetas[-1, 1:])

    def __str__(self) -> str:
        (_, plain), (_, heavy) = self.runs
        return (
            f"After {STEPS} steps on batches of {BATCH}, J = {heavy[-1]:.3f} with this momentum, "
            f"and {plain[-1]:.3f} with none. The minimum is {self.lowest:.3f}."
        )


def momentum_race() -> Explorer:
    """The same batches and the same η, with momentum and without."""
    valley = PenguinValley()
    return Explorer(
        controls={
            "momentum": slider("momentum (β)", 0.5, 0, 0.99, 0.01),
            "eta": log_slider("eta (η)", 0.2, 0.01, 10),
        },
        compute=partial(MomentumRace, valley),
        panels={
            "loss": titled("The loss", loss_curve.setup, STEPS, 1.6, valley.lowest),
            "map": valley.map("The path", MAP),
        },
        legend=[
            key("with momentum", MODEL),
            key("without", RIVAL),
            key("minimum", BEST),
            key("last step", NOW),
        ],
        presets={"usual": {"momentum": 0.9}, "too heavy": {"momentum": 0.99}},
    )
