"""The hash-chained log of everything done to a gallery.

Entries name subjects, cases and probe text only by opaque references, so erasure never edits one.
"""

import hashlib
import json
from collections.abc import Iterable, Iterator, Mapping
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
    append_each(connection, actor, action, [details])


def append_each(connection: Connection, actor: str, action: str, details: Iterable[Mapping[str, Any]]) -> None:
    """An entry for each of the details, written together."""
    now = database.now()
    _add(connection, [(now, actor, action, json.dumps(each, sort_keys=True)) for each in details])


def _add(connection: Connection, entries: Iterable[tuple[str, str, str, str]]) -> None:
    """Each has its time, actor, action and details."""
    (number, digest), rows = head(connection), []
    for entry in entries:
        number += 1
        digest = _link(digest, number, *entry)
        rows.append(dict(zip(audit.c.keys(), (number, *entry, digest), strict=True)))
    if rows:
        connection.execute(audit.insert(), rows)
        database.set_setting(connection, "audit_head", (number, digest))


def hash_of(db: Database, number: int) -> str | None:
    found: str | None = db.value(sql.select(audit.c.hash).filter_by(number=number))
    return found


def _details(row: sql.Row[Any]) -> dict[str, Any]:
    try:
        return dict(json.loads(row.details))
    except (ValueError, TypeError):  # The entry was damaged or tampered with, which `faults` reports.
        return {"unreadable": row.details}


def _first_hash(row: sql.Row[Any]) -> str:
    """By which an entry is known in every log that has it."""
    return str(_details(row).get("carried", {}).get("hash", row.hash))


def absorb(connection: Connection, other: Database) -> None:
    """Add the entries that another copy of this gallery has and this one lacks.

    Those that continue this chain join it as they are. The rest keep their time, actor and action, and say under
    `carried` which number and hash they had.
    """
    with other.reading() as theirs:
        number, digest = head(theirs)
    if connection.scalar(sql.select(audit.c.hash).filter_by(number=number)) == digest:
        return
    known = set(map(_first_hash, connection.execute(sql.select(audit).execution_options(yield_per=5000))))
    for row in (row for row in _rows(other) if _first_hash(row) not in known):
        (last, previous), details = head(connection), row.details
        if row.number != last + 1 or row.hash != _link(previous, row.number, row.time, row.actor, row.action, details):
            details = json.dumps({"carried": {"number": row.number, "hash": row.hash}} | _details(row), sort_keys=True)
        _add(connection, [(row.time, row.actor, row.action, details)])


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
        yield Entry(row.number, row.time, row.actor, row.action, _details(row), row.hash)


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
    with db.steady() as connection:
        if connection.scalar(sql.select(sql.func.count()).where(audit.c.number > head(connection)[0])):
            yield Message("custody-log-long")
