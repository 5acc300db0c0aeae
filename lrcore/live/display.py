"""One notebook output that is live while the kernel runs and still reads without it."""

import threading
import time
from abc import ABC, abstractmethod
from collections import defaultdict
from contextlib import suppress
from functools import cache, cached_property
from typing import Any

from IPython.core.getipython import get_ipython
from ipywidgets import Widget

from lrcore import record
from lrcore.stored import MARK, address_of, keep_still, mark_notebook, mark_place, widget_view

_REST_SECONDS = 0.25

_KEEPING = threading.Lock()
_made_by_cell: defaultdict[str, list[Live]] = defaultdict(list)


class Live(ABC):
    """Shows `build()` in a running notebook and `stored()` everywhere else.

    Re-running the cell that made the widgets closes them, so make a new instance for each use.
    """

    kind = "output"  # with `name`, what a stored output says that it is
    name: str | None = None
    closed = False
    _cell: str | None = None  # that made it, in a student's notebook
    _address: str | None = None  # of its latest look, in their record
    _changed_at: float | None = None  # while that look is out of date

    @abstractmethod
    def build(self) -> Widget:
        """Make the root widget."""

    @abstractmethod
    def stored(self) -> dict[str, Any]:
        """What a saved notebook keeps, by MIME type."""

    def stored_metadata(self) -> dict[str, Any]:
        return {}

    @cached_property
    def widget(self) -> Widget:
        if cell := _running_cell():
            _made_by_cell[cell].append(self)
            self._cell = cell
        return self.build()

    def changed(self) -> None:
        """Once the reader rests, keep `stored()` for the notebook's next save."""
        if self._address:
            waiting, self._changed_at = self._changed_at, time.monotonic()
            if waiting is None:
                threading.Thread(target=self._keep_at_rest, args=[self._address]).start()

    def _keep_at_rest(self, address: str) -> None:
        while (wait := (self._changed_at or 0) + _REST_SECONDS - time.monotonic()) > 0:
            time.sleep(wait)
        self._changed_at = None
        # A figure that cannot be drawn already says so, and keeps its last good picture.
        with _KEEPING, suppress(Exception):
            if not self.closed:
                keep_still(address, self.widget.model_id, self.stored(), self.stored_metadata())
                mark_place(self._cell)

    def close(self) -> None:
        """Free every widget."""
        if "widget" in vars(self):
            close_tree(self.widget)
        self.closed = True

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        bundle, mark = self.stored(), {"kind": self.kind, "name": self.name}
        if not self.closed:
            bundle = bundle | widget_view(self.widget.model_id)
            if self._cell and (notebook := record.notebook()):
                mark_notebook(notebook.name)
                self._address = address_of(self._cell, _made_by_cell[self._cell].index(self))
                mark |= {"address": self._address, "notebook": notebook.name}
        return bundle, {MARK: mark} | self.stored_metadata()


def close_tree(widget: Widget) -> None:
    """Close a widget with its children, layout and style, which `Widget.close` leaves open."""
    parts = [*getattr(widget, "children", ())]
    parts += [getattr(widget, name) for name in ("layout", "style") if widget.has_trait(name)]
    widget.close()
    for part in parts:
        close_tree(part)


def _running_cell() -> str | None:
    if cell := record.running_cell():
        _close_on_rerun(get_ipython())
    return cell


@cache
def _close_on_rerun(shell: Any) -> None:
    def close_old(info: Any) -> None:
        for live in _made_by_cell.pop(info.cell_id, []):
            live.close()

    shell.events.register("pre_run_cell", close_old)
