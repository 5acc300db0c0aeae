"""Build the course as a static site that needs no Python and asks nothing of another host."""

import json
import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from lrcore.course import chapters
from lrcore.course.book import publishing
from lrcore.course.book.planning import EVERY_NOTCH
lazy from lrcore.course.book import pages, runtime
lazy from lrcore.course.book.finishing import finish

_EXTRA = ("sphinx", "myst_nb", "furo", "mathjax", "bs4", "platformdirs")
_SETTINGS = Path(__file__).with_name("site")
_MOST_KERNELS = 4


def book(
    folder: Path,
    notebooks: Sequence[Path] | None = None,
    stops: int = EVERY_NOTCH,
    runnable: bool = False,
) -> None:
    """Put the book in `folder`. Few `stops` on each slider make a quick draft."""
    for name in _EXTRA:
        if find_spec(name) is None:
            raise ModuleNotFoundError(f"No module named {name!r}", name=name)

    publishing.check(folder)
    notebooks = notebooks or chapters.notebooks()
    with TemporaryDirectory(prefix="lrcore-book-", ignore_cleanup_errors=True) as scratch:
        source, draft, site = (Path(scratch, name) for name in ("source", "draft", "site"))
        pages.write_text(notebooks, source, runnable)
        _make_pages(source, draft, notebooks, {})  # to find faults in the text before the drawing
        imports = runtime.add_runtime(site) if runnable else {}
        _run_chapters([source / path.name for path in notebooks], site, stops, runnable)
        _make_pages(source, site, notebooks, imports)
        (site / "notebooks").mkdir()
        for path in notebooks:
            shutil.copyfile(path, site / "notebooks" / path.name)
        publishing.publish(site, folder)
    print(f"The book is ready: open {folder.resolve() / 'index.html'}")


def _run_chapters(paths: Sequence[Path], site: Path, stops: int, runnable: bool) -> None:
    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_KERNELS))
    try:
        runs = {pool.submit(pages.add_outputs, path, site, stops, runnable): path for path in paths}
        for run in as_completed(runs):
            run.result()
            print(f"drew {runs[run].stem}", flush=True)
    finally:
        pool.shutdown(cancel_futures=True)


def _make_pages(
    source: Path, site: Path, notebooks: Sequence[Path], imports: dict[str, str]
) -> None:
    """Any warning from Sphinx, such as a link to nowhere, fails the build."""
    command = [sys.executable, "-m", "sphinx", "--quiet", "--fail-on-warning"]
    command += ["--no-color", "--html-define", f"imports={json.dumps(imports) if imports else ''}"]
    places = ["--conf-dir", _SETTINGS, "--doctree-dir", f"{site}-doctrees", source, site]
    run = subprocess.run([*command, *map(str, places)], capture_output=True, encoding="utf-8")
    if run.returncode:
        raise ValueError(f"Sphinx could not make the pages.\n{run.stderr.strip()}")
    finish(site, notebooks)
