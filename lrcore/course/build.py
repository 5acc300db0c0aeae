"""Make each chapter's notebook from its text source: convert, run, and store the outputs."""

from pathlib import Path

import nbformat

from lrcore.course import editions
from lrcore.course.running import run
from lrcore.course.source import METADATA, contents_map, read_source
from lrcore.files import write_whole

_MAP = "<!-- the map, from lrcore/contents.py -->\n"


def notebook_of(source: Path) -> Path:
    return source.parent.parent / f"{source.stem}.ipynb"


def build(source: Path, force: bool = False) -> Path:
    """Run a chapter and write its notebook, unless someone has typed into that notebook."""
    target = notebook_of(source)
    before = _edition(target)
    if before and not force and before != editions.built_from(nbformat.read(target, 4)):
        raise _edited(source)
    notebook = read_source(source)
    run(notebook, source.name)
    notebook.metadata = nbformat.from_dict(METADATA | editions.stamp(notebook.cells))
    if _edition(target) != before:  # saved while the chapter ran
        raise _edited(source)
    write_whole(target, f"{nbformat.writes(notebook)}\n".encode())
    return target


def renew_map(readme: Path) -> None:
    """Put the map of chapters between the README's two markers."""
    before, _, after = readme.read_text(encoding="utf-8").split(_MAP)
    write_whole(readme, _MAP.join([before, f"\n{contents_map('notebooks/')}\n\n", after]).encode())


def _edition(target: Path) -> str | None:
    return editions.edition_of(nbformat.read(target, 4).cells) if target.exists() else None


def _edited(source: Path) -> FileExistsError:
    return FileExistsError(
        f"{notebook_of(source).name} was edited after it was built. Keep a copy, or move the "
        f"edits to source/{source.name}; then build with --force."
    )
