"""Reads and writes the records of subjects, photos and tattoos."""

import hashlib
import secrets
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import sqlalchemy as sql
from sqlalchemy import Connection

from inkmatch.records import Array, Box, Notes, Photo, Quality, Tattoo
from inkmatch.store import database
from inkmatch.store.database import Database, chunks
from inkmatch.store.schema import fields, photos, subjects, tattoos
from inkmatch.text import folded

DEFAULT_COLLECTION = "default"
JOINED = tattoos.join(subjects).outerjoin(photos, tattoos.c.photo_id == photos.c.id)
TATTOOS = (
    sql.select(
        tattoos,
        subjects.c.name.label("subject"),
        subjects.c.collection,
        *photos.c["name", "sha256", "page", "width", "height", "face"],
    )
    .select_from(JOINED)
    .order_by(tattoos.c.id)
)
FIELDS = sql.select(*fields.c["subject_id", "name", "value", "key"]).subquery("fields_in_force")
PICTURED = photos.c.face.is_(False)
"""Holds for the tattoos that have a photo; a face is no tattoo."""
UNDETECTED = tattoos.c.box_source == "none"
"""Holds for a photo's stand-in, where no tattoo was found in it."""
BOXED = PICTURED & (tattoos.c.box_source != "none")


def new_ref() -> str:
    """An opaque name for the audit log."""
    return secrets.token_hex(8)


def tattoo_from(row: Any) -> Tattoo:
    id, subject_id, photo_id, x1, y1, x2, y2, source, quality, reasons, *rest = row
    notes, (subject, collection, name, sha256, page, width, height, face) = Notes(*rest[:4]), rest[4:]
    if photo_id is None:
        return Tattoo(id, subject_id, subject, collection, None, None, None, None, notes)
    photo, box = Photo(photo_id, name, sha256, page, (width, height), face), Box(x1, y1, x2, y2)
    return Tattoo(id, subject_id, subject, collection, photo, box, source, Quality(quality, tuple(reasons)), notes)


def by_id(db: Database, ids: Iterable[int]) -> dict[int, Tattoo]:
    return _where(db, tattoos.c.id, ids)


def of_subjects(db: Database, subject_ids: Iterable[int]) -> dict[int, Tattoo]:
    return _where(db, tattoos.c.subject_id, subject_ids)


def _where(db: Database, column: sql.ColumnElement[int], values: Iterable[int]) -> dict[int, Tattoo]:
    pieces = (db.rows(TATTOOS.where(column.in_(chunk))) for chunk in chunks(list(values)))
    return {row.id: tattoo_from(row) for rows in pieces for row in rows}


def field_key(name: str, value: str) -> int:
    """What a filter looks up: a short hash, since a value may be longer than an index entry can be."""
    digest = hashlib.sha256(f"{folded(name)}={folded(value) or value}".encode()).digest()
    return int.from_bytes(digest[:8], signed=True)


def add_field(connection: Connection, subject: int, tattoo: int | None, name: str, values: Iterable[str]) -> bool:
    """Keep the values that are not there already, and say whether there were any."""
    owner = {"subject_id": subject, "tattoo_id": tattoo, "name": name}
    held = sql.select(fields.c.tattoo_id, fields.c.value).filter_by(subject_id=subject, name=name)
    known = {row.value for row in connection.execute(held) if row.tattoo_id == tattoo}
    new = [value for value in dict.fromkeys(values) if value not in known]
    if new:
        connection.execute(fields.insert(), [{**owner, "value": v, "key": field_key(name, v)} for v in new])
    return bool(new)


def collection_named(connection: Connection, name: str) -> str:
    """The gallery's own spelling of a collection. `Missing` beside `missing` would split it without a word."""
    if connection.scalar(sql.select(subjects.c.id).filter_by(collection=name).limit(1)):
        return name
    known = connection.scalars(sql.select(subjects.c.collection).distinct()).all()
    return next((each for each in known if folded(name) and folded(each) == folded(name)), name)


def within(collections: Iterable[str] | None) -> sql.ColumnElement[bool]:
    """Holds for the subjects of those collections or, with None, of all."""
    return sql.true() if collections is None else subjects.c.collection.in_(collections)


@dataclass(frozen=True)
class Selection:
    """A set of tattoo ids: all but `without` or, with `only`, just those less `without`."""

    only: Array | None = None
    without: Array = field(default_factory=lambda: np.zeros(0, np.int64))

    def holds(self, ids: Array) -> Array:
        kept: Array = ids > 0 if self.only is None else np.isin(ids, self.only)
        return kept & ~np.isin(ids, self.without) if len(self.without) else kept

    def size(self, total: int) -> int:
        if self.only is None:
            return total - len(self.without)
        return len(self.only) - int(np.isin(self.only, self.without).sum())

    def less(self, ids: Array) -> "Selection":
        return Selection(self.only, np.union1d(self.without, ids))

    def within(self, ids: Array) -> "Selection":
        return Selection(ids[self.holds(ids)])


def integers(db: Database, query: sql.Select[Any]) -> Array:
    """A query's one column, in no order. It comes as one text: a million rows would take a second."""
    joined = sql.func.aggregate_strings(sql.cast(query.subquery().c[0], sql.Text), ",")
    return np.fromstring(db.value(sql.select(joined)) or "", np.int64, sep=",")


def ids_where(db: Database, *conditions: sql.ColumnElement[bool]) -> Array:
    return integers(db, sql.select(tattoos.c.id).select_from(JOINED).where(*conditions))


def touch(connection: Connection, subject_ids: Iterable[int], added: int = 0) -> None:
    """Note that subjects changed, and that the gallery has `added` more tattoos."""
    revision, count = database.setting(connection, "state", (0, 0))
    database.set_setting(connection, "state", (revision + 1, count + added))
    for chunk in chunks(list(subject_ids)):
        connection.execute(subjects.update().where(subjects.c.id.in_(chunk)).values(revision=revision + 1))


def changed_since(revision: int) -> sql.ColumnElement[bool]:
    """Holds for the tattoos of the subjects changed after a revision."""
    return (
        tattoos.c.subject_id.in_(sql.select(subjects.c.id).where(subjects.c.revision > revision))
        if revision
        else sql.true()
    )


def state(db: Database) -> tuple[int, int]:
    """A number that rises with every change, and the number of tattoo records; neither needs a scan."""
    revision, count = db.setting("state", (0, 0))
    return revision, count
