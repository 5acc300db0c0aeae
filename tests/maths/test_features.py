import numpy as np
import pytest
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from lrcore.maths.features import Scaler, polynomial_features, polynomial_names, standardise

FEATURES = np.random.default_rng(0).normal(3, 2, (50, 3))


@pytest.mark.parametrize("degree", [1, 2, 5])
def test_polynomial_features_match_scikit_learn(degree):
    expected = PolynomialFeatures(degree, include_bias=False).fit_transform(FEATURES)
    np.testing.assert_allclose(polynomial_features(FEATURES, degree), expected)


def test_polynomial_names_follow_the_columns():
    names = polynomial_names(["a", "b"], 3)
    assert names == ("a", "b", "a²", "a·b", "b²", "a³", "a²·b", "a·b²", "b³")
    assert polynomial_features([[2, 3]], 3).tolist() == [[2, 3, 4, 6, 9, 8, 12, 18, 27]]
    assert polynomial_features([2, 3], 2).tolist() == [[2, 4], [3, 9]]


@pytest.mark.parametrize(("degree", "cause"), [(0, "1 or more"), (2.5, "whole"), (99, "limit")])
def test_impossible_degrees_are_refused(degree, cause):
    with pytest.raises(ValueError, match=cause):
        polynomial_features(FEATURES, degree)


def test_scaler_matches_scikit_learn_on_new_rows():
    expected = StandardScaler().fit(FEATURES[:30]).transform(FEATURES[30:])
    np.testing.assert_allclose(Scaler.fit(FEATURES[:30]).transform(FEATURES[30:]), expected)


@pytest.mark.parametrize("column", [[0.1] * 333, [0.0] * 3, [1e15 / 3] * 99, [0.3, 0.1 + 0.2]])
def test_a_constant_column_becomes_zeros(column):
    assert Scaler.fit(column).scale == 1
    assert np.abs(standardise(column)).max() < 1e-16


@pytest.mark.parametrize(
    ("offset", "unit"), [(1.7e9, 1), (1.7e18, 1e9), (0, 1e-6), (1, 1e-6), (0, 1e-200), (0, 1e200)]
)
def test_units_and_origin_make_no_difference(offset, unit):
    moved = standardise(offset + unit * FEATURES)
    np.testing.assert_allclose(moved, standardise(FEATURES), atol=1e-5)


def test_scaler_refuses_gaps_and_the_wrong_number_of_columns():
    with pytest.raises(ValueError, match="NaN"):
        Scaler.fit([[1.0], [np.nan]])
    with pytest.raises(ValueError, match="3 columns"):
        Scaler.fit(FEATURES).transform(FEATURES[:, :1])
