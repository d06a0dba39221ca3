"""Private folders for records on their way in or out. A lock shows each to be in use, so a crash leaves none behind.

Opening a gallery and erasing from it both sweep away the folders that no process is using.
"""

import os
import secrets
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from inkmatch.store.files import private_file, private_folder

_NAME = "[0-9a-f]" * 16
_OUTSIDE = ".inkmatch-partial-"


def _lock(folder: Path, timeout: float = -1) -> FileLock:
    return FileLock(folder.with_name(f"{folder.name}.lock"), timeout=timeout, mode=0o600)


def _remove_idle(parent: Path, pattern: str) -> None:
    """A crash can leave a folder, its lock or both."""
    for folder in {path.with_suffix("") for ending in ("", ".lock") for path in parent.glob(pattern + ending)}:
        with suppress(Timeout, OSError), _lock(folder, timeout=0) as lock:
            shutil.rmtree(folder, ignore_errors=True)
            Path(lock.lock_file).unlink(missing_ok=True)


@contextmanager
def _in_use(folder: Path) -> Iterator[None]:
    while True:
        with _lock(folder) as lock:
            if Path(lock.lock_file).exists():  # Otherwise a sweep took the new lock first, and removed it.
                yield
                return


@contextmanager
def scratch(home: Path) -> Iterator[Path]:
    folder = private_folder(home / "uploads") / secrets.token_hex(8)
    try:
        with _in_use(folder):
            yield private_folder(folder)
    finally:
        sweep(home)


@contextmanager
def scratch_in(parent: Path, home: Path | None) -> Iterator[Path]:
    """A folder outside the gallery, for a file that must be renamed into place there.

    The gallery at `home` keeps a note of it, by which `sweep` finds it. A read-only gallery gives None.
    """
    folder = parent.absolute() / f"{_OUTSIDE}{(name := secrets.token_hex(8))}"
    _remove_idle(parent, _OUTSIDE + _NAME)
    try:
        with _in_use(folder):
            if home:
                with private_file(private_folder(home / "uploads") / f"{name}.outside", "wb") as note:
                    note.write(bytes(folder.parent))
            yield private_folder(folder)
    finally:
        _remove_idle(parent, _OUTSIDE + _NAME)
        if home:
            sweep(home)


@contextmanager
def as_temporary_folder(home: Path) -> Iterator[None]:
    """Keep this process's temporary files in the gallery: libraries spool large uploads to such files."""
    with scratch(home) as folder:
        before, tempfile.tempdir = tempfile.tempdir, str(folder)
        try:
            yield
        finally:
            tempfile.tempdir = before


def sweep(home: Path) -> None:
    """Remove the folders that no running process is using."""
    _remove_idle(home / "uploads", _NAME)
    for note in home.glob(f"uploads/{_NAME}.outside"):
        with suppress(FileNotFoundError):  # Another process swept it first.
            if place := note.read_bytes():
                parent, name = Path(os.fsdecode(place)), _OUTSIDE + note.stem
                _remove_idle(parent, name)
                if parent.is_dir() and not any(parent.glob(f"{name}*")):
                    note.unlink()
