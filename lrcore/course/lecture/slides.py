"""Decide what goes on each slide of a chapter."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from lrcore.course.lecture.blocks import HEIGHT, Block, Kind, height_of, text_height
from lrcore.course.lecture.outputs import LivePart, read_code
from lrcore.course.lecture.paging import pages
from lrcore.course.lecture.prose import read_markdown

_LEFT_OUT = "Exercises"
_REMARK_HEIGHT = 130  # three lines
_STATEMENT_HEIGHT = 320  # so few words are set in larger type
_FIGURE_WIDTH, _FIGURE_HEIGHT = 1220, 620  # a figure's slide has narrower margins
_LEAD_SIZE = 22  # of the type above a figure
_CONTROLS_AND_CAPTION = 130  # their usual height
_LEAST_ZOOM_UNDER_TEXT = 1.07


@dataclass(frozen=True)
class Slide:
    layout: str  # "title", "text", "statement", "question" or "figure"
    heading: str
    blocks: list[Block]
    live: LivePart | None = None


@dataclass
class _Idea:
    """A Markdown cell and the code that follows it, as far as a figure or a question."""

    heading: str
    blocks: list[Block] = field(default_factory=list)
    live: LivePart | None = None
    is_title: bool = False


def slides(notebook: Any) -> list[Slide]:
    """The slides of a built chapter, in order."""
    ideas = [idea for idea in _ideas(notebook) if _belongs_in_lecture(idea)]
    return [slide for idea in _with_remarks_joined(ideas) for slide in _slides_of(idea)]


def _ideas(notebook: Any) -> Iterator[_Idea]:
    idea, section = _Idea(""), ""
    for index, cell in enumerate(notebook.cells):
        if cell.cell_type == "markdown":
            yield idea
            idea = _Idea(idea.heading)
            for part in read_markdown(cell.source):
                if isinstance(part, Block):
                    idea.blocks.append(part)
                    continue
                yield idea
                section = part.html if part.level <= 2 else section
                heading = section if part.level <= 2 else f"{section} · {part.html}"
                idea = _Idea(heading, is_title=part.level == 1)
        elif cell.cell_type == "code":
            for piece in read_code(cell, index):
                if idea.live or idea.is_title:
                    yield idea
                    idea = _Idea(idea.heading)
                if isinstance(piece, Block):
                    idea.blocks.append(piece)
                else:
                    idea.live = piece
    yield idea


def _belongs_in_lecture(idea: _Idea) -> bool:
    """Of the exercises, only those that end in a figure have anything to show a room."""
    if idea.heading.partition(" · ")[0] == _LEFT_OUT:
        return idea.live is not None
    return bool(idea.blocks or idea.live or idea.is_title)


def _with_remarks_joined(ideas: Sequence[_Idea]) -> list[_Idea]:
    """A few words about what some code printed stay with that code, if there is room."""
    joined = list(ideas[:1])
    for idea in ideas[1:]:
        last = joined[-1]
        if _is_remark_on(last, idea) and height_of(last.blocks + idea.blocks) <= HEIGHT:
            joined[-1] = _Idea(last.heading, last.blocks + idea.blocks, idea.live)
        else:
            joined.append(idea)
    return joined


def _is_remark_on(last: _Idea, idea: _Idea) -> bool:
    follows_code = not last.live and any(
        b.kind in (Kind.CODE, Kind.OUTPUT) for b in last.blocks[-1:]
    )
    is_brief = height_of(idea.blocks) <= _REMARK_HEIGHT and _is_only_words(idea.blocks)
    leads_to_figure = idea.live is not None and not idea.live.is_question
    return idea.heading == last.heading and follows_code and is_brief and not leads_to_figure


def _is_only_words(blocks: Sequence[Block]) -> bool:
    return all(block.kind is Kind.PARAGRAPH for block in blocks)


def _slides_of(idea: _Idea) -> Iterator[Slide]:
    if idea.is_title:
        first, *rest = pages(idea.blocks) or [[]]
        yield Slide("title", idea.heading, first)
        yield from (Slide("text", idea.heading, page) for page in rest)
        return
    live, blocks = idea.live, idea.blocks
    lead = _lead(blocks, live) if live and not live.is_question else []
    for page in pages(blocks[: len(blocks) - len(lead)]):
        is_statement = _is_only_words(page) and height_of(page) <= _STATEMENT_HEIGHT
        yield Slide("statement" if is_statement else "text", idea.heading, page)
    if live and live.is_question:
        yield Slide("question", idea.heading, [], live)
    elif live:
        yield Slide("figure", idea.heading, lead, live)


def _lead(blocks: list[Block], figure: LivePart) -> list[Block]:
    """As many of the closing paragraphs as can stand above a figure and leave it large."""
    endings = (blocks[start:] for start in range(len(blocks)))
    fitting = (
        e for e in endings if _is_only_words(e) and _zoom(e, figure) >= _LEAST_ZOOM_UNDER_TEXT
    )
    return next(fitting, [])


def _zoom(lead: Sequence[Block], figure: LivePart) -> float:
    words = sum(text_height(block.text, _LEAD_SIZE, _FIGURE_WIDTH) + 6 for block in lead)
    return (_FIGURE_HEIGHT - words) / (figure.picture_height + _CONTROLS_AND_CAPTION)
