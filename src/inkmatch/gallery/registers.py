"""The registers of one enrolment: which is which, whom each lists, and what each now says of its records."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import sqlalchemy as sql
from sqlalchemy import Connection

from inkmatch.gallery import resending, rows
from inkmatch.gallery.context import Context
from inkmatch.gallery.deriving import Said
from inkmatch.gallery.identities import RECORDS
from inkmatch.gallery.ledger import Ledger, Source
from inkmatch.gallery.outcome import Outcome, Update
from inkmatch.gallery.resending import Edit, Mode, Resend
from inkmatch.gallery.rows import Row
from inkmatch.intake.entry import Entry
from inkmatch.store import database
from inkmatch.store import statements as stated
from inkmatch.store.catalogue import rows_where
from inkmatch.store.keys import name_key
from inkmatch.store.schema import boxes, listings, photos, registers, statements, subjects
from inkmatch.text import folded

_UNMADE = 0
"""The number of a register that a dry run would have to make."""


@dataclass(frozen=True)
class Listed:
    """All of one source's rows for one record."""

    record: Any
    rows: list[Row]
    new: bool
    """Whether this enrolment made the record."""
    whole: bool = True
    """False if one of its rows was refused."""


def headers_of(entry: Entry) -> str:
    """Empty for what came in no table."""
    if not entry.headers:
        return ""
    return hashlib.sha256(json.dumps(sorted(map(folded, entry.headers))).encode()).hexdigest()[:32]


class Registers:
    def __init__(self, context: Context, outcome: Outcome, name: str | None, add: bool) -> None:
        self._context, self._outcome, self._name, self._add = context, outcome, name, add
        self._numbers: dict[tuple[str, str], int] = {}
        self._lists: dict[int, set[int]] = defaultdict(set)

    def key(self, entry: Entry) -> str:
        """The same for the entries that are one register's."""
        return "named" if self._name else headers_of(entry)

    def _register(self, connection: Connection, listed: Listed, earlier: Sequence[Any], write: bool) -> int:
        """A register that has listed the record goes on being known after the record is moved."""
        headers = self.key(listed.rows[0].entry)
        if not self._name and (known := next((row for row in earlier if row.headers == headers), None)):
            return int(known.register_id)
        key = "" if self._name else listed.record.collection, headers
        if key not in self._numbers:
            query = sql.select(registers.c.id).filter_by(collection=key[0], headers=headers)
            number = connection.scalar(sql.select(registers.c.id).filter_by(name=self._name) if self._name else query)
            if not number and write:
                number = database.insert(connection, registers, name=self._name, collection=key[0], headers=headers)
                if not self._name and not connection.scalar(
                    sql.select(registers.c.id).filter_by(name=f"register-{number}")
                ):
                    connection.execute(registers.update().filter_by(id=number).values(name=f"register-{number}"))
            self._numbers[key] = number or _UNMADE
        return self._numbers[key]

    def _mode(self, listed: Listed) -> Mode:
        if self._add:
            return "add"
        return "replace" if listed.whole and self.key(listed.rows[0].entry) else "update"

    def _write(self, ledger: Ledger, listed: Listed, register: int, edits: list[Edit]) -> None:
        record, source = listed.record.id, Source(listed.rows[0].entry.sender, register)
        numbers = {tattoo: 0 for edit in edits if (tattoo := edit.slot.tattoo) and tattoo < 0}
        for placeholder in numbers:
            numbers[placeholder] = ledger.add_tattoo(record)
        for edit in edits:
            slot = edit.slot._replace(tattoo=numbers.get(edit.slot.tattoo or 0, edit.slot.tattoo))
            ledger.supersede(edit.ended)
            old = stated.joined(slot.kind, (each.value for each in edit.ended))
            for value, read in edit.added.items():
                ledger.state(record, slot, value, source, old=old, reading=read)
            if not edit.added and edit.old != edit.new:
                ledger.state(record, slot, "", source, old=old, stands=False)

    def _report(self, listed: Listed, edits: list[Edit]) -> bool:
        real = [edit for edit in edits if edit.old != edit.new]
        for edit in () if listed.new else real:
            tattoo = edit.slot.tattoo if (edit.slot.tattoo or 0) > 0 else None
            what = edit.slot.name or edit.slot.kind
            self._outcome.changed.append(Update(listed.record.name, tattoo, what, edit.old, edit.new))
        return bool(real)

    def send(self, connection: Connection, batch: Sequence[Listed], ledger: Ledger | None) -> list[bool]:
        """Record what is said of each, or without a ledger only report it. Say of each whether it changed."""
        old = {each.record.id for each in batch if each.record.id}
        earlier: dict[int, list[Any]] = defaultdict(list)
        query = sql.select(listings, registers.c.headers).join(registers)
        for row in rows_where(connection, query, listings.c.subject_id, old):
            earlier[row.subject_id].append(row)
        by_people = sql.select(statements.c.subject_id).where(statements.c.by_person, statements.c.ended.is_(None))
        corrected = {row[0] for row in rows_where(connection, by_people, statements.c.subject_id, old)}
        sendings = []
        for listed in batch:
            register = self._register(connection, listed, earlier[listed.record.id], write=ledger is not None)
            listing = next((row for row in earlier[listed.record.id] if row.register_id == register), None)
            digest = rows.digest(listed.rows)
            sendings.append((listed, register, listing, digest, bool(listing and listing.digest == digest)))
        needed = {listed.record.id for listed, *_, same in sendings if not same} | corrected
        standing = stated.standing(connection, needed)
        boxed = sql.select(boxes.c.tattoo).join(photos)
        pictured = {row[0] for row in rows_where(connection, boxed, photos.c.subject_id, needed)}
        changed, new_listings = [], []
        for listed, register, listing, digest, same in sendings:
            record, mode, edits = listed.record, self._mode(listed), []
            said = Said.of(standing.get(record.id, ()))
            if not same:
                unpictured = {slot.tattoo for slot in said.slots if slot.tattoo} - pictured
                edits = Resend(said, register, mode, unpictured).edits(rows.sending_of(listed.rows))
            if record.id in corrected:
                self._outcome.disagreements += resending.disagreements(record.name, said, register, edits)
            changed.append(self._report(listed, edits))
            if self.key(listed.rows[0].entry):
                self._lists[register].add(record.id)
            if ledger and not same:
                self._write(ledger, listed, register, edits)
                # Only after a replacement are the register's statements just what these rows say.
                kept = digest if mode == "replace" or not listing else ""
                if not listing:
                    new_listings.append({"subject_id": record.id, "register_id": register, "digest": kept})
                elif edits or kept:
                    connection.execute(listings.update().filter_by(id=listing.id).values(digest=kept))
        if new_listings:
            connection.execute(listings.insert(), new_listings)
        return changed

    def close(self, connection: Connection, mentioned: Iterable[str]) -> None:
        """Report the registers, and the open subjects that they no longer list. One `mentioned` is still listed."""
        keys, outcome = set(map(name_key, mentioned)), self._outcome
        for register, listed in self._lists.items():
            outcome.registers += filter(None, connection.scalars(sql.select(registers.c.name).filter_by(id=register)))
            query = RECORDS.join(listings, listings.c.subject_id == subjects.c.id).where(
                listings.c.register_id == register, subjects.c.status == "open", subjects.c.owner_id.is_(None)
            )
            for row in () if self._add else connection.execute(query.order_by(subjects.c.name)):
                if row.id not in listed and row.key not in keys and self._context.caller.sees(row.owner_collection):
                    outcome.no_longer_listed.append(row.name)
