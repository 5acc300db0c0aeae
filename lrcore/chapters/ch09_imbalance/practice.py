"""Practice for chapter 09: imbalanced classes."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from lrcore.maths import logit, metrics, oversample, sigmoid, train_test_split
from lrcore.maths.types import Matrix, Vector
from lrcore.practice import Choice, Exercise, Mistake, Problem, Question, Slip, cases


def precision_at(prevalence: float, recall: float, fpr: float) -> float:
    """True alarms over all alarms, each as a share of the samples."""
    true_alarms = prevalence * recall
    false_alarms = (1 - prevalence) * fpr
    return true_alarms / (true_alarms + false_alarms)


def balanced_weights(y: NDArray) -> Vector:
    """Each sample weighs n / (2 × the size of its class)."""
    class_sizes = np.bincount(y)
    return len(y) / (2 * class_sizes[y])


def total_cost(y: NDArray, p: Vector, cost_fp: float, cost_fn: float) -> float:
    """Decide by the threshold that the costs imply, and add up the price of the mistakes."""
    predicted = p >= cost_fp / (cost_fp + cost_fn)
    return cost_fp * np.sum(predicted & (y == 0)) + cost_fn * np.sum(~predicted & (y == 1))


def _cost_at(y: NDArray, predicted: NDArray, cost_fp: float, cost_fn: float) -> float:
    _, fp, fn, _ = metrics.confusion_matrix(y, predicted)
    return cost_fp * fp + cost_fn * fn


def split_and_balance(features: Matrix, y: NDArray) -> tuple[NDArray, ...]:
    """Split first. Then resample the training part, and only that."""
    train, test, y_train, y_test = train_test_split(features, y, test_ratio=0.5, stratify=True)
    train, y_train = oversample(train, y_train)
    return train, test, y_train, y_test


def _balancing_first(features: Matrix, y: NDArray) -> tuple[NDArray, ...]:
    features, y = oversample(features, y)
    train, test, y_train, y_test = train_test_split(features, y, test_ratio=0.5, stratify=True)
    return train, test, y_train, y_test


def _not_balancing(features: Matrix, y: NDArray) -> tuple[NDArray, ...]:
    return train_test_split(features, y, test_ratio=0.5, stratify=True)


def _balancing_both(features: Matrix, y: NDArray) -> tuple[NDArray, ...]:
    train, test, y_train, y_test = split_and_balance(features, y)
    test, y_test = oversample(test, y_test)
    return train, test, y_train, y_test


def _balancing_everything_for_training(features: Matrix, y: NDArray) -> tuple[NDArray, ...]:
    _, test, _, y_test = _not_balancing(features, y)
    train, y_train = oversample(features, y)
    return train, test, y_train, y_test


def _balancing_the_test(features: Matrix, y: NDArray) -> tuple[NDArray, ...]:
    train, test, y_train, y_test = _not_balancing(features, y)
    test, y_test = oversample(test, y_test)
    return train, test, y_train, y_test


def _audit(split: Callable, features: Matrix, y: NDArray) -> dict[str, bool] | None:
    """The training part must be balanced, and the test part neither seen nor resampled."""
    parts = split(features, y)
    if parts is None:
        return None
    train, test, y_train, y_test = parts
    label_of = dict(zip(map(tuple, features), y, strict=True))
    labels = [label_of.get(tuple(row)) for row in (*train, *test)]
    test_rows = set(map(tuple, test))
    return {
        "rows keep their labels": labels == [*y_train, *y_test],
        "training balanced": np.mean(y_train) == 0.5,
        "test unseen": not set(map(tuple, train)) & test_rows,
        "test not resampled": 0 < len(test) == len(test_rows) and np.mean(y_test) != 0.5,
    }


_PRICED = [
    (np.array([0, 1, 1, 0]), np.array([0.3, 0.1, 0.4, 0.6]), 1, 4),
    (np.array([1, 0, 0, 1, 0]), np.array([0.6, 0.8, 0.7, 0.9, 0.1]), 3, 1),
    (np.array([1, 0, 0, 0, 1, 0]), np.array([0.05, 0.3, 0.45, 0.1, 0.35, 0.7]), 2, 5),
    (*cases.scored_labels(ties=False)[-1], 1, 9),
]

EXERCISES = [
    Exercise(
        name="precision-at-prevalence",
        title="Precision somewhere else",
        called="my_precision_at",
        task="You know a test's recall and its false positive rate, `fpr`. Return its precision "
        "at the given prevalence.",
        answer=precision_at,
        cases=[(0.1, 0.8, 0.2), (0.01, 0.9, 0.05), (0.5, 0.6, 0.1), (0.8, 0.3, 0.4)],
        hints=[
            "Picture 1,000 samples. How many are true alarms, and how many false ones?",
            "True alarms are `prevalence * recall`. False alarms come from the other class, whose "
            "share is `1 - prevalence`.",
        ],
        mistakes=[
            Mistake(
                "The prevalence is never used, so you assume equal classes. Multiply each rate by "
                "the share of the class that it applies to.",
                lambda prevalence, recall, fpr: recall / (recall + fpr),
                id="equal-classes",
            ),
            Mistake(
                "Only a 0 can raise a false alarm: multiply `fpr` by 1 − prevalence.",
                lambda prevalence, recall, fpr: prevalence * recall / (prevalence * recall + fpr),
                id="fpr-share",
            ),
            Mistake(
                "That is the share of alarms that are false. Put the true alarms on top.",
                lambda prevalence, recall, fpr: 1 - precision_at(prevalence, recall, fpr),
                id="false-share",
            ),
            Mistake(
                "The two shares are swapped. The prevalence is the share of 1s, so it goes with "
                "recall.",
                lambda prevalence, recall, fpr: precision_at(1 - prevalence, recall, fpr),
                id="swapped",
            ),
            Mistake(
                "1 − fpr is the share of the 0s that raise no alarm. False alarms use `fpr` "
                "itself.",
                lambda prevalence, recall, fpr: precision_at(prevalence, recall, 1 - fpr),
                id="specificity",
            ),
            Mistake(
                "The whole sum below the line needs brackets: `true / (true + false)`.",
                lambda prevalence, recall, fpr: 1 + (1 - prevalence) * fpr,
                lambda prevalence, recall, fpr: recall**2 + (1 - prevalence) * fpr,
                id="brackets",
            ),
        ],
    ),
    Exercise(
        name="balanced-weights",
        title="Balanced weights",
        called="my_balanced_weights",
        task="`y` is an array of n 0s and 1s. Return a weight for each sample, equal within a "
        "class, such that each class's weights add up to n / 2.",
        answer=balanced_weights,
        cases=[(cases.labels(n, n, ones),) for n, ones in ((3, 1), (5, 1), (8, 6), (50, 2))],
        hints=[
            "If a class has m samples and they must add up to n / 2, what does each one weigh?",
            "`np.where(y == 1, a, b)` gives a for each 1 and b for each 0.",
        ],
        mistakes=[
            Mistake(
                "The weights are the wrong way round: the common class has become heavier still. "
                "Divide by the size of the sample's own class.",
                lambda y: len(y) / (2 * np.bincount(y)[1 - y]),
                lambda y: np.bincount(y)[y] / len(y),
                id="reversed",
            ),
            Mistake(
                "Without brackets, `n / 2 * m` multiplies by m. Write `n / (2 * m)`.",
                lambda y: len(y) / 2 * np.bincount(y)[y],
                id="brackets",
            ),
            Mistake(
                "The classes now count equally, so the fit would be the same. But scale the "
                "weights so that each class adds up to n / 2.",
                lambda y: 2 * balanced_weights(y),
                lambda y: 1 / np.bincount(y)[y],
                lambda y: np.sum(y == 0) / np.bincount(y)[y],
                lambda y: np.bincount(y)[1 - y] / len(y),
                id="scale",
            ),
            Mistake(
                "Your weights were cut down to whole numbers. An array made like `y` holds only "
                "those: start from `np.zeros(len(y))`.",
                lambda y: balanced_weights(y).astype(int),
                id="whole-numbers",
            ),
            Mistake(
                "That is a weight for each class. Return one for each sample, in the order of y.",
                lambda y: len(y) / (2 * np.bincount(y)),
                id="per-class",
            ),
        ],
    ),
    Exercise(
        name="total-cost",
        title="The bill",
        called="my_total_cost",
        task="Work out the threshold from the two costs, predict 1 where `p` reaches it, and "
        "return the total cost of the mistakes.",
        answer=total_cost,
        cases=_PRICED,
        edge_cases=[(np.array([1, 0]), np.array([0.25, 0.1]), 1, 3)],
        hints=[
            "Three steps: the threshold, the predictions, then the price of each kind of mistake.",
            "The threshold is `cost_fp / (cost_fp + cost_fn)`: dear misses make it low.",
            "Return `cost_fp * fp + cost_fn * fn`.",
        ],
        mistakes=[
            Mistake(
                "Your threshold is upside down: it rises when misses get dearer, and so causes "
                "more of them. The cost of a false alarm goes on top.",
                lambda y, p, a, b: _cost_at(y, p >= b / (a + b), a, b),
                id="upside-down",
            ),
            Mistake(
                "You predict at 0.5, which is right only when the two mistakes cost the same.",
                lambda y, p, a, b: _cost_at(y, p >= 0.5, a, b),
                id="one-half",
            ),
            Mistake(
                "cost_fp / cost_fn is the threshold for the odds, p / (1 − p). For p itself, "
                "divide by the sum of the costs.",
                lambda y, p, a, b: _cost_at(y, p >= a / b, a, b),
                id="odds",
            ),
            Mistake(
                "The threshold is right, but the prices are swapped. A false positive is a 0 that "
                "was predicted to be 1.",
                lambda y, p, a, b: _cost_at(y, p >= a / (a + b), b, a),
                id="swapped",
            ),
            Mistake(
                "That is the cost of an average sample. Return the total.",
                lambda y, p, a, b: total_cost(y, p, a, b) / len(y),
                id="mean",
            ),
            Mistake(
                "That is the cost that the model expects to pay. Use `y` to count the mistakes "
                "that it really makes.",
                lambda y, p, a, b: np.minimum(a * (1 - p), b * p).sum(),
                id="expected",
            ),
            Mistake(
                "A p that equals the threshold is predicted to be 1: use `>=`.",
                lambda y, p, a, b: _cost_at(y, p > a / (a + b), a, b),
                id="strict",
            ),
            Mistake(
                "That counts the mistakes. Multiply each kind by its cost before you add them.",
                lambda y, p, a, b: _cost_at(y, p >= a / (a + b), 1, 1),
                id="unpriced",
            ),
        ],
    ),
    Exercise(
        name="split-and-balance",
        title="Find the bug",
        called="my_split_and_balance",
        task="This should return `train, test, y_train, y_test`: a balanced training part and an "
        "honest test part. Models tested with it look wonderful, and then fail in use. Mend it.",
        answer=split_and_balance,
        planted_bug=_balancing_first,
        observe=_audit,
        cases=[
            (np.arange(n, dtype=float)[:, None], cases.labels(n, n, ones))
            for n, ones in ((60, 10), (100, 12), (200, 20))
        ],
        hints=[
            "Where can the copies of one rare row end up, once the rows are split?",
            "Split first. Then oversample `train` and `y_train`, and leave the test part alone.",
        ],
        mistakes=[
            Mistake(
                "The leak has gone, but so has the balance. Oversample the training part after "
                "the split, and return the result.",
                _not_balancing,
                id="unbalanced",
            ),
            Mistake(
                "The leak has gone, but you balance the test part too, so it would flatter "
                "precision. Leave it at the real prevalence.",
                _balancing_both,
                id="both",
            ),
            Mistake(
                "You balance the wrong part. Oversample `train` and `y_train`, and leave the test "
                "part as it is.",
                _balancing_the_test,
                id="test-only",
            ),
            Mistake(
                "You oversample all the rows, so the test rows are in the training part. "
                "Oversample `train` and `y_train`.",
                _balancing_everything_for_training,
                id="all-rows",
            ),
            Mistake(
                "`train` has been oversampled, but `y_train` no longer matches it. `oversample` "
                "returns the rows and their labels: keep both.",
                lambda F, y: (*split_and_balance(F, y)[:2], *_not_balancing(F, y)[2:]),
                id="old-labels",
            ),
        ],
    ),
]

_SCREEN = {"prevalence": 0.01, "recall": 0.8, "fpr": 0.1}
_INFLATED, _K = 0.6, 9

PROBLEMS = [
    Problem(
        name="rare-illness",
        asks="precision",
        answer=precision_at(**_SCREEN),
        decimals=3,
        slips=[
            Slip(
                _SCREEN["recall"],
                "That is the recall: the chance of an alarm, given illness. You want the chance "
                "of illness, given an alarm.",
            ),
            Slip(
                precision_at(**_SCREEN | {"prevalence": 0.5}),
                "That assumes as many ill people as well ones. Count each kind of alarm among "
                "1,000 people.",
            ),
            Slip(1 - precision_at(**_SCREEN), "That is the share of alarms that are false."),
        ],
    ),
    Problem(
        name="undo-the-weights",
        asks="p",
        answer=float(sigmoid(logit(np.array(_INFLATED)) - np.log(_K))),
        decimals=3,
        slips=[
            Slip(_INFLATED / _K, "The weight multiplied the odds, not p. Divide the odds by 9."),
            Slip(
                _INFLATED / (1 - _INFLATED) / _K,
                "Those are the repaired odds. Turn them back: p = odds / (1 + odds).",
            ),
            Slip(
                float(sigmoid(logit(np.array(_INFLATED)) + np.log(_K))),
                "That inflates the odds a second time. Divide them by 9.",
            ),
        ],
    ),
]

QUESTIONS = [
    Question(
        name="rarer-faults",
        prompt="We test the model on a batch in which half of the parts are faulty, and then on "
        "one in which 1 in 200 is. The threshold stays the same. Which measures fall sharply?",
        right=Choice(
            "Precision, but not recall",
            "Recall is worked out within one class. Precision mixes the classes: true alarms "
            "dwindle while false ones keep coming.",
            id="precision",
        ),
        wrong=[
            Choice(
                "Recall, but not precision",
                "Each faulty part looks just as it did, so it is as likely to be caught. There "
                "are fewer of them, but the same share is found.",
                id="recall",
            ),
            Choice(
                "Both precision and recall",
                "Precision does fall. But recall looks at the faulty parts alone, and never asks "
                "how many sound ones there are.",
                id="both",
            ),
            Choice(
                "Neither precision nor recall",
                "Each part gets the same verdict as before. But precision describes the model "
                "and the batch together.",
                id="neither",
            ),
        ],
        figure="prevalence",
        control="prevalence",
        try_it="Drag prevalence from 0.5 down to 0.005, and compare the two curves.",
        setting={"prevalence": 0.005},
        shows="precision 0.03",
    ),
    Question(
        name="what-weights-buy",
        prompt="Class weights raised recall from 9% to 77%. What did they do to the ROC curve?",
        right=Choice(
            "They left it much as it was before",
            "Nearly all of the change is in the intercept, which lifts every score alike. A lower "
            "threshold on the plain model buys the same recall.",
            id="same",
        ),
        wrong=[
            Choice(
                "They lifted it a long way",
                "Recall rose, but so did the false alarms. The model has moved along its ROC "
                "curve, and the curve has hardly changed.",
                id="higher",
            ),
            Choice(
                "They lowered it by a good deal",
                "Accuracy and precision did fall. But they judge one threshold, and the curve "
                "judges the order of the parts, which has hardly changed.",
                id="lower",
            ),
        ],
        figure="four_remedies",
        control="k",
        try_it="Drag strength from 1 to 24, and watch the ROC curves and their dots.",
        setting={"k": 24},
        shows="as for the plain model",
    ),
    Question(
        name="oversample-then-split",
        prompt="We shuffle the labels, so that the 64 pixels say nothing about them. We "
        "oversample, split, train, and test. What AUC do we see?",
        right=Choice(
            "Well above 0.5",
            "Copies of each rare image land on both sides of the split. The model memorises them "
            "in training, and meets them again in the test.",
            id="above",
        ),
        wrong=[
            Choice(
                "Very close to 0.5",
                "That is what an honest test shows. But there is something to memorise, and this "
                "test holds copies of the training rows.",
                id="half",
            ),
            Choice(
                "A long way below 0.5",
                "Fitting noise makes a model useless on new rows, which means 0.5. And these test "
                "rows are not new.",
                id="below",
            ),
        ],
        figure="resampling_leak",
        control="pixels",
        try_it="Drag “pixels used” from 4 to 64, which gives the model more to memorise with.",
        setting={"pixels": 64},
        shows="first reports AUC 0.79",
    ),
]
