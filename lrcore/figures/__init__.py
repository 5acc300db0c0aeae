"""The course's live figures: one module a chapter, whose `__all__` lists its figures.

`figures.descent()` makes one; `catalog()` lists them all.
"""

import pkgutil
from collections.abc import Callable, Iterator
from importlib import import_module

from lrcore.live import Explorer


def catalog() -> dict[str, Callable[..., Explorer]]:
    """Every figure by name, in the order of the course. Each can be called with no arguments."""
    return dict(_figures())


def _figures() -> Iterator[tuple[str, Callable[..., Explorer]]]:
    for found in pkgutil.iter_modules(__path__):
        chapter = import_module(f"{__name__}.{found.name}")
        for name in chapter.__all__:
            yield name, getattr(chapter, name)


def __getattr__(name: str) -> Callable[..., Explorer]:
    if not name.startswith(("_", "ch0", "ch1")):
        for known, figure in _figures():
            if known == name:
                return figure
    raise AttributeError(f"There is no figure called {name!r}; figures.catalog() lists them.")


def __dir__() -> list[str]:
    return ["catalog", *catalog()]
