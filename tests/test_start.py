"""start.py, with an environment whose installs are only noted down; and the hub's settings."""

import os
import runpy
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from traitlets import Dict, List, Unicode
from traitlets.config import Config, Configurable

import start

ROOT = Path(__file__).parents[1]


@pytest.fixture
def installs(tmp_path, monkeypatch):
    for name in ("pins.txt", "pyproject.toml"):
        shutil.copy(ROOT / name, tmp_path)
    python = tmp_path / start.PYTHON.relative_to(start.HERE)
    for name, value in {
        "HERE": tmp_path,
        "ENVIRONMENT": tmp_path / ".venv",
        "PYTHON": python,
    }.items():
        monkeypatch.setattr(start, name, value)
    create, done = start.venv.create, []

    def without_pip(folder, **options):
        create(folder, **options | {"with_pip": False})
        (next(folder.rglob("site-packages")) / "pip.py").touch()

    monkeypatch.setattr(start.venv, "create", without_pip)
    monkeypatch.setattr(start.subprocess, "call", lambda command, cwd: done.append(command[-1]))
    return done


def test_each_part_is_installed_when_first_needed_and_again_when_the_pins_change(installs):
    for extra in ("", "", "book", "book", ""):
        start.install(extra)
    assert installs == [".", ".[book]"]
    (start.HERE / "pins.txt").write_text("numpy==9")
    start.install("")
    assert installs[2:] == ["."]


def test_an_environment_whose_python_has_gone_is_made_again(installs):
    start.install("")
    start.PYTHON.unlink()
    start.install("")
    assert installs == [".", "."]
    assert start.runs("import pip")


def test_an_environment_of_an_older_python_is_made_again(installs):
    start.install("")
    older = next(start.ENVIRONMENT.rglob("site-packages")) / "sitecustomize.py"
    older.write_text("import sys; sys.version_info = (3, 11)")
    start.install("")
    assert installs == [".", "."]
    assert not older.exists()


def test_it_asks_for_the_python_that_the_package_does():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert project["requires-python"] == ">={}.{}".format(*start.OLDEST_PYTHON)


def test_a_path_too_long_for_windows_is_refused_before_the_install(installs, monkeypatch):
    monkeypatch.setattr(start, "WINDOWS", True)
    monkeypatch.setattr(start, "LONGEST_WINDOWS_FOLDER", len(str(start.HERE)) - 1)
    monkeypatch.setattr(start, "long_paths_allowed", lambda: False)
    with pytest.raises(SystemExit, match="Move it"):
        start.install("")
    assert not start.ENVIRONMENT.exists()


@pytest.mark.skipif(os.name == "nt", reason="Windows has no exec")
def test_the_command_takes_over_the_process_and_so_gets_its_signals():
    command = [sys.executable, "-c", "import os; print(os.getpid())"]
    script = f"import start; start.become({command!r})"
    with subprocess.Popen([sys.executable, "-c", script], cwd=ROOT, stdout=subprocess.PIPE) as run:
        assert int(run.stdout.read()) == run.pid


@pytest.mark.parametrize("own", [{}, {"environment": {"TZ": "UTC"}, "args": ["--debug"]}])
def test_the_hubs_configuration_adds_to_its_own(own):
    class Spawner(Configurable):
        environment = Dict(config=True)
        args = List(config=True)
        cmd = List(config=True)
        default_url = Unicode(config=True)

    config = Config({"Spawner": {name: value.copy() for name, value in own.items()}})
    runpy.run_path(str(ROOT / "docs/jupyterhub_config.py"), {"get_config": lambda: config})
    spawner = Spawner(config=config)
    assert spawner.environment.keys() > own.get("environment", {}).keys()
    assert set(spawner.args) > set(own.get("args", []))
