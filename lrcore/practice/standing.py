"""Where a student stands: what they have done in each chapter, and what comes next."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import quote

from lrcore.contents import CHAPTERS, Chapter
from lrcore.practice import history
from lrcore.practice.cards import BLUE, NOT_LATEX, card
from lrcore.practice.discovery import KINDS, declared_in
from lrcore.record import Record
from lrcore.stored import MARK

NO_RECORD = "Run this cell in JupyterLab to see how far you have come, and what to do next."
_CALL = re.compile(rf"""practice\.({"|".join(KINDS)})\(["']([^"']+)["']\)""")


@dataclass(frozen=True)
class Item:
    """A question, problem or exercise, and what the student has done about it."""

    chapter: Chapter
    kind: str
    declared: Any
    attempts: Sequence[history.Attempt]
    cell: str = ""  # its id in the student's notebook
    deeper: bool = False

    @property
    def done(self) -> bool:
        """A prediction is done once it is made, rightly or wrongly."""
        return any(attempt.right or self.kind == "question" for attempt in self.attempts)

    @property
    def link(self) -> str:
        return self.chapter.notebook + (f"#cell-id={quote(self.cell)}" if self.cell else "")

    @property
    def words(self) -> str:
        if self.kind == "exercise":
            return f"the exercise “{self.declared.title or self.declared.name}”"
        return f"a {self.kind}"


def items_of(chapter: Chapter, record: Record) -> list[Item]:
    """In the order of the student's notebook. What that lacks comes last, as optional."""
    places = _places(record.folder / chapter.notebook) if record.folder else {}
    declared = {(kind, item.name): item for kind in KINDS for item in declared_in(chapter, kind)}
    return [
        Item(chapter, key[0], declared[key], history.attempts(*key, record), *place)
        for key in dict.fromkeys([*places, *declared])
        if key in declared
        for place in [places.get(key, ("", bool(places)))]
    ]


def _places(notebook: Path) -> dict[tuple[str, str], tuple[str, bool]]:
    """By kind and name: the cell's id, and whether it is in a section that goes deeper."""
    places: dict[tuple[str, str], tuple[str, bool]] = {}
    try:
        for cell in json.loads(notebook.read_bytes())["cells"]:
            place = str(cell.get("id", "")), "deeper" in cell["metadata"].get("tags", [])
            calls = _CALL.findall("".join(cell["source"])) if cell["cell_type"] == "code" else []
            for key in calls:
                places.setdefault(key, place)
    except OSError, ValueError, KeyError, TypeError, AttributeError:
        return {}
    return places


class Progress:
    """A table with a row for each chapter, under a link to the next thing to do."""

    def __init__(self, record: Record) -> None:
        self.kept = record.folder is not None
        self.chapters = {chapter: items_of(chapter, record) for chapter in CHAPTERS}

    @property
    def next(self) -> Item | None:
        """The first thing left in the chapter last worked on, or else in those that follow it."""
        items = [item for items in self.chapters.values() for item in items]
        worked = [
            (attempt.time, item.chapter.number)
            for item in items
            for attempt in item.attempts
            if not attempt.review
        ]
        _, last = max(worked, default=(0, 0))
        return _first_left(sorted(items, key=lambda item: item.chapter.number < last))

    def __repr__(self) -> str:
        if not self.kept:
            return NO_RECORD
        rows = [
            f"{chapter.heading}: " + ", ".join(f"{k.lower()} {n}" for k, n in counts.items() if n)
            for chapter, items in self.chapters.items()
            if any((counts := _counts(items)).values())
        ]
        return "\n".join([self._headline(), *rows])

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        html = self._html() if self.kept else card(BLUE, "Your progress.", NO_RECORD)
        mark = {"kind": "progress", "name": None}
        return {"text/plain": repr(self), "text/html": html}, {MARK: mark}

    def _headline(self) -> str:
        if item := self.next:
            return f"Next: {item.words} in chapter {item.chapter.number}."
        return "You have finished the core of every chapter."

    def _html(self) -> str:
        rows = [_row("th", ["Chapter", *_counts([]), ""])]
        for chapter, items in self.chapters.items():
            left = _first_left(items)
            begun = any(item.attempts for item in items)
            state = "" if not begun else _link(left.link, "Carry on") if left else "✓ Finished"
            title = _link(chapter.notebook, chapter.heading)
            rows.append(_row("td", [title, *_counts(items).values(), state]))
        headline = _link(item.link, self._headline()) if (item := self.next) else self._headline()
        table = f"<table>{''.join(rows)}</table>"
        advice = "When you come back to a chapter, choose Run ▸ Run All Cells first."
        return f'<div class="{NOT_LATEX}"><p><strong>{headline}</strong> {advice}</p>{table}</div>'


def _first_left(items: Sequence[Item]) -> Item | None:
    return next((item for item in items if not item.done and not item.deeper), None)


def _counts(items: Sequence[Item]) -> dict[str, str]:
    core = [item for item in items if not item.deeper]
    groups = {f"{kind.title()}s": [item for item in core if item.kind == kind] for kind in KINDS}
    groups["Going deeper"] = [item for item in items if item.deeper]
    return {
        heading: f"{sum(item.done for item in group)} of {len(group)}" if group else ""
        for heading, group in groups.items()
    }


def _link(address: str, words: str) -> str:
    return f'<a href="{escape(address)}">{escape(words)}</a>'


def _row(tag: str, cells: Sequence[str]) -> str:
    inside = "".join(f'<{tag} style="text-align:left">{cell}</{tag}>' for cell in cells)
    return f"<tr>{inside}</tr>"
