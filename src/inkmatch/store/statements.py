"""What has been stated about a record, and which of it is in force.

A statement stands until its own source supersedes it. A person's outranks a register's, which goes on standing
beneath it, so that the register's next sending is recognised and the clash is seen.
"""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

import sqlalchemy as sql
from sqlalchemy import Connection

from inkmatch.store.catalogue import rows_where
from inkmatch.store.schema import statements

WORDS = ("location", "description", "lettering")


class Slot(NamedTuple):
    """What a statement is about."""

    tattoo: int | None
    """None for the subject as a whole."""
    kind: str
    """One of WORDS; `field`, `caption` or `cell`; or `removed`, for a tattoo that is none."""
    name: str = ""
    """Of a field, or a caption's prompt."""


class Statement(NamedTuple):
    id: int
    subject_id: int
    tattoo: int | None
    kind: str
    name: str
    value: str
    reading: dict[str, Any] | None
    """Of a description: the place, lettering, motif and colours that were read in it."""
    register_id: int | None
    """None for a person's, and for one from before the gallery knew registers."""
    by_person: bool
    in_force: bool
    author: str
    revision: int


def standing_at(table: sql.Table, revision: int | None) -> sql.ColumnElement[bool]:
    """Holds for the boxes or statements that stood at a revision of the gallery or, with None, stand now."""
    if revision is None:
        return table.c.ended.is_(None)
    return (table.c.revision <= revision) & (table.c.ended.is_(None) | (table.c.ended > revision))


def standing(connection: Connection, records: Iterable[int], revision: int | None = None) -> dict[int, list[Statement]]:
    """By record, oldest first."""
    query = sql.select(*statements.c[Statement._fields]).where(standing_at(statements, revision))
    found: dict[int, list[Statement]] = defaultdict(list)
    for row in rows_where(connection, query.order_by(statements.c.id), statements.c.subject_id, records):
        found[row.subject_id].append(Statement(*row))
    return found


def joined(kind: str, values: Iterable[str]) -> str:
    """Several values of one slot as one text."""
    return ("\n" if kind in ("description", "lettering", "cell") else "; ").join(dict.fromkeys(filter(None, values)))
