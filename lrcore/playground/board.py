"""The playground itself: the data, the controls and the picture, wired together."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

import ipywidgets as widgets

from lrcore.data.phrases import quoted
from lrcore.live import (
    DRAWING,
    Explorer,
    Pointer,
    choice,
    int_slider,
    log_slider,
    slider,
    switch,
    toolbar,
)
from lrcore.maths.types import Vector
from lrcore.playground import caption, listing, results, scene
from lrcore.playground.choice import READING, Choice
from lrcore.playground.menus import Menus
from lrcore.playground.messages import Messages, reveal
from lrcore.playground.samples import Edits
from lrcore.playground.sources import ReadyMade, Source
from lrcore.playground.tools import PointTools
from lrcore.playground.training import Result, Settings, Trainer, work
from lrcore.playground.upload import Upload, checked_content
from lrcore.playground.workspace import Workspace

RUN_LENGTHS = (100, 1000)
HIGHEST_DEGREE = 8
_LIVE_WORK = 5e7  # a run of about a tenth of a second; past it, a slider retrains on release


class Example(NamedTuple):
    """A preset: its button's words, a built-in set, some controls, and points as (x₁, x₂, y)."""

    label: str
    data: str
    controls: Mapping[str, Any]
    points: Sequence[tuple[float, float, int]] = ()


class Playground(Explorer):
    """An Explorer whose data can change. `code` reproduces what it shows."""

    def __init__(self, workspace: Workspace, examples: Mapping[str, Example]) -> None:
        self.workspace, self.messages, self._examples = workspace, Messages(), examples
        self.menus = Menus(workspace, self.change)
        self.tools = PointTools(workspace, self.change)
        self.results = results.Results(self)
        self.folds: dict[str, widgets.ToggleButton] = {}
        self._trainer: Trainer | None = None
        self._own_source: Source | None = None  # while an example has taken its place
        self._class_names = workspace.samples.class_names
        workspace.busy = self.messages.busy
        super().__init__(
            controls=_controls(workspace.source.degree),
            compute=self._result,
            panels=scene.LAYOUT,
            setup=lambda panels: scene.setup(panels, workspace.samples, workspace.extent),
            draw=scene.draw,
            describe=caption.describe,
            legend=lambda: scene.legend(workspace.samples),
            play="step",
            presets={name: example.controls for name, example in examples.items()},
            labels={name: example.label for name, example in examples.items()},
            on_pointer=self._point,
            memory=workspace.saved(),
            extra_lines=1,
        )
        self.controls["steps"].observe(lambda _: self.guarded(self._lengthen_run), "value")
        for control in (*self.controls.values(), *self.folds.values()):
            control.observe(lambda _: self.guarded(self._follow_controls), "value")
        self._follow_data()

    @property
    def code(self) -> str:
        """Python that reproduces the present result."""
        return listing.code(self.workspace, *_settings(**self.values))

    def predict(self, rows: object) -> Vector:
        """The p that the model on screen gives to new raw rows, in any form that `encode` takes."""
        if not (model := self.state.model):
            raise ValueError(f"There is no model yet. {self.caption}")
        return model.predict(self.workspace.dataset.encode(rows))

    def warm_up(self, show: Callable[[str], object]) -> None:
        """Train the opening run, passing any progress to `show`, as no widget is on screen yet."""

        def mirror(change: Any) -> None:
            show(change.new)

        self.messages.progress.observe(mirror, "value")
        _ = self.state
        self.messages.progress.unobserve(mirror, "value")

    def upload(self, name: str, size: int, content: bytes | None) -> None:
        """Open a file from the browser. If it cannot be used, what was open stays open."""
        self.messages.hint("Opening the file…")  # the first one waits for pandas to load
        self.change(
            lambda: self.workspace.upload(name, checked_content(name, size, content)),
            failure=f"{quoted(name)} was not opened. ",
        )

    def change(self, action: Callable[[], object], failure: str = "") -> None:
        """Change the data and bring everything up to date, showing any error on screen."""
        with DRAWING:
            before, problem = self.workspace.source, ""
            try:
                action()
            except ValueError as error:
                problem = f"{failure}{error}"
            except Exception as error:  # ipywidgets would bury it in the log
                problem = f"{failure}{type(error).__name__}: {error}"
            self.messages.complain(problem)
            self.messages.hint("")
            if (source := self.workspace.source) is not before:
                self._own_source = None
                if not (isinstance(source, ReadyMade) and self.workspace.editable):
                    self.set(degree=1)  # one that suited points in a plane could swamp a table
            self.guarded(self._follow_data)

    def preset(self, label: str) -> None:
        """Open an example. Undo brings back any points that it replaces."""
        example, workspace = self._examples[label], self.workspace

        def show() -> None:
            workspace.open(workspace.named(example.data), Choice())
            edits, kinds = Edits(), workspace.samples.class_names
            for x1, x2, y in example.points:
                edits = edits.adding(edits.new_point((x1, x2), kinds[y]))
            workspace.edit(edits)

        own = self._own_source or workspace.source
        self.change(show)
        self._own_source = None if own is workspace.source else own
        super().preset(label)

    def reset(self) -> None:
        """Put back the controls, and either the data that an example displaced or the points."""
        self.pause()
        if self._own_source:
            self.change(partial(self.workspace.open, self._own_source))
        else:
            self.change(partial(self.workspace.edit, Edits()))
        self.set(**self.defaults)

    def restore(self, snapshot: Mapping[str, Any]) -> None:
        with DRAWING:
            before = self.snapshot()
            super().restore(snapshot)
            try:
                if self.snapshot()["memory"] != before["memory"]:
                    self.workspace.load(self.memory)
            except ValueError:
                super().restore(before)
                raise
            finally:
                self._follow_data()

    def build(self) -> widgets.Widget:
        menus, tools, controls = self.menus, self.tools, self.controls
        hint = widgets.HTML("Hold Ctrl (⌘ on a Mac) or Shift to choose several.")
        folded = {
            "Features": toolbar.row(
                [menus["features"], menus["categorical"], menus["counts"], hint]
            ),
            "File": toolbar.row(menus[name] for name in READING),
            "Type a point": toolbar.row([tools.across, tools.up, tools.typed_buttons]),
            "Challenges": self.buttons(*self.presets),
        } | self.results.parts
        self.folds = folds = {label: _fold(label, content) for label, content in folded.items()}
        reveal(folds["Challenges"], self.presets)
        choosing = [menus["data"], Upload(self.upload), menus["label"], menus["positive"]]
        pointing = [tools.tool, tools.buttons, folds["Type a point"], folds["Challenges"]]
        rows = [
            toolbar.row([*choosing, folds["Features"], folds["File"]]),
            toolbar.row([self.messages.doubts, menus["answer"]]),
            self.messages.problem,
            folded["Features"],
            folded["File"],
            toolbar.row([*pointing, self.buttons("Reset"), self.messages.progress]),
            folded["Type a point"],
            folded["Challenges"],
            toolbar.row(controls[name] for name in ("eta", "alpha", "penalty", "degree")),
            toolbar.row([self.player, *map(controls.get, ("steps", "threshold", "balanced"))]),
            self.picture,
            toolbar.row(folds[label] for label in self.results.parts),
            *self.results.parts.values(),
            self.messages.notes,
        ]
        return widgets.VBox(rows).add_class("lrcore-explorer").add_class("lrcore-playground")

    def close(self) -> None:
        super().close()
        self._trainer = None

    def _result(self, **values: Any) -> Result:
        samples, extent = self.workspace.samples, self.workspace.extent
        if self.workspace.error:
            return Result(samples, extent, values["threshold"], prompt=self.workspace.problem)
        if not self._trainer or self._trainer.samples is not samples:
            self._trainer = Trainer(samples, self.messages.busy)
        return self._trainer.result(extent, *_settings(**values))

    def _point(self, pointer: Pointer) -> None:
        with DRAWING:
            held = len(self.workspace.samples.held.y)
            self.tools.point(pointer)
            if len(self.workspace.samples.held.y) > held:
                self.messages.hint("Held back: it will not train.")
            elif pointer.phase == "down":
                self.messages.hint("")
            if pointer.phase == "up":  # not sooner: a message that went would shift the picture
                self.messages.complain("")
                self._follow_data()

    def _follow_data(self) -> None:
        self.memory.update(self.workspace.saved())
        self.defaults["degree"] = self.workspace.source.degree
        self.menus.follow()
        self.tools.follow()
        self.messages.show_notes(self.workspace)
        reveal(self.folds["File"], "header" in self.menus)
        self.folds["File"].value &= "header" in self.menus
        before, self._class_names = self._class_names, self.workspace.samples.class_names
        self.refresh(setup=before != self._class_names and ["weights"])  # and so the key too
        self._follow_controls()

    def _follow_controls(self) -> None:
        samples, values = self.workspace.samples, self.values
        degrees = {"eta": values["degree"], "alpha": values["degree"], "degree": HIGHEST_DEGREE}
        slow = [n for n, d in degrees.items() if work(samples, d, values["steps"]) >= _LIVE_WORK]
        self.wait_for_release(slow)
        self.controls["alpha"].disabled = values["penalty"] == "none"
        self.results.follow()

    def _lengthen_run(self) -> None:
        """Stretch the step slider and its Play button over the new run, and go to its end."""
        steps, step = self.controls["steps"].value, self.controls["step"]
        self.pause()
        step.max = steps
        step.value = steps


def _controls(degree: int) -> dict[str, Any]:
    shortest = RUN_LENGTHS[0]
    lengths = [(f"{steps:,}", steps) for steps in RUN_LENGTHS]
    return {
        "eta": log_slider("eta (η)", 1, 0.01, 100),
        "alpha": log_slider("alpha (α)", 0.001, 0.0001, 1),
        "penalty": choice("penalty", {"L2": "l2", "L1": "l1", "none": "none"}),
        "degree": int_slider("degree", degree, 1, HIGHEST_DEGREE),
        "steps": widgets.Dropdown(options=lengths, description="run of"),
        "step": int_slider("step", shortest, 0, shortest),
        "threshold": slider("threshold", 0.5, 0.005, 0.995, 0.005),
        "balanced": switch("class weights"),
    }


def _settings(step: int, threshold: float, **values: Any) -> tuple[Settings, int, float]:
    if values["penalty"] == "none":
        values |= {"penalty": "l2", "alpha": 0.0}
    return Settings(**values), min(step, values["steps"]), round(threshold, 12)


def _fold(label: str, content: widgets.Widget) -> widgets.ToggleButton:
    """A button that shows and hides `content`."""
    button = widgets.ToggleButton(description=label)
    button.observe(lambda change: reveal(content, change.new), "value")
    reveal(content, False)
    return button
