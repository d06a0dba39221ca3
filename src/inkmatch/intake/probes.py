"""The evidence that is searched with, from a caller, a folder or a table."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from inkmatch.errors import InputError, UsageError
from inkmatch.intake import documents, particulars, table
from inkmatch.intake.conventions import Conventions
from inkmatch.intake.entry import notes
from inkmatch.intake.files import File
from inkmatch.intake.finder import Delivery, Finder
from inkmatch.intake.folders import Lister
from inkmatch.intake.photo import PhotoFile
from inkmatch.messages import Message
from inkmatch.records import Box, Notes, Particulars, Refusal
from inkmatch.text import words

_EVIDENCE = ("photo", "sketch", "text", "lettering", "face_sketch", "location")
_PARTICULARS = ("sex", "age", "last_seen", "found")
COLUMNS = ("id", "box", *_EVIDENCE, *_PARTICULARS)
MAX_PHOTOS = 50
Image = str | os.PathLike[str] | PhotoFile | File
Warn = Callable[[Refusal], None]
_FILE_COLUMNS = ("photo", "sketch", "face_sketch")


@dataclass(frozen=True)
class Evidence:
    """A probe with its files read and its text checked."""

    photos: tuple[PhotoFile, ...]
    boxes: tuple[tuple[Box, ...], ...]
    """For each photo, the boxes given; where there are none, its tattoos are detected."""
    cropped: bool
    sketch: PhotoFile | None
    face_sketch: PhotoFile | None
    notes: Notes
    particulars: Particulars = field(default_factory=Particulars)

    @property
    def files(self) -> list[PhotoFile]:
        return [*self.photos, *filter(None, (self.sketch, self.face_sketch))]


@dataclass(frozen=True)
class Probe:
    """What is known of one tattoo. Any mix of evidence may be given."""

    photo: Image | Sequence[Image] = ()
    box: str | Sequence[int] | None = None
    cropped: bool = False
    sketch: Image | None = None
    text: str | None = None
    lettering: str | None = None
    face_sketch: Image | None = None
    location: str | Sequence[str] = ()
    boxes: Sequence[Sequence[str | Sequence[int]]] = ()
    """In place of `box`: a list of boxes for each photo."""
    sex: str | None = None
    age: str | int | None = None
    last_seen: str | None = None
    found: str | None = None
    """These four are of the person, and are written as in a manifest."""

    @property
    def empty(self) -> bool:
        return not any((self.photo, self.sketch, self.text, self.lettering, self.face_sketch, self.location))

    def read(self) -> Evidence:
        images = [self.photo] if isinstance(self.photo, str | os.PathLike | PhotoFile | File) else self.photo or ()
        location = self.location if isinstance(self.location, str) else "; ".join(self.location or ())
        given = [[self.box]] if self.box else self.boxes or [[]] * len(images)
        if len(given) != len(images):
            raise UsageError(Message("intake-box-one-photo"))
        if sum(map(len, given)) > MAX_PHOTOS:
            raise UsageError(Message("intake-probe-boxes", most=MAX_PHOTOS))
        parsed = [tuple(map(Box.parse, each)) for each in given]
        written = notes(location, self.text or "", self.lettering or "")
        said = words(written.description) or written.lettering or written.regions
        if not (images or self.sketch or self.face_sketch or said):
            raise UsageError(Message("intake-probe-empty"))
        photos: list[PhotoFile] = []
        boxes: list[tuple[Box, ...]] = []
        for image, own_boxes in zip(images, parsed, strict=True):
            held = _photos(image)
            if own_boxes and len(held) > 1:
                raise UsageError(Message("intake-box-one-photo"))
            photos += held
            boxes += [own_boxes] * len(held)
            if max(len(images), len(photos)) > MAX_PHOTOS:
                raise UsageError(Message("intake-probe-photos", most=MAX_PHOTOS))
        sketch, face_sketch = (_sketch(image) if image else None for image in (self.sketch, self.face_sketch))
        return Evidence(tuple(photos), tuple(boxes), self.cropped, sketch, face_sketch, written, self._particulars())

    def _particulars(self) -> Particulars:
        given = {name: str(value) for name in _PARTICULARS if (value := getattr(self, name)) is not None}
        for name, value in given.items():
            if particulars.is_unreadable(name, value):
                raise UsageError(Message("intake-probe-unreadable", column=name, value=value[:100]))
        return particulars.read(given)


def _photos(image: Image) -> list[PhotoFile]:
    """The photo, or those in a PDF or Word file."""
    if isinstance(image, PhotoFile):
        file = File(Path(image.name), image.name, content=image.data)
    else:
        file = image if isinstance(image, File) else Lister().file(Path(image))
    held = documents.photos_of_any(file)
    if isinstance(image, PhotoFile) and not held[0].place:
        return [image]
    if len(held) > MAX_PHOTOS:
        raise UsageError(Message("intake-probe-photos", most=MAX_PHOTOS))
    return [PhotoFile(each.file.source, each.file.read()) for each in held]


def _sketch(image: Image) -> PhotoFile:
    """A scanner often gives a drawing as a PDF."""
    first, *others = _photos(image)
    if others:
        raise UsageError(Message("intake-probe-sketches"))
    return first


def _of_row(row: table.Row, finder: Finder, cropped: bool) -> Probe:
    if row.fault:
        raise UsageError(row.fault)
    photos, sketches, faces = (
        [finder.find(name) for name in finder.names(row.cells.get(column, ""))] for column in _FILE_COLUMNS
    )
    if len(sketches) > 1 or len(faces) > 1:
        raise UsageError(Message("intake-probe-sketches"))
    return Probe(
        photo=[*row.pictures, *photos],
        box=row.cells.get("box"),
        cropped=cropped,
        sketch=sketches[0] if sketches else None,
        text=row.cells.get("text"),
        lettering=row.cells.get("lettering"),
        face_sketch=faces[0] if faces else None,
        location=row.cells.get("location", ""),
        sex=row.cells.get("sex"),
        age=row.cells.get("age"),
        last_seen=row.cells.get("last_seen"),
        found=row.cells.get("found"),
    )


def _ignore(_: Refusal) -> None:
    pass


def _rows(
    source: Path,
    cropped: bool,
    mapping: Mapping[str, str] | None = None,
    confined: bool = False,
    encoding: str | None = None,
    warn: Warn = _ignore,
    further: Sequence[str] = (),
) -> Iterator[tuple[str, Probe | InputError, dict[str, str]]]:
    lister = Lister(encoding, upload=source.parent if confined else None)
    delivery = Delivery(lister.under(source.parent) if confined else ())
    finder = Finder(lister, None if confined else source.parent, delivery)
    listed = table.Table(lister.file(source), (*further, *COLUMNS), _EVIDENCE, mapping, encoding)
    rows, warnings = [], []
    for header in listed.headers:
        conventions = Conventions(header)
        warnings += [Refusal(header.source, cause) for cause in conventions.warnings]
        for row in listed.rows(header):
            conventions.apply(row.cells)
            rows.append(row)
    if not rows:
        warnings.append(Refusal(listed.file.source, Message("intake-no-rows")))
    for warning in listed.warnings + warnings:
        warn(warning)
    for row in rows:
        for column in _FILE_COLUMNS:
            finder.expect(row.cells.get(column, ""))
    for row in rows:
        name = row.cells.get("id") or row.cells.get("photo") or f"row {row.number}"
        try:
            yield name, _of_row(row, finder, cropped), row.cells
        except UsageError as error:
            yield name, InputError(row.source, error.message), row.cells


def _files(source: Path, encoding: str | None = None) -> Iterator[tuple[str, File | InputError]]:
    """Each photo in a folder, a zip or a document, by name. One document may show several people."""
    for found in Lister(encoding).under(source):
        if isinstance(found, Refusal):
            yield found.source, InputError(found.source, found.cause)
            continue
        try:
            for place, file in documents.photos_of_any(found.file):
                yield f"{found.name}#{place}" if place else found.name, file
        except InputError as error:
            yield found.name, error


def _is_table(source: Path) -> bool:
    return source.suffix.lower() in table.SUFFIXES and not source.is_dir()


def read(
    source: Path,
    cropped: bool = False,
    mapping: Mapping[str, str] | None = None,
    confined: bool = False,
    encoding: str | None = None,
    warn: Warn = _ignore,
) -> Iterator[tuple[str, Probe | InputError]]:
    """Each probe of a folder, zip, document or table under its id, or the reason why it cannot be used.

    `warn` is told of what was guessed or passed over in a table, before its first probe is given.
    """
    if _is_table(source):
        return ((name, probe) for name, probe, _ in _rows(source, cropped, mapping, confined, encoding, warn))
    if not source.exists():
        raise InputError(str(source), Message("intake-no-file"))
    files = _files(source, encoding)
    return ((name, Probe(file, cropped=cropped) if isinstance(file, File) else file) for name, file in files)


def labelled(source: Path, kind: str, cropped: bool) -> Iterator[tuple[str, Probe | InputError, dict[str, str]]]:
    """The same, with each row's cells. A folder's files are of one `kind`, and their subject is their first folder."""
    if _is_table(source):
        yield from _rows(source, cropped, further=["subject"])
        return
    for name, file in _files(source):
        evidence: dict[str, Any] = {kind: file}
        probe = Probe(cropped=cropped, **evidence) if isinstance(file, File) else file
        yield name, probe, {"subject": name.partition("/")[0]}
