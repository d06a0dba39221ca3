"""Records and photos that a person enters on a form. They are checked first, so a refusal leaves nothing behind."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import sqlalchemy as sql

from inkmatch.errors import InputError, UsageError
from inkmatch.gallery import identities
from inkmatch.gallery.access import needs
from inkmatch.gallery.browsing import Browsing
from inkmatch.gallery.context import Part
from inkmatch.gallery.editing import Editing
from inkmatch.gallery.enrolment import How, enrol
from inkmatch.gallery.outcome import Enrolment
from inkmatch.intake import ids, particulars
from inkmatch.intake.entry import MAX_NAME, Entry, limited, notes
from inkmatch.intake.files import File
from inkmatch.intake.photo import PhotoFile
from inkmatch.intake.reading import Reading
from inkmatch.messages import Message
from inkmatch.records import Box, no_progress
from inkmatch.store.schema import subjects

SOURCE = "form"


@dataclass(frozen=True)
class GivenPhoto:
    file: PhotoFile
    boxes: Sequence[Box] | None = ()
    """Without any, its tattoos are detected. None says that it shows no tattoo."""


def _pictured(record: Entry, photo: GivenPhoto) -> list[Entry]:
    name, picture = photo.file.name, photo.file.picture()
    picture.crop(picture.frame, 64)  # A damaged file is found only by decoding it.
    entry = replace(record, origin=name, name=name, file=File(Path(name), name, content=photo.file.data))
    boxes = [picture.frame] if photo.boxes is None else photo.boxes
    return [replace(entry, box=photo.file.box_in(picture, box)) for box in boxes] or [entry]


class Forms(Part):
    def _enter(self, entries: list[Entry], photos: Sequence[GivenPhoto]) -> Enrolment:
        report = enrol(self._context, Reading(entries), How(add=True), Enrolment(), no_progress)
        if report.refused and not report.enrolled:
            raise InputError(report.refused[0].source, report.refused[0].cause)
        if bare := {photo.file.sha256 for photo in photos if photo.boxes is None}:
            for tattoo in Browsing(self._context).subject(entries[0].subject or "").tattoos:
                if tattoo.photo and tattoo.photo.sha256 in bare and tattoo.box == (0, 0, *tattoo.photo.size):
                    Editing(self._context).remove_box(tattoo.id)
        return report

    @needs("view")
    def collections(self) -> list[str]:
        """The names that a form can offer. Unlike `info`, it counts nothing."""
        if (own := self.caller.collections) is not None:
            return sorted(own)
        return self._context.store.db.column(
            sql.select(subjects.c.collection).distinct().order_by(subjects.c.collection)
        )

    @needs("examine")
    def add_record(
        self,
        name: str,
        *,
        collection: str | None = None,
        description: str = "",
        fields: Mapping[str, str] | None = None,
        photos: Sequence[GivenPhoto] = (),
    ) -> Enrolment:
        """A new subject. An id that is in use, in any spelling, is refused: it may be another person's."""
        if not (name := limited("subject", name, MAX_NAME)):
            raise UsageError(Message("subject-needs-id"))
        collection = limited("collection", collection or "", MAX_NAME) or None
        record = Entry(name, subject=ids.checked(name), collection=collection, sender=SOURCE)
        known, warnings = identities.resolved(self._context, [record], readmit=False)
        if not known:
            raise UsageError(warnings[0].cause)
        if held := self._context.store.db.rows(identities.RECORDS.where(subjects.c.name == known[0].subject)):
            seen = self.caller.sees(held[0].owner_collection)
            raise UsageError(Message("web-id-in-use", name=held[0].name) if seen else Message("enrol-id-unavailable"))
        stated = {
            limited("field", key, MAX_NAME): limited("value", text) for key, text in (fields or {}).items() if text
        }
        for key, text in stated.items():
            if particulars.is_unreadable(key, text):
                raise UsageError(Message("subject-bad-value", field=key, value=text))
        entries = [entry for photo in photos for entry in _pictured(record, photo)]
        if description.strip() or stated or not entries:
            entries.insert(0, replace(record, notes=notes(description=description), fields=stated))
        return self._enter(entries, photos)

    @needs("examine")
    def add_photos(self, name: str, photos: Sequence[GivenPhoto]) -> Enrolment:
        with self._context.store.db.reading() as connection:
            record = Entry(name, subject=self._context.subject(connection, name).name, sender=SOURCE)
        return self._enter([entry for photo in photos for entry in _pictured(record, photo)], photos)
