"""Make each chapter's notebook from its text source: convert, run, and store the outputs."""

import hashlib
import json
from pathlib import Path
from typing import Any

import jupytext
import nbformat

from lrcore.course.running import run

_METADATA = {
    "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}


def read_source(source: Path) -> Any:
    """A chapter as a notebook that has not been run."""
    notebook = jupytext.read(source, fmt="md")
    notebook.metadata = nbformat.from_dict(_METADATA)
    for index, cell in enumerate(notebook.cells):
        cell.id = f"cell-{index}"
        cell.metadata = nbformat.from_dict({k: v for k, v in cell.metadata.items() if k == "tags"})
    return notebook


def notebook_of(source: Path) -> Path:
    return source.parent.parent / f"{source.stem}.ipynb"


def is_stale(source: Path) -> bool:
    """Whether the notebook is missing or its cells differ from the source's."""
    target = notebook_of(source)
    return not target.exists() or _digest(nbformat.read(target, 4)) != _digest(read_source(source))


def build(source: Path, force: bool = False) -> Path:
    """Run a chapter and write its notebook, unless someone has typed into that notebook."""
    target = notebook_of(source)
    if target.exists() and not force:
        present = nbformat.read(target, 4)
        if present.metadata.get("lrcore", {}).get("built_from") != _digest(present):
            raise FileExistsError(
                f"{target.name} was edited after it was built. Keep a copy, or move the edits "
                f"to source/{source.name}; then build with --force."
            )
    notebook = read_source(source)
    run(notebook, source.name)
    notebook.metadata = nbformat.from_dict(
        _METADATA | {"lrcore": {"built_from": _digest(notebook)}}
    )
    target.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")
    return target


def _digest(notebook: Any) -> str:
    cells = [(c.cell_type, c.source, c.metadata.get("tags", [])) for c in notebook.cells]
    return hashlib.sha256(json.dumps(cells).encode()).hexdigest()[:16]
