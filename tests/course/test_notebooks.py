"""The committed notebooks are current, whole and readable without a kernel."""

import re
import shutil

import nbformat
import pytest

from lrcore import figures, practice
from lrcore.contents import CHAPTERS
from lrcore.course import chapters
from lrcore.course.build import notebook_of, renew_map
from lrcore.course.running import run
from lrcore.course.source import read_source

each_chapter = pytest.mark.parametrize("chapter", CHAPTERS, ids=lambda chapter: chapter.stem)
WITHOUT_DRILL = {"00_start_here", "12_playground", "16_project"}  # a welcome, and two workshops
LONGEST_CORE = 45


def source(chapter):
    return chapters.NOTEBOOKS / "source" / f"{chapter.stem}.md"


def cells(chapter):
    return nbformat.read(chapters.NOTEBOOKS / chapter.notebook, 4).cells


def core(chapter):
    return [cell for cell in cells(chapter) if "deeper" not in cell.metadata.get("tags", [])]


def shown(some_cells, kind):
    """The names of the figures, questions, problems or exercises that these cells show."""
    marks = [o.get("metadata", {}).get("lrcore") for c in some_cells for o in c.get("outputs", [])]
    return {mark["name"] for mark in marks if mark and mark["kind"] == kind}


def test_the_list_of_chapters_is_the_sources_and_the_notebooks():
    assert [chapter.number for chapter in CHAPTERS] == list(range(len(CHAPTERS)))
    assert chapters.sources() == [source(chapter) for chapter in CHAPTERS]
    assert chapters.notebooks() == [notebook_of(path) for path in chapters.sources()]


def test_the_readme_has_the_present_map(tmp_path):
    readme = shutil.copy(chapters.NOTEBOOKS.parent / "README.md", tmp_path / "README.md")
    before = readme.read_text(encoding="utf-8")
    renew_map(readme)
    assert readme.read_text(encoding="utf-8") == before, "run: lrcore build"
    assert all(f"(notebooks/{chapter.notebook})" in before for chapter in CHAPTERS)


@each_chapter
def test_the_notebook_is_not_stale(chapter):
    built, written = (
        [(cell.id, cell.source, cell.metadata) for cell in version]
        for version in (cells(chapter), read_source(source(chapter)).cells)
    )
    assert built == written, f"run: lrcore build {chapter.number}"


@each_chapter
def test_it_has_its_title_its_tests_and_an_id_of_its_own_for_each_cell(chapter):
    assert cells(chapter)[0].source.startswith(f"# {chapter.heading}\n")
    assert [cell.id for cell in cells(chapter) if "--" in cell.id] == []
    tests = chapters.NOTEBOOKS.parent / f"tests/chapters/test_ch{chapter.number:02}.py"
    assert "check_numbers(" in tests.read_text(encoding="utf-8")


@each_chapter
def test_the_notebook_reads_without_a_kernel(chapter):
    path = chapters.NOTEBOOKS / chapter.notebook
    assert path.stat().st_size < 1_000_000
    assert "application/vnd.jupyter.widget" not in path.read_text(encoding="utf-8")
    code = [cell for cell in cells(chapter) if cell.cell_type == "code"]
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    outputs = [output for cell in code for output in cell.outputs]
    assert not [o for o in outputs if o.output_type == "error" or o.get("name") == "stderr"]
    assert any("image/png" in output.get("data", {}) for output in outputs)


@each_chapter
def test_links_lead_to_chapters(chapter):
    text = "\n".join(cell.source for cell in cells(chapter) if cell.cell_type == "markdown")
    for target in re.findall(r"\]\((?!https://)([^)#]+)", text):
        assert (chapters.NOTEBOOKS / target).exists(), target


@each_chapter
def test_the_core_is_short_and_holds_questions_problems_and_exercises(chapter):
    assert cells(chapter)[1].metadata.lrcore.minutes.core <= LONGEST_CORE
    if chapter.stem not in WITHOUT_DRILL:
        tags = [tag for cell in core(chapter) for tag in cell.metadata.get("tags", [])]
        assert tags.count("problem") >= 3 and tags.count("solution") >= 3
        assert len(shown(core(chapter), "question")) >= 2
        assert len(shown(core(chapter), "exercise")) >= 2


@pytest.mark.slow
@each_chapter
def test_the_core_runs_without_what_goes_deeper_and_prints_the_same(chapter):
    def printed(some_cells):
        return [o.text for cell in some_cells for o in cell.get("outputs", []) if "text" in o]

    notebook = nbformat.v4.new_notebook(cells=core(chapter))
    run(notebook, chapter.notebook)
    assert printed(notebook.cells) == printed(core(chapter))


@each_chapter
def test_it_shows_all_that_its_folder_declares(chapter):
    declared = chapter.module("practice")
    assert set(getattr(chapter.module("figures"), "__all__", ())) <= shown(cells(chapter), "figure")
    for kind in ("question", "problem", "exercise"):
        names = {item.name for item in getattr(declared, f"{kind.upper()}S", ())}
        assert names == shown(cells(chapter), kind)
        assert {f"{kind}-{name}" for name in names} <= {cell.id for cell in cells(chapter)}


def test_a_question_comes_before_the_figure_that_settles_it():
    course = [cell for chapter in CHAPTERS for cell in cells(chapter)]
    ids = [cell.id for cell in course]
    for question in practice.all_questions():
        after = course[ids.index(f"question-{question.name}") :]
        assert question.figure in shown(after[:12], "figure"), question.name


def test_no_two_figures_share_a_name():
    assert len(list(figures._figures())) == len(figures.catalog())
