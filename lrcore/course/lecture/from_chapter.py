"""Make slides of a built chapter: one for each Markdown cell, with the code that follows it."""

import ast
from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path
from typing import Any

import nbformat

from lrcore.course.chapters import cell_text, is_for_notebook
from lrcore.course.lecture import markup
from lrcore.course.lecture.deck import Block, Deck
from lrcore.course.lecture.questions import add_question
from lrcore.stored import MARK


def read_chapter(path: Path) -> Deck:
    deck = Deck(style="chapter")
    cells, in_work = nbformat.read(path, 4).cells, False
    for cell, following in zip_longest(cells, cells[1:]):
        live = _live_output(cell)
        if cell.cell_type == "markdown":
            in_work = _is_work(cell)
            if not (in_work or is_for_notebook(cell) or cell.id == "time"):
                _add_text(deck, cell, introduces_work=bool(following) and _is_work(following))
        elif in_work or is_for_notebook(cell) or live.get("kind") in ("exercise", "problem"):
            deck.run(cell.source)
        elif live.get("kind") == "question":
            add_question(deck, live["name"])
        elif live.get("kind") == "figure":
            deck.add(cell_blocks(cell))
            deck.add_figure(live["name"], _ending_in_demonstration(cell.source))
        else:
            deck.run(cell.source)
            deck.add(cell_blocks(cell))
    deck.slides = [slide for slide in deck.slides if slide.blocks or slide.layout == "title"]
    return deck


def cell_blocks(cell: Any) -> Iterator[Block]:
    """A cell's text without its headings, or its code with the stored outputs that are not live."""
    if cell.cell_type == "markdown":
        nodes = markup.parse(cell_text(cell))
        yield from (markup.block_of(node) for node in nodes if node.type != "heading")
        return
    if _is_worth_showing(cell):
        yield Block("code", markup.listing(cell.source))
    yield from markup.output_blocks(o for o in cell.outputs if MARK not in o.get("metadata", {}))


def _add_text(deck: Deck, cell: Any, introduces_work: bool) -> None:
    nodes = markup.parse(cell_text(cell))
    if introduces_work and nodes and nodes[0].type == "heading":
        nodes = nodes[:1]  # the rest says how to do that work
    deck.start(deck.heading)
    for index, node in enumerate(nodes):
        if node.type == "heading":
            deck.start(markup.html_of(node.children), "title" if node.tag == "h1" else "text")
        else:
            deck.add([markup.block_of(node)])
            deck.slides[-1].follows |= index == 0


def _is_work(cell: Any) -> bool:
    """Whether this sets or solves an exercise or a problem, which students do by themselves."""
    tags = cell.metadata.get("tags", [])
    return cell.id.startswith("task-") or "problem" in tags or "solution" in tags


def _live_output(cell: Any) -> dict[str, str]:
    """The kind and name of the live part that a cell ends with, if it has one."""
    outputs = cell.get("outputs") or [{}]
    return outputs[-1].get("metadata", {}).get(MARK, {})


def _is_worth_showing(cell: Any) -> bool:
    """Not so for imports, nor for a lone call that fetches a figure or a listing."""
    try:
        statements = ast.parse(cell.source).body
    except SyntaxError:  # IPython's magics
        return True
    work = [s for s in statements if not isinstance(s, ast.Import | ast.ImportFrom)]
    fetches = _live_output(cell) or any("text/markdown" in o.get("data", {}) for o in cell.outputs)
    lines = [line for s in work for line in ast.unparse(s).splitlines() if not line.isidentifier()]
    return bool(work) and not (fetches and len(lines) <= 1)


def _ending_in_demonstration(source: str) -> str:
    *earlier, last = map(ast.unparse, ast.parse(source).body)
    return "\n".join([*earlier, f"_demonstrate({last})"])
