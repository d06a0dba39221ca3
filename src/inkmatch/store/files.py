"""Original files by SHA-256, and the marks that keep them in step with the records through a crash."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from filelock import FileLock, Timeout

from inkmatch.errors import GalleryError


def private_folder(path: Path) -> Path:
    for folder in reversed([path, *path.parents]):
        if not folder.is_dir():
            folder.mkdir(0o700, exist_ok=True)
    return path


def private_file(path: Path, mode: str) -> BinaryIO:
    """Open a file in a binary mode. If it is absent it is made, for its owner alone."""
    file: BinaryIO = open(path, mode, opener=lambda name, flags: os.open(name, flags | os.O_CREAT, 0o600))  # type: ignore[assignment]  # noqa: SIM115
    return file


def flush(file: BinaryIO) -> None:
    file.flush()
    os.fsync(file.fileno())


class Files:
    """Whatever changes photos or marks is called under the database's write lock.

    A file that a transaction may add or orphan is marked before that transaction commits. Whatever then
    happens, `Store.settle` later finds the mark and removes the file unless a record holds it.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def _path(self, sha256: str) -> Path:
        return self.folder / "photos" / sha256[:2] / sha256

    def _write(self, path: Path, data: bytes) -> None:
        private_folder(path.parent)
        with private_file(path, "wb") as file:
            file.write(data)
            if data:
                flush(file)

    def put(self, sha256: str, data: bytes) -> None:
        """Store a file that no record holds yet."""
        self.mark(f"file-{sha256}")
        self._write(self._path(sha256), data)

    def get(self, sha256: str) -> bytes:
        try:
            return self._path(sha256).read_bytes()
        except FileNotFoundError:
            raise GalleryError(f"the photo {sha256} is missing from the gallery; restore a backup") from None

    def remove(self, sha256: str) -> None:
        self._path(sha256).unlink(missing_ok=True)

    def hashes(self) -> set[str]:
        return {path.name for path in self.folder.glob("photos/*/*")}

    @contextmanager
    def scratch(self) -> Iterator[Path]:
        """A folder for uploads, which its lock shows to be in use."""
        folder = private_folder(self.folder / "uploads") / secrets.token_hex(8)
        try:
            with FileLock(folder.with_suffix(".lock"), mode=0o600):
                yield private_folder(folder)
        finally:
            self.sweep()

    def sweep(self) -> None:
        """Remove the uploads that no running process is using."""
        for folder in self.folder.glob("uploads/" + "[0-9a-f]" * 16):
            with suppress(Timeout):
                with FileLock(folder.with_suffix(".lock"), timeout=0, mode=0o600):
                    shutil.rmtree(folder, ignore_errors=True)
                folder.with_suffix(".lock").unlink(missing_ok=True)

    def mark(self, name: str) -> None:
        self._write(self.folder / "pending" / name, b"")

    def marks(self, *kinds: str) -> list[str]:
        return [path.name for path in self.folder.glob("pending/*") if path.name.startswith(kinds)]

    def unmark(self, name: str) -> None:
        (self.folder / "pending" / name).unlink(missing_ok=True)
