"""Checks that records, files, index and audit log agree, and rebuilds what is derived."""

import glob
import logging
from collections.abc import Iterator, Mapping
from typing import Any

import sqlalchemy as sql
from sqlalchemy import Connection

from inkmatch import text
from inkmatch.errors import GalleryError
from inkmatch.gallery import passes
from inkmatch.gallery.context import Context
from inkmatch.messages import Message
from inkmatch.records import Progress
from inkmatch.search import corpus, extractors, origins
from inkmatch.store import audit, catalogue, database, features, lettering
from inkmatch.store.database import Database
from inkmatch.store.files import Damage
from inkmatch.store.schema import grams, photos, subjects, tattoos, thumbnails
from inkmatch.store.store import HELD, Store, holds

log = logging.getLogger(__name__)


def note(context: Context, action: str, **details: Any) -> None:
    """Log a check or a copy. A gallery that cannot be written is the one that needs those most, so they go on."""
    try:
        context.note(action, **details)
    except GalleryError:
        if not (context.store.db.read_only or any(context.store.db.faults())):
            raise
        log.warning(Message("custody-unlogged", gallery=context.store.db.name))


def mend(context: Context, connection: Connection, sha256: str, data: bytes) -> bool:
    """Put an intact original in the place of a stored one that is damaged, and say whether that was needed."""
    files = context.store.files
    if not (holds(connection, sha256) and (damage := files.damage(sha256))):
        return False
    files.put(sha256, data)
    owners = connection.scalars(sql.select(photos.c.subject_id).filter_by(sha256=sha256).distinct())
    context.log(connection, "mend", list(owners), damage=damage)
    return True


def damaged_photos(store: Store, progress: Progress) -> dict[str, Damage]:
    held, damaged = sorted(store.db.column(HELD)), {}
    for done, sha256 in enumerate(held, 1):
        if store.files.damage(sha256):
            # Looked at again under the lock, since it may have been erased or mended meanwhile.
            with store.db.steady() as connection:
                if holds(connection, sha256) and (damage := store.files.damage(sha256)):
                    damaged[sha256] = damage
        progress(Message("custody-checking"), done, len(held))
    return damaged


def photo_faults(db: Database, damaged: Mapping[str, Damage]) -> list[str]:
    """Each damaged photo, named with its subject."""
    faults: list[str] = []
    for sha256, damage in sorted(damaged.items()):
        state = {"sha256": sha256, "damage": Message(f"custody-{damage}")}
        owners = db.rows(sql.select(photos.c.name, subjects.c.name).join(subjects).where(photos.c.sha256 == sha256))
        named = [Message("custody-photo-fault", photo=photo, subject=subject, **state) for photo, subject in owners]
        faults += named or [Message("custody-probe-fault", **state)]
    return faults


def _file_faults(store: Store, progress: Progress) -> Iterator[str]:
    yield from photo_faults(store.db, damaged_photos(store, progress))
    store.settle()
    for sha256 in sorted(store.files.hashes() - set(store.db.column(HELD))):
        with store.db.steady() as connection:
            accounted = holds(connection, sha256) or f"file-{sha256}" in store.files.marks()
            stray = not accounted and sha256 in store.files.names(f"photos/*/{glob.escape(sha256)}")
        if stray:
            yield Message("custody-stray-file", sha256=sha256)


def _unindexed_lettering(store: Store) -> list[int]:
    lacking = ~sql.exists().where(grams.c.tattoo_id == tattoos.c.id)
    rows = store.db.rows(sql.select(tattoos.c.id, tattoos.c.lettering).where(tattoos.c.lettering != "", lacking))
    return [row.id for row in rows if text.grams(row.lettering)]


def _lacking_features(store: Store) -> Iterator[tuple[str, list[int]]]:
    """Each kind of feature that search needs and some photographed tattoos lack, with those tattoos."""
    for kind, origin in origins.in_service(store.db).items():
        if lacking := store.db.column(features.lacking(features.origin_id(store.db, kind, origin), catalogue.PICTURED)):
            yield kind, lacking


def _record_faults(store: Store) -> Iterator[str]:
    for kind, lacking in _lacking_features(store):
        yield Message("custody-features-lacking", count=len(lacking), kind=kind, first=str(lacking[0]))
    with store.db.steady() as connection:
        counted = database.setting(connection, "state", (0, 0))[1]
        present = connection.scalar(sql.select(sql.func.count()).select_from(tattoos))
    if counted != present:
        yield Message("custody-count-wrong", counted=counted, present=present or 0)
    if unindexed := _unindexed_lettering(store):
        yield Message("custody-lettering-unindexed", count=len(unindexed))


def _index_faults(store: Store) -> Iterator[str]:
    for space in corpus.spaces(store) if store.db.setting("origin") else ():
        yield from store.index.faults(space)


def _repair(context: Context, progress: Progress) -> None:
    store = context.store
    store.index.drop()
    if broken := sorted({tattoo for _, lacking in _lacking_features(store) for tattoo in lacking}):
        corpus.require_current(store)
        for ids in database.chunks(broken):
            with store.changing() as connection:
                features.discard_kinds(connection, store.files, ids, extractors.CORE_KINDS)
        passes.run(context, extractors.core(), progress, damaged=[])  # The check that follows names those.
    unindexed = _unindexed_lettering(store)
    with store.db.writing() as connection:
        connection.execute(thumbnails.delete())
        for tattoo in unindexed:
            lettering.refresh(connection, tattoo)
    passes.update_index(context)


def verify(context: Context, repair: bool, progress: Progress) -> list[str]:
    store = context.store
    if repair:
        _repair(context, progress)
    faults = list(store.db.faults())
    damaged_tables = bool(faults)
    for check in (_record_faults(store), audit.faults(store.db), _file_faults(store, progress), _index_faults(store)):
        try:
            faults += check
        except (GalleryError, ValueError):
            if not damaged_tables:
                raise
    note(context, "verify", repair=repair, faults=len(faults))
    return faults
