"""Keep references to live widgets out of saved notebooks.

A widget dies with its kernel, and a saved reference to it opens as "model not found". Each of our
outputs also carries a picture or HTML, which shows once the reference is gone.
"""

from typing import Any

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
MARK = "lrcore"  # the key in an output's metadata that says the output is ours


def drop_widget_views(notebook: dict[str, Any]) -> None:
    """Remove the widget reference from each of our outputs, and touch nothing else."""
    for cell in notebook.get("cells", []):
        for output in cell.get("outputs", []):
            if MARK in output.get("metadata", {}):
                output["data"].pop(WIDGET_VIEW, None)
