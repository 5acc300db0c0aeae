"""The checker, given the things that students really write."""

import math
import sys
import warnings
from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit, log_expit

from lrcore import maths, practice
from lrcore.maths.metrics import UNDEFINED
from lrcore.practice import Exercise, Mistake, cases, judging, running
from tests.practice.cells import in_a_cell

SIGMOID, LOSS, GRADIENT = map(practice.exercise, ["sigmoid", "loss", "gradient"])


def sigmoid_by_masks(z):
    p = np.empty_like(z)
    p[z >= 0] = 1 / (1 + np.exp(-z[z >= 0]))
    p[z < 0] = np.exp(z[z < 0]) / (1 + np.exp(z[z < 0]))
    return p


def gradient_by_loops(theta, X, y):
    errors = [expit(row @ theta) - label for row, label in zip(X, y, strict=True)]
    return [sum(errors * column) / len(y) for column in X.T]


def loss_by_log_sigmoid(theta, X, y):
    return -(y @ log_expit(X @ theta) + (1 - y) @ log_expit(-X @ theta)) / len(y)


@pytest.mark.parametrize(
    ("exercise", "function"),
    [
        (SIGMOID, expit),
        (SIGMOID, sigmoid_by_masks),
        (SIGMOID, lambda t: (1 + np.tanh(t / 2)) / 2),
        (SIGMOID, lambda z: expit(np.clip(z, -500, 500)).tolist()),
        (SIGMOID, lambda z: 1 / (1 + math.e**-z)),
        (SIGMOID, np.vectorize(expit)),
        (LOSS, loss_by_log_sigmoid),
        (LOSS, lambda *a: np.float32(loss_by_log_sigmoid(*a))),
        (GRADIENT, gradient_by_loops),
        (GRADIENT, lambda *a: tuple(gradient_by_loops(*a))),
        (GRADIENT, lambda *a: pd.Series(gradient_by_loops(*a))),
    ],
)
def test_any_correct_answer_passes(exercise, function):
    verdict = exercise.check(function)
    assert verdict.passed and verdict.status == "right", verdict


def textbook_loss(theta, X, y):
    p = expit(X.dot(theta))
    return -np.sum(y * np.log(p) + (1 - y) * np.log(1 - p)) / len(y)


def guarded_loss(theta, X, y):
    p = expit(X @ theta)
    return -np.mean(y * np.log(p + 1e-12) + (1 - y) * np.log(1 - p + 1e-12))


@pytest.mark.parametrize(
    ("exercise", "function", "words"),
    [
        (LOSS, textbook_loss, "confident prediction"),
        (LOSS, guarded_loss, "caps the cost"),
        (LOSS, lambda theta, X, y: len(y) * textbook_loss(theta, X, y), "sum of the costs"),
        (LOSS, lambda theta, X, y: textbook_loss(theta, X, y.reshape(-1, 1)), "broadcast"),
        (LOSS, lambda X, y, theta: maths.loss(theta, X, y), "different order"),
        (LOSS, lambda theta, X: 0, "loss(theta, X, y)"),
        (LOSS, lambda *a: round(maths.loss(*a), 4), "rounded to 4"),
        (GRADIENT, lambda theta, X, y: (y - expit(X @ theta)) @ X / len(y), "sign is flipped"),
        (GRADIENT, lambda theta, X, y: X[0], "never uses `theta`"),
        (GRADIENT, lambda theta, X, y: X, "shape (2, 2), but should return an array of shape (2,)"),
        (SIGMOID, lambda z: 1 / (1 + math.exp(-z)), "np.exp"),
        (SIGMOID, lambda z: z * np.nan, "NaN"),
        (SIGMOID, lambda z: print(expit(z)), "`return`"),
        (SIGMOID, 0.5, "no brackets"),
    ],
)
def test_a_wrong_answer_is_explained(exercise, function, words):
    verdict = exercise.check(function)
    assert verdict.status == "wrong" and not verdict and words in verdict.explanation, verdict


def test_an_unknown_mistake_gets_the_smallest_failing_input():
    exercise = replace(SIGMOID, cases=SIGMOID.cases[::-1])
    verdict = exercise.check(lambda z: expit(3 * z))
    assert verdict.evidence == "z:        2\nexpected: 0.8807971\nreturned: 0.9975274"


def test_an_error_inside_numpy_shows_the_students_own_line():
    def gradient(theta, X, y):
        return np.linalg.inv(X[:1])

    message = GRADIENT.check(gradient).message
    assert "return np.linalg.inv(X[:1])" in message and "LinAlgError" in message


def test_half_filled_scaffolding_is_not_attempted():
    def no_result(theta, X, y):
        p = ...  # noqa: F841

    def blank_used(theta, X, y):
        p = ...
        return X.T @ (p - y)

    def blank_returned(theta, X, y):
        return ...

    for stub in (no_result, blank_used, blank_returned):
        assert GRADIENT.check(stub).status == "not attempted"


class Hostile(Exception):
    def __repr__(self):
        raise RuntimeError

    __str__ = __array__ = __repr__


def raising(error):
    def function(z):
        raise error

    return function


def recursive(z):
    return recursive(z)


WEIRD = [Hostile(), object(), "0.5", 1j, {1: 2}, {0.5}, [[1], [1, 2]], iter([]), 10**400, [], len]
ERRORS = [SystemExit(1), KeyboardInterrupt(), GeneratorExit(), Hostile(), KeyError(object())]


@pytest.mark.parametrize(
    "function",
    [
        *(lambda z, value=value: value for value in [*WEIRD, np.zeros((900, 900)), "x" * 10**5]),
        *map(raising, ERRORS),
        recursive,
        None,
        dict,
    ],
)
def test_check_never_raises_and_stays_short_and_repeatable(function):
    verdict = SIGMOID.check(function)
    assert verdict.status == "wrong"
    assert len(repr(verdict)) < 1000 and "0x" not in repr(verdict)


def spin(z):
    while True: pass  # noqa: E701  # fmt: skip


def spin_and_swallow(z):
    while True:
        try:
            z = np.exp(z)
        except:  # noqa: E722
            z = 0


def spin_through_a_helper(z):
    while True:
        try:
            z = sigmoid_by_masks(z)
        except:  # noqa: E722
            z = 0


def branch(z, depth=200):
    return branch(z, depth - 1) + branch(z, depth - 1) if depth else z


@pytest.mark.parametrize("function", [spin, spin_and_swallow, spin_through_a_helper, branch])
def test_an_endless_loop_comes_back_as_a_verdict(function, monkeypatch):
    monkeypatch.setattr(running, "TIME_LIMIT", 0.05)
    tracer = sys.gettrace()
    verdict = SIGMOID.check(function)
    assert "too long" in verdict.message and function.__name__ in verdict.evidence
    assert sys.gettrace() is tracer


def test_prints_and_warnings_stay_off_the_page(capsys):
    def noisy(z):
        warnings.warn("careful", stacklevel=1)
        for _ in range(1000):
            print("z is", z)
        return expit(z)

    assert SIGMOID.check(noisy).passed
    assert SIGMOID.check(lambda z: noisy(z) + 1).evidence.count("z is 0.0") == 6
    assert capsys.readouterr() == ("", "")


def test_changing_the_arguments_spoils_nothing():
    def careless(theta, X, y):
        slope = gradient_by_loops(theta, X, y)
        theta[:] = X[:] = y[:] = 0
        return slope

    before = repr(GRADIENT.cases)
    verdict = GRADIENT.check(careless)
    assert verdict.passed and "in place" in verdict.message
    assert repr(GRADIENT.cases) == before


def test_the_students_text_stays_text():
    html = SIGMOID.check(raising(ValueError("<img src=x>")))._repr_html_()
    assert "<img" not in html and "&lt;img src=x&gt;" in html


def test_hints_come_one_at_a_time():
    exercise = replace(LOSS)
    assert [exercise.hint().text for _ in range(4)] == [*LOSS.hints, LOSS.hints[0]]
    second = exercise.hint()
    assert LOSS.hints[2] not in repr(second) + second._repr_html_()
    assert practice.exercise("loss") is LOSS  # so a cell that is run again gets the next hint


def test_a_misspelt_name_gets_a_suggestion():
    with pytest.raises(ValueError, match="Did you mean 'sigmoid'"):
        practice.exercise("sigmiod")


def flipped(theta, X, y):
    return np.dot(y - expit(X @ theta), X) / len(y)


def test_a_planted_bug_is_shown_but_not_explained():
    hunt = replace(GRADIENT, planted_bug=flipped)
    commented = hunt.starting_code.replace(":\n", ":\n    # hmm\n")
    verdict = hunt.check(in_a_cell(commented, hunt.called))
    assert verdict.status == "not attempted"
    assert "expected" in verdict.evidence and "sign" not in verdict.message


def test_a_bug_hunt_that_is_rewritten_but_still_wrong_is_an_attempt():
    verdict = replace(GRADIENT, planted_bug=flipped).check(lambda *a: -maths.gradient(*a))
    assert (verdict.status, verdict.mistake) == ("wrong", "planted-bug")


def test_an_untouched_starter_is_not_attempted():
    exercise = replace(GRADIENT, starter="def f(theta, X, y):\n    return np.zeros(len(theta))")
    assert exercise.check(in_a_cell(exercise.starter, "f")).status == "not attempted"
    assert exercise.check(lambda theta, X, y: np.ones(len(theta))).status == "wrong"


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("return X.T @ (p - y) / len(y)", "`p` comes from an earlier cell"),
        ("return X.T @ (expit(X @ theta) - y) / n", "`n` comes from an earlier cell"),
        ("return [X[:, j] @ (p - y) / n for j in (0, 1)]", "`p` and `n` come from"),
        ("return X.T @ errors(y) / len(y)", "`p` comes from an earlier cell"),
        ("return X.T @ (q - y) / len(y)", "`q` is not defined"),
        ("return X.T @ (sigmoid(X @ theta) - y)", "`from lrcore.maths import sigmoid`"),
        ("return X.T @ blank(y)", "`blank`, which is not finished"),
        ("return X.T @ (expit(X @ theta) - y) / len(y) * third", "0.3333 times the right one"),
        ("return X.T @ (expit(X @ theta) - y) / len(y) + EPS", "0.01 more than the right one"),
    ],
)
def test_names_from_outside_the_function_are_told_apart(body, words):
    helpers = "third = 1 / 3\ndef errors(y):\n    return p - y\ndef blank(y):\n    ...\n"
    cell = f"{helpers}def f(theta, X, y):\n    {body}"
    attempt = in_a_cell(cell, "f", p=np.full(333, 0.5), n=333, EPS=0.01)
    assert words in GRADIENT.check(attempt).explanation


@pytest.mark.parametrize(
    ("name", "function"),
    [
        ("sigmoid", maths.sigmoid),
        ("gradient", partial(maths.gradient, alpha=0)),
        ("gradient", lambda theta, X, y: list(maths.gradient(np.array(theta), X=X, y=y))),
        ("loss", lambda theta, X, y: float(maths.loss(theta, X, y))),
        ("l2-loss", lambda theta, X, y, alpha: maths.loss(theta, X, y, alpha=alpha)),
        ("recall", lambda y, predicted: maths.metrics.recall(y, predicted)),
    ],
)
def test_handing_the_whole_job_to_lrcore_does_not_pass(name, function):
    assert practice.exercise(name).check(function).mistake == "library-call"


def test_calling_lrcore_for_a_part_of_the_job_passes():
    def gradient(theta, X, y):
        print(maths.loss(theta, X, y))
        return X.T @ (maths.sigmoid(X @ theta) - y) / len(y)

    assert GRADIENT.check(gradient).passed
    assert practice.exercise("probabilities").check(lambda t, X: maths.sigmoid(X @ t)).passed


@pytest.mark.parametrize(
    ("function", "symptom"),
    [
        (lambda z: 1 - expit(z), "complement"),
        (lambda z: 1 + np.exp(-z), "reciprocal"),
        (lambda z: expit(z) // 1, "zero"),
        (lambda z: expit(z) if z > 0 else 1 - expit(-z), "array-as-condition"),
        (lambda z: 1 / (1 + math.exp(-z)), "array-as-number"),
        (lambda z: 1 / (1 + np.e ^ -z), "caret"),
        (lambda z: z(1 - z), "called-a-value"),
        (lambda z: z / z.sum, "function-as-value"),
        (lambda z: np.ones((2, 5)) @ np.ones(2), "product-shapes"),
        (lambda z: expit(3 * z), ""),
    ],
)
def test_common_faults_are_named_with_no_declaration(function, symptom):
    assert declare(lambda z: expit(z), cases.scores()).check(function).mistake == symptom


@pytest.mark.parametrize(
    ("formula", "words"),
    [
        ("(z + 3) / 2 * z + 5", "are brackets missing from `(z + 3) / 2 * z + 5`?"),
        ("(z + 3) / (2 * z - 5)", "is `-` the right operation in `2 * z - 5`?"),
        ("(z + 4) / (2 * z + 5)", "is each number in `z + 4` right?"),
        ("(z + 3) / (2 * z**2 + 5)", "does all of `z**2` belong there?"),
    ],
)
def test_a_slip_that_one_edit_mends_is_placed(formula, words):
    exercise = declare(lambda z: (z + 3) / (2 * z + 5), cases.scores())
    attempt = in_a_cell(f"\ndef f(z):\n    return {formula}", "f")
    assert exercise.check(attempt).explanation.endswith(f"On line 3, {words}")


@pytest.mark.parametrize(
    ("body", "symptom"),
    [
        ("(X[y == 1] ** 2).sum(axis=1) / len(y)", "axis"),
        ("(X[y] ** 2).sum(axis=0) / len(y)", "mask"),
        ("(X[y == 1] ** 2).sum(axis=0) / X.size", "wrong-count"),
        ("(X[y == 1] ** 2).sum(axis=0) / 30", "wrong-count"),
        ("(np.exp(X[y == 1]) ** 2).sum(axis=0) / len(y)", "extra-part"),
        ("(y[X == 1] ** 2).sum(axis=0) / len(y)", "swapped-roles"),
        ("np.random.default_rng().normal(size=X.shape[1])", "unrepeatable"),
    ],
)
def test_array_slips_are_named_with_no_declaration(body, symptom):
    exercise = declare(lambda X, y: (X[y == 1] ** 2).sum(axis=0) / len(y), cases.datasets())
    assert exercise.check(in_a_cell(f"def f(X, y):\n    return {body}", "f")).mistake == symptom


def test_edits_that_make_a_loop_endless_do_not_hold_up_the_verdict(monkeypatch):
    monkeypatch.setattr(judging, "_REPAIR_SECONDS", 0.1)
    monkeypatch.setattr(running, "TIME_LIMIT", math.inf)
    cell = "def f(z):\n    k = 0\n    while k < 2:\n        k = k + 1\n    return np.cos(z)"
    assert SIGMOID.check(in_a_cell(cell, "f")).status == "wrong"


def test_a_mistake_that_fits_one_edge_case_by_chance_is_not_named():
    capped = Mistake("You cap it.", lambda z: min(z, 10))
    exercise = declare(lambda z: z, [(1,), (2,)], edge_cases=[(11,), (20,)], mistakes=[capped])
    assert exercise.check(lambda z: z if z < 10 else 10).explanation == "You cap it."
    assert not exercise.check(lambda z: z - (z > 10)).mistake


def declare(answer, inputs, **more):
    return Exercise(name="a", task="Do it.", answer=answer, cases=inputs, **more)


def test_several_values_of_different_shapes_and_an_undefined_one():
    exercise = declare(lambda z: (z, z.sum(), UNDEFINED), cases.scores())
    assert exercise.check(lambda z: [z.tolist(), z.sum(), None]).passed
    assert not exercise.check(lambda z: (z, z.sum(), 0)).passed
    assert "3 values" in exercise.check(lambda z: (z, z.sum())).message


class Majority:
    def fit(self, y: np.ndarray) -> Majority:
        self.label = maths.sigmoid(y.mean() - 0.5) >= 0.5
        return self


def test_a_class_is_judged_by_what_is_observed():
    class Minority:
        def fit(self, y):
            self.label = y.mean() < 0.5
            return self

    def fitted_label(model, y, p):
        """The label after fit(y)."""
        return model().fit(y).label

    exercise = declare(Majority, cases.scored_labels(), observe=fitted_label)
    pasted = {}
    exec(exercise.solution(), pasted)
    assert exercise.check(pasted["MyMajority"]).passed
    assert "The label after fit(y)." in exercise.check(Minority).evidence
    exercise.mistakes = [Mistake("The rarer class.", Minority)]
    assert exercise.check(Minority).explanation == "The rarer class."


def test_findings_are_named_and_read_as_yes_or_no():
    def observe(function, z):
        return {"a number": isinstance(function(z), float), "positive": function(z) > 0}

    verdict = declare(lambda z: np.exp(z), [(1.0,)], observe=observe).check(np.negative)
    assert "right except for “positive”" in verdict.explanation
    assert "returned: {'a number': 'yes', 'positive': 'no'}" in verdict.evidence


def test_the_shared_inputs_tell_near_misses_apart():
    for y, predicted in cases.predictions():
        assert maths.metrics.precision(y, predicted) != maths.metrics.recall(y, predicted)
    assert all(set(p[y == 0]) & set(p[y == 1]) for y, p in cases.scored_labels())
    assert all(len(set(p)) == len(p) for _, p in cases.scored_labels(ties=False))
    assert all(theta.all() and set(y) == {0, 1} for theta, _, y in cases.models())
    assert all(np.ptp(features, axis=0).all() for (features,) in cases.feature_tables())
    assert [case[-1] for case in cases.with_argument(cases.scores(), 1, 2)] == [1, 2, 1, 2]
