"""Reads the cells of a gallery that was written before they were read into tattoos, and its sex, age and dates."""

import sqlalchemy as sql

from inkmatch.cells import reading
from inkmatch.gallery.context import Context
from inkmatch.gallery.deriving import reading_of
from inkmatch.gallery.ledger import Ledger, Source
from inkmatch.messages import Message
from inkmatch.records import Progress
from inkmatch.store import catalogue, database
from inkmatch.store import statements as stated
from inkmatch.store.database import chunks
from inkmatch.store.schema import statements, subjects, tattoos
from inkmatch.store.statements import Slot, Statement

_DONE = "cells read"


def _split(ledger: Ledger, cell: Statement, beside: list[Statement]) -> None:
    """The first of a cell's tattoos keeps its id. Each keeps the row's fields, and its place if it names none."""
    pieces, record = reading.read(cell.value), cell.subject_id
    if len(pieces) == 1:
        return
    ledger.supersede([cell])
    ledger.state(record, Slot(None, "cell"), cell.value, Source(), author=cell.author)
    for place, piece in enumerate(pieces):
        tattoo = ledger.add_tattoo(record) if place else cell.tattoo
        ledger.state(
            record,
            Slot(tattoo, "description"),
            piece.description,
            Source(),
            reading=reading_of([piece]),
            author=cell.author,
        )
        for other in beside if place else ():
            if other.kind == "field" or (other.kind == "location" and not piece.regions):
                ledger.state(record, Slot(tattoo, other.kind, other.name), other.value, Source(), author=other.author)


def reread(context: Context, progress: Progress) -> None:
    db = context.store.db
    if db.setting(_DONE):
        return
    unread = sql.select(statements.c.subject_id).filter_by(revision=0, ended=None).distinct()
    records, done = db.column(unread), 0
    for some in chunks(records, 200):
        with context.store.changing() as connection:
            ledger = Ledger(context, connection)
            owners = connection.scalars(sql.select(catalogue.OWNER).where(subjects.c.id.in_(some))).all()
            in_words = sql.select(tattoos.c.id).where(tattoos.c.photo_id.is_(None), tattoos.c.subject_id.in_(owners))
            unpictured = set(connection.scalars(in_words))
            for record, said in stated.standing(connection, some).items():
                ledger.touch(record)
                for cell in said:
                    if (
                        cell.kind == "description"
                        and not (cell.revision or cell.by_person)
                        and cell.tattoo in unpictured
                    ):
                        _split(ledger, cell, [each for each in said if each.tattoo == cell.tattoo])
            context.log(connection, "reindex", ledger.finish(), what="cells")
        progress(Message("enrol-task-cells"), done := done + len(some), len(records))
    with db.writing() as connection:
        database.set_setting(connection, _DONE, True)
