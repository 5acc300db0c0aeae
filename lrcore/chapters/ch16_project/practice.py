"""Practice for chapter 16: the stages of a project, each checked for leaks."""

from collections.abc import Callable
from typing import Any

import numpy as np

from lrcore.maths import Scaler, add_intercept, k_folds, optimum, sigmoid, train_test_split
from lrcore.maths.metrics import ConfusionMatrix, cheapest_threshold, confusion_matrix, log_loss
from lrcore.maths.types import Matrix, Vector
from lrcore.practice import Choice, Exercise, Mistake, Problem, Question, Slip


def hold_back(y: Vector, seed: int) -> tuple[Vector, Vector]:
    """Row numbers for training, and for the test."""
    train, test, _, _ = train_test_split(np.arange(len(y)), y, 0.25, seed, stratify=True)
    return train, test


def prepared(train: Matrix, rows: Matrix) -> Matrix:
    """`rows`, filled and scaled by what was learnt from `train` alone."""
    median = np.nanmedian(train, axis=0)
    scaler = Scaler.fit(np.where(np.isnan(train), median, train))
    return scaler.transform(np.where(np.isnan(rows), median, rows))


def predict(theta: Vector, X_train: Matrix, X_new: Matrix) -> Vector:
    """New rows are prepared just as the training rows were."""
    return sigmoid(add_intercept(prepared(X_train, X_new)) @ theta)


def validation_loss(X: Matrix, y: Vector, alpha: float) -> float:
    """Each fold is prepared and fitted as if its validation rows did not exist."""
    losses = []
    for fit, valid in k_folds(y):
        theta = optimum(prepared(X[fit], X[fit]), y[fit], alpha).theta
        p = sigmoid(add_intercept(prepared(X[fit], X[valid])) @ theta)
        losses.append(log_loss(y[valid], p))
    return np.mean(np.array(losses))


def final_test(
    X_train: Matrix, y_train: Vector, X_test: Matrix, y_test: Vector, alpha: float, threshold: float
) -> tuple[Any, ConfusionMatrix]:
    """The test labels appear only in the last line."""
    theta = optimum(prepared(X_train, X_train), y_train, alpha).theta
    p = sigmoid(add_intercept(prepared(X_train, X_test)) @ theta)
    return log_loss(y_test, p), confusion_matrix(y_test, p >= threshold)


def _scaled_by_itself(theta: Vector, X_train: Matrix, X_new: Matrix) -> Vector:
    filled = np.where(np.isnan(X_new), np.nanmedian(X_train, axis=0), X_new)
    features = Scaler.fit(filled).transform(filled)
    return sigmoid(add_intercept(features) @ theta)


def _fair_split(split: Callable[..., Any], y: Vector) -> dict[str, bool] | None:
    """The splits from eight seeds."""
    if split(y, 1) is None:
        return None
    splits = [[np.asarray(part).tolist() for part in split(y, seed)] for seed in range(1, 9)]
    rows = list(range(len(y)))
    if all(set(train + test) <= {0, 1} for train, test in splits):
        return {"row numbers": False}
    return {
        "no row in both": not any(set(train) & set(test) for train, test in splits),
        "each row once": all(sorted(train + test) == rows for train, test in splits),
        "a quarter held back": all(len(test) == len(y) / 4 for _, test in splits),
        "a fair share of 1s": all(np.isclose(y[test].mean(), y.mean()) for _, test in splits),
        "follows the seed": np.array_equal(split(y, 1)[1], splits[0][1])
        and len({frozenset(test) for _, test in splits}) > 1,
    }


def _plain_split(y: Vector, seed: int, ratio: float = 0.25, stratify: bool = True) -> Any:
    return train_test_split(np.arange(len(y)), y, ratio, seed, stratify)[:2]


def _miscall(function: Callable[..., Any], *arguments: Any, **named: Any) -> Any:
    """Make a call that does not fit `function`, for the sake of its error."""
    return function(*arguments, **named)


def _filled(rows: Matrix, values: Any) -> Matrix:
    return np.where(np.isnan(rows), values, rows)


def _median(rows: Matrix) -> Vector:
    return np.nanmedian(rows, axis=0)


def _scaled(train: Matrix, rows: Matrix, ddof: int = 0) -> Matrix:
    return (rows - np.nanmean(train, axis=0)) / np.nanstd(train, axis=0, ddof=ddof)


def _using(fill: Any, train: Matrix, rows: Matrix, ddof: int = 0) -> Matrix:
    """`rows` scaled like `train`, once the gaps of both hold `fill`."""
    return _scaled(_filled(train, fill), _filled(rows, fill), ddof)


def _p(fit: Matrix, y: Vector, new: Matrix, alpha: float, like: Matrix | None = None) -> Vector:
    """Fit, and predict, with both sets of rows prepared from `like`."""
    like = fit if like is None else like
    return predict(optimum(prepared(like, fit), y, alpha).theta, like, new)


def _p_apart(fit: Matrix, y: Vector, new: Matrix, alpha: float) -> Vector:
    return predict(optimum(prepared(fit, fit), y, alpha).theta, new, new)


def _p_raw(fit: Matrix, y: Vector, new: Matrix, alpha: float) -> Vector:
    return sigmoid(add_intercept(new) @ optimum(fit, y, alpha).theta)


def _fold_losses(X: Matrix, y: Vector, p: Callable[..., Vector]) -> Vector:
    """`p` takes a fold's row numbers: those to fit, and those to validate."""
    return np.array([log_loss(y[valid], p(fit, valid)) for fit, valid in k_folds(y)])


def _honest_losses(X: Matrix, y: Vector, alpha: float) -> Vector:
    return _fold_losses(X, y, lambda fit, valid: _p(X[fit], y[fit], X[valid], alpha))


def _scored(y: Vector, p: Vector, threshold: float) -> tuple[Any, ConfusionMatrix]:
    return log_loss(y, p), confusion_matrix(y, p >= threshold)


def _first_fold(X: Matrix, y: Vector, alpha: float) -> tuple[Any, ...]:
    fit, valid = k_folds(y)[0]
    return X[fit], y[fit], X[valid], y[valid], alpha


def _stumbles(parts: Callable[..., tuple[Any, ...]]) -> list[Mistake]:
    """Slips that raise an error between a fit and its score, in any exercise that has both.

    `parts` turns the exercise's input into rows and labels to fit, others to score, and alpha.
    """

    def slip(id: str, why: str, step: Callable[..., Any]) -> Mistake:
        def wrong(*case: Any) -> Any:
            X, y, T, t, alpha = parts(*case)
            return step(optimum(prepared(X, X), y, alpha), prepared(X, T), t)

        return Mistake(why, wrong, id=id)

    return [
        slip(
            "whole-run",
            "`optimum` returns a record of its whole run. The weights are its `.theta`.",
            lambda run, rows, t: add_intercept(rows) @ run,
        ),
        slip(
            "ones-twice",
            "θ has one entry too many. `optimum` adds the column of ones itself, so use "
            "`add_intercept` only to predict.",
            lambda run, rows, t: add_intercept(rows) @ np.append(0, run.theta),
        ),
        slip(
            "no-ones",
            "θ begins with the intercept, so the rows need `add_intercept` before `@ theta`.",
            lambda run, rows, t: rows @ run.theta,
        ),
        slip(
            "scores",
            "`log_loss` needs probabilities. Put the scores through `sigmoid`.",
            lambda run, rows, t: log_loss(t, add_intercept(rows) @ run.theta),
        ),
        slip(
            "labels-second",
            "`log_loss` takes the labels first, and then the probabilities.",
            lambda run, rows, t: log_loss(sigmoid(add_intercept(rows) @ run.theta), t),
        ),
    ]


def _patients(n: int, seed: int) -> tuple[Matrix, Vector]:
    """A few made-up rows, with two features in different units and two gaps."""
    rng = np.random.default_rng(seed)
    y = np.arange(n) % 2
    X = (rng.normal([55, 240], [8, 40], (n, 2)) + np.outer(y, [7, 20])).round()
    X[[1, 2], [0, 1]] = np.nan
    return X, y


_SAMPLES = [_patients(n, seed) for seed, n in enumerate((10, 20, 30))]
_LATER = [_patients(n, seed) for seed, n in enumerate((6, 12, 24), start=3)]
_PAIRS = [(X, new) for (X, _), (new, _) in zip(_SAMPLES, _LATER, strict=True)]
_ALPHAS, _THRESHOLDS = (0.1, 0.02, 0.05), (0.3, 0.2, 0.65)
_LEAK = "That is a leak: "
_RAW = "The rows still have gaps. Pass them through `prepared`, both to fit and to predict."

EXERCISES = [
    Exercise(
        name="hold-back",
        title="Split",
        called="my_split",
        task="Return two arrays of row numbers, `train, test`. Hold back a quarter of each class, "
        "chosen at random by `seed`. You may call "
        "`train_test_split(X, y, test_ratio, seed, stratify=True)`.",
        may_call=[train_test_split],
        answer=hold_back,
        observe=_fair_split,
        cases=[(np.repeat([0, 1], sizes),) for sizes in ([12, 8], [8, 32], [40, 20])],
        hints=[
            "`train_test_split` splits whatever you give it as X, and returns four things.",
            "Give it the row numbers, `np.arange(len(y))`, and `stratify=True`. Keep the first "
            "two results.",
        ],
        mistakes=[
            Mistake(
                _LEAK + "some rows are in both parts, so the model would be tested on patients "
                "whom it has seen. Take the test rows out of the training rows.",
                lambda y, seed: (np.arange(len(y)), hold_back(y, seed)[1]),
                lambda y, seed: (hold_back(y, seed)[0], hold_back(y, seed + 1)[1]),
                id="overlap",
            ),
            Mistake(
                "The test set's share of class 1 is left to luck. Hold back a quarter of each "
                "class: `stratify=True` does that.",
                lambda y, seed: _plain_split(y, seed, stratify=False),
                id="not-stratified",
            ),
            Mistake(
                "The test set should be a quarter of the rows, and should come second.",
                lambda y, seed: _plain_split(y, seed, ratio=0.2),
                lambda y, seed: hold_back(y, seed)[::-1],
                id="size",
            ),
            Mistake(
                "The same `seed` should always give the same split, and another seed another. "
                "Pass it on to whatever shuffles.",
                lambda y, seed: hold_back(y, 666),
                id="seed",
            ),
            Mistake(
                "Return just two things: the training rows' numbers, and the test rows'.",
                lambda y, seed: train_test_split(np.arange(len(y)), y, 0.25, seed, stratify=True),
                id="four-parts",
            ),
            Mistake(
                "Those are not row numbers. Split `np.arange(len(y))`, not the labels or a mask.",
                lambda y, seed: train_test_split(y, y, 0.25, seed, stratify=True)[:2],
                id="labels",
            ),
            Mistake(
                "`train_test_split` needs something to split, as well as the labels. Give it the "
                "row numbers, `np.arange(len(y))`, and then `y`.",
                lambda y, seed: _miscall(train_test_split, y),
                id="nothing-to-split",
            ),
            Mistake(
                "That is how scikit-learn's function is called. Ours takes `test_ratio=0.25`, "
                "`seed=seed` and `stratify=True`.",
                lambda y, seed: _miscall(train_test_split, y, y, test_size=0.25),
                lambda y, seed: _miscall(train_test_split, y, y, random_state=seed),
                lambda y, seed: _miscall(train_test_split, y, y, stratify=y),
                id="scikit-learn-names",
            ),
        ],
    ),
    Exercise(
        name="fill-and-scale",
        title="Prepare",
        called="my_prepared",
        task="Fill each gap (NaN) in both arrays with that column's median in `train`. Return "
        "`rows`, standardised by the filled `train`. Use `np.isnan`, `np.nanmedian` and "
        "`Scaler.fit(a).transform(b)`.",
        may_call=[Scaler],
        answer=prepared,
        cases=_PAIRS,
        edge_cases=[(_PAIRS[0][0], np.array([[np.nan, 250.0]]))],
        hints=[
            "`np.nanmedian(train, axis=0)` gives each column's median, passing over the gaps.",
            "`np.where(np.isnan(rows), median, rows)` fills `rows`. Fill `train` likewise.",
            "Then `Scaler.fit(filled_train).transform(filled_rows)`.",
        ],
        mistakes=[
            Mistake(
                _LEAK + "`rows` help to set the median or the scale. They stand for patients "
                "who have not arrived yet, so learn from `train` alone.",
                lambda train, rows: prepared(np.vstack([train, rows]), rows),
                lambda train, rows: _using(_median(np.vstack([train, rows])), train, rows),
                lambda train, rows: _using(_median(train), np.vstack([train, rows]), rows),
                id="pooled",
            ),
            Mistake(
                "`rows` are scaled by their own mean and spread, so a patient's numbers would "
                "depend on who else came that day. Learn the scale from `train`.",
                lambda train, rows: prepared(rows, rows),
                lambda train, rows: _using(_median(train), rows, rows),
                id="own-scale",
            ),
            Mistake(
                "The gaps in `rows` are filled from `rows`. One new patient has no median to "
                "offer: use the one from `train` for both.",
                lambda train, rows: prepared(train, _filled(rows, _median(rows))),
                id="own-median",
            ),
            Mistake(
                "The gaps are filled with the mean. That is a fair choice, but the task asks for "
                "the median, which one wild value cannot drag.",
                lambda train, rows: _using(np.nanmean(train, axis=0), train, rows),
                lambda train, rows: np.nan_to_num(_scaled(train, rows)),
                id="mean",
            ),
            Mistake(
                "The gaps are filled with 0, but nobody's cholesterol is 0. Use the median.",
                lambda train, rows: _using(0, train, rows),
                id="zero",
            ),
            Mistake(
                "One median serves the whole table. Each column needs its own: `axis=0`.",
                lambda train, rows: _using(np.nanmedian(train), train, rows),
                id="axis",
            ),
            Mistake(
                "Nearly: fill `train` too, before you take its mean and standard deviation.",
                lambda train, rows: _scaled(train, _filled(rows, _median(train))),
                id="train-unfilled",
            ),
            Mistake(
                "Gaps are still there when you scale. Fill both arrays first. Find the gaps with "
                "`np.isnan`, as `== np.nan` is never true. Use `np.nanmedian`, as the plain median "
                "of a column with a gap is NaN.",
                lambda train, rows: Scaler.fit(train).transform(rows),
                lambda train, rows: (rows - train.mean(axis=0)) / train.std(axis=0),
                _scaled,
                id="gaps-remain",
            ),
            Mistake(
                "Nearly: your standard deviation divides by n − 1. Ours divides by n, as `np.std` "
                "does.",
                lambda train, rows: _using(_median(train), train, rows, ddof=1),
                id="n-minus-1",
            ),
            Mistake(
                "The gaps are filled. Now standardise.",
                lambda train, rows: _filled(rows, _median(train)),
                id="unscaled",
            ),
            Mistake(
                "Both arrays are right. Return only `rows`.",
                lambda train, rows: (prepared(train, train), prepared(train, rows)),
                id="both",
            ),
            Mistake(
                "Our `Scaler` takes no brackets of its own: write `Scaler.fit(a).transform(b)`.",
                lambda train, rows: _miscall(Scaler),
                id="scaler-brackets",
            ),
        ],
    ),
    Exercise(
        name="validation-loss",
        title="Tune",
        called="my_validation_loss",
        task="`X` is still raw. Return the mean validation `log_loss` over `k_folds(y)`, fitting "
        "with `optimum(features, labels, alpha).theta`, which adds its own column of ones.",
        may_call=[prepared, k_folds, optimum, add_intercept, sigmoid, log_loss],
        answer=validation_loss,
        cases=[(*sample, alpha) for sample, alpha in zip(_SAMPLES, _ALPHAS, strict=True)],
        tolerance=1e-5,
        hints=[
            "`for fit, valid in k_folds(y):` gives row numbers. Inside the loop, `X[fit]` is the "
            "training set, and the only thing that `prepared` may learn from.",
            "`theta = optimum(prepared(X[fit], X[fit]), y[fit], alpha).theta`",
            "`p = sigmoid(add_intercept(prepared(X[fit], X[valid])) @ theta)`. Collect each "
            "`log_loss(y[valid], p)`, and return their mean.",
        ],
        mistakes=[
            Mistake(
                _LEAK + "the medians and scales come from all of X, validation rows included. "
                "Prepare inside the loop, from that fold's training rows.",
                lambda X, y, alpha: _fold_losses(
                    X, y, lambda fit, valid: _p(X[fit], y[fit], X[valid], alpha, like=X)
                ).mean(),
                id="prepared-first",
            ),
            Mistake(
                _LEAK + "the model is scored on rows that it was fitted to, which always "
                "favours the weakest penalty. Fit on one part of the fold, and score the other.",
                lambda X, y, alpha: log_loss(y, _p(X, y, X, alpha)),
                lambda X, y, alpha: np.mean(
                    np.array([log_loss(y[i], _p(X[i], y[i], X[i], alpha)) for i, _ in k_folds(y)])
                ),
                lambda X, y, alpha: _fold_losses(
                    X, y, lambda fit, valid: _p(X, y, X[valid], alpha, like=X[fit])
                ).mean(),
                id="scored-on-training",
            ),
            Mistake(
                "The validation rows are prepared from themselves, so the weights meet numbers "
                "on another scale. Prepare them from the fold's training rows.",
                lambda X, y, alpha: _fold_losses(
                    X, y, lambda fit, valid: _p_apart(X[fit], y[fit], X[valid], alpha)
                ).mean(),
                id="own-scale",
            ),
            Mistake(
                "Only one fold counts. Collect every fold's loss, and return after the loop.",
                lambda X, y, alpha: _honest_losses(X, y, alpha)[0],
                lambda X, y, alpha: _honest_losses(X, y, alpha)[-1],
                id="one-fold",
            ),
            Mistake(
                "The folds' losses are right. Return their mean.",
                _honest_losses,
                lambda X, y, alpha: _honest_losses(X, y, alpha).sum(),
                id="no-mean",
            ),
            Mistake(
                "The fit has no penalty. Pass `alpha` to `optimum`.",
                lambda X, y, alpha: validation_loss(X, y, 0),
                id="no-alpha",
            ),
            Mistake(
                "Those probabilities are for the fold's training rows, not its validation rows. "
                "`prepared` learns from its first argument, and returns its second.",
                lambda X, y, alpha: _fold_losses(X, y, lambda fit, valid: y[fit] / 2),
                id="prepared-backwards",
            ),
            Mistake(
                _RAW,
                lambda X, y, alpha: _fold_losses(
                    X, y, lambda fit, valid: _p_raw(X[fit], y[fit], X[valid], alpha)
                ),
                id="raw",
            ),
            *_stumbles(_first_fold),
        ],
    ),
    Exercise(
        name="test-once",
        title="Test",
        called="my_test",
        task="Fit the final model. Return its test `log_loss`, and its test `confusion_matrix` at "
        "`threshold`. Both take the labels first.",
        may_call=[prepared, optimum, add_intercept, sigmoid, log_loss, confusion_matrix],
        answer=final_test,
        cases=[
            (*train, *test, alpha, threshold)
            for train, test, alpha, threshold in zip(
                _SAMPLES, _LATER, _ALPHAS, _THRESHOLDS, strict=True
            )
        ],
        tolerance=1e-5,
        hints=[
            "It is one fold of the last stage, with `X_train` to fit and `X_test` to score.",
            "End with `return log_loss(y_test, p), confusion_matrix(y_test, p >= threshold)`.",
        ],
        mistakes=[
            Mistake(
                _LEAK + "the model is fitted to the test labels, and then scored on them. Fit "
                "on the training rows alone.",
                lambda X, y, T, t, alpha, cut: final_test(T, t, T, t, alpha, cut),
                lambda X, y, T, t, alpha, cut: _scored(t, _p(T, t, T, alpha, like=X), cut),
                lambda X, y, T, t, alpha, cut: final_test(
                    np.vstack([X, T]), np.append(y, t), T, t, alpha, cut
                ),
                lambda X, y, T, t, alpha, cut: _scored(
                    t, _p(np.vstack([X, T]), np.append(y, t), T, alpha, like=X), cut
                ),
                id="fitted-to-test",
            ),
            Mistake(
                _LEAK + "the test rows help to set the medians and scales. Learn those from "
                "`X_train` alone.",
                lambda X, y, T, t, alpha, cut: _scored(
                    t, _p(X, y, T, alpha, like=np.vstack([X, T])), cut
                ),
                id="pooled",
            ),
            Mistake(
                "The test rows are prepared from themselves. Use `prepared(X_train, X_test)`.",
                lambda X, y, T, t, alpha, cut: _scored(t, _p_apart(X, y, T, alpha), cut),
                id="own-scale",
            ),
            Mistake(
                _LEAK + "the threshold is chosen on the test labels. Use the one that you were "
                "given, which was fixed beforehand.",
                lambda X, y, T, t, alpha, cut: final_test(
                    X, y, T, t, alpha, cheapest_threshold(t, _p(X, y, T, alpha), 1, 4)
                ),
                id="threshold-from-test",
            ),
            Mistake(
                "Those are the results on the training rows, which flatter the model. Score "
                "`X_test` against `y_test`.",
                lambda X, y, T, t, alpha, cut: final_test(X, y, X, y, alpha, cut),
                id="training-score",
            ),
            Mistake(
                "The loss is right, but the calls are made at 0.5. Use `threshold`.",
                lambda X, y, T, t, alpha, cut: final_test(X, y, T, t, alpha, 0.5),
                id="half",
            ),
            Mistake(
                "The fit has no penalty. Pass `alpha` to `optimum`.",
                lambda X, y, T, t, alpha, cut: final_test(X, y, T, t, 0, cut),
                id="no-alpha",
            ),
            Mistake(
                "False alarms and misses are swapped. `confusion_matrix` takes the labels first.",
                lambda X, y, T, t, alpha, cut: (
                    log_loss(t, _p(X, y, T, alpha)),
                    confusion_matrix(_p(X, y, T, alpha) >= cut, t),
                ),
                id="swapped",
            ),
            Mistake(
                "`confusion_matrix` takes the labels and the 0/1 calls. Make the calls yourself: "
                "`p >= threshold`.",
                lambda X, y, T, t, alpha, cut: confusion_matrix(t, _p(X, y, T, alpha)),
                lambda X, y, T, t, alpha, cut: _miscall(confusion_matrix, t, t, cut),
                id="no-calls",
            ),
            Mistake(
                "The matrix is right. `log_loss` needs the probabilities, not the 0/1 calls.",
                lambda X, y, T, t, alpha, cut: _scored(t, 1.0 * (_p(X, y, T, alpha) >= cut), cut),
                id="loss-of-calls",
            ),
            Mistake(_RAW, lambda X, y, T, t, alpha, cut: _p_raw(X, y, T, alpha), id="raw"),
            *_stumbles(lambda X, y, T, t, alpha, cut: (X, y, T, t, alpha)),
        ],
    ),
    Exercise(
        name="new-patients",
        title="Find the bug",
        called="my_predict",
        task="This should return each new patient's probability. But everyone who comes alone "
        "gets the same answer. Mend it. You may call `prepared`.",
        may_call=[prepared, add_intercept, sigmoid],
        answer=predict,
        planted_bug=_scaled_by_itself,
        cases=[(np.array([-0.2, 1.1, 0.6]), X, new[3:]) for X, new in _PAIRS],
        edge_cases=[(np.array([0.3, 0.8, -0.5]), _PAIRS[0][0], np.array([[np.nan, 250.0]]))],
        hints=[
            "Standardise one row by its own mean. What is left of it?",
            "θ was learnt on the scale of `X_train`, so use `prepared(X_train, X_new)`.",
        ],
        mistakes=[
            Mistake(
                "The new rows still help to set the scale, so one patient's answer depends on "
                "the others. Learn from `X_train` alone.",
                lambda theta, X_train, X_new: predict(theta, np.vstack([X_train, X_new]), X_new),
                id="pooled",
            ),
            Mistake(
                "Those are answers for the training rows. `prepared` learns from its first "
                "argument, and returns its second.",
                lambda theta, X_train, X_new: predict(theta, X_train, X_train),
                lambda theta, X_train, X_new: predict(theta, X_new, X_train),
                id="training-rows",
            ),
            Mistake(
                "The scale should indeed come from `X_train`, but that has gaps too. Fill them "
                "first, or let `prepared` do both.",
                lambda theta, X_train, X_new: Scaler.fit(X_train),
                id="gaps-remain",
            ),
            Mistake(
                "The new rows are now raw, but θ was learnt on standardised ones. Prepare them.",
                lambda theta, X_train, X_new: sigmoid(add_intercept(X_new) @ theta),
                id="raw",
            ),
        ],
    ),
]

QUESTIONS = [
    Question(
        name="column-to-leave-out",
        prompt="One of these columns would make the model look excellent, and be useless to the "
        "clinic. Which?",
        right=Choice(
            "`severity`, a grade from none to worst",
            "It comes from the angiogram, which we are deciding whether to do. Ask of every "
            "column: will I know this at the moment when I must predict?",
            id="severity",
        ),
        wrong=[
            Choice(
                "`thallium`, a scan of blood flow",
                "It is a strong feature, but a fair one: the scan is done before the angiogram.",
                id="thallium",
            ),
            Choice(
                "`vessels`, an X-ray count with gaps",
                "A few gaps can be filled. This X-ray looks for calcium in the vessels. It needs "
                "no tube in the heart, and is done before the angiogram.",
                id="vessels",
            ),
        ],
        figure="one_column",
        control="column",
        setting={"column": "severity"},
        shows="gives the label away",
        try_it="In the figure after the split, find the “column” whose bars are never mixed.",
    ),
]

_WELL, _ILL, _MISS = 123, 105, 4  # the training patients, and a miss's cost in false alarms
_SHARE = _ILL / (_WELL + _ILL)
_BASELINE = -_SHARE * np.log(_SHARE) - (1 - _SHARE) * np.log(1 - _SHARE)

PROBLEMS = [
    Problem(
        name="project-baseline",
        asks=("the log loss", "the cost per patient"),
        answer=(_BASELINE, 1 - _SHARE),
        slips=[
            Slip(
                (-np.log(_SHARE), None),
                "That is what an ill patient costs. A well one costs −log(1 − p): average over "
                "both kinds.",
                id="ill-only",
            ),
            Slip((_BASELINE / np.log(10), None), "Use natural logarithms, not base 10.", id="base"),
            Slip(
                (None, _MISS * _SHARE),
                "That is the cost of sending nobody. Sending everybody is cheaper.",
                id="nobody",
            ),
            Slip(
                (None, _SHARE),
                "That is the share who are ill. If everybody is sent, it is the well who are "
                "the mistakes.",
                id="share-ill",
            ),
        ],
    ),
    Problem(
        name="project-threshold",
        asks="the threshold",
        answer=1 / (1 + _MISS),
        slips=[
            Slip(
                _MISS / (1 + _MISS),
                "The costs are swapped. A dear miss should send more patients, not fewer.",
                id="swapped",
            ),
            Slip(1 / _MISS, "Those are the odds at the threshold. Turn them into p.", id="odds"),
            Slip(0.5, "0.5 is right only when the two mistakes cost the same.", id="half"),
        ],
    ),
]
