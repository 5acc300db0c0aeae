"""Carry a student's work from their copy of a chapter into its new edition."""

import re
from collections import defaultdict
from collections.abc import Iterator
from copy import deepcopy
from typing import Any

from nbformat.v4 import new_markdown_cell

from lrcore.course import editions

_TOP = ""
_EXERCISE = "exercise-"  # begins the id of an exercise's code cell
# An answer defines something and then names its exercise. A cell that only asks for a hint is none.
_CALL = re.compile(r"""\b(?:def|class) .*?practice\.exercise\(["']([\w-]+)""", re.DOTALL)
_IMPORT = re.compile(r"^(?:import|from) [\w., ]+$", re.MULTILINE)
_CHANGED = "*You changed the next cell, and so has the course. Yours is first, then the new one.*"
_UNPLACED = "## Your cells from an earlier edition\n\nThe cells that they went with are gone."


def merged(theirs: Any, new: Any, stem: str) -> Any:
    """`new`, with every cell that the student wrote or changed in `theirs`.

    Their own cell follows the course's cell that it followed before, or stays just above its
    exercise. Their version of a course's cell takes its place, or stands just above it if the
    course has changed that cell too.
    """
    fresh = {cell.id: cell for cell in new.cells}
    placed = {cell.id: [cell] for cell in new.cells}
    following: defaultdict[str, list[Any]] = defaultdict(list)
    anchor, own = _TOP, []

    for cell, name, original in _identified(theirs, new, stem):
        if name is None:
            own.append(_set_apart(cell))
            continue
        changed = editions.digest(cell.source) != original
        if name in fresh and name.startswith(_EXERCISE):
            # Their own may be a helper function, or the top half of an answer split in two.
            placed[name] = [*own, _in_place_of(fresh[name], cell) if changed else fresh[name]]
        else:
            following[anchor] += own
            if changed and name not in fresh:
                following[name].append(_set_apart(cell))
            elif changed and original == editions.digest(fresh[name].source):
                placed[name] = [_in_place_of(fresh[name], cell)]
            elif changed:
                placed[name][:0] = [new_markdown_cell(_CHANGED), _set_apart(cell)]
        anchor, own = name, []
    following[anchor] += own

    cells = following.pop(_TOP, [])
    for name, versions in placed.items():
        cells += [*versions, *following.pop(name, [])]
    if unplaced := [cell for left in following.values() for cell in left]:
        cells += [new_markdown_cell(_UNPLACED), *unplaced]
    result = deepcopy(new)
    result.cells = cells
    result.metadata.update({k: v for k, v in theirs.metadata.items() if k != editions.MARK})
    return result


def _identified(theirs: Any, new: Any, stem: str) -> Iterator[tuple[Any, str | None, str | None]]:
    """Each of their cells, with the lasting id and the digest of the course's cell that it was.

    Pasting or merging loses a cell's id. Then its text tells, or the exercise that it calls.
    """
    shipped = editions.shipped_cells(theirs, stem)
    known = [shipped.pop(cell.get("id"), None) for cell in theirs.cells]
    missing = {cell.id: editions.digest(cell.source) for cell in new.cells} | dict(shipped.values())
    for name, _ in filter(None, known):
        missing.pop(name, None)
    for cell, was in zip(deepcopy(theirs.cells), known, strict=True):
        text = editions.digest(cell.source)
        names = [name for name, original in missing.items() if original == text]
        names += [_EXERCISE + n for n in _CALL.findall(cell.source) if cell.cell_type == "code"]
        found = ((name, missing.pop(name)) for name in names if name in missing)
        yield cell, *(was or next(found, (None, None)))


def _in_place_of(ours: Any, cell: Any) -> Any:
    """With our id and tags. An answer gets the imports that let it run in a fresh kernel."""
    _carry_over(cell, ours.id, ours.metadata.get("tags", []))
    if ours.id.startswith(_EXERCISE):
        lines = cell.source.splitlines()
        if lacking := [line for line in _IMPORT.findall(ours.source) if line not in lines]:
            cell.source = "\n".join([*lacking, "", "", cell.source])
    return cell


def _set_apart(cell: Any) -> Any:
    """With an id that no cell of the course has, or will have."""
    return _carry_over(cell, new_markdown_cell().id, [])


def _carry_over(cell: Any, new_id: str, tags: list[str]) -> Any:
    """Their code may use a name that has gone, and must not stop Run All."""
    cell.id = new_id
    tolerant = ["raises-exception"] if cell.cell_type == "code" else []
    if all_tags := [*cell.metadata.get("tags", []), *tags, *tolerant]:
        cell.metadata.tags = list(dict.fromkeys(all_tags))
    return cell
