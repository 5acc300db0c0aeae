import copy

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import calibration
from sklearn import metrics as reference

from lrcore.maths import metrics
from lrcore.maths.metrics import UNDEFINED


@st.composite
def scored(draw):
    """Both classes, and probabilities so coarse that many tie."""
    rng = np.random.default_rng(draw(st.integers(0, 10_000)))
    n, levels = draw(st.integers(0, 60)), draw(st.sampled_from([1, 3, 10, 1000]))
    y = rng.permutation([0, 1, *rng.integers(0, 2, n)])
    return y, rng.integers(0, levels + 1, n + 2) / levels


@given(scored())
def test_counts_and_rates_match_scikit_learn(sample):
    y, p = sample
    predicted = p >= 0.5
    counts = metrics.confusion_matrix(y, predicted)
    assert list(counts) == reference.confusion_matrix(y, predicted).ravel().tolist()
    assert metrics.accuracy(y, predicted) == pytest.approx(reference.accuracy_score(y, predicted))
    precision, recall, f1, _ = reference.precision_recall_fscore_support(
        y, predicted, average=None, zero_division=np.nan
    )
    expected = pytest.approx(precision[1]) if predicted.any() else UNDEFINED
    assert metrics.precision(y, predicted) == expected
    assert metrics.recall(y, predicted) == pytest.approx(recall[1])
    assert metrics.false_positive_rate(y, predicted) == pytest.approx(1 - recall[0])
    assert metrics.f1(y, predicted) == pytest.approx(f1[1])


@given(scored())
def test_roc_matches_scikit_learn(sample):
    expected = reference.roc_curve(*sample, drop_intermediate=False)
    np.testing.assert_allclose(metrics.roc_curve(*sample), expected)
    assert metrics.roc_auc(*sample) == pytest.approx(reference.roc_auc_score(*sample))


@given(scored())
def test_precision_recall_matches_scikit_learn_without_its_added_end_point(sample):
    precision, recall, thresholds = reference.precision_recall_curve(*sample)
    expected = precision[-2::-1], recall[-2::-1], thresholds[::-1]
    np.testing.assert_allclose(metrics.precision_recall_curve(*sample), expected)
    area = reference.average_precision_score(*sample)
    assert metrics.average_precision(*sample) == pytest.approx(area)


@given(scored(), st.sampled_from([1, 4, 8]), st.sampled_from(["uniform", "quantile"]))
def test_calibration_matches_scikit_learn(sample, bins, strategy):
    curve = metrics.calibration_curve(*sample, bins, strategy)
    expected = calibration.calibration_curve(*sample, n_bins=bins, strategy=strategy)
    np.testing.assert_allclose(curve[:2], expected)
    assert curve.counts.sum() == len(sample[0])


@given(scored(), st.integers(0, 20), st.integers(0, 20))
def test_no_threshold_is_cheaper_than_the_cheapest(sample, cost_fp, cost_fn):
    y, p = sample

    def cost(threshold):
        counts = metrics.confusion_matrix(y, p >= threshold)
        return cost_fp * counts.fp + cost_fn * counts.fn

    cheapest = metrics.cheapest_threshold(y, p, cost_fp, cost_fn)
    assert np.isfinite(cheapest) and cost(cheapest) == min(map(cost, [*p, 2]))


def test_a_share_of_nothing_is_undefined():
    assert metrics.precision([0, 1], [0, 0]) is UNDEFINED
    assert metrics.recall([0, 0], [0, 1]) is UNDEFINED
    assert metrics.f1([0, 0], [0, 0]) is UNDEFINED
    assert metrics.accuracy([], []) is UNDEFINED
    assert metrics.roc_auc([1, 1], [0.2, 0.7]) is UNDEFINED
    assert metrics.average_precision([0, 0], [0.2, 0.7]) is UNDEFINED


@pytest.mark.parametrize("spec", ["", ".2f", ".0%", "+.3g", ",d", "05.1f"])
def test_undefined_shows_as_undefined(spec):
    assert format(UNDEFINED, spec) == "undefined"


def test_undefined_lines_up_in_tables_and_never_becomes_a_number():
    assert f"{UNDEFINED:11.2f}|{UNDEFINED:<11.0%}|" == "  undefined|undefined  |"
    assert round(100 * UNDEFINED, 1) is copy.deepcopy(UNDEFINED) is UNDEFINED
    assert np.mean([0.5, UNDEFINED]) is UNDEFINED
    with pytest.raises(TypeError, match="undefined"):
        float(UNDEFINED)


def test_table_columns_are_paired_by_position():
    y = pd.Series([0, 1, 1], index=[2, 1, 0], dtype="Int64")
    assert metrics.accuracy(y, pd.Series([False, True, True], dtype=object)) == 1


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: metrics.accuracy([0, 1], [[0], [1]]), "ravel"),
        (lambda: metrics.accuracy([0, 1], [1]), "2 samples, but predicted has 1"),
        (lambda: metrics.accuracy([0, 1], 1), "shape"),
        (lambda: metrics.recall([0, 1], [0.2, 0.9]), "p >= threshold"),
        (lambda: metrics.recall([-1, 1], [0, 1]), "holds -1"),
        (lambda: metrics.recall(["no", "yes"], [0, 1]), "holds 'no'"),
        (lambda: metrics.recall([1, pd.NA], [0, 1]), "<NA>"),
        (lambda: metrics.roc_auc([0, 1], np.eye(2)), r"\[:, 1\]"),
        (lambda: metrics.roc_auc([0, 1], [0.5, np.nan]), "NaN"),
        (lambda: metrics.roc_auc([0, 1], ["low", "high"]), "numbers"),
        (lambda: metrics.roc_curve([1, 1], [0.1, 0.2]), "undefined"),
        (lambda: metrics.precision_recall_curve([0, 0], [0.1, 0.2]), "undefined"),
        (lambda: metrics.calibration_curve([0, 1], [-2, 3]), "from 0 to 1"),
        (lambda: metrics.cheapest_threshold([0, 1], [0, 1], -1, 1), "0 or more"),
    ],
)
def test_bad_arguments_are_named(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


def test_log_loss_and_specificity_agree_with_scikit_learn():
    rng = np.random.default_rng(0)
    y, p = rng.integers(0, 2, 50), rng.random(50)
    assert metrics.log_loss(y, p) == pytest.approx(reference.log_loss(y, p))
    assert metrics.specificity(y, p > 0.3) == pytest.approx(
        reference.recall_score(y, p > 0.3, pos_label=0)
    )
    assert metrics.specificity([1], [1]) is metrics.log_loss([], []) is metrics.UNDEFINED


def test_log_loss_of_certainty_is_not_clipped_and_scores_are_refused():
    assert metrics.log_loss([0, 1], [0, 1]) == 0
    assert metrics.log_loss([0, 1], [1, 1]) == np.inf
    with pytest.raises(ValueError, match="probabilities"):
        metrics.log_loss([0, 1], [-2.0, 3.0])
