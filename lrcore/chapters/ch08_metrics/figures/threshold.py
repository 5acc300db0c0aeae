"""One threshold, and all that follows from it."""

from functools import partial

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb

from lrcore.chapters.ch08_metrics.figures.held_out import RESCUE_ALPHA, WRONG, HeldOut, Histograms
from lrcore.data import Dataset, penguins
from lrcore.live import Explorer, Panels, slider
from lrcore.live.controls import positions
from lrcore.maths import sigmoid
from lrcore.maths.types import Vector
from lrcore.maths.undefined import ratio
from lrcore.panels import confusion, datasets, lines, plane, rates
from lrcore.panels.frames import Frame, titled
from lrcore.panels.names import short
from lrcore.panels.palette import GREY, NOW, THIN, class_keys, key, varied
from lrcore.panels.shapes import Stamps, numeral
from lrcore.panels.tally import Tally

_MISTAKE = varied(WRONG, ms=7, mew=1.5)
_REACHES = (0.001, 0.01, 0.02, 0.1, 0.2)  # shorter sliders, for a class so rare that no p is high


class Judged:
    """A model's p for its test rows, and the panels that show them."""

    def __init__(self, data: Dataset, traced: bool) -> None:
        self.traced = traced  # whether precision's curve grows as the threshold leaves 0.5
        self.model, self.names = HeldOut.of(data), [short(name, 18) for name in data.class_names]
        test, self.p, self.flat = self.model.test, self.model.p, data.X.shape[1] == 2
        self.tally, self.shown = Tally(test.y, self.p, test.weights), datasets.thinned(test, 300)
        self.reach = next((reach for reach in _REACHES if reach > self.p.max()), 1)
        self.histograms = Histograms(test, self.reach)

    def panels(self) -> dict[str, Frame]:
        whole = len(self.shown.y) == len(self.p)
        title = "The boundary" if whole else f"{len(self.shown.y)} of the rows"
        return {
            "counts": titled("The confusion matrix", confusion.setup),
            "roc": titled("The ROC curve", self._setup_roc),
            "pr": titled("The precision-recall curve", self._setup_precision),
            **({"data": titled(title, self._setup_plane)} if self.flat else {}),
            "scores": titled("Every p (drag the line)", self._setup_scores),
        }

    def presets(self, notches: Vector) -> dict[str, dict[str, float]]:
        """Those of the three extremes that some notch of the slider reaches."""
        fp, tp = self.tally.alarms(notches)
        suitable = {
            f"miss no {self.names[1]}": notches[tp == self.tally.sizes[1]][::-1],
            "no false alarm": notches[fp == 0],
            f"call none {self.names[1]}": notches[fp + tp == 0][::-1],
        }
        return {name: {"threshold": float(at[0])} for name, at in suitable.items() if len(at)}

    def _setup_roc(self, axes: Axes) -> None:
        rates.setup_roc(axes)
        fpr, recall, _ = self.tally.curves()
        axes.plot(*lines.thinned(fpr, recall, 600), **THIN)
        axes.set_ylabel("recall")

    def _setup_precision(self, axes: Axes) -> None:
        _, recall, precision = self.tally.curves()[:, 1:]
        rates.setup_precision_recall(axes)
        if not self.traced:
            axes.plot(*lines.thinned(recall, precision, 600), **THIN)
        if precision.min() >= 0.5:
            axes.set(ylim=(0.46, 1.04), yticks=[0.5, 0.75, 1])

    def _setup_plane(self, axes: Axes) -> None:
        plane.setup(axes, self.shown.X, [short(name) for name in self.shown.feature_names])
        plane.samples(axes, self.shown.X, self.shown.y, held_out=True)

    def _setup_scores(self, axes: Axes) -> None:
        self.histograms.setup(axes, self.histograms.counts(self.p).max())
        self.histograms.draw(axes, self.p)


def _name_quarters(axes: Axes, threshold: float, reach: float) -> None:
    """On each side of the threshold's line that has room for them."""
    for side, names in ((-1, ("FN", "TN")), (1, ("TP", "FP"))):
        x, y = threshold + 0.07 * side * reach, 0.9 * axes.get_ylim()[1]
        if 0.01 < x / reach < 0.99:
            places = np.array([[x, y], [x, -y]])
            axes.add_artist(Stamps(map(numeral, names), [to_rgb(GREY)] * 2, places, size=9))


class Cut:
    def __init__(self, judged: Judged, threshold: float) -> None:
        self.judged, self.threshold, self.matrix = judged, threshold, judged.tally.matrix(threshold)

    def draw(self, panels: Panels) -> None:
        judged, threshold, tally = self.judged, self.threshold, self.judged.tally
        fpr, recall, precision = tally.rates(threshold)
        confusion.counts(panels["counts"], self.matrix)
        panels["roc"].plot(fpr, recall, **NOW)
        if judged.traced:
            low, high = sorted([threshold, 1 - threshold])
            panels["pr"].plot(*tally.rates(np.unique(tally.p.clip(low, high)))[1:], **THIN)
        panels["pr"].plot(recall, precision, **NOW)
        judged.histograms.cut(panels["scores"], threshold)
        _name_quarters(panels["scores"], threshold, judged.reach)
        if judged.flat:
            called = sigmoid(judged.model.z(judged.shown.X)) >= threshold
            plane.boundary(panels["data"], judged.model.theta, threshold)
            panels["data"].plot(*judged.shown.X[called != judged.shown.y].T, **_MISTAKE)

    def __str__(self) -> str:
        def fraction(part: int, whole: int) -> str:
            return f"{part:,}/{whole:,} = {ratio(part, whole):.3f}"

        names, (tn, fp, fn, tp) = self.judged.names, self.matrix
        note = f" The training rows are at least partly separable, so α = {RESCUE_ALPHA}."
        return (
            f"Threshold {self.threshold:g} finds {tp:,} of the {tp + fn:,} in class “{names[1]}”, "
            f"and wrongly flags {fp:,} of the {tn + fp:,} in class “{names[0]}”. "
            f"Accuracy {fraction(tp + tn, tn + fp + fn + tp)}, precision {fraction(tp, tp + fp)}, "
            f"recall {fraction(tp, tp + fn)}, F1 {ratio(2 * tp, 2 * tp + fp + fn):.3f}."
        ) + note * self.judged.model.separable


def one_threshold(data: Dataset | None = None) -> Explorer:
    """One threshold moves the counts, both curves' points, the histograms' cut and the boundary.

    `data`, as `prepare` returns it, takes the penguins' place. The model is trained on 70% of it
    and judged on the rest. The boundary is shown if there are two features.
    """
    given = datasets.checked(penguins() if data is None else data, "one_threshold", (1, 500), 5)
    judged = Judged(given, traced=data is None)
    reach, flat, sizes = judged.reach, judged.flat, judged.tally.sizes
    control = slider("threshold", reach / 2, 0, reach, reach / 100)
    wordy = judged.model.separable or sizes.sum() > 999 or len("".join(judged.names)) > 20
    return Explorer(
        controls={"threshold": control},
        compute=partial(Cut, judged),
        panels=judged.panels(),
        legend=[
            *class_keys(given.class_names, held_out=True),
            *[key("a mistake", _MISTAKE)] * flat,
            key("this threshold", NOW),
        ],
        presets=judged.presets(np.array(positions(control, 101))),
        drags={"scores": ("threshold", None)},
        columns=2 + flat,
        height=250,
        left_margins={"scores": 46 + 8 * len(f"{sizes.max():,}")} | ({"data": 76} if flat else {}),
        extra_lines=int(wordy),
    )
