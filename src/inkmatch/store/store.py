"""The parts of one stored gallery, opened together."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import sqlalchemy as sql
from sqlalchemy import Connection

from inkmatch.errors import GalleryError
from inkmatch.store.database import Database
from inkmatch.store.files import Files, private_file, private_folder
from inkmatch.store.index import FileIndex
from inkmatch.store.schema import features, photos, probe_files

DATABASE = "gallery.sqlite"
HELD = sql.union(sql.select(photos.c.sha256), sql.select(probe_files.c.sha256))
"""The hashes of all files that records need."""


def holds(connection: Connection, sha256: str) -> bool:
    """Whether a photo record or a saved search needs this file."""
    users = (sql.exists().where(table.c.sha256 == sha256) for table in (photos, probe_files))
    return bool(connection.scalar(sql.select(sql.or_(*users))))


class Store:
    def __init__(self, db: Database, files: Files, index: FileIndex, folder: Path) -> None:
        self.db, self.files, self.index, self.folder = db, files, index, folder

    @staticmethod
    def exists(location: str | os.PathLike[str]) -> bool:
        return Path(location, DATABASE).is_file()

    @classmethod
    def open(cls, location: str | os.PathLike[str], create: bool = False) -> "Store":
        folder = Path(location).absolute()
        try:
            if not (folder / DATABASE).is_file():
                _create(folder, create)
            db = Database(folder / DATABASE)
            store = cls(db, Files(folder), FileIndex(db, folder), folder)
            db.migrate()
            store.settle()
            store.files.sweep()
            with suppress(GalleryError):  # A full disk must not keep the gallery shut.
                store.compact()
        except OSError as error:
            raise GalleryError(f"the gallery {location} cannot be opened: {error.strerror}") from error
        return store

    @contextmanager
    def changing(self) -> Iterator[Connection]:
        """A write transaction that may add or orphan files and index rows."""
        try:
            with self.db.writing() as connection:
                yield connection
        except OSError as error:
            raise GalleryError(
                f"{self.db.name} cannot be written: {error.strerror}. What was finished is kept; "
                "mend the cause and run the command again"
            ) from error
        finally:
            self.settle()

    def keep(self, connection: Connection, sha256: str, data: bytes) -> None:
        """Store a file, before the record that will hold it is added."""
        if not holds(connection, sha256):
            self.files.put(sha256, data)

    def settle(self) -> None:
        """Remove the marked files and index rows that no record holds."""
        if not self.files.marks("file", "feature", "index"):
            return
        with self.db.writing() as connection:
            for mark in self.files.marks("file", "feature", "index"):
                match mark.split("-"):
                    case ["file", sha256] if not holds(connection, sha256):
                        self.files.remove(sha256)
                    case ["feature", origin, feature]:
                        if not connection.scalar(sql.select(features.c.id).filter_by(id=int(feature))):
                            self.index.wipe(int(origin), int(feature))
                    case ["index"]:
                        self.index.drop()
                self.files.unmark(mark)

    def close(self) -> None:
        self.db.close()

    def compact(self) -> None:
        """Rewrite the database, if an erasure has asked for that."""
        if marks := self.files.marks("compact"):
            self.db.compact()
            for mark in marks:
                self.files.unmark(mark)


def _create(folder: Path, allowed: bool) -> None:
    if not allowed:
        raise GalleryError(f"there is no gallery at {folder}; `inkmatch enroll` creates one")
    if folder.exists() and any(folder.iterdir()) and not (folder / DATABASE).exists():
        raise GalleryError(f"{folder} holds other files and is no gallery; name a new or empty folder")
    private_folder(folder).chmod(0o700)
    private_file(folder / DATABASE, "ab").close()
