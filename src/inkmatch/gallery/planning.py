"""A dry run: how sources would be read, and what they would change. Nothing is written and no model runs."""

from collections import defaultdict

import sqlalchemy as sql
from sqlalchemy import Connection

from inkmatch.errors import InputError
from inkmatch.gallery import identities, preparation
from inkmatch.gallery.admission import Admission
from inkmatch.gallery.context import Context
from inkmatch.gallery.outcome import Plan
from inkmatch.gallery.registers import Listed, Registers
from inkmatch.gallery.rows import Row
from inkmatch.intake.entry import Entry
from inkmatch.intake.sources import Reading
from inkmatch.store.database import chunks
from inkmatch.store.keys import name_key
from inkmatch.store.schema import photos, subjects, tattoos


def _group(plan: Plan, entries: list[Entry], pictured: set[str], written: set[str]) -> None:
    for entry in entries:
        name = entry.subject or entry.name
        plan.subjects.setdefault(name, {"photos": 0, "rows": 0})["photos" if entry.pictured else "rows"] += 1
        if entry.pictured:
            pictured.add(name)
        if not entry.pictured or entry.fields or entry.notes.location or entry.notes.description:
            written.add(name)
    plan.photos_without_rows = [name for name in plan.subjects if name not in written] if written else []
    plan.rows_without_photos = [name for name in plan.subjects if name not in pictured]


def _boxes(connection: Connection, entry: Entry, record: int, unseen: int) -> tuple[int, ...]:
    """The tattoos that a row with a photo describes. The file is hashed, not decoded."""
    if not entry.pictured:
        return ()
    if record and entry.headers and (file := entry.read()):
        query = sql.select(photos).filter_by(subject_id=record, sha256=file.sha256, face=entry.face)
        if held := connection.execute(query.order_by(photos.c.page)).all():
            meant = [
                tattoo
                for photo in held
                for tattoo in preparation.meant_boxes(
                    connection, photo.id, entry.box and entry.box.clipped(photo.width, photo.height)
                )
            ]
            if meant or held[0].removed:
                return tuple(meant)
    return (unseen,)


def plan(context: Context | None, reading: Reading, register: str | None, add: bool, readmit: bool) -> Plan:
    """Without a context there is no gallery yet."""
    found = Plan()
    found.take(reading)
    if not context:
        _group(found, reading.entries, set(), set())
        found.added = list(found.subjects)
        return found
    db, names = context.store.db, sql.select(subjects.c.name).where(context.visible)
    entries, warnings = identities.resolved(context, reading.entries, readmit)
    found.warnings += warnings
    written = db.column(names.join(tattoos).where(tattoos.c.photo_id.is_(None)))
    _group(found, entries, set(db.column(names.join(photos))), set(written))
    registers, with_refusals = (
        Registers(context, found, register, add),
        {name_key(r.subject) for r in found.refused if r.subject},
    )
    groups: dict[tuple[str, str], list[Entry]] = defaultdict(list)
    for entry in entries:
        groups[entry.subject or entry.name, registers.key(entry)].append(entry)
    added: dict[str, None] = {}
    for some in chunks(list(groups)):
        with db.reading() as connection:
            admission = Admission(context, connection, [groups[key][0] for key in some], found, None, readmit)
            batch = []
            for name, key in some:
                rows = []
                for place, entry in enumerate(groups[name, key]):
                    try:
                        record, _ = admission.record(name, entry)
                        # Far below the numbers that stand for new tattoos in words.
                        rows.append(Row(entry, _boxes(connection, entry, record.id, unseen=-(10**9) - place)))
                    except InputError as error:
                        found.refuse(entry, error.source, error.cause)
                if rows:
                    whole = len(rows) == len(groups[name, key]) and name_key(name) not in with_refusals
                    batch.append(Listed(record, rows, new=not record.id, whole=whole))
                    if not record.id:
                        added[name] = None
            registers.send(connection, batch, None)
    found.added = list(added)
    with db.reading() as connection:
        registers.close(connection, (each.subject for each in found.refused if each.subject))
    return found
