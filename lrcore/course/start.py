"""Give a student their own copy of the chapters, and open it."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from lrcore.course import chapters


def copy_chapters(folder: Path) -> list[Path]:
    """Copy the chapters that `folder` lacks, and return those. No file there is ever replaced."""
    folder.mkdir(parents=True, exist_ok=True)
    copied = []
    for chapter in chapters.notebooks():
        with suppress(FileExistsError), (folder / chapter.name).open("xb") as copy:
            copy.write(chapter.read_bytes())
            copied.append(folder / chapter.name)
    kept = len(chapters.notebooks()) - len(copied)
    print(f"Your copy is in {folder.resolve()}: {len(copied)} chapters copied, {kept} kept.")
    return copied


def start(folder: Path, jupyter_flags: Sequence[str]) -> None:
    """Open JupyterLab on the first chapter in `folder`."""
    from jupyterlab.labapp import LabApp

    copy_chapters(folder)
    first = chapters.notebooks()[0].name
    ours = [f"--ServerApp.root_dir={folder.resolve()}", f"--LabApp.default_url=/lab/tree/{first}"]
    LabApp.serverapp_config["tornado_settings"] = {"page_config_hook": _calm_page}
    LabApp.launch_instance([*ours, *jupyter_flags])


def _calm_page(_: object, page: dict[str, Any]) -> dict[str, Any]:
    """Or the page flashes "Busy" for every frame, which costs frames. A cell still shows it."""
    untracked = [*page.get("untracked_message_types", []), "comm_msg"]
    return page | {"untracked_message_types": untracked}
