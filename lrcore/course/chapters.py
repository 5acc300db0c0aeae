"""Where the chapters are, and what they say outside a notebook."""

from pathlib import Path
from typing import Any

from lrcore.stored import MARK

_PACKAGED = Path(__file__).with_name("notebooks")  # a wheel carries them; a checkout has its own
NOTEBOOKS = _PACKAGED if _PACKAGED.is_dir() else Path(__file__).parents[2] / "notebooks"


def notebooks(folder: Path = NOTEBOOKS) -> list[Path]:
    """The chapters' notebooks, in order."""
    return sorted(folder.glob("[0-9][0-9]_*.ipynb"))


def sources(folder: Path = NOTEBOOKS) -> list[Path]:
    """The chapters' text sources, in order."""
    return sorted(folder.glob("source/[0-9][0-9]_*.md"))


def numbered(paths: list[Path], number: int) -> Path:
    """The one of `paths` that is chapter `number`."""
    by_number = {int(path.name[:2]): path for path in paths}
    if number not in by_number:
        raise ValueError(f"There is no chapter {number}; the chapters are {list(by_number)}.")
    return by_number[number]


def is_for_notebook(cell: Any) -> bool:
    """Whether the book and the slides leave this whole cell out."""
    return cell.get("id") == "next" or "notebook" in cell.metadata.get("tags", [])


def cell_text(cell: Any) -> str:
    """A Markdown cell, without the words that make sense only in a notebook."""
    return cell.metadata.get(MARK, {}).get("elsewhere", cell.source)
