"""The controls for placing points, by pointer or by keyboard."""

from collections.abc import Callable
from functools import partial

import ipywidgets as widgets

from lrcore.live import Pointer, toolbar
from lrcore.playground.hand import REMOVE, Hand
from lrcore.playground.samples import Edits
from lrcore.playground.workspace import Workspace

_LARGEST = 1e15


class PointTools:
    """They follow the workspace, and change it through `change(action)`."""

    def __init__(self, workspace: Workspace, change: Callable[..., None]) -> None:
        self._workspace, self._hand = workspace, Hand(workspace)
        self.tool = widgets.ToggleButtons(
            options=[("adds ●", 0), ("adds ▲", 1), ("removes", REMOVE)],
            tooltips=["Add class 0, or drag a point", "Add class 1, or drag a point", "Remove"],
            description="a click",
        )
        self.buttons = toolbar.buttons(
            {
                "Undo": partial(change, workspace.undo),
                "Clear": partial(change, lambda: workspace.edit(Edits(cleared=True))),
            }
        )
        self.across = widgets.FloatText(description="across")
        self.up = widgets.FloatText(description="up")
        self.typed_buttons = toolbar.buttons(
            {
                "Add ●": partial(change, lambda: self._hand.add(self._typed(), 0)),
                "Add ▲": partial(change, lambda: self._hand.add(self._typed(), 1)),
                "Remove the nearest": partial(change, lambda: self._hand.remove(self._typed())),
            }
        )

    def point(self, pointer: Pointer) -> None:
        if pointer.panel == "data" and self._workspace.editable:
            self._hand.follow(pointer, self.tool.value)

    def follow(self) -> None:
        self._hand.let_go()
        undo, clear = self.buttons.children
        undo.disabled = not self._workspace.can_undo
        for control in (self.tool, clear, self.across, self.up, *self.typed_buttons.children):
            control.disabled = not self._workspace.editable

    def _typed(self) -> tuple[float, float]:
        place = self.across.value, self.up.value
        if not all(abs(value) <= _LARGEST for value in place):  # NaN fails too
            raise ValueError(f"A point needs two numbers, each within ±{_LARGEST:g}.")
        return place
