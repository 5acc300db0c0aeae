"""The estimator against work that we did not write."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import linear_model
from sklearn.exceptions import ConvergenceWarning
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import (
    check_dataframe_column_names_consistency,
    parametrize_with_checks,
)

from lrcore import LogisticRegression, data, train_test_split
from lrcore.maths import standardise

penguins = data.penguins()


# The checks fit separable toy data, which rightly draws a warning.
@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@parametrize_with_checks([LogisticRegression(), LogisticRegression(0.01, "l1")])
def test_scikit_learn_checks(estimator, check):
    check(estimator)


def test_column_names_are_held_to():
    check_dataframe_column_names_consistency("LogisticRegression", LogisticRegression(0.1))


def test_pipelines_and_searches():
    table = pd.DataFrame(penguins.X, columns=penguins.feature_names)
    sex = pd.Series(np.array(penguins.class_names)[penguins.y])
    pipeline = make_pipeline(StandardScaler(), LogisticRegression(penalty="l1"))
    search = GridSearchCV(pipeline, {"logisticregression__alpha": [0.001, 10]}, scoring="roc_auc")
    assert search.fit(table, sex).best_params_ == {"logisticregression__alpha": 0.001}
    assert cross_val_score(LogisticRegression(), table, sex).mean() > 0.8


@pytest.mark.parametrize("class_weight", [None, "balanced", {0: 3, 1: 0.5}])
@pytest.mark.parametrize("counted", [False, True])
@pytest.mark.parametrize("penalty, alpha", [("l2", 1e-4), ("l2", 0.1), ("l1", 0.03)])
def test_coefficients_match_scikit_learn(penalty, alpha, counted, class_weight):
    cancer = data.breast_cancer()
    X, y = standardise(cancer.X)[:, : 30 if penalty == "l2" else 10], cancer.y
    counts = 1.0 + counted * (np.arange(len(y)) % 3)
    by_class = np.where(y, 0.5, 3) if isinstance(class_weight, dict) else 1
    n = np.sum(counts * by_class)
    theirs = linear_model.LogisticRegression(
        alpha=n * alpha if penalty == "l1" else 2 * n * alpha,
        l1_ratio=float(penalty == "l1"),
        solver="saga" if penalty == "l1" else "newton-cholesky",
        class_weight=class_weight,
        tol=1e-10,
        max_iter=100_000,
        random_state=0,
    ).fit(X, y, counts)
    ours = LogisticRegression(alpha, penalty, class_weight=class_weight)
    ours.fit(X, y, counts if counted else None)
    assert_allclose(ours.coef_, theirs.coef_, atol=1e-6)
    assert_allclose(ours.intercept_, theirs.intercept_, atol=1e-6)
    assert_array_equal(ours.coef_ == 0, theirs.coef_ == 0)
    assert_allclose(ours.predict_proba(X), theirs.predict_proba(X), atol=1e-6)


def test_the_penalty_is_on_the_users_own_units():
    theirs = linear_model.LogisticRegression(
        alpha=2 * 333 * 0.1, solver="newton-cholesky", tol=1e-12
    )
    ours = LogisticRegression(0.1).fit(penguins.X, penguins.y)
    assert_allclose(ours.coef_, theirs.fit(penguins.X, penguins.y).coef_, rtol=1e-6)


def raw_tables():
    cancer, spector = data.breast_cancer(), sm.datasets.spector.load()
    yield penguins.X, penguins.y
    yield cancer.X[:, :10], cancer.y  # radius, perimeter and area are all but collinear
    yield spector.exog.to_numpy(), spector.endog.to_numpy()


@pytest.mark.parametrize("X, y", list(raw_tables()))
@pytest.mark.parametrize("solver", ["auto", "newton"])
def test_inference_matches_statsmodels(X, y, solver):
    theirs = sm.Logit(y, sm.add_constant(X)).fit(disp=False)
    ours = LogisticRegression(solver=solver).fit(X, y).summary(level=0.9)
    assert_allclose(ours.coefficients, theirs.params, rtol=1e-6)
    assert_allclose(ours.standard_errors, theirs.bse, rtol=1e-6)
    assert_allclose(ours.z, theirs.tvalues, rtol=1e-5)
    assert_allclose(ours.p_values, theirs.pvalues, rtol=1e-4)
    assert_allclose(ours.odds_ratios, np.exp(theirs.params), rtol=1e-4)
    assert_allclose(ours.odds_ratio_intervals, np.exp(theirs.conf_int(0.1)), rtol=1e-4)


def test_penguins_match_r():
    birds = data.penguins("body_mass_g")
    model = LogisticRegression().fit(birds.X, birds.y)
    assert_allclose([*model.intercept_, *model.coef_[0]], [-5.1625416, 0.0012398], atol=5e-8)
    # glm takes its errors from the step before its last, which moves the sixth digit.
    assert_allclose(model.standard_errors_, [0.7243906, 0.0001727], rtol=1e-5, atol=5e-8)


def test_the_worked_iris_example():
    iris = data.iris("uci")
    X_train, X_test, y_train, y_test = train_test_split(iris.X, iris.y, seed=666)
    with pytest.warns(ConvergenceWarning, match="no finite optimum"):
        model = LogisticRegression(solver="gd").fit(X_train, y_train)
    expected = [
        [0.92972035, 0.98664939, 0.14852024, 0.17601199, 0.0369836],
        [0.0186637, 0.04936918, 0.99669244, 0.97993941, 0.74524655],
        [0.04473194, 0.00339285, 0.26131273, 0.0369836, 0.84192923],
        [0.79892262, 0.82890209, 0.32358166, 0.06535323, 0.20735334],
    ]
    assert_allclose(model.predict_proba(X_test)[:, 1], np.ravel(expected), rtol=0, atol=1e-8)
    assert_allclose(model.run_.theta, [-0.69377193, 3.01796521, -5.04447145], rtol=0, atol=1e-8)
    assert (model.n_iter_, model.score(X_test, y_test)) == (10_000, 1.0)
