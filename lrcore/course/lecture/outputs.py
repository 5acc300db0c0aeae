"""Turn a code cell, with the outputs that its notebook stores, into blocks and live parts."""

import ast
import base64
import io
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from PIL import Image

from lrcore.course.lecture.blocks import Block, Kind
from lrcore.course.lecture.code import listing, printout
from lrcore.course.lecture.prose import read_markdown
from lrcore.stored import MARK, WIDGET_VIEW

_TABLE_ROW, _TABLE_NOTE = 45, 60


@dataclass(frozen=True)
class LivePart:
    """A figure or question, which only the running kernel can supply."""

    cell: int
    place: int  # among the widgets that its cell shows
    is_question: bool
    picture_height: float


def read_code(cell: Any, index: int) -> Iterator[Block | LivePart]:
    if _is_worth_showing(cell):
        yield from listing(cell.source)
    place = 0
    for output in cell.outputs:
        if _is_live(output):
            is_question = "lrcore-question" in output.data.get("text/html", "")
            yield LivePart(index, place, is_question, _picture_height(output))
            place += 1
        else:
            yield from _still(output)


def _is_live(output: Any) -> bool:
    return MARK in output.get("metadata", {}) or WIDGET_VIEW in output.get("data", {})


def _is_worth_showing(cell: Any) -> bool:
    """Not so for imports, nor for a lone call that fetches a figure, a question or a listing."""
    try:
        statements = ast.parse(cell.source).body
    except SyntaxError:  # IPython's magics
        return True
    work = [s for s in statements if not isinstance(s, ast.Import | ast.ImportFrom)]
    fetches = any(_is_live(o) or "text/markdown" in o.get("data", {}) for o in cell.outputs)
    is_lone_call = len(work) == 1 and work[0].lineno == work[0].end_lineno
    return bool(work) and not (fetches and is_lone_call)


def _picture_height(output: Any) -> float:
    if "image/png" not in output.data:
        return 0
    picture = Image.open(io.BytesIO(base64.b64decode(output.data["image/png"])))
    shown_width = output.metadata["image/png"]["width"]
    return picture.height * shown_width / picture.width


def _still(output: Any) -> list[Block]:
    data = output.get("data", {"text/plain": output.get("text", "")})
    if "text/markdown" in data:
        return [part for part in read_markdown(data["text/markdown"]) if isinstance(part, Block)]
    if "image/png" in data:
        return [Block(Kind.OUTPUT, f'<img src="data:image/png;base64,{data["image/png"]}">', 400)]
    if "<table" in (html := data.get("text/html", "")):
        height = html.count("<tr") * _TABLE_ROW + html.count("<p>") * _TABLE_NOTE
        return [Block(Kind.OUTPUT, html, height)]
    return printout(data.get("text/plain", ""))
