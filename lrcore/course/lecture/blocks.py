"""The pieces that slides are made of, each with its HTML and an estimate of its height.

Lengths are pixels on a 1280 × 720 slide, and follow template/slides.css. The browser scales a
slide down by however much an estimate fell short.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import pairwise
from typing import TypeVar

WIDTH, HEIGHT = 1160, 590  # the room under the heading
GAP = 22  # between blocks
_LETTER_WIDTH = 0.47  # the mean for English in Arial, as a share of the type's size
_LINE_HEIGHT = 1.36

Row = TypeVar("Row")


class Kind(StrEnum):
    PARAGRAPH = "paragraph"
    FORMULA = "formula"
    DERIVATION = "derivation"
    LIST = "list"
    TABLE = "table"
    CODE = "code"
    OUTPUT = "output"


@dataclass(frozen=True)
class Block:
    kind: Kind
    html: str
    height: float
    text: str = ""  # of a paragraph, about as long as it will look


def text_height(text: str, size: float, width: float = WIDTH) -> float:
    """The height of `text` once it has wrapped."""
    return max(1, math.ceil(len(text) * size * _LETTER_WIDTH / width)) * size * _LINE_HEIGHT


def height_of(blocks: Sequence[Block]) -> float:
    return sum(block.height + GAP for block in blocks) - GAP


def in_parts(rows: Sequence[Row], block_of: Callable[[Sequence[Row]], Block]) -> list[Block]:
    """One block of all the rows or, if no slide could hold that, a few of nearly equal length."""
    for count in range(1, len(rows) + 1):
        cuts = [round(len(rows) * part / count) for part in range(count + 1)]
        parts = [block_of(rows[start:end]) for start, end in pairwise(cuts)]
        if all(part.height <= HEIGHT for part in parts):
            break
    return parts
