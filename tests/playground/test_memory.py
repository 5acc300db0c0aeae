"""The playground's state is plain data, and a student's comes back in the next sitting."""

import json
import re
import shutil

import pytest

from lrcore import record
from tests.figures.sweep import look
from tests.playground.reader import csv, drag, place, press, pupils, upload


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv(record.NOTEBOOK_VARIABLE, str(tmp_path / "play.ipynb"))
    return tmp_path / record.FOLDER


def work(board):
    place(board, 1, (2.5, 1.5))
    drag(board, board.state.samples.held.features[0], (0, -1.9))
    upload(board, "a.csv", csv(pupils()))
    board.menus["features"].value = ["hours", "sleep"]
    board.menus["positive"].value = "no"
    place(board, 0, (12.345, 9.5))
    board.set(eta=3, steps=1000, penalty="l1")


def test_work_comes_back(opened, folder):
    work(first := opened())
    second = opened()
    assert (look(second), second.code) == (look(first), first.code)
    for board in (first, second):
        board.menus["data"].value = "Moons"
    assert second.state.samples.count == 201 and second.code == first.code
    assert len(list(folder.glob("playground/*/*"))) == len(list(folder.glob("files/*"))) == 1


def test_other_arguments_have_a_memory_of_their_own(opened, folder):
    opened(pupils(), features=["hours", "sleep"]).set(eta=3)
    assert opened(pupils(), features=["hours"]).values["eta"] == opened().values["eta"] == 1
    assert opened(pupils(), features=["hours", "sleep"]).values["eta"] == 3


def test_a_removed_row_that_has_changed_is_not_replaced_by_another(opened, folder):
    board = opened(pupils(), features=["hours", "sleep"])
    place(board, "remove", board.state.samples.train.features[-1])
    assert opened(pupils(), features=["hours", "sleep"]).state.samples.count == 79
    assert opened(pupils(40), features=["hours", "sleep"]).state.samples.count == 40


def test_a_lost_upload_loses_nothing_else(opened, folder):
    work(opened())
    shutil.rmtree(folder / "files")
    board = opened()
    assert "Upload it again" in board.messages.problem.value and board.state.samples.count == 201
    upload(board, "a.csv", csv(pupils()))
    assert board.menus["data"].value == "a.csv" and board.state.samples.count == 81
    assert board.values["eta"] == 3 and not (folder / "playground-unread").exists()


DAMAGED = [
    {"memory": {"points": {"x": {"placed": 3}}}},
    {"memory": {"data": "Nowhere"}, "controls": {"eta": 3}},
    {"memory": {"choices": {"Moons": {"colour": 1}}}},
    {"memory": {"choices": {"Moons": {"features": 5}}}},
    {"memory": {"uploads": None}},
    {"memory": []},
]


@pytest.mark.parametrize("snapshot", DAMAGED)
def test_a_snapshot_that_does_not_suit_changes_nothing(board, snapshot):
    place(board, 1, (2.5, 1.5))
    before = board.snapshot(), board.caption
    with pytest.raises(ValueError, match="playground's|must be a dict"):
        board.restore(snapshot)
    assert (board.snapshot(), board.caption) == before


def test_a_damaged_entry_is_kept_and_comes_back_as_the_message_says(opened, folder):
    def rewrite(where, old, new):
        (entry,) = where.rglob("*.json")
        entry.write_text(entry.read_text().replace(old, new))

    place(opened(), 1, (2.5, 1.5))
    rewrite(folder / "playground", '"placed"', '"plced"')
    message = opened().messages.problem.value
    opened().set(eta=2)
    aside, usual = (folder / path for path in re.findall(r"lrcore-record/([-/\w]+)", message))
    rewrite(aside, '"plced"', '"placed"')
    shutil.rmtree(usual)
    aside.rename(usual)
    assert opened().state.samples.count == 201


def test_each_preset_is_a_snapshot_that_another_playground_can_take(opened):
    one, other = opened(), opened()
    for name in one.presets:
        one.preset(name)
        other.restore(json.loads(json.dumps(one.snapshot())))
        assert (other.caption, other.snapshot()) == (one.caption, one.snapshot())
        assert other.menus["data"].value == one.menus["data"].value


def test_undo_brings_back_what_a_preset_replaced(board):
    place(board, 1, (2.5, 1.5))
    board.preset("overfit")
    assert board.state.samples.count == 200
    press(board, "Undo")
    assert board.state.samples.count == 201
