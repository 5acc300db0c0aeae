import numpy as np
import pytest

from lrcore.panels import lines, scoring
from lrcore.panels.names import short
from lrcore.writing import as_set, significant, vector, written


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (-0.012345, "−0.0123"),
        (-0.0, "0"),
        (12345, "12,300"),
        (1.234e-7, "1.23e−7"),
        (1e9, "1e9"),
        (2.5e100, "2.5e100"),
        (-np.inf, "−∞"),
        (np.nan, "NaN"),
    ],
)
def test_significant_digits(value, text):
    assert significant(value) == text


def test_a_setting_reads_as_its_slider_does():
    assert [*map(as_set, (1000, 0.02, 1e-5, 2e-7))] == ["1000", "0.02", "0.00001", "2e−7"]


def test_zero_has_no_sign():
    assert written(-0.001) == "0.00"
    assert vector([-1e-9, -1.5], 1) == "(0.0, −1.5)"


def test_a_wide_letter_takes_two_places():
    assert [short("abcdef", 4), short("体重体重", 4), short("abcd", 4)] == ["abc…", "体…", "abcd"]


def test_scoring_one_theta_and_a_stack():
    x, y = np.array([[-2.0], [-1], [1], [2]]), np.array([0, 0, 0, 1])
    assert scoring.scores(np.array([1.0, 2]), x).tolist() == [-3, -1, 3, 5]
    assert scoring.accuracy(np.array([[0.0, 1], [-1.5, 1]]), x, y).tolist() == [0.75, 1]


def test_a_thinned_curve_keeps_its_ends_and_its_jump():
    x = np.linspace(0, 1, 10_000)
    y = x**2 + (x > 0.5)
    across, up = lines.thinned(x, y, 100)
    assert len(across) <= 100
    assert np.abs(np.interp(x, across, up) - y).max() < 0.002
