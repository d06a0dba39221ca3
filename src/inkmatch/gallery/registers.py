"""The registers of one enrolment: which is which, whom each lists, and what each now says of its records."""

import hashlib
import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import count
from typing import Any

import sqlalchemy as sql
from sqlalchemy import Connection

from inkmatch.gallery import resending, rows
from inkmatch.gallery.admission import Record
from inkmatch.gallery.context import Context
from inkmatch.gallery.deriving import Said
from inkmatch.gallery.identities import RECORDS
from inkmatch.gallery.ledger import Ledger, Source
from inkmatch.gallery.outcome import Outcome, Update
from inkmatch.gallery.resending import Edit, Mode, Resend
from inkmatch.gallery.rows import Row, Saying
from inkmatch.intake.entry import Entry
from inkmatch.messages import Message
from inkmatch.records import Refusal
from inkmatch.store import database
from inkmatch.store import statements as stated
from inkmatch.store.catalogue import rows_where
from inkmatch.store.keys import name_key
from inkmatch.store.schema import boxes, listings, photos, registers, statements, subjects
from inkmatch.text import folded

_BOXES = sql.select(boxes, *photos.c["subject_id", "name"]).join(photos)
_NAMED = "named"
_UNMADE = 0
"""The number of a register that a dry run would have to make."""


@dataclass(frozen=True)
class Listed:
    """All of one source's rows for one record."""

    record: Record
    rows: list[Row]
    new: bool
    """Whether this enrolment made the record."""
    whole: bool = True
    """False if one of its rows was refused."""


@dataclass(frozen=True)
class _Arrival:
    listed: Listed
    register: int
    listing: Any
    """The register's last sending of this record, if there was one."""
    digest: str

    @property
    def unchanged(self) -> bool:
        return bool(self.listing and self.listing.digest == self.digest)


@lru_cache(64)
def _digest(headers: frozenset[str]) -> str:
    return hashlib.sha256(json.dumps(sorted(map(folded, headers))).encode()).hexdigest()[:32]


class Registers:
    def __init__(self, context: Context, outcome: Outcome, name: str | None, add: bool) -> None:
        self._context, self._outcome, self._name, self._add = context, outcome, name, add
        self._numbers: dict[tuple[str, str], int] = {}
        self._lists: dict[int, set[int]] = defaultdict(set)
        self._senders: dict[int, str] = {}
        self._earlier_listers: dict[int, Counter[int]] = defaultdict(Counter)

    def key(self, entry: Entry) -> str:
        """The same for the entries that are one register's, and empty for those that are no register's."""
        if self._name and (entry.headers or entry.fields):
            return _NAMED
        return _digest(entry.headers) if entry.headers else ""

    def _make(self, connection: Connection, name: str | None, collection: str, headers: str) -> int:
        """One without a name gets one, by which it can be sent after its headers have changed."""
        number = database.insert(connection, registers, name=name, collection=collection, headers=headers)
        if headers and not name:
            names = (f"register-{each}" for each in count(1))
            free = next(
                each for each in names if not connection.scalar(sql.select(registers.c.id).filter_by(name=each))
            )
            connection.execute(registers.update().filter_by(id=number).values(name=free))
        return number

    def _register(self, connection: Connection, listed: Listed, earlier: Sequence[Any], write: bool) -> int:
        """A register that has listed the record goes on being known after the record is moved."""
        headers = self.key(listed.rows[0].entry)
        name, collection = (self._name, "") if headers == _NAMED else (None, listed.record.collection)
        if not name and (known := next((row for row in earlier if row.headers == headers), None)):
            return int(known.register_id)
        if (collection, headers) not in self._numbers:
            wanted = {"name": name} if name else {"collection": collection, "headers": headers}
            number = connection.scalar(sql.select(registers.c.id).filter_by(**wanted))
            if not number and write:
                number = self._make(connection, name, collection, headers)
            self._numbers[collection, headers] = number or _UNMADE
        return self._numbers[collection, headers]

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

    def _arrivals(self, connection: Connection, batch: Sequence[Listed], write: bool) -> list[_Arrival]:
        earlier: dict[int, list[Any]] = defaultdict(list)
        query = sql.select(listings, registers.c.headers).join(registers)
        for row in rows_where(connection, query, listings.c.subject_id, {each.record.id for each in batch}):
            earlier[row.subject_id].append(row)
        arrivals = []
        for listed in batch:
            register = self._register(connection, listed, earlier[listed.record.id], write)
            listing = next((row for row in earlier[listed.record.id] if row.register_id == register), None)
            arrivals.append(_Arrival(listed, register, listing, rows.digest(listed.rows)))
            if headers := self.key(listed.rows[0].entry):
                self._lists[register].add(listed.record.id)
                self._senders[register] = listed.rows[0].entry.sender
                others = (row.register_id for row in earlier[listed.record.id] if row.headers and headers != _NAMED)
                self._earlier_listers[register].update([register] if listing else others)
        return arrivals

    def _keep_listings(self, connection: Connection, arrivals: Sequence[_Arrival], edited: set[int]) -> None:
        new = []
        for each in arrivals:
            record = each.listed.record.id
            if not each.listing:
                new.append({"subject_id": record, "register_id": each.register, "digest": each.digest})
            elif self._mode(each.listed) == "replace":
                connection.execute(listings.update().filter_by(id=each.listing.id).values(digest=each.digest))
            elif record in edited:  # The register's statements are now more than any one sending's.
                connection.execute(listings.update().filter_by(id=each.listing.id).values(digest=""))
        if new:
            connection.execute(listings.insert(), new)

    def _edits(self, arrival: _Arrival, said: Said, boxed: Sequence[Any]) -> list[Edit]:
        listed, mode = arrival.listed, self._mode(arrival.listed)
        sending = rows.sending_of(listed.rows)
        if arrival.listing and mode == "replace" and any(row.entry.pictured for row in listed.rows):
            shown = {box.photo_id for box in boxed if box.tattoo in sending.pictured}
            present = [box for box in boxed if box.ended is None and box.tattoo not in sending.pictured]
            for box in present:
                if box.photo_id in shown:  # The register has drawn this photo's boxes anew.
                    sending.pictured[box.tattoo] = Saying()
            # Those that came in a folder, or that an examiner drew, were never a register's.
            dropped = (box for box in present if not box.by_person and box.source != box.name)
            for name in dict.fromkeys(
                box.name for box in dropped if box.box_source == "given" or box.photo_id not in shown
            ):
                cause = Message("enrol-photo-unlisted", photo=name, name=listed.record.name)
                self._outcome.warnings.append(Refusal(listed.rows[0].entry.source, cause, listed.record.name))
        unpictured = {slot.tattoo for slot in said.slots if slot.tattoo} - {box.tattoo for box in boxed}
        return Resend(said, arrival.register, mode, unpictured).edits(sending)

    def send(self, connection: Connection, batch: Sequence[Listed], ledger: Ledger | None) -> list[bool]:
        """Record what is said of each, or without a ledger only report it. Say of each whether it changed."""
        arrivals = self._arrivals(connection, batch, write=ledger is not None)
        by_people = sql.select(statements.c.subject_id).where(statements.c.by_person, statements.c.ended.is_(None))
        records = {each.record.id for each in batch}
        corrected = {row[0] for row in rows_where(connection, by_people, statements.c.subject_id, records)}
        needed = {each.listed.record.id for each in arrivals if not each.unchanged} | corrected
        standing = stated.standing(connection, needed)
        boxed: dict[int, list[Any]] = defaultdict(list)
        for row in rows_where(connection, _BOXES, photos.c.subject_id, needed):
            boxed[row.subject_id].append(row)
        changed, edited = [], set()
        for arrival in arrivals:
            listed, register, edits = arrival.listed, arrival.register, []
            said = Said.of(standing.get(listed.record.id, ()))
            if not arrival.unchanged:
                edits = self._edits(arrival, said, boxed[listed.record.id])
            if listed.record.id in corrected:
                self._outcome.disagreements += resending.disagreements(listed.record.name, said, register, edits)
            changed.append(self._report(listed, edits))
            if ledger and edits:
                self._write(ledger, listed, register, edits)
                edited.add(listed.record.id)
        if ledger:
            self._keep_listings(connection, [each for each in arrivals if not each.unchanged], edited)
        return changed

    def _warn_if_renamed(self, connection: Connection, register: int) -> None:
        """A new register whose subjects are mostly another's is probably that one, with other columns."""
        listers = self._earlier_listers[register]
        for other, shared in listers.most_common(1) if register not in listers and not self._add else ():
            if 2 * shared > len(self._lists[register]) and other not in self._lists:
                name = connection.scalar(sql.select(registers.c.name).filter_by(id=other)) or ""
                self._outcome.warnings.append(
                    Refusal(self._senders[register], Message("enrol-other-headers", name=name))
                )

    def close(self, connection: Connection, mentioned: Iterable[str]) -> None:
        """Report the registers, and the open subjects that they no longer list. One `mentioned` is still listed."""
        keys, outcome = set(map(name_key, mentioned)), self._outcome
        for register, listed in self._lists.items():
            self._warn_if_renamed(connection, register)
            outcome.registers += filter(None, connection.scalars(sql.select(registers.c.name).filter_by(id=register)))
            query = RECORDS.join(listings, listings.c.subject_id == subjects.c.id).where(
                listings.c.register_id == register, subjects.c.status == "open", subjects.c.owner_id.is_(None)
            )
            for row in () if self._add else connection.execute(query.order_by(subjects.c.name)):
                if row.id not in listed and row.key not in keys and self._context.caller.sees(row.owner_collection):
                    outcome.no_longer_listed.append(row.name)
