"""The parts of one stored gallery, opened together."""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import sqlalchemy as sql
from sqlalchemy import Connection

from inkmatch.errors import GalleryError, UsageError
from inkmatch.store import shared_files, uploads
from inkmatch.store.database import Database
from inkmatch.store.file_index import FileIndex
from inkmatch.store.files import Files, private_file, private_folder
from inkmatch.store.index import Index
from inkmatch.store.pgvector_index import PgvectorIndex
from inkmatch.store.postgres import Postgres
from inkmatch.store.schema import features, photos, probe_files
from inkmatch.store.sqlite import Sqlite

Location = str | os.PathLike[str]
DATABASE = "gallery.sqlite"
_MADE = "audit"
"""The table by which a gallery is known on a server."""
HELD = sql.union(sql.select(photos.c.sha256), sql.select(probe_files.c.sha256))
"""The hashes of all files that records need."""


def holds(connection: Connection, sha256: str) -> bool:
    """Whether a photo record or a saved search needs this file."""
    users = (sql.exists().where(table.c.sha256 == sha256) for table in (photos, probe_files))
    return bool(connection.scalar(sql.select(sql.or_(*users))))


def on_server(location: Location) -> bool:
    return str(location).startswith(("postgresql:", "postgres:"))


class Store:
    def __init__(self, db: Database, files: Files, index: Index, folder: Path) -> None:
        """`folder` is on this machine: the embedded gallery itself, or where a server's takes in uploads."""
        self.db, self.files, self.index, self.folder = db, files, index, folder

    @staticmethod
    def exists(location: Location) -> bool:
        if not on_server(location):
            return Path(location, DATABASE).is_file()
        with closing(Postgres(str(location))) as db:
            return _MADE in db.tables()

    @classmethod
    def open(cls, location: Location, create: bool = False) -> "Store":
        """`location` is a folder or a `postgresql://` URL."""
        try:
            store = _shared(str(location), create) if on_server(location) else _embedded(Path(location), create)
            store.settle()
            uploads.sweep(store.folder)
        except OSError as error:
            name = "'s photos" if on_server(location) else f" {location}"
            raise GalleryError(f"the gallery{name} cannot be opened: {error.strerror or error}") from error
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
        if not self.files.marks():
            return
        with self.db.writing() as connection:
            for mark in self.files.marks():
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


def _embedded(folder: Path, create: bool) -> Store:
    if ":/" in str(folder)[2:] and not folder.is_absolute():
        raise UsageError("a gallery is a folder or a postgresql:// URL")
    if not ((folder := folder.absolute()) / DATABASE).is_file():
        if not create:
            raise GalleryError(f"there is no gallery at {folder}; `inkmatch enroll` creates one")
        if folder.exists() and any(folder.iterdir()) and not (folder / DATABASE).exists():
            raise GalleryError(f"{folder} holds other files and is no gallery; name a new or empty folder")
        private_folder(folder).chmod(0o700)
        private_file(folder / DATABASE, "ab").close()
    db = Sqlite(folder / DATABASE)
    db.migrate()
    return Store(db, Files(folder), FileIndex(db, folder), folder)


def _shared(url: str, create: bool) -> Store:
    db = Postgres(url)
    try:
        if _MADE not in (tables := db.tables()):
            if not create:
                raise GalleryError(f"there is no gallery at {db.name}; `inkmatch enroll` creates one")
            if tables:
                raise GalleryError(f"{db.name} holds other tables and is no gallery; name a new or empty database")
            db.add_pgvector()
        db.migrate()
        files, folder = shared_files.attach(db)
    except BaseException:
        db.close()
        raise
    return Store(db, files, PgvectorIndex(db), folder)
