"""The total cost of the mistakes, against the threshold."""

from dataclasses import dataclass

import numpy as np

from lrcore.chapters.ch09_imbalance.figures.examples import DIGITS_ALPHA, scaled_digits
from lrcore.data import Dataset
from lrcore.live import Explorer, Panels, choice, log_slider
from lrcore.live.controls import positions
from lrcore.maths import k_folds, optimum
from lrcore.maths.metrics import ConfusionMatrix
from lrcore.maths.types import Matrix, Vector
from lrcore.panels import confusion, datasets, loss_curve
from lrcore.panels.frames import Frame, Scale, chart, titled
from lrcore.panels.names import short
from lrcore.panels.palette import BEST, NOW, RIVAL, THIN, key, varied
from lrcore.panels.scoring import probabilities
from lrcore.panels.tally import Tally
from lrcore.writing import significant

_FOLDS = 5


@dataclass(frozen=True)
class Bill:
    """What the mistakes cost, when a false alarm costs 1."""

    threshold: float
    miss: float
    matrix: ConfusionMatrix
    thresholds: Vector  # those that the slider can reach
    costs: Vector
    note: str

    @property
    def cost(self) -> float:
        return self.matrix.fp + self.miss * self.matrix.fn

    @property
    def formula(self) -> tuple[float, float]:
        """The threshold that is nearest to the formula's, and its cost."""
        return self._point(int(np.abs(self.thresholds - 1 / (1 + self.miss)).argmin()))

    @property
    def cheapest(self) -> tuple[float, float]:
        return self._point(int(np.flatnonzero(self.costs == self.costs.min())[-1]))

    def _point(self, index: int) -> tuple[float, float]:
        return float(self.thresholds[index]), float(self.costs[index])

    def draw(self, panels: Panels) -> None:
        axes, (cheapest, least) = panels["cost"], self.cheapest
        bottom, top = axes.get_ylim()
        axes.plot(self.thresholds, np.maximum(self.costs, bottom), **THIN)
        axes.plot([self.formula[0]] * 2, [bottom, top], **varied(RIVAL, linewidth=1.4))
        axes.plot(cheapest, np.clip(least, bottom, top), **varied(BEST, ms=16, clip_on=False))
        loss_curve.now(axes, self.threshold, self.cost)
        confusion.counts(panels["counts"], self.matrix)

    def __str__(self) -> str:
        (formula, its_cost), (cheapest, least) = self.formula, self.cheapest
        return (
            f"A false alarm costs 1 and a miss {self.miss:g}. Threshold {self.threshold:g} "
            f"costs {self.matrix.fp:,} + {self.matrix.fn:,} × {self.miss:g} = "
            f"{_exact(self.cost)}. The formula gives 1/{1 + self.miss:g}; the slider's "
            f"nearest, {formula:g}, costs {_exact(its_cost)}. Its cheapest, {cheapest:g}, costs "
            f"{_exact(least)}.{self.note}"
        )


class Ledger:
    """Cross-validated counts, plain and with class weights, and ranges that suit the rarity."""

    def __init__(self, data: Dataset, standardise: bool) -> None:
        self.tallies = {w: _cross_validated(data, w, standardise) for w in (False, True)}
        self.negatives, self.positives = self.tallies[False].sizes
        rarity = 10 ** max(0, int(np.ceil(np.log10(self.negatives / self.positives / 200))))
        self.dearest, self.lowest = 200 * rarity, 0.001 / rarity
        self.control = log_slider("threshold", 0.5, self.lowest, 1)
        self.notches = np.array(positions(self.control, 1000))
        self.bottom = 0.6 * max(1, min(self.bill(1, 1, w).costs.min() for w in self.tallies))
        self.top = max(4 * self.negatives, 12 * self.positives)

    def bill(self, threshold: float, miss: float, weighted: bool) -> Bill:
        tally, equal = self.tallies[weighted], self.negatives == self.positives
        fp, tp = tally.alarms(self.notches)
        costs = fp + miss * (self.positives - tp)
        note = " Equal classes get equal weights." if weighted and equal else ""
        return Bill(threshold, miss, tally.matrix(threshold), self.notches, costs, note)

    def by_formula(self, miss: float) -> dict[str, float]:
        return {"miss": miss, "threshold": self.bill(1, miss, False).formula[0]}


def cost_of_mistakes(data: Dataset | None = None) -> Explorer:
    """The total cost against the threshold, on cross-validated scores for "is it an 8?".

    `data`, as `prepare` returns it, takes the digits' place. Its features are standardised, and
    the model has a light L2 penalty.
    """
    own = data is not None
    if data is None:
        data, _ = datasets.split(scaled_digits(), test_ratio=0.3, stratify=True)
    else:
        data = datasets.checked(data, "cost_of_mistakes", (1, 500), per_class=2 * _FOLDS)
    ledger = Ledger(data, standardise=own)
    return Explorer(
        controls={
            "threshold": ledger.control,
            "miss": log_slider("a miss costs", 10, 1, ledger.dearest),
            "weighted": choice("model", {"plain": False, "class weights": True}),
        },
        compute=ledger.bill,
        panels={
            "cost": _costs_chart(ledger.lowest, ledger.bottom, ledger.top),
            "counts": titled(f"Class 1 is “{short(data.class_names[1], 14)}”", confusion.setup),
        },
        legend=[key("this threshold", NOW), key("the formula", RIVAL), key("cheapest", BEST)],
        presets={"equal costs": ledger.by_formula(1)}
        | {f"a miss costs {miss}": ledger.by_formula(miss) for miss in (10, ledger.dearest)},
        drags={"cost": ("threshold", None)},
        left_margins={"cost": 40 + 7 * len(f"{ledger.top:,}")},
    )


def _cross_validated(data: Dataset, weighted: bool, standardise: bool) -> Tally:
    """Each sample gets its p from a model that did not see it."""
    parts = []
    for held in _dealt(data):
        seen = datasets.with_counts(data, datasets.counts(data) - held)
        unseen = datasets.with_counts(data, held)
        if standardise:
            seen, unseen = (datasets.standardised(part, like=seen) for part in (seen, unseen))
        weights = datasets.counts(seen) / (datasets.class_sizes(seen)[seen.y] if weighted else 1)
        theta = optimum(seen.X, seen.y, DIGITS_ALPHA, weights=weights).theta
        parts.append((unseen.y, probabilities(theta, unseen.X), datasets.counts(unseen)))
    return Tally(*map(np.concatenate, zip(*parts, strict=True)))


def _dealt(data: Dataset) -> Matrix:
    """For each fold, how many of each row's samples it holds back."""
    if data.weights is None:
        return np.array(
            [np.bincount(rows, minlength=len(data.y)) for _, rows in k_folds(data.y, _FOLDS)]
        )
    shares = np.full(_FOLDS, 1 / _FOLDS)
    return np.random.default_rng(0).multinomial(data.weights.astype(np.int64), shares).T


def _costs_chart(lowest: float, bottom: float, top: float) -> Frame:
    powers = 10.0 ** np.arange(np.log10(top))
    costs = powers if top > 1000 * bottom else np.outer(powers, [1, 3]).ravel()
    thresholds = 10.0 ** np.arange(round(np.log10(lowest)), 1)
    across = Scale(
        "threshold", (0.8 * lowest, 1.2), {t: significant(t) for t in thresholds}, log=True
    )
    up = Scale("total cost", (bottom, top), {cost: f"{cost:,.0f}" for cost in costs}, log=True)
    return chart("The cost (drag along it)", across, up)


def _exact(cost: float) -> str:
    """The slider's prices have at most two decimals, so nothing is lost."""
    return f"{cost:,.2f}".rstrip("0").rstrip(".")
