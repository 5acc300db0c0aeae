"""`python start.py` opens the course; `python start.py test` runs its tests.

The first run makes an environment in .venv and installs into it. Later runs need no network.
`build`, `lecture N` and `book FOLDER` go to the `lrcore` command of that environment.
"""

import contextlib
import os
import subprocess
import sys
import venv
from pathlib import Path

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("The course needs Python 3.11 or later.")

here = Path(__file__).resolve().parent
python = here / ".venv" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
stamp = here / ".venv" / "installed"
wanted = os.fsencode(here) + (here / "requirements.txt").read_bytes()

if not stamp.exists() or stamp.read_bytes() != wanted:
    print(
        "Installing the course into .venv. This happens once and takes a few minutes.", flush=True
    )
    venv.create(here / ".venv", with_pip=True, symlinks=os.name != "nt")
    if subprocess.call([python, "-m", "pip", "install", "-r", "requirements.txt"], cwd=here):
        sys.exit("The install failed; pip's reason is above. Run this again to retry.")
    stamp.write_bytes(wanted)

words = sys.argv[1:]
if words[:1] == ["test"]:
    sys.exit(subprocess.call([python, "-m", "pytest", *words[1:]], cwd=here))
if not words or words[0] not in ("start", "copy", "build", "lecture", "book"):
    words.insert(0, "start")
course = subprocess.Popen([python, "-m", "lrcore", *words])
while course.returncode is None:
    with contextlib.suppress(KeyboardInterrupt):  # Jupyter gets Ctrl-C too, and decides
        course.wait()
sys.exit(course.returncode)
