"""Stopping early, beside an L2 penalty."""

from functools import partial
from typing import Any

import numpy as np

from lrcore import data
from lrcore.live import Explorer, Panels, int_slider
from lrcore.maths import add_intercept, losses, optimum, stochastic_descent
from lrcore.maths.types import Matrix, Vector
from lrcore.panels import datasets
from lrcore.panels.frames import Scale, chart
from lrcore.panels.palette import GUIDE, HELD_OUT, MODEL, NOW, PURPLE, RIVAL, key
from lrcore.writing import significant

EPOCHS, ETA, BATCH = 300, 0.3, 19
ALPHAS = np.logspace(0, -4.5, 28)
WEIGHT: dict[str, Any] = {"marker": "o", "ms": 4.5, "mfc": PURPLE, "mew": 0, "ls": ""}


def lengths(thetas: Matrix) -> Vector:
    return np.linalg.norm(thetas[..., 1:], axis=-1)


class Biopsies:
    """An unpenalised run and the fits at the `ALPHAS`, each judged on the held-out biopsies."""

    def __init__(self) -> None:
        train, held = datasets.split(data.breast_cancer(), test_ratio=0.8, seed=0)
        self.held = datasets.standardised(held, like=train)
        self.train = train = datasets.standardised(train)
        self.run = stochastic_descent(add_intercept(train.X), train.y, ETA, EPOCHS, BATCH)
        self.validation, self.reach = self.held_loss(self.run.thetas), lengths(self.run.thetas)
        self.penalised = np.array([optimum(train.X, train.y, alpha).theta for alpha in ALPHAS])
        self.penalised_losses = self.held_loss(self.penalised)

    def held_loss(self, thetas: Matrix) -> Vector:
        return losses(thetas, add_intercept(self.held.X), self.held.y)


class Stop:
    """One epoch, and its `twin`: the L2 fit that has the same ‖w‖."""

    def __init__(self, biopsies: Biopsies, epoch: int) -> None:
        self.biopsies, self.epoch, train = biopsies, epoch, biopsies.train
        self.alpha = np.exp(
            np.interp(biopsies.reach[epoch], lengths(biopsies.penalised), np.log(ALPHAS))
        )
        self.twin = optimum(train.X, train.y, self.alpha, start=biopsies.run.thetas[epoch]).theta
        self.twin_loss = biopsies.held_loss(self.twin)

    def draw(self, panels: Panels) -> None:
        biopsies, epoch, twin = self.biopsies, self.epoch, self.twin
        validation, reach, epochs = biopsies.validation, biopsies.reach, np.arange(1, epoch + 1)
        panels["epochs"].plot(epochs, biopsies.run.losses[epochs], **MODEL)
        panels["epochs"].plot(epochs, validation[epochs], **HELD_OUT)
        panels["epochs"].plot(epoch, validation[epoch], clip_on=False, **NOW)
        shorter = lengths(biopsies.penalised) < lengths(twin)
        across = np.append(lengths(biopsies.penalised)[shorter], lengths(twin))
        up = np.append(biopsies.penalised_losses[shorter], self.twin_loss)
        panels["length"].plot(across, up, **RIVAL)
        panels["length"].plot(reach[: epoch + 1], validation[: epoch + 1], **HELD_OUT)
        panels["length"].plot(reach[epoch], validation[epoch], **NOW)
        panels["weights"].plot(biopsies.run.thetas[epoch, 1:], twin[1:], **WEIGHT)

    def __str__(self) -> str:
        alpha, epoch, biopsies = self.alpha, self.epoch, self.biopsies
        run, validation, reach = biopsies.run, biopsies.validation, biopsies.reach
        best = validation[: epoch + 1].argmin()
        words = (
            f"Epoch {epoch}: training loss {run.losses[epoch]:.3f}, "
            f"validation loss {validation[epoch]:.3f}. "
        )
        if validation[epoch] > validation[best] + 0.005:
            words += f"That has risen from {validation[best]:.3f} at epoch {best}. "
        return words + (
            f"‖w‖ = {reach[epoch]:.1f}. An L2 penalty with α = {significant(alpha, 2)} gives "
            f"the same ‖w‖, and a validation loss of {self.twin_loss:.3f}."
        )


def early_stopping() -> Explorer:
    """Each epoch of an unpenalised run, beside the L2 fit that has the same ‖w‖."""
    biopsies = Biopsies()
    heights, weights = (0, 1.2 * biopsies.validation[1:].max()), biopsies.run.thetas[:, 1:]
    epoch = Scale("epoch", (0.85, 1.15 * EPOCHS), [1, 10, 100], log=True, minor_ticks=True)
    length = Scale("‖w‖", (0, 1.05 * biopsies.reach.max()))
    span = weights.min() - 0.4, weights.max() + 0.4
    stopped, penalised = Scale("stopped at this epoch", span), Scale("with the L2 penalty", span)
    return Explorer(
        controls={"epoch": int_slider("epoch", 8, 1, EPOCHS)},
        compute=partial(Stop, biopsies),
        panels={
            "epochs": chart("As training goes on", epoch, Scale("log loss", heights)),
            "length": chart("As the weights grow", length, Scale("validation loss", heights)),
            "weights": chart("The 30 weights", stopped, penalised),
        },
        legend=[
            key("training", MODEL),
            key("validation", HELD_OUT),
            key("validation, with L2", RIVAL),
        ],
        play="epoch",
        setup=lambda panels: panels["weights"].axline((0, 0), slope=1, **GUIDE),
    )
