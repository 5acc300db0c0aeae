"""What chapter 05 says about its formulas and figures."""

from dataclasses import replace

import numpy as np
import pytest

from lrcore import data, figures, gradient, gradient_descent, loss, practice, sigmoid
from lrcore.live import Pointer
from lrcore.live.controls import positions
from lrcore.maths import add_intercept, hessian, newton_step, optimum, safe_step, standardise
from tests.chapters.own_data import OTHER_SETS, counted, credit
from tests.chapters.quoting import check_numbers
from tests.figures.sweep import sweep

BIRDS = data.penguins()
X, y = add_intercept(standardise(BIRDS.X)), BIRDS.y


def test_a_step_falls_by_at_least_what_the_bound_promises():
    L = 1 / safe_step(X)
    for theta in np.random.default_rng(0).normal(0, 3, (30, 3)):
        g = gradient(theta, X, y)
        assert np.linalg.eigvalsh(hessian(theta, X)).max() <= L
        for eta in (0.1 / L, 1 / L, 1.99 / L):
            promised = eta * (1 - L * eta / 2) * (g @ g)
            assert loss(theta - eta * g, X, y) <= loss(theta, X, y) - promised


def test_the_table_of_three_runs():
    figure = figures.descent()
    figure.preset("too slow")
    assert (np.diff(figure.state.run.losses) < -1e-3).all()
    figure.preset("about right")
    assert np.ptp(figure.state.run.losses[50:]) < 1e-3
    figure.preset("oscillates")
    assert figure.state.run.ending == "oscillating"
    assert "oscillates" in figure.caption


def test_oscillation_begins_at_two_over_the_curvature_at_the_minimum():
    best = gradient_descent(X, y, eta=5.0).theta
    limit = 2 / np.linalg.eigvalsh(hessian(best, X)).max()
    assert gradient_descent(X, y, eta=0.95 * limit).ending == "converged"
    assert gradient_descent(X, y, eta=1.05 * limit).ending == "oscillating"
    figure = figures.descent()
    assert ["oscillates" in figure.frame({"eta": eta})[1] for eta in (15, 20)] == [False, True]


def test_no_eta_rescues_the_raw_features():
    assert BIRDS.X.mean(axis=0) == pytest.approx([17, 4200], rel=0.02)
    figure = figures.raw_or_standardised()
    for grams in (1, 1000):
        for eta in positions(figure.controls["eta"], 40):
            figure.set(eta=eta, grams=grams)
            assert figure.state.raw[-1] > 0.6


def test_no_eta_keeps_up_with_newton():
    figure = figures.newton_race()
    for eta in positions(figure.controls["eta"], 125):
        figure.set(eta=eta, step=30)
        descent, newton = figure.state.descent, figure.state.newton
        assert newton.steps < 10
        assert descent.losses[-1] > newton.losses[-1] + 1e-9
        assert descent.losses[5] > newton.losses[5]


def test_newton_has_arrived_once_its_curve_meets_the_floor():
    figure = figures.newton_race()
    figure.set(step=7)
    assert figure.caption.endswith("arrived at step 7.")
    figure.set(step=6)
    assert figure.caption.endswith("left.")


def test_weights_grow_only_while_there_is_a_gap():
    figure = figures.separable()
    figure.set(step=1600)
    assert (np.diff(figure.state.lengths) > 0).all()
    assert "no minimum" in figure.caption
    figure.set(stray=True)
    assert np.ptp(figure.state.thetas[800:], axis=0).max() < 1e-4


def test_a_pinned_run_stays_while_eta_and_the_start_move():
    figure = figures.descent()
    figure.act("Pin this run")
    figure.set(eta=10)
    figure.point(Pointer("map", 8, -1))
    assert figure.state.run.thetas[0].tolist() == [0, 8, -1]
    assert "Pinned: η = 1, J = 0.254" in figure.caption


@pytest.mark.parametrize(
    ("function", "words"),
    [
        (lambda theta, X, y: X.T @ (sigmoid(X @ theta) - y) / len(y), "on the same path"),
        (lambda theta, X, y: -gradient(theta, X, y), "It is climbing"),
        (lambda theta, X, y: None, "returns nothing yet"),
        (lambda theta, X, y: theta[:, None], "shape (3, 1)"),
        (lambda theta, X, y: theta * np.nan, "NaN"),
        (lambda theta, X, y: theta * np.inf, "NaN"),
        (lambda theta, X, y: 1 / 0, "ZeroDivisionError"),
    ],
)
def test_the_students_gradient_drives_the_figure(function, words):
    figure = figures.descent(gradient=function)
    assert words in figure.frame()[1]


def test_a_run_that_converges_early_keeps_to_the_slider_and_so_does_the_pinned_run():
    figure = figures.descent()
    figure.act("Pin this run")
    for eta in (11, 13, 15, 18):
        figure.set(eta=eta)
        assert f"η = {eta}, step 100:" in figure.caption
        assert "Pinned: η = 1, J = 0.254" in figure.caption


def test_a_pin_and_a_start_survive_a_snapshot():
    figure, other = figures.descent(), figures.descent()
    figure.point(Pointer("map", 8, -1))
    figure.act("Pin this run")
    figure.set(eta=25)
    other.restore(figure.snapshot())
    assert (other.caption, other.png()) == (figure.caption, figure.png())


@pytest.mark.parametrize("name", OTHER_SETS)
def test_descent_shows_other_data_and_its_presets_do_what_they_say(name):
    dataset = OTHER_SETS[name]()
    figure = figures.descent(data=dataset)
    sweep(figure)
    if name == "separable":
        assert "no minimum" in figure.caption and "oscillates" not in figure.presets
        return
    lowest = optimum(dataset.X, dataset.y, weights=dataset.weights).losses[-1]
    for preset, words in zip(figure.presets, ["slow", "within 0.001", "oscillates"], strict=True):
        figure.preset(preset)
        assert words in figure.caption and f"the minimum is {lowest:.3f}" in figure.caption


def test_counts_descend_as_repeated_rows_do():
    table = counted()
    each = np.arange(8).repeat(table.weights.astype(int))
    long = replace(table, X=table.X[each], y=table.y[each], weights=None)
    runs = [figures.descent(data=dataset).state.run for dataset in (table, long)]
    assert runs[0].thetas == pytest.approx(runs[1].thetas, abs=1e-5)


def test_descent_refuses_what_it_cannot_show():
    with pytest.raises(ValueError, match="shows 2 features, but this data has 30"):
        figures.descent(data=data.breast_cancer())
    with pytest.raises(ValueError, match="no counts"):
        figures.descent(gradient, data=counted())
    with pytest.raises(TypeError, match="data="):
        figures.descent(credit(100))


def test_either_standard_deviation_passes():
    def by_n_minus_one(features):
        return (features - features.mean(axis=0)) / features.std(axis=0, ddof=1)

    assert practice.exercise("standardise").check(by_n_minus_one).passed


def test_the_quoted_numbers():
    four, labels = add_intercept([-2, -1, 1, 2]), np.array([0, 1, 0, 1])
    theta, zero = np.array([0.0, 1.0]), np.zeros(2)
    g, H = gradient(theta, four, labels)[1], hessian(theta, four)[1, 1]
    after, jumped = theta - [0, g], theta - [0, g / H]
    g0, H0 = gradient(zero, four, labels)[1], hessian(zero, four)
    runs = {"A": 0.01, "B": 12, "C": 25}
    table = [gradient_descent(X, y, eta, 51).losses[[10, 11, 50, 51]] for eta in runs.values()]
    depth, mass = BIRDS.X.mean(axis=0)
    slanted = np.array([[2, 1], [1, 2]])
    assert (slanted @ [[1, 1], [1, -1]]).tolist() == [[3, 1], [3, -1]]
    claims = [
        f"(0, {g:.3f}) = (0, {after[1]:.3f})",
        f"J = (0, {g:.3f})",
        f"from {loss(theta, four, labels):.3f} to {loss(after, four, labels):.3f}",
        f"eased to {gradient(after, four, labels)[1]:.3f}",
        f"g = {g:.3f} and H = {H:.3f}. So s = {-g / H:.2f}, and w becomes {jumped[1]:.2f}",
        f"the best w, {optimum(four[:, 1:], labels).theta[1]:.2f}",
        f"lands on {(jumped + newton_step(jumped, four, labels))[1]:.2f}",
        f"all {len(y)} penguins",
        f"about {depth:.0f} and body mass about {round(mass, -2):,.0f}",
        f"16 and 18 gain {0.1 * 16:.1f} and {0.1 * 18:.1f} in score. Take {0.1 * 17:.1f}",
        f"({g0}) = {-2 * g0:.2f}",
        f"is {np.mean(four[:, 1] ** 2)}, so H = {H0[1, 1]}",
        f"{-g0} / {H0[1, 1]} = {-g0 / H0[1, 1]:.2f}",
        f"by {H0[0, 0]} along b and by {H0[1, 1]} along w",
        f"| 0.75 | {1 - 4 * 0.75:.0f} |",
        *(
            "| run {} | {:.3f} | {:.3f} | {:.3f} | {:.3f} |".format(name, *J)
            for name, J in zip(runs, table, strict=True)
        ),
    ]
    check_numbers(5, claims, given=[0.1, 0.5, 20, 25, 50, 51, -g0, H0[1, 1]])


@pytest.mark.parametrize("slip", [30, 1000, -1e6])
def test_descent_leaves_out_an_outlier_that_would_stall_it_and_says_so(slip):
    spoilt = BIRDS.X.copy()
    spoilt[0, 1] *= slip
    figure = figures.descent(data=replace(BIRDS, X=spoilt))
    assert "Left out: 1 far outlier" in figure.caption
    lowest = optimum(BIRDS.X[1:], y[1:]).losses[-1]
    assert figure.state.run.losses[-1] == pytest.approx(lowest, abs=0.02)


def test_descent_keeps_a_long_tail_that_does_no_harm():
    assert "Left out" not in figures.descent(data=credit(5000)).caption
