"""Present a chapter as slides whose figures are live."""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from lrcore.course import chapters


def lecture(number: int, jupyter_flags: Sequence[str]) -> None:
    """Serve the slides of chapter `number` until the server is stopped."""
    chapter = chapters.numbered(chapters.notebooks(), number)
    from lrcore.course.lecture.serving import serve  # needs the `lecture` extra

    with TemporaryDirectory(prefix="lrcore-lecture-", ignore_cleanup_errors=True) as folder:
        serve(chapter, Path(folder), jupyter_flags)
