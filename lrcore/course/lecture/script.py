"""Read the lines of a figure's block: how it opens, and what each press does to it."""

import ast
import re
from dataclasses import dataclass, field
from typing import Any

PLAY = "play"
_SECONDS = re.compile(r"(\d+(?:\.\d+)?) s")
_SETTING = re.compile(r"([A-Za-z_]\w*)=(.+)")


@dataclass(frozen=True)
class Cue:
    """One press: `moves` are presets, buttons, `PLAY` and settings, done in order."""

    text: str
    moves: tuple[str | dict[str, Any], ...] = ()
    seconds: float | None = None
    shows: str = ""  # words that the caption then holds


@dataclass
class Script:
    start: Cue = Cue("")
    cues: list[Cue] = field(default_factory=list)
    panels: list[str] | None = None  # None shows them all
    controls: list[str] | None = None


def read_script(text: str) -> Script:
    script = Script()
    for line in filter(str.strip, text.splitlines()):
        key, _, value = (part.strip() for part in line.partition(":"))
        if key == "next":
            script.cues.append(_cue(value))
        elif key == "start":
            script.start = _cue(value)
        elif key in ("panels", "controls"):
            setattr(script, key, _items(value, ","))
        else:
            raise ValueError(f"Begin {line.strip()!r} with start:, next:, panels: or controls:.")
    return script


def _cue(line: str) -> Cue:
    text, _, shows = (part.strip() for part in line.partition("->"))
    moves: list[str | dict[str, Any]] = []
    seconds = None
    for item in _items(text, ";"):
        if lasting := _SECONDS.fullmatch(item):
            seconds = float(lasting[1])
        elif setting := _SETTING.fullmatch(item):
            moves.append({setting[1]: _value(setting[2])})
        else:
            moves.append(item)
    return Cue(text, tuple(moves), seconds, shows)


def _value(text: str) -> Any:
    try:
        return ast.literal_eval(text)
    except SyntaxError, ValueError:
        raise ValueError(f"{text} is not a number, True, False or 'text in quotes'.") from None


def _items(text: str, separator: str) -> list[str]:
    return [item.strip() for item in text.split(separator) if item.strip()]
