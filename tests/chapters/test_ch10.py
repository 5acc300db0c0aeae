"""What chapter 10 says about its formulas and figures."""

import re
from math import comb
from statistics import NormalDist

import numpy as np
import pytest

from lrcore import LogisticRegression, data, figures, gradient, practice, sigmoid
from lrcore.live import Pointer
from lrcore.live.controls import positions
from lrcore.maths import Scaler, add_intercept, hessian, k_folds, logit, optimum
from lrcore.panels.scoring import accuracy, probabilities
from tests.chapters.quoting import check_numbers

BIRDS = data.penguins("body_mass_g", species="Gentoo")
MASS, y = BIRDS.X / 100, BIRDS.y
THREE = data.penguins("bill_depth_mm", "flipper_length_mm", "body_mass_g", species="Gentoo").X


def test_the_variance_of_the_gradient_and_of_the_weight():
    rng = np.random.default_rng(0)
    X, w = rng.normal(size=(400, 1)), np.array([1.0])
    labels = rng.random((3000, 400)) < sigmoid(X @ w)
    H = hessian(w, X)[0, 0]
    assert np.var([gradient(w, X, row) for row in labels]) == pytest.approx(H / 400, rel=0.08)
    refits = [optimum(X, row).theta[1] for row in labels[:600]]
    assert np.std(refits) == pytest.approx(1 / np.sqrt(400 * H), rel=0.1)


def test_the_formula_for_standard_errors_gives_rs_figures():
    birds = data.penguins("body_mass_g")
    theta = optimum(birds.X, birds.y).theta
    errors = practice.exercise("standard-errors").answer(theta, add_intercept(birds.X))
    assert theta == pytest.approx([-5.1625416, 0.0012398], abs=1e-7)
    assert errors == pytest.approx([0.7243906, 0.0001727], rel=3e-4)


def test_the_shares_of_a_bell_curve():
    assert NormalDist().inv_cdf(0.975) == pytest.approx(1.96, abs=1e-4)
    assert 2 * NormalDist().cdf(1) - 1 == pytest.approx(0.68, abs=0.005)


def test_four_times_the_birds_halves_the_width_and_misses_as_often():
    figure, reaches = figures.repeated_studies(), []
    for birds in (83, 333, 1332):
        figure.set(birds=birds, level=50)
        assert 38 <= figure.state.caught.sum() <= 62
        figure.set(level=95)
        assert 91 <= figure.state.caught.sum() <= 99
        reaches.append(np.median(figure.state.reach))
        assert birds == 83 or 94 <= figure.state.caught.sum() <= 96  # the two that are compared
    assert reaches[1] / reaches[2] == pytest.approx(2, rel=0.03)
    assert 2 < reaches[0] / reaches[1] < 2.4  # the rule is rough for a small study


def test_about_two_thirds_of_refits_land_within_a_standard_error():
    birds = data.penguins("body_mass_g", species="Gentoo")
    run, rng = optimum(birds.X / 100, birds.y), np.random.default_rng(0)
    p, error = sigmoid(add_intercept(birds.X / 100) @ run.theta), run.standard_errors[1]
    refits = np.array([optimum(birds.X / 100, rng.random(119) < p).theta[1] for _ in range(1000)])
    assert np.mean(abs(refits - run.theta[1]) < error) == pytest.approx(2 / 3, abs=0.05)
    assert np.ptp(np.quantile(refits, [1 / 6, 5 / 6])) / 2 == pytest.approx(error, rel=0.15)


def test_only_a_far_and_wrong_sample_does_much_harm():
    figure = figures.dragged_outlier()
    figure.preset("far and wrong")
    clean = figure.state.without
    assert (clean[1].round(1), figure.state.theta[1].round(1)) == (4.1, 0.8)
    figure.preset("far and right")
    assert figure.state.theta == pytest.approx(clean)
    for noise in positions(figure.controls["noise"], 11):
        figure.set(noise=noise)
        b, w = figure.state.without
        assert 0.8 * clean[1] < w <= clean[1]
        assert -b / w == pytest.approx(-clean[0] / clean[1], abs=0.06)


def test_dragging_moves_the_outlier_and_the_score():
    outlier, tails = figures.dragged_outlier(), figures.flat_tails()
    outlier.point(Pointer("fit", 3.02, 0.5))
    tails.point(Pointer("p", 2.5, 0.5))
    assert (outlier.state.x[-1], tails.state.z) == (3, 2)


def test_xor_needs_the_product_and_not_more_samples():
    figure = figures.xor_underfit()
    for n in positions(figure.controls["n"], 101):
        figure.set(n=n, product=False)
        assert figure.state.held_out < 0.75
        figure.set(product=True)
        assert figure.state.held_out > 0.94


def test_as_many_features_as_rows_fit_any_labels():
    rng = np.random.default_rng(0)
    for _ in range(5):
        run = optimum(rng.normal(size=(20, 20)), rng.permutation(np.arange(20) % 2))
        assert run.losses[-1] < 1e-5


def test_the_printed_threshold_always_tells_the_two_samples_apart():
    figure = figures.flat_tails()
    for z in positions(figure.controls["z"], 141):
        figure.set(z=z)
        threshold = float(figure.caption.split("threshold of ")[1].split()[0])
        assert sigmoid(z) < threshold < sigmoid(z + 1)
        assert "multiplied by 2.72" in figure.caption
        rise, low, high = map(float, re.findall(r"\d\.\d{4}", figure.caption)[:3])
        assert low + rise == pytest.approx(high)
    assert sigmoid(np.array([6.0, 7.0])).round(4).tolist() == [0.9975, 0.9991]
    assert sigmoid(36.0) < sigmoid(37.0) == 1


@pytest.mark.parametrize(
    ("name", "attempt"),
    [
        ("standard-errors", lambda t, X: (np.linalg.inv(hessian(t, X)).diagonal() / len(X)) ** 0.5),
        ("odds-ratio-interval", lambda w, e: np.exp(w + np.array([-1, 1]) * 1.959964 * e)),
        ("apply-odds-ratio", lambda p, ratio: sigmoid(logit(p) + np.log(ratio))),
    ],
)
def test_other_right_answers_pass(name, attempt):
    assert practice.exercise(name).check(attempt).passed


def test_the_outlier_pulls_the_weight_down_and_the_pulls_cancel():
    figure = figures.dragged_outlier()
    figure.preset("far and wrong")
    assert figure.state.pulls[-1] < -9
    assert figure.state.pulls.sum() == pytest.approx(0, abs=1e-4)


def worst_calibration_gap(features, labels):
    p = np.zeros(len(labels))
    for seen, unseen in k_folds(labels):
        p[unseen] = probabilities(optimum(features[seen], labels[seen]).theta, features[unseen])
    return max(abs(np.mean(p[g] - labels[g])) for g in np.array_split(np.argsort(p), 4))


def test_the_gentoos_model_is_calibrated_on_unseen_birds_and_the_pooled_one_is_not():
    pooled = data.penguins("body_mass_g")
    assert worst_calibration_gap(MASS, y) < 0.05
    assert worst_calibration_gap(pooled.X, pooled.y) > 0.15


def test_collinear_weights_swing_until_l2_calms_them():
    figure, spreads = figures.twin_features(), []
    for error in (1000, 100, 10):
        figure.set(error=error)
        b, w1, w2 = figure.state.thetas.T
        assert w1 + w2 == pytest.approx(1.09, abs=0.11)
        assert np.ptp(sigmoid(b + (w1 + w2) * MASS), axis=1).max() < 0.07
        spreads.append(np.ptp(w1))
    assert spreads[0] < 0.3 < spreads[1] < 10 < spreads[2]
    figure.set(alpha=0.001)
    assert np.ptp(figure.state.thetas[:, 1]) < spreads[2] / 8


def accuracies_among_noise():
    """With no noise; then with 100 columns of it, and no penalty, L2 and L1."""
    figure, found = figures.noise_features(), []
    for count, penalty in ((0, "none"), (100, "none"), (100, "L2"), (100, "L1")):
        figure.set(count=count, penalty=penalty)
        found.append(figure.state.now.held_out)
    return found


def test_the_noise_figure_shows_a_typical_draw_and_an_unlucky_one_is_much_worse():
    birds, draws = data.penguins(), []
    for seed in range(100, 131):
        rng = np.random.default_rng(seed)
        table = np.column_stack([birds.X, rng.standard_normal((len(birds.y), 100))])
        train, test = np.split(rng.permutation(len(birds.y)), [60])
        table = Scaler.fit(table[train]).transform(table)
        fits = [(2, 0, "l2"), (102, 0, "l2"), (102, 0.1, "l2"), (102, 0.1, "l1")]
        thetas = [optimum(table[train, :d], birds.y[train], *rest).theta for d, *rest in fits]
        draws.append([accuracy(t, table[test, : len(t) - 1], birds.y[test]) for t in thetas])
    assert accuracies_among_noise() == pytest.approx(np.median(draws, axis=0), abs=0.025)
    assert np.min(draws, axis=0)[-1] < 0.78


def test_no_penalty_rescues_a_few_rows_when_every_feature_matters_a_little():
    rng = np.random.default_rng(0)
    features, truth = rng.standard_normal((2060, 200)), np.r_[0, np.full(200, 0.25)]
    labels = rng.random(2060) < probabilities(truth, features)
    settings = [(alpha, kind) for alpha in (0.001, 0.01, 0.1) for kind in ("l1", "l2")]
    thetas = np.array([optimum(features[:60], labels[:60], *each).theta for each in settings])
    best = accuracy(thetas, features[60:], labels[60:]).max()
    assert best < accuracy(truth, features[60:], labels[60:]) - 0.15


def test_the_numbers_in_the_text():
    alone = LogisticRegression().fit(MASS, y).summary()
    three = LogisticRegression().fit(THREE, y).summary()
    assert three.odds_ratio_intervals[2][0] < 1 < three.odds_ratio_intervals[2][1]
    lopsided = 2 * (comb(10, 9) + comb(10, 10))
    clean, crowded, _, sparse = accuracies_among_noise()
    ratio, low, high = practice.problem("odds-ratio-by-hand").problem.answer
    outlier = figures.dragged_outlier()
    outlier.set(position=10)
    claims = [
        f"here gives {alone.standard_errors[1]:.2f}",
        "Ours runs from {:.2f} to {:.2f}".format(*alone.intervals[1]),
        "lies between {:.1f} and {:.1f}".format(*alone.odds_ratio_intervals[1]),
        f"Of the {2**10:,} ways that ten tosses can fall, {lopsided} are",
        f"{lopsided}/{2**10} = {lopsided / 2**10:.2f}",
        f"weight is {three.coefficients[2]:.3f}, with a standard error of "
        f"{three.standard_errors[2]:.3f}, so it lies {three.z[2]:.2f}",
        f"in {three.p_values[2]:.0%} of studies",
        f"0.2^2 = {np.var([1, 0, 0, 0, 0]):.2f}",
        f"takes w from {outlier.state.without[1]:.1f} to {outlier.state.theta[1]:.1f}",
        f"fallen from {clean:.0%} to {crowded:.0%}",
        f"gets back to {sparse:.0%}",
        f"e^{{0.7}} = {ratio:.2f}",
        f"runs from {np.log(low):.2f} to {np.log(high):.2f}",
        f"e^{{0.21}} = {low:.2f} and e^{{1.19}} = {high:.2f}",
        f"above {ratio:.2f}",
        f"{alone.odds_ratios[1]:.2f}^2 = {alone.odds_ratios[1] ** 2:.1f}",
        *(
            f"{w} | 1.5 | {w / 1.5:.2f} | {2 * NormalDist().cdf(-abs(w) / 1.5):.2f}"
            for w in (0.9, -0.3)
        ),
    ]
    check_numbers(10, claims, given=["1.96 5% 0.2 0.8 37 0.7 0.25 0.6 200"])
