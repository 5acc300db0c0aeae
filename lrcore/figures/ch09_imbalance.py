"""Chapter 09: prevalence, four remedies for a rare class, costs, and a leak."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lrcore import data
from lrcore.live import Explorer, Panels, Pointer, choice, int_slider, log_slider, remembered
from lrcore.maths import (
    add_intercept,
    balanced_weights,
    k_folds,
    metrics,
    optimum,
    oversample,
    sigmoid,
    train_test_split,
)
from lrcore.maths.curves import CalibrationCurve, CostCurve, RocCurve
from lrcore.maths.types import Matrix, Vector
from lrcore.panels import confusion, plane, rates
from lrcore.panels.palette import (
    BEST,
    GOLD,
    GREY,
    GUIDE,
    HELD_OUT,
    MODEL,
    NOW,
    RIVAL,
    class_keys,
    class_style,
    key,
    varied,
)

__all__ = ["prevalence", "four_remedies", "cost_of_mistakes", "resampling_leak"]

SEPARATION = 1.5
DIGITS_ALPHA = 3e-4
REMEDIES: dict[str, dict[str, Any]] = {
    "threshold": varied(MODEL, linewidth=1.4),
    "weights": RIVAL,
    "oversampling": {"color": GOLD, "linewidth": 4.5},
    "undersampling": HELD_OUT,
}


def _parts() -> tuple[Matrix, Matrix, NDArray, NDArray]:
    """Made-up factory parts, 4% of them faulty: train, test, y_train, y_test."""
    parts = data.blobs(n=5000, separation=SEPARATION, prevalence=0.04)
    return train_test_split(parts.X, parts.y, test_ratio=0.5, stratify=True)


def _probabilities(theta: Vector, features: Matrix) -> Vector:
    return sigmoid(add_intercept(features) @ theta)


def _corners(curve: RocCurve) -> tuple[Vector, Vector]:
    """The same ROC curve, without the points that lie along a level stretch."""
    rises = np.diff(curve.tpr) > 0
    kept = np.r_[True, rises] | np.r_[rises, True]
    return curve.fpr[kept], curve.tpr[kept]


@dataclass(frozen=True)
class Batch:
    """A test batch, judged at every threshold and at the chosen one."""

    prevalence: float
    threshold: float
    curves: Matrix  # rows: false positive rate, recall, precision
    fpr: float
    recall: float
    precision: float
    auc: float | metrics.Undefined


def prevalence() -> Explorer:
    """One trained model meets batches in which faults are more or less rare."""
    train, _, y_train, _ = _parts()
    size = 30_000
    fresh = data.blobs(n=2 * size, separation=SEPARATION, seed=1)
    scores = _probabilities(optimum(train, y_train).theta, fresh.X)
    sound, faulty = scores[fresh.y == 0], scores[fresh.y == 1]

    @remembered
    def judge(share: float) -> tuple[Vector, Vector, float | metrics.Undefined]:
        ones = round(size * share)
        negatives, positives = np.sort(sound[: size - ones]), np.sort(faulty[:ones])
        auc = metrics.roc_auc(np.arange(size) < ones, np.r_[positives, negatives])
        return negatives, positives, auc

    def rates_at(share: float, thresholds: Vector) -> Matrix:
        negatives, positives, _ = judge(share)
        fp, tp = (len(p) - np.searchsorted(p, thresholds) for p in (negatives, positives))
        return np.array([fp / len(negatives), tp / len(positives), tp / (tp + fp)])

    def compute(prevalence: float, threshold: float) -> Batch:
        _, positives, auc = judge(prevalence)
        levels = np.r_[0, positives[np.linspace(0, len(positives) - 1, 150).astype(int)]]
        curves = rates_at(prevalence, np.sort(np.r_[levels, threshold]))
        fpr, recall, precision = rates_at(prevalence, np.array([threshold]))[:, 0]
        return Batch(prevalence, threshold, curves, fpr, recall, precision, auc)

    even = compute(0.5, 0.1).curves
    faint: dict[str, Any] = {"color": GREY, "linewidth": 5, "alpha": 0.35}
    places = np.column_stack([np.arange(100) % 10, np.arange(100) // 10])

    def setup(panels: Panels) -> None:
        rates.setup_roc(panels["roc"])
        rates.setup_precision_recall(panels["pr"])
        panels["roc"].plot(even[0], even[1], **faint)
        panels["pr"].plot(even[1], even[2], **faint)
        panels["alarms"].set(xlim=(-0.7, 9.7), ylim=(-0.7, 9.7), xticks=[], yticks=[])
        panels["alarms"].set(frame_on=False, title="Of every 100 alarms")
        panels["roc"].set_title("The ROC curve")
        panels["pr"].set_title("The precision-recall curve")

    def draw(panels: Panels, batch: Batch) -> None:
        fpr, recall, precision = batch.curves
        panels["roc"].plot(fpr, recall, **varied(MODEL, linewidth=1.6))
        panels["roc"].plot(batch.fpr, batch.recall, **NOW)
        panels["pr"].plot(recall, precision, **varied(MODEL, linewidth=1.6))
        panels["pr"].plot(batch.recall, batch.precision, **NOW)
        real = round(100 * batch.precision)
        panels["alarms"].plot(*places[:real].T, **varied(class_style(1), ms=13))
        panels["alarms"].plot(*places[real:].T, **varied(class_style(0), ms=11))

    def describe(batch: Batch) -> str:
        return (
            f"{batch.prevalence:.1%} of {size:,} parts are faulty. At threshold "
            f"{batch.threshold:.2g}, recall is {batch.recall:.2f}, the false positive rate "
            f"{batch.fpr:.3f} and precision {batch.precision:.2f}. The AUC is {batch.auc:.2f}."
        )

    return Explorer(
        controls={
            "prevalence": log_slider("prevalence", 0.04, 0.005, 0.5),
            "threshold": log_slider("threshold", 0.1, 0.005, 0.5),
        },
        compute=compute,
        panels=("roc", "pr", "alarms"),
        setup=setup,
        draw=draw,
        describe=describe,
        legend=[
            *class_keys(("sound", "faulty")),
            key("this batch", MODEL),
            key("a batch that is half faulty", faint),
            key("this threshold", NOW),
        ],
        presets={"1 in 2": {"prevalence": 0.5}, "1 in 200": {"prevalence": 0.005}},
        left_margins={"alarms": 30},
    )


@dataclass(frozen=True)
class Remedy:
    """A model and its threshold, judged on the test parts."""

    theta: Vector
    threshold: float
    recall: float | metrics.Undefined
    precision: float | metrics.Undefined
    mean_p: float
    roc: tuple[Vector, Vector]
    calibration: CalibrationCurve


def four_remedies() -> Explorer:
    """Make each fault count k times, in four ways: boundaries, ROC curves and calibration."""
    train, test, y_train, y_test = _parts()
    rare, common = np.flatnonzero(y_train == 1), np.flatnonzero(y_train == 0)
    balanced = len(common) // len(rare)
    plain = optimum(train, y_train).theta
    # The rows that `oversample` and `undersample` pick, so that the slider ends on their result.
    rows, _ = oversample(np.arange(len(y_train)), y_train)
    common = np.random.RandomState(0).permutation(common)
    X_test, faulty = add_intercept(test), y_test == 1

    def judge(theta: Vector, threshold: float = 0.5) -> Remedy:
        p = sigmoid(X_test @ theta)
        return Remedy(
            theta,
            threshold,
            metrics.recall(faulty, p >= threshold),
            metrics.precision(faulty, p >= threshold),
            float(p.mean()),
            _corners(metrics.roc_curve(faulty, p)),
            metrics.calibration_curve(faulty, p),
        )

    def treat(k: int) -> dict[str, Remedy]:
        def refit(weights: NDArray) -> Remedy:
            guess = plain + [np.log(k), 0, 0]
            return judge(optimum(train, y_train, weights=weights, start=guess).theta)

        def times_picked(picked: NDArray) -> NDArray:
            return np.bincount(picked, minlength=len(y_train))  # m copies act as a weight of m

        return {
            "threshold": judge(plain, 1 / (1 + k)),
            "weights": refit(np.where(y_train == 1, k, 1)),
            "oversampling": refit(times_picked(rows[: len(y_train) + (k - 1) * len(rare)])),
            "undersampling": refit(times_picked(np.r_[rare, common[: len(common) // k]])),
        }

    treated = {k: treat(k) for k in range(1, balanced + 1)}

    def setup(panels: Panels) -> None:
        plane.setup(panels["data"], test, ("x₁", "x₂"))
        panels["data"].plot(*test[~faulty].T, **varied(class_style(0), ms=2.5, mew=0, alpha=0.35))
        panels["data"].plot(*test[faulty].T, **class_style(1))
        rates.setup_roc(panels["roc"])
        rates.setup_calibration(panels["calibration"])
        panels["calibration"].set_ylabel("share that are faulty")
        panels["data"].set_title("The decisions")
        panels["roc"].set_title("The ranking")
        panels["calibration"].set_title("The probabilities")

    def draw(panels: Panels, state: tuple[int, dict[str, Remedy]]) -> None:
        for name in sorted(REMEDIES, key=lambda name: -REMEDIES[name]["linewidth"]):  # thin on top
            remedy, style = state[1][name], REMEDIES[name]
            plane.boundary(panels["data"], remedy.theta, remedy.threshold, style)
            panels["roc"].plot(*remedy.roc, **style)
            observed, predicted, counts = remedy.calibration
            panels["calibration"].plot(predicted[counts >= 10], observed[counts >= 10], **style)

    def describe(state: tuple[int, dict[str, Remedy]]) -> str:
        k, remedies = state

        def listed(measure: str) -> str:
            return ", ".join(f"{getattr(remedies[name], measure):.2f}" for name in REMEDIES)

        return (
            f"k = {k}. For threshold {1 / (1 + k):.2g}, weights, oversampling and undersampling "
            f"in turn: recall {listed('recall')}; precision {listed('precision')}; mean p "
            f"{listed('mean_p')}. The share really faulty is {faulty.mean():.2f}."
        )

    return Explorer(
        controls={"k": int_slider("strength (k)", balanced, 1, balanced)},
        compute=lambda k: (k, treated[k]),
        panels=("data", "roc", "calibration"),
        setup=setup,
        draw=draw,
        describe=describe,
        legend=[
            *class_keys(("sound", "faulty")),
            *(key(name, style) for name, style in REMEDIES.items()),
        ],
        presets={"no remedy": {"k": 1}, "balanced": {"k": balanced}},
    )


@dataclass(frozen=True)
class Bill:
    """What the mistakes cost, over the validation images."""

    threshold: float
    miss: float
    curve: CostCurve
    matrix: metrics.ConfusionMatrix
    formula: float
    cost_at_formula: float

    @property
    def cost(self) -> float:
        return self.matrix.fp + self.miss * self.matrix.fn

    @property
    def cheapest(self) -> tuple[float, float]:
        lowest = np.argmin(self.curve.costs)
        return self.curve.thresholds[lowest], self.curve.costs[lowest]


def cost_of_mistakes() -> Explorer:
    """The total cost against the threshold, on cross-validated scores for "is it an 8?"."""
    images, bottom, top = data.digits(), 20, 5000
    train, _, y, _ = train_test_split(images.X / 16, images.y, test_ratio=0.3, stratify=True)

    @remembered
    def validation_scores(weighted: bool) -> Vector:
        p = np.empty(len(y))
        for fit, valid in k_folds(y):
            weights = balanced_weights(y[fit]) if weighted else None
            theta = optimum(train[fit], y[fit], DIGITS_ALPHA, weights=weights).theta
            p[valid] = _probabilities(theta, train[valid])
        return p

    @remembered
    def cost_curve(miss: float, weighted: bool) -> CostCurve:
        return metrics.cost_curve(y, validation_scores(weighted), cost_fp=1, cost_fn=miss)

    def compute(threshold: float, miss: float, weighted: bool) -> Bill:
        p, formula = validation_scores(weighted), 1 / (1 + miss)
        _, fp, fn, _ = metrics.confusion_matrix(y, p >= formula)
        matrix = metrics.confusion_matrix(y, p >= threshold)
        return Bill(threshold, miss, cost_curve(miss, weighted), matrix, formula, fp + miss * fn)

    def setup(panels: Panels) -> None:
        panels["cost"].set(xscale="log", yscale="log", xlim=(8e-4, 1.2), ylim=(bottom, top))
        panels["cost"].set(
            xlabel="threshold", ylabel="total cost", title="The cost (drag along it)"
        )
        panels["cost"].minorticks_off()
        panels["cost"].set_yticks(
            [30, 100, 300, 1000, 3000], ["30", "100", "300", "1,000", "3,000"]
        )
        panels["cost"].set_xticks([0.001, 0.01, 0.1, 1], ["0.001", "0.01", "0.1", "1"])
        confusion.setup(panels["counts"])
        panels["counts"].set_title("The validation images (1 = an 8)")

    steps = varied(MODEL, linewidth=1.6, drawstyle="steps-post")

    def draw(panels: Panels, bill: Bill) -> None:
        costs, thresholds = bill.curve
        panels["cost"].plot(np.r_[1, thresholds], np.r_[costs[0], costs], **steps)
        panels["cost"].plot([bill.formula] * 2, [bottom, top], **varied(RIVAL, linewidth=1.4))
        panels["cost"].plot(*bill.cheapest, **varied(BEST, ms=16))
        now = varied(NOW, marker="^" if bill.cost > top else "o", clip_on=False)
        panels["cost"].plot(bill.threshold, min(bill.cost, top), **now)
        confusion.counts(panels["counts"], bill.matrix)

    def describe(bill: Bill) -> str:
        threshold, cost = bill.cheapest
        return (
            f"A false alarm costs 1 and a missed 8 costs {bill.miss:.3g}. Threshold "
            f"{bill.threshold:.2g} costs {bill.cost:,.0f} in all. The formula's threshold, "
            f"{bill.formula:.2g}, costs {bill.cost_at_formula:,.0f}. The cheapest on these images, "
            f"{threshold:.2g}, costs {cost:,.0f}."
        )

    def drag(pointer: Pointer) -> None:
        if pointer.panel == "cost":
            explorer.set(threshold=pointer.x)

    explorer = Explorer(
        controls={
            "threshold": log_slider("threshold", 0.5, 0.001, 1),
            "miss": log_slider("a miss costs", 10, 1, 200),
            "weighted": choice("model", {"plain": False, "class weights": True}),
        },
        compute=compute,
        panels=("cost", "counts"),
        setup=setup,
        draw=draw,
        describe=describe,
        legend=[key("this threshold", NOW), key("the formula", RIVAL), key("cheapest", BEST)],
        presets={
            "equal costs": {"miss": 1},
            "a miss costs 10": {"threshold": 1 / 11},
            "a miss costs 200": {"miss": 200, "threshold": 1 / 201},
        },
        on_pointer=drag,
    )
    return explorer


@dataclass(frozen=True)
class Report:
    """What one way of working would report about its model."""

    roc: RocCurve
    auc: float | metrics.Undefined
    precision: float | metrics.Undefined


def resampling_leak() -> Explorer:
    """Oversample before the split and after it, with labels that can be learnt or cannot."""
    images, count = data.digits(), 500
    features, real = images.X[:count] / 16, images.y[:count]
    labels = {False: real, True: np.random.RandomState(0).permutation(real)}

    def split(rows: NDArray, y: NDArray) -> tuple[NDArray, ...]:
        return train_test_split(rows, y, test_ratio=0.5, stratify=True)

    def report(columns: Matrix, y: NDArray, train: NDArray, test: NDArray) -> Report:
        rows, copies = np.unique(train, return_counts=True)  # m copies act as a weight of m
        theta = optimum(columns[rows], y[rows], DIGITS_ALPHA, weights=copies).theta
        p = _probabilities(theta, columns)[test]
        precision = metrics.precision(y[test], p >= 0.5)
        return Report(metrics.roc_curve(y[test], p), metrics.roc_auc(y[test], p), precision)

    @remembered
    def plans(shuffled: bool) -> list[tuple[NDArray, NDArray]]:
        """The training and test rows of the leaky order, then of the right one."""
        rows, y = np.arange(count), labels[shuffled]
        leaky_train, leaky_test, _, _ = split(*oversample(rows, y))
        train, test, y_train, _ = split(rows, y)
        return [(leaky_train, leaky_test), (oversample(train, y_train)[0], test)]

    def compute(pixels: int, shuffled: bool) -> tuple[int, bool, Report, Report]:
        columns, y = features[:, :pixels], labels[shuffled]
        leaky, honest = (report(columns, y, *plan) for plan in plans(shuffled))
        return pixels, shuffled, leaky, honest

    def setup(panels: Panels) -> None:
        for name, title in (
            ("before", "Oversample, then split"),
            ("after", "Split, then oversample"),
        ):
            rates.setup_roc(panels[name])
            panels[name].set_title(title)

    def draw(panels: Panels, state: tuple[int, bool, Report, Report]) -> None:
        panels["before"].plot(*_corners(state[2].roc), **varied(RIVAL, linestyle="-"))
        panels["after"].plot(*_corners(state[3].roc), **MODEL)

    def describe(state: tuple[int, bool, Report, Report]) -> str:
        pixels, shuffled, leaky, honest = state
        kind = "shuffled labels, so there is nothing to learn" if shuffled else "the real labels"
        return (
            f"{pixels} pixels and {kind}. Oversampling first reports AUC {leaky.auc:.2f} and "
            f"precision {leaky.precision:.2f}. Splitting first reports AUC {honest.auc:.2f} and "
            f"precision {honest.precision:.2f}."
        )

    return Explorer(
        controls={
            "pixels": int_slider("pixels used", 64, 4, 64),
            "shuffled": choice("labels", {"shuffled": True, "real": False}),
        },
        compute=compute,
        panels=("before", "after"),
        setup=setup,
        draw=draw,
        describe=describe,
        legend=[key("guessing", GUIDE)],
        height=280,
    )
