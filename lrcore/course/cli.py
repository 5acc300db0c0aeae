"""The `lrcore` command."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from lrcore.course import chapters
from lrcore.course.copies import DEFAULT_FOLDER, copy_chapters, update
lazy from lrcore.course.book import book
lazy from lrcore.course.build import build, renew_map
lazy from lrcore.course.classroom import report
lazy from lrcore.course.lecture import lecture
lazy from lrcore.course.source import read_source
lazy from lrcore.course.start import start


def main(argv: Sequence[str] | None = None) -> None:
    words = list(sys.argv[1:] if argv is None else argv)
    ours, jupyter_flags = _split_off_jupyter_flags(words)
    arguments = _parser().parse_args(ours, argparse.Namespace(jupyter_flags=jupyter_flags))
    try:
        arguments.run(arguments)
    except (OSError, ValueError) as error:
        sys.exit(f"lrcore {arguments.command}: {error}")
    except KeyboardInterrupt:
        sys.exit(f"lrcore {arguments.command} was interrupted. It is safe to run again.")
    except ModuleNotFoundError as error:
        if "extra" not in arguments:
            raise
        sys.exit(
            f"lrcore {arguments.command} needs {error.name}. In the project's folder, run: "
            f'{sys.executable} -m pip install -e ".[{arguments.extra}]"'
        )


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("lrcore", description="A live course on logistic regression.")
    commands = parser.add_subparsers(dest="command", required=True)

    start = commands.add_parser(
        "start",
        help="copy the chapters to a working folder and open JupyterLab",
        epilog="Flags after the folder go to JupyterLab.",
    )
    start.add_argument("folder", nargs="?", type=Path, default=DEFAULT_FOLDER)
    start.set_defaults(run=_start)

    copy = commands.add_parser("copy", help="copy the chapters that a folder lacks, and no more")
    copy.add_argument("folder", nargs="?", type=Path, default=DEFAULT_FOLDER)
    copy.set_defaults(run=lambda arguments: copy_chapters(arguments.folder))

    renew = commands.add_parser("update", help="bring in newer chapters, and keep your work")
    renew.add_argument("folder", nargs="?", type=Path, default=DEFAULT_FOLDER)
    renew.set_defaults(run=lambda arguments: update(arguments.folder))

    progress = commands.add_parser("progress", help="sum up the answers in students' folders")
    progress.add_argument("folders", nargs="*", type=Path, metavar="FOLDER")
    progress.add_argument("--csv", type=Path, metavar="FILE", help="also write every count as CSV")
    progress.set_defaults(run=_progress)

    build = commands.add_parser("build", help="make the notebooks from their text sources")
    build.add_argument("numbers", nargs="*", type=int, metavar="N", help="only these chapters")
    build.add_argument("--force", action="store_true", help="replace notebooks that were edited")
    build.add_argument("--times", action="store_true", help="only say how long each one takes")
    build.set_defaults(run=_build, extra="build")

    lecture = commands.add_parser(
        "lecture",
        help="present slides with live figures",
        epilog="Flags after the lecture go to the Jupyter server.",
    )
    lecture.add_argument(
        "lecture", help="training, judging, further, a .md file, or a chapter's number"
    )
    lecture.set_defaults(run=_lecture, extra="lecture")

    book = commands.add_parser("book", help="build the course as a static site")
    book.add_argument("folder", type=Path)
    book.add_argument(
        "--runnable", action="store_true", help="check exercises in the page (fetches Pyodide)"
    )
    book.set_defaults(run=_book, extra="book")
    return parser


def _split_off_jupyter_flags(words: list[str]) -> tuple[list[str], list[str]]:
    """For the commands that launch Jupyter, everything from the first flag on is Jupyter's."""
    if words[:1] in (["start"], ["lecture"]):
        for index, word in enumerate(words):
            if word.startswith("-") and word not in ("-h", "--help"):
                return words[:index], words[index:]
    return words, []


def _start(arguments: argparse.Namespace) -> None:
    start(arguments.folder, arguments.jupyter_flags)


def _progress(arguments: argparse.Namespace) -> None:
    report(arguments.folders or [DEFAULT_FOLDER], arguments.csv)


def _lecture(arguments: argparse.Namespace) -> None:
    lecture(arguments.lecture, arguments.jupyter_flags)


def _book(arguments: argparse.Namespace) -> None:
    book(arguments.folder, runnable=arguments.runnable)


def _build(arguments: argparse.Namespace) -> None:
    sources = chapters.sources()
    if not sources:
        raise FileNotFoundError("the text sources come with a checkout, not an installed wheel.")
    for source in [chapters.numbered(sources, n) for n in arguments.numbers] or sources:
        done = source.stem if arguments.times else f"built {build(source, arguments.force).name}"
        core, deeper = read_source(source).cells[1].metadata["lrcore"]["minutes"].values()
        print(f"{done}: {core} minutes, and {deeper} going deeper", flush=True)
    if not (arguments.numbers or arguments.times):
        renew_map(chapters.NOTEBOOKS.parent / "README.md")
