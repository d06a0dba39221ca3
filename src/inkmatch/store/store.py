"""The parts of one stored gallery, opened together."""

import os
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import sqlalchemy as sql
from sqlalchemy import Connection

from inkmatch.errors import GalleryError, UsageError
from inkmatch.messages import Message
from inkmatch.store import database, shared_files, uploads
from inkmatch.store.database import Database
from inkmatch.store.file_index import FileIndex
from inkmatch.store.files import Files, private_file, private_folder
from inkmatch.store.index import Index
from inkmatch.store.pgvector_index import PgvectorIndex
from inkmatch.store.postgres import Postgres
from inkmatch.store.schema import features, photos, probe_files
from inkmatch.store.sqlite import Sqlite

Location = str | os.PathLike[str]
Purpose = Literal["use", "use or make", "fill"]
DATABASE = "gallery.sqlite"
DAMAGED = "damaged.sqlite"
"""A damaged database that a restore has replaced."""
UNFINISHED = "unfinished"
"""The setting that a new gallery has until a restore or copy has filled it."""
_MADE = "audit"
"""The table by which a gallery is known."""
HELD = sql.union(sql.select(photos.c.sha256), sql.select(probe_files.c.sha256))
"""The hashes of all files that records need."""


def holds(connection: Connection, sha256: str) -> bool:
    """Whether a photo record or a saved search needs this file."""
    users = (sql.exists().where(table.c.sha256 == sha256) for table in (photos, probe_files))
    return bool(connection.scalar(sql.select(sql.or_(*users))))


def on_server(location: Location) -> bool:
    return str(location).startswith(("postgresql:", "postgres:"))


def has_records(folder: Path) -> bool:
    return (folder / DATABASE).is_file() and (folder / DATABASE).stat().st_size > 0


def has_lost_records(folder: Path) -> bool:
    """Whether a folder was a gallery until its database was deleted or emptied. A server's photos have `gallery`."""
    traces = ("photos/[0-9a-f][0-9a-f]/" + "[0-9a-f]" * 64, "index/*.keys", "erased/" + "[0-9a-f]" * 16)
    return not (has_records(folder) or (folder / "gallery").exists()) and any(any(folder.glob(t)) for t in traces)


@dataclass(frozen=True)
class Store:
    db: Database
    files: Files
    index: Index
    folder: Path
    """On this machine: the embedded gallery itself, or where a server's takes in uploads."""

    @staticmethod
    def exists(location: Location) -> bool:
        if not on_server(location):
            return has_records(Path(location))
        with closing(Postgres(str(location))) as db:
            return _MADE in db.tables()

    @classmethod
    def open(cls, location: Location, create: bool = False) -> "Store":
        """`location` is a folder or a `postgresql://` URL."""
        store = _opened(location, "use or make" if create else "use")
        if store.db.setting(UNFINISHED):
            store.close()
            raise GalleryError(Message("custody-unfinished", gallery=store.db.name))
        return store

    @classmethod
    def receiving(cls, location: Location) -> "Store":
        """For a restore or copy. A gallery without a history is marked UNFINISHED as it is made."""
        return _opened(location, "fill")

    @contextmanager
    def changing(self) -> Iterator[Connection]:
        """A write transaction that may add or orphan files and index rows."""
        try:
            with self.db.writing() as connection:
                yield connection
        except OSError as error:
            cause = error.strerror or str(error)
            raise GalleryError(Message("custody-files-unwritten", gallery=self.db.name, cause=cause)) from error
        finally:
            self.settle()

    def keep(self, connection: Connection, sha256: str, data: bytes) -> None:
        """Store a file, before the record that will hold it is added."""
        if not holds(connection, sha256):
            self.files.put(sha256, data)

    def settle(self) -> None:
        """Remove the marked files and index rows that no record holds."""
        if self.db.read_only or not self.files.marks():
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

    def after_erasure(self, refs: Iterable[str]) -> None:
        """Remove the other copies of records, and note the erased references where damage to the log cannot reach."""
        if isinstance(self.db, Sqlite):
            for ref in refs:
                self.files.write(f"erased/{ref}", b"")
            self.files.delete(DAMAGED)
        uploads.sweep(self.folder)

    def erased_refs(self) -> set[str]:
        return set(self.files.names("erased/*"))

    def close(self) -> None:
        self.db.close()


def _migrate(db: Database, purpose: Purpose) -> None:
    if purpose != "fill" or (_MADE in db.tables() and db.setting("audit_head")):
        return db.migrate()
    with db.writing() as connection:
        db.migrate()
        if not database.setting(connection, "audit_head"):
            database.set_setting(connection, UNFINISHED, True)
    return None


def _embedded(folder: Path, purpose: Purpose) -> Store:
    if ":/" in str(folder)[2:] and not folder.is_absolute():
        raise UsageError(Message("custody-bad-location"))
    if has_lost_records(folder := folder.absolute()):
        raise GalleryError(Message("custody-records-lost", gallery=str(folder)))
    if purpose != "use" and not (folder / DATABASE).is_file():
        if folder.exists() and any(folder.iterdir()) and not (folder / DATABASE).exists():
            raise GalleryError(Message("custody-other-files", gallery=str(folder)))
        private_folder(folder).chmod(0o700)
        private_file(folder / DATABASE, "ab").close()
    db = Sqlite(folder / DATABASE)
    try:
        if purpose == "use" and not (has_records(folder) and db.tables()):
            raise GalleryError(Message("custody-absent", gallery=str(folder)))
        _migrate(db, purpose)
    except BaseException:
        db.close()
        raise
    return Store(db, Files(folder), FileIndex(db, folder), folder)


def _shared(url: str, purpose: Purpose) -> Store:
    db = Postgres(url)
    try:
        db.find_out_access()
        if _MADE not in (tables := db.tables()):
            if purpose == "use":
                raise GalleryError(Message("custody-absent", gallery=db.name))
            if tables:
                raise GalleryError(Message("custody-other-tables", gallery=db.name))
            db.add_pgvector()
        _migrate(db, purpose)
        files, folder = shared_files.attach(db)
    except BaseException:
        db.close()
        raise
    return Store(db, files, PgvectorIndex(db), folder)


def _opened(location: Location, purpose: Purpose) -> Store:
    """Whatever a crash left half done is finished or removed."""
    try:
        store = _shared(str(location), purpose) if on_server(location) else _embedded(Path(location), purpose)
        store.settle()
        if not store.db.read_only:
            uploads.sweep(store.folder)
    except OSError as error:
        name = Postgres(str(location)).name if on_server(location) else str(location)
        raise GalleryError(Message("custody-not-opened", gallery=name, cause=error.strerror or str(error))) from error
    return store
