"""Present a lecture or a chapter as slides whose figures are live."""

import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from lrcore.course import chapters

LECTURES = {path.stem: path for path in sorted(chapters.NOTEBOOKS.glob("lectures/*.md"))}


def lecture(which: str, jupyter_flags: Sequence[str]) -> None:
    """Serve a lecture of the course, a lecture file or a chapter until the server is stopped."""
    # `python -m` searches the current folder first, where a voila.py would pass for Voilà.
    sys.path[:] = [place for place in sys.path if Path(place).resolve() != Path.cwd()]
    from lrcore.course.lecture.from_chapter import read_chapter
    from lrcore.course.lecture.from_file import read_lecture
    from lrcore.course.lecture.serving import serve

    if which.isdecimal():
        read = partial(read_chapter, chapters.numbered(chapters.notebooks(), int(which)))
    else:
        read = partial(read_lecture, _file(which))
    read()  # so that a mistake is reported before anything starts
    print(f"Presenting {read.args[0]}", flush=True)
    with TemporaryDirectory(prefix="lrcore-lecture-", ignore_cleanup_errors=True) as folder:
        serve(read, Path(folder), jupyter_flags)


def _file(which: str) -> Path:
    path = LECTURES.get(which, Path(which).expanduser())
    if path.suffix.lower() != ".md" or not path.is_file():
        raise ValueError(
            f"There is no lecture {which!r}. Give one of {', '.join(LECTURES)}, "
            "a chapter's number, or the path of a .md file."
        )
    return path.resolve()
