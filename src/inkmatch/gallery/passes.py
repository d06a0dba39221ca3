"""Resumable passes: each computes one kind of feature for the tattoos that lack it."""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

import sqlalchemy as sql

from inkmatch.errors import GalleryError
from inkmatch.gallery import redetection, workers
from inkmatch.gallery.context import Context
from inkmatch.messages import Message
from inkmatch.records import Progress, Tattoo
from inkmatch.search import corpus, extractors, origins
from inkmatch.search.extractors import Extractor, Source
from inkmatch.search.linkage import stored
from inkmatch.store import catalogue, database, features, lettering
from inkmatch.store.database import chunks
from inkmatch.store.files import DamagedPhotoError
from inkmatch.store.schema import features as feature_rows
from inkmatch.store.schema import origins as origin_rows
from inkmatch.store.schema import photos, subjects, tattoos


@dataclass(frozen=True)
class _Job:
    tattoo: Tattoo
    source: Source


def _jobs(context: Context, extractor: Extractor, ids: list[int], damaged: list[DamagedPhotoError]) -> Iterator[_Job]:
    db, earlier = context.store.db, extractor.from_feature
    for chunk in chunks(ids, 100):
        texts = features.read(db, features.origin_id(db, earlier.kinds[0], earlier.made_by), chunk) if earlier else {}
        for tattoo in catalogue.by_id(db, chunk).values():
            if not extractor.from_photo:
                text = json.loads(texts[tattoo.id])["text"] if tattoo.id in texts else tattoo.notes.description
                if tattoo.id in texts or not earlier:
                    yield _Job(tattoo, Source(text=text, notes=tattoo.notes))
            elif photo := tattoo.photo:
                try:
                    file = context.file(photo)
                except DamagedPhotoError as error:
                    if catalogue.by_id(db, [tattoo.id]):  # Otherwise it was erased meanwhile.
                        damaged.append(error)
                    continue
                yield _Job(tattoo, Source(file, photo.page, tattoo.box, tattoo.box_source == "detected", photo.face))


def _compute(compute: Callable[[Source], tuple[bytes, ...]], job: _Job) -> tuple[Tattoo, tuple[bytes, ...]]:
    return job.tattoo, compute(job.source)


def _report(damaged: list[DamagedPhotoError]) -> None:
    if damaged:
        count = len({error.sha256 for error in damaged})
        raise GalleryError(Message("photo-damaged-originals", count=count, first=damaged[0].message))


def _store(connection: sql.Connection, extractor: Extractor, batch: list[tuple[Tattoo, tuple[bytes, ...]]]) -> None:
    """A tattoo that was erased or corrected meanwhile is left alone, and so is a feature that it has already."""
    in_batch = tattoos.c.id.in_([tattoo.id for tattoo, _ in batch])
    current = {row.id: catalogue.tattoo_from(row) for row in connection.execute(catalogue.TATTOOS.where(in_batch))}
    for place, kind in enumerate(extractor.kinds):
        origin = features.register(connection, kind, extractor.origin_of(kind))
        wanted = set(connection.scalars(features.lacking(origin, in_batch)))
        for tattoo, results in batch:
            if tattoo.id in wanted and current[tattoo.id] == tattoo:
                features.add(connection, origin, tattoo.id, results[place])
                if kind == lettering.READ and results[place]:
                    lettering.refresh(connection, tattoo.id)
    catalogue.touch(connection, ())


def run(
    context: Context,
    extractor: Extractor,
    progress: Progress,
    *only: sql.ColumnElement[bool],
    damaged: list[DamagedPhotoError] | None = None,
) -> int:
    """Give the number of tattoos that lacked a feature of the extractor.

    An original that is damaged does not stop the pass. It joins `damaged` or, without that, is an error at the end.
    """
    db, lacking, done = context.store.db, set(), 0
    for kind in extractor.kinds:
        origin = features.origin_id(db, kind, extractor.origin_of(kind))
        lacking.update(db.column(features.lacking(origin, extractor.applies, *only)))
    if lacking:
        progress(extractor.task, done, len(lacking))
    left_out = [] if damaged is None else damaged
    work, jobs = partial(_compute, extractor.compute), _jobs(context, extractor, sorted(lacking), left_out)
    for batch in workers.in_batches(workers.spread(work, jobs, len(lacking), extractor.threads, context.ray)):
        with db.writing() as connection:
            _store(connection, extractor, batch)
        progress(extractor.task, done := done + len(batch), len(lacking))
    if damaged is None:
        _report(left_out)
    return len(lacking)


def update_index(context: Context) -> None:
    for found in corpus.spaces(context.store):
        context.store.index.update(found)


def _run_on_changed(context: Context, extractor: Extractor, progress: Progress, afresh: bool = False) -> None:
    """Look only at the subjects changed since the pass last finished: a large gallery is not scanned."""
    db = context.store.db
    revision, since = catalogue.state(db)[0], 0 if afresh else db.setting(extractor.finished, 0)
    run(context, extractor, progress, catalogue.changed_since(since))
    if revision != since and db.value(sql.select(sql.exists().where(subjects.c.revision > since))):
        with db.writing() as connection:
            database.set_setting(connection, extractor.finished, revision)


def catch_up(context: Context, read_lettering: bool, progress: Progress) -> None:
    """The passes that follow a change of records. Lettering is last, once the photos are searchable."""
    stored.save_terms(context.store.db)
    # Words are compared with words without a model. Their vectors are for comparing them with photos.
    if context.store.db.value(sql.select(photos.c.id).limit(1)):
        _run_on_changed(context, extractors.descriptions(), progress)
    update_index(context)
    if read_lettering:
        _run_on_changed(context, extractors.read_lettering(), progress)


def _retire(context: Context, current: list[Extractor]) -> None:
    """Delete the features that the current ones replace, a few at a time, so that searches go on."""
    db = context.store.db
    outdated = [
        (origin_rows.c.kind == kind) & (origin_rows.c.made_by != each.origin_of(kind))
        for each in current
        for kind in each.kinds
    ]
    for origin in db.column(sql.select(origin_rows.c.id).where(sql.or_(*outdated))):
        context.store.index.drop(origin)
        for ids in chunks(db.column(sql.select(feature_rows.c.id).filter_by(origin_id=origin)), 200):
            with db.writing() as connection:
                connection.execute(feature_rows.delete().where(feature_rows.c.id.in_(ids)))
        with db.writing() as connection:
            kind, made_by = connection.execute(
                sql.select(origin_rows.c.kind, origin_rows.c.made_by).filter_by(id=origin)
            ).one()
            database.set_setting(connection, features.finished(kind, made_by), 0)
            connection.execute(origin_rows.delete().filter_by(id=origin))
        context.store.index.drop(origin)


def _switch(context: Context) -> bool:
    """Put the embedder and matcher in place into service, if no tattoo lacks their features."""
    core = extractors.core()
    with context.store.db.writing() as connection:
        for kind in ("vector", "detail"):
            origin = features.register(connection, kind, core.origin_of(kind))
            if connection.scalar(features.lacking(origin, core.applies).limit(1)):
                return False
        origins.put_in_service(connection)
        catalogue.touch(connection, ())
    return True


def reindex(context: Context, read_lettering: bool, progress: Progress) -> int:
    """Compute what the models in place lack. The old features serve until the new ones are complete."""
    db, core, total = context.store.db, extractors.core(), 0
    context.note("reindex", models=core.made_by)
    damaged: list[DamagedPhotoError] = []
    # New boxes are described with the models in place, so those must be in service first.
    while not _switch(context):
        _report(damaged)
        total += run(context, core, progress, damaged=damaged)
        update_index(context)
    total += redetection.redetect(context, progress, damaged)
    total += run(context, core, progress, damaged=damaged)
    update_index(context)
    stored.save_terms(db)
    others = [extractors.descriptions()]
    if db.value(sql.select(sql.exists().where(photos.c.face))):
        others.append(extractors.faces())
    if read_lettering:
        others.append(extractors.read_lettering())
    for extractor in others:
        _run_on_changed(context, extractor, progress, afresh=True)
    update_index(context)
    _retire(context, [core, *others])
    _report(damaged)
    return total
