"""The data in use: which source, which columns, and what the reader has done to the points."""

import json
from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from dataclasses import asdict, replace
from itertools import count
from typing import Any

import numpy as np

from lrcore import record
from lrcore.data import Dataset
from lrcore.data.asking import Ambiguous
from lrcore.maths.types import Matrix
from lrcore.playground.choice import READING, Choice
from lrcore.playground.progress import Busy
from lrcore.playground.samples import Edits, Samples
from lrcore.playground.sources import Source
lazy from lrcore.playground import tables

_NOTHING = Dataset(np.empty((0, 2)), np.empty(0, np.int64), ("", ""))
_BLANK_PAGE = np.array([[-3.0, -3.0], [3.0, 3.0]])
_ROOM = 0.08  # just over what the plane leaves around the samples, as a share of their range


class Workspace:
    """Each source keeps its choice of columns, and each choice its edits, so nothing is lost."""

    source: Source
    choice: Choice  # with the guesses filled in
    error: ValueError | None  # why there is no dataset
    unread: bool  # whether that is because there is no table

    def __init__(self, sources: Sequence[Source], busy: Busy) -> None:
        self.busy = busy
        self._sources: dict[str, Source] = {}
        self._uploads: dict[str, str] = {}  # each name's digest in the record
        self._picks: dict[str, Choice] = {}
        self._histories: dict[str, list[Edits]] = {}
        for source in sources:
            source.name = self._free(source.name)
            self._sources[source.name] = source

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys([*self._sources, *self._uploads]))

    def named(self, name: str) -> Source:
        """An earlier sitting's upload is fetched from the record only when it is wanted."""
        if name not in self._sources:
            if (content := record.here().file(self._uploads[name])) is None:
                raise ValueError(
                    f"The copy of “{name}” is not in {record.FOLDER}. Upload it again."
                )
            self._sources[name] = _upload(name, content)
        return self._sources[name]

    def upload(self, name: str, content: bytes) -> None:
        """Open a file. One that cannot be used raises, and leaves open what was open."""
        digest, previous = record.digest_of(content), self.source
        same = (n for n, its in self._uploads.items() if its == digest and n.startswith(name))
        source = _upload(name, content)
        source.name = next(same, None) or self._free(name)
        self.open(source)
        if error := None if self.question else self.error:
            hopeless = self.unread and "=" not in str(error)  # no menu could mend it
            self.open(previous)
            if hopeless:
                raise error
        self._sources[source.name] = source
        self._uploads[source.name] = record.here().add_file(content)
        if error:
            raise ValueError(f"{error} To try other settings, choose it in the data menu.")

    def open(self, source: Source, picks: Choice | None = None) -> None:
        choice = picks = picks or self._picks.get(source.name, Choice())
        dataset, error, unread = _NOTHING, None, True
        try:
            choice, unread = source.settled(picks, self.busy), False
            with self.busy("Preparing the data") if source.slow else nullcontext():
                unedited = Samples.split(prepared := source.dataset(choice))
            dataset = prepared
        except ValueError as refusal:  # the menus stay as they are, so that they can be put right
            unedited, error = Samples.split(_NOTHING), refusal
        self.source, self.choice, self.error, self.unread = source, choice, error, unread
        self.dataset, self.unedited, self._picks[source.name] = dataset, unedited, picks
        self._corners = _corners(dataset.X) if len(dataset.y) else _BLANK_PAGE
        # Not the positive class: the same points stay when only that changes.
        key = json.dumps(
            [
                source.name,
                choice.label,
                *dataset.feature_names,
                choice.reading,
                choice.counts or None,
            ],
            ensure_ascii=False,
        )
        self._history = self._histories.setdefault(key, [Edits()])
        self._history[:] = map(unedited.applicable, self._history)
        self.samples = unedited.edited(self.edits)

    def pick(self, menu: str, value: Any) -> None:
        picks = self.picks.picking(menu, value)
        if menu == "positive":  # whoever picks a class of the label has accepted the label
            picks = replace(picks, label=self.choice.label)
        self.open(self.source, picks)
        if menu in READING and self.unread and not self.question:  # the columns may have changed
            self.open(self.source, Choice(reading=picks.reading))

    @property
    def picks(self) -> Choice:
        return self._picks[self.source.name]

    @property
    def question(self) -> Ambiguous | None:
        return self.error if isinstance(self.error, Ambiguous) else None

    @property
    def problem(self) -> str:
        """Why there is nothing to train on, if that is so."""
        if self.question:
            return f"{self.question.question} Answer in the menu above."
        return str(self.error or "")

    @property
    def editable(self) -> bool:
        """Points can be placed only in a plane."""
        return len(self.unedited.names) == 2 and not self.error

    @property
    def edits(self) -> Edits:
        return self._history[-1]

    @property
    def can_undo(self) -> bool:
        return len(self._history) > 1

    def edit(self, edits: Edits, same_move: bool = False) -> None:
        """Change the points. A change in the `same_move` as the last is undone along with it."""
        if same_move:
            self._history[-1] = edits
        elif edits != self.edits:
            self._history.append(edits)
        self.samples = self.unedited.edited(edits)

    def undo(self) -> None:
        if self.can_undo:
            self._history.pop()
            self.samples = self.unedited.edited(self.edits)

    @property
    def extent(self) -> Matrix:
        """The corners that the picture frames. Only a point out of sight moves them."""
        low, high = self._corners
        room = np.where(high > low, _ROOM * (high - low), 1.01)
        places = [np.array(point.place) for point in self.edits.placed]
        outside = [p for p in places if (p < low - room).any() or (p > high + room).any()]
        return _corners(np.vstack([self._corners, *outside]))

    def saved(self) -> dict[str, Any]:
        """All that the reader has done, as plain data."""
        edits = {key: history[-1] for key, history in self._histories.items()}
        return {
            "data": self.source.name,
            "uploads": dict(self._uploads),
            "choices": {name: asdict(c) for name, c in self._picks.items() if c != Choice()},
            "points": {key: asdict(each) for key, each in edits.items() if each != Edits()},
        }

    def load(self, saved: Mapping[str, Any]) -> None:
        """Go back to what `saved` gave. Undo brings back the points that this replaces."""
        before = self._uploads, self._picks, self._histories
        try:
            self._uploads = self._uploads | {n: str(d) for n, d in saved["uploads"].items()}
            self._picks = {name: Choice(**picks) for name, picks in saved["choices"].items()}
            points = {key: Edits.read(edits) for key, edits in saved["points"].items()}
            self._histories = {key: [edits] for key, edits in points.items()} | {
                key: history if history[-1] == now else [*history, now]
                for key, history in self._histories.items()
                for now in [points.get(key, Edits())]
            }
            self.open(self.named(saved["data"]))
        except (AttributeError, KeyError, TypeError, ValueError) as error:
            self._uploads, self._picks, self._histories = before
            self.open(self.source)
            why = error if type(error) is ValueError else f"It is not a playground's ({error!r})."
            raise ValueError(why) from None

    def _free(self, name: str) -> str:
        names = (name if n == 1 else f"{name} ({n})" for n in count(1))
        return next(name for name in names if name not in self.names)


def _upload(name: str, content: bytes) -> Source:
    return tables.from_upload(name, content, record.digest_of(content))


def _corners(features: Matrix) -> Matrix:
    return np.array([features.min(axis=0), features.max(axis=0)])
