"""Self-study that answers back: coding exercises, and questions to answer before trying a figure.

To write new ones, see `lrcore.practice.chapters`.
"""

from collections.abc import Sequence
from difflib import get_close_matches
from typing import TYPE_CHECKING, TypeVar

from lrcore.practice.cards import Status, Verdict
from lrcore.practice.discovery import all_exercises, all_questions
from lrcore.practice.exercises import Exercise
from lrcore.practice.judging import Mistake
from lrcore.practice.questions import Choice, Question

if TYPE_CHECKING:
    from lrcore.practice.question_view import QuestionView

__all__ = [
    "Choice",
    "Exercise",
    "Mistake",
    "Question",
    "Status",
    "Verdict",
    "all_exercises",
    "all_questions",
    "exercise",
    "question",
]

Declared = TypeVar("Declared", Exercise, Question)


def exercise(name: str) -> Exercise:
    """The coding exercise of this name: call its `check(your_function)`, `hint()`, `solution()`."""
    return _find(name, all_exercises(), "exercise")


def question(name: str) -> "QuestionView":
    """The prediction question of this name. Leave it on a cell's last line to show it."""
    from lrcore.practice.question_view import QuestionView

    return QuestionView(_find(name, all_questions(), "question"))


def _find(name: str, declared: Sequence[Declared], kind: str) -> Declared:
    by_name = {item.name: item for item in declared}
    if name in by_name:
        return by_name[name]
    close = get_close_matches(str(name), by_name, n=1)
    advice = f"Did you mean {close[0]!r}?" if close else f"Choose from: {', '.join(by_name)}."
    raise ValueError(f"No {kind} is called {name!r}. {advice}")
