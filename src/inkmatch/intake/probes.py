"""The evidence that is searched with, from a caller, a folder or a table."""

import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from inkmatch.errors import InputError, UsageError
from inkmatch.intake import paths, table
from inkmatch.intake.entry import notes
from inkmatch.intake.photo import PhotoFile
from inkmatch.records import Box, Notes
from inkmatch.text import tidy, words

COLUMNS = ("id", "photo", "box", "sketch", "text", "lettering", "face_sketch", "location")
MAX_PHOTOS = 50
Image = str | os.PathLike[str] | PhotoFile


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

    @property
    def empty(self) -> bool:
        return not any((self.photo, self.sketch, self.text, self.lettering, self.face_sketch, self.location))

    def read(self) -> Evidence:
        photos = [self.photo] if isinstance(self.photo, str | os.PathLike | PhotoFile) else self.photo or ()
        location = self.location if isinstance(self.location, str) else "; ".join(self.location or ())
        given = [[self.box]] if self.box else self.boxes or [[]] * len(photos)
        if len(given) != len(photos):
            raise UsageError("a box goes with a single photo")
        if sum(map(len, given)) > MAX_PHOTOS:
            raise UsageError(f"a probe may have {MAX_PHOTOS} boxes at most")
        if len(photos) > MAX_PHOTOS:
            raise UsageError(f"a probe may have {MAX_PHOTOS} photos at most")
        parsed = tuple(tuple(map(Box.parse, each)) for each in given)
        written = notes(location, self.text or "", self.lettering or "")
        said = words(written.description) or written.lettering or written.regions
        if not (photos or self.sketch or self.face_sketch or said):
            raise UsageError("the probe is empty; give a photo, sketch, text, lettering, face sketch or location")
        sketch, face_sketch = (_file(image) if image else None for image in (self.sketch, self.face_sketch))
        return Evidence(tuple(map(_file, photos)), parsed, self.cropped, sketch, face_sketch, written)


def _file(image: Image) -> PhotoFile:
    return image if isinstance(image, PhotoFile) else PhotoFile.read(image)


def _of_row(row: table.Row, finder: paths.Finder, cropped: bool) -> Probe:
    if row.fault:
        raise ValueError(row.fault)
    photos, sketches, faces = (
        list(finder.all(row.cells[column]).values()) if column in row.cells else []
        for column in ("photo", "sketch", "face_sketch")
    )
    if len(sketches) > 1 or len(faces) > 1:
        raise ValueError("a probe has one sketch and one face sketch at most")
    box, text, lettering = (row.cells.get(column) for column in ("box", "text", "lettering"))
    sketch, face = (files[0] if files else None for files in (sketches, faces))
    return Probe(photos, box, cropped, sketch, text, lettering, face, row.cells.get("location", ""))


def _rows(
    source: Path, cropped: bool, mapping: Mapping[str, str] | None, confined: bool, *further: str
) -> Iterator[tuple[str, Probe | InputError, dict[str, str]]]:
    if source.suffix.lower() not in table.SUFFIXES:
        raise InputError(str(source), "it is neither a folder nor a table (.csv, .xlsx, .xls, .ods)")
    finder = paths.Finder(source.parent, confined)
    for row in table.Table(source, (*COLUMNS, *further), [c for c in COLUMNS if c not in ("id", "box")], mapping):
        name = row.cells.get("id") or row.cells.get("photo") or f"row {row.number}"
        try:
            yield name, _of_row(row, finder, cropped), row.cells
        except ValueError as error:
            yield name, InputError(row.source, str(error)), row.cells


def _files(folder: Path) -> Iterator[tuple[str, Path]]:
    return ((tidy(path.relative_to(folder).as_posix()), path) for path in paths.walk(folder, set()))


def read(
    source: Path, cropped: bool = False, mapping: Mapping[str, str] | None = None, confined: bool = False
) -> Iterator[tuple[str, Probe | InputError]]:
    """Each probe of a folder or table under its id, or the reason why its row cannot be used."""
    if source.is_dir():
        return ((name, Probe(path, cropped=cropped)) for name, path in _files(source))
    return ((name, probe) for name, probe, _ in _rows(source, cropped, mapping, confined))


def labelled(source: Path, kind: str, cropped: bool) -> Iterator[tuple[str, Probe | InputError, dict[str, str]]]:
    """The same, with each row's cells. A folder's files are of one `kind`, and their subject is their first folder."""
    if not source.is_dir():
        yield from _rows(source, cropped, None, False, "subject")
    for name, path in _files(source) if source.is_dir() else ():
        evidence: dict[str, Any] = {kind: path}
        yield name, Probe(cropped=cropped, **evidence), {"subject": name.partition("/")[0]}
