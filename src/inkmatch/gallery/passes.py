"""Resumable passes: each computes one kind of feature for the tattoos that lack it."""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

import sqlalchemy as sql

from inkmatch.errors import GalleryError
from inkmatch.gallery import workers
from inkmatch.gallery.context import Context
from inkmatch.records import Progress, Tattoo
from inkmatch.search import corpus, extractors
from inkmatch.search.extractors import Extractor, Source
from inkmatch.store import catalogue, database, features, lettering
from inkmatch.store.database import chunks
from inkmatch.store.schema import features as feature_rows
from inkmatch.store.schema import origins, photos, tattoos


@dataclass(frozen=True)
class _Job:
    tattoo: Tattoo
    source: Source


def _jobs(context: Context, extractor: Extractor, ids: list[int]) -> Iterator[_Job]:
    db, earlier = context.store.db, extractor.from_feature
    for chunk in chunks(ids, 100):
        texts = features.read(db, features.origin_id(db, earlier.kinds[0], earlier.made_by), chunk) if earlier else {}
        for tattoo in catalogue.by_id(db, chunk).values():
            if not extractor.from_photo:
                text = json.loads(texts[tattoo.id])["text"] if tattoo.id in texts else tattoo.notes.description
                if tattoo.id in texts or not earlier:
                    yield _Job(tattoo, Source(text=text))
            elif photo := tattoo.photo:
                try:
                    file = context.file(photo)
                except GalleryError:
                    if catalogue.by_id(db, [tattoo.id]):
                        raise
                    continue  # It was erased meanwhile.
                yield _Job(tattoo, Source(file, photo.page, tattoo.box, tattoo.box_source == "detected", photo.face))


def _compute(compute: Callable[[Source], tuple[bytes, ...]], job: _Job) -> tuple[Tattoo, tuple[bytes, ...]]:
    return job.tattoo, compute(job.source)


def run(
    context: Context,
    extractor: Extractor,
    progress: Progress,
    *only: sql.ColumnElement[bool],
) -> int:
    """Give the number of tattoos that lacked the feature."""
    db = context.store.db
    origin = features.origin_id(db, extractor.kinds[0], extractor.made_by)
    ids, done = db.column(features.lacking(origin, extractor.applies, *only)), 0
    if ids:
        progress(extractor.task, done, len(ids))
    work, jobs = partial(_compute, extractor.compute), _jobs(context, extractor, ids)
    for batch in workers.in_batches(workers.spread(work, jobs, len(ids), extractor.threads, context.ray)):
        with db.writing() as connection:
            made = [features.register(connection, kind, extractor.made_by) for kind in extractor.kinds]
            wanted = features.lacking(made[0], tattoos.c.id.in_([tattoo.id for tattoo, _ in batch]))
            rows = connection.execute(catalogue.TATTOOS.where(tattoos.c.id.in_(wanted.correlate(None))))
            current = {row.id: catalogue.tattoo_from(row) for row in rows}
            # A tattoo that was erased, corrected or reached by another process meanwhile is left alone.
            for tattoo, results in (pair for pair in batch if current.get(pair[0].id) == pair[0]):
                for origin, data in zip(made, results, strict=True):
                    features.add(connection, origin, tattoo.id, data)
                if extractor.kinds == (lettering.READ,) and results[0]:
                    lettering.refresh(connection, tattoo.id)
            catalogue.touch(connection, ())
        progress(extractor.task, done := done + len(batch), len(ids))
    return len(ids)


def update_index(context: Context) -> None:
    for found in corpus.spaces(context.store):
        context.store.index.update(found)


def _run_on_changed(context: Context, extractor: Extractor, progress: Progress, afresh: bool = False) -> None:
    """Look only at the subjects changed since the pass last finished: a large gallery is not scanned."""
    db = context.store.db
    revision, since = catalogue.state(db)[0], 0 if afresh else db.setting(extractor.finished, 0)
    run(context, extractor, progress, catalogue.changed_since(since))
    if revision != since:
        with db.writing() as connection:
            database.set_setting(connection, extractor.finished, revision)


def catch_up(context: Context, read_lettering: bool, progress: Progress) -> None:
    """The passes that follow a change of records. Lettering is last, once the photos are searchable."""
    _run_on_changed(context, extractors.descriptions(), progress)
    update_index(context)
    if read_lettering:
        _run_on_changed(context, extractors.read_lettering(), progress)


def _retire(context: Context, current: list[Extractor]) -> None:
    """Delete the features that the current ones replace, a few at a time, so that searches go on."""
    db = context.store.db
    outdated = [(origins.c.kind.in_(each.kinds)) & (origins.c.made_by != each.made_by) for each in current]
    for origin in db.column(sql.select(origins.c.id).where(sql.or_(*outdated))):
        context.store.index.drop(origin)
        for ids in chunks(db.column(sql.select(feature_rows.c.id).filter_by(origin_id=origin)), 200):
            with db.writing() as connection:
                connection.execute(feature_rows.delete().where(feature_rows.c.id.in_(ids)))
        with db.writing() as connection:
            kind, made_by = connection.execute(sql.select(origins.c.kind, origins.c.made_by).filter_by(id=origin)).one()
            database.set_setting(connection, features.finished(kind, made_by), 0)
            connection.execute(origins.delete().filter_by(id=origin))
        context.store.index.drop(origin)


def reindex(context: Context, read_lettering: bool, progress: Progress) -> int:
    """Compute what the models in place lack. The old features serve until the new ones are complete."""
    db, core, total = context.store.db, extractors.core(), 0
    context.note("reindex", models=core.made_by)
    current = [core, extractors.descriptions()]
    if db.value(sql.select(sql.exists().where(photos.c.face))):
        current.append(extractors.faces())
    if read_lettering:
        current.append(extractors.read_lettering())
    while True:
        total += run(context, core, progress)
        for extractor in current[1:]:
            _run_on_changed(context, extractor, progress, afresh=True)
        update_index(context)
        with db.writing() as connection:
            origin = features.register(connection, core.kinds[0], core.made_by)
            if not connection.scalar(features.lacking(origin, core.applies).limit(1)):
                database.set_setting(connection, "origin", core.made_by)
                catalogue.touch(connection, ())
                break
    _retire(context, current)
    return total
