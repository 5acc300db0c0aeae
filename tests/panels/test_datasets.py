from dataclasses import replace

import numpy as np
import pytest

from lrcore import data
from lrcore.maths import standardise, train_test_split
from lrcore.panels import datasets

BLOBS = data.blobs(n=40)
COUNTS = np.random.RandomState(0).randint(1, 30, 40)


def test_a_split_deals_as_train_test_split_does():
    train, test = datasets.split(BLOBS, 0.3, seed=4)
    expected = train_test_split(BLOBS.X, BLOBS.y, 0.3, 4)
    for got, right in zip((train.X, test.X, train.y, test.y), expected, strict=True):
        assert np.array_equal(got, right)


def test_counts_are_dealt_sample_by_sample():
    counted = replace(BLOBS, weights=COUNTS)
    train, test = datasets.split(counted, 0.25)
    sizes = datasets.class_sizes(counted)
    assert np.array_equal(datasets.class_sizes(test), np.rint(sizes / 4))
    assert np.allclose(train.weights @ train.X + test.weights @ test.X, COUNTS @ BLOBS.X)


def test_counts_scale_as_repeated_rows_do():
    scaled = datasets.standardised(replace(BLOBS, weights=COUNTS))
    assert np.allclose(scaled.X.repeat(COUNTS, 0), standardise(BLOBS.X.repeat(COUNTS, 0)))


def test_thinning_keeps_a_rare_class_in_sight():
    many = data.Dataset(np.arange(50_000.0)[:, None], (np.arange(50_000) < 60).astype(int), ("x",))
    assert datasets.class_sizes(datasets.thinned(many, 400)).tolist() == [360, 40]


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"X": BLOBS.X[:, :1], "feature_names": ("a",)}, "shows 2 features, but this data has 1"),
        ({"X": BLOBS.X[:5]}, "a row for each"),
        ({"X": BLOBS.X * np.nan}, "finite numbers"),
        ({"X": BLOBS.X * [1, 0]}, "never varies"),
        ({"y": BLOBS.y * 0}, "each class"),
        ({"y": BLOBS.y + 1}, "only 0 and 1"),
        ({"weights": COUNTS / 7}, "whole number"),
    ],
)
def test_data_that_cannot_be_shown_is_refused(changes, cause):
    with pytest.raises(ValueError, match=cause):
        datasets.checked(replace(BLOBS, **changes), "descent", features=2)


def test_an_array_is_sent_to_prepare():
    with pytest.raises(TypeError, match="prepare"):
        datasets.checked(BLOBS.X, "descent", 2)


def test_a_sample_keeps_the_proportions_and_enough_of_a_rare_class():
    many = data.Dataset(np.arange(50_000.0)[:, None], (np.arange(50_000) < 400).astype(int), ("x",))
    assert datasets.class_sizes(datasets.sample(many, 1000)).tolist() == [4960, 40]


def test_counts_are_scattered_as_samples_that_do_not_hide_each_other():
    X = np.array([[0.0], [1], [0], [1]])
    table = data.Dataset(X, np.array([0, 0, 1, 1]), ("x",), weights=np.array([90.0, 10, 20, 80]))
    shown = datasets.scattered(table)
    assert len(np.unique(shown.X)) == 200
    assert np.bincount(2 * shown.y + shown.X[:, 0].round().astype(int)).tolist() == [90, 10, 20, 80]
