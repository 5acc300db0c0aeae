"""Turn code, and what it printed, into blocks."""

import math
from collections.abc import Sequence
from html import escape

from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from lrcore.course.lecture.blocks import WIDTH, Block, Kind, in_parts

_LARGEST, _SMALLEST = 25.0, 18.5  # at the smallest, a line of 100 characters fits
_LETTER_WIDTH, _LINE_HEIGHT = 0.603, 1.3
_FEW_LINES = 4
_ROOM, _PADDING = WIDTH - 40, 24


def listing(source: str) -> list[Block]:
    """Highlighted Python, in parts if it is longer than a slide."""
    source = source.replace("\n\n\n", "\n\n")
    formatter = HtmlFormatter(nowrap=True, noclasses=True, style="xcode")
    coloured = highlight(source, PythonLexer(stripnl=False), formatter)
    return _fixed_width(Kind.CODE, source, coloured)


def printout(text: str) -> list[Block]:
    text = text.strip("\n")
    return _fixed_width(Kind.OUTPUT, text, escape(text)) if text else []


def _fixed_width(kind: Kind, text: str, html: str) -> list[Block]:
    """Lines in the largest type at which the longest fits."""
    lengths = [max(1, len(line)) for line in text.split("\n")]
    size = min(_LARGEST, _ROOM / (_LETTER_WIDTH * max(lengths)))
    if size < _SMALLEST:  # it must wrap in any case
        size = _LARGEST if len(lengths) <= _FEW_LINES else _SMALLEST
    across = round(_ROOM / (_LETTER_WIDTH * size))

    def part(lines: Sequence[tuple[int, str]]) -> Block:
        rows = sum(math.ceil(length / across) for length, _ in lines)
        shown = "\n".join(line for _, line in lines).strip("\n")
        height = rows * size * _LINE_HEIGHT + _PADDING
        return Block(kind, f'<pre style="font-size:{size:.1f}px">{shown}</pre>', height)

    return in_parts(list(zip(lengths, html.split("\n"), strict=False)), part)
