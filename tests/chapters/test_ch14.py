"""Chapter 14's numbers, and what its figures draw."""

import re
from itertools import islice

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import approx_fprime
from sklearn.linear_model import LogisticRegression

from lrcore import data, figures
from lrcore.chapters.ch14_many_classes.figures import digits, hidden, species
from lrcore.maths import (
    add_intercept,
    loss,
    one_hot,
    sigmoid,
    softmax,
    standardise,
    train_test_split,
)
from tests.chapters.quoting import check_numbers

groups = [data.penguins(*species.COLUMNS, species=name).X for name in species.SPECIES]
bills, kinds = np.vstack(groups), np.repeat(range(3), list(map(len, groups)))
xor = data.xor()
X = add_intercept(xor.X)


def rightly_after_training(seed, squashed=True, neurons=2):
    network = next(islice(hidden.training(X, xor.y, seed, squashed, neurons), hidden.STEPS, None))
    return np.sum((network.features(X) @ network.theta >= 0) == xor.y)


def one_vs_rest(preset):
    rivals = figures.three_species()
    rivals.preset(preset)
    bird = (rivals.state.bird - bills.mean(axis=0)) / bills.std(axis=0)
    return sigmoid(np.r_[1, bird] @ rivals.state.apart).round(2)  # as the caption adds them


def trained_digits():
    explorer = figures.ten_digits()
    explorer.preset("trained")
    return explorer.state.weights, explorer.state.counts


def test_quoted_numbers():
    def listed(values, decimals, between=", "):
        return between.join(f"{value:.{decimals}f}" for value in values)

    z, other = np.array([2, 1, 0]), np.array([1, 1, -1])
    p, gentoo = softmax(z), softmax(other)[2]
    middle, long = one_vs_rest("in the middle"), one_vs_rest("a long bill")
    assert (middle > 0.5).sum() == 0 and (long > 0.5).sum() == 2
    predicted = (add_intercept(standardise(bills)) @ figures.three_species().state.together).argmax(
        1
    )
    counts = (one_hot(kinds).T @ one_hot(predicted)).astype(int)
    found, real, called = counts[1, 1], counts[1].sum(), counts[:, 1].sum()
    assert (counts.diagonal() / counts.sum(axis=1)).argmin() == 1
    assert counts[0, 2] == counts[2, 0] == 0
    read = trained_digits()[1]
    rightly = [rightly_after_training(seed) for seed in range(20)]
    claims = [
        listed([*np.exp(z), np.exp(z).sum()], 2, " | "),
        listed(p, 3, " | "),
        f"log {p[1]:.3f} = {-np.log(p[1]):.2f}",
        listed(p - [0, 1, 0], 3),
        f"a total of {middle.sum():.2f}",
        f"say yes, for {long.sum():.2f}",
        f"reads {read.trace():.0f} of the {read.sum():.0f}",
        f"gets {rightly[3]} of the {len(X)} right",
        f"stuck, with {rightly[0]} right",
        f"with 8 here, all {sum(rightly_after_training(s, neurons=8) >= 180 for s in range(20))}",
        f"seeds 0 to 19, {sum(right >= 0.9 * len(X) for right in rightly)} get",
        f"({listed(np.exp(other), 3)}), with the total {np.exp(other).sum():.3f}",
        f"p = {gentoo:.4f}",
        f"log {gentoo:.4f} = {-np.log(gentoo):.2f}",
        f"log 3 = {np.log(3):.2f}",
        f"{found} of {real} are found, which is {found / real:.2f}",
        f"the {called} birds called Chinstrap, {found} are, which is {found / called:.2f}",
        f"({listed(-0.3 * 2 * (softmax(0 * z) - [0, 1, 0]), 1)})",
        f"log 10, about {np.log(10):.1f}",
    ]
    check_numbers(14, claims, given=[0.3, 1000])


@pytest.mark.parametrize("step", [1, 20, 200])
def test_each_region_has_the_colour_of_the_class_with_the_top_score(step):
    figure = figures.three_species()
    figure.set(step=step)
    painter, places = figure.painter(900, 1), np.random.default_rng(step).random((200, 2))
    axes = painter.panels["together"]
    rows = figure.state.bills.design(axes.transLimits.inverted().transform(places))
    with painter.drawn(figure.state):
        (shapes,) = axes.artists
    covered = [region.contains_points(places) for region in shapes.paths]
    on_top = np.max(np.transpose(covered) * [1, 2, 3], axis=1) - 1
    assert (on_top == (rows @ figure.state.together).argmax(axis=1)).all()


@pytest.mark.parametrize("score", [-4, -1, 4])
@pytest.mark.parametrize("shift", [-3, 0, 3])
def test_the_division_in_the_caption_can_be_redone(score, shift):
    _, caption = figures.softmax_bars().frame(
        {"adelie": score, "chinstrap": -3, "gentoo": -4, "shift": shift}
    )
    numbers = np.array(re.findall(r"\d+\.\d+", caption), float)
    powers, total, p = numbers[3:6], numbers[6], numbers[7:]
    assert powers / total == pytest.approx(p, abs=0.0015)


def test_the_digits_are_read_nearly_as_well_as_at_the_optimum():
    from sklearn.datasets import load_digits

    pixels, digit = load_digits(return_X_y=True)
    train, held, y, y_held = train_test_split(pixels / 16, digit)
    theirs = LogisticRegression(alpha=2 * len(y) * digits.ALPHA, max_iter=500).fit(train, y)
    weights, counts = trained_digits()
    assert counts.trace() / counts.sum() == pytest.approx(theirs.score(held, y_held), abs=0.015)
    assert np.corrcoef(weights.ravel(), theirs.coef_.ravel())[0, 1] > 0.97
    assert pixels[digit == 0].reshape(-1, 8, 8)[:, 3:5, 3:5].mean() < 1.5 < pixels.mean()


@pytest.mark.parametrize("squashed", [True, False])
def test_backpropagation_matches_finite_differences(squashed):
    def network_of(flat):
        return hidden.Network(flat[:6].reshape(3, 2), flat[6:], squashed)

    flat = np.random.default_rng(0).normal(size=9)
    measured = approx_fprime(flat, lambda f: loss(f[6:], network_of(f).features(X), xor.y))
    for_W, for_theta = network_of(flat).slopes(X, xor.y)
    assert_allclose(np.r_[for_W.ravel(), for_theta], measured, atol=1e-6)


def test_without_the_sigmoid_the_network_is_no_better_than_a_line():
    assert max(rightly_after_training(seed, squashed=False) for seed in (0, 3)) < 0.6 * len(X)


def test_the_hidden_layer_sends_the_four_clouds_to_three_corners():
    network = next(islice(hidden.training(X, xor.y, 3), hidden.STEPS, None))
    F = network.features(X)[:, 1:]
    clouds = [(xor.y == label) & (side * X[:, 1] > 0) for label in (0, 1) for side in (-1, 1)]
    corners = [np.median(F[cloud], axis=0).round().tolist() for cloud in clouds]
    assert corners == [[1, 1], [1, 1], [0, 1], [1, 0]]
