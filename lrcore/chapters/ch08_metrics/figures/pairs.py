"""What the area under the ROC curve means."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from lrcore.chapters.ch08_metrics.figures.held_out import MODELS, WRONG, HeldOut
from lrcore.data import penguins
from lrcore.live import Explorer, Panels, choice, int_slider
from lrcore.maths import metrics
from lrcore.panels import rates
from lrcore.panels.frames import Scale, chart, titled
from lrcore.panels.palette import GREEN, GREY, NOW, THIN, key, varied

MOST = 1000
OUTCOMES: dict[float, tuple[str, dict[str, Any]]] = {
    1.0: ("ranked rightly", {"marker": "o", "ms": 3, "mew": 0, "color": GREEN, "ls": ""}),
    0.0: ("ranked wrongly", WRONG),
    0.5: ("a tie", {"marker": "s", "ms": 4, "mew": 0, "color": GREY, "ls": ""}),
}


class _Pairs:
    """Random (male, female) pairs of test birds, and each one's square in the ROC panel."""

    def __init__(self, columns: tuple[str, ...]) -> None:
        birds = HeldOut.of(penguins(*columns))
        y, p = birds.test.y, birds.p
        self.roc, self.auc = metrics.roc_curve(y, p), metrics.roc_auc(y, p)
        females, males = (np.sort(p[y == label])[::-1] for label in (0, 1))
        sizes = np.array([len(females), len(males)])
        ranks = np.random.RandomState(0).randint(sizes, size=(MOST, 2))
        self.squares = (ranks + 0.5) / sizes
        self.female, self.male = females[ranks[:, 0]], males[ranks[:, 1]]
        self.credit = (self.male > self.female) + 0.5 * (self.male == self.female)
        self.share = np.cumsum(self.credit) / np.arange(1, MOST + 1)


@dataclass(frozen=True)
class Drawn:
    """The first `count` of the pairs."""

    count: int
    pairs: _Pairs

    def draw(self, panels: Panels) -> None:
        count, pairs = self.count, self.pairs
        marked = np.r_[1 : min(count, 100), 100:count:5, count]  # later pairs barely move it
        rates.shade_under(panels["roc"], *pairs.roc[:2])
        for credit, (_, style) in OUTCOMES.items():
            panels["roc"].plot(*pairs.squares[:count][pairs.credit[:count] == credit].T, **style)
        panels["roc"].plot(*pairs.roc[:2], **THIN)
        panels["roc"].plot(*pairs.squares[count - 1], **NOW)
        panels["share"].plot([0, MOST], np.full(2, pairs.auc), color=GREEN, linewidth=1.2)
        panels["share"].plot(marked, pairs.share[marked - 1], **THIN)
        panels["share"].plot(count, pairs.share[count - 1], **NOW)

    def __str__(self) -> str:
        count, pairs = self.count, self.pairs
        i = count - 1
        return (
            f"Pair {count:,}: the male has p = {pairs.male[i]:.4f} and the female "
            f"{pairs.female[i]:.4f}: {OUTCOMES[pairs.credit[i]][0]}. The share ranked rightly so "
            f"far, with ties as half, is {pairs.credit[:count].sum():g}/{count:,} = "
            f"{pairs.share[i]:.3f}. The AUC is {pairs.auc:.3f}."
        )


def auc_pairs() -> Explorer:
    """Draw pairs at random: the share that are ranked rightly settles at the AUC."""
    drawn = {name: _Pairs(columns) for name, columns in MODELS.items()}
    count = Scale("pairs drawn", (-20, MOST + 20))
    share = Scale("share ranked rightly", (-0.04, 1.04))
    return Explorer(
        controls={
            "pairs": int_slider("pairs", 100, 1, MOST),
            "model": choice("model", {"mass alone": "mass", "mass and bill": "both"}),
        },
        compute=lambda pairs, model: Drawn(pairs, drawn[model]),
        panels={
            "roc": titled("Each pair has its own cell", rates.setup_roc),
            "share": chart("The running share", count, share),
        },
        legend=[
            *(key(name, varied(style, ms=6)) for name, style in OUTCOMES.values()),
            key("latest pair", NOW),
            key("AUC", {"color": GREEN, "linewidth": 1.2}),
        ],
        play="pairs",
    )
