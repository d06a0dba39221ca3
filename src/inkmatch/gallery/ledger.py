"""Writes boxes and statements in one transaction, and then brings what search reads into line with them."""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from typing import Any

import sqlalchemy as sql
from sqlalchemy import Connection

from inkmatch.errors import GalleryError
from inkmatch.gallery import leads
from inkmatch.gallery.context import Context
from inkmatch.gallery.deriving import Said
from inkmatch.gallery.preparation import Described
from inkmatch.ink import detect
from inkmatch.messages import Message
from inkmatch.records import Notes
from inkmatch.search import extractors
from inkmatch.search import origins as photo_origins
from inkmatch.store import catalogue, database, features, lettering, schema
from inkmatch.store import statements as stated
from inkmatch.store.catalogue import rows_where
from inkmatch.store.database import chunks
from inkmatch.store.keys import field_key
from inkmatch.store.schema import boxes, findings, origins, statements, subjects, tattoos, thumbnails
from inkmatch.store.statements import Slot, Statement

_FROM_WORDS = ("words", "terms")
"""The kinds of feature that are made from a tattoo's words."""
_NO_NOTES = asdict(Notes())


@dataclass(frozen=True)
class Source:
    """Where a change came from: a file, perhaps a register's, or a person."""

    name: str = ""
    register: int | None = None
    by_person: bool = False


PERSON = Source(by_person=True)


def _update(connection: Connection, table: sql.Table, rows: list[dict[str, Any]]) -> None:
    if rows:
        connection.execute(table.update().where(table.c.id == sql.bindparam("row")), rows)


class Ledger:
    """Methods take the record that a thing belongs to. `finish` finds the subject that has it."""

    def __init__(self, context: Context, connection: Connection) -> None:
        self.context, self.connection = context, connection
        self.revision = database.setting(connection, "state", (0, 0))[0] + 1
        self._time = database.now()
        self._origins: dict[bool, list[int]] = {}
        self._new: list[dict[str, Any]] = []
        self._ended: list[int] = []
        self._touched: dict[int, None] = {}
        self._moved: set[int] = set()
        self._evidence: set[int] = set()
        self._altered: set[int] = set()
        self._fresh: set[int] = set()
        self._added = 0

    def _provenance(self, source: Source) -> dict[str, Any]:
        made = {"author": self.context.actor, "time": self._time, "revision": self.revision}
        return {"source": source.name, "by_person": source.by_person, **made}

    def touch(self, record: int, *, evidence: bool = False, moved: bool = False) -> None:
        """`evidence` changes what it scores; a subject that has `moved` is only matched with others than before."""
        self._touched[record] = None
        if evidence:
            self._evidence.add(record)
        if moved:
            self._moved.add(record)

    def state(
        self, record: int, slot: Slot, value: str, source: Source, *, old: str = "", stands: bool = True, **more: Any
    ) -> None:
        """One that does not stand is only a line of the history, such as a withdrawal or a new id."""
        self._new.append(
            {
                "subject_id": record,
                **slot._asdict(),
                "value": value,
                "old": old,
                "reading": None,
                "about_id": None,
                "register_id": source.register,
                "key": field_key(slot.name, value) if slot.kind == "field" and value else None,
                "in_force": stands,
                "ended": None if stands else self.revision,
                **self._provenance(source),
                **more,
            }
        )
        self.touch(record)

    def event(self, record: int, kind: str, value: str, source: Source = PERSON, **more: Any) -> None:
        self.state(record, Slot(None, kind), value, source, stands=False, **more)

    def supersede(self, earlier: Iterable[Statement]) -> None:
        for statement in earlier:
            self._ended.append(statement.id)
            self.touch(statement.subject_id)

    def add_tattoo(self, record: int, photo: int | None = None) -> int:
        owner = {"subject_id": record, "record_id": record, "photo_id": photo}
        number = database.insert(self.connection, tattoos, **owner, **_NO_NOTES)
        self._added += 1
        self._fresh.add(number)
        self.touch(record, evidence=True)
        return number

    def _origin_ids(self, face: bool) -> list[int]:
        if face not in self._origins:
            extractor = extractors.faces() if face else extractors.core()
            if not face:
                if photo_origins.outdated(self.connection):
                    raise GalleryError(Message("gallery-reindexed-meanwhile"))
                photo_origins.put_in_service(self.connection)
            self._origins[face] = [
                features.register(self.connection, kind, extractor.origin_of(kind)) for kind in extractor.kinds
            ]
        return self._origins[face]

    def _discard(self, tattoo: int, *kinds: sql.ColumnElement[bool]) -> None:
        of_kinds = schema.features.c.origin_id.in_(sql.select(origins.c.id).where(*kinds))
        features.discard(self.connection, self.context.store.files, schema.features.c.tattoo_id == tattoo, of_kinds)

    def end_box(self, record: int, tattoo: int) -> None:
        """What was computed from the box goes with it. What people wrote stays, a corrected caption too."""
        present = (boxes.c.tattoo == tattoo) & boxes.c.ended.is_(None)
        ended = boxes.update().where(present).values(ended=self.revision).returning(boxes.c.id)
        self.connection.execute(
            thumbnails.delete().where(thumbnails.c.box_id.in_(self.connection.scalars(ended).all()))
        )
        captions = (
            sql.select(origins.c.kind, schema.features.c.data).join(origins).where(origins.c.kind.like("caption/_"))
        )
        rows = self.connection.execute(captions.where(schema.features.c.tattoo_id == tattoo))
        kept = [*_FROM_WORDS, *(row.kind for row in rows if not json.loads(row.data)["machine"])]
        self._discard(tattoo, *(~origins.c.kind.startswith(kind) for kind in kept))
        lettering.refresh(self.connection, tattoo)
        self._altered.add(tattoo)
        self.touch(record, evidence=True)

    def set_box(self, record: int, photo: int, tattoo: int, found: Described, source: Source, face: bool) -> None:
        if tattoo not in self._fresh:
            self.end_box(record, tattoo)
        by_detector = found.source != "given" and not source.by_person
        row = {
            "photo_id": photo,
            "tattoo": tattoo,
            **found.box._asdict(),
            "box_source": found.source,
            "detector": ("faces" if face else detect.origin()) if by_detector else None,
            "quality": found.quality.score,
            "quality_reasons": list(found.quality.reasons),
            **self._provenance(source),
        }
        self.connection.execute(boxes.insert(), row)
        for origin, data in zip(self._origin_ids(face), found.features, strict=True):
            features.add(self.connection, origin, tattoo, data)

    def add_box(self, record: int, photo: int, found: Described, source: Source, face: bool) -> int:
        tattoo = self.add_tattoo(record, photo)
        self.set_box(record, photo, tattoo, found, source, face)
        return tattoo

    def retire(self, record: int, tattoo: int) -> None:
        """Take a tattoo out of search. Its boxes and statements stay in the history."""
        self.end_box(record, tattoo)
        self._discard(tattoo)
        self._added -= self.connection.execute(tattoos.delete().filter_by(id=tattoo)).rowcount

    def _derive_tattoos(self, rows: Sequence[Any], owner: int, said: Said) -> None:
        spoken_of = said.tattoos()
        for row in rows:
            if said.removed(row.id) or not (row.photo_id or row.id in spoken_of):
                self.retire(row.record_id, row.id)
                continue
            notes = vars(said.notes(row.id)) if row.id in spoken_of else _NO_NOTES
            reworded = any(getattr(row, name) != value for name, value in notes.items())
            if reworded or row.subject_id != owner:
                _update(self.connection, tattoos, [{"row": row.id, "subject_id": owner, **notes}])
                self._evidence.add(owner)
            if reworded and row.id not in self._fresh:
                self._discard(row.id, origins.c.kind.in_(_FROM_WORDS))
                self._altered.add(row.id)
            if row.lettering != notes["lettering"]:
                lettering.refresh(self.connection, row.id)

    def _derive(self, owners: Sequence[int]) -> None:
        connection, members = self.connection, catalogue.members(self.connection, owners)
        standing: dict[int, list[Statement]] = defaultdict(list)
        for record, found in stated.standing(connection, members).items():
            standing[members[record]] += found
        # A tattoo whose record has just been merged or parted is still under its last subject.
        present: dict[int, list[Any]] = defaultdict(list)
        for row in rows_where(connection, sql.select(tattoos), tattoos.c.subject_id, members):
            present[members[row.record_id]].append(row)
        forces, particulars = [], []
        for subject in rows_where(connection, sql.select(subjects), subjects.c.id, owners):
            said = Said.of(standing[subject.id])
            self._derive_tattoos(present[subject.id], subject.id, said)
            in_force = {each.id for slot in said.slots for each in said.in_force(slot)}
            forces += [
                {"row": each.id, "in_force": not each.in_force}
                for each in standing[subject.id]
                if each.in_force != (each.id in in_force)
            ]
            read = dict(vars(said.particulars(subject.id)))
            read["status"] = "closed" if read.pop("closed") else "open"
            if changed := {name for name, value in read.items() if getattr(subject, name) != value}:
                particulars.append({"row": subject.id, **read})
                (self._moved if changed == {"status"} else self._evidence).add(subject.id)
        _update(connection, statements, forces)
        _update(connection, subjects, particulars)

    def finish(self) -> list[int]:
        """Give the subjects that changed, in order."""
        if not self._touched:
            return []
        connection = self.connection
        for ids in chunks(self._ended):
            connection.execute(
                statements.update().where(statements.c.id.in_(ids)).values(ended=self.revision, in_force=False)
            )
        if self._new:
            connection.execute(statements.insert(), self._new)
        rows = rows_where(connection, sql.select(subjects.c.id, catalogue.OWNER), subjects.c.id, self._touched)
        owner_of = {row[0]: row[1] for row in rows}
        changed = list(dict.fromkeys(owner_of[record] for record in self._touched))
        for owners in chunks(changed):
            self._derive(owners)
        evidence, moved = ({owner_of.get(each, each) for each in found} for found in (self._evidence, self._moved))
        catalogue.touch(connection, evidence | moved, self._added)
        _update(connection, subjects, [{"row": each, "evidence_revision": self.revision} for each in evidence])
        # Findings between two records are examined again. Those from other evidence lapse with their tattoo.
        of_searches = sql.select(*findings.c["id", "tattoo"]).where(
            findings.c.standing, findings.c.probe_tattoo.is_(None)
        )
        found = rows_where(connection, of_searches, findings.c.subject_id, self._touched) if self._altered else []
        _update(
            connection, findings, [{"row": row.id, "standing": False} for row in found if row.tattoo in self._altered]
        )
        leads.refresh(connection, evidence | moved)
        return changed
