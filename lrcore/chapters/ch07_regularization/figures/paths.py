"""Every weight of a model, as its penalty grows."""

from functools import partial

import numpy as np
from matplotlib.axes import Axes

from lrcore.chapters.ch07_regularization.figures.penalties import PENALTIES
from lrcore.data import Dataset, breast_cancer
from lrcore.data.phrases import counted
from lrcore.live import Explorer, Panels, log_slider
from lrcore.maths import optimum
from lrcore.maths.types import Matrix, Penalty, Vector
from lrcore.panels import datasets, lines, weights
from lrcore.panels.frames import Scale, titled
from lrcore.panels.names import short
from lrcore.panels.palette import GREY, GUIDE, class_style, key, varied
from lrcore.writing import as_set, significant

MOST_FEATURES, MOST_CELLS = 100, 2_000_000
_TITLES = {"l1": "L1: weights drop out", "l2": "L2: weights shrink"}
_DOTS = [varied(class_style(label), ms=6.5 + label) for label in (0, 1)]


class Paths:
    """θ under each penalty, at α from where L1 keeps no feature to a thousandth of that."""

    def __init__(self, data: Dataset) -> None:
        self.data, self.alphas = data, _ceiling(data) * np.logspace(0, -3, 46)
        self.thetas = {penalty: self._trace(penalty) for penalty in PENALTIES}

    def fit(self, alpha: float, penalty: Penalty, start: Vector | None) -> Vector:
        return optimum(self.data.X, self.data.y, alpha, penalty, self.data.weights, start).theta

    def _trace(self, penalty: Penalty) -> Matrix:
        thetas = [self.fit(self.alphas[0], penalty, None)]
        for alpha in self.alphas[1:]:
            thetas.append(self.fit(alpha, penalty, thetas[-1]))
        return np.array(thetas)

    def setup(self, axes: Axes, penalty: Penalty) -> None:
        alphas = self.alphas
        axes.plot(*lines.joined(alphas, self.thetas[penalty][:, 1:].T), color=GREY, linewidth=0.9)
        Scale("weight", guide=0).apply(axes, "y")
        Scale("alpha (α)", (0.8 * alphas[-1], 1.25 * alphas[0]), log=True).apply(axes, "x")


class Weights:
    def __init__(self, paths: Paths, alpha: float) -> None:
        nearest = np.abs(np.log(paths.alphas / alpha)).argmin()
        self.alpha, self.names = alpha, paths.data.feature_names
        self.w = {p: paths.fit(alpha, p, paths.thetas[p][nearest])[1:] for p in PENALTIES}

    def draw(self, panels: Panels) -> None:
        for penalty, w in self.w.items():
            axes = panels[penalty]
            axes.plot([self.alpha, self.alpha], axes.get_ylim(), scaley=False, **GUIDE)
            for chosen, style in zip((w < 0, w > 0, w == 0), (*_DOTS, weights.ZERO), strict=True):
                axes.plot(np.full(chosen.sum(), self.alpha), w[chosen], **style)

    def __str__(self) -> str:
        alpha, names, w = self.alpha, self.names, self.w
        kept = {penalty: np.count_nonzero(w[penalty]) for penalty in PENALTIES}
        largest = np.argsort(-np.abs(w["l1"]))[: min(kept["l1"], 3)]
        leaders = ", ".join(short(names[j], 30) for j in largest)
        named = f"{', led by' if kept['l1'] > 3 else ':'} {leaders}" if leaders else ""
        return (
            f"α = {as_set(alpha)}. L1 keeps {kept['l1']} of {counted(len(names), 'feature')}"
            f"{named}. L2 keeps {kept['l2']}, and its largest weight has size "
            f"{significant(np.abs(w['l2']).max(), 2)}."
        )


def coefficient_paths(data: Dataset | None = None) -> Explorer:
    """All 30 weights of the breast cancer model, as alpha grows.

    `data` takes the place of the tumours: any Dataset with up to 100 features.
    """
    data = datasets.standardised(datasets.split(breast_cancer())[0] if data is None else _own(data))
    paths = Paths(data)
    alphas, names = paths.alphas, [f"favours {short(name)}" for name in data.class_names]
    return Explorer(
        controls={"alpha": log_slider("alpha (α)", alphas[30], alphas[-1], alphas[0])},
        compute=partial(Weights, paths),
        panels={penalty: titled(_TITLES[penalty], paths.setup, penalty) for penalty in PENALTIES},
        legend=[*map(key, names, _DOTS, strict=True), key("exactly 0", weights.ZERO)],
        left_margins=dict.fromkeys(PENALTIES, 76),
        height=330,
    )


def _own(data: Dataset) -> Dataset:
    data = datasets.checked(data, "coefficient_paths", (1, MOST_FEATURES))
    if data.X.size > MOST_CELLS:
        raise ValueError(
            f"coefficient_paths fits afresh at every α, so it takes at most {MOST_CELLS:,} cells "
            f"(rows × features), not {data.X.size:,}. Use fewer rows or fewer features."
        )
    return data


def _ceiling(data: Dataset) -> float:
    """A power of ten at which L1 keeps no feature: α then exceeds every feature's pull."""
    errors = data.y - np.average(data.y, weights=data.weights)
    pulls = np.average(errors[:, None] * data.X, axis=0, weights=data.weights)
    return float(10 ** np.ceil(np.log10(max(np.abs(pulls).max(), 1e-3))))
