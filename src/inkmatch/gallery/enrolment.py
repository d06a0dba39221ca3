"""Enrolment: read, detect, describe, store. It commits as it goes, so a rerun carries on."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass
from functools import partial
from typing import Any

import sqlalchemy as sql

from inkmatch.gallery import passes, preparation, workers
from inkmatch.gallery.context import Context
from inkmatch.gallery.preparation import Prepared
from inkmatch.gallery.recording import Enrolment, Recorder
from inkmatch.intake.entry import Entry
from inkmatch.intake.sources import Reading
from inkmatch.records import Progress, Refusal
from inkmatch.search import corpus, extractors
from inkmatch.store.schema import photos, subjects, tattoos
from inkmatch.store.store import Store


def _prepared(context: Context, entries: list[Entry], cropped: bool) -> Iterator[Prepared | Refusal]:
    opened = (preparation.opened(entry, context.store.db) for entry in entries)
    count = sum(entry.path is not None for entry in entries)
    return workers.spread(partial(preparation.described, cropped=cropped), opened, count, ray=context.ray)


def _size(item: Prepared | Refusal) -> int:
    return len(item.file.data) if isinstance(item, Prepared) and item.file else 0


def record(context: Context, items: Iterable[Prepared | Refusal], report: Enrolment) -> None:
    with context.store.changing() as connection:
        recorder = Recorder(context.store, connection)
        for item in items:
            if isinstance(item, Refusal):
                report.refused.append(item)
            else:
                recorder.record(item, report)
        if changed := recorder.finish():
            context.log(connection, "enrol", changed, models=extractors.core().made_by)


def enrol(context: Context, reading: Reading, cropped: bool, lettering: bool, progress: Progress) -> Enrolment:
    corpus.require_current(context.store)
    report, done = Enrolment(refused=list(reading.refused), skipped=dict(reading.skipped)), 0
    progress("Enrolling", done, len(reading.entries))
    for batch in workers.in_batches(_prepared(context, reading.entries, cropped), _size):
        record(context, batch, report)
        progress("Enrolling", done := done + len(batch), len(reading.entries))
    passes.catch_up(context, lettering, progress)
    return report


@dataclass(frozen=True)
class Plan:
    """How sources would be read and grouped."""

    columns: dict[str, dict[str, str]]
    subjects: dict[str, dict[str, int]]
    """The number of `photos`, and of `rows` without a photo, that each would get."""
    rows_without_photos: list[str]
    photos_without_rows: list[str]
    """Subjects with photos but nothing written about them, where a register is given or enrolled."""
    refused: list[Refusal]
    skipped: dict[str, int]

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


def plan(reading: Reading, store: Store | None) -> Plan:
    counts: dict[str, dict[str, int]] = defaultdict(lambda: {"photos": 0, "rows": 0})
    pictured, written, refused = set(), set(), list(reading.refused)
    if store:
        pictured.update(store.db.column(sql.select(subjects.c.name).join(photos)))
        written.update(store.db.column(sql.select(subjects.c.name).join(tattoos).where(tattoos.c.photo_id.is_(None))))
    for entry in reading.entries:
        name = entry.subject or entry.name
        counts[name]["photos" if entry.path else "rows"] += 1
        if entry.path:
            pictured.add(name)
        if not entry.path or entry.fields or entry.notes.location or entry.notes.description:
            written.add(name)
    unwritten = [name for name in counts if name not in written] if written else []
    unpictured = [name for name in counts if name not in pictured]
    return Plan(reading.columns, dict(counts), unpictured, unwritten, refused, dict(reading.skipped))
