"""Softmax regression agrees with finite differences, scikit-learn and the two-class formulas."""

from itertools import islice

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import approx_fprime
from sklearn.datasets import load_wine
from sklearn.linear_model import LogisticRegression

from lrcore.maths import (
    add_intercept,
    loss,
    one_hot,
    sigmoid,
    softmax,
    softmax_gradient,
    softmax_loss,
    softmax_steps,
    standardise,
)

features, y = load_wine(return_X_y=True)
X, Y = add_intercept(standardise(features[:, :4])), one_hot(y)
Theta = np.random.default_rng(0).normal(size=(5, 3))


@pytest.mark.parametrize("alpha", [0, 0.1])
def test_the_gradient_matches_finite_differences(alpha):
    measured = approx_fprime(Theta.ravel(), lambda t: softmax_loss(t.reshape(5, 3), X, Y, alpha))
    assert_allclose(softmax_gradient(Theta, X, Y, alpha).ravel(), measured, atol=1e-6)


def test_descent_reaches_the_fit_of_scikit_learn():
    alpha = 0.01
    ours = next(islice(softmax_steps(0 * Theta, X, Y, 2.0, alpha), 600, None))
    theirs = LogisticRegression(alpha=2 * len(y) * alpha, tol=1e-12).fit(X[:, 1:], y)
    assert_allclose(ours, np.vstack([theirs.intercept_, theirs.coef_.T]), atol=1e-5)
    assert_allclose(softmax(X @ ours), theirs.predict_proba(X[:, 1:]), atol=1e-5)


def test_two_classes_give_the_sigmoid_back():
    pair, theta = Theta[:, :2], Theta[:, 1] - Theta[:, 0]
    assert_allclose(softmax(X @ pair)[:, 1], sigmoid(X @ theta))
    assert_allclose(softmax_loss(pair, X, one_hot(y == 1)), loss(theta, X, y == 1))


def test_huge_scores_do_not_overflow():
    assert_allclose(softmax([1000, 1000, -1000]), [0.5, 0.5, 0])
    assert softmax_loss(np.array([[1000.0, -1000]]), np.ones((1, 1)), one_hot([1])) == 2000


@pytest.mark.parametrize("labels", [[0, -1], [0.5, 1], [0, np.nan], ["a", "b"], [[0], [1]], [0, 3]])
def test_one_hot_takes_only_class_numbers(labels):
    with pytest.raises(ValueError, match="y must"):
        one_hot(labels, 3)


@pytest.mark.parametrize("formula", [softmax_loss, softmax_gradient])
@pytest.mark.parametrize("labels", [y, y[:, None], Y.T, 2 * Y - 1])
def test_labels_must_be_one_hot(formula, labels):
    with pytest.raises(ValueError, match="one_hot"):
        formula(Theta, X, labels)
