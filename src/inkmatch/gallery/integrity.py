"""Checks that records, files, index and audit log agree, and rebuilds what is derived."""

import hashlib
from collections.abc import Iterator

import sqlalchemy as sql

from inkmatch import text
from inkmatch.errors import GalleryError
from inkmatch.gallery import passes
from inkmatch.gallery.context import Context
from inkmatch.records import Progress, no_progress
from inkmatch.search import corpus, extractors
from inkmatch.store import audit, catalogue, database, features, lettering
from inkmatch.store.schema import grams, photos, subjects, tattoos
from inkmatch.store.store import HELD, Store, holds


def file_state(store: Store, sha256: str) -> str:
    try:
        return "" if hashlib.sha256(store.files.get(sha256)).hexdigest() == sha256 else "was changed"
    except GalleryError:
        return "is missing"


def file_faults(store: Store, progress: Progress = no_progress) -> Iterator[str]:
    held = set(store.db.column(HELD))
    suspects = store.files.hashes() - held
    for done, sha256 in enumerate(sorted(held), 1):
        if file_state(store, sha256):
            suspects.add(sha256)
        progress("Checking photos", done, len(held))
    store.settle()
    for sha256 in sorted(suspects):
        # Looked at again under the lock, since it may have been enrolled or erased meanwhile.
        with store.db.writing() as connection:
            needed, state = holds(connection, sha256), file_state(store, sha256)
            owners = connection.execute(
                sql.select(photos.c.name, subjects.c.name).join(subjects).where(photos.c.sha256 == sha256)
            ).all()
            marked = f"file-{sha256}" in store.files.marks()
        if needed and state:
            whose = ", ".join(f"{photo} of subject {subject}" for photo, subject in owners) or "of a saved search"
            yield f"the photo {whose} ({sha256}) {state}"
        elif not needed and state != "is missing" and not marked:
            yield f"the file {sha256} belongs to no record"


def _unindexed_lettering(store: Store) -> list[int]:
    lacking = ~sql.exists().where(grams.c.tattoo_id == tattoos.c.id)
    rows = store.db.rows(sql.select(tattoos.c.id, tattoos.c.lettering).where(tattoos.c.lettering != "", lacking))
    return [row.id for row in rows if text.grams(row.lettering)]


def record_faults(store: Store) -> Iterator[str]:
    yield from store.db.faults()
    if origin := store.db.setting("origin"):
        for kind in extractors.CORE_KINDS:
            query = features.lacking(features.origin_id(store.db, kind, origin), catalogue.PICTURED)
            if lacking := store.db.column(query):
                yield f"{len(lacking)} tattoos have no {kind} feature, the first being tattoo {lacking[0]}"
    with store.db.writing() as connection:
        counted = database.setting(connection, "state", (0, 0))[1]
        present = connection.scalar(sql.select(sql.func.count()).select_from(tattoos))
    if counted != present:
        yield f"the gallery should have {counted} tattoo records, but has {present}"
    if unindexed := _unindexed_lettering(store):
        yield f"the lettering of {len(unindexed)} tattoos is not indexed"
    yield from audit.faults(store.db)


def _repair(context: Context, progress: Progress) -> None:
    store = context.store
    store.index.drop()
    if origin := store.db.setting("origin"):
        for kind in extractors.CORE_KINDS:
            broken = store.db.column(features.lacking(features.origin_id(store.db, kind, origin), catalogue.PICTURED))
            for ids in database.chunks(broken):
                with store.changing() as connection:
                    features.discard_kinds(connection, store.files, ids, extractors.CORE_KINDS)
        corpus.require_current(store)
        passes.run(context, extractors.core(), progress)
    unindexed = _unindexed_lettering(store)
    with store.db.writing() as connection:
        for tattoo in unindexed:
            lettering.refresh(connection, tattoo)
    passes.update_index(context)


def verify(context: Context, repair: bool, progress: Progress) -> list[str]:
    store = context.store
    if repair:
        _repair(context, progress)
    faults = [*record_faults(store), *file_faults(store, progress)]
    for space in corpus.spaces(store) if store.db.setting("origin") else ():
        faults += store.index.faults(space)
    context.note("verify", repair=repair, faults=len(faults))
    return faults
