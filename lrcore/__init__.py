"""Logistic regression, small enough to read: the library behind the course."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from lrcore import data, figures, practice
    from lrcore.data.preparation import prepare
    from lrcore.data.reading import read_table
    from lrcore.estimator import LogisticRegression
    from lrcore.live import Explorer
    from lrcore.maths import gradient, gradient_descent, loss, metrics, sigmoid, train_test_split
    from lrcore.practice.listing import show_source

__all__ = [
    "Explorer",
    "LogisticRegression",
    "data",
    "figures",
    "gradient",
    "gradient_descent",
    "loss",
    "metrics",
    "practice",
    "prepare",
    "read_table",
    "show_source",
    "sigmoid",
    "train_test_split",
]

_SUBPACKAGES = {"data", "figures", "practice"}
_HOMES = {
    "Explorer": "live",
    "LogisticRegression": "estimator",
    "prepare": "data.preparation",
    "read_table": "data.reading",
    "show_source": "practice.listing",
}


def __getattr__(name: str) -> Any:
    """Import on first use, so a chapter waits for scikit-learn or pandas only if it needs them."""
    if name not in __all__:
        raise AttributeError(f"module 'lrcore' has no attribute {name!r}")
    if name in _SUBPACKAGES:
        return import_module(f"lrcore.{name}")
    return getattr(import_module(f"lrcore.{_HOMES.get(name, 'maths')}"), name)


def __dir__() -> list[str]:
    return __all__
