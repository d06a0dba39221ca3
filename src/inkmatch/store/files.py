"""Original files by SHA-256, and the marks that keep them in step with the records through a crash."""

import os
from pathlib import Path
from typing import BinaryIO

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


def photo_name(sha256: str) -> str:
    return f"photos/{sha256[:2]}/{sha256}"


class Files:
    """Whatever changes photos or marks is called under the database's write lock.

    A file that a transaction may add or orphan is marked before that transaction commits. Whatever then
    happens, `Store.settle` later finds the mark and removes the file unless a record holds it.
    """

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def write(self, name: str, data: bytes) -> None:
        private_folder((path := self._folder / name).parent)
        with private_file(path, "wb") as file:
            file.write(data)
            if data:
                flush(file)

    def read(self, name: str) -> bytes:
        return (self._folder / name).read_bytes()

    def delete(self, name: str) -> None:
        (self._folder / name).unlink(missing_ok=True)

    def names(self, pattern: str) -> list[str]:
        return [path.name for path in self._folder.glob(pattern)]

    def put(self, sha256: str, data: bytes) -> None:
        """Store a file that no record holds yet."""
        self.mark(f"file-{sha256}")
        self.write(photo_name(sha256), data)

    def get(self, sha256: str) -> bytes:
        try:
            return self.read(photo_name(sha256))
        except FileNotFoundError:
            raise GalleryError(f"the photo {sha256} is missing from the gallery; restore a backup") from None

    def remove(self, sha256: str) -> None:
        self.delete(photo_name(sha256))

    def hashes(self) -> set[str]:
        return set(self.names("photos/*/*"))

    def mark(self, name: str) -> None:
        self.write(f"pending/{name}", b"")

    def marks(self) -> list[str]:
        return self.names("pending/*")

    def unmark(self, name: str) -> None:
        self.delete(f"pending/{name}")
