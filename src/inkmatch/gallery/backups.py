"""Writes a backup: all that is sound, checked once it is written, and never in place of a better one."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, suppress
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import TypeVar

from inkmatch.errors import GalleryError, IncompleteError, InputError, UsageError
from inkmatch.gallery import integrity
from inkmatch.gallery.context import Context
from inkmatch.messages import Message
from inkmatch.records import Progress
from inkmatch.store import archive, audit, salvage, transfer, uploads
from inkmatch.store.archive import Archive
from inkmatch.store.database import Database
from inkmatch.store.files import Damage, DamagedPhotoError, flush, private_file
from inkmatch.store.sqlite import Sqlite
from inkmatch.store.store import DATABASE, HELD, Store, holds

T = TypeVar("T")
TRIES = 5


def until_steady(work: Callable[[], T]) -> T:
    for _ in range(TRIES):
        with suppress(transfer.ChangedMeanwhile):
            return work()
    raise GalleryError(Message("custody-unsteady"))


def sound_photos(
    source: Store, hashes: Iterable[str], damaged: dict[str, Damage], progress: Progress
) -> Iterator[tuple[str, bytes]]:
    """Each hash with its file. Those that are not sound go into `damaged`."""
    hashes = sorted(hashes)
    for done, sha256 in enumerate(hashes, 1):
        try:
            yield sha256, source.files.get(sha256)
        except DamagedPhotoError as error:
            with source.db.reading() as connection:
                if not holds(connection, sha256):
                    raise transfer.ChangedMeanwhile from None
            damaged[sha256] = error.damage
        progress(Message("custody-copying"), done, len(hashes))


def _snapshot(source: Store, path: Path, salvaging: bool) -> Sqlite:
    """The records at one moment, as a database of their own."""
    private_file(path, "wb").close()
    if salvaging:
        salvage.copy_readable(source.folder / DATABASE, path)
    snapshot = Sqlite(path)
    try:
        snapshot.migrate()
        if not salvaging:
            with snapshot.writing() as connection:
                transfer.copy_rows(source.db, connection)
    except BaseException:
        snapshot.close()
        raise
    return snapshot


def _read_back(path: Path, photos: set[str], progress: Progress) -> None:
    with closing(Archive(path)) as written:
        written.check_records()
        for done, sha256 in enumerate(sorted(photos), 1):
            if written.damage(sha256):
                raise GalleryError(Message("custody-not-read-back", folder=str(path.parents[1])))
            progress(Message("custody-checking"), done, len(photos))


def _why_keep(earlier_file: Path, snapshot: Database, damaged: Iterable[str], record_faults: list[str]) -> str | None:
    """Why a new backup of that snapshot must not take the earlier file's place."""
    try:
        earlier = Archive(earlier_file)
    except InputError:  # There is none, or it is no backup.
        return None
    with closing(earlier):
        if record_faults or earlier.hashes().intersection(damaged):
            return Message("custody-kept-sounder")
        number, _, digest = earlier.audit_head.partition(":")
        if number.isdecimal() and audit.hash_of(snapshot, int(number)) != digest:
            return Message("custody-kept-other")
    return None


def _write(source: Store, path: Path, work: Path, faults: list[str], progress: Progress) -> None:
    damaged: dict[str, Damage] = {}
    with closing(_snapshot(source, work / DATABASE, salvaging=bool(faults))) as snapshot:
        record_faults, held = [*faults, *audit.faults(snapshot)], set(snapshot.column(HELD))
        number, digest = snapshot.setting("audit_head", audit.START)
        with private_file(work / "backup", "wb") as file:
            # A salvaged snapshot is judged by itself, since the gallery may not be able to say what it holds.
            holder = replace(source, db=snapshot) if faults else source
            archive.write(file, work / DATABASE, f"{number}:{digest}", sound_photos(holder, held, damaged, progress))
            flush(file)
            if hasattr(os, "posix_fadvise"):  # So that it is read back from the disk, not from memory.
                os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)
        _read_back(work / "backup", held - damaged.keys(), progress)
        all_faults = [*record_faults, *integrity.photo_faults(snapshot, damaged)]
        reason = _why_keep(path, snapshot, damaged, record_faults)
    if reason:
        beside = path.with_stem(f"{path.stem}.{datetime.now():%Y%m%d-%H%M%S}")
        (work / "backup").replace(beside)
        outcome = Message("custody-written-beside", earlier=str(path), reason=reason, path=str(beside))
        raise IncompleteError(outcome, all_faults)
    (work / "backup").replace(path)
    if all_faults:
        raise IncompleteError(Message("custody-backup-incomplete", path=str(path)), all_faults)


def backup(context: Context, path: Path, progress: Progress) -> None:
    store = context.store
    if path.is_dir() or not path.parent.is_dir():
        raise UsageError(Message("custody-bad-backup-path", path=str(path)))
    if path.parent.resolve().is_relative_to(store.folder.resolve()):
        raise UsageError(Message("custody-backup-inside", path=str(path)))
    faults = list(store.db.faults())
    integrity.note(context, "backup", damaged=bool(faults))
    try:
        with uploads.scratch_in(path.parent, None if store.db.read_only else store.folder) as work:
            until_steady(lambda: _write(store, path, work, faults, progress))
    except OSError as error:
        raise GalleryError(Message("custody-backup-unwritten", path=str(path), cause=error.strerror or "")) from error
