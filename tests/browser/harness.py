"""A real Jupyter server on loopback and a real Chromium, for the browser tests and benchmarks."""

import contextlib
import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from dataclasses import dataclass
from urllib.parse import urlsplit

import nbformat
import psutil
import pytest
from playwright.sync_api import sync_playwright

CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser"])), None)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
KERNEL = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
PATIENCE_MS = 120_000
HEIGHTS_SEEN_AND_NEVER_SEEN = """(() => {
  const seen = document.querySelector('.lrcore-picture canvas'), unseen = seen.cloneNode();
  seen.after(unseen);
  const heights = [seen.offsetHeight, unseen.offsetHeight];
  unseen.remove();
  return heights;
})()"""


@dataclass
class Server:
    base: str
    token: str
    process: subprocess.Popen

    def url(self, path):
        return f"{self.base}/{path}?token={self.token}"


def require(found, name):
    """Skip a test that needs a missing tool; in CI, fail it."""
    if not found:
        stop = pytest.fail if os.environ.get("LRCORE_REQUIRE_ALL") else pytest.skip
        stop(f"{name} is not installed, so this test cannot run.")


def until(condition):
    """Wait for `condition()` to be true, and return it."""
    deadline = time.monotonic() + PATIENCE_MS / 1000
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.1)
    return result


def free_port():
    with socket.socket() as listener:
        listener.bind(("127.0.0.1", 0))
        return listener.getsockname()[1]


@contextlib.contextmanager
def serve(words, home, as_installed=False):
    """Run `python -m WORDS` as a Jupyter server whose own files go in `home`.

    Unless `as_installed`, JupyterLab keeps every cell in the page, where a test can find it.
    """
    settings = {
        "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
        "notebook-extension/tracker": {"windowingMode": "none"},
    }
    home.mkdir(parents=True, exist_ok=True)
    for plugin, values in ({} if as_installed else settings).items():
        path = home / f"settings/@jupyterlab/{plugin}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(values))
    port, token = free_port(), secrets.token_hex(8)
    folders = {
        "JUPYTERLAB_SETTINGS_DIR": "settings",
        "JUPYTERLAB_WORKSPACES_DIR": "workspaces",
        "JUPYTER_CONFIG_DIR": "config",
        "JUPYTER_DATA_DIR": "data",
    }
    environment = os.environ | {name: str(home / folder) for name, folder in folders.items()}
    flags = ["--allow-root", "--no-browser", f"--port={port}", f"--IdentityProvider.token={token}"]
    with (home / "server.log").open("w") as log:
        process = subprocess.Popen(
            [sys.executable, "-m", *words, *flags], env=environment, stdout=log, stderr=log
        )
    try:
        wait_for_server(f"http://127.0.0.1:{port}/api", process, home / "server.log")
        yield Server(f"http://127.0.0.1:{port}", token, process)
    finally:
        stop(process)


def wait_for_server(url, process, log):
    for _ in range(600):
        with contextlib.suppress(OSError), urllib.request.urlopen(url):
            return
        if process.poll() is not None:
            break
        time.sleep(0.2)
    raise RuntimeError(f"The server did not start:\n{log.read_text()}")


def stop(process):
    """End a server and the kernels that it started."""
    with contextlib.suppress(psutil.NoSuchProcess):
        for child in psutil.Process(process.pid).children(recursive=True):
            with contextlib.suppress(psutil.NoSuchProcess):
                child.kill()
    process.kill()
    process.wait()


def jupyterlab(folder, home, as_installed=False):
    """`lrcore start FOLDER`, with the application reachable from the page's scripts."""
    flags = ["--expose-app-in-browser", "--LabApp.extension_manager=readonly"]
    return serve(["lrcore", "start", str(folder), *flags], home, as_installed)


@contextlib.contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        yield browser
        browser.close()


def new_page(browser, width=1400, height=900, **options):
    page = browser.new_page(viewport={"width": width, "height": height}, **options)
    page.set_default_timeout(PATIENCE_MS)
    return page


def block_outside_requests(page):
    """Refuse every request that is not for this computer, and return the list of those made."""
    refused = []

    def refuse(route):
        refused.append(route.request.url)
        route.abort()

    page.route(lambda url: urlsplit(url).hostname not in ("127.0.0.1", "localhost", None), refuse)
    return refused


def write_notebook(path, *cells):
    kernelspec = {"name": "python3", "display_name": "Python 3"}
    code = [nbformat.v4.new_code_cell(cell) for cell in cells]
    nbformat.write(nbformat.v4.new_notebook(cells=code, metadata={"kernelspec": kernelspec}), path)


def open_notebook(page, server, name):
    page.goto(server.url(f"lab/workspaces/w{secrets.token_hex(4)}/tree/{name}"))
    page.wait_for_function(f"{KERNEL}?.status === 'idle'")


def command(page, name, **arguments):
    """Run one of JupyterLab's commands and wait for it."""
    script = "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }"
    page.evaluate(script, [name, arguments])


def run_all(page):
    """Run every cell, and wait until each figure has a live frame."""
    command(page, "notebook:run-all-cells")
    page.wait_for_function(
        """() => {
          const shown = [...document.querySelectorAll('.jp-OutputArea-output')].filter(
            output => output.dataset.mimeType?.includes('widget-view'));
          const figures = [...document.querySelectorAll('.lrcore-explorer')];
          return shown.every(output => output.querySelector('.jupyter-widgets'))
            && figures.every(figure => figure.querySelector('.lrcore-picture p')?.textContent);
        }"""
    )


def shut_down(page):
    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")
    page.close()
