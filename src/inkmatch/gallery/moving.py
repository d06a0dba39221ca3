"""Takes a photo or words from a subject. The old holder keeps it in its history, where opinions may refer to it."""

from typing import Any

import sqlalchemy as sql

from inkmatch.gallery.amending import Amendment
from inkmatch.gallery.ledger import PERSON, Source
from inkmatch.store import database
from inkmatch.store.schema import boxes, findings, photos, statements, tattoos
from inkmatch.store.statements import Slot


def _take(change: Amendment, photo: Any) -> tuple[list[int], list[Any]]:
    """Give its tattoos, and the statements about them that this ends."""
    connection = change.connection
    numbers = list(connection.scalars(sql.select(tattoos.c.id).filter_by(photo_id=photo.id)))
    about = (
        sql.select(statements)
        .filter_by(subject_id=photo.subject_id, ended=None)
        .where(statements.c.tattoo.in_(numbers))
    )
    said: list[Any] = list(connection.execute(about.order_by(statements.c.id)))
    change.supersede(said)
    connection.execute(photos.update().filter_by(id=photo.id).values(removed=change.revision))
    shows_it = (findings.c.photo_id == photo.id) | (findings.c.probe_photo_id == photo.id)
    connection.execute(findings.update().where(shows_it).values(standing=False))
    change.touch(photo.subject_id, evidence=True)
    return numbers, said


def remove(change: Amendment, photo: Any) -> None:
    for tattoo in _take(change, photo)[0]:
        change.retire(photo.subject_id, tattoo)
    change.event(photo.subject_id, "photo", "removed", about_id=photo.id)


def move(change: Amendment, photo: Any, target: int) -> None:
    """The tattoos keep their ids and features."""
    connection = change.connection
    same = {name: getattr(photo, name) for name in ("sha256", "page", "face")}
    held = connection.execute(sql.select(photos).filter_by(subject_id=target, **same)).first()
    size = {name: getattr(photo, name) for name in ("name", "width", "height")}
    number = held.id if held else database.insert(connection, photos, subject_id=target, **same, **size)
    connection.execute(photos.update().filter_by(id=number).values(removed=None))
    numbers, said = _take(change, photo)
    present = boxes.c.tattoo.in_(numbers) & boxes.c.ended.is_(None)
    moved = connection.execute(sql.select(boxes).where(present).order_by(boxes.c.id)).all()
    theirs = {
        tuple(row[1:]): row[0]
        for row in connection.execute(
            sql.select(*boxes.c["tattoo", "x1", "y1", "x2", "y2"]).filter_by(photo_id=number, ended=None)
        )
    }
    renumbered = {}
    for box in moved:
        if twin := theirs.get((box.x1, box.y1, box.x2, box.y2)):  # The target has this photo already.
            renumbered[box.tattoo] = twin
            change.retire(photo.subject_id, box.tattoo)
            continue
        connection.execute(boxes.update().filter_by(id=box.id).values(ended=change.revision))
        copy = {name: value for name, value in box._asdict().items() if name != "id"}
        connection.execute(boxes.insert(), copy | {"photo_id": number, "revision": change.revision})
        connection.execute(
            tattoos.update().filter_by(id=box.tattoo).values(subject_id=target, record_id=target, photo_id=number)
        )
    for row in said:
        source = Source(row.source, row.register_id, row.by_person)
        slot = Slot(renumbered.get(row.tattoo, row.tattoo), row.kind, row.name)
        change.state(target, slot, row.value, source, reading=row.reading, author=row.author, time=row.time)
    _note_move(change, "moved photo", {photo.subject_id: photo.id, target: number})
    change.touch(target, evidence=True)


def move_words(change: Amendment, tattoo: Any, target: int) -> int:
    """They become a person's statements, since no register has said them of the target."""
    said, number = change.said(tattoo.subject_id), change.add_tattoo(target)
    for slot in (slot for slot in said.slots if slot.tattoo == tattoo.id):
        for each in said.in_force(slot):
            change.state(target, slot._replace(tattoo=number), each.value, PERSON, reading=each.reading)
    change.state(tattoo.record_id, Slot(tattoo.id, "removed"), "", PERSON, old=tattoo.description or tattoo.lettering)
    _note_move(change, "moved words", {tattoo.record_id: tattoo.id, target: number})
    return number


def _note_move(change: Amendment, kind: str, numbers: dict[int, int]) -> None:
    """`numbers` has the old record and then the new, each with the thing's number there. Each names the other."""
    source, target = numbers
    for record, way, other in ((source, "to", target), (target, "from", source)):
        change.state(record, Slot(None, kind, str(other)), way, PERSON, stands=False, about_id=numbers[record])
