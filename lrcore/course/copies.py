"""A student's own copy of the chapters: make it, and bring it up to date."""

import hashlib
import json
import os
import shlex
from datetime import date
from pathlib import Path
from typing import Any

import nbformat

from lrcore.course import chapters, editions
from lrcore.course.merging import merged
from lrcore.files import write_whole

DEFAULT_FOLDER = Path("my-course")
EARLIER = "before-update"  # the subfolder that keeps each replaced file


def copy_chapters(folder: Path) -> None:
    """Copy the chapters that `folder` lacks. No file there is ever replaced."""
    copied = _copy_missing(folder)
    kept = len(chapters.notebooks()) - len(copied)
    print(f"Your copy is in {folder.resolve()}: {len(copied)} chapters copied, {kept} kept.")
    if behind := _behind(folder):
        where = "" if folder == DEFAULT_FOLDER else f" {shlex.quote(str(folder))}"
        command = os.environ.get("LRCORE_COMMAND", "lrcore")  # start.py names itself here
        print(
            f"{len(behind)} of your chapters can be renewed, keeping your work: "
            f"run `{command} update{where}`.",
            flush=True,
        )


def update(folder: Path) -> None:
    """Bring in the newer chapters, with the student's work, and keep each old file whole."""
    if not chapters.notebooks(folder):
        raise FileNotFoundError(f"{folder.resolve()} holds no chapters. Name your course's folder.")
    for path in _copy_missing(folder):
        print(f"{path.name}: new")
    behind, failures = _behind(folder), []
    for chapter in behind:
        try:
            print(f"{chapter.name}: {_renew(folder / chapter.name, chapter)}", flush=True)
        except (OSError, ValueError) as error:
            failures.append(f"{chapter.name} was left as it is: {error}")
    if len(behind) > len(failures):
        print(f"The old files are in {folder.resolve() / EARLIER}.")
        print("In any chapter that is open, choose File > Reload Notebook from Disk.")
    if failures:
        raise ValueError("\n".join(failures))
    print("Every chapter is up to date.")


def _copy_missing(folder: Path) -> list[Path]:
    folder.mkdir(parents=True, exist_ok=True)
    missing = [c for c in chapters.notebooks() if not os.path.lexists(folder / c.name)]
    for chapter in missing:
        write_whole(folder / chapter.name, _as_file(_not_yet_run(chapter)))
    return [folder / chapter.name for chapter in missing]


def _behind(folder: Path) -> list[Path]:
    """The course's chapters whose copies are of another edition, or damaged."""
    return [c for c in chapters.notebooks() if _edition(folder / c.name) != _edition(c)]


def _edition(path: Path) -> str | None:
    try:
        return editions.built_from(nbformat.from_dict(json.loads(path.read_bytes())))
    except OSError, ValueError, AttributeError:
        return None


def _renew(path: Path, chapter: Path) -> str:
    content, status, new = path.read_bytes(), path.stat(), _not_yet_run(chapter)
    if not os.access(path, os.W_OK):
        raise ValueError("it is read-only.")
    try:
        new = merged(nbformat.v4.to_notebook_json(json.loads(content)), new, path.stem)
        outcome = "updated, with your work"
    except json.JSONDecodeError, UnicodeError, AttributeError, TypeError:
        outcome = "your file could not be read, so this is a fresh copy"
    saved, digest = date.fromtimestamp(status.st_mtime), hashlib.sha256(content).hexdigest()[:6]
    earlier = path.parent / EARLIER / f"{path.stem}.{saved}.{digest}.ipynb"
    earlier.parent.mkdir(exist_ok=True)
    if not earlier.exists():
        write_whole(earlier, content, status.st_mode)
    if path.read_bytes() != content:
        raise ValueError("it was saved during the update. Close it, and update again.")
    write_whole(path, _as_file(new), status.st_mode)
    return outcome


def _not_yet_run(chapter: Path) -> Any:
    """With its pictures, but without the numbers that mark cells as run."""
    notebook = nbformat.read(chapter, 4)
    for cell in notebook.cells:
        for part in (cell, *cell.get("outputs", [])):
            if "execution_count" in part:
                part.execution_count = None
    return notebook


def _as_file(notebook: Any) -> bytes:
    return f"{nbformat.v4.writes(notebook)}\n".encode()
