"""What chapter 09 says about its formulas, figures and exercises."""

import itertools
import re

import numpy as np
import pytest

from lrcore import LogisticRegression, data, figures, metrics, practice, sigmoid, train_test_split
from lrcore.live import Pointer
from lrcore.live.controls import ends, positions
from lrcore.maths import (
    add_intercept,
    balanced_weights,
    k_folds,
    logit,
    loss,
    optimum,
    oversample,
    sample_cost,
    undersample,
)
from tests.chapters.quoting import check_numbers

PARTS = data.blobs(n=5000, separation=1.5, prevalence=0.04)
TRAIN, TEST, Y_TRAIN, Y = train_test_split(PARTS.X, PARTS.y, test_ratio=0.5, stratify=True)


@pytest.fixture(scope="module")
def remedies():
    figure = figures.four_remedies()
    found = {}
    for k in (1, 5, 24):
        figure.set(k=k)
        found[k] = figure.state.remedies
    return found


def test_prevalence_moves_precision_by_the_formula_and_leaves_the_roc_curve():
    figure, batches = figures.prevalence(), []
    for share in (0.5, 0.04, 0.005):
        figure.set(prevalence=share)
        batch = figure.state
        true, false = share * batch.recall, (1 - share) * batch.fpr
        assert batch.precision == pytest.approx(true / (true + false), rel=0.01)
        batches.append(batch)
    assert np.ptp([[b.recall, b.fpr] for b in batches], axis=0).max() < 0.002
    assert batches[0].precision > 0.8 and batches[-1].precision < 0.05


@pytest.mark.parametrize("k", [1, 5, 24])
def test_weighting_adds_log_k_to_the_best_score(k):
    q, p = 0.1, np.linspace(1e-4, 1 - 1e-4, 9999)
    cost = -k * q * np.log(p) - (1 - q) * np.log(1 - p)
    assert logit(p[cost.argmin()]) == pytest.approx(logit(q) + np.log(k), abs=1e-3)


def test_the_figure_ends_on_the_notebooks_models(remedies):
    expected = {
        "threshold": optimum(TRAIN, Y_TRAIN),
        "weights": optimum(TRAIN, Y_TRAIN, weights=balanced_weights(Y_TRAIN)),
        "oversampling": optimum(*oversample(TRAIN, Y_TRAIN)),
        "undersampling": optimum(*undersample(TRAIN, Y_TRAIN)),
    }
    for name, run in expected.items():
        assert remedies[24][name].theta == pytest.approx(run.theta, abs=1e-5)
        assert remedies[1][name].theta == pytest.approx(expected["threshold"].theta, abs=1e-5)
    assert remedies[24]["weights"].recall == 0.77


def test_the_remedies_decide_and_rank_alike(remedies):
    for four in remedies.values():
        assert np.ptp([remedy.recall for remedy in four.values()]) <= 0.05
        assert np.ptp([np.trapezoid(*remedy.roc[::-1]) for remedy in four.values()]) < 0.003
        for remedy in four.values():
            auc = metrics.roc_auc(Y, sigmoid(add_intercept(TEST) @ remedy.theta))
            assert np.trapezoid(*remedy.roc[::-1]) == pytest.approx(auc, abs=0.002)


def test_only_the_threshold_keeps_the_probabilities(remedies):
    for name, remedy in remedies[24].items():
        observed, predicted, counts = remedy.calibration
        gap = np.average(np.abs(predicted - observed), weights=counts)
        assert gap < 0.01 if name == "threshold" else gap > 0.25


@pytest.mark.parametrize(("cost_fp", "cost_fn"), [(1, 1), (1, 10), (3, 1), (1, 200)])
def test_the_cost_threshold_picks_the_cheaper_prediction(cost_fp, cost_fn):
    p = np.random.default_rng(0).random(2000)
    cheaper = (1 - p) * cost_fp <= p * cost_fn
    assert np.array_equal(p >= cost_fp / (cost_fp + cost_fn), cheaper)


def test_the_formula_suits_the_plain_model_and_not_the_weighted_one():
    figure = figures.cost_of_mistakes()
    assert ends(figure.controls["threshold"])[0] < 1 / 201 < 0.01
    cheapest = []
    for miss in positions(figure.controls["miss"], 12):
        figure.set(miss=miss)
        assert figure.state.formula[1] < 1.5 * figure.state.cheapest[1]
        cheapest.append(figure.state.cheapest[0])
    assert (np.diff(cheapest) <= 0).all()
    figure.set(miss=10, weighted=True)
    assert figure.state.cheapest[0] > 4 * figure.state.formula[0]
    assert figure.state.formula[1] > 1.5 * figure.state.cheapest[1]


def test_oversampling_first_finds_skill_in_noise_and_flatters_precision():
    figure = figures.resampling_leak()
    figure.set(pixels=64)
    leaky, honest = figure.state.leaky, figure.state.honest
    assert leaky.auc > 0.75 and honest.auc == pytest.approx(0.5, abs=0.1)
    figure.set(pixels=4)
    assert figure.state.leaky.auc < 0.6
    figure.set(pixels=64, shuffled=False)
    leaky, honest = figure.state.leaky, figure.state.honest
    assert leaky.precision > honest.precision + 0.1


def by_undersampling(features, y):
    train, test, y_train, y_test = train_test_split(features, y, 0.5, seed=1, stratify=True)
    train, y_train = undersample(train, y_train)
    return train, test, y_train, y_test


def holding_back(share, stratify):
    def attempt(features, y):
        train, test, y_train, y_test = train_test_split(features, y, share, stratify=stratify)
        train, y_train = oversample(train, y_train)
        return train, test, y_train, y_test

    return attempt


def cost_by_expectation(y, p, cost_fp, cost_fn):
    alarm = p * cost_fn >= (1 - p) * cost_fp
    return np.where(alarm, (1 - y) * cost_fp, y * cost_fn).sum()


@pytest.mark.parametrize(
    ("name", "attempt"),
    [
        ("precision-at-prevalence", lambda pi, r, f: 1 / (1 + (1 / pi - 1) * f / r)),
        ("balanced-weights", lambda y: [0.5 / np.mean(y == label) for label in y]),
        ("total-cost", cost_by_expectation),
        ("split-and-balance", by_undersampling),
        *[("split-and-balance", holding_back(r, s)) for r in (0.2, 0.3) for s in (True, False)],
    ],
)
def test_other_right_answers_pass(name, attempt):
    assert practice.exercise(name).check(attempt).passed


def test_the_weighted_loss_is_the_formula():
    theta, X, k = np.array([-1.0, 0.5, 2.0]), add_intercept(TRAIN), 7
    costs, faulty = sample_cost(X @ theta, Y_TRAIN), Y_TRAIN == 1
    formula = (k * costs[faulty].sum() + costs[~faulty].sum()) / (k * faulty.sum() + sum(~faulty))
    assert loss(theta, X, Y_TRAIN, weights=np.where(faulty, k, 1)) == pytest.approx(formula)


def test_the_remedies_caption_holds_at_every_strength():
    figure = figures.four_remedies()
    for k in range(2, 25):
        figure.set(k=k)
        plain, *retrained = four = figure.state.remedies.values()
        assert np.ptp([(each.fpr, each.recall) for each in four], axis=0).max() < 0.07
        assert f"{plain.mean_p:.2f}" == "0.04"
        assert min(each.mean_p for each in retrained) > 1.5 * plain.mean_p
        for each in four:
            p = sigmoid(add_intercept(each.lines(np.array([-3, 3]))["data"]) @ each.theta)
            assert p == pytest.approx(each.threshold)


def test_every_threshold_that_the_caption_quotes_can_be_reached_and_every_sum_redone():
    figure = figures.cost_of_mistakes()
    notches = positions(figure.controls["threshold"], 1000)
    for miss, weighted in itertools.product(positions(figure.controls["miss"], 9), (False, True)):
        figure.set(miss=miss, weighted=weighted)
        quoted = re.findall(r", ([\d.]+), costs ([\d,.]+)\.", figure.caption)
        assert len(quoted) == 2
        for threshold, cost in quoted:
            assert float(threshold) in notches
            figure.point(Pointer("cost", float(threshold), 100))
            numbers = re.search(r"costs (\S+) \+ (\S+) × (\S+) = (\S+)\.", figure.caption).groups()
            fp, fn, price, total = (float(number.replace(",", "")) for number in numbers)
            assert numbers[-1] == cost and total == pytest.approx(fp + fn * price)


def test_the_cost_figure_shows_the_notebooks_validation_scores():
    digits = data.digits()
    images, _, y, _ = train_test_split(digits.X / 16, digits.y, test_ratio=0.3, stratify=True)
    p = np.empty(len(y))
    for seen, unseen in k_folds(y):
        reader = LogisticRegression(alpha=3e-4).fit(images[seen], y[seen])
        p[unseen] = reader.predict_proba(images[unseen])[:, 1]
    bill = figures.cost_of_mistakes().state
    matrices = [metrics.confusion_matrix(y, p >= threshold) for threshold in bill.thresholds]
    assert bill.costs.tolist() == [each.fp + 10 * each.fn for each in matrices]


def test_the_numbers_in_the_text():
    def baseline(prevalence):
        return metrics.log_loss(np.arange(100) < 100 * prevalence, np.full(100, prevalence))

    predicted = LogisticRegression().fit(TRAIN, Y_TRAIN).predict(TEST)
    assert metrics.recall(Y, predicted) == 0.09
    claims = [
        f"A model is {metrics.accuracy(Y, predicted):.0%} accurate",
        f"Doing nothing scores {1 - Y.mean():.0%}",
        f"{Y.mean():.0%} of the parts are faulty",
        f"There are {np.sum(Y_TRAIN == 0) / Y_TRAIN.sum():g} sound parts",
        f"thrown away {1 - len(undersample(TRAIN, Y_TRAIN)[1]) / len(Y_TRAIN):.0%}",
        f"warned, {baseline(0.5):.3f}",
        f"far below {baseline(0.5):.3f}",
        f"0.98 \\log 0.98 = {baseline(0.02):.3f}",
        f"an accuracy of {1 - 0.02}",
        f"There are {len(data.digits().y):,} digits",
        f"8/(8 + 99) = {practice.problem('rare-illness').problem.answer:.3f}",
        f"1/7 = {practice.problem('undo-the-weights').problem.answer:.3f}",
    ]
    problems = "100 80% 10% 1,000 990 99 2% 0.97 0.15 0.11 0.02 0.6 0.4 1.5"
    check_numbers(9, claims, given=[0.2, problems])
