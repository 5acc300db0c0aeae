"""What the area under the ROC curve ignores."""

from functools import partial
from typing import Any

from numpy.typing import NDArray

from lrcore.chapters.ch08_metrics.figures.held_out import HeldOut, Histograms
from lrcore.data import penguins
from lrcore.live import Explorer, Panels, slider
from lrcore.maths import metrics, sigmoid
from lrcore.maths.types import Vector
from lrcore.panels import rates
from lrcore.panels.frames import titled
from lrcore.panels.palette import GUIDE, NOW, THIN, class_keys, key
from lrcore.panels.tally import Tally

_TALLEST_BAR = 40


def _measures(y: NDArray, p: Vector, threshold: float) -> dict[str, Any]:
    return {
        "accuracy": metrics.accuracy(y, p >= threshold),
        "log loss": metrics.log_loss(y, p),
        "AUC": metrics.roc_auc(y, p),
    }


class Rescaled:
    """The test birds, judged with θ multiplied by `scale`."""

    def __init__(
        self, birds: HeldOut, opening: dict[str, Any], threshold: float, scale: float
    ) -> None:
        self.y, self.histograms, self.opening = birds.test.y, Histograms(birds.test), opening
        self.threshold, self.scale, self.p = threshold, scale, sigmoid(scale * birds.z())
        self.measures = _measures(self.y, self.p, threshold)

    def draw(self, panels: Panels) -> None:
        self.histograms.draw(panels["scores"], self.p)
        self.histograms.cut(panels["scores"], self.threshold)
        tally = Tally(self.y, self.p)
        fpr, tpr, _ = tally.curves()
        rates.shade_under(panels["roc"], fpr, tpr)
        panels["roc"].plot(fpr, tpr, **THIN)
        panels["roc"].plot(*tally.rates(self.threshold)[:2], **NOW)

    def __str__(self) -> str:
        scale, threshold, measures = self.scale, self.threshold, self.measures
        readings = ", ".join(f"{name} {value:.3f}" for name, value in measures.items())
        same = [name for name, value in measures.items() if value == self.opening[name]]
        remark = f" Unchanged: {' and '.join(same)}." if 0 < len(same) < len(measures) else ""
        return f"Threshold {threshold:.2f}, θ multiplied by {scale:.2f}: {readings}.{remark}"


def what_auc_ignores() -> Explorer:
    """Move the threshold, or make the model bolder or more timid, and watch the area."""
    birds = HeldOut.of(penguins())
    return Explorer(
        controls={
            "threshold": slider("threshold", 0.5, 0, 1, 0.01),
            "scale": slider("θ times", 1, 0.1, 3, 0.02),
        },
        compute=partial(Rescaled, birds, _measures(birds.test.y, birds.p, 0.5)),
        panels={
            "scores": titled("Each bird's p", Histograms(birds.test).setup, _TALLEST_BAR),
            "roc": titled("The ROC curve and its area", rates.setup_roc),
        },
        legend=[
            *class_keys(birds.test.class_names, held_out=True),
            key("this threshold", NOW),
            key("guessing", GUIDE),
        ],
        presets={"timid": {"scale": 0.1}, "overconfident": {"scale": 3}},
    )
