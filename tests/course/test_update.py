"""A student's folder takes newer chapters and loses nothing."""

import json
import os
import random
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from lrcore import record, stored
from lrcore.course import chapters, cli, copies, editions
from lrcore.course.merging import merged
from lrcore.course.resuming import left_off
from tests.course import released

FIFTH = "05_gradient_descent.ipynb"


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def texts(path):
    notebook = nbformat.read(path, 4)
    nbformat.validate(notebook)
    return [cell.source for cell in notebook.cells]


def edition(**cells):
    made = [new_code_cell(text, id=name.replace("_", "-")) for name, text in cells.items()]
    return new_notebook(cells=made, metadata=editions.stamp(made))


@pytest.fixture
def begun(tmp_path):
    """A folder of the first release, with an answer and a note in chapter 5."""
    released.copy_to(tmp_path)
    notebook = nbformat.read(tmp_path / FIFTH, 4)
    (place,) = [i for i, cell in enumerate(notebook.cells) if "def my_descend" in cell.source]
    notebook.cells[place].source = "def my_descend(X, y, eta, n_iters):\n    return 'mine é'"
    notebook.cells.insert(place + 1, new_markdown_cell("My note"))
    nbformat.write(notebook, tmp_path / FIFTH)
    return tmp_path


def test_a_first_release_folder_is_updated_with_its_work_and_kept_whole(begun, capsys):
    before = files(begun)
    copies.copy_chapters(begun)
    assert "13 of your chapters can be renewed" in capsys.readouterr().out
    cli.main(["update", str(begun)])

    assert sorted(files(begun / copies.EARLIER).values()) == sorted(before.values())
    for chapter in chapters.notebooks():
        expected = texts(chapter)
        if chapter.name == FIFTH:
            (place,) = [i for i, text in enumerate(expected) if "def my_descend" in text]
            imports = expected[place].partition("def my_descend")[0]
            answer = f"{imports}def my_descend(X, y, eta, n_iters):\n    return 'mine é'"
            expected[place : place + 1] = [answer, "My note"]
        assert texts(begun / chapter.name) == expected

    after = files(begun)
    copies.update(begun)
    copies.copy_chapters(begun)
    assert files(begun) == after
    assert "renewed" not in capsys.readouterr().out


def test_an_answer_to_every_released_exercise_takes_the_place_of_its_stub():
    for path in released.NOTEBOOKS:
        theirs = nbformat.reads(path.read_text(encoding="utf-8"), 4)
        answers = [cell for cell in theirs.cells if "practice.exercise(" in cell.source]
        answers = [cell for cell in answers if cell.cell_type == "code"]
        for cell in answers:
            cell.source += "  # mine"
        new = nbformat.read(chapters.NOTEBOOKS / path.name, 4)
        cells = merged(theirs, new, path.stem).cells
        assert [cell.id for cell in cells] == [cell.id for cell in new.cells]
        assert sum(cell.source.endswith("# mine") for cell in cells) == len(answers)
        for cell in (cell for cell in cells if cell.source.endswith("# mine")):
            exec(cell.source.rpartition("practice.exercise(")[0] + "practice, np", {})


@pytest.mark.parametrize("writes", [0, 5, 14, 15])
def test_an_interrupted_update_loses_nothing_and_can_be_finished(begun, monkeypatch, writes):
    before, replace, done = files(begun), Path.replace, []

    def interrupted(self, target):
        if len(done) == writes:
            raise KeyboardInterrupt
        done.append(replace(self, target))

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Path, "replace", interrupted)
        copies.update(begun)
    assert set(before.values()) <= set(files(begun).values())
    assert all(json.loads(content) for content in files(begun).values())
    copies.update(begun)
    assert texts(begun / FIFTH).count("My note") == 1
    assert sorted(files(begun / copies.EARLIER).values()) == sorted(before.values())


def test_each_kind_of_change_finds_its_place():
    theirs = edition(a="a", b="b", c="c", gone="gone", exercise_x="stub", old="old")
    for cell in theirs.cells[1:5]:
        cell.source += " mine"
    theirs.cells.append(new_code_cell("after old"))
    theirs.cells.insert(1, new_code_cell("after a"))
    theirs.cells.insert(0, new_code_cell("top"))
    new = edition(new="new", c="c2", a="a2", b="b", exercise_x="stub2")

    once = merged(theirs, new, "01_any")
    code = ["top", "new", "c mine", "c2", "a2", "after a", "b mine", "stub mine"]
    code += ["gone mine", "after old"]
    assert [cell.source for cell in once.cells if cell.cell_type == "code"] == code
    twice = merged(once, new, "01_any")
    assert [cell.source for cell in twice.cells] == [cell.source for cell in once.cells]


def test_a_cell_that_was_cut_and_pasted_is_still_the_courses():
    theirs = edition(a="a", b="b")
    theirs.cells[0].id = "pasted"
    theirs.cells.append(new_code_cell("b"))
    cells = merged(theirs, edition(a="a2", b="b2"), "01_any").cells
    assert [cell.source for cell in cells] == ["a2", "b2", "b"]


def test_an_answer_that_was_split_or_pasted_moves_with_its_exercise():
    theirs = edition(a="a", task="task", exercise_x="stub x", exercise_y="stub y")
    theirs.cells[2:] = [
        new_code_cell("top half"),
        new_code_cell("bottom half", id="exercise-x"),
        new_code_cell("def f(): 1\npractice.exercise('y').hint()"),
    ]
    new = edition(exercise_y="stub", exercise_x="stub", a="a", task="task")
    new.cells[1].metadata.tags = ["deeper"]
    cells = merged(theirs, new, "01_any").cells
    assert [(cell.source, cell.metadata.get("tags")) for cell in cells[:4]] == [
        ("def f(): 1\npractice.exercise('y').hint()", ["raises-exception"]),
        ("top half", ["raises-exception"]),
        ("bottom half", ["deeper", "raises-exception"]),
        ("a", None),
    ]


def test_a_notebook_that_lost_its_ids_and_metadata_is_not_doubled():
    theirs = new_notebook(cells=[new_code_cell(text) for text in ("a", "mine", "b")])
    cells = merged(theirs, edition(b="b", a="a"), "01_any").cells
    assert [cell.source for cell in cells] == ["b", "a", "mine"]


@pytest.mark.skipif(os.name == "nt", reason="links and modes are POSIX's")
def test_a_link_stays_a_link_and_a_private_chapter_private(begun, tmp_path_factory):
    elsewhere = (begun / FIFTH).rename(tmp_path_factory.mktemp("synced") / FIFTH)
    elsewhere.chmod(0o600)
    (begun / FIFTH).symlink_to(elsewhere)
    copies.update(begun)
    assert (begun / FIFTH).is_symlink() and "My note" in texts(elsewhere)
    for path in (elsewhere, *(begun / copies.EARLIER).glob("05_*")):
        assert path.stat().st_mode & 0o777 == 0o600


def test_a_read_only_chapter_is_left_as_it_is(begun, monkeypatch):
    before = (begun / FIFTH).read_bytes()
    monkeypatch.setattr(os, "access", lambda path, _: Path(path).name != FIFTH)  # even for root
    with pytest.raises(ValueError, match=f"^{FIFTH} was left as it is: it is read-only.$"):
        copies.update(begun)
    assert (begun / FIFTH).read_bytes() == before


@pytest.mark.parametrize(
    "content",
    [b"", b'{"cells": [{"cell_ty', b"[]", b"{}", b"\xff\xfe\x00", b'{"cells":[{}],"metadata":{}}'],
)
def test_a_truncated_chapter_is_noticed_set_aside_and_replaced(tmp_path, capsys, content):
    (tmp_path / FIFTH).write_bytes(content)
    copies.copy_chapters(tmp_path)
    assert "1 of your chapters can be renewed" in capsys.readouterr().out
    copies.update(tmp_path)
    assert texts(tmp_path / FIFTH) == texts(chapters.NOTEBOOKS / FIFTH)
    assert list(files(tmp_path / copies.EARLIER).values()) == [content]


def test_a_copy_that_fails_midway_leaves_no_part_of_a_chapter(tmp_path, monkeypatch):
    def full_disk(_):
        raise OSError("No space left on device")

    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(OSError, match="No space"):
        copies.copy_chapters(tmp_path)
    assert files(tmp_path) == {}


def test_a_later_format_and_a_wrong_folder_are_refused(tmp_path):
    with pytest.raises(SystemExit, match="holds no chapters"):
        cli.main(["update", str(tmp_path)])
    later = new_notebook(metadata={"lrcore": {"format": editions.FORMAT + 1}})
    nbformat.write(later, tmp_path / FIFTH)
    with pytest.raises(SystemExit, match="later version"):
        cli.main(["update", str(tmp_path)])
    assert nbformat.read(tmp_path / FIFTH, 4) == later


def test_start_opens_where_the_student_left_off(begun, monkeypatch):
    assert left_off(begun) == "00_start_here.ipynb"  # though that release's copies all look run
    monkeypatch.setenv(record.NOTEBOOK_VARIABLE, str(begun / FIFTH))
    stored.mark_place("exercise-descend")
    stored.mark_notebook(FIFTH)
    copies.update(begun)
    assert left_off(begun) == f"{FIFTH}#cell-id=exercise-descend"

    own = begun / "my #5.ipynb"
    own.touch()
    stored.mark_notebook(own.name)
    assert left_off(begun) == "my%20%235.ipynb"
    own.unlink()
    assert left_off(begun) == "00_start_here.ipynb"


@pytest.mark.parametrize("seed", range(20))
def test_whatever_a_student_does_survives_two_editions_exactly_once(seed):
    rng, names = random.Random(seed), [*"abcdef", "exercise_x", "exercise_y"]
    theirs, written = edition(**{name: name for name in names}), []
    for _ in range(2):
        for _ in range(6):
            cell = theirs.cells.pop(rng.randrange(len(theirs.cells)))
            written.append(f"<{len(written)}>")
            if rng.random() < 0.5:
                cell.source += written[-1]
            else:
                theirs.cells.insert(rng.randrange(len(theirs.cells)), new_code_cell(written[-1]))
            theirs.cells.insert(rng.randrange(len(theirs.cells)), cell)
        new = edition(**{name: name + rng.choice(["", "2"]) for name in rng.sample(names, 6)})
        theirs = merged(theirs, new, "01_any")
        text, ids = " ".join(cell.source for cell in theirs.cells), [c.id for c in theirs.cells]
        assert [text.count(words) for words in written] == [1] * len(written)
        assert len(set(ids)) == len(ids)
        assert [name for name in ids if name in new.metadata.lrcore.cells] == [
            cell.id for cell in new.cells
        ]


def test_a_cell_that_only_asks_for_a_hint_does_not_pass_for_a_deleted_exercise():
    theirs = edition(a="a", exercise_x="stub")
    theirs.cells[1] = new_code_cell("practice.exercise('x').hint()")
    cells = merged(theirs, edition(a="a", exercise_x="stub"), "01_any").cells
    assert [cell.source for cell in cells] == ["a", "practice.exercise('x').hint()", "stub"]
