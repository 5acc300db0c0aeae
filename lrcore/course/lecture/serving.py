"""A Jupyter server on which Voilà runs one chapter and fills the slides' template."""

import os
import shutil
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

import nbformat
from ipykernel.kernelspec import write_kernel_spec
from jupyter_server.serverapp import ServerApp
from traitlets.config import Config
from voila import server_extension

from lrcore.course.lecture.slides import slides

_NAME = "lrcore-lecture"  # of the template and of the kernel
_BROWSER_EXTENSIONS = [
    "@jupyter-widgets/jupyterlab-manager",
    "@voila-dashboards/widgets-manager8",
    "anywidget",
]


class LectureServer(ServerApp):
    """Listens on loopback behind a random token, unless a flag says otherwise."""

    def load_config_file(self, *args: Any, **kwargs: Any) -> None:
        """Ignore the user's Jupyter settings, which may open a server to the room's network."""


def serve(chapter: Path, folder: Path, jupyter_flags: Sequence[str]) -> None:
    """Present `chapter`, with every file that this needs kept in `folder`."""
    _write_deck(chapter, folder / chapter.name)
    _install_template_and_kernel(folder / "jupyter")
    config = Config()
    config.ServerApp.ip = "127.0.0.1"
    config.ServerApp.root_dir = str(folder)
    config.ServerApp.default_url = f"/voila/render/{chapter.name}"
    config.ServerApp.open_browser = True
    config.ServerApp.jpserver_extensions = {server_extension.__name__: True}
    config.VoilaConfiguration.extension_allowlist = _BROWSER_EXTENSIONS
    config.VoilaConfiguration.prelaunch_hook = _set_xsrf_cookie
    config.VoilaConfiguration.show_tracebacks = True
    config.VoilaExecutor.allow_errors = True  # one broken cell should not end a lecture
    server = LectureServer.instance(config=config)
    server.initialize(list(jupyter_flags), find_extensions=False)
    server.start()


def _set_xsrf_cookie(handler: Any, **_: Any) -> None:
    """Without it, a page that closes is refused when it asks for its kernel to be stopped."""
    handler.xsrf_token  # noqa: B018  (reading it sets the cookie)


def _write_deck(chapter: Path, target: Path) -> None:
    """Write the chapter's cells, for Voilà to run, with the slides in their metadata."""
    notebook = nbformat.read(chapter, 4)
    notebook.metadata.slides = [asdict(slide) for slide in slides(notebook)]
    notebook.metadata.voila = {"template": _NAME, "theme": "light"}
    notebook.metadata.kernelspec.name = _NAME
    nbformat.write(notebook, target)


def _install_template_and_kernel(data: Path) -> None:
    """Let this process find our template, and a kernel that is this very Python."""
    shutil.copytree(Path(__file__).with_name("template"), data / "nbconvert/templates" / _NAME)
    write_kernel_spec(data / "kernels" / _NAME)
    searched = [str(data), os.environ.get("JUPYTER_PATH")]
    os.environ["JUPYTER_PATH"] = os.pathsep.join(filter(None, searched))
