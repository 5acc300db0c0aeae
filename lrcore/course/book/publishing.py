"""Put a finished site in its folder, replacing an earlier book and nothing else."""

import hashlib
import json
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

MANIFEST = ".lrcore-book.json"  # each file that was published, with its digest
_LEFT_BY_FILE_MANAGERS = {".DS_Store", "Thumbs.db"}


def check(folder: Path) -> None:
    """Refuse a folder that cannot be written, or holds anything but an unedited book."""
    nearest = next(path for path in (folder, *folder.absolute().parents) if path.exists())
    if not nearest.is_dir():
        raise NotADirectoryError(f"{nearest} is a file. Choose a new or empty folder.")
    try:
        TemporaryDirectory(prefix=".lrcore-", dir=nearest).cleanup()
    except OSError as error:
        raise OSError(f"Nothing can be written in {nearest}: {error.strerror}.") from None
    published = _published(folder)
    for name, path in _files(folder).items():
        if name == MANIFEST and published:
            continue
        if name not in published or path.is_symlink():
            problem = "is not part of an earlier book"
        elif _digest(path) != published[name]:
            problem = "was edited after the book was built"
        else:
            continue
        raise FileExistsError(
            f"{folder} holds {name}, which {problem}. Nothing was changed. "
            "Move it, or choose a new or empty folder."
        )


def publish(site: Path, folder: Path) -> None:
    """Make `folder` a copy of `site`. If that fails, the earlier book is put back."""
    digests = {name: _digest(path) for name, path in _files(site).items()}
    (site / MANIFEST).write_text(json.dumps(digests, indent=0), encoding="utf-8")
    folder.mkdir(parents=True, exist_ok=True)
    check(folder)  # again, as a build takes minutes
    earlier = list(folder.iterdir())
    with TemporaryDirectory(prefix=".lrcore-", dir=folder) as staged:
        new = shutil.copytree(site, Path(staged, "new"))
        out = [(path, Path(staged, f"old-{path.name}")) for path in earlier]
        _rename_all(out + [(path, folder / path.name) for path in new.iterdir()])


def _rename_all(moves: list[tuple[Path, Path]]) -> None:
    """Make every move, or none."""
    done = []
    try:
        for origin, target in moves:
            origin.rename(target)
            done.append((origin, target))
    except BaseException:
        for origin, target in reversed(done):
            target.rename(origin)
        raise


def _published(folder: Path) -> dict[str, str]:
    try:
        return dict(json.loads((folder / MANIFEST).read_text(encoding="utf-8")))
    except FileNotFoundError, TypeError, ValueError:
        return {}


def _files(folder: Path) -> dict[str, Path]:
    return {
        path.relative_to(folder).as_posix(): path
        for path in sorted(folder.rglob("*"))
        if (path.is_symlink() or not path.is_dir()) and path.name not in _LEFT_BY_FILE_MANAGERS
    }


def _digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()[:16]
