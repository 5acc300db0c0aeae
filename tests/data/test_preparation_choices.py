"""The defaults that `prepare` uses and that a screen offers in its menus."""

import re

import numpy as np
import pandas as pd
import pytest

from lrcore.data.asking import Ambiguous
from lrcore.data.preparation import (
    default_features,
    default_positive,
    guess_label,
    label_classes,
    prepare,
)

N = 300
RNG = np.random.default_rng(0)
X, Y = RNG.normal(size=N), RNG.integers(2, size=N)
SERIALS = RNG.choice(10**7, N, replace=False)


@pytest.mark.parametrize(
    ("name", "column", "reason"),
    [
        ("PassengerId", SERIALS, "identifier"),
        ("patient_id", np.arange(N) // 5, "identifier"),
        ("编号", SERIALS, "identifier"),
        ("Name", [f"person {n}" for n in range(N)], "identifier"),
        ("Pupil", np.arange(1, N + 1), "counts the rows"),
        ("Pupil", RNG.permutation(N), "counts the rows"),
        ("patient_no", SERIALS, "identifier"),
        ("Mass", [f"{n} kg" for n in SERIALS], "words attached"),
        ("When", ["2024-01-02", "2024-03-04"] * (N // 2), "dates"),
        ("Cabin", ["A", None, None, "B", None, None] * (N // 6), "missing in 200 of 300"),
        ("Blank", None, "empty"),
        ("Ship", "Titanic", "same value"),
        ("Alive", np.where(Y, "yes", "no"), "label under another name"),
        ("Street", [f"street {n % 120}" for n in range(N)], "120 categories"),
    ],
)
def test_columns_left_out_by_default(name, column, reason):
    table = pd.DataFrame({name: column, "x": X, "y": Y})
    data = prepare(table, "y")
    assert default_features(table, "y") == list(data.feature_names) == ["x"]
    assert any(f"Left out “{name}”" in note and reason in note for note in data.notes)


@pytest.mark.parametrize(
    ("name", "column"),
    [("income", SERIALS), ("acid", X), ("paid", SERIALS), ("index", X), ("store_id", SERIALS % 3)],
)
def test_columns_that_only_resemble_identifiers_are_kept(name, column):
    assert default_features(pd.DataFrame({name: column, "x": X, "y": Y}), "y") == [name, "x"]


def answers(table):
    """The features that each answer to `prepare`'s question gives."""
    with pytest.raises(Ambiguous, match="serial numbers rather than measurements") as asked:
        prepare(table, "y")
    ways = re.findall(r"features=\(.*?\)", str(asked.value))
    given = {"prepare": prepare, "table": table}
    return [eval(f"prepare(table, 'y', {way})", given).feature_names for way in ways]


@pytest.mark.parametrize(
    "values",
    [
        21 + np.arange(24) * 5 // 2,  # ages, in a table sorted by them
        [18_000, 21_500, 26_000, 31_000, 47_000, 52_000],  # salaries
        np.arange(1, 11),  # hours of study
        np.arange(1900, 2020),  # years
        np.sort(SERIALS),  # patients' numbers
    ],
)
def test_what_could_be_a_measurement_or_a_serial_number_is_asked_about(values):
    table = pd.DataFrame({"a": values, "x": X[: len(values)], "y": np.arange(len(values)) % 2})
    assert answers(table) == [("a", "x"), ("x",)]
    assert prepare(table[["a", "y"]], "y").X[:, 0].tolist() == list(values)


def test_long_numbers_that_begin_a_file_with_no_header_could_be_prices():
    assert answers(pd.DataFrame({"column 1": SERIALS, "x": X, "y": Y}))[0] == ("column 1", "x")


def test_either_of_two_rising_columns_can_be_the_serial_number():
    table = pd.DataFrame({"a": np.sort(SERIALS), "b": 3 * np.arange(N), "y": Y})
    assert answers(table) == [("a", "b"), ("b",), ("a",)]


def test_numbers_called_categories_are_not_asked_about():
    table = pd.DataFrame({"ward": range(1, 7), "x": X[:6], "y": [0, 1] * 3})
    assert prepare(table, "y", categorical=["ward"]).X.shape == (6, 6)


def test_an_identifier_is_used_when_asked_for():
    data = prepare(pd.DataFrame({"id": SERIALS, "x": X, "y": Y}), "y", features=["id"])
    np.testing.assert_array_equal(data.X[:, 0], SERIALS)


@pytest.mark.parametrize(
    ("columns", "label"),
    [
        ({"a": X, "b": Y, "c": 1 - Y}, "c"),
        ({"Survived": Y, "age": X, "sex": 1 - Y}, "Survived"),
        ({"sick": Y, "sex": 1 - Y, "age": X}, "sick"),
        ({"a": X, "b": Y, "c": X}, "b"),
        ({"ill": Y, "a": X, "kind": SERIALS % 3}, "ill"),
        ({"male": Y, "a": X, "heart": 1 - Y, "b": X}, "heart"),
        ({"smoker": Y, "a": X, "relapse": 1 - Y, "stray": [0] + [None] * (N - 1)}, "relapse"),
        ({"a": X, "sex": Y, "kind": SERIALS % 3}, "kind"),
        ({"a": X, "b": X}, "b"),
    ],
)
def test_guess_label(columns, label):
    assert guess_label(pd.DataFrame(columns)) == label


def test_guess_label_in_a_long_table_sorted_by_class():
    table = pd.DataFrame({"ill": [0] * 3000 + [1] * 3000, "x": np.arange(6000)})
    assert guess_label(table) == "ill"


def test_label_classes_are_merged_in_order_and_valid_as_positive():
    table = pd.DataFrame({"n": [10, 2, None, 2, 0.5], "word": ["b", "A", "a ", "a", None]})
    assert label_classes(table, "n") == ["0.5", "2", "10"]
    assert label_classes(table, "word") == ["a", "b"]
    assert prepare(table, "n", positive="10", features=["word"]).y.tolist() == [1, 0, 0]


@pytest.mark.parametrize(
    ("classes", "positive"),
    [
        (["1", "2"], "2"),
        (["-1", "1"], "1"),
        (["Ja", "Nein"], "Ja"),
        (["否", "是"], "是"),
        (["admitted", "not admitted"], "admitted"),
        (["diabetic", "non-diabetic"], "diabetic"),
        (["diabetic", "nondiabetic"], "diabetic"),
        (["employed", "unemployed"], "employed"),
        (["healthy", "unhealthy"], "unhealthy"),
        (["benign", "malignant"], "malignant"),
    ],
)
def test_default_positive(classes, positive):
    assert default_positive(classes) == positive
