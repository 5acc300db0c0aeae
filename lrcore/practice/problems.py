"""The numeric answer to a problem that is worked on paper."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from numbers import Real
from typing import Any

import numpy as np

from lrcore.practice import history
from lrcore.practice.cards import Status, Verdict
from lrcore.practice.declaring import require, require_list, require_text
from lrcore.writing import with_and, written


@dataclass(frozen=True)
class Slip:
    """What to tell a student who gets this value. In a tuple, None stands for any number."""

    value: Any
    why: str
    id: str = ""  # what a student's record keeps; made from the value, unless given


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Problem:
    name: str
    answer: Any  # a number, or a tuple of them
    asks: str | Sequence[str] = "the answer"  # a label for each number
    decimals: int = 2
    slips: Sequence[Slip] = ()
    prompt: str = ""  # shown above the boxes; a chapter states its problem in the text instead
    tolerance: float | None = None  # absolute; unless given, under one in the last decimal place

    def __post_init__(self) -> None:
        owner, count = f"Problem {self.name!r}", len(self.labels)
        require_text(owner, name=self.name)
        require_list(owner, "asks", self.labels, str, "a label")
        require_list(owner, "slips", self.slips, Slip, "Slip(value, why)")
        places = isinstance(self.decimals, int) and self.decimals >= 0
        require(places, owner, "`decimals` must be a whole number, 0 or more")
        finite = [isinstance(x, Real) and math.isfinite(x) for x in _each(self.answer)]
        require(all(finite), owner, "`answer` must be a finite number, or a tuple of them")
        require(len(finite) == count, owner, "`asks` must give one label for each number")
        for slip in self.slips:
            fits = [x is None or isinstance(x, Real) for x in _each(slip.value)]
            require(fits == finite, owner, f"the slip {slip.value!r} needs {count} number(s)")

    @property
    def labels(self) -> list[str]:
        return _each(self.asks)

    @property
    def precision(self) -> str:
        if not self.decimals:
            return "to the nearest whole number"
        return f"to {self.decimals} decimal place{'s' * (self.decimals > 1)}"

    def check(self, *answers: Any) -> Verdict:
        """Judge one number, or typed text such as "−0.25" or "1/4", for each label."""
        typed = [str(answer).strip() for item in answers for answer in _each(item)]
        verdict = replace(self.judge(typed), kind="problem", name=self.name)
        history.add_verdict(self, verdict, answers=typed)
        return verdict

    def judge(self, typed: Sequence[str]) -> Verdict:
        """As `check`, but nothing goes into the student's record."""
        if len(typed) != len(self.labels) or not all(typed):
            return Verdict(Status.NOT_ATTEMPTED, f"Give a number for {with_and(self.labels)}.")
        values = [_number(text) for text in typed]
        for text, value in zip(typed, values, strict=True):
            if not math.isfinite(value):
                advice = "Write a number such as 0.25, −3 or 1/4, with no commas or units."
                return Verdict(Status.NOT_ATTEMPTED, f"`{text[:40]}` is not a number. {advice}")
        right = self._matches(values, self.answer)
        if all(right):
            shown = [written(x, self.decimals) for x in _each(self.answer)]
            results = [f"{label} = {x}" for label, x in zip(self.labels, shown, strict=True)]
            return Verdict(Status.RIGHT, f"{', '.join(results)}.")
        for slip in self.slips:
            if all(self._matches(values, slip.value)):
                return Verdict(Status.WRONG, slip.why, mistake=self.id_of(slip))
        wrong = [label for label, same in zip(self.labels, right, strict=True) if not same]
        advice = f"Go through your working for {with_and(wrong)} again, {self.precision}."
        return Verdict(Status.WRONG, f"{'The rest is right. ' * any(right)}{advice}")

    def id_of(self, slip: Slip) -> str:
        shown = ("any" if x is None else written(x, self.decimals) for x in _each(slip.value))
        return slip.id or ", ".join(shown)

    def _matches(self, values: list[float], targets: Any) -> list[bool]:
        def near(value: float, target: float) -> bool:
            if self.tolerance is not None:
                return abs(value - target) <= self.tolerance * (1 + 1e-9)
            return abs(round(value, self.decimals) - target) < 0.999 * 10.0**-self.decimals

        pairs = zip(values, _each(targets), strict=True)
        return [target is None or near(value, target) for value, target in pairs]

    def __repr__(self) -> str:
        return f"{self.prompt} Give {with_and(self.labels)}, {self.precision}.".lstrip()

    def _repr_mimebundle_(self, **_: Any) -> Any:
        from lrcore.practice.problem_view import ProblemView

        return ProblemView(self)._repr_mimebundle_()


def _each(value: Any) -> list[Any]:
    if isinstance(value, np.ndarray):
        return value.ravel().tolist()
    return list(value) if isinstance(value, tuple | list) else [value]


def _number(text: str) -> float:
    """The value of a decimal or a fraction, or NaN."""
    top, slash, bottom = text.replace("−", "-").partition("/")
    try:
        return float(top) / float(bottom if slash else 1)
    except ValueError, ZeroDivisionError:
        return math.nan
