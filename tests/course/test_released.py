"""What was written for the last release still runs."""

import re

import nbformat
import pytest

from lrcore.course import chapters
from lrcore.course.merging import merged
from lrcore.course.running import run
from tests.course import released

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("path", released.NOTEBOOKS, ids=lambda path: path.stem)
def test_a_released_chapter_runs_and_shows_its_figures(path):
    notebook = nbformat.reads(path.read_text(encoding="utf-8"), 4)
    run(notebook, path.name)
    for cell in notebook.cells:
        if cell.cell_type == "code" and cell.source.splitlines()[-1].startswith("figures."):
            assert "image/png" in cell.outputs[-1].data


@pytest.mark.parametrize("path", released.NOTEBOOKS, ids=lambda path: path.stem)
def test_a_students_old_cells_do_not_change_what_an_updated_chapter_prints(path):
    def printed(notebook):
        outputs = {cell.id: cell.get("outputs", []) for cell in notebook.cells}
        return {(name, o.text) for name in outputs for o in outputs[name] if "text" in o}

    theirs = nbformat.reads(path.read_text(encoding="utf-8"), 4)
    for cell in theirs.cells:
        cell.source += "  # mine"
    new = nbformat.read(chapters.NOTEBOOKS / path.name, 4)
    updated = merged(theirs, new, path.stem)
    run(updated, path.name)
    changed = {name for name, _ in printed(new) - printed(updated)}
    assert changed <= {"code-board-code"}  # which prints the code of the student's own board


@pytest.mark.parametrize("page", released.PAGES, ids=lambda page: page.stem)
def test_the_released_manuals_examples_hold(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    for example in re.findall(r"```python\n(.*?)```", page.read_text(encoding="utf-8"), re.S):
        exec(compile(example, page.name, "exec"), names)
