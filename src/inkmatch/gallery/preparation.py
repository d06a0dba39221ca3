"""The slow half of enrolment, which writes nothing: read, detect, describe."""

from dataclasses import dataclass, replace

import sqlalchemy as sql
from sqlalchemy import Connection

from inkmatch.errors import InputError
from inkmatch.gallery import identities
from inkmatch.ink import face
from inkmatch.ink.tattoos import find
from inkmatch.intake.entry import Entry
from inkmatch.intake.photo import PhotoFile
from inkmatch.messages import Message
from inkmatch.records import Box, BoxSource, Quality, Refusal
from inkmatch.search import extractors
from inkmatch.store.database import Database
from inkmatch.store.schema import boxes, photos, subjects


@dataclass(frozen=True)
class Described:
    box: Box
    source: BoxSource
    quality: Quality
    features: tuple[bytes, ...]


@dataclass(frozen=True)
class Page:
    """One photo of a file."""

    name: str
    number: int
    face: bool
    size: tuple[int, int] = (0, 0)
    box: Box | None = None
    """The entry's box, clipped."""
    known: bool = False
    """Whether its subject has it already, so that nothing is computed."""
    tattoos: tuple[Described, ...] = ()


@dataclass(frozen=True)
class Prepared:
    entry: Entry
    file: PhotoFile | None = None
    pages: tuple[Page, ...] = ()


def meant_boxes(connection: Connection, photo: int, box: Box | None) -> list[int]:
    """The tattoos of a photo that a row describes. Its box still names its tattoo after an examiner has moved it."""
    query = sql.select(boxes.c.tattoo).filter_by(photo_id=photo).order_by(boxes.c.id)
    if box:
        return list(connection.scalars(query.filter_by(**box._asdict())))[-1:]
    rows = connection.execute(query.add_columns(boxes.c.ended, boxes.c.by_person)).all()
    # A box that an examiner added is another tattoo than those that the row was written for.
    own = {row.tattoo for row in rows if not row.by_person}
    present = [row.tattoo for row in rows if row.ended is None]
    return [tattoo for tattoo in present if tattoo in own] or present


def looked_up(connection: Connection, entry: Entry, file: PhotoFile, page: Page, readmit: bool = False) -> Page:
    holder = entry.subject or identities.holder_of(connection, file.sha256, page.name, page.number, page.face)
    query = sql.select(photos).filter_by(sha256=file.sha256, page=page.number, face=page.face).join(subjects)
    if holder and (held := connection.execute(query.where(subjects.c.name == holder)).first()):
        box = entry.box and entry.box.clipped(held.width, held.height)
        if not readmit if held.removed else meant_boxes(connection, held.id, box):
            return replace(page, size=(held.width, held.height), box=box, known=True)
    return page


def opened(entry: Entry, db: Database, readmit: bool = False) -> Prepared | Refusal:
    """Read an entry's file, and find out which of its photos are new."""
    try:
        if not (file := entry.read()):
            return Prepared(entry)
        numbers = file.named_pages(entry.name)
    except InputError as error:
        return Refusal(entry.source, error.cause)
    pages = (Page(name, number, entry.face) for name, number in numbers.items())
    with db.reading() as connection:
        return Prepared(entry, file, tuple(looked_up(connection, entry, file, page, readmit) for page in pages))


def described_page(file: PhotoFile, page: Page, box: Box | None, cropped: bool = False) -> Page:
    picture = file.picture(page.number)
    box, tattoos = box and file.box_in(picture, box), []
    if page.face:
        if not (found := box or face.find(picture)):
            raise InputError(file.name, Message("enrol-no-face"))
        vector = extractors.packed(face.describe(picture, found, "photo"))
        tattoos.append(Described(found, "given" if box else "detected", Quality(1), (vector,)))
    else:
        for each in find(picture, [box] if box else [], cropped):
            features = extractors.core_features(each.description)
            tattoos.append(Described(each.box, each.source, each.description.quality, features))
    return replace(page, size=picture.frame[2:], box=box, tattoos=tuple(tattoos))


def described(item: Prepared | Refusal, cropped: bool) -> Prepared | Refusal:
    if isinstance(item, Refusal) or not (file := item.file):
        return item
    try:
        pages = [page if page.known else described_page(file, page, item.entry.box, cropped) for page in item.pages]
    except InputError as error:
        return Refusal(item.entry.source, error.cause)
    return replace(item, pages=tuple(pages))
