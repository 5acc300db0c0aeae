"""Whatever is ambiguous about a table is asked on screen, and whatever is guessed is said."""

import io

import numpy as np
import pytest

from lrcore import read_table
from tests.figures.sweep import look
from tests.playground.reader import csv, place, pupils, upload, yearly


def test_a_workbook_with_a_sheet_for_each_year(board):
    upload(board, "years.xlsx", yearly())
    assert "several sheets" in look(board)[1] and "several sheets" in board.messages.doubts.value
    board.menus["answer"].value = "2024"
    assert board.state.samples.count == 80 and "answer" not in board.menus
    board.menus["positive"].value = "no"
    board.menus["sheet"].value = "2023"  # which has another label
    assert board.state.samples.count == 40 and "sheet='2023'" in board.code


def test_a_path_asks_too_and_keeps_its_arguments(opened, tmp_path):
    (tmp_path / "years.xlsx").write_bytes(yearly())
    board = opened(tmp_path / "years.xlsx", label="school", positive="West")
    board.menus["answer"].value = "2023"
    assert board.state.samples.class_names == ("not West", "West")


def test_one_question_after_another(board):
    upload(board, "fees.txt", b"2020\t2021\tpaid\n" + b"950\t3\tyes\n1.200\t4\tno\n" * 4)
    board.menus["answer"].value = "the header"
    assert "could mean 1.2 or 1200" in board.caption
    board.menus["answer"].value = "1200"
    assert board.state.samples.train.features.max() == 1200
    board.menus["decimal"].value = "point: 1.5"
    assert board.state.samples.train.features.min() == 1.2


def test_a_guessed_encoding_is_shown_and_can_be_changed(board):
    content = pupils().rename(columns={"hours": "Größe"}).to_csv(index=False).encode("cp1252")
    upload(board, "a.csv", content)
    assert f"“{read_table(io.BytesIO(content)).columns[0]}”" in board.messages.doubts.value
    board.menus["encoding"].value = "Cyrillic (cp1251)"
    assert board.state.samples.names[0] == "GrцЯe"
    board.menus["encoding"].value = "Unicode (utf-8)"
    assert "cannot be read as utf-8" in look(board)[1]
    board.menus["encoding"].value = "Western (cp1252)"
    assert board.state.samples.names[0] == "Größe"


def test_the_label_is_called_a_guess_until_it_is_chosen(opened):
    board = opened(pupils())
    assert "“passed”, is a guess" in board.messages.doubts.value
    board.menus["label"].value = "school"
    assert not board.messages.doubts.value
    assert not opened(pupils(), "passed").messages.doubts.value


def test_numbers_can_be_called_categories(opened):
    board = opened(pupils().assign(school=[1, 2, 3, 3] * 20))
    board.menus["categorical"].value = ["school"]
    assert board.state.samples.names[2:] == ("school = 2", "school = 3")


def test_a_table_sorted_by_age_is_asked_about(board):
    upload(board, "a.csv", csv(pupils(30).assign(age=range(21, 81, 2))))
    assert "“age” could hold serial numbers" in board.messages.doubts.value
    board.menus["answer"].value = "keeping “age”"
    assert board.state.samples.names[-1] == "age" and "answer" not in board.menus
    assert board.menus["features"].value == ("hours", "sleep", "school", "age")


def test_counts_are_asked_about_and_become_samples(board):
    upload(board, "a.csv", b"dose,died,count\n1,1,2\n1,0,18\n2,1,5\n2,0,15\n3,1,11\n3,0,9\n")
    board.menus["answer"].value = "a count of samples"
    assert (board.state.samples.count, board.state.samples.names) == (60, ("dose",))
    board.menus["counts"].value = "one sample"
    assert board.state.samples.count == 6


@pytest.mark.parametrize(
    ("label", "first", "second"), [("passed", "yes", "no"), ("school", "North", "West")]
)
def test_another_positive_class_keeps_the_held_back_rows_and_the_points(
    opened, label, first, second
):
    board = opened(pupils(), label, first, ["hours", "sleep"])
    place(board, 1, (12.345, 9.5))
    before, auc = board.state.samples, board.state.model.auc
    board.menus["positive"].value = second
    after = board.state.samples
    np.testing.assert_array_equal(after.held.features, before.held.features)
    np.testing.assert_array_equal(after.train.features, before.train.features)
    assert (before.train.y[-1], after.train.y[-1]) == (1, 0)
    assert label == "school" or board.state.model.auc == pytest.approx(auc)
    board.menus["positive"].value = first
    np.testing.assert_array_equal(board.state.samples.train.y, before.train.y)


def test_odds_ratios_are_what_a_step_of_one_does_to_the_odds(opened):
    board = opened(pupils())
    board.folds["Odds ratios"].value = True
    rows = {"hours": [10, 11, 10], "sleep": 7, "school": ["North", "North", "West"]}
    base, longer, west = (p := board.predict(rows)) / (1 - p)
    for name, ratio in (("hours", longer / base), ("school = West", west / base)):
        row = board.results.odds.value.split(f"<td>{name}</td>")[1].split("<td>")
        assert float(row[2].removesuffix("</td>")) == pytest.approx(ratio, rel=0.005)
    board.set(degree=2)
    assert "Set the degree to 1" in board.results.odds.value


def test_typed_rows_get_a_prediction_or_a_reason(board):
    upload(board, "a.csv", csv(pupils()))
    board.folds["Predict"].value = True
    typed, shown = board.results.rows, board.results.predictions
    assert typed.value.startswith("hours,sleep,school\n") and "<td>North</td>" in shown.value
    typed.value = "school\tsleep\thours\nWest\t8\t15"
    (p,) = board.predict({"hours": 15, "sleep": 8, "school": "West"})
    assert f"<td>{p:.3f}</td><td>yes</td>" in shown.value
    typed.value += "\n<b>East\t8\t15"
    assert "“&lt;b&gt;East” in data row 2" in shown.value
    board.menus["data"].value = "Moons"
    assert typed.value.startswith("x₁,x₂\n") and "<td>class" in shown.value
    board.menus["data"].value = "a.csv"
    assert "East" in typed.value
