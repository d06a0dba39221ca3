"""Detects again in the photos whose boxes another detector found. What a person has had a hand in stays."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import sqlalchemy as sql
from sqlalchemy import Connection

from inkmatch.gallery import preparation, workers
from inkmatch.gallery.context import Context
from inkmatch.gallery.ledger import Ledger, Source
from inkmatch.gallery.preparation import Described, Page
from inkmatch.ink import detect
from inkmatch.intake.photo import PhotoFile
from inkmatch.messages import Message
from inkmatch.records import Box, Photo, Progress
from inkmatch.store import catalogue, database
from inkmatch.store.database import chunks
from inkmatch.store.files import DamagedPhotoError
from inkmatch.store.schema import boxes, decisions, findings, opinions, photos, statements, tattoos

SAME_TATTOO = 0.3
"""The intersection over union from which a new box shows the tattoo of an old one."""
_REACHED = "detected up to"
"""The setting that holds a detector, and the last photo that it has looked at. Boxes that stay keep their old one."""
_SOURCE = Source("reindex")


@dataclass(frozen=True)
class _Old:
    tattoo: int
    record: int
    box: Box
    is_stand_in: bool
    """Whether it is the whole photo, in which nothing was detected."""
    by_person: bool


def _reviewed(connection: Connection, photo: int) -> set[int]:
    """The tattoos in those findings of the photo's subject on which someone has given an opinion or a decision."""

    def on_the_pair(table: sql.Table) -> sql.ColumnElement[bool]:
        pair = findings.c.probe_id, findings.c.subject_id
        return sql.exists().where(table.c.first_id.in_(pair), table.c.second_id.in_(pair))

    judged = sql.exists().where(opinions.c.finding_id == findings.c.id) | on_the_pair(opinions) | on_the_pair(decisions)
    # A finding's further tattoos may be in other photos of the same subject.
    own = connection.execute(sql.select(*tattoos.c["subject_id", "record_id"]).filter_by(photo_id=photo)).first() or ()
    concerned = findings.c.subject_id.in_(tuple(own)) | findings.c.probe_id.in_(tuple(own))
    shown: set[int] = set()
    for row in connection.execute(sql.select(findings).where(concerned, judged)):
        further = [pair.get(side) for pair in row.candidate.get("further", ()) for side in ("tattoo", "probe_tattoo")]
        shown |= {row.tattoo, row.probe_tattoo, *further}
    return shown


def _said_of(connection: Connection, olds: Sequence[_Old], *conditions: sql.ColumnElement[bool]) -> set[int]:
    query = sql.select(statements.c.tattoo).where(statements.c.subject_id == olds[0].record, *conditions)
    return set(connection.scalars(query))


def _present(connection: Connection, photo: int) -> list[_Old]:
    query = sql.select(tattoos.c.record_id, boxes).join_from(tattoos, boxes, catalogue.PRESENT_BOX)
    return [
        _Old(
            tattoo=row.tattoo,
            record=row.record_id,
            box=Box(row.x1, row.y1, row.x2, row.y2),
            is_stand_in=row.box_source == "none",
            by_person=row.detector is None,
        )
        for row in connection.execute(query.where(boxes.c.photo_id == photo).order_by(boxes.c.id))
    ]


def _ruled_out(connection: Connection, photo: int, olds: Sequence[_Old]) -> list[Box]:
    """The boxes that a person has removed or moved, which must not come back."""
    corrected = _said_of(connection, olds, statements.c.kind.in_(("box", "removed")))
    corrected |= {old.tattoo for old in olds if old.by_person}
    rows = connection.execute(sql.select(boxes).where(boxes.c.photo_id == photo, boxes.c.box_source != "none"))
    return [Box(row.x1, row.y1, row.x2, row.y2) for row in rows if row.tattoo in corrected]


def _shows(box: Box, other: Box) -> bool:
    return box.iou(other) >= SAME_TATTOO or box.within(other).area > 0.7 * box.area


def _in_saved_search(connection: Connection, old: _Old, photo: int) -> bool:
    found = findings.c.photo_id == photo, findings.c.tattoo == old.tattoo, findings.c.standing
    return bool(connection.scalar(sql.select(sql.exists().where(*found, findings.c.search_id.is_not(None)))))


def _replace(ledger: Ledger, photo: int, found: Sequence[Described]) -> None:
    connection = ledger.connection
    olds = _present(connection, photo)
    if all(old.by_person for old in olds):  # It was erased or corrected meanwhile.
        return
    handled = _said_of(connection, olds, statements.c.ended.is_(None)) | _reviewed(connection, photo)
    kept = [old for old in olds if old.by_person or (old.tattoo in handled and not old.is_stand_in)]
    free = [old for old in olds if old not in kept]
    taken = [old.box for old in kept] + _ruled_out(connection, photo, olds)
    new = [each for each in found if each.source != "none" and not any(_shows(each.box, box) for box in taken)]
    for each in new:
        # An old box hands its id to the new one that shows its tattoo, and a stand-in hands on its words.
        old = max(free, key=lambda old: 1 if old.is_stand_in else old.box.iou(each.box), default=None)
        if old and (old.is_stand_in or old.box.iou(each.box) >= SAME_TATTOO):
            free.remove(old)
            # A saved search cannot be run again, so its lead would lapse with the box.
            if old.is_stand_in or not _in_saved_search(connection, old, photo):
                ledger.set_box(old.record, photo, old.tattoo, each, _SOURCE, face=False)
        else:
            ledger.add_box(olds[0].record, photo, each, _SOURCE, face=False)
    if free and not kept and not new:
        old = free.pop(0)
        if found[0].source == "none":
            ledger.set_box(old.record, photo, old.tattoo, found[0], _SOURCE, face=False)
    for old in free:
        ledger.retire(old.record, old.tattoo)


def _files(context: Context, ids: list[int], damaged: list[DamagedPhotoError]) -> Iterator[tuple[Photo, PhotoFile]]:
    for some in chunks(ids, 100):
        for row in context.store.db.rows(sql.select(photos).where(photos.c.id.in_(some)).order_by(photos.c.id)):
            photo = Photo(row.id, row.name, row.sha256, row.page, (row.width, row.height), row.face)
            try:
                yield photo, context.file(photo)
            except DamagedPhotoError as error:
                if context.store.db.rows(sql.select(tattoos.c.id).filter_by(photo_id=photo.id)):
                    damaged.append(error)


def _detected(job: tuple[Photo, PhotoFile]) -> tuple[int, tuple[Described, ...]]:
    photo, file = job
    return photo.id, preparation.described_page(file, Page(photo.name, photo.page, face=False), None).tattoos


def redetect(context: Context, progress: Progress, damaged: list[DamagedPhotoError]) -> int:
    """Give the number of tattoos described. It commits as it goes. Originals that cannot be read join `damaged`."""
    db, detector = context.store.db, detect.origin()
    last_detector, last_photo = db.setting(_REACHED, (None, 0))
    outdated = sql.select(photos.c.id).select_from(catalogue.JOINED).distinct().order_by(photos.c.id)
    outdated = outdated.where(catalogue.PICTURED, boxes.c.detector != detector)
    ids = db.column(outdated.where(photos.c.id > (last_photo if last_detector == detector else 0)))
    done = described = 0
    for batch in workers.in_batches(
        workers.spread(_detected, _files(context, ids, damaged), len(ids), ray=context.ray)
    ):
        with context.store.changing() as connection:
            ledger = Ledger(context, connection)
            for photo, found in batch:
                _replace(ledger, photo, found)
                described += len(found)
            if changed := ledger.finish():
                context.log(connection, "reindex", changed, what="boxes", detector=detector)
            if not damaged:
                database.set_setting(connection, _REACHED, (detector, batch[-1][0]))
        progress(Message("photo-task-detecting"), done := done + len(batch), len(ids))
    return described
