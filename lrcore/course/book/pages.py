"""Turn the chapters' notebooks into the ones that Sphinx reads, and write the index."""

import re
from collections.abc import Collection, Sequence
from itertools import groupby
from pathlib import Path
from typing import Any
from urllib.parse import quote

import nbformat
from nbformat.v4 import new_code_cell, new_output

from lrcore import practice
from lrcore.contents import CHAPTERS
from lrcore.course.book.templates import render
from lrcore.course.chapters import cell_text, is_for_notebook
from lrcore.course.running import run
from lrcore.stored import MARK

_CHAPTER_LINK = re.compile(r"\[([^\]]*)\]\((\w+)\.ipynb[^)]*\)")
_COURSE = {chapter.stem: chapter for chapter in CHAPTERS}


def for_the_book(notebook: Any, stems: Collection[str] = _COURSE) -> Any:
    """The notebook in the book's wording, with no outputs. The book has the chapters `stems`."""

    def link(found: re.Match[str]) -> str:
        return found[1] if found[2] in _COURSE and found[2] not in stems else found[0]

    notebook.cells = [cell for cell in notebook.cells if not is_for_notebook(cell)]
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs = []
            continue
        text = cell_text(cell)
        for name, kinds in cell.pop("attachments", {}).items():
            kind, content = next(iter(kinds.items()))
            for written in (name, quote(name)):
                text = text.replace(f"attachment:{written}", f"data:{kind};base64,{content}")
        cell.source = _CHAPTER_LINK.sub(link, text)
    return notebook


def write_text(chapters: Sequence[Path], source: Path, runnable: bool) -> None:
    """Write the index, and every chapter as it is before it has been run."""
    source.mkdir()
    stems = [path.stem for path in chapters]
    (source / "index.md").write_text(_index(stems, runnable), encoding="utf-8")
    for path in chapters:
        nbformat.write(for_the_book(nbformat.read(path, 4), stems), source / path.name)


def add_outputs(page: Path, site: Path, stops: int, runnable: bool) -> None:
    """Run a chapter that `write_text` wrote. Its figures' frames go to `site`."""
    notebook = nbformat.read(page, 4)
    setup = new_code_cell(
        "from lrcore.course.book.outputs import show_for_the_book\n"
        f"show_for_the_book({str(site)!r}, {page.stem!r}, {stops}, {runnable})\n"
        "del show_for_the_book"
    )
    notebook.cells.insert(0, setup)
    run(notebook, page.name)
    del notebook.cells[0]
    for cell in notebook.cells:
        _present(cell, runnable)
    nbformat.write(notebook, page)


def _present(cell: Any, runnable: bool) -> None:
    """A question or a problem loses its code, and an exercise gains an editor and its help."""
    exercises = {exercise.name: exercise for exercise in practice.all_exercises()}
    for output in cell.get("outputs", []):
        match output.get("metadata", {}).get(MARK):
            case {"kind": "question" | "problem"}:
                cell.metadata.tags = ["remove-input"]
            case {"kind": "progress" | "review"}:
                cell.metadata.tags = ["remove-cell"]
            case {"kind": "exercise", "name": name} if name in exercises:
                html = _exercise(exercises[name], cell.source, runnable)
                cell.outputs = [new_output("display_data", {"text/html": html})]
                cell.metadata.tags = ["remove-input"]


def _exercise(exercise: practice.Exercise, code: str, runnable: bool) -> str:
    needs_more = "sklearn" in exercise.solution() + code
    return render("exercise", exercise=exercise, code=code, runnable=runnable, needs=needs_more)


def _index(stems: Sequence[str], runnable: bool) -> str:
    def part(stem: str) -> str:
        return _COURSE[stem].part if stem in _COURSE else "More"

    text = Path(__file__).with_name("site").joinpath("index.md").read_text(encoding="utf-8")
    parts = []
    for name, group in groupby(sorted(stems, key=lambda stem: stem not in _COURSE), part):
        among = list(group)
        asks = [_COURSE[stem].question if stem in _COURSE else "" for stem in among]
        rows = [
            f"- [](<{s}.ipynb>) *{q}*".removesuffix(" **") for s, q in zip(among, asks, strict=True)
        ]
        tree = ["```{toctree}", ":hidden:", f":caption: {name}", "", *among, "```"]
        parts += [f"## {name}", "", *rows, "", *tree, ""]
    checked = "write the exercises and have them checked" if runnable else "work the exercises"
    return text.format(parts="\n".join(parts), exercises=checked)
