"""A prediction question, as its author declares it."""

from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256
from typing import NamedTuple


class Choice(NamedTuple):
    text: str
    why: str  # why this particular answer is right or wrong


@dataclass(frozen=True, kw_only=True)
class Question:
    name: str
    prompt: str
    right: Choice
    wrong: Sequence[Choice]
    figure: str  # its name in lrcore.figures.catalog()
    control: str  # its key in that figure's controls
    try_it: str  # one sentence: what to do with the control, and what to watch

    @property
    def choices(self) -> list[Choice]:
        """Shuffled, but the same on every run, so that a class can talk about "answer B"."""

        def position(choice: Choice) -> bytes:
            return sha256(f"{self.name}: {choice.text}".encode()).digest()

        return sorted([self.right, *self.wrong], key=position)
