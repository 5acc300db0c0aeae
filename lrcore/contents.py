"""The list of chapters. The map, the links between chapters and the tests all come from it."""

from dataclasses import dataclass
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType

BUILD, USE, FURTHER = "Build it", "Use it well", "Go further"


@dataclass(frozen=True)
class Chapter:
    stem: str  # of its text source and its notebook
    part: str
    title: str
    question: str

    @property
    def number(self) -> int:
        return int(self.stem[:2])

    @property
    def heading(self) -> str:
        return f"{self.number}. {self.title}"

    @property
    def notebook(self) -> str:
        return f"{self.stem}.ipynb"

    def module(self, name: str) -> ModuleType | None:
        """This chapter's `figures` or `practice`, if it has any."""
        path = f"lrcore.chapters.ch{self.stem}.{name}"
        return import_module(path) if find_spec(path) else None


CHAPTERS = (
    Chapter("00_start_here", BUILD, "Start here", "How does this course work?"),
    Chapter("01_sigmoid", BUILD, "The sigmoid", "How do measurements become a probability?"),
    Chapter("02_cost_of_one_sample", BUILD, "The cost of one sample", "How bad is one prediction?"),
    Chapter("03_loss_function", BUILD, "The loss function", "How bad is a whole model?"),
    Chapter("04_gradient", BUILD, "The gradient", "Which way is better?"),
    Chapter("05_gradient_descent", BUILD, "Gradient descent", "How do we get to the best?"),
    Chapter("06_from_scratch", BUILD, "From scratch", "How do the parts fit together?"),
    Chapter("07_regularization", BUILD, "Regularization", "How do we stop it learning noise?"),
    Chapter("08_metrics", USE, "Metrics", "Is it any good?"),
    Chapter("09_imbalance", USE, "Imbalanced classes", "What if one class is rare?"),
    Chapter("10_strengths_and_limits", USE, "Strengths and limits", "When can we trust it?"),
    Chapter("11_scikit_learn", USE, "scikit-learn", "What do the library's settings mean?"),
    Chapter("12_playground", USE, "Playground", "What does it make of your own data?"),
    Chapter("13_stochastic_descent", FURTHER, "Stochastic descent", "Must each step read it all?"),
    Chapter("14_many_classes", FURTHER, "Many classes", "What if there are three, or ten?"),
    Chapter("15_explaining", FURTHER, "Explaining with a model", "What do the weights tell us?"),
    Chapter("16_project", FURTHER, "A project", "Can you take a raw table to a conclusion?"),
)
