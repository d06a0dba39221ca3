"""Restores a backup. A gallery that has a history keeps its audit log, its accounts and its erasures."""

import logging
import shutil
from collections.abc import Collection, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

import sqlalchemy as sql
from sqlalchemy import Connection

from inkmatch.errors import GalleryError, IncompleteError, LaterRecordsError
from inkmatch.gallery import erasure, filling, identities, integrity, later_records, merging
from inkmatch.gallery.access import Caller
from inkmatch.gallery.context import Context
from inkmatch.messages import Message
from inkmatch.records import Progress
from inkmatch.store import audit, catalogue, database, salvage, schema, uploads
from inkmatch.store.archive import Archive
from inkmatch.store.file_index import FileIndex
from inkmatch.store.files import DamagedPhotoError, Files, private_file
from inkmatch.store.sqlite import Sqlite
from inkmatch.store.store import (
    DAMAGED,
    DATABASE,
    HELD,
    UNFINISHED,
    Location,
    Store,
    has_lost_records,
    has_records,
    on_server,
)

log = logging.getLogger(__name__)


@contextmanager
def _unpacked(archive: Archive, home: Path) -> Iterator[Store]:
    """A backup as a store of this release's format. Only its records are unpacked, and inside the gallery."""
    with uploads.scratch(home) as work:
        archive.check_records(copy_to=work / DATABASE)
        if salvage.is_damaged(work / DATABASE):
            raise archive.damage_to_records()
        with closing(Sqlite(work / DATABASE)) as db:
            db.migrate()
            if any(db.faults()):
                raise archive.damage_to_records()
            yield Store(db, archive, FileIndex(db, work), work)


@contextmanager
def _salvaged(folder: Path) -> Iterator[Store]:
    """What can be read of a damaged gallery. If the block succeeds, its database takes the damaged one's place."""
    path = folder / DATABASE
    with uploads.scratch(folder) as work:
        salvage.copy_readable(path, work / DATABASE)
        with closing(Sqlite(work / DATABASE)) as db:
            db.migrate()
            yield Store(db, Files(folder), FileIndex(db, folder), folder)
        if has_records(folder):
            with path.open("rb") as damaged, private_file(folder / DAMAGED, "wb") as kept:
                shutil.copyfileobj(damaged, kept)
            log.warning(Message("custody-damaged-kept", path=str(folder / DAMAGED)))
        path.with_name(f"{DATABASE}-journal").unlink(missing_ok=True)
        (work / DATABASE).replace(path)
    log.warning(Message("custody-salvaged"))


def _is_damaged(location: Location) -> bool:
    if on_server(location):
        return False
    folder = Path(location)
    return has_lost_records(folder) or (has_records(folder) and salvage.is_damaged(folder / DATABASE))


@dataclass
class _Restoration:
    target: Store
    backup: Store
    caller: Caller
    drop_later: bool | Collection[str]
    salvaged: bool
    faults: list[str] = field(default_factory=list)

    def _erase_again(self, connection: Connection) -> None:
        """From the unpacked backup, so that nothing erased enters the gallery even for a moment."""
        refs = self.target.erased_refs()
        for entry in audit.entries(self.target.db, schema.audit.c.action == "erase"):
            refs.update(entry.details.get("subjects", ()), filter(None, map(entry.details.get, ("case", "search"))))
        context, digests = Context(self.backup, self.caller), sql.select(schema.erased.c.digest)
        with self.backup.db.writing() as theirs:
            merging.part_from_the_erased(context, theirs, refs)
            for ref in sorted(refs):
                if case := theirs.scalar(sql.select(schema.cases.c.id).filter_by(ref=ref)):
                    erasure.remove_case(context, theirs, case)
                elif subject := theirs.scalar(sql.select(schema.subjects.c.id).filter_by(ref=ref)):
                    erasure.remove_subject(context, theirs, subject)
                else:
                    erasure.remove_search(context, theirs, ref)
            for digest in set(connection.scalars(digests)) - set(theirs.scalars(digests)):
                theirs.execute(schema.erased.insert(), {"digest": digest})
            # A photo may have been moved to the erased subject from one that is still in the backup.
            gone = {
                identities.of_photo(each): each for each in set(theirs.scalars(HELD)) - set(connection.scalars(HELD))
            }
            for name in identities.among_erased(theirs, gone):
                showing = sql.select(sql.func.count()).join_from(schema.tattoos, schema.photos)
                count = theirs.execute(showing.where(schema.photos.c.sha256 == gone[name])).scalar_one()
                erasure.remove_file(context, theirs, gone[name])
                catalogue.touch(theirs, (), -count)

    def _require_consent(self, connection: Connection) -> list[Message]:
        with self.backup.db.reading() as theirs:
            later = later_records.listed(connection, theirs)
        if self.salvaged:
            known = {*connection.scalars(HELD), *self.backup.db.column(HELD)}
            if strays := self.target.files.hashes() - known:
                later.append(Message("custody-later-photos", count=len(strays), folder=str(self.target.folder)))
        if self.drop_later is not True and not set(later) <= set(self.drop_later or ()):
            raise LaterRecordsError(Message("custody-would-drop"), list(later))
        return later

    def _join_histories(self, connection: Connection) -> list[str]:
        """Give the gallery's tables that stay as they are."""
        accounts = ["accounts", "credentials"]
        if self.salvaged:  # The gallery's own chain may have gaps, so the backup's is continued.
            with self.backup.db.writing() as theirs:
                audit.absorb(theirs, self.target.db)
            return accounts if connection.scalar(sql.select(schema.accounts.c.id).limit(1)) else []
        number, digest = audit.head(connection)
        backup_is_later = audit.hash_of(self.backup.db, number) == digest and audit.hash_of(self.backup.db, number + 1)
        audit.absorb(connection, self.backup.db)
        return ["audit"] if backup_is_later else ["audit", *accounts]

    def run(self, progress: Progress) -> int:
        self.faults += audit.faults(self.backup.db)
        later, kept = [], []
        with self.target.db.writing() as connection:
            if not database.setting(connection, UNFINISHED):
                if audit.hash_of(self.target.db, 1) not in (None, audit.hash_of(self.backup.db, 1)):
                    raise GalleryError(Message("custody-other-gallery", gallery=self.target.db.name))
                self._erase_again(connection)
                later = self._require_consent(connection)
                kept = self._join_histories(connection)
            damaged = filling.fill(self.target, connection, self.backup, progress, kept)
            dropped = sum(each.code == "custody-later-subject" for each in later)
            Context(self.target, self.caller).log(
                connection, "restore", dropped=dropped, later=len(later), damaged=len(damaged), salvaged=self.salvaged
            )
        self.faults += integrity.photo_faults(self.target.db, damaged)
        return dropped


def restore(
    path: Path, location: Location, caller: Caller, drop_later: bool | Collection[str], progress: Progress
) -> int:
    """Give the number of subjects that it dropped."""
    with closing(Archive(path)) as archive:
        archive.check_records()
        salvaged = _is_damaged(location)
        opened = _salvaged(Path(location).absolute()) if salvaged else closing(Store.receiving(location))
        try:
            with opened as target, _unpacked(archive, target.folder) as backup:
                restoration = _Restoration(target, backup, caller, drop_later, salvaged)
                dropped = restoration.run(progress)
        except OSError as error:
            raise GalleryError(Message("custody-restore-unwritten", cause=error.strerror or "")) from error
    Store.open(location).close()  # Opening removes the photos and the index that the records no longer have.
    if restoration.faults:
        raise IncompleteError(Message("custody-restore-incomplete"), restoration.faults)
    return dropped


def restore_photos(context: Context, path: Path, progress: Progress) -> int:
    """Mend the gallery's damaged photos from a backup, and give their number. No record changes."""
    store, mended = context.store, 0
    damaged = integrity.damaged_photos(store, progress)
    with closing(Archive(path)) as archive:
        for sha256 in sorted(damaged):
            with suppress(DamagedPhotoError), store.changing() as connection:
                mended += integrity.mend(context, connection, sha256, archive.get(sha256))
                del damaged[sha256]
    if damaged:
        outcome = Message("custody-photos-incomplete", count=mended)
        raise IncompleteError(outcome, integrity.photo_faults(store.db, damaged))
    return mended
