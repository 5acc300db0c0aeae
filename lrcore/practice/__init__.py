"""Self-study that answers back: questions to predict, paper problems and coding exercises.

To write new ones, see `lrcore.practice.chapters`.
"""

from collections.abc import Callable, Sequence
from difflib import get_close_matches
from typing import TYPE_CHECKING

from lrcore import record
from lrcore.practice import chapters  # noqa: F401  (the authors' guide, for `help`)
from lrcore.practice.cards import Status, Verdict
from lrcore.practice.discovery import all_exercises, all_problems, all_questions
from lrcore.practice.exercises import Exercise
from lrcore.practice.judging import Mistake
from lrcore.practice.problems import Problem, Slip
from lrcore.practice.questions import Choice, Question
from lrcore.practice.standing import Progress

if TYPE_CHECKING:
    from lrcore.practice.problem_view import ProblemView
    from lrcore.practice.question_view import QuestionView
    from lrcore.practice.review_view import ReviewView

__all__ = [
    "Choice",
    "Exercise",
    "Mistake",
    "Problem",
    "Question",
    "Slip",
    "Status",
    "Verdict",
    "all_exercises",
    "all_problems",
    "all_questions",
    "exercise",
    "problem",
    "progress",
    "question",
    "review",
]


def exercise(name: str | Exercise) -> Exercise:
    """The coding exercise of this name: call its `check(your_function)`, `hint()`, `solution()`."""
    return _find(name, Exercise, all_exercises)


def question(name: str | Question) -> QuestionView:
    """The prediction question of this name, or your own. A cell's last line shows it."""
    from lrcore.practice.question_view import QuestionView

    return QuestionView(_find(name, Question, all_questions))


def problem(name: str | Problem) -> ProblemView:
    """Boxes for the answer to the paper problem of this name, or to your own."""
    from lrcore.practice.problem_view import ProblemView

    return ProblemView(_find(name, Problem, all_problems))


def progress() -> Progress:
    """What you have done in each chapter, with a link to the next thing to do."""
    return Progress(record.here())


def review(count: int = 5) -> ReviewView:
    """A few questions from the chapters that you have been through, missed ones first."""
    from lrcore.practice.review_view import ReviewView

    return ReviewView(record.here(), count)


def _find[Declared: (Exercise, Problem, Question)](
    name: str | Declared, kind: type[Declared], declared: Callable[[], Sequence[Declared]]
) -> Declared:
    if isinstance(name, kind):
        return name
    if not isinstance(name, str):
        raise TypeError(f"Give a name or a practice.{kind.__name__}, not {type(name).__name__}.")
    by_name = {item.name: item for item in declared()}
    if name in by_name:
        return by_name[name]
    close = get_close_matches(name, by_name, n=1)
    advice = f"Did you mean {close[0]!r}?" if close else f"Choose from: {', '.join(by_name)}."
    raise ValueError(f"No {kind.__name__.lower()} is called {name!r}. {advice}")
