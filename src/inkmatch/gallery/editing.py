"""Corrections to tattoos: their boxes, words and captions."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import sqlalchemy as sql

from inkmatch.errors import NotFoundError, UsageError
from inkmatch.gallery import loading, moving, preparation, rows
from inkmatch.gallery.access import needs
from inkmatch.gallery.amending import amending
from inkmatch.gallery.context import Part
from inkmatch.gallery.deriving import field_slot
from inkmatch.gallery.ledger import PERSON
from inkmatch.intake import entry
from inkmatch.intake.entry import MAX_NAME, Entry, limited
from inkmatch.messages import Message
from inkmatch.records import Box, Tattoo
from inkmatch.search import corpus, extractors
from inkmatch.store import features, schema
from inkmatch.store.schema import boxes, origins, tattoos
from inkmatch.store.statements import WORDS, Slot


class Editing(Part):
    """A `version` is the subject's when it was read. The change is refused if it would undo a later one."""

    def _described(self, tattoo: Tattoo, box: Box | None) -> preparation.Described:
        """Without a box, the whole photo as one in which there is no tattoo."""
        if not (photo := tattoo.photo):
            raise UsageError(Message("subject-no-photo", number=str(tattoo.id)))
        corpus.require_current(self._context.store)
        page = preparation.Page(photo.name, photo.page, photo.face)
        found = preparation.described_page(self._context.file(photo), page, box or Box(0, 0, *photo.size)).tattoos[0]
        return found if box else replace(found, source="none")

    @needs("examine")
    def correct(
        self,
        tattoo: int,
        *,
        box: str | Sequence[int] | None = None,
        fields: Mapping[str, str] | None = None,
        version: int | None = None,
        **texts: str,
    ) -> None:
        """Replace a tattoo's `box`, `location`, `description`, `lettering` or own `fields`. Empty removes one."""
        found, new, moved = loading.tattoo(self._context, tattoo), entry.notes(**texts), Box.parse(box) if box else None
        described = (
            self._described(found, moved) if moved and (moved, "given") != (found.box, found.box_source) else None
        )
        with amending(self._context, version) as change:
            row = change.tattoo(tattoo)
            if described and found.photo:
                change.about(row.subject_id, Slot(tattoo, "box"))
                change.set_box(row.record_id, row.photo_id, tattoo, described, PERSON, found.photo.face)
                change.boxed.append(tattoo)
            said = change.said(row.subject_id)
            for kind in texts:
                change.correct(
                    row.subject_id, row.record_id, said, Slot(tattoo, kind), getattr(new, kind), getattr(row, kind)
                )
            for name, value in (fields or {}).items():
                slot = field_slot(tattoo, limited("field", name, MAX_NAME))
                change.correct(row.subject_id, row.record_id, said, slot, limited("value", value))

    @needs("examine")
    def add_words(self, name: str, **texts: str) -> list[int]:
        """Add to a subject the tattoos that a `description`, `location` and `lettering` give, and give their ids."""
        sending, numbers = rows.sending_of([rows.Row(Entry("", notes=entry.notes(**texts)))]), []
        if not (sending.written or sending.subject.values):
            raise UsageError(Message("subject-nothing-to-add"))
        with amending(self._context) as change:
            subject = self._context.subject(change.connection, name).id
            change.details["what"].append("new words")
            numbers = [change.add_tattoo(subject) for _ in sending.written]
            for number, saying in zip([None, *numbers], [sending.subject, *sending.written], strict=True):
                for key, values in saying.values.items():
                    # A register's cells stay in force beside one that a person adds.
                    slot = Slot(number, *key) if number else Slot(None, "cell", key[1] or "added")
                    for value, read in values.items():
                        change.state(subject, slot, value, PERSON, reading=read)
        return numbers

    @needs("examine")
    def add_box(self, beside: int, box: str | Sequence[int]) -> int:
        """Mark another tattoo in the photo of the tattoo `beside`, and give its id. The same box again adds nothing."""
        found, new = loading.tattoo(self._context, beside), Box.parse(box)
        if found.box_source == "none":
            self.correct(beside, box=new)
            return beside
        described = self._described(found, new)
        with amending(self._context) as change:
            row = change.tattoo(beside)
            same = sql.select(boxes.c.tattoo).filter_by(photo_id=row.photo_id, ended=None, **described.box._asdict())
            if not (number := change.connection.scalars(same).first()):
                number = change.add_box(
                    row.record_id, row.photo_id, described, PERSON, bool(found.photo and found.photo.face)
                )
                change.boxed.append(number)
                change.details |= {"what": ["new box"], "tattoo": number}
        return int(number)

    @needs("examine")
    def remove_box(self, tattoo: int, *, version: int | None = None) -> None:
        """Say that a box is no tattoo. The photo is kept, and so are words that no other tattoo has."""
        found, db = loading.tattoo(self._context, tattoo), self._context.store.db
        if not found.photo:
            raise UsageError(Message("subject-words-have-no-box", number=str(tattoo)))
        beside = sql.select(tattoos).where(tattoos.c.photo_id == found.photo.id, tattoos.c.id != tattoo)
        whole = None if db.rows(beside) else self._described(found, None)
        with amending(self._context, version) as change:
            row, others = change.tattoo(tattoo), change.connection.execute(beside).all()
            change.about(row.subject_id, Slot(tattoo, "box"))
            change.details["what"] = ["removed box"]
            if whole and not others:
                change.set_box(row.record_id, row.photo_id, tattoo, whole, PERSON, found.photo.face)
                return
            if not others:
                raise NotFoundError(Message("subject-no-tattoo", number=str(tattoo)))
            own = [
                kind for kind in WORDS[1:] if getattr(row, kind) not in ("", *(getattr(each, kind) for each in others))
            ]
            if own:
                change.end_box(row.record_id, tattoo)
                change.connection.execute(tattoos.update().filter_by(id=tattoo).values(photo_id=None))
                change.state(row.record_id, Slot(tattoo, "box"), "", PERSON, old=str(found.box), stands=False)
            else:
                change.state(row.record_id, Slot(tattoo, "removed"), "", PERSON, old=str(found.box))

    @needs("examine")
    def withdraw(self, tattoo: int, *, version: int | None = None) -> None:
        """Take a tattoo that is on record in words only out of search. Its words stay in the history."""
        if loading.tattoo(self._context, tattoo).photo:
            raise UsageError(Message("subject-withdraw-pictured", number=str(tattoo)))
        with amending(self._context, version) as change:
            row = change.tattoo(tattoo)
            for kind in WORDS:
                change.about(row.subject_id, Slot(tattoo, kind))
            change.details["what"] = ["withdrawn words"]
            old = row.description or row.lettering or row.location
            change.state(row.record_id, Slot(tattoo, "removed"), "", PERSON, old=old)

    @needs("examine")
    def move_words(self, tattoo: int, to: str) -> int:
        """Give a tattoo that is on record in words only to another subject, and give its new id."""
        if loading.tattoo(self._context, tattoo).photo:
            raise UsageError(Message("subject-move-pictured", number=str(tattoo)))
        with amending(self._context) as change:
            row, target = change.tattoo(tattoo), self._context.subject(change.connection, to)
            if row.subject_id == target.id:
                raise UsageError(Message("subject-has-words", name=target.name))
            change.details["what"] = ["moved words"]
            return moving.move_words(change, row, target.id)

    @needs("examine")
    def correct_caption(self, tattoo: int, text: str, prompt: int = 2) -> None:
        """An examiner's words replace the machine's. `describe` then embeds them."""
        loading.tattoo(self._context, tattoo)
        kind, text, stored = f"caption/{prompt}", limited("caption", text), schema.features
        with amending(self._context) as change:
            row, connection = change.tattoo(tattoo), change.connection
            caption = (stored.c.tattoo_id == tattoo) & stored.c.origin_id.in_(
                sql.select(origins.c.id).filter_by(kind=kind)
            )
            if not connection.execute(
                stored.update().where(caption).values(data=extractors.caption_record(text, False))
            ).rowcount:
                raise NotFoundError(Message("subject-no-caption", number=str(tattoo), prompt=prompt))
            vectors = sql.select(origins.c.id).where(origins.c.kind.startswith(f"{kind}/"))
            features.discard(
                connection, self._context.store.files, stored.c.tattoo_id == tattoo, stored.c.origin_id.in_(vectors)
            )
            slot, said = Slot(tattoo, "caption", str(prompt)), change.said(row.subject_id)
            change.about(row.subject_id, slot)
            change.supersede(said.corrections(slot))
            change.state(row.record_id, slot, text, PERSON, old=said.text(slot))
            change.touch(row.record_id, moved=True)
