"""The slow half of enrolment, which writes nothing: read, detect, describe."""

import re
from dataclasses import dataclass, replace

from inkmatch.errors import InputError
from inkmatch.ink import describe, face
from inkmatch.intake.entry import Entry
from inkmatch.intake.photo import PhotoFile
from inkmatch.records import Box, BoxSource, Quality, Refusal
from inkmatch.search import extractors, photo
from inkmatch.store import catalogue
from inkmatch.store.database import Database
from inkmatch.store.schema import photos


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


def _looked_up(db: Database, entry: Entry, file: PhotoFile, page: Page) -> Page:
    query = catalogue.TATTOOS.where(photos.c.sha256 == file.sha256, photos.c.page == page.number)
    subject = re.escape(entry.subject) if entry.subject else re.escape(page.name) + r"(~\d+)?"
    for held in map(catalogue.tattoo_from, db.rows(query)):
        if held.photo and held.photo.face == page.face and re.fullmatch(subject, held.subject):
            box = entry.box and entry.box.clipped(*held.photo.size)
            if box in (None, held.box):
                return replace(page, size=held.photo.size, box=box, known=True)
    return page


def opened(entry: Entry, db: Database) -> Prepared | Refusal:
    """Read an entry's file, and find out which of its photos are new."""
    try:
        if not (file := entry.read()):
            return Prepared(entry)
        numbers = file.named_pages(entry.name)
    except InputError as error:
        return Refusal(entry.source, error.cause)
    pages = (Page(name, number, entry.face) for name, number in numbers.items())
    return Prepared(entry, file, tuple(_looked_up(db, entry, file, page) for page in pages))


def described_page(file: PhotoFile, page: Page, box: Box | None, cropped: bool = False) -> Page:
    picture = file.picture(page.number)
    box, tattoos = box and file.box_in(picture, box), []
    if page.face:
        if not (found := box or face.find(picture)):
            raise InputError(file.name, "no face was found in it; give a box, or enrol it without --faces")
        vector = extractors.packed(face.describe(picture, found, "photo"))
        tattoos.append(Described(found, "given" if box else "detected", Quality(1), (vector,)))
    else:
        for found, source in photo.boxes(picture, [box] if box else [], cropped):
            description = describe.describe(picture, found)
            tattoos.append(Described(found, source, description.quality, extractors.core_features(description)))
    return replace(page, size=picture.frame[2:], box=box, tattoos=tuple(tattoos))


def described(item: Prepared | Refusal, cropped: bool) -> Prepared | Refusal:
    if isinstance(item, Refusal) or not (file := item.file):
        return item
    try:
        pages = [page if page.known else described_page(file, page, item.entry.box, cropped) for page in item.pages]
    except InputError as error:
        return Refusal(item.entry.source, error.cause)
    return replace(item, pages=tuple(pages))
