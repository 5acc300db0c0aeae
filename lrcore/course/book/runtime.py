"""What a runnable book adds: Python and numpy for the browser, the checker, and a code editor.

The lock files in `runnable/` pin each package by version and checksum. npm and pip fetch them with
the user's own settings, once.
"""

import hashlib
import json
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

from platformdirs import user_cache_path

import lrcore

_OWN = Path(__file__).with_name("runnable")
_LOCKS = ("package.json", "package-lock.json", "wheels.txt")
_WHEELS_FOR = ("--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14")
_PYODIDE = ("pyodide.mjs", "pyodide.asm.*", "python_stdlib.zip", "pyodide-lock.json")
_CHECKER = ("*.py", "maths/**/*.py", "practice/*.py", "chapters/**/__init__.py")
_DECLARED = "chapters/*/practice.py"


def add_runtime(site: Path) -> dict[str, str]:
    """Fill `site/runtime`, and return the import map that the editor's modules need."""
    fetched, folder = _fetched(), site / "runtime"
    modules = fetched / "node_modules"
    (folder / "pyodide").mkdir(parents=True)
    for pattern in _PYODIDE:
        for path in (modules / "pyodide").glob(pattern):
            shutil.copy(path, folder / "pyodide")
    (numpy,) = fetched.glob("numpy-*.whl")
    shutil.copy(numpy, folder / "numpy.zip")
    for name in ("worker.js", "editor.js", "NOTICE.txt"):
        shutil.copy(_OWN / name, folder)
    _pack_checker(folder / "lrcore.zip")
    return {name: _add_module(modules, name, site) for name in _editor_packages(modules)}


def _pack_checker(target: Path) -> None:
    package = Path(lrcore.__file__).parent
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED) as archive:
        for pattern in (*_CHECKER, _DECLARED):
            for path in sorted(package.glob(pattern)):
                archive.write(path, path.relative_to(package.parent))
        archive.write(_OWN / "checking.py", "checking.py")


def _editor_packages(modules: Path) -> list[str]:
    """Every package but Pyodide, with those that it needs in turn."""
    names = [name for name in _about(modules.parent)["dependencies"] if name != "pyodide"]
    for name in names:
        names += [n for n in _about(modules / name).get("dependencies", ()) if n not in names]
    return names


def _add_module(modules: Path, name: str, site: Path) -> str:
    package, folder = modules / name, site / "runtime/editor" / name
    about = _about(package)
    folder.mkdir(parents=True)
    shutil.copy(package / about.get("module", about["main"]), folder / "index.js")
    for licence in package.glob("LICENSE*"):
        shutil.copy(licence, folder)
    return f"./runtime/editor/{name}/index.js"


def _about(package: Path) -> dict:
    return json.loads((package / "package.json").read_text(encoding="utf-8"))


def _fetched() -> Path:
    """The folder that holds the pinned packages. It appears whole, or not at all."""
    digest = hashlib.sha256(b"".join((_OWN / name).read_bytes() for name in _LOCKS)).hexdigest()
    kept = user_cache_path("lrcore", ensure_exists=True) / f"book-{digest[:16]}"
    if kept.is_dir():
        return kept
    if not (npm := shutil.which("npm")):
        raise FileNotFoundError("--runnable needs npm, which comes with Node.js 26, for Pyodide.")
    print("fetching Pyodide, numpy and the editor", flush=True)
    with TemporaryDirectory(dir=kept.parent) as scratch:
        folder = Path(scratch, "packages")
        folder.mkdir()
        for name in _LOCKS:
            shutil.copy(_OWN / name, folder)
        _fetch("npm", [npm, "ci", "--ignore-scripts", "--no-audit", "--no-fund"], folder)
        pip = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"]
        _fetch("pip", [*pip, *_WHEELS_FOR, "--require-hashes", "-r", "wheels.txt"], folder)
        if not kept.is_dir():  # another build may have got there first
            folder.rename(kept)
    return kept


def _fetch(tool: str, command: list[str], folder: Path) -> None:
    run = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    if run.returncode:
        raise OSError(f"{tool} could not fetch what --runnable needs.\n{run.stderr.strip()}")
