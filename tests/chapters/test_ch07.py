"""What chapter 07 says about its formulas and figures."""

import itertools

import numpy as np
import pytest

from lrcore import data, figures, gradient, gradient_descent, loss, practice, sigmoid
from lrcore.live.controls import positions
from lrcore.maths import (
    Scaler,
    add_intercept,
    newton,
    optimum,
    polynomial_features,
    soft_threshold,
    standardise,
)

BIRDS = data.penguins("bill_length_mm", "body_mass_g")
X, y = add_intercept(standardise(BIRDS.X)), BIRDS.y


@pytest.fixture(scope="module")
def headline():
    return figures.regularization()


def test_degree_three_is_best_and_degree_six_needs_huge_weights():
    figure, fits = figures.polynomial_degree(), []
    for degree in range(1, 7):
        figure.set(degree=degree)
        fits.append(figure.state[2])
    assert (np.diff([fit.training for fit in fits]) < 0).all()
    assert np.argmin([fit.validation for fit in fits]) == 2
    assert 1000 < np.abs(fits[-1].theta[1:]).max() < 10_000
    assert fits[-1].training > 0.01, "separable data would have no best fit to show"


@pytest.mark.parametrize("label", ["underfit", "about right", "overfit"])
def test_each_preset_shows_what_its_label_says(headline, label):
    headline.preset(label)
    assert f"{label}:" in headline.caption.lower()


def test_a_good_alpha_does_about_as_well_as_the_best_degree(headline):
    best = figures.polynomial_degree().state[2].validation
    for label in ("about right", "sparse"):
        headline.preset(label)
        assert headline.state.fit.validation == pytest.approx(best, abs=0.03)
    assert np.mean(headline.state.fit.theta[1:] == 0) > 0.5


@pytest.mark.parametrize(("degree", "penalty"), list(itertools.product([1, 3, 6], ["l1", "l2"])))
def test_the_warm_start_finds_the_true_optimum(headline, degree, penalty):
    moons, fresh = data.moons(120, 0.45, seed=5), data.moons(400, 0.45, seed=6)
    columns = polynomial_features(moons.X, degree)
    scaler = Scaler.fit(columns)
    X_train = add_intercept(scaler.transform(columns))
    X_valid = add_intercept(scaler.transform(polynomial_features(fresh.X, degree)))
    training = []
    for alpha in positions(headline.controls["alpha"], 12):
        headline.set(alpha=alpha, degree=degree, penalty=penalty)
        fit = headline.state.fit
        theta = newton(X_train, moons.y, 500, alpha, penalty, tolerance=1e-10).theta
        assert fit.theta == pytest.approx(theta, rel=1e-3, abs=1e-5)
        assert fit.validation == pytest.approx(loss(theta, X_valid, fresh.y), rel=1e-3)
        training.append(fit.training)
    assert (np.diff(training) >= -1e-12).all(), "a penalty only ever raises the training loss"


@pytest.mark.parametrize("alpha", [0.05, 0.12, 0.2])
def test_the_best_weights_have_the_lowest_loss_on_their_own_shape(alpha):
    figure = figures.diamond_and_circle()
    figure.set(alpha=alpha)
    turn = np.linspace(0, 2 * np.pi, 200)
    directions = np.column_stack([np.cos(turn), np.sin(turn)])
    for penalty, order in (("l1", 1), ("l2", 2)):
        w, b = figure.state[1][penalty], optimum(X[:, 1:], y, alpha, penalty).theta[0]
        shape = directions / np.linalg.norm(directions, order, axis=1)[:, None]
        others = [loss(np.r_[b, v], X, y) for v in shape * np.linalg.norm(w, order)]
        assert loss(np.r_[b, w], X, y) <= min(others) + 1e-9
    assert figure.state[1]["l2"].all()
    assert ("at a corner" in figure.caption) == (figure.state[1]["l1"][0] == 0) == (alpha > 0.1)


def test_the_two_update_formulas():
    theta, eta, alpha = np.array([0.3, 0.02, -0.8]), 0.5, 0.6
    w, g = theta[1:], gradient(theta, X, y)[1:]
    v = w - eta * g
    expected = {
        "l2": (1 - 2 * eta * alpha) * w - eta * g,
        "l1": np.sign(v) * np.maximum(np.abs(v) - eta * alpha, 0),
    }
    for penalty, after in expected.items():
        run = gradient_descent(X, y, eta, 1, alpha, penalty, start=theta)
        assert run.theta[1:] == pytest.approx(after)
    assert soft_threshold(np.array([1, -1, 0.2]), 0.3) == pytest.approx([0.7, -0.7, 0])


def test_only_soft_thresholding_stays_at_zero():
    figure = figures.penalised_descent()
    _, alpha, w = figure.state
    assert optimum(X[:, 1:], y, alpha, "l1").theta[1] == 0
    assert (w["soft"][20:, 0] == 0).all() and w["sign"].all()
    assert "sign steps zigzags" in figure.caption and "thresholding settles" in figure.caption
    figure.set(eta=2)
    assert np.ptp(figure.state[2]["sign"][20:, 0]) > 1.5 * np.ptp(w["sign"][20:, 0])


def test_l2_explodes_once_eta_times_alpha_passes_one():
    figure = figures.penalised_descent()
    for eta, alpha in itertools.product(*(positions(c, 9) for c in figure.controls.values())):
        figure.set(eta=eta, alpha=alpha)
        assert ("explodes" in figure.caption) == (eta * alpha > 1 + 1e-9)
        assert len(figure.caption) <= 240
        if "explodes" in figure.caption:
            assert np.abs(figure.state[2]["l2"][-1]).max() > 10
    figure.preset("L2 overshoots")
    assert figure.state[2]["l2"][1, 0] < 0 and "L2 settles" in figure.caption
    figure.preset("L2 explodes")
    assert "L2 explodes" in figure.caption


@pytest.mark.parametrize("penalty", ["l1", "l2"])
def test_a_free_intercept_keeps_the_average_probability_right(penalty):
    rare = data.blobs(prevalence=0.1)
    for alpha in (0.01, 100):
        theta = optimum(rare.X, rare.y, alpha, penalty).theta
        assert sigmoid(add_intercept(rare.X) @ theta).mean() == pytest.approx(0.1)


def test_l1_drops_every_tumour_feature_and_l2_none():
    figure, kept = figures.coefficient_paths(), []
    for alpha in (0.001, 0.01, 0.1, 1):
        figure.set(alpha=alpha)
        kept.append(np.count_nonzero(figure.state[1]["l1"]))
        assert np.count_nonzero(figure.state[1]["l2"]) == 30
    assert kept == sorted(set(kept), reverse=True) and kept[-1] == 0


def test_radius_perimeter_and_area_say_much_the_same():
    tumours = data.breast_cancer()
    sizes = [tumours.feature_names.index(f"worst {s}") for s in ("radius", "perimeter", "area")]
    assert np.corrcoef(tumours.X[:, sizes].T).min() > 0.95


def test_a_penalised_intercept_is_named():
    def everything_pays(theta, X, y, alpha):
        return X.T @ (sigmoid(X @ theta) - y) / len(y) + 2 * alpha * theta

    assert "intercept" in practice.exercise("l2-gradient").check(everything_pays).message
