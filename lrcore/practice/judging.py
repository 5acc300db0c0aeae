"""Judge a function by what it does, and recognise the known ways of getting it wrong."""

import inspect
import re
import time
from collections.abc import Callable, Iterator
from functools import partial
from textwrap import fill
from typing import TYPE_CHECKING, Any

import numpy as np

from lrcore.practice import inspection, repairs, symptoms
from lrcore.practice.cards import Status, Verdict
from lrcore.practice.declaring import require, require_text
from lrcore.practice.running import Outcome, run
from lrcore.practice.symptoms import Comparison, Symptom
from lrcore.practice.values import Opaque, agree, opaque_parts, show, snapshot
from lrcore.writing import with_and

if TYPE_CHECKING:
    from lrcore.practice.exercises import Exercise

Function = Callable[..., Any]

_REPAIR_SECONDS = 2.0  # to look for one edit that makes a wrong function right


class Mistake:
    """What to tell a student whose function behaves like any of these wrong functions."""

    def __init__(self, explanation: str, *functions: Function, id: str = "") -> None:
        require_text("A Mistake", explanation=explanation)
        runnable = functions and all(map(callable, functions))
        require(runnable, f"Mistake {explanation!r}", "give one or more wrong functions after it")
        self.explanation = explanation
        self.functions = functions
        self.id = id or "-".join(re.findall(r"\w+", explanation.lower())[:8])


def judge(exercise: Exercise, function: Any) -> Verdict:
    """Try the ordinary inputs, smallest first, and then the edge cases."""
    if not callable(function):
        name = exercise.called
        words = (
            f"`check` needs your function itself, but was given a value of type "
            f"{type(function).__name__}. Write `check({name})`, with no brackets after `{name}`."
        )
        return _wrong(Symptom("not-a-function", words))
    if not exercise.observe and (fault := inspection.call_fault(function, exercise.cases[0])):
        words = f"Your function must take the same arguments as `{exercise.header}`: {fault}."
        return _wrong(Symptom("arguments", words))
    return _Attempt(exercise, function).verdict()


class _Attempt:
    """One function against one exercise. Inputs go by their index, and outcomes are kept."""

    def __init__(self, exercise: Exercise, function: Function) -> None:
        self.exercise, self.function = exercise, function
        self.cases = [*sorted(exercise.cases, key=_size), *exercise.edge_cases]
        self.ordinary = range(len(exercise.cases))
        self._outcomes: dict[tuple[int, int], Outcome] = {}

    def outcome(self, function: Function, index: int) -> Outcome:
        if (key := (id(function), index)) not in self._outcomes:
            self._outcomes[key] = self._run(function, index)
        return self._outcomes[key]

    def _run(self, function: Function, index: int, seconds: float | None = None) -> Outcome:
        if observe := self.exercise.observe:
            function = partial(_observed, observe, function)
        return run(function, self.cases[index], seconds)

    def got(self, index: int) -> Outcome:
        return self.outcome(self.function, index)

    def expected(self, index: int) -> Outcome:
        return self.outcome(self.exercise.answer, index)

    def verdict(self) -> Verdict:
        for index in range(len(self.cases)):
            if fault := self._own_fault(index):
                words = f"This exercise cannot be checked here, as its own answer {fault}"
                return Verdict(Status.NOT_ATTEMPTED, words)
            if not self._alike(self.got(index), self.expected(index)):
                return self._diagnosis(index)
        if borrowed := self._does_the_job(self.got) - self._does_the_job(self.expected):
            words = (
                f"Your function calls lrcore's own `{min(borrowed)}`, which does the whole job. "
                "Take that call out, and write the steps yourself."
            )
            return _wrong(Symptom("library-call", words))
        inputs = f"all {len(self.cases)} inputs" if len(self.cases) > 1 else "the one input"
        praise = f"Your function gives the expected answer on {inputs}."
        if any(self.got(index).changed_arguments for index in range(len(self.cases))):
            praise += (
                " It also changes an argument in place, which would alter your own data:"
                " write `a = a - b` rather than `a -= b`, or work on a copy."
            )
        return Verdict(Status.RIGHT, praise)

    def _own_fault(self, index: int) -> str:
        """Why comparing with the exercise's answer would pass anything, or fail everything."""
        answer, expected = self.exercise.answer, self.expected(index)
        advice = "Its author can use `observe` to say what is compared."
        if expected.error:
            return f"fails. {expected.error_text}"
        if opaque := next(opaque_parts(expected.value), None):
            return f"returns {opaque.description}, which cannot be compared. {advice}"
        if all(self.expected(other).value is None for other in range(len(self.cases))):
            return f"returns nothing. {advice}"
        if not self._alike(self.got(index), expected) and not self._repeats(answer, index):
            return f"changes from one call to the next. {advice}"
        return ""

    def _repeats(self, function: Function, index: int) -> bool:
        return self._alike(self.outcome(function, index), self._run(function, index))

    def _does_the_job(self, outcome: Callable[[int], Outcome]) -> set[str]:
        """The lrcore functions that always got the whole input, and gave the answer or a model."""

        def on(index: int) -> set[str]:
            right = self.expected(index).value
            return {
                name
                for name, value in outcome(index).delegated.items()
                if isinstance(value, Opaque) or agree(value, right, self.exercise.tolerance)
            }

        return set.intersection(*map(on, self.ordinary))

    def _diagnosis(self, index: int) -> Verdict:
        exercise, got = self.exercise, self.got(index)
        starts = filter(None, [exercise.starter, exercise.planted_bug])
        untouched = any(inspection.is_copy_of(self.function, start) for start in starts)
        if _is_stub(self.function, got) or (untouched and not exercise.planted_bug):
            todo = "Finish your function so that it returns its result"
            return Verdict(Status.NOT_ATTEMPTED, f"{todo}, then run this cell again.")
        evidence = self._evidence(index)
        if untouched:
            words = "The bug is still there. Here it shows:"
            return Verdict(Status.NOT_ATTEMPTED, words, evidence)
        for symptom, shown_at in self._symptoms(index):
            if symptom:
                return _wrong(symptom, self._evidence(shown_at))
        return _wrong(Symptom("", self._unexplained(index)), evidence)

    def _symptoms(self, failed: int) -> Iterator[tuple[Symptom | None, int]]:
        """The most telling first, each with the input that shows it."""
        exercise = self.exercise
        if self.got(failed).stopped:
            yield symptoms.of_error(self.got(failed)), failed
        if self._bug_remains():
            words = (
                "The code has changed, but it goes wrong in the same way: the bug is still there."
            )
            yield Symptom("planted-bug", words), failed
        yield self._unfinished_helper() or self._swapped_arguments(), failed
        for mistake in exercise.mistakes:
            if any(self._behaves_like(function, failed) for function in mistake.functions):
                yield Symptom(mistake.id, mistake.explanation), failed
        yield self._leftovers() or self._unrepeatable(), failed
        if failed in self.ordinary and not exercise.observe:
            yield symptoms.of_values(self._comparisons(), exercise.tolerance), failed
        yield symptoms.of_error(self.got(failed)) or self._repair(failed), failed
        for index in self.ordinary[failed:] or [failed]:
            if self.got(index).error:
                yield symptoms.of_error(self.got(index)), index
                return
            if not exercise.observe:
                yield symptoms.of_form(self.got(index).value, self.expected(index).value), index
        yield self._misused_argument(failed), failed

    def _unexplained(self, index: int) -> str:
        if self.got(index).error:
            return "Your function raised an error on this input."
        got, expected = self.got(index).value, self.expected(index).value
        words = "The ordinary inputs pass. " * (index not in self.ordinary)
        if self.exercise.observe and not isinstance(expected, dict):
            return f"{words}Your function does not yet behave as it should on this input."
        return words + symptoms.whereabouts(got, expected, self.exercise.tolerance)

    def _bug_remains(self) -> bool:
        bug, indices = self.exercise.planted_bug, range(len(self.cases))
        return bug is not None and all(
            not self.got(index).stopped and self._alike(self.got(index), self.outcome(bug, index))
            for index in indices
        )

    def _behaves_like(self, known: Function, failed: int) -> bool:
        """On every ordinary input, and every edge case up to the one that failed.

        One edge case can agree by chance, so later ones at which `known` goes wrong count too.
        They are passed over where NaN or an error could come from a second fault.
        """
        for index in range(len(self.ordinary if failed in self.ordinary else self.cases)):
            got = self.got(index)
            if got.stopped:
                return False
            theirs = self.outcome(known, index)
            if not self._alike(got, theirs, any_non_finite=True):
                if index <= failed or index in self.ordinary:
                    return False
                goes_wrong = not self._alike(theirs, self.expected(index))
                if goes_wrong and _finite(got) and _finite(theirs):
                    return False
        return True

    def _alike(self, a: Outcome, b: Outcome, any_non_finite: bool = False) -> bool:
        if a.error or b.error:
            return a.error_text == b.error_text
        return agree(a.value, b.value, self.exercise.tolerance, any_non_finite)

    def _comparisons(self) -> list[Comparison]:
        if any(self.got(index).error for index in self.ordinary):
            return []
        return [
            Comparison(self.cases[index], self.got(index).value, self.expected(index).value)
            for index in self.ordinary
        ]

    def _repair(self, failed: int) -> Symptom | None:
        deadline = time.monotonic() + _REPAIR_SECONDS
        indices = [failed, *range(len(self.ordinary if failed in self.ordinary else self.cases))]
        for symptom, variant in repairs.variants(self.function):
            if time.monotonic() > deadline:
                break
            outcomes = (self._run(variant, index, _REPAIR_SECONDS / 10) for index in indices)
            if all(map(self._alike, outcomes, map(self.expected, indices), strict=True)):
                return symptom
        return None

    def _unfinished_helper(self) -> Symptom | None:
        for name, helper in inspection.helpers(self.function).items():
            if inspection.is_unfinished(helper):
                words = f"Your function calls `{name}`, which is not finished. Finish that first."
                return Symptom("unfinished-helper", words)
        return None

    def _swapped_arguments(self) -> Symptom | None:
        wanted = list(inspect.signature(self.exercise.answer).parameters)
        theirs = list(known.parameters) if (known := inspection.signature(self.function)) else []
        if theirs == wanted or sorted(theirs) != sorted(wanted):
            return None
        words = f"Your arguments are in a different order. Use `{self.exercise.header}`."
        return Symptom("arguments", words)

    def _leftovers(self) -> Symptom | None:
        if not (names := inspection.leftovers(self.function)):
            return None
        named = with_and([f"`{name}`" for name in names])
        comes, it = ("comes", "it") if len(names) == 1 else ("come", "them")
        words = (
            f"{named} {comes} from an earlier cell, or from elsewhere outside your function, and "
            f"cannot follow the checker's inputs. Work {it} out inside, from the arguments."
        )
        return Symptom("leftover-variable", words)

    def _unrepeatable(self) -> Symptom | None:
        largest = self.ordinary[-1]
        if self.got(largest).error or self._repeats(self.function, largest):
            return None
        words = (
            "Given the same input twice, your function gives two different answers. Does it "
            "shuffle or draw at random, or keep something from one call to the next?"
        )
        return Symptom("unrepeatable", words)

    def _misused_argument(self, index: int) -> Symptom | None:
        unused = inspection.unused_parameters(self.function)
        if unused and not inspection.unused_parameters(self.exercise.answer):
            words = f"Your function never uses `{unused[0]}`, but the answer depends on it."
            return Symptom("unused-argument", words)
        if self.got(index).changed_arguments and not self.exercise.observe:
            words = (
                "Your function gives a different answer, and changes one of its arguments on the "
                "way. Do you use it afterwards? `a = b` makes no copy, and nor does a slice; "
                "`b.copy()` does."
            )
            return Symptom("changed-argument", words)
        return None

    def _evidence(self, index: int) -> str:
        """The input, what was expected and what happened, in two aligned columns."""
        observe, got = self.exercise.observe, self.got(index)
        names = list(inspect.signature(observe or self.exercise.answer).parameters)
        inputs = zip(names[1:] if observe else names, self.cases[index], strict=False)
        rows = [(name, show(snapshot(value))) for name, value in inputs]
        if observe:
            rows.append(("checked", fill(inspect.getdoc(observe) or "", 72)))
        rows.append(("expected", show(self.expected(index).value)))
        if not got.error:
            rows.append(("returned", show(got.value)))
        elif not got.stopped:
            rows.append(("raised", got.error_text))
        if line := got.line:
            rows.append(("at", f"line {line.number}, in {line.function}\n{line.text}".rstrip()))
        rows.append(("printed", "\n".join(got.printed.strip().splitlines()[:6])))
        width = max(len(label) for label, _ in rows) + 2
        return "\n".join(
            f"{label + ':':<{width}}" + text.replace("\n", "\n" + " " * width)
            for label, text in rows
            if text
        )


def _observed(observe: Function, function: Function, *case: Any) -> Any:
    """What `observe` finds. In a dictionary of findings, True and False read as yes and no."""
    found = observe(function, *case)
    if not isinstance(found, dict):
        return found
    return {
        name: ("yes" if value else "no") if isinstance(value, bool | np.bool_) else value
        for name, value in found.items()
    }


def _wrong(symptom: Symptom, evidence: str = "") -> Verdict:
    return Verdict(Status.WRONG, symptom.words, evidence, symptom.id)


def _size(value: Any) -> int:
    return sum(map(_size, value)) if isinstance(value, tuple | list) else getattr(value, "size", 1)


def _finite(outcome: Outcome) -> bool:
    return isinstance(outcome.value, np.ndarray) and bool(np.isfinite(outcome.value).all())


def _is_stub(function: Function, got: Outcome) -> bool:
    if got.error is NotImplementedError or got.value is Ellipsis:
        return True
    gave_nothing = "ellipsis" in got.error_text if got.error else got.value is None
    return gave_nothing and inspection.is_unfinished(function)
