"""Corrections to records."""

import datetime
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import sqlalchemy as sql

from inkmatch.errors import NotFoundError, UsageError
from inkmatch.gallery import browsing, passes, preparation
from inkmatch.gallery.context import Context, subject_id
from inkmatch.gallery.recording import Recorder
from inkmatch.intake import entry
from inkmatch.intake.entry import MAX_NAME, limited
from inkmatch.records import Box, Notes, Tattoo, no_progress
from inkmatch.search import corpus, extractors
from inkmatch.store import catalogue, features
from inkmatch.store.schema import cases, fields, origins, subjects, tattoos
from inkmatch.store.schema import features as feature_rows


def _described(context: Context, tattoo: Tattoo, box: Box) -> preparation.Described:
    if not (photo := tattoo.photo):
        raise UsageError(f"tattoo {tattoo.id} has no photo to draw a box on")
    corpus.require_current(context.store)
    page = preparation.Page(photo.name, photo.page, photo.face)
    return preparation.described_page(context.file(photo), page, box).tattoos[0]


def _row(connection: sql.Connection, number: int) -> sql.Row[Any]:
    if not (row := connection.execute(sql.select(tattoos).filter_by(id=number)).first()):
        raise NotFoundError(f"tattoo {number} has just been erased")
    return row


def _catch_up(context: Context, number: int) -> None:
    for extractor in (extractors.descriptions(), extractors.read_lettering()):
        passes.run(context, extractor, no_progress, tattoos.c.id == number)
    passes.update_index(context)


def correct(context: Context, number: int, box: Box | None, texts: Mapping[str, str]) -> None:
    """`texts` may hold a new `location`, `description` and `lettering`."""
    tattoo, new = browsing.tattoo(context, number), entry.notes(**texts)
    described = _described(context, tattoo, box) if box and (box, "given") != (tattoo.box, tattoo.box_source) else None
    with context.store.changing() as connection:
        recorder, row = Recorder(context.store, connection), _row(connection, number)
        if described and tattoo.photo:
            recorder.move_box(tattoo.subject_id, number, described, tattoo.photo.face)
        changed = {*texts, *["regions"] * ("location" in texts)}
        recorder.write_notes(row, Notes(**{name: getattr(new if name in changed else row, name) for name in vars(new)}))
        context.log(
            connection,
            "change",
            recorder.finish() or [tattoo.subject_id],
            what=[*texts, *["box"] * bool(box)],
        )
    _catch_up(context, number)


def add_box(context: Context, beside: int, box: Box) -> int:
    """Mark another tattoo in the photo of this one. In a photo without any, it takes the stand-in's place."""
    tattoo = browsing.tattoo(context, beside)
    if tattoo.box_source == "none":
        correct(context, beside, box, {})
        return beside
    described = _described(context, tattoo, box)
    with context.store.changing() as connection:
        recorder, row = Recorder(context.store, connection), _row(connection, beside)
        number = recorder.add_tattoo(row.subject_id, row.photo_id, described, bool(tattoo.photo and tattoo.photo.face))
        context.log(connection, "change", recorder.finish(), what=["new box"])
    _catch_up(context, number)
    return number


def remove_box(context: Context, number: int) -> None:
    """Remove a wrong box or written row. A photo's last box becomes "no tattoo"; only erasure removes photos."""
    tattoo = browsing.tattoo(context, number)
    others = tattoo.photo and len(catalogue.ids_where(context.store.db, tattoos.c.photo_id == tattoo.photo.id)) > 1
    whole = _described(context, tattoo, Box(0, 0, *tattoo.photo.size)) if tattoo.photo and not others else None
    with context.store.changing() as connection:
        recorder, row = Recorder(context.store, connection), _row(connection, number)
        if whole and tattoo.photo:
            recorder.move_box(row.subject_id, number, replace(whole, source="none"), tattoo.photo.face)
        else:
            features.discard(connection, context.store.files, feature_rows.c.tattoo_id == number)
            connection.execute(fields.update().filter_by(tattoo_id=number).values(tattoo_id=None))
            connection.execute(tattoos.delete().filter_by(id=number))
        catalogue.touch(connection, [row.subject_id], 0 if whole else -1)
        context.log(connection, "change", [row.subject_id], what=["removed box"])


def correct_caption(context: Context, number: int, prompt: int, text: str) -> None:
    """An examiner's words replace the machine's. `describe` then embeds them."""
    tattoo, kind, record = browsing.tattoo(context, number), f"caption/{prompt}", limited("caption", text)
    own = feature_rows.c.tattoo_id == number
    with context.store.changing() as connection:
        captions = feature_rows.c.origin_id.in_(sql.select(origins.c.id).filter_by(kind=kind))
        if not connection.execute(
            feature_rows.update().where(own, captions).values(data=extractors.caption_record(record, False))
        ).rowcount:
            raise NotFoundError(f"tattoo {number} has no caption for prompt {prompt}; run `inkmatch describe`")
        vectors = sql.select(origins.c.id).where(origins.c.kind.startswith(f"{kind}/"))
        features.discard(connection, context.store.files, own, feature_rows.c.origin_id.in_(vectors))
        catalogue.touch(connection, [tattoo.subject_id])
        context.log(connection, "change", [tattoo.subject_id], what=["caption"])


def _date(text: str) -> str | None:
    try:
        return datetime.date.fromisoformat(text.strip()).isoformat() if text.strip() else None
    except ValueError:
        raise UsageError(f"{text!r} is not a date written as YYYY-MM-DD") from None


def correct_subject(
    context: Context, name: str, collection: str | None, retain_until: str | None, values: Mapping[str, str]
) -> None:
    """An empty date or field value removes it."""
    changes: dict[str, str | None] = {}
    if retain_until is not None:
        changes["retain_until"] = _date(retain_until)
    with context.store.db.writing() as connection:
        subject = subject_id(connection, name)
        if collection := limited("collection", collection or "", MAX_NAME):
            changes["collection"] = catalogue.collection_named(connection, collection)
        if changes:
            connection.execute(subjects.update().filter_by(id=subject).values(changes))
        for field, value in ((limited("field", key, MAX_NAME), limited("value", text)) for key, text in values.items()):
            connection.execute(fields.delete().filter_by(subject_id=subject, name=field))
            catalogue.add_field(connection, subject, None, field, [value] if value else [])
        catalogue.touch(connection, [subject])
        context.log(connection, "change", [subject], what=[*changes, *["fields"] * bool(values)])


def retain_case(context: Context, case: str, until: str) -> None:
    with context.store.db.writing() as connection:
        update = cases.update().filter_by(name=limited("case", case, MAX_NAME)).values(retain_until=_date(until))
        if not (ref := connection.scalar(update.returning(cases.c.ref))):
            raise NotFoundError(f"there is no case {case!r}; `inkmatch cases` lists them")
        context.log(connection, "change", case=ref, what=["retain_until"])
