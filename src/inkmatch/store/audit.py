"""The hash-chained log of everything done to a gallery.

Entries name subjects, cases and probe text only by opaque references, so erasure never edits one.
"""

import hashlib
import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import sqlalchemy as sql
from sqlalchemy import Connection

from inkmatch.messages import Message
from inkmatch.store import database
from inkmatch.store.database import Database
from inkmatch.store.schema import audit

START = (0, "0" * 64)


@dataclass(frozen=True)
class Entry:
    number: int
    time: str
    actor: str
    action: str
    details: dict[str, Any]
    hash: str


def _link(previous: str, number: int, time: str, actor: str, action: str, details: str) -> str:
    return hashlib.sha256(json.dumps([previous, number, time, actor, action, details]).encode()).hexdigest()


def head(connection: Connection) -> tuple[int, str]:
    """The number and hash of the last entry. It is kept apart from the log, so a shortened log shows."""
    number, digest = database.setting(connection, "audit_head", START)
    return number, digest


def append(connection: Connection, actor: str, action: str, **details: Any) -> None:
    """Log an action in the transaction that does it: either both happen or neither does."""
    last, previous = head(connection)
    row = (last + 1, database.now(), actor, action, json.dumps(details, sort_keys=True))
    digest = _link(previous, *row)
    connection.execute(audit.insert(), dict(zip(audit.c.keys(), (*row, digest), strict=True)))
    database.set_setting(connection, "audit_head", (last + 1, digest))


def _rows(
    db: Database, *conditions: sql.ColumnElement[bool], beyond: int = 0, backwards: bool = False
) -> Iterator[sql.Row[Any]]:
    number = audit.c.number
    query = sql.select(audit).where(*conditions).order_by(number.desc() if backwards else number).limit(500)
    while rows := db.rows(query.where(number < beyond if backwards and beyond else number > beyond)):
        yield from rows
        beyond = rows[-1].number


def entries(
    db: Database, *conditions: sql.ColumnElement[bool], beyond: int = 0, backwards: bool = False
) -> Iterator[Entry]:
    """In order, or against it, from just past the entry `beyond`."""
    for row in _rows(db, *conditions, beyond=beyond, backwards=backwards):
        yield Entry(row.number, row.time, row.actor, row.action, json.loads(row.details), row.hash)


def faults(db: Database) -> Iterator[str]:
    with db.reading() as connection:
        expected = head(connection)
    last, previous = START
    for row in _rows(db, audit.c.number <= expected[0]):
        if row.number != last + 1:
            yield Message("custody-entries-removed", first=str(last + 1), last=str(row.number - 1))
        elif row.hash != _link(previous, row.number, row.time, row.actor, row.action, row.details):
            yield Message("custody-entry-changed", number=str(row.number))
        last, previous = row.number, row.hash
    if (last, previous) != expected:
        yield Message("custody-log-short", last=str(last), head=str(expected[0]))
    with db.writing() as connection:
        if connection.scalar(sql.select(sql.func.count()).where(audit.c.number > head(connection)[0])):
            yield Message("custody-log-long")
