"""The committed notebooks are current, whole and readable without a kernel."""

import re

import nbformat
import pytest

from lrcore import figures, practice
from lrcore.course import chapters
from lrcore.course.build import is_stale, notebook_of

each_chapter = pytest.mark.parametrize("source", chapters.sources(), ids=lambda path: path.stem)
COURSE = "\n".join(source.read_text(encoding="utf-8") for source in chapters.sources())


def test_there_are_thirteen_chapters_each_with_its_source():
    assert [int(path.name[:2]) for path in chapters.notebooks()] == list(range(13))
    assert chapters.notebooks() == [notebook_of(source) for source in chapters.sources()]


@each_chapter
def test_the_notebook_is_not_stale(source):
    assert not is_stale(source), f"run: lrcore build {int(source.name[:2])}"


@each_chapter
def test_the_notebook_reads_without_a_kernel(source):
    path = notebook_of(source)
    assert path.stat().st_size < 1_000_000
    assert "application/vnd.jupyter.widget" not in path.read_text(encoding="utf-8")
    code = [cell for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    outputs = [output for cell in code for output in cell.outputs]
    assert not [o for o in outputs if o.output_type == "error" or o.get("name") == "stderr"]
    assert any("image/png" in output.get("data", {}) for output in outputs)


@each_chapter
def test_links_lead_to_chapters(source):
    for target in re.findall(r"\]\((?!https://)([^)#]+)", source.read_text(encoding="utf-8")):
        assert (chapters.NOTEBOOKS / target).exists(), target


@pytest.mark.parametrize("source", chapters.sources()[1:12], ids=lambda path: path.stem)
def test_a_chapter_asks_before_it_shows_and_sets_exercises(source):
    text = source.read_text(encoding="utf-8")
    asked = [q for q in practice.all_questions() if f'question("{q.name}")' in text]
    assert len(asked) >= 2
    for question in asked:
        assert f"figures.{question.figure}(" in text.partition(f'question("{question.name}")')[2]
    assert len(set(re.findall(r'exercise\("(.+?)"\)', text))) >= 2


def test_every_figure_question_and_exercise_is_in_a_chapter():
    calls = [f"figures.{name}(" for name in figures.catalog()]
    calls += [f'question("{question.name}")' for question in practice.all_questions()]
    calls += [f'exercise("{exercise.name}")' for exercise in practice.all_exercises()]
    assert [call for call in calls if call not in COURSE] == []
    assert len(practice.all_exercises()) >= 25


def test_no_two_figures_share_a_name():
    assert len(list(figures._figures())) == len(figures.catalog())
