"""Reads and writes the records of subjects, photos and tattoos."""

import secrets
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import sqlalchemy as sql
from sqlalchemy import Connection

from inkmatch.records import Array, Box, Notes, Photo, Quality, Tattoo
from inkmatch.store import database
from inkmatch.store.database import Database, chunks
from inkmatch.store.schema import boxes, photos, statements, subjects, tattoos
from inkmatch.text import folded

DEFAULT_COLLECTION = "default"
PRESENT_BOX = (boxes.c.tattoo == tattoos.c.id) & boxes.c.ended.is_(None)
JOINED = tattoos.join(subjects).outerjoin(photos, tattoos.c.photo_id == photos.c.id).outerjoin(boxes, PRESENT_BOX)
NOTES = ("location", "regions", "description", "lettering", "motif", "colours")
PICTURE_COLUMNS = (
    photos.c.id.label("photo_id"),
    *photos.c["name", "sha256", "page", "width", "height", "face"],
    *boxes.c["x1", "y1", "x2", "y2", "box_source", "quality", "quality_reasons", "detector"],
)
TATTOOS = (
    sql.select(
        *tattoos.c["id", "subject_id"],
        subjects.c.name.label("subject"),
        subjects.c.collection,
        *tattoos.c[NOTES],
        *PICTURE_COLUMNS,
    )
    .select_from(JOINED)
    .order_by(tattoos.c.id)
)
OWNER = sql.func.coalesce(subjects.c.owner_id, subjects.c.id)
"""The subject that a record belongs to: itself, unless it was merged."""
UNMERGED = (subjects.c.owner_id + 0).is_(None)
"""Holds for the records that are subjects. The sum keeps SQLite from its index, in which nearly all rows are alike."""
FIELDS = (
    sql.select(OWNER.label("subject_id"), *statements.c["name", "value", "key"])
    .join_from(statements, subjects)
    .where(statements.c.kind == "field", statements.c.in_force)
    .correlate(None)
    .subquery("fields_in_force")
)
PICTURED = photos.c.face.is_(False)
"""Holds for the tattoos that have a photo; a face is no tattoo."""
UNDETECTED = boxes.c.box_source == "none"
"""Holds for a photo's stand-in, where no tattoo was found in it."""
BOXED = PICTURED & (boxes.c.box_source != "none")


def new_ref() -> str:
    """An opaque name for the audit log."""
    return secrets.token_hex(8)


def tattoo_from(row: Sequence[Any]) -> Tattoo:
    """From a row of TATTOOS. Searches read thousands, and unpacking is much quicker than reading by name."""
    number, subject_id, subject, collection = row[:4]
    notes = Notes(*row[4:10])
    photo_id, name, sha256, page, width, height, face, x1, y1, x2, y2, source, quality, reasons, detector = row[10:]
    if photo_id is None:
        return Tattoo(number, subject_id, subject, collection, None, None, None, None, notes)
    photo, box = Photo(photo_id, name, sha256, page, (width, height), face), Box(x1, y1, x2, y2)
    judged = Quality(quality, tuple(reasons))
    return Tattoo(number, subject_id, subject, collection, photo, box, source, judged, notes, detector)


def rows_where(connection: Connection, query: sql.Select[Any], column: Any, values: Iterable[Any]) -> list[Any]:
    """The rows of a query in which a column has one of the values, however many those are."""
    return [row for some in chunks(list(values)) for row in connection.execute(query.where(column.in_(some)))]


def members(connection: Connection, subject_ids: Iterable[int]) -> dict[int, int]:
    """The records of those subjects, each with its subject: their own, and those merged into them."""
    own = {each: each for each in subject_ids}
    merged = rows_where(connection, sql.select(*subjects.c["id", "owner_id"]), subjects.c.owner_id, own)
    return own | {row.id: row.owner_id for row in merged}


def by_id(db: Database, ids: Iterable[int]) -> dict[int, Tattoo]:
    return _where(db, tattoos.c.id, ids)


def of_subjects(db: Database, subject_ids: Iterable[int]) -> dict[int, Tattoo]:
    return _where(db, tattoos.c.subject_id, subject_ids)


def _where(db: Database, column: sql.ColumnElement[int], values: Iterable[int]) -> dict[int, Tattoo]:
    pieces = (db.rows(TATTOOS.where(column.in_(chunk))) for chunk in chunks(list(values)))
    return {row.id: tattoo_from(row) for rows in pieces for row in rows}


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
