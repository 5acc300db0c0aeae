"""A coding exercise, as its author declares it and as the student uses it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from lrcore.practice.cards import BLUE, Code, Hint, Verdict, card
from lrcore.practice.judging import Function, Mistake, judge
from lrcore.practice.source import header, standalone_source


@dataclass(eq=False, repr=False, kw_only=True)
class Exercise:
    """`check(your_function)` judges an attempt; `hint()` and `solution()` help when stuck."""

    name: str
    task: str
    answer: Function  # a right function; `solution()` shows its source
    cases: Sequence[tuple]  # ordinary inputs, each a tuple of arguments
    hints: Sequence[str]
    mistakes: Sequence[Mistake]
    edge_cases: Sequence[tuple] = ()  # tried in order, once the ordinary inputs pass
    planted_bug: Function | None = None  # what the student starts from, in a bug hunt
    observe: Function | None = None  # observe(function, *case) is compared, not function(*case)
    tolerance: float = 1e-6
    _last_hint: int = field(default=0, init=False)

    def check(self, function: Any) -> Verdict:
        """Not attempted, wrong or right, and why. Never raises, whatever the function does."""
        return judge(self, function)

    def hint(self, number: int | None = None) -> Hint:
        """The next hint, starting again after the last; or the hint with this number."""
        total = len(self.hints)
        if number is None:
            number = self._last_hint % total + 1
        elif not isinstance(number, int) or not 1 <= number <= total:
            raise ValueError(f"This exercise has hints 1 to {total}, not {number!r}.")
        self._last_hint = number
        return Hint(self.hints[number - 1], number, total)

    def solution(self) -> Code:
        """The function that attempts are compared with, ready to paste into a cell."""
        return Code(standalone_source(self.answer))

    def __repr__(self) -> str:
        return f"Exercise: {header(self.answer)}. {self.task}"

    def _repr_html_(self) -> str:
        return card(BLUE, "Exercise.", f"`{header(self.answer)}` {self.task}")
