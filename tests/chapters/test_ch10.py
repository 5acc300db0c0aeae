"""What chapter 10 says about its formulas and figures."""

from statistics import NormalDist

import numpy as np
import pytest

from lrcore import LogisticRegression, data, figures, gradient, practice, sigmoid
from lrcore.live import Pointer
from lrcore.live.controls import positions
from lrcore.maths import add_intercept, hessian, k_folds, logit, optimum

BIRDS = data.penguins("body_mass_g")
MASS, y = BIRDS.X / 1000, BIRDS.y
THREE = data.penguins("bill_depth_mm", "flipper_length_mm", "body_mass_g").X / [1, 1, 1000]


def test_the_variance_of_the_gradient_and_of_the_weight():
    rng = np.random.default_rng(0)
    X, w = rng.normal(size=(400, 1)), np.array([1.0])
    labels = rng.random((3000, 400)) < sigmoid(X @ w)
    H = hessian(w, X)[0, 0]
    assert np.var([gradient(w, X, row) for row in labels]) == pytest.approx(H / 400, rel=0.08)
    refits = [optimum(X, row).theta[1] for row in labels[:600]]
    assert np.std(refits) == pytest.approx(1 / np.sqrt(400 * H), rel=0.1)


def test_the_formula_for_standard_errors_gives_rs_figures():
    theta = optimum(BIRDS.X, y).theta
    errors = practice.exercise("standard-errors").answer(theta, add_intercept(BIRDS.X))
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
        reaches.append(figure.state.reach.mean())
    assert np.divide(reaches[:-1], reaches[1:]) == pytest.approx(2, rel=0.08)


def test_what_the_text_reads_from_the_summary():
    summary = LogisticRegression().fit(THREE, y).summary()
    low, high = summary.odds_ratio_intervals[2]
    assert low < 1 < high and summary.p_values[2] > 0.5
    assert summary.odds_ratios[3] == pytest.approx(200, abs=10)
    assert np.exp(optimum(MASS, y).theta[1]) == pytest.approx(3.5, abs=0.05)


def test_each_group_is_calibrated_to_within_a_few_points():
    p = np.zeros(len(y))
    for seen, unseen in k_folds(y):
        p[unseen] = sigmoid(add_intercept(THREE[unseen]) @ optimum(THREE[seen], y[seen]).theta)
    for group in np.array_split(np.argsort(p), 4):
        assert p[group].mean() == pytest.approx(y[group].mean(), abs=0.05)


def test_only_a_far_and_wrong_sample_does_much_harm():
    figure = figures.dragged_outlier()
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
    assert (outlier.state.x[-1], tails.state) == (3, 2)


def test_collinear_weights_swing_until_l2_calms_them():
    figure, spreads = figures.twin_features(), []
    for error in (1000, 100, 10):
        figure.set(error=error)
        b, w1, w2 = figure.state[2].T
        assert w1 + w2 == pytest.approx(1.24, abs=0.03)
        assert np.ptp(sigmoid(b + (w1 + w2) * MASS), axis=1).max() < 0.01
        spreads.append(np.ptp(w1))
    assert spreads[0] < 0.2 < spreads[1] < 10 < spreads[2]
    figure.set(alpha=0.001)
    assert figure.state[2][:, 1:] == pytest.approx(0.62, abs=0.05)


def test_neither_of_two_close_readings_seems_to_matter_and_a_copy_has_no_errors():
    second = MASS + np.random.default_rng(0).normal(0, 0.02, MASS.shape)
    assert LogisticRegression().fit(np.hstack([MASS, second]), y).summary().p_values[1:].min() > 0.5
    assert LogisticRegression().fit(np.hstack([MASS, MASS]), y).summary().standard_errors is None


def test_xor_needs_the_product_and_not_more_samples():
    figure = figures.xor_underfit()
    for n in positions(figure.controls["n"], 101):
        figure.set(n=n, product=False)
        assert figure.state[-1] < 0.75
        figure.set(product=True)
        assert figure.state[-1] > 0.94


def test_l1_survives_the_noise_features_and_l2_does_not():
    figure = figures.noise_features()
    figure.set(count=0)
    assert figure.state[0].held_out > 0.88
    figure.set(count=20)
    assert figure.state[0].training == 1
    for count in (100, 200):
        for penalty in ("none", "L2"):
            figure.set(count=count, penalty=penalty)
            now = figure.state[0]
            assert now.training == 1 and now.held_out < 0.7 and now.run.theta.all()
        figure.set(penalty="L1")
        now = figure.state[0]
        assert now.held_out > 0.85 and np.count_nonzero(now.run.theta[3:]) < count / 10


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
    painter = figure.painter(900, 1)
    painter.scene.draw(painter.panels, figure.state)
    *others, outlier = (line.get_ydata() for line in painter.panels["pull"].lines[-3:])
    assert outlier[0] < -9
    assert np.concatenate([*others, outlier]).sum() == pytest.approx(0, abs=1e-4)
