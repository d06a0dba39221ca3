"""Original files by SHA-256, and the marks that keep them in step with the records through a crash."""

import hashlib
import os
from pathlib import Path
from typing import BinaryIO, Literal

from inkmatch.errors import GalleryError
from inkmatch.messages import Message

Damage = Literal["missing", "changed", "unreadable"]


class DamagedPhotoError(GalleryError):
    """A stored original is no longer the file that was enrolled."""

    def __init__(self, sha256: str, damage: Damage) -> None:
        super().__init__(sha256, damage)
        self.sha256, self.damage = sha256, damage

    @property
    def message(self) -> str:
        return Message("custody-photo-refused", sha256=self.sha256, damage=Message(f"custody-{self.damage}"))

    def __str__(self) -> str:
        return self.message


def checked(sha256: str, data: bytes) -> bytes:
    if hashlib.sha256(data).hexdigest() != sha256:
        raise DamagedPhotoError(sha256, "changed")
    return data


def private_folder(path: Path) -> Path:
    for folder in reversed([path, *path.parents]):
        if not folder.is_dir():
            folder.mkdir(0o700, exist_ok=True)
    return path


def private_opener(name: str, flags: int) -> int:
    """If the file is absent it is made, for its owner alone."""
    return os.open(name, flags | os.O_CREAT, 0o600)


def private_file(path: Path, mode: str) -> BinaryIO:
    """Open a file in a binary mode, with `private_opener`."""
    file: BinaryIO = open(path, mode, opener=private_opener)  # type: ignore[assignment]  # noqa: SIM115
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
        """Store a file that no record holds yet, or replace a damaged one."""
        self.mark(f"file-{sha256}")
        self.remove(sha256)
        self.write(photo_name(sha256), data)

    def get(self, sha256: str) -> bytes:
        """Every reader comes through here, so none is handed an altered file."""
        try:
            return checked(sha256, self.read(photo_name(sha256)))
        except FileNotFoundError:
            raise DamagedPhotoError(sha256, "missing") from None
        except OSError as error:
            raise DamagedPhotoError(sha256, "unreadable") from error

    def damage(self, sha256: str) -> Damage | None:
        try:
            self.get(sha256)
        except DamagedPhotoError as error:
            return error.damage
        return None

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
