"""Whole subjects, as they are or as they were. The caller logs what it does with them."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import sqlalchemy as sql
from sqlalchemy import Connection

from inkmatch.errors import NotFoundError
from inkmatch.gallery.context import MAX_ID, Context
from inkmatch.gallery.deriving import Said
from inkmatch.messages import Message
from inkmatch.records import Notes, Subject, Tattoo
from inkmatch.store import catalogue
from inkmatch.store import statements as stated
from inkmatch.store.catalogue import rows_where
from inkmatch.store.database import chunks
from inkmatch.store.lettering import READ
from inkmatch.store.schema import boxes, features, origins, photos, statements, subjects, tattoos
from inkmatch.store.statements import Slot, Statement

_OWNERS = subjects.alias("owners")
_BOXES = (
    sql.select(
        boxes.c.tattoo,
        *_OWNERS.c["id", "name", "collection"],
        *(sql.literal(value) for value in vars(Notes()).values()),
        *catalogue.PICTURE_COLUMNS,
    )
    .join_from(boxes, photos)
    .join(subjects, subjects.c.id == photos.c.subject_id)
    .join(_OWNERS, _OWNERS.c.id == catalogue.OWNER)
    .order_by(boxes.c.id)
)
"""Rows like those of TATTOOS, without words, for every box that there has been."""


def _readings(connection: Connection, ids: Sequence[int]) -> dict[int, dict[str, dict[str, Any]]]:
    query = sql.select(features.c.tattoo_id, origins.c.kind, features.c.data).join(origins).order_by(features.c.id)
    wanted = origins.c.kind.in_([READ, "caption/1", "caption/2", "caption/3"])
    found: dict[int, dict[str, dict[str, Any]]] = defaultdict(dict)
    for tattoo, kind, data in rows_where(connection, query.where(wanted), features.c.tattoo_id, ids):
        if data:
            found[tattoo][kind] = {"text": data.decode(), "machine": True} if kind == READ else json.loads(data)
    return found


def _subject(row: Any, said: Said, own: Sequence[Tattoo], **more: Any) -> Subject:
    particulars = said.particulars(row.id)
    cells = (
        each.value
        for slot in said.slots
        if slot.kind == "cell" and slot.name != "location"
        for each in said.in_force(slot)
    )
    return Subject(
        name=row.name,
        collection=row.collection,
        retain_until=row.retain_until,
        fields=said.texts(None, "field"),
        tattoos=tuple(own),
        tattoo_fields={each.id: values for each in own if (values := said.texts(each.id, "field"))},
        status="closed" if particulars.closed else "open",
        particulars=particulars,
        cells=tuple(dict.fromkeys(cells)),
        reference=row.ref,
        **more,
    )


def _loaded(connection: Connection, ids: Sequence[int]) -> list[Subject]:
    owner = catalogue.members(connection, ids)
    own: dict[int, list[Tattoo]] = defaultdict(list)
    merged: dict[int, list[str]] = defaultdict(list)
    standing: dict[int, list[Statement]] = defaultdict(list)
    rows = {row.id: row for row in rows_where(connection, sql.select(subjects), subjects.c.id, owner)}
    for tattoo in map(catalogue.tattoo_from, rows_where(connection, catalogue.TATTOOS, tattoos.c.subject_id, ids)):
        own[tattoo.subject_id].append(tattoo)
    for record, found in stated.standing(connection, owner).items():
        standing[owner[record]] += found
    versions = {row.id: row.evidence_revision for row in rows.values()}
    latest = sql.select(statements.c.subject_id, sql.func.max(statements.c.revision)).group_by(statements.c.subject_id)
    for record, revision in rows_where(connection, latest, statements.c.subject_id, rows):
        versions[owner[record]] = max(versions[owner[record]], revision)
    for row in rows.values():
        if row.id != owner[row.id]:
            merged[owner[row.id]].append(row.name)
    readings = _readings(connection, [each.id for found in own.values() for each in found if each.photo])
    return [
        _subject(
            rows[each],
            Said.of(standing[each]),
            own[each],
            readings={tattoo.id: readings[tattoo.id] for tattoo in own[each] if tattoo.id in readings},
            merged=tuple(merged[each]),
            version=versions[each],
        )
        for each in ids
        if each in rows
    ]


def load(context: Context, ids: Sequence[int]) -> Iterator[Subject]:
    """In the order given, less any erased meanwhile."""
    for some in chunks(ids):
        with context.store.db.reading() as connection:
            found = _loaded(connection, some)
        yield from found


def as_it_was(connection: Connection, subject: int, revision: int) -> Subject:
    """The subject's tattoos and fields at a revision of the gallery, under its present id."""
    row = connection.execute(sql.select(subjects).filter_by(id=subject)).one()
    records = catalogue.members(connection, [subject])
    said = Said.of(each for found in stated.standing(connection, records, revision).values() for each in found)
    then = rows_where(connection, _BOXES.where(stated.standing_at(boxes, revision)), photos.c.subject_id, records)
    found = {tattoo.id: tattoo for tattoo in map(catalogue.tattoo_from, then)}
    for number in said.tattoos():
        bare = Tattoo(number, subject, row.name, row.collection, None, None, None, None, Notes())
        found[number] = replace(found.get(number, bare), notes=said.notes(number))
    own = [found[number] for number in sorted(found) if Slot(number, "removed") not in said.slots]
    return _subject(row, said, own, readings={}, version=revision)


def tattoo(context: Context, number: int, past: bool = False) -> Tattoo:
    """With `past`, a box that has been removed is found too, so that what was shown once can be shown again."""
    if 0 < number <= MAX_ID:
        found = catalogue.by_id(context.store.db, [number]).get(number)
        if (
            past
            and not (found and found.photo)
            and (rows := context.store.db.rows(_BOXES.where(boxes.c.tattoo == number)))
        ):
            found = catalogue.tattoo_from(rows[-1])
        if found and context.caller.sees(found.collection):
            return found
    raise NotFoundError(Message("subject-no-tattoo", number=str(number)))
