"""What is kept of a live output: its last look, and that the student left off there.

A widget dies with its kernel, and a saved reference to it opens as "model not found". Each of our
outputs also carries a picture or HTML, which shows once the reference is gone. The browser saves
the one that it was first sent, so the kernel leaves the latest in the record for the server.
"""

import base64
import hashlib
from collections.abc import Iterator
from typing import Any

from lrcore import record

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
MARK = "lrcore"  # the key in metadata that says an output, a cell or a notebook is ours
PLACE = ("place", "last")  # the record's entry for where the student last did something


def widget_view(model_id: str) -> dict[str, Any]:
    """The part of an output that shows a live widget."""
    return {WIDGET_VIEW: {"model_id": model_id, "version_major": 2, "version_minor": 0}}


def mark_place(cell: str | None = None) -> None:
    """Note that the student is working at this cell; by default, the one that is being run."""
    if notebook := record.notebook():
        place = {"notebook": notebook.name, "cell": cell or record.running_cell()}
        record.here().replace(*PLACE, place)


def mark_notebook(name: str) -> None:
    """Note that this notebook is being run. Run All does not move the place within it."""
    kept = record.here()
    if (kept.latest(*PLACE) or {}).get("notebook") != name:
        kept.replace(*PLACE, {"notebook": name, "cell": None})


def address_of(*parts: object) -> str:
    """A short name in the record: one half for the parts, and one for this notebook's name."""
    notebook = record.notebook()
    halves = (parts, notebook and notebook.name)
    return "-".join(hashlib.sha256(repr(half).encode()).hexdigest()[:10] for half in halves)


def inherited(kind: str, address: str) -> dict[str, Any] | None:
    """The latest entry there. A renamed or copied notebook begins with its original's."""
    kept, parts = record.here(), address.partition("-")[0]
    alike = [e for n in kept.names(kind) if n.startswith(parts) for e in kept.entries(kind, n)]
    newest = max(alike, key=lambda entry: entry.time, default=None)
    return kept.latest(kind, address) or (newest.data if newest else None)


def keep_still(address: str, widget: str, data: dict[str, Any], metadata: dict[str, Any]) -> None:
    """Leave an output's latest look where `make_still` will find it."""
    data = {k: base64.b64encode(v).decode() if isinstance(v, bytes) else v for k, v in data.items()}
    record.here().replace("output", address, {"widget": widget, "data": data, "metadata": metadata})


def make_still(notebook: dict[str, Any], kept: record.Record) -> None:
    """Swap the widget in each of our outputs for its latest look, and touch nothing else."""
    for output, ours in _live_outputs(notebook):
        ours.pop("notebook", None)
        widget = output["data"].pop(WIDGET_VIEW).get("model_id")
        match kept.latest("output", ours.pop("address", "none")):
            case {"widget": its, "data": dict(data), "metadata": dict(metadata)} if its == widget:
                output["data"] = data
                output["metadata"] |= metadata


def follow_renaming(notebook: dict[str, Any], name: str, kept: record.Record) -> None:
    """Until it restarts, a kernel knows its notebook by the name that it began with."""
    place = kept.latest(*PLACE) or {}
    former = [ours["notebook"] for _, ours in _live_outputs(notebook) if "notebook" in ours]
    if place.get("notebook") != name and place.get("notebook") in former:
        kept.replace(*PLACE, place | {"notebook": name})


def _live_outputs(notebook: dict[str, Any]) -> Iterator[tuple[dict[str, Any], dict[str, Any]]]:
    """Each of our outputs that refers to a widget, with our part of its metadata."""
    for cell in notebook.get("cells", []):
        for output in cell.get("outputs", []):
            ours = output.get("metadata", {}).get(MARK)
            if ours is not None and WIDGET_VIEW in output["data"]:
                yield output, ours
