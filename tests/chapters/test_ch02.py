"""What chapter 02 says about its formulas and figures."""

import numpy as np
import pytest

from lrcore import figures, practice, sigmoid
from lrcore.live import Pointer
from lrcore.maths import sample_cost
from tests.chapters.quoting import check_numbers


def costs_at(p):
    figure = figures.cost_of_p()
    figure.point(Pointer("female", p, 1))
    return figure.state.costs


def test_the_quoted_numbers():
    assert [costs_at(0.51)[1], costs_at(0.49)[1]] == pytest.approx([0.67, 0.71], abs=5e-3)
    bold, bolder = costs_at(0.9), costs_at(0.99)
    x, y = np.array([-2, -1, 1, 2]), np.array([0, 1, 0, 1])
    costs, other = sample_cost(x, y), sigmoid(-1 + 0.5 * x).round(3)
    assert round(costs[1] / costs[0]) == 10
    table = zip(x, sigmoid(x), y, np.exp(-costs), costs, strict=True)
    male, female = other[1], 1 - other[2]
    claims = [
        *("| {} | {:.3f} | {} | {:.3f} | {:.3f} |".format(*row) for row in table),
        rf"\log 2 \approx {np.log(2):.2f}",
        rf"\log 2 = {np.log(2):.3f}",
        f"costs {costs_at(0.5)[0]:.3f} whatever",
        f"saves {bold[1] - bolder[1]:.2f} if the bird is male, and loses {bolder[0] - bold[0]:.2f}",
        rf"z \approx {int(np.log(np.finfo(float).max))}",
        f"stops at about {-np.log(1e-15):.1f}",
        "p = ({:.3f}, {:.3f}, {:.3f}, {:.3f})".format(*other),
        rf"q = p = {male}, and he costs -\log {male} = {-np.log(male):.2f}",
        rf"1 - p = {female:.3f}, and she costs -\log {female:.3f} = {-np.log(female):.2f}",
        "are {:.2f}, {:.2f}, {:.2f} and {:.2f}".format(*np.exp([-0.11, -0.51, -0.92, -3])),
        f"= {sample_cost(-100, 1):.0f}. That is",
    ]
    given = ["99% 1% 70%", 0.5, 0.9, 0.99, 0.05, 0.95, 100, 400, 800, "0.11 0.51 0.92 3.00"]
    check_numbers(2, claims, given)


def test_a_females_cost_rises_ever_faster_and_mirrors_a_males():
    z = np.log(np.arange(1, 10) / np.arange(9, 0, -1))
    assert (np.diff(sample_cost(z, 0)) > 0).all() and (np.diff(sample_cost(z, 0), 2) > 0).all()
    assert sample_cost(z, 0) == pytest.approx(sample_cost(z, 1)[::-1])


def test_each_step_to_the_stable_formula():
    z = np.linspace(-8, 8, 33)
    p, S = sigmoid(z), np.log(1 + np.exp(z))
    assert np.log(1 - p) == pytest.approx(-S)
    assert np.log(p) == pytest.approx(z - S)
    assert z + np.log(1 + np.exp(-z)) == pytest.approx(S)
    for y in (0, 1):
        assert -np.log(1 - p) - y * np.log(p / (1 - p)) == pytest.approx(sample_cost(z, y))
        assert S - y * z == pytest.approx(-y * np.log(p) - (1 - y) * np.log(1 - p))


def test_only_log_loss_cares_most_about_the_worst_mistake():
    figure = figures.three_costs()
    figure.set(z=-1)
    assert "would save 0.620, 0.284 and 1" in figure.caption
    figure.preset("badly wrong")
    assert "p = 0.002" in figure.caption and "would save 0.996, 0.008 and 0" in figure.caption
    assert sigmoid(-5).round(3) == 0.007
    savings = -np.diff(sample_cost(np.arange(-20.0, 20), 1))
    assert (np.diff(savings) < 0).all() and savings.max() < 1


@pytest.mark.parametrize(
    ("values", "words"),
    [
        ({"z": 36.5}, "textbook formula agrees"),
        ({"z": 37}, "gives 0.000. The textbook formula gives NaN"),
        ({"z": 37, "y": 0}, "gives 37.000. The textbook formula gives ∞"),
        ({"z": 36.5, "y": 0}, "lost most of its digits"),
        ({"z": -50}, "gives 50.000. The textbook formula agrees"),
        ({"z": -40, "clipped": True}, "34.539: clipping has capped"),
        ({"z": 50, "clipped": True}, "clipped formula agrees"),
    ],
)
def test_where_the_formulas_in_p_fail(values, words):
    figure = figures.naive_or_stable()
    figure.set(**values)
    assert words in figure.caption


def test_a_clipped_p_keeps_its_distance_from_one():
    figure = figures.naive_or_stable()
    figure.preset("capped")
    assert figure.state.gap(50) / 1e-15 == pytest.approx(1, rel=0.01)


def test_at_37_the_gap_to_one_is_too_small_to_store():
    assert 0 < sigmoid(-37) < 1e-16 and sigmoid(37) == 1


@pytest.mark.parametrize(
    ("function", "words"),
    [
        (lambda p, y: -np.log(np.where(y == 1, p, 1 - p)), "lies on the right one"),
        (lambda p, y: -y * np.log(p) + (1 - y) * np.log(1 - p), "y = 0 yours gives −6.21"),
        (lambda p, y: np.log(p - 1), "NaN"),
        (lambda p, y: p / 0, "∞"),
        (lambda p, y: None, "returns nothing yet"),
        (lambda p, y: np.mean(p), "shape ()"),
        (lambda p, y: p if y == 1 else 1 - p, "ValueError"),
    ],
)
def test_the_students_cost_drives_the_figure(function, words):
    caption = figures.cost_of_p(cost=function).frame(ratio=1)[1]
    assert words in caption and len(caption) <= 360


@pytest.mark.parametrize(
    ("name", "function"),
    [
        ("cost-from-probability", lambda p, y: -np.log(p**y * (1 - p) ** (1 - y))),
        ("cost-from-score", lambda z, y: np.logaddexp(0, np.where(y == 1, -z, z))),
        ("cost-from-score", lambda z, y: np.maximum(z, 0) - y * z + np.log1p(np.exp(-abs(z)))),
        ("cost-of-certainty", lambda p, y: np.where(y == 1, -np.log(p), -np.log(1 - p))),
        ("cost-of-certainty", lambda p, y: -np.log(y * p + (1 - y) * (1 - p))),
    ],
)
def test_other_right_answers_pass(name, function):
    assert practice.exercise(name).check(function).passed


def test_a_tiny_number_added_inside_the_logarithms_is_named():
    def nudged(p, y):
        return -(y * np.log(p + 1e-9) + (1 - y) * np.log(1 - p + 1e-9))

    attempts = {"cost-of-certainty": nudged, "cost-from-score": lambda z, y: nudged(sigmoid(z), y)}
    for name, attempt in attempts.items():
        assert "away from 0 and 1" in practice.exercise(name).check(attempt).message
