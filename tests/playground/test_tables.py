import html

import numpy as np
import pandas as pd
import pytest
from tornado import websocket

from lrcore import prepare
from lrcore.playground import progress, sources, tables, training
from lrcore.playground.upload import MAX_UPLOAD_BYTES
from tests.figures.sweep import look, overflowing
from tests.playground.reader import csv, place, pupils, upload


def test_the_menus_choose_label_positive_class_and_features(board):
    upload(board, "pupils.csv", csv(pupils()))
    menus = board.menus
    assert (menus["label"].value, menus["positive"].value) == ("passed", "yes")
    assert board.state.samples.names == ("hours", "sleep", "school = South", "school = West")
    assert all(note in board.messages.notes.value for note in prepare(pupils(), "passed").notes)
    menus["label"].value = "school"
    menus["positive"].value = "North"
    assert board.state.samples.class_names == ("not North", "North")
    for features, title in [
        (["hours", "sleep", "passed"], "Each row's p"),
        (["hours", "sleep"], "The boundary"),
        (["hours"], "The curve"),
    ]:
        menus["features"].value = features
        look(board)
        assert len(board.state.model.theta) == len(features) + 1
        assert board.painter(900, 1).panels["data"].get_title("left") == title
        assert not overflowing(board, 900)
    menus["features"].value = []
    assert look(board)[1] == "Choose at least one feature."


def test_a_label_that_cannot_be_used_is_explained_and_can_be_changed_back(opened):
    board = opened(pupils(400))
    before = board.caption
    board.menus["label"].value = "hours"
    assert "different values" in look(board)[1]
    board.menus["label"].value = "passed"
    assert board.caption == before


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b'{"a": [1, 2]}', "not a plain table"),
        (b"PK\x03\x04 broken", "workbook"),
        (b"a\n1\n2\n", "at least one more column"),
        (b"a,label\n1.5,yes\n2.5,yes\n", "choose it in the data menu"),
    ],
)
def test_a_bad_file_leaves_the_data_and_points_as_they_were(board, content, cause):
    place(board, 1, (2.5, 1.5))
    before = look(board), board.code
    upload(board, "<i>bad.csv", content)
    assert "&lt;i&gt;bad.csv" in board.messages.problem.value
    assert cause in board.messages.problem.value
    assert (look(board), board.code) == before and board.menus["data"].value == "Moons"
    upload(board, "good.csv", csv(pupils()))
    assert not board.messages.problem.value


def test_a_large_upload_is_refused_with_a_way_round_that_works(board, tmp_path, monkeypatch):
    assert websocket._default_max_message_size > MAX_UPLOAD_BYTES + 10_000
    board.upload("big.csv", 35_000_000, None)
    assert "35.0 MB" in board.messages.problem.value
    monkeypatch.chdir(tmp_path)
    (tmp_path / "big.csv").write_bytes(csv(pupils()))
    first, last = html.unescape(board.messages.problem.value).split("`")[1].split("; ")
    exec(f"{first}; board = {last}", made := {})
    assert made["board"].state.samples.count == 80
    made["board"].close()


def test_a_second_file_of_the_same_name_is_kept_beside_the_first(board):
    upload(board, "a.csv", csv(pupils(40)))
    upload(board, "a.csv", csv(pupils(80)))
    assert (board.menus["data"].value, board.state.samples.count) == ("a.csv (2)", 80)
    board.menus["data"].value = "a.csv"
    assert board.state.samples.count == 40


def test_an_unexpected_error_shows_on_screen(board, monkeypatch):
    monkeypatch.setattr(sources.ReadyMade, "dataset", lambda *_: 1 / 0)
    board.menus["data"].value = "XOR"
    assert "ZeroDivisionError" in board.messages.problem.value
    assert board.menus["data"].value == "Moons"


def test_bad_arguments_raise(opened):
    with pytest.raises(TypeError, match="a path, a DataFrame or a Dataset"):
        opened([1, 2])
    with pytest.raises(ValueError, match="Did you mean “passed”"):
        opened(pupils(), label="pased")
    with pytest.raises(ValueError, match="has no class “maybe”"):
        opened(pupils(), positive="maybe")
    with pytest.raises(ValueError, match="cannot be a feature too"):
        opened(pupils(), features=["passed"])


def test_a_large_table_is_sampled_for_the_picture_only_and_has_limits(opened, monkeypatch):
    features = np.random.default_rng(0).normal(size=(4000, 50))
    board = opened(pd.DataFrame(features).assign(y=features[:, 0] > features[:, 1]))
    assert look(board)[1].startswith("On 1,000 held-back rows")
    assert "rows sampled" in board.painter(900, 1).panels["data"].get_title("left")
    assert "a random 1,200 of the 4,000 rows" in board.messages.notes.value
    assert "1,325 terms, and the limit is 1,000" in board.frame({"degree": 2})[1]
    monkeypatch.setattr(training, "MAX_VALUES", 100_000)
    assert "at most 2,000 rows" in board.caption


def test_no_class_is_guessed_for_a_column_of_measurements(opened):
    board = opened(pupils()[["hours", "sleep"]])
    assert board.state.model is None and "classes" in board.caption
    assert board.menus["positive"].value is None


def test_a_slow_opening_shows_progress_in_the_cell(opened, monkeypatch, tmp_path):
    shown = []
    monkeypatch.setattr(progress.CellOutput, "show", lambda _, content: shown.append(content))
    (tmp_path / "a.csv").write_bytes(csv(pupils()))
    opened(tmp_path / "a.csv")
    assert not shown
    monkeypatch.setattr(tables, "_QUICK_BYTES", 0)
    monkeypatch.setattr(training, "LONG_WORK", 0)
    opened(tmp_path / "a.csv")
    assert "Reading the file" in shown[0] and "Training" in shown[-2] and shown[-1] == ""
