import subprocess
import sys

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

from lrcore import data

SYNTHETIC = [data.blobs, data.moons, data.circles, data.xor]
REAL = [data.penguins, data.iris, data.breast_cancer, data.digits]


@pytest.mark.parametrize("load", REAL + SYNTHETIC)
def test_every_set_has_the_same_form(load):
    dataset = load()
    assert dataset.X.dtype == np.float64 and np.isfinite(dataset.X).all()
    assert dataset.X.shape == (len(dataset.y), len(dataset.feature_names))
    assert dataset.y.dtype == np.int64 and set(dataset.y) == {0, 1}
    assert dataset.notes and len(repr(dataset)) < 130


@pytest.mark.parametrize("load", REAL + SYNTHETIC)
def test_editing_a_set_does_not_change_the_next_load(load):
    load().X[:] = 0
    assert load().X.any()


def test_penguins_give_the_coefficients_that_r_gives():
    birds = data.penguins("body_mass_g")
    assert (len(birds.y), birds.y.sum(), birds.class_names[1]) == (333, 168, "male")
    model = LogisticRegression(alpha=0, solver="newton-cholesky", tol=1e-10).fit(birds.X, birds.y)
    assert [*model.intercept_, *model.coef_[0]] == pytest.approx([-5.1625416, 0.0012398], abs=1e-7)


def test_the_two_iris_tables_differ_in_one_sepal_width():
    assert np.argwhere(data.iris().X != data.iris("uci").X).tolist() == [[37, 1]]


def test_class_1_is_the_thing_looked_for():
    assert data.breast_cancer().y.sum() == 212
    assert data.digits().y.mean() == pytest.approx(0.097, abs=5e-4)


@pytest.mark.parametrize("make", SYNTHETIC)
def test_synthetic_sets_are_seeded_and_fit_the_frame(make):
    assert np.array_equal(make(seed=3).X, make(seed=3).X)
    assert not np.array_equal(make(seed=3).X, make(seed=4).X)
    assert (np.abs(make().X) < 3).mean() > 0.98


def test_blobs_follow_separation_and_prevalence():
    blobs = data.blobs(20_000, separation=3, prevalence=0.2)
    zeros, ones = blobs.X[blobs.y == 0], blobs.X[blobs.y == 1]
    assert len(ones) == 4000
    assert np.linalg.norm(ones.mean(0) - zeros.mean(0)) / ones[:, 0].std() == pytest.approx(3, 0.03)
    assert data.blobs(10, prevalence=0.001).y.sum() == 1


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: data.penguins("mass"), "body_mass_g"),
        (lambda: data.penguins(["body_mass_g"]), "Choose from"),
        (lambda: data.iris("old"), "uci"),
        (lambda: data.blobs(1), "2 or more"),
        (lambda: data.blobs(prevalence=1), "prevalence"),
        (lambda: data.moons(noise=-1), "noise"),
    ],
)
def test_bad_arguments_are_named(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


def test_penguins_load_without_pandas_or_scikit_learn():
    code = "import sys, lrcore.data; lrcore.data.penguins(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"pandas", "sklearn", "scipy"} & set(loaded)


def test_one_species_of_penguin():
    assert data.penguins("body_mass_g", species="Gentoo").X.shape == (119, 1)
    with pytest.raises(ValueError, match='"Gentoo", not .Emperor'):
        data.penguins(species="Emperor")
