"""What a student has done, kept beside their notebooks as small JSON files.

Every entry is a new file, `lrcore-record/KIND/NAME/TIME-RANDOM.json`, so two kernels never write to
the same one. A file that cannot be read is passed over, and left as it is.
"""

import hashlib
import json
import os
import secrets
import time
import warnings
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote, unquote

from lrcore.files import write_whole

FOLDER = "lrcore-record"
VERSION = 1
NOTEBOOK_VARIABLE = "JPY_SESSION_NAME"  # a Jupyter server tells each notebook's kernel its path


class Entry(NamedTuple):
    time: float  # seconds since 1970
    data: dict[str, Any]


@dataclass(frozen=True)
class Record:
    """The record in a student's folder. With no folder, it is empty and stores nothing."""

    folder: Path | None

    def add(self, kind: str, name: str, data: dict[str, Any]) -> None:
        """Store an entry after the earlier ones of this kind and name."""
        earlier = [path.name[:19] for path in self._listed(f"{kind}/{_safe(name)}/*.json")]
        # A clock can be put back, and Windows' ticks only 64 times a second.
        now = max([time.time_ns(), *(int(when) + 1 for when in earlier if when.isdecimal())])
        text = json.dumps({"version": VERSION, "time": now / 1e9, "data": data})
        self._write(f"{kind}/{_safe(name)}/{now}-{secrets.token_hex(3)}.json", text.encode())

    def replace(self, kind: str, name: str, data: dict[str, Any]) -> None:
        """Store an entry in place of the earlier ones."""
        self.add(kind, name, data)
        for path, _ in list(self._read(kind, name))[:-1]:
            with suppress(OSError):  # gone already, or being read; the next time will do
                path.unlink()

    def entries(self, kind: str, name: str) -> list[Entry]:
        """Oldest first."""
        return [entry for _, entry in self._read(kind, name)]

    def latest(self, kind: str, name: str) -> dict[str, Any] | None:
        entries = self.entries(kind, name)
        return entries[-1].data if entries else None

    def names(self, kind: str) -> list[str]:
        return [unquote(path.name) for path in self._listed(f"{kind}/*/")]

    def add_file(self, content: bytes) -> str:
        """Store some bytes, such as an upload, and return the digest by which `file` finds them."""
        digest = digest_of(content)
        if self.file(digest) is None:
            self._write(f"files/{digest}-{secrets.token_hex(3)}", content)
        return digest

    def file(self, digest: str) -> bytes | None:
        for path in self._listed(f"files/{_safe(digest)}-*"):
            with suppress(OSError):
                if digest_of(content := path.read_bytes()) == digest:
                    return content
        return None

    def _read(self, kind: str, name: str) -> Iterator[tuple[Path, Entry]]:
        for path in self._listed(f"{kind}/{_safe(name)}/*.json"):
            try:
                stored = json.loads(path.read_bytes())
                if stored["version"] == VERSION:
                    yield path, Entry(float(stored["time"]), dict(stored["data"]))
            except OSError, ValueError, KeyError, TypeError, OverflowError, RecursionError:
                continue

    def _listed(self, pattern: str) -> list[Path]:
        return sorted((self.folder / FOLDER).glob(pattern)) if self.folder else []

    def _write(self, place: str, content: bytes) -> None:
        if self.folder:
            path = self.folder / FOLDER / place
            try:
                path.parent.mkdir(parents=True, exist_ok=True)
                write_whole(path, content)
            except OSError as error:
                # Always the same words, so that Python says them once.
                problem = f"Your record cannot be saved in {self.folder}: {error.strerror}."
                warnings.warn(problem, stacklevel=1)


def notebook() -> Path | None:
    """The notebook that this kernel belongs to. Tests, builds, slides and the book have none."""
    path = Path(os.environ.get(NOTEBOOK_VARIABLE, ""))
    if not (path.is_absolute() and path.parent.is_dir()):
        return None
    # nbconvert names the notebook too, but only an editor says which cell it runs.
    unattended = _request().get("msg_type") == "execute_request" and not running_cell()
    return None if unattended else path


def running_cell() -> str | None:
    """The id of the notebook cell that is being run."""
    return _request().get("metadata", {}).get("cellId")


def here() -> Record:
    """The record beside this kernel's notebook."""
    path = notebook()
    return Record(path.parent if path else None)


def _request() -> dict[str, Any]:
    """The message that the kernel is answering."""
    from IPython.core.getipython import get_ipython

    shell: Any = get_ipython()
    return shell.get_parent() if hasattr(shell, "kernel") else {}


def _safe(name: str) -> str:
    return quote(name, safe="").replace(".", "%2E")


def digest_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:24]
