"""A subject's history: its statements and boxes in the order in which they were made."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from typing import Any

import sqlalchemy as sql
from sqlalchemy import Connection

from inkmatch.gallery.context import ERASED, WITHHELD, Context
from inkmatch.gallery.identities import RECORDS
from inkmatch.records import Box
from inkmatch.store import catalogue
from inkmatch.store.catalogue import rows_where
from inkmatch.store.schema import boxes, photos, registers, statements, subjects

_MOVES = ("moved photo", "moved words")


@dataclass(frozen=True)
class Change:
    time: str
    author: str
    source: str
    """The file that it came in; `correction` for a person's; `earlier format` where that was not kept."""
    register: str | None
    record: str
    """The id of the subject, or of one that was merged into it."""
    tattoo: int | None
    kind: str
    """`location`, `description`, `lettering`, `field`, `cell`, `caption`, `box`, `removed`, `photo`, `moved photo`,
    `moved words`, `name`, `collection`, `retain_until`, `merge` or `unmerge`."""
    what: str
    """A field's name, a photo's, or else the kind."""
    old: str
    new: str
    in_force: bool
    detector: str | None = None

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


def _change(row: Any, record: str, **what: Any) -> tuple[int, Change]:
    """Of a statement or a box, with the revision that orders it."""
    source = "correction" if row.by_person else row.source or ("" if row.revision else "earlier format")
    return row.revision, Change(
        time=row.time, author=row.author, source=source, record=record, tattoo=row.tattoo, **what
    )


def _statements(context: Context, connection: Connection, names: dict[int, str]) -> Iterator[tuple[int, Change]]:
    query = sql.select(statements, registers.c.name.label("register")).order_by(statements.c.id)
    rows = rows_where(
        connection,
        query.outerjoin(registers, registers.c.id == statements.c.register_id),
        statements.c.subject_id,
        names,
    )
    about = {row.about_id for row in rows if row.about_id}
    pictures = {
        row[0]: row[1] for row in rows_where(connection, sql.select(*photos.c["id", "name"]), photos.c.id, about)
    }
    others = {
        row.id: row.name if context.caller.sees(row.owner_collection) else WITHHELD
        for row in rows_where(
            connection, RECORDS, subjects.c.id, about | {int(r.name) for r in rows if r.kind in _MOVES}
        )
    }
    for row in rows:
        what, old, new = row.name if row.kind == "field" else row.kind, row.old, row.value
        if row.kind == "collection":
            old, new = (name if not name or context.caller.sees(name) else WITHHELD for name in (old, new))
        elif row.kind in ("merge", "unmerge"):
            new = others.get(row.about_id, ERASED)
        elif row.kind == "photo":
            what = pictures.get(row.about_id, ERASED)
        elif row.kind in _MOVES:
            what = pictures.get(row.about_id, ERASED) if row.kind == "moved photo" else row.kind
            both = names[row.subject_id], others.get(int(row.name), ERASED)
            old, new = both if row.value == "to" else both[::-1]
        if old != new or row.by_person or row.kind == "collection":
            yield _change(
                row,
                names[row.subject_id],
                register=row.register,
                kind=row.kind,
                what=what,
                old=old,
                new=new,
                in_force=row.in_force,
            )


def _boxes(connection: Connection, names: dict[int, str]) -> Iterator[tuple[int, Change]]:
    query = sql.select(boxes, photos.c.subject_id).join(photos).order_by(boxes.c.id)
    last: dict[int, str] = {}
    for row in rows_where(connection, query, photos.c.subject_id, names):
        old = last.get(row.tattoo, "")
        last[row.tattoo] = "" if row.box_source == "none" else str(Box(row.x1, row.y1, row.x2, row.y2))
        if old != last[row.tattoo]:
            yield _change(
                row,
                names[row.subject_id],
                register=None,
                kind="box",
                what="box",
                old=old,
                new=last[row.tattoo],
                in_force=row.ended is None,
                detector=row.detector,
            )


def of_subject(context: Context, subject: int) -> list[Change]:
    with context.store.db.reading() as connection:
        records = catalogue.members(connection, [subject])
        names = {
            row[0]: row[1]
            for row in rows_where(connection, sql.select(*subjects.c["id", "name"]), subjects.c.id, records)
        }
        found = [*_statements(context, connection, names), *_boxes(connection, names)]
    return [change for _, change in sorted(found, key=lambda pair: (pair[0], pair[1].time))]
