"""Turn a chapter's notebook into the one that Sphinx reads: run, with its figures recorded."""

import re
from itertools import pairwise
from pathlib import Path
from typing import Any

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell

from lrcore import practice
from lrcore.course.running import run
from lrcore.practice.cards import prose

_CHECKED = re.compile(r"""\bexercise\(\s*["']([^"']+)["']\s*\)\s*\.check\(""")
_QUESTION = re.compile(r"practice\.question\([^()]*\)")
_ANSWERS = re.compile(r"#+ Answers$", re.MULTILINE)
_FOLD = '<details class="lrcore-help"><summary>{}</summary>\n\n'
_READING_NOTE = (
    '<p class="lrcore-note">This is the book. To run a cell, press a button or click in a figure, '
    'use <a href="index.html#the-notebooks">the chapter’s notebook</a>.</p>'
)


def write_chapter(chapter: Path, source: Path, site: Path, stops: int) -> str:
    """Write the chapter to `source` and its frames to `site`, and return its name."""
    notebook = nbformat.read(chapter, 4)
    recorder = new_code_cell(
        "from lrcore.course.book.recording import record_figures\n"
        f"record_figures({str(site)!r}, {chapter.stem!r}, {stops})\n"
        "del record_figures"
    )
    notebook.cells.insert(0, recorder)
    run(notebook, chapter.name)
    _, opening, *rest = notebook.cells
    opening.source = opening.source.replace("\n", f"\n\n{_READING_NOTE}\n\n", 1)  # below the title
    notebook.cells = [opening, *(part for cell in rest for part in _for_reading(cell))]
    _fold_answers(notebook.cells)
    nbformat.write(notebook, source / chapter.name)
    return chapter.stem


def _for_reading(cell: Any) -> list[Any]:
    """A question loses its code. An exercise swaps its stub's verdict for hints and a solution."""
    if cell.cell_type != "code":
        return [cell]
    if _QUESTION.fullmatch(cell.source):
        cell.metadata.tags = ["remove-input"]
    names = _CHECKED.findall(cell.source)
    if names:
        cell.outputs = []
    return [cell, *(new_markdown_cell(_help(practice.exercise(name))) for name in names)]


def _help(exercise: practice.Exercise) -> str:
    folds = {f"Hint {n}": f"<p>{prose(hint)}</p>" for n, hint in enumerate(exercise.hints, 1)}
    folds["Solution"] = f"```python\n{exercise.solution()}\n```"
    return "".join(
        f"{_FOLD.format(label)}{body}\n\n</details>\n\n" for label, body in folds.items()
    )


def _fold_answers(cells: list[Any]) -> None:
    """Fold away each section that is headed "Answers", as far as the next heading."""
    headed = [i for i, c in enumerate(cells) if c.cell_type == "markdown" and c.source[:1] == "#"]
    for start, end in reversed(list(pairwise([*headed, len(cells)]))):
        if heading := _ANSWERS.match(cells[start].source):
            cells[start].source = _FOLD.format("Answers") + cells[start].source[heading.end() :]
            cells.insert(end, new_markdown_cell("</details>"))
