import io

import numpy as np
import pandas as pd
import pytest

from lrcore import prepare, read_table
from lrcore.data import limits
from lrcore.maths import add_intercept

AGES = [22.0, 38.0, 26.0, 35.0, 54.0, 2.0]


def passengers(**changes):
    columns = {
        "Age": AGES,
        "Port": ["S", "C", "S", "Q", "C", "S"],
        "Survived": ["no", "yes", "yes", "no", "no", "yes"],
    }
    return pd.DataFrame(columns | changes)


def notes(data):
    return " ".join(data.notes)


def test_numbers_stay_and_text_is_one_hot_encoded_against_a_baseline():
    data = prepare(passengers(), "Survived")
    assert data.feature_names == ("Age", "Port = Q", "Port = S")
    assert data.X.T.tolist() == [AGES, [0, 0, 0, 1, 0, 0], [1, 0, 1, 0, 0, 1]]
    assert data.y.tolist() == [0, 1, 1, 0, 0, 1]
    assert data.class_names == ("no", "yes")
    assert "“C” as the baseline" in notes(data)
    assert "positive class (y = 1) is “yes”" in notes(data)
    assert np.linalg.matrix_rank(add_intercept(data.X)) == 4


def test_rows_are_dropped_only_for_values_in_use_and_take_their_categories_with_them():
    table = passengers(Age=[22, 38, 26, None, 54, 2], Other=[None, 1, 2, 3, 4, 4])
    table.loc[1, "Survived"] = None
    before = table.copy()
    data = prepare(table, "Survived", features=["Port", "Age"])
    assert data.feature_names == ("Port = S", "Age")
    assert data.X.tolist() == [[1, 22], [1, 26], [0, 54], [1, 2]]
    assert "Dropped 2 of 6 rows" in notes(data)
    assert table.equals(before)


def test_labels_that_differ_in_case_or_spaces_are_one():
    data = prepare(
        passengers(Survived=["No", "yes", " YES ", "no", "no", "yes"]), "Survived", "Yes"
    )
    assert (data.y.tolist(), data.class_names) == ([0, 1, 1, 0, 0, 1], ("no", "yes"))
    assert "“yes” and “YES” count as one" in notes(data)


def test_case_is_kept_in_genotypes():
    data = prepare(passengers(Port=["AA", "Aa", "aa"] * 2), "Survived", features="Port")
    assert data.feature_names == ("Port = Aa", "Port = aa")


def test_one_class_stands_against_the_rest():
    data = prepare(passengers(), "Port", positive="C", features=["Age"])
    assert (data.y.tolist(), data.class_names) == ([0, 1, 0, 0, 1, 0], ("not C", "C"))
    assert "against “Q” and “S”" in notes(data)


@pytest.mark.parametrize("positive", [None, 1, 1.0, "1", "1.0", True, np.int64(1)])
@pytest.mark.parametrize("pair", [[0, 1], [0.0, 1.0], ["0", "1"], [False, True], ["FALSE", "TRUE"]])
def test_ways_to_say_one(pair, positive):
    assert prepare(passengers(Survived=pair * 3), "Survived", positive).y.tolist() == [0, 1] * 3


@pytest.mark.parametrize("dtype", [object, "str", "category", "string"])
def test_kinds_of_text_column(dtype):
    table = passengers(Port=["S", "C", None, "Q", "C", "S"])
    data = prepare(table.astype({"Port": dtype, "Survived": dtype}), "Survived")
    assert data.X[:, 2].tolist() == [1, 0, 0, 0, 1]


@pytest.mark.parametrize(
    ("column", "expected"),
    [
        ([True, False] * 3, [1, 0] * 3),
        (pd.array([True, False, None] * 2, dtype="boolean"), [1, 0] * 2),
        (pd.array([1, 7, None] * 2, dtype="Int64"), [1, 7] * 2),
        ([1, "7", "?"] * 2, [1, 7] * 2),
        ([1, 7, np.inf, 1, 7, -np.inf], [1, 7] * 2),
        (["1", "7", "refused", "3", "4", "5"], [1, 7, 3, 4, 5]),
        (["10%", "20%"] * 3, [10, 20] * 3),
        (["2024-01-02", "2024-02-01", None] * 2, [0, 30] * 2),
        (["02/01/2024", "14/01/2024"] * 3, [0, 12] * 3),
        (["1/2/2024", "1/14/2024"] * 3, [0, 12] * 3),
        (["02.01.2024", "14.01.2024"] * 3, [0, 12] * 3),
        (pd.to_datetime(["2024-01-02", "2024-02-01"] * 3), [0, 30] * 3),
        (pd.to_timedelta([1, 2] * 3, unit="min"), [60, 120] * 3),
    ],
)
def test_columns_that_become_numbers(column, expected):
    data = prepare(passengers(Age=column), "Survived", features=["Age"])
    assert data.X.ravel().tolist() == expected
    assert ("Dropped" in notes(data)) == (len(expected) < 6)


def test_grades_with_a_word_among_them_are_categories():
    table = pd.DataFrame({"children": ["0", "1", "2", "3+"] * 3, "y": [0, 1, 1] * 4})
    assert prepare(table, "y").feature_names == ("children = 1", "children = 2", "children = 3+")


def test_none_and_na_can_be_categories():
    data = prepare(passengers(Port=["Mild", "None", "NA"] * 2), "Survived", features=["Port"])
    assert (len(data.y), data.feature_names) == (6, ("Port = NA", "Port = None"))


def test_what_read_table_settled_carries_on():
    text = "Title\nfee;x;kind;y\n1.200;1,5;?;a\n950;2,5;b;b\nrefused;3;b;a\n7;4;?;b\n8;1;b;b\n"
    data = prepare(read_table(io.BytesIO(text.encode()), not_missing=["?"]), "y")
    assert data.X[:, 0].tolist() == [1200, 950, 7, 8]
    assert data.notes[0] == "Skipped line 1, above the data: “Title”."
    assert "“refused” there counts as missing" in notes(data)


def test_names_are_kept_as_they_are():
    table = passengers(Survived=["<b>", "是"] * 3).set_axis(["cost $ per $", "密度", "<i>"], axis=1)
    data = prepare(table, "<i>", "<b>")
    assert data.feature_names == ("cost $ per $", "密度 = Q", "密度 = S")
    assert data.class_names == ("是", "<b>")


def test_columns_are_found_despite_case_or_being_numbers():
    assert prepare(passengers(), "survived ", features=["AGE", "Age"]).feature_names == ("Age",)
    assert prepare(passengers().set_axis(range(3), axis=1), "2", features=[0]).X.shape == (6, 1)


@pytest.mark.parametrize(
    ("table", "arguments", "message"),
    [
        (passengers(), {"label": "Survied"}, "Did you mean “Survived”"),
        (passengers(), {"features": ["Agee"]}, "Did you mean “Age”"),
        (passengers(), {"features": ["Age", "Survived"]}, "is the label"),
        (passengers(), {"features": []}, "at least one feature"),
        (passengers(), {"positive": "maybe"}, "no class “maybe”.*“no” and “yes”"),
        (passengers(), {"label": "Port"}, "3 classes.*positive="),
        (passengers(Survived=["yes", "YES"] * 3), {}, "only one class"),
        (passengers(Survived=None), {}, "no values"),
        (passengers().head(0), {}, "no values"),
        (passengers(Age=[1, None, None, 2, 4, None]), {}, "no row has “Survived” equal to “yes”"),
        (passengers(Age=np.nan), {"features": ["Age"]}, "Every row lacks a value"),
        (passengers(Age=None), {"features": ["Age"]}, "Every row lacks a value"),
        (passengers(Age=0.1), {"features": ["Age"]}, "same value in every row"),
        (passengers(Age=1, Port="S"), {}, "No column besides the label"),
        (passengers(Age=["1", "2", "<5", "3", "4", "6"]), {}, "row 3 has “<5”"),
        (passengers(Age=["1.5", "2,5", "5", "3", "4", "6"]), {}, "row 2 has “2,5”"),
        (passengers(Age=["$1", "€2"] * 3), {}, "not written like the rest"),
        (passengers(Age=["1/2/2024", "3/4/2024"] * 3), {"features": ["Age"]}, "day or the month"),
        (passengers(Age=["2024-02-30", "2024-02-03"] * 3), {"features": ["Age"]}, "not a date"),
        (passengers(Age=[[1]] * 6), {}, "holds lists"),
        (passengers(Age=1j), {}, "complex"),
        (passengers().set_axis(["a", "a", "Survived"], axis=1), {}, "2 columns are called “a”"),
    ],
)
def test_refusals(table, arguments, message):
    with pytest.raises(ValueError, match=message):
        prepare(table, **{"label": "Survived"} | arguments)


def wide(categories, columns):
    words = [f"kind {n}" for n in range(categories)] * 4
    return pd.DataFrame({f"c{n}": words for n in range(columns)} | {"y": [0, 1] * 2 * categories})


def test_the_limit_on_categories():
    assert prepare(wide(100, 1), "y").X.shape == (400, 99)
    with pytest.raises(ValueError, match="101 categories.*limit is 100.*Leave it out"):
        prepare(wide(101, 1), "y", features=["c0"])
    with pytest.raises(ValueError, match="101 different values.*limit is 100"):
        prepare(wide(101, 1), "c0")


def test_the_limits_on_the_size_of_x(monkeypatch):
    with pytest.raises(ValueError, match="1,089 features, and the limit is 1,000"):
        prepare(wide(100, 11), "y")
    monkeypatch.setattr(limits, "MAX_VALUES", 990)
    with pytest.raises(ValueError, match=r"table.sample\(10\)"):
        prepare(wide(100, 1), "y")
