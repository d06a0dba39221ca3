"""Corrections to whole subjects: fields, collection and status, ids, merges, and whose a photo is."""

from collections.abc import Mapping
from typing import Any, get_args

import sqlalchemy as sql

from inkmatch.errors import NotFoundError, UsageError
from inkmatch.gallery import leads, merging, moving
from inkmatch.gallery.access import needs
from inkmatch.gallery.amending import Amendment, amending
from inkmatch.gallery.context import MAX_ID, Part
from inkmatch.gallery.deriving import STATUS, Said, field_slot
from inkmatch.gallery.identities import RECORDS
from inkmatch.gallery.retention import date_of
from inkmatch.intake import ids, particulars
from inkmatch.intake.entry import MAX_NAME, limited
from inkmatch.messages import Message
from inkmatch.records import Status
from inkmatch.store import catalogue
from inkmatch.store.keys import name_key
from inkmatch.store.schema import photos, subjects
from inkmatch.store.statements import Slot
from inkmatch.text import folded


def _set(change: Amendment, subject: Any, column: str, value: str | None, **more: Any) -> bool:
    """Change one of a subject's own columns, and say whether it was different."""
    if (old := getattr(subject, column)) == value:
        return False
    change.about(subject.id, Slot(None, column))
    change.connection.execute(subjects.update().filter_by(id=subject.id).values({column: value}))
    change.event(subject.id, column, value or "", old=old or "", **more)
    return True


def _field(said: Said, name: str) -> Slot:
    """`Class` corrects `class`."""
    slot = field_slot(None, limited("field", name, MAX_NAME))
    if not slot.name:
        raise UsageError(Message("subject-field-needs-name"))
    same = (each for each in said.slots if each[:2] == slot[:2] and folded(each.name) == folded(slot.name) != "")
    return slot if slot in said.slots else next(same, slot)


class Upkeep(Part):
    def _collection(self, change: Amendment, name: str) -> str:
        spelt = catalogue.collection_named(change.connection, limited("collection", name, MAX_NAME))
        if not self.caller.sees(spelt):
            raise UsageError(Message("enrol-not-your-collection", collections=", ".join(self.caller.collections or ())))
        return spelt

    @needs("examine")
    def correct_subject(
        self,
        name: str,
        *,
        collection: str | None = None,
        retain_until: str | None = None,
        status: str | None = None,
        fields: Mapping[str, str] | None = None,
        version: int | None = None,
    ) -> None:
        """An empty date or field value removes it. Tattoos keep their own fields of the same name."""
        if status is not None and status not in get_args(Status):
            raise UsageError(Message("subject-bad-status"))
        with amending(self._context, version) as change:
            subject = self._context.subject(change.connection, name)
            if (
                collection
                and collection.strip()
                and _set(change, subject, "collection", self._collection(change, collection))
            ):
                change.touch(subject.id, moved=True)
            if retain_until is not None:
                _set(change, subject, "retain_until", date_of(retain_until))
            said = change.said(subject.id)
            values = {_field(said, field): limited("value", text) for field, text in (fields or {}).items()}
            if status not in (None, subject.status):
                values.pop(STATUS, None)
                change.correct(subject.id, subject.id, said, STATUS, status or "", shown=subject.status)
            for slot, value in values.items():
                if slot.name in particulars.FIELDS and particulars.is_unreadable(slot.name, value):
                    raise UsageError(Message("subject-bad-value", field=slot.name, value=value))
                change.correct(subject.id, subject.id, said, slot, value)

    @needs("examine")
    def rename(self, old: str, new: str) -> None:
        """Sources that still use the old id go on reaching the subject, with a warning."""
        if not (new := limited("subject", new, MAX_NAME)):
            raise UsageError(Message("subject-needs-id"))
        ids.checked(new)
        with amending(self._context) as change:
            subject = self._context.subject(change.connection, old)
            others = RECORDS.where(subjects.c.key == name_key(new), subjects.c.id != subject.id)
            if other := change.connection.execute(others).first():
                known = self.caller.sees(other.owner_collection)
                raise UsageError(
                    Message("subject-id-taken", name=other.name) if known else Message("enrol-id-unavailable")
                )
            if _set(change, subject, "name", new, key=name_key(subject.name)):
                change.connection.execute(subjects.update().filter_by(id=subject.id).values(key=name_key(new)))

    @needs("examine")
    def merge(self, keep: str, other: str) -> None:
        """The photos, statements, leads and decisions of `other` pass to `keep`. `unmerge` undoes it."""
        with amending(self._context) as change:
            connection = change.connection
            kept, merged = (self._context.subject(connection, name) for name in (keep, other))
            if kept.id == merged.id:
                raise UsageError(Message("subject-one-already", name=kept.name))
            if (decision := leads.dossier(connection, kept.id, merged.id).decision) and decision.state == "excluded":
                raise UsageError(Message("subject-merge-excluded", first=kept.name, second=merged.name))
            merging.join(change, kept.id, merged.id)
            change.details |= {"what": ["merge"], "other": merged.ref}

    @needs("examine")
    def unmerge(self, other: str) -> None:
        """Part a merged subject again, with all that was its own, and the later corrections to that."""
        with amending(self._context) as change:
            connection = change.connection
            merged = self._context.record(connection, other)
            if merged.owner_id is None:
                raise UsageError(Message("subject-not-merged", name=merged.name))
            self._collection(change, merged.collection)
            merging.part(change, merged)
            change.details["what"] = ["unmerge"]

    def _photo(self, change: Amendment, number: int) -> sql.Row[Any]:
        query = RECORDS.with_only_columns(photos, *RECORDS.selected_columns["owner", "owner_collection"])
        query = query.join(photos, photos.c.subject_id == subjects.c.id).where(photos.c.removed.is_(None))
        row = change.connection.execute(query.where(photos.c.id == number)).first() if 0 < number <= MAX_ID else None
        if not row or not self.caller.sees(row.owner_collection):
            raise NotFoundError(Message("subject-no-such-photo", number=str(number)))
        return row

    @needs("examine")
    def remove_photo(self, photo: int) -> None:
        """Take a photo out of search. It stays in the history, and a re-sent source does not bring it back."""
        with amending(self._context) as change:
            moving.remove(change, self._photo(change, photo))
            change.details |= {"what": ["removed photo"], "photo": photo}

    @needs("examine")
    def move_photo(self, photo: int, to: str) -> None:
        """Give a photo, with its boxes and their words, to another subject."""
        with amending(self._context) as change:
            row, target = self._photo(change, photo), self._context.subject(change.connection, to)
            if row.owner == target.id:
                raise UsageError(Message("subject-has-photo", name=target.name))
            moving.move(change, row, target.id)
            change.details |= {"what": ["moved photo"], "photo": photo}
