"""`optimum` reaches the minimum on every route, in any units."""

import subprocess
import sys
import tracemalloc

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from lrcore import data
from lrcore.maths import (
    add_intercept,
    gradient,
    hessian,
    loss,
    losses,
    newton,
    optimum,
    polynomial_features,
    sigmoid,
    soft_threshold,
    standardise,
)


def sample(n, d, seed=0, shared=0.0, offset=0.0):
    rng = np.random.default_rng(seed)
    features = rng.normal(size=(n, d)) + shared * rng.normal(size=(n, 1))
    z = features @ rng.normal(size=d)
    return features, (rng.random(n) < sigmoid(1.5 * z / z.std() + offset)).astype(int)


def assert_optimal(run, features, y, alpha=0.0, penalty="l2", weights=None):
    """The gradient vanishes (for L1, a subgradient does), and the record is true."""
    X, theta = add_intercept(features), run.theta
    slope = gradient(theta, X, y, alpha, penalty, weights)
    if penalty == "l1":
        slope = np.where(theta == 0, soft_threshold(slope, alpha), slope)
    assert run.ending == "converged"
    assert_allclose(slope / np.maximum(X.std(axis=0), 1), 0, atol=1e-6)
    assert_allclose(run.losses, losses(run.thetas, X, y, alpha, penalty, weights), rtol=1e-9)
    assert (np.diff(run.losses) < 1e-12).all()


PENALTIES = [(0.0, "l2"), (1e-3, "l2"), (3e-3, "l1")]


@pytest.mark.parametrize("alpha, penalty", PENALTIES)
@pytest.mark.parametrize(
    "n, d, shared, offset",
    [
        (60, 1, 0, 0),
        (400, 30, 3, 0),
        (30_000, 4, 0, 0),
        (30_000, 20, 2, -6),
        (1500, 110, 0, 0),
        (1500, 110, 5, 0),
    ],
)
@pytest.mark.parametrize("weighted", [False, True])
def test_tables_of_every_shape(n, d, shared, offset, alpha, penalty, weighted):
    features, y = sample(n, d, shared=shared, offset=offset)
    weights = np.arange(n) % 4 if weighted else None
    features.flags.writeable = False
    run = optimum(features, y, alpha, penalty, weights)
    assert_optimal(run, features, y, alpha, penalty, weights)
    if not alpha:
        information = hessian(run.theta, add_intercept(features), weights=weights)
        information *= n if weights is None else weights.sum()
        assert_allclose(run.standard_errors, np.diag(np.linalg.inv(information)) ** 0.5, rtol=1e-5)


@pytest.mark.parametrize("alpha, penalty", PENALTIES[1:])
@pytest.mark.parametrize("twist", ["none", "repeated row", "huge column"])
def test_more_features_than_rows(alpha, penalty, twist):
    features, y = sample(30, 300)
    if twist == "repeated row":
        features[1] = features[0]
    elif twist == "huge column":
        features[:, 7] *= 1e9
    assert_optimal(optimum(features, y, alpha, penalty), features, y, alpha, penalty)


@pytest.mark.parametrize("penalty", ["l1", "l2"])
@pytest.mark.parametrize("alpha", [1e-8, 1e-5, 1e-2, 1e4])
def test_polynomial_columns(alpha, penalty):
    moons = data.moons()
    features = standardise(polynomial_features(moons.X, 8))
    assert_optimal(optimum(features, moons.y, alpha, penalty), features, moons.y, alpha, penalty)


@given(st.lists(st.integers(-200, 200), min_size=3, max_size=3), st.sampled_from([100, 12_000]))
def test_units_change_nothing(powers, n):
    features, y = sample(n, 3)
    units = np.concatenate([[1], 10.0 ** np.array(powers)])
    plain, scaled = optimum(features, y), optimum(features * units[1:], y)
    assert_allclose(scaled.theta * units, plain.theta, rtol=1e-7)
    assert_allclose(scaled.standard_errors * units, plain.standard_errors, rtol=1e-5)


@pytest.mark.parametrize("alpha, penalty", PENALTIES)
@pytest.mark.parametrize("n", [100, 20_000])
def test_a_timestamp_column(alpha, penalty, n):
    features, y = sample(n, 2)
    features[:, 0] = np.round(60 * features[:, 0])
    plain = optimum(features, y, alpha, penalty)
    stamped = optimum(features + [1.7e9, 0], y, alpha, penalty)
    assert stamped.ending == "converged"
    assert_allclose(stamped.theta[1:], plain.theta[1:], rtol=1e-5)


@pytest.mark.parametrize("n", [100, 20_000])
def test_redundant_columns(n):
    features, y = sample(n, 2)
    plain = optimum(features, y)
    copied = optimum(np.column_stack([features, features[:, 0]]), y)
    assert_allclose(copied.theta, plain.theta[[0, 1, 2, 1]] * [1, 0.5, 1, 0.5], rtol=1e-7)
    nearly_constant = np.where(y, 0.1 + 0.2, 0.3)
    for extra in [np.full(n, 0.1), np.zeros(n), nearly_constant]:
        padded = optimum(np.column_stack([features, extra]), y, start=[*plain.theta, 5])
        assert_allclose(padded.theta, [*plain.theta, 0], rtol=1e-7)
        assert padded.standard_errors is None
    converted = optimum(np.column_stack([features, (features[:, 0] + 1e6) / 3]), y)
    assert converted.losses[-1] == pytest.approx(plain.losses[-1], abs=1e-9)
    assert copied.standard_errors is converted.standard_errors is None


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("converted", [False, True])
def test_a_column_for_every_category_and_copies_in_other_units(seed, converted):
    rng = np.random.default_rng(seed)
    features, y = sample(20_000, 2, seed)
    categories = np.eye(3)[rng.integers(0, 3, len(y))]
    needed = np.column_stack([features > 0.5, categories[:, :2]])
    padded = np.column_stack([categories[:, 2], needed[:, np.arange(24) % 4]])
    if converted:
        padded = (padded + rng.uniform(0, 20, 25)) * 10 ** rng.uniform(-3, 3, 25)
    run = optimum(padded, y)
    expected = add_intercept(needed) @ optimum(needed, y).theta
    assert_allclose(add_intercept(padded) @ run.theta, expected, atol=1e-7)
    assert run.standard_errors is None


@pytest.mark.parametrize("repeated", [False, True])
def test_a_wide_table_with_no_penalty_is_separated_by_the_shortest_weights(repeated):
    features, y = sample(20, 300)
    if repeated:
        features[1], y[1] = features[0], y[0]
    run = optimum(features, y)
    scores = add_intercept(features) @ run.theta
    assert run.ending == "no finite optimum"
    assert_array_equal(scores > 0, y)
    shortest = np.linalg.lstsq(standardise(features), scores - scores.mean(), rcond=1e-10)[0]
    assert_allclose(run.theta[1:] * features.std(axis=0), shortest, atol=1e-9)


@pytest.mark.parametrize("unit", [1e-25, 1e-3, 1, 1e3, 1e25])
def test_single_precision_only_steers(unit):
    features, y = sample(3000, 30, shared=20)
    run = optimum(features * unit, y, 0.01 * unit**2)
    expected = newton(add_intercept(features), y, alpha=0.01, tolerance=1e-12).theta
    assert_allclose(run.theta * ([1] + [unit] * 30), expected, atol=1e-6)


@pytest.mark.parametrize("unit", [1, 1e4, 1e9])
def test_l2_shares_a_weight_equally_between_copies(unit):
    features, y = sample(100, 2)
    run = optimum(np.column_stack([features, features[:, 0]]) * [unit, 1, unit], y, 0.01)
    assert run.theta[1] == pytest.approx(run.theta[3], rel=1e-6, abs=0)


@pytest.mark.parametrize("alpha", [0, 1e-6])
def test_raw_powers_fit_as_well_as_standardised_ones(alpha):
    birds = data.penguins("body_mass_g")
    best = optimum(polynomial_features(standardise(birds.X), 7), birds.y).losses[-1]
    raw = polynomial_features(birds.X, 7)
    run = optimum(raw, birds.y, alpha * 1e-6)
    assert run.ending == "converged"
    assert loss(run.theta, add_intercept(raw), birds.y) == pytest.approx(best, abs=1e-7)


@pytest.mark.parametrize("alpha, penalty", PENALTIES)
@pytest.mark.parametrize("far", [1e4, 1e9, 1e12, 2.0**63])
def test_one_far_point_on_its_own_side_changes_nothing(alpha, penalty, far):
    features, y = sample(100, 1)
    plain = optimum(features, y, alpha * 101 / 100, penalty)
    run = optimum(np.vstack([features, [far]]), [*y, int(plain.theta[1] > 0)], alpha, penalty)
    assert run.ending == "converged"
    assert_allclose(run.theta, plain.theta, rtol=1e-5)


@pytest.mark.parametrize("penalty", ["l1", "l2"])
@pytest.mark.parametrize("n, d", [(300, 130), (5000, 30)])
def test_a_far_point_does_not_hold_a_small_weight_back(penalty, n, d):
    features, y = sample(n, d)
    plain = optimum(features, y, 1e-4 * (n + 1) / n, penalty)
    j = np.abs(np.abs(plain.theta[1:]) - 0.03).argmin()
    far = np.where(np.arange(d) == j, 999_999_999_999, 0)
    run = optimum(np.vstack([features, far]), [*y, int(plain.theta[1 + j] > 0)], 1e-4, penalty)
    assert_allclose(run.theta, plain.theta, atol=1e-5)


@pytest.mark.parametrize("alpha, penalty", PENALTIES)
def test_a_good_start_saves_steps_and_a_bad_one_does_no_harm(alpha, penalty):
    features, y = sample(200, 3)
    cold = optimum(features, y, alpha, penalty)
    assert optimum(features, y, alpha, penalty, start=cold.theta).steps <= 2 < cold.steps
    assert_array_equal(optimum(features, y, alpha, penalty, start=[1e300] * 4).theta, cold.theta)


@pytest.mark.parametrize("alpha, penalty", PENALTIES)
@pytest.mark.parametrize("d", [0, 2])
def test_with_nothing_to_go_on_the_intercept_is_the_log_odds(alpha, penalty, d):
    run = optimum(np.ones((4, d)), [0, 1, 1, 1], alpha, penalty)
    assert_allclose(run.theta, [np.log(3)] + [0] * d)


def test_raw_powers_of_two_columns_converge():
    birds = data.penguins()
    best = optimum(polynomial_features(standardise(birds.X), 6), birds.y)
    run = optimum(polynomial_features(birds.X, 6), birds.y)
    assert run.ending == best.ending == "converged"
    assert run.losses[-1] == pytest.approx(best.losses[-1], abs=1e-7)


def test_numbers_that_would_overflow_are_refused():
    with pytest.raises(ValueError, match="Rescale"):
        optimum([[-1e308], [1e308]], [0, 1])
    with pytest.raises(ValueError, match="overflow"):
        optimum([[0], [1]], [0, 1], weights=[1e308, 1e308])


def test_one_class_is_refused():
    with pytest.raises(ValueError, match="one class"):
        optimum([[1], [2], [3]], [0, 1, 1], weights=[0, 1, 1])


@pytest.mark.parametrize("alpha, penalty", PENALTIES)
@pytest.mark.parametrize("twist", ["none", "timestamp", "copy"])
def test_memory_stays_within_three_times_the_table(alpha, penalty, twist):
    features, y = sample(100_000, 6)
    features[:, 0] = {
        "none": features[:, 0],
        "timestamp": features[:, 0] + 1e9,
        "copy": features[:, 1],
    }[twist]
    assert peak_memory(features, y, alpha, penalty) < 3 * features.nbytes


@pytest.mark.parametrize("alpha, penalty", PENALTIES)
def test_memory_stays_within_three_times_a_wide_table(alpha, penalty):
    features, y = sample(100, 2000)
    assert peak_memory(features, y, alpha, penalty) < 3 * features.nbytes


def peak_memory(*arguments):
    tracemalloc.start()
    optimum(*arguments)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def test_common_fits_load_neither_scipy_nor_scikit_learn():
    script = (
        "import sys; from lrcore.maths import optimum\n"
        "for y in [0, 1, 0, 1, 0], [0, 0, 0, 1, 1], [0, 0, 1, 1, 1]:\n"
        "    print(optimum([[0], [1], [1], [2], [3]], y).ending)\n"
        "print({'scipy', 'sklearn', 'pandas'} & set(sys.modules))"
    )
    output = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert output.splitlines() == ["converged", *["no finite optimum"] * 2, "set()"]
