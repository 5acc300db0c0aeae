"""Carry a deck through Voilà: into a notebook for it to run, and out as the template's slides."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from html import escape
from typing import Any

from nbformat.v4 import new_code_cell

from lrcore.course.lecture import markup
from lrcore.course.lecture.deck import Block, Deck
from lrcore.stored import MARK, WIDGET_VIEW


def fill(notebook: Any, deck: Deck, handout: bool) -> Any:
    shown = "stills" if handout else "Demonstration"
    prelude = (
        "from lrcore.course.lecture.demonstration import "
        f"{shown} as _demonstrate, evaluate as _evaluate"
    )
    notebook.cells = [new_code_cell(source) for source in [prelude, *deck.code]]
    slides = zip(deck.slides, deck.addresses(), strict=True)
    notebook.metadata[MARK] = {
        "handout": handout,
        "style": deck.style,
        "slides": [asdict(slide) | {"address": address} for slide, address in slides],
    }
    return notebook


def slides(planned: Sequence[Any], outputs: Sequence[Any]) -> list[dict[str, Any]]:
    """The slides with their cells' outputs. An error in hidden code shows on the first, too."""
    _, *outputs = outputs
    made: list[dict[str, Any]] = []
    unseen, minute = set(range(len(outputs))), 0.0
    for slide in planned:
        blocks, notes = [], slide["notes"]
        for block in (Block(*block) for block in slide["blocks"]):
            if block.cell is None:
                blocks.append(block)
                continue
            if block.kind == "result":
                unseen.discard(block.cell)
            blocks += _blocks(outputs[block.cell])
        if minutes := slide["minutes"]:
            notes = f"<p><b>Minutes {minute:g} to {minute + minutes:g}</b></p>{notes}"
            minute += minutes
        made.append(dict(slide, blocks=blocks, notes=notes))
    errors = (o for cell in sorted(unseen) for o in outputs[cell] if o.output_type == "error")
    made[0]["blocks"] += markup.output_blocks(errors)
    return made


def _blocks(outputs: Sequence[Any]) -> Iterator[Block]:
    for output in outputs:
        if view := output.get("data", {}).get(WIDGET_VIEW):
            widget = json.dumps({"data": {WIDGET_VIEW: view}, "metadata": {}, "trusted": True})
            script = f'<script type="application/vnd.voila.cell-output+json">{widget}</script>'
            about = output.metadata.get(MARK, {})
            grid = "".join(f' data-{key}="{count}"' for key, count in about.get("grid", {}).items())
            cues = _cues(about.get("cues", []))
            yield Block("stand", f'<div class="live"{grid}>{script}</div>{cues}')
        else:
            yield from markup.output_blocks([output])


def _cues(cues: Sequence[str]) -> str:
    """An unseen mark for each press, and a list of them for the speaker."""
    marks = '<i class="cue"></i>' * len(cues)
    presses = "".join(f"<li>{escape(cue)}</li>" for cue in cues)
    return marks and marks + markup.aside(f"<p><b>Presses</b></p><ol>{presses}</ol>")
