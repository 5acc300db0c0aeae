"""Turn a Markdown cell into headings and blocks."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import escape

from nbconvert.filters.markdown_mistune import markdown2html_mistune

from lrcore.course.lecture.blocks import WIDTH, Block, Kind, in_parts, text_height
from lrcore.course.lecture.code import listing

_TEXT_SIZE, _TABLE_SIZE = 30, 25
_SET_APART = re.compile(r"(^```.*?^```|^\$\$.*?\$\$|^#+ [^\n]*)", re.DOTALL | re.MULTILINE)
_ITEM_START = re.compile(r"^(?=(?:[-*]|\d+\.) )", re.MULTILINE)
_LINK = re.compile(r"\[([^\]]+)\]\((?:[^)\s]*\.(?:ipynb|md)|https?:|#)[^)\s]*\)")
_INNER_ROWS = re.compile(r"\\begin\{(\w?matrix|cases)\}.*?\\end\{\1\}", re.DOTALL)
_TALL = re.compile(r"\\(d?frac|sum|prod|int|underbrace)")


@dataclass(frozen=True)
class Heading:
    level: int
    html: str


def read_markdown(source: str) -> Iterator[Heading | Block]:
    for piece in _pieces(source):
        if piece.startswith("#"):
            marks, words = piece.split(" ", 1)
            html = _html(f"<span>{words}</span>")  # in a span, "5. Descent" is not a list
            yield Heading(len(marks), re.sub(r"</?(p|span)>", "", html))
        elif piece.startswith("```"):
            yield from listing("\n".join(piece.splitlines()[1:-1]))
        elif piece.startswith("$$"):
            yield _formula(piece)
        elif piece.startswith("|"):
            yield from _table(piece)
        elif _ITEM_START.match(piece):
            yield from in_parts(_ITEM_START.split(piece)[1:], _list)
        else:
            text = _as_it_looks(piece)
            yield Block(Kind.PARAGRAPH, _html(piece), text_height(text, _TEXT_SIZE), text)


def _pieces(source: str) -> Iterator[str]:
    for index, part in enumerate(_SET_APART.split(source)):
        pieces = [part] if index % 2 else re.split(r"\n\s*\n", part)
        yield from filter(None, map(str.strip, pieces))


def _html(markdown: str) -> str:
    """Links keep only their words: a stray click must not leave the lecture."""
    return markdown2html_mistune(_LINK.sub(r"\1", markdown)).strip()


def _as_it_looks(markdown: str) -> str:
    """Text of about the typeset length: a LaTeX command is one wide symbol, and marks are none."""
    return re.sub(r"[*`${}^_]", "", re.sub(r"\\[a-zA-Z]+", "mm", _LINK.sub(r"\1", markdown)))


def _formula(latex: str) -> Block:
    inner_lines = [match[0].count(r"\\") for match in _INNER_ROWS.finditer(latex)]
    rows = _INNER_ROWS.sub("", latex).split(r"\\")
    height = sum(80 if _TALL.search(row) else 48 for row in rows) + 42 * max(inner_lines, default=0)
    kind = Kind.DERIVATION if r"\begin{aligned}" in latex and len(rows) > 1 else Kind.FORMULA
    return Block(kind, escape(latex, quote=False), height)


def _list(items: Sequence[str]) -> Block:
    height = sum(text_height(_as_it_looks(item), _TEXT_SIZE, WIDTH - 40) + 12 for item in items)
    return Block(Kind.LIST, _html("".join(items)), height)


def _table(markdown: str) -> list[Block]:
    """A long table goes on over several slides, each with the header."""
    header, rule, *body = markdown.splitlines()

    def part(rows: Sequence[str]) -> Block:
        cells = [_as_it_looks(row).strip("| ").split("|") for row in [header, *rows]]
        longest = [max(map(len, column)) + 1 for column in zip(*cells, strict=False)]
        widths = [(WIDTH - 32 * len(longest)) * length / sum(longest) for length in longest]
        height = sum(
            max(text_height(c, _TABLE_SIZE, w) for c, w in zip(row, widths, strict=False)) + 15
            for row in cells
        )
        return Block(Kind.TABLE, _html("\n".join([header, rule, *rows])), height)

    return in_parts(body, part)
