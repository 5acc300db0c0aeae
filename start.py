"""`python start.py` opens the course; `python start.py test` runs its tests.

Any other `lrcore` command, such as `update`, `lecture training` or `book site`, works here too.
Each installs what it needs into .venv on its first use. Later runs need no network.
"""

import contextlib
import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

HERE = Path(__file__).resolve().parent
ENVIRONMENT = HERE / ".venv"
WINDOWS = os.name == "nt"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if WINDOWS else "bin/python")
LONGEST_WINDOWS_FOLDER = 97  # with the longest installed file's path, this makes Windows' 259
OLDEST_PYTHON = (3, 15)
IS_NEW_ENOUGH = f"import sys; sys.version_info >= {OLDEST_PYTHON} or sys.exit(1)"

EXTRAS = ["test", "build", "lecture", "book"]  # each needs pyproject.toml's extra of that name
COMMANDS = ["start", "copy", "update", "progress", *EXTRAS]


def main(words: "list[str]") -> None:
    if not words or words[0] not in COMMANDS:
        words = ["start", *words]
    install(words[0] if words[0] in EXTRAS else "")
    if words[0] == "test":
        os.chdir(HERE)
        become([str(PYTHON), "-m", "pytest", "-m", "not slow", *words[1:]])
    else:
        os.environ["LRCORE_COMMAND"] = "python start.py"
        become([str(PYTHON), "-P", "-m", "lrcore", *words])


def install(extra: str) -> None:
    """Install the course, with one of its extras, unless that is done and still works."""
    wanted = [os.fsencode(HERE), *((HERE / n).read_bytes() for n in ("pins.txt", "pyproject.toml"))]
    edition = hashlib.sha256(b"".join(wanted)).hexdigest()[:12]
    stamps = [ENVIRONMENT / f"installed-{edition}-{part}" for part in ("", extra)]
    if not runs(f"{IS_NEW_ENOUGH}; import pip"):  # never made, or its Python is old or has gone
        check_path_length()
        print("Making an environment for the course in .venv.", flush=True)
        venv.create(ENVIRONMENT, clear=not runs(IS_NEW_ENOUGH), with_pip=True, symlinks=not WINDOWS)
        for stamp in ENVIRONMENT.glob("installed*"):
            stamp.unlink()
    elif stamps[-1].exists():
        return
    print(f"Installing {f'the {extra} tools' if extra else 'the course'}, this once.", flush=True)
    # Python compiles the modules that are used as it meets them, which is far fewer than all.
    pip = [str(PYTHON), "-m", "pip", "install", "--no-compile", "-c", "pins.txt"]
    if subprocess.call([*pip, "-e", f".[{extra}]" if extra else "."], cwd=HERE):
        sys.exit("The install failed; pip's reason is above. Run this again to retry.")
    for stamp in stamps:
        stamp.touch()


def runs(code: str) -> bool:
    command = [str(PYTHON), "-c", code]
    return PYTHON.exists() and subprocess.run(command, capture_output=True).returncode == 0


def check_path_length() -> None:
    if WINDOWS and len(str(HERE)) > LONGEST_WINDOWS_FOLDER and not long_paths_allowed():
        sys.exit(
            f"This folder's path has {len(str(HERE))} characters, and Windows' limit on paths "
            f"leaves room for {LONGEST_WINDOWS_FOLDER}. Move it somewhere like C:\\lrcore."
        )


def long_paths_allowed() -> bool:
    if sys.platform == "win32":
        import winreg

        place = r"SYSTEM\CurrentControlSet\Control\FileSystem"
        with contextlib.suppress(OSError), winreg.OpenKey(winreg.HKEY_LOCAL_MACHINE, place) as key:
            return bool(winreg.QueryValueEx(key, "LongPathsEnabled")[0])
    return False


def become(command: "list[str]") -> None:
    """Run a command in place of this script, so that every signal reaches it."""
    if not WINDOWS:
        os.execv(command[0], command)
    running = subprocess.Popen(command)
    while running.returncode is None:
        with contextlib.suppress(KeyboardInterrupt):  # it gets Ctrl-C too, and decides
            running.wait()
    sys.exit(running.returncode)


if __name__ == "__main__":
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("The course needs Python {}.{} or later.".format(*OLDEST_PYTHON))
    main(sys.argv[1:])
