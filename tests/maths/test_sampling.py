import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.utils.class_weight import compute_sample_weight

from lrcore.maths.sampling import (
    balanced_weights,
    cross_validate,
    k_folds,
    oversample,
    train_test_split,
    undersample,
)

ROWS = np.arange(100)
Y = (ROWS % 10 == 0).astype(int)
labels = st.lists(st.integers(0, 1), min_size=10, max_size=80).map(np.array)


def test_the_test_set_is_the_start_of_the_seeded_permutation():
    order = np.random.RandomState(666).permutation(100)
    train, test, y_train, y_test = train_test_split(ROWS, Y)
    assert [*test, *train] == order.tolist() and len(test) == 20
    assert [*y_test, *y_train] == Y[order].tolist()
    assert len(train_test_split(ROWS, Y, test_ratio=0.29)[1]) == 29


@pytest.mark.parametrize("stratify", [False, True])
def test_tables_and_lists_split_by_position_as_arrays_do(stratify):
    table = pd.DataFrame({"row": ROWS, "label": np.where(Y, "yes", "no")}, index=ROWS[::-1])
    expected = train_test_split(ROWS, Y, stratify=stratify)[1].tolist()
    _, test, _, y_test = train_test_split(table, table["label"], stratify=stratify)
    assert test["row"].tolist() == expected and y_test.equals(test["label"])
    assert train_test_split(list(ROWS), list(Y), stratify=stratify)[1].tolist() == expected


@given(labels, st.floats(0.1, 0.9), st.integers(0, 99))
def test_a_stratified_split_keeps_the_share_of_each_class(y, test_ratio, seed):
    train, test, _, y_test = train_test_split(np.arange(len(y)), y, test_ratio, seed, True)
    assert sorted([*train, *test]) == list(range(len(y)))
    assert abs(y_test.sum() - y.mean() * len(test)) <= 0.5 + 1e-9


@given(labels, st.integers(2, 10))
def test_folds_hold_each_row_back_once_and_share_out_each_class(y, k):
    folds = k_folds(y, k)
    assert sorted(np.concatenate([valid for _, valid in folds])) == list(range(len(y)))
    assert all(sorted([*train, *valid]) == list(range(len(y))) for train, valid in folds)
    assert np.ptp([y[valid].sum() for _, valid in folds]) <= 1


def test_cross_validate_hands_over_each_fold_in_the_order_of_a_split():
    def sizes(X_train, X_valid, y_train, y_valid):
        return len(X_train), len(X_valid), y_train.sum(), y_valid.sum()

    assert cross_validate(sizes, ROWS, Y).tolist() == [[80, 20, 8, 2]] * 5


@pytest.mark.parametrize("y", [Y, 1 - Y, ROWS % 2])
def test_balancing_evens_up_the_classes(y):
    np.testing.assert_allclose(balanced_weights(y), compute_sample_weight("balanced", y))
    more, y_more = oversample(ROWS, y)
    fewer, y_fewer = undersample(ROWS, y)
    assert y_more.mean() == y_fewer.mean() == 0.5
    assert np.array_equal(y[more], y_more) and np.array_equal(y[fewer], y_fewer)
    assert set(more) == set(ROWS)
    assert len(set(fewer)) == len(fewer) == 2 * np.bincount(y).min()


@pytest.mark.parametrize("resample", [oversample, undersample])
def test_resampling_is_seeded(resample):
    assert np.array_equal(resample(ROWS, Y, seed=1)[0], resample(ROWS, Y, seed=1)[0])
    assert not np.array_equal(resample(ROWS, Y, seed=1)[0], resample(ROWS, Y, seed=2)[0])


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: train_test_split(ROWS, Y[1:]), "100 rows, but y has 99"),
        (lambda: train_test_split(ROWS, Y, test_ratio=20), "below 1"),
        (lambda: train_test_split(ROWS, Y, test_ratio=0.001), "empty"),
        (lambda: train_test_split(ROWS, Y, stratify=Y), "True or False"),
        (lambda: k_folds(Y, 1), "from 2"),
        (lambda: k_folds(Y[:, None]), "shape"),
        (lambda: oversample(ROWS, 0 * Y), "both"),
        (lambda: balanced_weights(Y + 1), "only 0 and 1"),
    ],
)
def test_bad_arguments_are_named(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
