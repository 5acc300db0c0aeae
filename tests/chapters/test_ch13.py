"""Chapter 13's numbers, and its claims on other seeds than the one shown."""

from itertools import islice

import numpy as np
import pytest
from numpy.testing import assert_allclose

from lrcore import data, figures, practice
from lrcore.chapters.ch13_stochastic_descent.figures.valley import POOR_GUESS, PenguinValley
from lrcore.maths import (
    add_intercept,
    batches,
    gradient,
    gradient_descent,
    loss,
    losses,
    optimum,
    sigmoid,
    stochastic_descent,
    stochastic_steps,
)
from lrcore.panels import datasets
from tests.chapters.quoting import check_numbers

valley = PenguinValley()
X, y = valley.X, valley.y
FOUR, LABELS, THETA = add_intercept([-2, -1, 1, 2]), np.array([0, 1, 0, 1]), np.array([0.0, 1])
PULLS = np.array([gradient(THETA, FOUR[[i]], LABELS[[i]]) for i in range(4)])


def hovering(**settings):
    explorer = figures.never_settles()
    explorer.set(**{"step": 300} | settings)
    return explorer.state.excess[-50:].mean()


def biopsies(seed):
    """The validation loss after each epoch, and the two parts."""
    train, held = datasets.split(data.breast_cancer(), 0.8, seed)
    train, held = datasets.standardised(train), datasets.standardised(held, like=train)
    run = stochastic_descent(add_intercept(train.X), train.y, 0.3, 300, 19)
    return losses(run.thetas, add_intercept(held.X), held.y), train, held


def test_quoted_numbers():
    p, (b, w) = sigmoid(FOUR @ THETA), THETA - 0.5 * PULLS[1]
    presets = figures.never_settles().presets
    fixed, decaying, hasty = (hovering(**settings) for settings in presets.values())
    validation, train, held = biopsies(0)
    males = np.sum(X @ valley.walk(1, 1, 333, by_class=True)[-1] >= 0)
    one_epoch = valley.J(valley.walk(1, 9, 37)[-1])
    short_steps, long_steps = (
        gradient_descent(X, y, eta, 50, start=POOR_GUESS).losses for eta in (1, 10)
    )
    full, rest = divmod(1000, 64)
    claims = [
        *(f"{p[i]:.3f} | {PULLS[i, 0]:.3f} | {PULLS[i, 1]:.3f}" for i in range(4)),
        f"| 0 | {gradient(THETA, FOUR, LABELS)[1]:.3f}",
        f"{p[1]:.3f} - 1 = {p[1] - 1:.3f}",
        f"({PULLS[1, 0]:.3f}, {PULLS[1, 1]:.3f})",
        f"= ({b:.2f}, {w:.2f})",
        f"and p = {p[1]:.3f}",
        f"hovers {fixed:.4f} above",
        f"only {decaying:.4f} above",
        f"off the map and {hasty:.3f} above",
        f"just {len(train.y)} breast biopsies, with {train.X.shape[1]} features",
        f"on {len(held.y)} others",
        f"epoch {validation.argmin()}, at {validation.min():.3f}, and ends at {validation[-1]:.3f}",
        f"needs only {np.argmax(long_steps < one_epoch)} epochs",
        f"takes full descent {np.argmax(short_steps <= one_epoch)}",
        f"calling {males} of the {len(y)} birds male, when {y.sum()} are",
        f"{full} full batches, which use {64 * full} rows, and one more of the {rest} left",
        f"{full + 1} steps an epoch, and {5 * (full + 1)} in all",
    ]
    check_numbers(13, claims, given=[0.5, 0.9, 1000, 64])


@pytest.mark.parametrize("batch", [1, 4, 16, 100])
@pytest.mark.parametrize("place", ["zero", "minimum"])
def test_the_dots_have_the_centre_and_spread_that_the_caption_gives(batch, place):
    cloud = figures.gradient_cloud()
    cloud.set(batch=batch, place=place)
    errors, typical = cloud.state.estimates - cloud.state.whole, cloud.state.spreads[batch - 1]
    assert_allclose(
        cloud.state.whole, gradient(valley.best * (place != "zero"), X, y)[1:], atol=1e-12
    )
    assert np.sqrt(np.mean(np.sum(errors**2, axis=1))) == pytest.approx(typical, rel=0.25)
    assert np.linalg.norm(errors.mean(axis=0)) < 3 * typical / np.sqrt(len(errors))


def test_uneven_chances_are_undone_by_their_weights():
    chances = np.array([0.1, 0.2, 0.3, 0.4])
    assert_allclose(chances @ PULLS, gradient(THETA, FOUR, LABELS, weights=chances))
    assert_allclose(
        chances @ (PULLS / (4 * chances[:, None])), gradient(THETA, FOUR, LABELS), atol=1e-15
    )


def test_an_epoch_of_small_batches_is_worth_about_as_many_full_steps():
    full = gradient_descent(X, y, 1, 60, start=POOR_GUESS).losses
    for seed in range(9):
        steps = stochastic_steps(POOR_GUESS, X, y, 1, batches(len(y), 9, seed))
        J = loss(next(islice(steps, len(y) // 9, None)), X, y)
        assert 30 <= np.argmax(full <= J) <= 40


@pytest.mark.parametrize("by_class", [False, True])
def test_single_birds_take_the_steps_of_the_library(by_class):
    order = np.argsort(y, kind="stable") if by_class else slice(None)
    rows = batches(len(y), 1, shuffle=not by_class)
    steps = stochastic_steps(np.array(POOR_GUESS), X[order], y[order], 1, rows)
    assert_allclose(valley.walk(1, 1, 999, by_class=by_class), list(islice(steps, 1000)), atol=1e-9)


@pytest.mark.parametrize("decay", [0, 0.01])
def test_the_run_that_settles_is_a_typical_one(decay):
    ends = [valley.J(valley.walk(2, 9, 300, decay=decay, seed=s)[-50:]).mean() for s in range(20)]
    low, high = np.quantile(ends, [0.25, 0.75]) - valley.lowest
    assert low < hovering(decay=decay, start="poor") < high


def test_a_shorter_step_calms_single_birds():
    race, late = figures.batch_race(), {}
    for preset in ("too noisy", "calmed down"):
        race.preset(preset)
        late[preset] = race.state.J[-37:]
    assert np.ptp(late["too noisy"]) > 0.5 and late["calmed down"].max() < 0.3


def test_sorted_rows_swing_the_boundary_in_every_epoch():
    thetas = valley.walk(1, 1, 999, by_class=True)
    called_male = (thetas @ X.T >= 0).mean(axis=1)
    assert (called_male[165::333] < 0.4).all() and (called_male[333::333] > 0.6).all()


def test_the_hovering_shrinks_with_eta_and_not_with_time():
    assert hovering(eta=0.5) < hovering(eta=1) < hovering(eta=2)
    assert hovering(step=100) / 2 < hovering() < 2 * hovering(step=100)
    assert hovering(decay=0.01, start="poor") < hovering(decay=0.01, start="poor", step=200) / 2


def test_early_stopping_does_about_as_well_as_the_best_penalty_on_most_splits():
    rises, gaps = [], []
    for seed in range(7):
        validation, train, held = biopsies(seed)
        assert optimum(train.X, train.y).ending == "no finite optimum"
        thetas = [optimum(train.X, train.y, alpha).theta for alpha in np.logspace(-4, -1, 10)]
        rises.append(validation[-1] - validation.min())
        gaps.append(losses(thetas, add_intercept(held.X), held.y).min() - validation.min())
    assert min(rises) > 0.02 and min(rises) < rises[0] < max(rises)
    assert np.abs(gaps).max() < 0.02


def test_the_penalty_in_the_caption_gives_weights_as_long():
    stopping = figures.early_stopping()
    for epoch in (1, 20, 300):
        stopping.set(epoch=epoch)
        assert f"‖w‖ = {np.linalg.norm(stopping.state.twin[1:]):.1f}." in stopping.caption


def test_momentum_is_like_a_larger_eta_here():
    def excess(eta, momentum):
        return valley.J(valley.walk(eta, 37, 90, momentum=momentum)[-1]) - valley.lowest

    assert max(excess(0.2, 0.9), excess(2, 0)) < 0.005 < 0.05 < excess(0.2, 0) < excess(0.2, 0.99)


def test_any_fair_shuffle_passes():
    def in_place(X, y, seed):
        for part in (X, y):
            np.random.RandomState(seed).shuffle(part)
        return X, y

    assert practice.exercise("shuffle-together").check(in_place).passed
