"""Replaces a gallery's records and photos by another's, in one transaction. `copy` and `restore` both end here."""

from collections.abc import Collection
from contextlib import closing
from dataclasses import replace

from sqlalchemy import Connection

from inkmatch.errors import GalleryError, IncompleteError
from inkmatch.gallery import integrity, passes
from inkmatch.gallery.backups import sound_photos, until_steady
from inkmatch.gallery.context import Context
from inkmatch.messages import Message
from inkmatch.records import Progress
from inkmatch.store import audit, database, transfer
from inkmatch.store.files import Damage
from inkmatch.store.store import HELD, UNFINISHED, Location, Store


def fill(
    target: Store, connection: Connection, source: Store, progress: Progress, kept: Collection[str] = ()
) -> dict[str, Damage]:
    """The tables in `kept` stay, and so do the photos that are sound. Gives those that are sound in neither."""
    head, revision = audit.head(connection), database.setting(connection, "state", (0, 0))[0]
    transfer.copy_rows(source.db, connection, kept)
    target.db.pass_copied_ids(connection)
    if "audit" in kept:
        database.set_setting(connection, "audit_head", head)
    # What a running server remembers is tied to the revision, so that must never come round again.
    copied, count = database.setting(connection, "state", (0, 0))
    database.set_setting(connection, "state", (max(revision, copied) + 1, count))

    present, held = target.files.hashes(), set(connection.scalars(HELD))
    for sha256 in present - held:
        target.files.mark(f"file-{sha256}")
    wanted = [sha256 for sha256 in held if sha256 not in present or target.files.damage(sha256)]
    damaged: dict[str, Damage] = {}
    for sha256, data in sound_photos(source, wanted, damaged, progress):
        target.files.put(sha256, data)
    target.files.mark("index")
    return damaged


def copy(context: Context, location: Location, progress: Progress) -> None:
    """Everything, with the audit log and the accounts, into a gallery that has no history yet."""
    source = context.store
    if faults := list(source.db.faults()):
        raise GalleryError(Message("custody-copy-damaged", gallery=source.db.name, cause=faults[0]))
    with closing(Store.receiving(location)) as store:
        if not store.db.setting(UNFINISHED):
            raise GalleryError(Message("custody-is-a-gallery", gallery=store.db.name))
        target = replace(context, store=store, memory={})
        integrity.note(context, "export", what="copy of the gallery")

        def attempt() -> dict[str, Damage]:
            with store.changing() as connection:
                damaged = fill(store, connection, source, progress)
                target.log(connection, "copy", damaged=len(damaged))
                database.set_setting(connection, UNFINISHED, True)
            return damaged

        damaged = until_steady(attempt)
        progress(Message("custody-indexing"), 0, 1)
        passes.update_index(target)
        faults = [*audit.faults(store.db), *integrity.photo_faults(store.db, damaged)]
        with store.db.writing() as connection:
            database.remove_setting(connection, UNFINISHED)
    if faults:
        raise IncompleteError(Message("custody-copy-incomplete"), faults)
