"""How the ROC curve is built."""

import numpy as np
from matplotlib.axes import Axes

from lrcore.chapters.ch08_metrics.figures.held_out import MODELS, HeldOut
from lrcore.data import penguins
from lrcore.live import Explorer, Panels, int_slider
from lrcore.maths import metrics
from lrcore.panels import plane, rates
from lrcore.panels.frames import titled
from lrcore.panels.palette import (
    CLASS_COLOURS,
    GUIDE,
    MODEL,
    NOW,
    PURPLE,
    THIN,
    class_keys,
    key,
    varied,
)

RING = varied(NOW, ms=15, mfc="none", mec=PURPLE, mew=1.2, zorder=2)
GRID = "#e4e7ee"


class Twelve:
    """Twelve test birds in order of p, and their ROC curve."""

    def __init__(self, birds: HeldOut) -> None:
        order = np.argsort(-birds.p[:12], kind="stable")
        self.y, self.p, self.ranks = birds.test.y[order], birds.p[order], np.arange(1, 13)
        self.fpr, self.tpr, self.thresholds = metrics.roc_curve(self.y, self.p)
        self.females, self.males = np.bincount(self.y)
        self.last = len(self.thresholds) - 1

    def setup_birds(self, axes: Axes) -> None:
        axes.set(xlim=(0.15, 1.02), ylim=(12.7, 0.3), yticks=[1, 4, 8, 12])
        axes.set(xlabel="p", ylabel="rank")
        plane.samples(axes, np.column_stack([self.p, self.ranks]), self.y, held_out=True)

    def setup_roc(self, axes: Axes) -> None:
        rates.setup_roc(axes)
        axes.hlines(np.linspace(0, 1, self.males + 1), 0, 1, GRID, linewidth=0.8, zorder=0)
        axes.vlines(np.linspace(0, 1, self.females + 1), 0, 1, GRID, linewidth=0.8, zorder=0)

    def draw(self, panels: Panels, step: int) -> None:
        cut = min(self.thresholds[step], 1)
        crossing = self.p == self.thresholds[step]
        so_far = slice(step + 1)
        panels["birds"].axvspan(cut, 1.02, color=CLASS_COLOURS[1], alpha=0.1, linewidth=0)
        panels["birds"].plot([cut, cut], [0, 13], **THIN)
        panels["birds"].plot(self.p[crossing], self.ranks[crossing], **RING)
        rates.shade_under(panels["roc"], self.fpr[so_far], self.tpr[so_far])
        panels["roc"].plot(self.fpr[so_far], self.tpr[so_far], **MODEL, marker="o", ms=4)
        panels["roc"].plot(self.fpr[step], self.tpr[step], **NOW)

    def describe(self, step: int) -> str:
        if step == 0:
            return "The threshold is above every p. No bird is called male: we start at (0, 0)."
        move = {
            (1,): f"a male, so the curve goes up by 1/{self.males}",
            (0,): f"a female, so the curve goes right by 1/{self.females}",
            (0, 1): "a male and a female with the same p, so the curve goes diagonally",
        }[tuple(np.unique(self.y[self.p == self.thresholds[step]]).tolist())]
        area = np.trapezoid(self.tpr[: step + 1], self.fpr[: step + 1])
        return (
            f"Step {step}: the threshold falls to {self.thresholds[step]:.2f} and reaches {move}. "
            f"Recall is {self.tpr[step]:.2f} and the false positive rate {self.fpr[step]:.2f}. "
            f"The area {'is' if step == self.last else 'so far is'} {area:.3f}."
        )


def roc_steps() -> Explorer:
    """Lower the threshold past twelve birds, one score at a time, and trace the ROC curve."""
    birds = HeldOut.of(penguins(*MODELS["mass"]))
    twelve = Twelve(birds)
    return Explorer(
        controls={"step": int_slider("step", 0, 0, twelve.last)},
        compute=lambda step: step,
        panels={
            "birds": titled("Twelve birds, in order of p", twelve.setup_birds),
            "roc": titled("Male: up. Female: right", twelve.setup_roc),
        },
        legend=[
            *class_keys(birds.test.class_names, held_out=True),
            key("just reached", varied(RING, ms=10)),
            key("guessing", GUIDE),
        ],
        play="step",
        draw=twelve.draw,
        describe=twelve.describe,
    )
