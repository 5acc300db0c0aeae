"""Open a playground on what a cell gives it, as the student last left it."""

import os
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, partial
from typing import Any

lazy import pandas as pd

from lrcore import record
from lrcore.data import Dataset
from lrcore.playground import copies
from lrcore.playground.board import Example, Playground
from lrcore.playground.choice import Choice
from lrcore.playground.progress import CellOutput, bar
from lrcore.playground.sources import ReadyMade, Source
from lrcore.playground.workspace import Workspace
from lrcore.stored import address_of, inherited
lazy from lrcore.playground import tables

_KIND, _UNREAD = "playground", "playground-unread"


def playground(
    sets: Sequence[Source], examples: Mapping[str, Example], data: Any = None, **columns: Any
) -> Playground:
    """A playground with `sets` in its data menu, open on `data` or else on the first of them.

    `data` is a path, a DataFrame or a Dataset, and `columns` are arguments of `prepare`.
    """
    cell, choice = CellOutput(), _choice(**columns)
    given = [] if data is None else [_given(data)]
    workspace = Workspace([*sets, *given], partial(bar, cell.show))
    workspace.open((given or sets)[0], choice)
    if workspace.error and not workspace.question and (choice != Choice() or workspace.unread):
        raise workspace.error
    board = Playground(workspace, examples)
    _remember(board, (workspace.source.name, workspace.dataset.feature_names, choice))
    board.warm_up(cell.show)
    return board


def _choice(
    label: object = None,
    positive: object = None,
    features: Iterable[object] | None = None,
    categorical: Iterable[object] = (),
    baseline: Mapping[Any, object] | None = None,
    counts: object = None,
) -> Choice:
    """As plain data. `prepare` finds any column or class by its text."""

    def text(value: object) -> Any:
        return value if value is None else str(value)

    def texts(values: Iterable[object] | int) -> list[str]:
        return list(map(str, [values] if isinstance(values, str | int) else values))

    return Choice(
        text(label),
        text(positive),
        None if features is None else texts(features),
        texts(categorical),
        {str(name): str(first) for name, first in (baseline or {}).items()},
        False if counts is False else text(counts),
    )


def _given(what: Any) -> Source:
    if isinstance(what, Dataset):
        return ReadyMade("Your data", lambda: what, cache(partial(copies.dataset_code, what)))

    if isinstance(what, str | os.PathLike):
        return tables.from_path(what)
    if isinstance(what, pd.DataFrame):
        return tables.Table("Your table", what.copy())
    raise TypeError(
        f"The playground takes a path, a DataFrame or a Dataset, not {type(what).__name__}."
    )


def _remember(board: Playground, arguments: object) -> None:
    """Bring back what this cell's playground held with these arguments, and keep each change."""
    if not record.notebook():
        return
    kept = record.here()
    name = address_of(record.running_cell(), arguments)
    if saved := inherited(_KIND, name):
        _bring_back(board, saved, name)

    def keep(snapshot: dict[str, Any]) -> None:
        nonlocal saved
        del snapshot["controls"]["step"]  # Play changes it twenty times a second
        if snapshot != saved:
            kept.replace(_KIND, name, saved := snapshot)

    board.observe(keep)


def _bring_back(board: Playground, saved: dict[str, Any], name: str) -> None:
    """What cannot be restored is set aside, as the next change would replace it."""
    try:
        board.restore(saved)
        board.messages.hint("As you left it.")
        return
    except ValueError as error:
        problem = str(error)
    try:  # All may be well but the file that was open. Its points then wait for it.
        board.restore({"memory": saved["memory"] | {"data": board.memory["data"]}})
        board.restore({"controls": saved["controls"]})
    except KeyError, TypeError, ValueError:
        if record.here().latest(_UNREAD, name) != saved:
            record.here().add(_UNREAD, name, saved)
        problem = (
            f"Not all that you left here could be brought back. {problem} All of it is kept, as "
            f"JSON, in {record.FOLDER}/{_UNREAD}/{name}. To try it again, put that folder in "
            f"place of {record.FOLDER}/{_KIND}/{name} and run this cell."
        )
    board.messages.complain(problem)
