"""Finds or makes the record that an entry names, in a collection that the caller may write to."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import sqlalchemy as sql
from sqlalchemy import Connection

from inkmatch.errors import InputError
from inkmatch.gallery import identities
from inkmatch.gallery.context import Context
from inkmatch.gallery.ledger import Ledger, Source
from inkmatch.gallery.outcome import Outcome
from inkmatch.gallery.resending import Disagreement
from inkmatch.intake.entry import Entry
from inkmatch.messages import Message
from inkmatch.store import catalogue, database
from inkmatch.store.catalogue import DEFAULT_COLLECTION, rows_where
from inkmatch.store.keys import name_key
from inkmatch.store.schema import photos, statements, subjects
from inkmatch.text import folded


@dataclass(frozen=True)
class Record:
    id: int
    """0 for one that a dry run would make."""
    name: str
    collection: str
    owner: int
    owner_collection: str


class Admission:
    """For one transaction. Without a ledger it writes nothing."""

    def __init__(
        self,
        context: Context,
        connection: Connection,
        entries: Sequence[Entry],
        outcome: Outcome,
        ledger: Ledger | None,
        readmit: bool,
    ) -> None:
        self._caller, self._connection, self._outcome, self._ledger = context.caller, connection, outcome, ledger
        names = {entry.subject for entry in entries if entry.subject}
        self._records: dict[str, Record | None] = dict.fromkeys(names)
        self._look_up(names)
        self._collections: dict[str, str] = {}
        # Asked again here, since an erasure may have come after the sources were read.
        new = [name for name in names if not self._records[name]]
        self._erased = set() if readmit else identities.among_erased(connection, new)

    def _look_up(self, names: set[str]) -> None:
        for row in rows_where(self._connection, identities.RECORDS, subjects.c.name, names):
            self._records[row.name] = Record(row.id, row.name, row.collection, row.owner, row.owner_collection)

    def has(self, name: str) -> bool:
        if name not in self._records:
            self._records[name] = None
            self._look_up({name})
        return self._records[name] is not None

    def held(self, name: str) -> Record:
        record = self._records[name]
        assert record
        return record

    def _collection(self, entry: Entry) -> str | None:
        """The gallery's spelling of the entry's collection."""
        written, own = entry.collection, self._caller.collections
        if written and written not in self._collections:
            if own is None:
                self._collections[written] = catalogue.collection_named(self._connection, written)
            elif spelt := next(
                (each for each in own if each == written or folded(each) == folded(written) != ""), None
            ):
                self._collections[written] = spelt
            else:
                raise InputError(entry.source, Message("enrol-not-your-collection", collections=", ".join(own)))
        return self._collections[written] if written else None

    def _make(self, name: str, collection: str | None, entry: Entry) -> Record:
        own = self._caller.collections
        collection = collection or (own[0] if own and len(own) == 1 else DEFAULT_COLLECTION)
        if not self._caller.sees(collection):
            raise InputError(entry.source, Message("enrol-not-your-collection", collections=", ".join(own or ())))
        if name in self._erased:
            raise InputError(entry.source, Message("enrol-erased"))
        if own is not None and self._connection.scalar(
            sql.select(subjects.c.id).filter_by(key=name_key(name)).limit(1)
        ):
            raise InputError(entry.source, Message("enrol-id-unavailable"))
        number = 0
        if self._ledger:
            row = {"name": name, "key": name_key(name), "ref": catalogue.new_ref(), "collection": collection}
            number = database.insert(self._connection, subjects, revision=0, retain_until=entry.retain_until, **row)
            self._ledger.event(number, "collection", collection, Source(entry.sender or entry.name))
            self._ledger.touch(number, evidence=True)
        return Record(id=number, name=name, collection=collection, owner=number, owner_collection=collection)

    def _moved(self, record: Record, collection: str, entry: Entry) -> Record:
        """The entry names another collection than the record's."""
        moves = sql.select(statements).filter_by(subject_id=record.id, kind="collection", by_person=True)
        found = self._connection.execute(moves.order_by(statements.c.id)).all()
        if any(move.old == collection for move in found):
            clash = Disagreement(record.name, None, "collection", collection, record.collection, found[-1].author)
            if clash not in self._outcome.disagreements:
                self._outcome.disagreements.append(clash)
            return record
        # A register and its folder of photos may come in either order, and only one may name the collection.
        pictured = self._connection.scalar(sql.select(sql.exists().where(photos.c.subject_id == record.id)))
        if record.collection != DEFAULT_COLLECTION or record.owner != record.id or (pictured and entry.pictured):
            cause = Message("enrol-other-collection", name=record.name, collection=record.owner_collection)
            raise InputError(entry.source, cause)
        if self._ledger:
            self._connection.execute(subjects.update().filter_by(id=record.id).values(collection=collection))
            self._ledger.event(record.id, "collection", collection, Source(entry.sender), old=record.collection)
            self._ledger.touch(record.id, moved=True)
        return replace(record, collection=collection, owner_collection=collection)

    def record(self, name: str, entry: Entry) -> tuple[Record, bool]:
        """The record, and whether it is new."""
        collection, new = self._collection(entry), not self.has(name)
        record = self._make(name, collection, entry) if new else self.held(name)
        if not self._caller.sees(record.owner_collection):
            raise InputError(entry.source, Message("enrol-id-unavailable"))
        if collection not in (None, record.collection, record.owner_collection):
            record = self._moved(record, collection or "", entry)
        self._records[name] = record
        return record, new
