"""The quick half of enrolment: prepared entries become records, in one transaction."""

from dataclasses import asdict, dataclass, field, replace
from itertools import count
from typing import Any

import sqlalchemy as sql
from sqlalchemy import Connection

from inkmatch.errors import GalleryError, InputError
from inkmatch.gallery.preparation import Described, Page, Prepared
from inkmatch.intake.entry import Entry
from inkmatch.records import Box, BoxSource, Notes, Quality, Refusal
from inkmatch.search import extractors
from inkmatch.store import catalogue, database, features, lettering
from inkmatch.store.catalogue import DEFAULT_COLLECTION
from inkmatch.store.schema import features as feature_rows
from inkmatch.store.schema import origins, photos, subjects, tattoos
from inkmatch.store.store import Store

_CORNERS = ("x1", "y1", "x2", "y2")
_MANY_VALUED = ("class", "subclass", "colours")


@dataclass(frozen=True)
class EnrolledTattoo:
    box: Box
    box_source: BoxSource
    quality: Quality


@dataclass(frozen=True)
class Enrolled:
    subject: str
    photo: str | None
    tattoos: tuple[EnrolledTattoo, ...] = ()


@dataclass(frozen=True)
class Clash:
    """The same photo, held by two subjects. Both keep it."""

    subject: str
    photo: str
    also_held_by: str


@dataclass
class Enrolment:
    enrolled: list[Enrolled] = field(default_factory=list)
    refused: list[Refusal] = field(default_factory=list)
    clashes: list[Clash] = field(default_factory=list)
    unchanged: int = 0
    skipped: dict[str, int] = field(default_factory=dict)
    """ANSI/NIST records that are no tattoos, by kind."""

    @property
    def undetected(self) -> int:
        return sum(tattoo.box_source == "none" for each in self.enrolled for tattoo in each.tattoos)

    def to_dict(self) -> dict[str, Any]:
        return {**asdict(self), "undetected": self.undetected}


def box_columns(tattoo: Described) -> dict[str, Any]:
    quality = {"quality": tattoo.quality.score, "quality_reasons": list(tattoo.quality.reasons)}
    return {**dict(zip(_CORNERS, tattoo.box, strict=True)), "box_source": tattoo.source, **quality}


def _joined(old: str, new: str, separator: str) -> str:
    return (
        old
        if f"{separator}{new}{separator}" in f"{separator}{old}{separator}"
        else separator.join(filter(None, (old, new)))
    )


class Recorder:
    """Writes within one transaction. Whatever is there already is left as it is, so a rerun changes nothing."""

    def __init__(self, store: Store, connection: Connection) -> None:
        self._store, self._connection = store, connection
        self._origins: dict[bool, list[int]] = {}
        self.changed: dict[int, None] = {}
        """The ids of the subjects that changed, in order."""
        self.added = 0

    def _origin_ids(self, face: bool) -> list[int]:
        if face not in self._origins:
            extractor = extractors.faces() if face else extractors.core()
            if not face:
                if database.setting(self._connection, "origin", extractor.made_by) != extractor.made_by:
                    raise GalleryError("the gallery was reindexed with other models meanwhile; run `inkmatch reindex`")
                database.set_setting(self._connection, "origin", extractor.made_by)
            self._origins[face] = [features.register(self._connection, k, extractor.made_by) for k in extractor.kinds]
        return self._origins[face]

    def _find(self, name: str) -> sql.Row[Any] | None:
        return self._connection.execute(sql.select(subjects).filter_by(name=name)).first()

    def _photo(self, subject: int, sha256: str, page: Page) -> int | None:
        query = sql.select(photos.c.id).filter_by(subject_id=subject, sha256=sha256, page=page.number, face=page.face)
        found: int | None = self._connection.scalar(query)
        return found

    def _own_name(self, sha256: str, page: Page) -> str:
        names = (page.name if number == 1 else f"{page.name}~{number}" for number in count(1))
        return next(name for name in names if not (row := self._find(name)) or self._photo(row.id, sha256, page))

    def _subject(self, name: str, entry: Entry) -> int:
        if entry.collection:
            entry = replace(entry, collection=catalogue.collection_named(self._connection, entry.collection))
        if not (row := self._find(name)):
            values = {
                "ref": catalogue.new_ref(),
                "collection": entry.collection or DEFAULT_COLLECTION,
                "revision": 0,
            }
            self.changed[subject := database.insert(self._connection, subjects, name=name, **values)] = None
            return subject
        if entry.collection not in (None, row.collection):
            # A register and its folder of photos may come in either order, and only one may name the collection.
            pictured = self._connection.scalar(sql.select(sql.exists().where(photos.c.subject_id == row.id)))
            if row.collection != DEFAULT_COLLECTION or (pictured and entry.path):
                cause = f"the subject {name!r} is in the collection {row.collection!r} already; ids are gallery-wide"
                raise InputError(entry.source, cause)
            self._connection.execute(subjects.update().filter_by(id=row.id).values(collection=entry.collection))
            self.changed[row.id] = None
        return int(row.id)

    def add_tattoo(self, subject: int, photo: int | None, tattoo: Described | None = None, face: bool = False) -> int:
        columns = {**asdict(Notes()), **(box_columns(tattoo) if tattoo else {})}
        number = database.insert(self._connection, tattoos, subject_id=subject, photo_id=photo, **columns)
        self.added += 1
        self.changed[subject] = None
        if tattoo:
            self._add_features(number, tattoo, face)
        return number

    def _add_features(self, number: int, tattoo: Described, face: bool) -> None:
        for origin, data in zip(self._origin_ids(face), tattoo.features, strict=True):
            features.add(self._connection, origin, number, data)

    def move_box(self, subject: int, number: int, tattoo: Described, face: bool) -> None:
        """Give a tattoo another box. What was computed from the old one goes."""
        self._connection.execute(tattoos.update().filter_by(id=number).values(box_columns(tattoo)))
        self._discard(number, origins.c.kind != "words")
        self._add_features(number, tattoo, face)
        lettering.refresh(self._connection, number)
        self.changed[subject] = None

    def _discard(self, tattoo: int, kinds: sql.ColumnElement[bool]) -> None:
        of_kinds = feature_rows.c.origin_id.in_(sql.select(origins.c.id).where(kinds))
        features.discard(self._connection, self._store.files, feature_rows.c.tattoo_id == tattoo, of_kinds)

    def write_notes(self, row: sql.Row[Any], notes: Notes) -> None:
        if notes == Notes(row.location, row.regions, row.description, row.lettering):
            return
        self._connection.execute(tattoos.update().filter_by(id=row.id), asdict(notes))
        if row.description and notes.description != row.description:
            self._discard(row.id, origins.c.kind == "words")
        if notes.lettering != row.lettering:
            lettering.refresh(self._connection, row.id)
        self.changed[row.subject_id] = None

    def _annotate(self, subject: int, ids: list[int], entry: Entry) -> None:
        new = entry.notes
        rows = (
            self._connection.execute(sql.select(tattoos).where(tattoos.c.id.in_(ids))).all() if new != Notes() else ()
        )
        for row in rows:
            texts = (
                _joined(row.description, new.description, "\n"),
                _joined(row.lettering, new.lettering, "\n"),
            )
            self.write_notes(row, Notes(_joined(row.location, new.location, "; "), row.regions | new.regions, *texts))
        for name, value in entry.fields.items():
            values = [part.strip() for part in value.split(";")] if name in _MANY_VALUED else [value]
            for tattoo in [None] if name.startswith("2.") or not ids else ids:
                if catalogue.add_field(self._connection, subject, tattoo, name, values):
                    self.changed[subject] = None

    def _written(self, subject: int, notes: Notes) -> list[int]:
        if notes == Notes():
            return []
        query = sql.select(tattoos.c.id, tattoos.c.photo_id).filter_by(subject_id=subject, **asdict(notes))
        same = [row.id for row in self._connection.execute(query) if row.photo_id is None]
        return same or [self.add_tattoo(subject, None)]

    def _pictured(self, subject: int, photo: int, page: Page) -> list[int]:
        rows = self._connection.execute(sql.select(tattoos).filter_by(photo_id=photo)).all()
        if meant := [row.id for row in rows if page.box in (None, (row.x1, row.y1, row.x2, row.y2))]:
            return meant
        if rows and rows[0].box_source == "none" and page.tattoos:
            self.move_box(subject, rows[0].id, page.tattoos[0], page.face)
            return [rows[0].id]
        return [self.add_tattoo(subject, photo, tattoo, page.face) for tattoo in page.tattoos]

    def _record(self, item: Prepared, page: Page | None, report: Enrolment) -> None:
        entry, file, earlier = item.entry, item.file, self.changed
        self.changed = {}
        try:
            name = entry.subject or (self._own_name(file.sha256, page) if file and page else "")
            if (
                file
                and page
                and page.known
                and not ((row := self._find(name)) and self._photo(row.id, file.sha256, page))
            ):
                raise InputError(entry.source, "its subject was changed meanwhile; enrol it again")
            subject = self._subject(name, entry)
            if not (file and page):
                ids = self._written(subject, entry.notes)
            else:
                photo = self._photo(subject, file.sha256, page) or self._add_photo(subject, name, item, page, report)
                ids = self._pictured(subject, photo, page)
            self._annotate(subject, ids, entry)
            if self.changed:
                found = tuple(EnrolledTattoo(t.box, t.source, t.quality) for t in page.tattoos) if page else ()
                report.enrolled.append(Enrolled(name, page.name if page else None, found))
            else:
                report.unchanged += 1
        except InputError as error:
            report.refused.append(Refusal(error.source, error.cause))
        finally:
            self.changed = earlier | self.changed

    def _add_photo(self, subject: int, name: str, item: Prepared, page: Page, report: Enrolment) -> int:
        assert item.file
        same = (
            photos.c.sha256 == item.file.sha256,
            photos.c.page == page.number,
            photos.c.subject_id != subject,
        )
        if other := self._connection.scalar(sql.select(subjects.c.name).join(photos).where(*same).limit(1)):
            report.clashes.append(Clash(name, page.name, other))
        self._store.keep(self._connection, item.file.sha256, item.file.data)
        columns = {"name": page.name, "sha256": item.file.sha256, "page": page.number, "face": page.face}
        return database.insert(
            self._connection, photos, subject_id=subject, width=page.size[0], height=page.size[1], **columns
        )

    def record(self, item: Prepared, report: Enrolment) -> None:
        for page in item.pages or (None,):
            self._record(item, page, report)

    def finish(self) -> list[int]:
        """Note the changes, and give the ids of the subjects that they concern."""
        if self.changed:
            catalogue.touch(self._connection, self.changed, self.added)
        return list(self.changed)
