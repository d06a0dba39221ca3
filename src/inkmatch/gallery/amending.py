"""One correction by a person: its transaction, its statements, and what follows it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import sqlalchemy as sql
from sqlalchemy import Connection

from inkmatch.cells import reading
from inkmatch.errors import ConflictError, NotFoundError
from inkmatch.gallery import crossmatching, passes
from inkmatch.gallery.context import Context
from inkmatch.gallery.deriving import Said, reading_of
from inkmatch.gallery.ledger import PERSON, Ledger
from inkmatch.messages import Message
from inkmatch.records import no_progress
from inkmatch.search import extractors
from inkmatch.store import catalogue
from inkmatch.store import statements as stated
from inkmatch.store.schema import boxes, statements, subjects, tattoos
from inkmatch.store.statements import Slot


def _reading(said: Said, slot: Slot, description: str) -> dict[str, Any]:
    """New words for the picture do not take away the place that the old ones gave."""
    read = reading_of(reading.read(description))
    if slot.tattoo and not read["regions"] and not said.in_force(Slot(slot.tattoo, "location")):
        earlier = said.notes(slot.tattoo)
        read |= {"location": earlier.location, "regions": earlier.regions}
    return read


class Amendment(Ledger):
    def __init__(self, context: Context, connection: Connection, version: int | None) -> None:
        """`version` is the subject's when the person read it."""
        super().__init__(context, connection)
        self._version = version
        self.details: dict[str, Any] = {"what": []}
        """For the log, which holds no values."""
        self.boxed: list[int] = []

    def said(self, subject: int) -> Said:
        standing = stated.standing(self.connection, catalogue.members(self.connection, [subject]))
        return Said.of(each for found in standing.values() for each in found)

    def tattoo(self, number: int) -> sql.Row[Any]:
        query = sql.select(tattoos).join(subjects).where(tattoos.c.id == number, self.context.visible)
        if not (row := self.connection.execute(query).first()):
            raise NotFoundError(Message("subject-no-tattoo", number=str(number)))
        self.details["tattoo"] = number
        return row

    def about(self, subject: int, slot: Slot) -> None:
        """Note what is being changed, and refuse it if someone else has changed that since the person read it."""
        self.details["what"].append("fields" if slot.kind == "field" else slot.kind)
        if self._version is None:
            return
        table, same = boxes, [boxes.c.tattoo == slot.tattoo]
        if slot.kind != "box":
            records = list(catalogue.members(self.connection, [subject]))
            table, same = statements, [statements.c.subject_id.in_(records)]
            same += [statements.c[name] == value for name, value in slot._asdict().items()]
        if author := self.connection.scalars(
            sql.select(table.c.author).where(table.c.revision > self._version, *same)
        ).first():
            raise ConflictError(Message("subject-changed-meanwhile", author=author))

    def correct(self, subject: int, record: int, said: Said, slot: Slot, value: str, shown: str | None = None) -> None:
        """State a value, unless it is in force already. `shown` is the present one, if that was read and not stated."""
        if value == (said.text(slot) if shown is None else shown):
            return
        self.about(subject, slot)
        # What a merged record said stays its own, to leave with it or be erased with it.
        own = Said.of(each for each in said.slots.get(slot, ()) if each.subject_id == record)
        self.supersede(own.corrections(slot))
        # Going back to what the registers say hands the value back to them.
        sent = stated.joined(slot.kind, (each.value for each in said.sent(slot)))
        handed_back = bool(sent) and value == sent and said.corrections(slot) == own.corrections(slot)
        read = _reading(said, slot, value) if slot.kind == "description" else None
        old = own.text(slot) if shown is None else shown
        self.state(record, slot, value, PERSON, old=old, stands=not handed_back, reading=read)


@contextmanager
def amending(context: Context, version: int | None = None) -> Iterator[Amendment]:
    """Afterwards the features, the index and the leads are up to date."""
    with context.store.changing() as connection:
        amendment = Amendment(context, connection, version)
        yield amendment
        if changed := amendment.finish():
            context.log(connection, "change", changed, **amendment.details)
    if amendment.boxed:
        passes.run(context, extractors.read_lettering(), no_progress, tattoos.c.id.in_(amendment.boxed))
    if changed:
        passes.catch_up(context, False, no_progress)
        crossmatching.rematch(context.unlimited(), changed, no_progress)
