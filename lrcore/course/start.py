"""Open a student's copy of the chapters, where they left off."""

from collections.abc import Sequence
from pathlib import Path

from jupyterlab.labapp import LabApp

from lrcore.course.copies import copy_chapters


def start(folder: Path, jupyter_flags: Sequence[str]) -> None:
    copy_chapters(folder)
    ours = {
        "--ServerApp.root_dir": folder.resolve(),
        "--LabApp.default_url": "/lrcore/resume/",
    }
    theirs = {flag.partition("=")[0] for flag in jupyter_flags}
    flags = [f"{name}={value}" for name, value in ours.items() if name not in theirs]
    LabApp.launch_instance([*flags, *jupyter_flags])
