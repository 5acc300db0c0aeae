"""A coding exercise, as its author declares it and as the student uses it."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from textwrap import dedent
from typing import Any

from lrcore.practice import history, source
from lrcore.practice.cards import BLUE, Code, Hint, Verdict, card
from lrcore.practice.declaring import require, require_list, require_text
from lrcore.practice.inspection import call_fault
from lrcore.practice.judging import Function, Mistake, judge


@dataclass(eq=False, repr=False, kw_only=True)
class Exercise:
    """`check(your_function)` judges an attempt; `hint()` and `solution()` help when stuck."""

    name: str
    task: str
    answer: Function  # a right function; `solution()` shows its source
    cases: Sequence[tuple]  # ordinary inputs, each a tuple of arguments
    title: str = ""
    called: str = ""  # the name of the student's function; "my_" and the answer's, unless given
    may_call: Sequence[Function] = ()  # what the student's cell imports for them
    hints: Sequence[str] = ()
    mistakes: Sequence[Mistake] = ()
    edge_cases: Sequence[tuple] = ()  # tried in order, once the ordinary inputs pass
    planted_bug: Function | None = None  # what the student starts from, in a bug hunt
    starter: str = ""  # what they start from, if neither that nor an empty function
    observe: Function | None = None  # observe(function, *case) is compared, not function(*case)
    tolerance: float = 1e-6
    _last_hint: int = field(default=0, init=False)

    def __post_init__(self) -> None:
        owner = f"Exercise {self.name!r}"
        require_text(owner, name=self.name, task=self.task)
        written = inspect.isfunction(self.answer) or inspect.isclass(self.answer)
        require(written, owner, "`answer` must be a function or class that is written in Python")
        for name in ("cases", "edge_cases"):
            arguments = "a tuple of arguments, such as `(2.0,)` for a single one"
            require_list(owner, name, getattr(self, name), tuple, arguments)
        require(self.cases, owner, "`cases` must hold at least one input")
        for case in () if self.observe else (*self.cases, *self.edge_cases):
            fault = call_fault(self.answer, case)
            require(not fault, owner, f"a case does not fit the answer's arguments: {fault}")
        require_list(owner, "hints", self.hints, str, "some text")
        require_list(owner, "mistakes", self.mistakes, Mistake, "Mistake(explanation, function)")
        require_list(owner, "may_call", self.may_call, Callable, "a function")
        own_name = self.answer.__name__.strip("_").replace("<lambda>", "function")
        prefix = "My" if inspect.isclass(self.answer) else "my_"
        self.called = self.called or prefix + own_name
        require(self.called.isidentifier(), owner, "`called` must be a name for a function")

    def check(self, function: Any) -> Verdict:
        """Not attempted, wrong or right, and why. Never raises, whatever the function does."""
        verdict = replace(judge(self, function), kind="exercise", name=self.name)
        history.add_verdict(self, verdict)
        return verdict

    def hint(self) -> Hint:
        """The next hint, starting again after the last."""
        total = len(self.hints)
        if not total:
            return Hint("Use `.solution()` to see a right answer.", 0, 0)
        self._last_hint = self._last_hint % total + 1
        return Hint(self.hints[self._last_hint - 1], self._last_hint, total)

    def solution(self) -> Code:
        """The function that attempts are compared with, ready to paste over the student's own."""
        written = source.definition(self.answer, self.called)
        return Code(source.standalone(written, source.namespace_of(self.answer)))

    @property
    def header(self) -> str:
        return source.header(self.answer, self.called)

    @property
    def starting_code(self) -> Code:
        """The definition that the student starts from."""
        if self.starter:
            return Code(dedent(self.starter).strip())
        if self.planted_bug:
            return Code(source.definition(self.planted_bug, self.called))
        return Code(source.stub(self.answer, self.called))

    @property
    def cell(self) -> Code:
        """For one of the course's exercises: the student's cell, which runs in a fresh kernel."""
        imports = ["import numpy as np", "from lrcore import practice"]
        imports += [source.import_line(function, function.__name__) for function in self.may_call]
        namespace = source.namespace_of(self.planted_bug or self.answer)
        code = source.standalone(self.starting_code, namespace, imports)
        return Code(f'{code}\n\n\npractice.exercise("{self.name}").check({self.called})')

    def __repr__(self) -> str:
        return f"Exercise: {self.header}. {self.task}"

    def _repr_html_(self) -> str:
        return card(BLUE, f"{self.title or 'Exercise'}.", self.task, self.starting_code)
