"""Collect what the chapters' modules declare."""

import pkgutil
from functools import cache
from importlib import import_module
from types import ModuleType

from lrcore.practice import chapters
from lrcore.practice.exercises import Exercise
from lrcore.practice.questions import Question


@cache
def chapter_modules() -> tuple[ModuleType, ...]:
    names = sorted(module.name for module in pkgutil.iter_modules(chapters.__path__))
    return tuple(import_module(f"{chapters.__name__}.{name}") for name in names)


def all_exercises() -> list[Exercise]:
    """Every exercise, in the order of the course."""
    return [item for module in chapter_modules() for item in getattr(module, "EXERCISES", ())]


def all_questions() -> list[Question]:
    """Every prediction question, in the order of the course."""
    return [item for module in chapter_modules() for item in getattr(module, "QUESTIONS", ())]
