"""Build the course as a static site that needs no Python and asks nothing of another host."""

import os
import subprocess
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from lrcore.course import chapters
from lrcore.course.book import publishing

STOPS = 41
_EXTRA = ("sphinx", "myst_nb", "furo", "mathjax")
_SETTINGS = Path(__file__).with_name("site")
_MOST_KERNELS = 4


def book(folder: Path, notebooks: Sequence[Path] | None = None, stops: int = STOPS) -> None:
    """Put the book in `folder`, with about `stops` positions on each figure's slider."""
    for name in _EXTRA:
        if find_spec(name) is None:
            raise ModuleNotFoundError(f"No module named {name!r}", name=name)
    publishing.check(folder)
    with TemporaryDirectory(prefix="lrcore-book-", ignore_cleanup_errors=True) as scratch:
        source, site = Path(scratch, "source"), Path(scratch, "site")
        _write_pages(notebooks or chapters.notebooks(), source, site, stops)
        _run_sphinx(source, site)
        publishing.publish(site, folder)
    print(f"The book is ready: open {folder.resolve() / 'index.html'}")


def _write_pages(notebooks: Sequence[Path], source: Path, site: Path, stops: int) -> None:
    """Write Sphinx's input to `source`, and the figures' frames straight to `site`."""
    from lrcore.course.book.pages import write_chapter

    source.mkdir()
    (source / "index.md").write_bytes((_SETTINGS / "index.md").read_bytes())
    with ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_KERNELS)) as pool:
        for name in pool.map(lambda path: write_chapter(path, source, site, stops), notebooks):
            print(f"drew {name}", flush=True)


def _run_sphinx(source: Path, site: Path) -> None:
    """Any warning, such as a link to nowhere, fails the build."""
    command = [sys.executable, "-X", "utf8", "-m", "sphinx", "--quiet", "--fail-on-warning"]
    places = ["--conf-dir", _SETTINGS, "--doctree-dir", source.with_name("doctrees"), source, site]
    run = subprocess.run(
        [*command, "--no-color", *map(str, places)], capture_output=True, encoding="utf-8"
    )
    if run.returncode:
        raise ValueError(f"Sphinx could not make the pages.\n{run.stderr.strip()}")
