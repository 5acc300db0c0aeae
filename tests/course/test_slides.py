import base64
import io
import re
import sys
from html import unescape

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from PIL import Image

from lrcore.course import chapters, cli
from lrcore.course.lecture.paging import fits
from lrcore.course.lecture.slides import slides
from lrcore.stored import MARK

DERIVATION = "$$\n\\begin{aligned}\na &< b && \\text{why} \\\\\n&= c\n\\end{aligned}\n$$"


def deck(*cells):
    cells = [new_markdown_cell(cell) if isinstance(cell, str) else cell for cell in cells]
    return slides(new_notebook(cells=cells))


def code(source, printed=""):
    return new_code_cell(source, outputs=[new_output("stream", text=printed)] if printed else [])


def figure(source="figures.descent()", height=330):
    file = io.BytesIO()
    Image.new("1", (900, height)).save(file, "png")
    data = {"image/png": base64.b64encode(file.getvalue()).decode()}
    metadata = {MARK: {}, "image/png": {"width": 900}}
    return new_code_cell(source, outputs=[new_output("display_data", data, metadata=metadata)])


def question():
    data = {"text/html": '<div class="lrcore-question"></div>'}
    output = new_output("display_data", data, metadata={MARK: {}})
    return new_code_cell('practice.question("q")', outputs=[output])


def kinds(made):
    return [[block.kind for block in slide.blocks] for slide in made]


def words(made):
    html = " ".join(block.html for slide in made for block in slide.blocks)
    return unescape(re.sub(r"<[^>]+>", "", html))


def test_a_slide_is_a_markdown_cell_with_its_code_under_the_sections_heading():
    made = deck(
        "# 5. Descent\n\n**Why?**",
        code("import numpy as np"),
        "## Steps\n\nFirst.",
        "Second.",
        code("print(1)", "1\n"),
        "### Finer\n\nThird.",
    )
    assert [slide.heading for slide in made] == ["5. Descent", "Steps", "Steps", "Steps · Finer"]
    assert made[0].layout == "title"
    assert kinds(made)[2] == ["paragraph", "code", "output"]
    assert "numpy" not in words(made)


def test_a_brief_remark_stays_with_the_code_that_it_is_about():
    made = deck("## A\n\nLook.", code("print(1)", "1\n"), "So it is one.", "Another idea.")
    assert kinds(made) == [["paragraph", "code", "output", "paragraph"], ["paragraph"]]


def test_only_aligned_rows_are_a_derivation():
    matrix = r"$$\begin{pmatrix} 1 \\ 2 \end{pmatrix}$$"
    made = deck(f"## A\n\nSo:\n{DERIVATION}\nDone.", matrix)
    assert kinds(made) == [["paragraph", "derivation", "paragraph"], ["formula"]]
    assert "a &amp;&lt; b" in made[0].blocks[1].html


def test_a_question_has_a_slide_of_its_own():
    made = deck("## A\n\nThink.", question(), figure())
    assert [slide.layout for slide in made] == ["statement", "question", "figure"]
    assert kinds(made) == [["paragraph"], [], []]
    assert [slide.live.cell for slide in made[1:]] == [1, 2]


@pytest.mark.parametrize(
    ("height", "expected"), [(330, [["paragraph"]]), (600, [["paragraph"], []])]
)
def test_words_stand_above_a_figure_only_if_it_stays_large(height, expected):
    assert kinds(deck("## A\n\nDrag **eta**.", figure(height=height))) == expected


def test_exercises_are_left_out_unless_they_drive_a_figure():
    made = deck(
        "## Exercises\n\n**1. Write it.**",
        code("def my_loop(): ...", "Not attempted"),
        "**2. Drive the figure.**",
        figure("def my_slip(): ...\nfigures.descent(my_slip)"),
        "## Recap\n\n- Done.",
    )
    assert kinds(made) == [["paragraph", "code"], [], ["list"]]
    assert "my_slip" in words(made)
    assert "my_loop" not in words(made)


def test_a_long_idea_is_never_cut_between_code_and_its_output_or_after_a_colon():
    long = "word " * 70
    made = deck(f"## A\n\n{long}\n\n{long}:\n\n{DERIVATION}", code("x = 1\n" * 8, "1\n" * 4))
    assert len(made) > 1
    assert not {page[0] for page in kinds(made)} & {"derivation", "output"}


@pytest.mark.parametrize(
    "cell",
    [
        "| Name | Meaning |\n|---|---|\n" + "".join(f"| item{i} | it |\n" for i in range(40)),
        "".join(f"- item{i}\n" for i in range(40)),
        code("".join(f"item{i} = 0\n" for i in range(40))),
    ],
    ids=["table", "list", "code"],
)
def test_what_is_longer_than_a_slide_goes_on_to_the_next_and_loses_nothing(cell):
    made = deck("## A", cell)
    assert len(made) > 1
    assert all(fits(slide.blocks) for slide in made)
    assert re.findall(r"item(\d+)", words(made)) == [str(i) for i in range(40)]
    assert words(made).count("Meaning") in (0, len(made))


def test_printed_text_stays_text_and_links_keep_only_their_words():
    (slide,) = deck("## A\n\nNext: [6. On](06_on.ipynb).", code("print(run)", "<b>Run</b>"))
    assert slide.blocks[0].html == "<p>Next: 6. On.</p>"
    assert "&lt;b&gt;Run" in slide.blocks[2].html


@pytest.mark.parametrize("chapter", chapters.notebooks(), ids=lambda path: path.stem)
def test_every_figure_question_and_bold_term_outside_the_exercises_is_on_a_slide(chapter):
    notebook = nbformat.read(chapter, 4)
    made = slides(notebook)
    shown, live_cells = words(made), [slide.live.cell for slide in made if slide.live]
    section = ""
    for index, cell in enumerate(notebook.cells):
        if cell.cell_type == "markdown":
            section = [section, *re.findall(r"^## (.*)", cell.source, re.MULTILINE)][-1]
            terms = re.findall(r"\*\*([\w ]+)\*\*", cell.source)
            assert section == "Exercises" or all(term in shown for term in terms)
        else:
            live = [output for output in cell.outputs if MARK in output.get("metadata", {})]
            assert live_cells.count(index) == len(live)


def test_mistakes_get_a_sentence(monkeypatch):
    with pytest.raises(SystemExit, match="There is no chapter 99"):
        cli.main(["lecture", "99"])
    monkeypatch.setitem(sys.modules, "voila", None)
    monkeypatch.delitem(sys.modules, "lrcore.course.lecture.serving", raising=False)
    with pytest.raises(SystemExit, match=r"needs voila.*\[lecture\]"):
        cli.main(["lecture", "5"])
