"""Computed features, each under the origin that made it."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import sqlalchemy as sql
from sqlalchemy import Connection

from inkmatch.store import database
from inkmatch.store.catalogue import JOINED
from inkmatch.store.database import Database, chunks
from inkmatch.store.files import Files
from inkmatch.store.schema import features, origins, tattoos


def origin_id(db: Database, kind: str, made_by: str) -> int | None:
    found: int | None = db.value(sql.select(origins.c.id).filter_by(kind=kind, made_by=made_by))
    return found


def register(connection: Connection, kind: str, made_by: str) -> int:
    found = connection.scalar(sql.select(origins.c.id).filter_by(kind=kind, made_by=made_by))
    return found or database.insert(connection, origins, kind=kind, made_by=made_by)


def finished(kind: str, made_by: str) -> str:
    """The setting that holds the revision up to which a pass has reached every tattoo."""
    return f"finished {kind} {made_by}"


def add(connection: Connection, origin: int, tattoo: int, data: bytes) -> None:
    connection.execute(features.insert(), {"origin_id": origin, "tattoo_id": tattoo, "data": data})


def discard(connection: Connection, files: Files, *conditions: sql.ColumnElement[bool]) -> None:
    """Delete features, and mark them for `Store.settle` to wipe from the index."""
    for row in connection.execute(features.delete().where(*conditions).returning(*features.c["origin_id", "id"])).all():
        files.mark(f"feature-{row.origin_id}-{row.id}")


def discard_kinds(connection: Connection, files: Files, ids: Sequence[int], kinds: Sequence[str]) -> None:
    of_kinds = features.c.origin_id.in_(sql.select(origins.c.id).where(origins.c.kind.in_(kinds)))
    discard(connection, files, features.c.tattoo_id.in_(ids), of_kinds)


def read(db: Database, origin: int | None, ids: Iterable[int]) -> dict[int, bytes]:
    """The features that those tattoos have."""
    query = sql.select(features.c.tattoo_id, features.c.data).where(features.c.origin_id == origin)
    pieces = (db.rows(query.where(features.c.tattoo_id.in_(chunk))) for chunk in chunks(list(ids)))
    return {row.tattoo_id: row.data for rows in pieces for row in rows}


def count(db: Database, ids: Sequence[int]) -> int:
    """How many of those features exist."""
    return sum(db.value(sql.select(sql.func.count()).where(features.c.id.in_(chunk))) for chunk in chunks(ids))


def page(origin: int | None, after: int) -> sql.Select[Any]:
    """The next features of an origin as rows of `id`, `tattoo_id` and `data`, oldest first."""
    later = features.c.origin_id == origin, features.c.id > after
    return sql.select(features).where(*later).order_by(features.c.id).limit(500)


def pages(db: Database, origin: int | None, after: int = 0) -> Iterator[Sequence[sql.Row[Any]]]:
    while rows := db.rows(page(origin, after)):
        yield rows
        after = rows[-1].id


def lacking(origin: int | None, *conditions: sql.ColumnElement[bool]) -> sql.Select[Any]:
    """The tattoos that meet the conditions and have no feature of this origin."""
    has = sql.exists().where(features.c.tattoo_id == tattoos.c.id, features.c.origin_id == origin)
    query = sql.select(tattoos.c.id).select_from(JOINED)
    return query.where(~has, *conditions).order_by(tattoos.c.id)
