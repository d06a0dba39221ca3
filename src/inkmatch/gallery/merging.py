"""Joins and parts records. A merged record keeps its photos and statements, so parting loses nothing."""

from collections.abc import Collection
from typing import Any

import sqlalchemy as sql
from sqlalchemy import Connection

from inkmatch.gallery.context import Context
from inkmatch.gallery.ledger import Ledger
from inkmatch.store import catalogue
from inkmatch.store.schema import subjects, tattoos


def join(ledger: Ledger, keep: int, other: int) -> None:
    connection = ledger.connection
    records = list(catalogue.members(connection, [other]))
    passing = {"owner_id": keep, "revision": ledger.revision}
    connection.execute(subjects.update().where(subjects.c.id.in_(records)).values(passing))
    connection.execute(subjects.update().filter_by(id=other).values(merged_into=keep))
    ledger.event(keep, "merge", "", about_id=other)
    ledger.touch(keep, evidence=True)


def part(ledger: Ledger, merged: Any) -> None:
    """The record takes along those that were merged into it."""
    connection, records = ledger.connection, [merged.id]
    for record in records:
        records += connection.scalars(sql.select(subjects.c.id).filter_by(owner_id=merged.owner_id, merged_into=record))
    connection.execute(subjects.update().where(subjects.c.id.in_(records)).values(owner_id=merged.id))
    connection.execute(subjects.update().filter_by(id=merged.id).values(owner_id=None, merged_into=None))
    theirs = tattoos.c.subject_id == merged.owner_id, tattoos.c.record_id.in_(records)
    connection.execute(tattoos.update().where(*theirs).values(subject_id=merged.id))
    for one, partner in ((merged.owner_id, merged.id), (merged.id, merged.owner_id)):
        ledger.event(one, "unmerge", "", about_id=partner)
        ledger.touch(one, evidence=True)


def part_from_the_erased(context: Context, connection: Connection, refs: Collection[str]) -> None:
    """In a backup, undo each merge of which only one side has been erased since, so that the other is kept."""
    into = subjects.alias()
    merges = sql.select(subjects.c.id, subjects.c.ref, into.c.ref).join(into, into.c.id == subjects.c.merged_into)
    for record, own, other in connection.execute(merges).all():
        if (own in refs) != (other in refs):
            ledger = Ledger(context, connection)
            part(ledger, connection.execute(sql.select(subjects).filter_by(id=record)).one())
            ledger.finish()
