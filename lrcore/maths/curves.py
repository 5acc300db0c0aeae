"""Judge scores at every threshold at once. A sample is predicted to be 1 when score ≥ threshold.

Thresholds run from high to low, and samples with equal scores cross a threshold together.
"""

from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lrcore.maths.checks import check_count
from lrcore.maths.labels import as_labels, as_probabilities, as_scores
from lrcore.maths.types import Vector
from lrcore.maths.undefined import UNDEFINED, Undefined, ratio


class RocCurve(NamedTuple):
    fpr: Vector
    tpr: Vector
    thresholds: Vector


class PrecisionRecallCurve(NamedTuple):
    precision: Vector
    recall: Vector
    thresholds: Vector


class CostCurve(NamedTuple):
    costs: Vector
    thresholds: Vector


class CalibrationCurve(NamedTuple):
    observed: Vector  # the share of each bin's samples that are 1
    predicted: Vector  # their mean probability
    counts: NDArray[np.intp]


def sweep(y: ArrayLike, scores: ArrayLike) -> tuple[NDArray, NDArray, Vector]:
    """False and true positives as the threshold falls from ∞ through each distinct score."""
    y = as_labels(y)
    scores = as_scores(scores, "scores", like=y)
    thresholds = np.append(np.inf, np.unique(scores)[::-1])

    def count_reaching(group: Vector) -> NDArray:
        return len(group) - np.searchsorted(np.sort(group), thresholds)

    return count_reaching(scores[~y]), count_reaching(scores[y]), thresholds


def roc_curve(y: ArrayLike, scores: ArrayLike) -> RocCurve:
    """The false and true positive rates at each threshold, from (0, 0) to (1, 1)."""
    fp, tp, thresholds = sweep(y, scores)
    negatives, positives = fp[-1], tp[-1]  # the lowest threshold lets every sample through
    if not (negatives and positives):
        raise ValueError("The ROC curve is undefined unless y holds both 0s and 1s.")
    return RocCurve(fp / negatives, tp / positives, thresholds)


def roc_auc(y: ArrayLike, scores: ArrayLike) -> float | Undefined:
    """The area under the ROC curve: the chance that a 1 outscores a 0, a tie counting half."""
    y = as_labels(y)
    scores = as_scores(scores, "scores", like=y)
    negatives, positives = np.sort(scores[~y]), np.sort(scores[y])
    wins = np.searchsorted(negatives, positives, side="left").sum()
    wins_and_ties = np.searchsorted(negatives, positives, side="right").sum()
    return ratio((wins + wins_and_ties) / 2, len(positives) * len(negatives))


def precision_recall_curve(y: ArrayLike, scores: ArrayLike) -> PrecisionRecallCurve:
    """Precision and recall at each distinct score. Above the highest, precision is undefined."""
    fp, tp, thresholds = sweep(y, scores)
    if not tp[-1]:
        raise ValueError("The precision-recall curve is undefined unless y holds a 1.")
    return PrecisionRecallCurve(tp[1:] / (tp + fp)[1:], tp[1:] / tp[-1], thresholds[1:])


def average_precision(y: ArrayLike, scores: ArrayLike) -> float | Undefined:
    """The area under the precision-recall steps: each gain in recall times its precision."""
    y = as_labels(y)
    scores = as_scores(scores, "scores", like=y)
    if not y.any():
        return UNDEFINED
    precision, recall, _ = precision_recall_curve(y, scores)
    return float(np.sum(np.diff(recall, prepend=0) * precision))


def cost_curve(y: ArrayLike, scores: ArrayLike, cost_fp: float, cost_fn: float) -> CostCurve:
    """The total cost of the mistakes at each threshold, the first just above every score."""
    if not (0 <= cost_fp < np.inf and 0 <= cost_fn < np.inf):
        raise ValueError(f"Costs must be finite and 0 or more, not {cost_fp!r} and {cost_fn!r}.")
    fp, tp, thresholds = sweep(y, scores)
    if len(thresholds) == 1:
        raise ValueError("There are no samples to count the cost of.")
    thresholds[0] = np.nextafter(thresholds[1], np.inf)
    fn = tp[-1] - tp
    return CostCurve(float(cost_fp) * fp + float(cost_fn) * fn, thresholds)


def cheapest_threshold(y: ArrayLike, scores: ArrayLike, cost_fp: float, cost_fn: float) -> float:
    """The threshold whose mistakes cost least on these samples; the highest, if several do."""
    costs, thresholds = cost_curve(y, scores, cost_fp, cost_fn)
    return float(thresholds[np.argmin(costs)])


def calibration_curve(
    y: ArrayLike,
    probabilities: ArrayLike,
    bins: int = 10,
    strategy: Literal["uniform", "quantile"] = "uniform",
) -> CalibrationCurve:
    """Of the samples given about probability p, what share are 1? Empty bins are left out.

    "uniform" bins have equal widths; "quantile" bins hold about equally many samples.
    """
    y = as_labels(y)
    p = as_probabilities(probabilities, "p", like=y)
    if not len(p):
        raise ValueError("Calibration needs probabilities, but there are none.")
    check_count(bins, "bins", least=1)
    if strategy not in ("uniform", "quantile"):
        raise ValueError(f'strategy must be "uniform" or "quantile", not {strategy!r}.')
    cuts = np.linspace(0, 1, bins + 1)[1:-1]
    bin_of = np.searchsorted(cuts if strategy == "uniform" else np.quantile(p, cuts), p)
    counts, ones, expected = np.bincount(bin_of), np.bincount(bin_of, y), np.bincount(bin_of, p)
    used = counts > 0
    return CalibrationCurve(ones[used] / counts[used], expected[used] / counts[used], counts[used])
