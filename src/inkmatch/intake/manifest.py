"""Turns a manifest's rows into entries."""

import re
from dataclasses import dataclass, field, replace
from functools import lru_cache

from inkmatch.body import names
from inkmatch.errors import InputError, UsageError
from inkmatch.intake import documents, exported, filenames, ids, particulars
from inkmatch.intake.conventions import Conventions
from inkmatch.intake.entry import MAX_KEPT_TEXT, MAX_LOCATION, MAX_NAME, MAX_TEXT, Entry, limited
from inkmatch.intake.files import File, Identity
from inkmatch.intake.finder import Finder
from inkmatch.intake.reading import Options, Reading
from inkmatch.intake.table import Header, Row, Table
from inkmatch.messages import Message
from inkmatch.records import Box, Notes, Refusal
from inkmatch.text import folded

OF_TATTOOS = ("photo", "subject", "box", "location", "description", "lettering", "collection")
COLUMNS = (*OF_TATTOOS, *particulars.FIELDS)
MAX_REMARKS = 100_000
"""A table with more refused rows is refused whole, and further warnings are left out."""
_SEARCHABLE = frozenset(("photo", "location", "description", "lettering"))
_TOTALS = re.compile(r"(sub|gran|grand )? ?total(e?s)?( general| de .*| of .*| records| registros)?( \d+)?")
_NO_PHOTO = re.compile(r"yes|si|no|no photos?|(sin|con) (foto|fotos|fotografia|imagen)")
"""A column of photos often only says whether there is one."""


def table(file: File, options: Options) -> Table:
    return Table(file, COLUMNS, ("photo", "subject"), options.map, options.encoding)


@dataclass
class Claims:
    """The photos that tables name, which therefore come in by their rows or not at all."""

    files: set[Identity] = field(default_factory=set)
    stems: dict[str, str] = field(default_factory=dict)
    """For the names that led to no one file: the name without folders or extension, and its refused row."""


@lru_cache(4096)
def _place(location: str) -> tuple[int, str]:
    """The regions, and a warning if it is no known place."""
    try:
        return names.parse(location), ""
    except UsageError as error:
        return 0, "" if ids.says_nothing(location) else Message("intake-place-unknown", cause=error.message)


class Manifest:
    """Reads one table into a `Reading`."""

    def __init__(self, rows: Table, finder: Finder, sender: str, faces: bool) -> None:
        self.table, self._finder, self._sender, self._faces = rows, finder, sender, faces

    def expect_photos(self) -> None:
        for header in self.table.headers:
            if "photo" in header.names:
                for row in self.table.rows(header):
                    self._finder.expect(row.cells.get("photo", ""))

    def read(self, reading: Reading, claims: Claims) -> None:
        """Raises InputError, with nothing added to the reading, if the whole table is refused."""
        own = Reading()
        for header in self.table.headers:
            self._read_sheet(header, own, claims)
        if not own.entries and not own.refused:
            own.warnings.append(Refusal(self.table.file.source, Message("intake-no-rows")))
        reading.entries += own.entries
        reading.refused += own.refused
        reading.warnings += self.table.warnings + own.warnings
        reading.refused_cells |= own.refused_cells

    def _read_sheet(self, header: Header, reading: Reading, claims: Claims) -> None:
        conventions = Conventions(header)
        reading.warnings += [Refusal(header.source, cause) for cause in _lacks(header) + conventions.warnings]
        if header.sheet.unread_pictures:
            reading.refused.append(Refusal(header.source, Message("intake-workbook-pictures")))
        named = (name for name, written in zip(header.names, header.written, strict=True) if written)
        columns = frozenset(name if name in COLUMNS else folded(name) or name for name in named)
        zero_is_placeholder = _repeats_zero(header)
        for row in self.table.rows(header):
            subject = None
            try:
                subject = _subject(row, zero_is_placeholder)
                entries, warnings = self._entries(row, subject, conventions, columns)
            except (UsageError, InputError) as error:
                if len(reading.refused) >= MAX_REMARKS:
                    raise InputError(
                        header.source, Message("intake-many-refused", first=reading.refused[0].cause)
                    ) from None
                reading.refused.append(Refusal(row.source, error.message, subject))
                reading.refused_cells[row.source] = row.origin.cells
                self._claim(row, claims)
                continue
            reading.entries += entries
            claims.files.update(entry.file.identity() for entry in entries if entry.file)
            if len(reading.warnings) < MAX_REMARKS and not header.is_export:
                reading.warnings += [Refusal(row.source, cause, subject) for cause in warnings]

    def _claim(self, row: Row, claims: Claims) -> None:
        """The photos of a refused row. Where cells have slipped, the name may be in any of them."""
        for cell in row.written if row.fault else [row.cells.get("photo", "")]:
            for name in self._finder.names(cell):
                try:
                    claims.files.add(self._finder.find(name).identity())
                except UsageError:
                    claims.stems.setdefault(filenames.stem(name.rpartition("/")[2]), row.source)

    def _photos(self, row: Row) -> dict[str, File]:
        """By name: those placed in the row, and those that it names."""
        label = f"{self._sender}#{row.header.sheet.name}!" if len(self.table.sheets) > 1 else f"{self._sender}#"
        photos = {f"{label}row{row.number}-{number}": file for number, file in enumerate(row.pictures, 1)}
        cell = row.cells.get("photo", "")
        if not cell or ids.says_nothing(cell) or _NO_PHOTO.fullmatch(folded(cell)):
            return photos
        for name in self._finder.names(cell):
            try:
                file = self._finder.find(name)
            except UsageError:
                if row.pictures:  # The cell under a picture often holds its caption.
                    continue
                raise
            for place, held in documents.photos_of_any(file):
                photos[f"{name}#{place}" if place else name] = held
        return photos

    def _entries(
        self, row: Row, subject: str | None, conventions: Conventions, columns: frozenset[str]
    ) -> tuple[list[Entry], list[str]]:
        """The row's entries, one for each photo, and its warnings."""
        if row.fault:
            raise UsageError(row.fault)
        is_export = row.header.is_export
        fields = exported.joined(row.cells) if is_export else dict(row.cells)
        _, _, box, location, description, lettering, collection = (fields.pop(name, "") for name in OF_TATTOOS)
        photos = self._photos(row)
        if not subject and (not photos or (row.pictures and "subject" in row.header.names)):
            raise UsageError(Message("intake-row-picture" if photos else "intake-row-needs"))
        if not photos and not is_export and _TOTALS.fullmatch(folded(subject or "")):
            raise UsageError(Message("intake-row-totals"))
        if box and len(photos) != 1:
            raise UsageError(Message("intake-box-one-photo"))
        most = MAX_KEPT_TEXT if is_export else MAX_TEXT
        regions, unknown_place = _place(limited("location", location, most if is_export else MAX_LOCATION))
        warnings = conventions.apply(fields) + ([unknown_place] if unknown_place else [])
        if not subject and "subject" in row.header.names:
            warnings.append(Message("intake-row-no-id"))
        entry = Entry(
            row.origin,
            subject=subject,
            collection=limited("collection", collection, MAX_NAME) or None,
            box=Box.parse(box) if box else None,
            notes=Notes(
                location, regions, limited("description", description, most), limited("lettering", lettering, most)
            ),
            fields={name: limited(name, value, most) for name, value in fields.items()},
            sender=self._sender,
            headers=columns,
        )
        pictured = [replace(entry, file=file, name=name, face=self._faces) for name, file in photos.items()]
        entries = pictured or [entry]
        return [exported.restored(each) for each in entries] if is_export else entries, warnings


def _subject(row: Row, zero_is_placeholder: bool) -> str | None:
    if not (subject := limited("subject", row.cells.get("subject", ""), MAX_NAME)) or row.header.is_export:
        return subject or None
    if zero_is_placeholder and ids.is_zero(subject):
        raise UsageError(Message("intake-id-placeholder", subject=subject))
    try:
        return ids.checked(subject)
    except UsageError:
        if row.fault:
            return None  # An error cell is the better cause.
        raise


def _repeats_zero(header: Header) -> bool:
    """Whether the id 0 is on rows that are not just one subject's photos, listed together."""
    if "subject" not in header.names:
        return False
    place = header.names.index("subject")
    zeros = [number for number, row in enumerate(header.sheet.rows) if row[place:] and ids.is_zero(row[place])]
    return len(zeros) > 1 and ("photo" not in header.names or zeros[-1] - zeros[0] >= len(zeros))


def _lacks(header: Header) -> list[str]:
    """Warnings of a table that is read, but can hardly be what its sender meant."""
    warnings: list[str] = []
    if "subject" not in header.names:
        warnings.append(Message("intake-no-id-column"))
    has_pictures = any(row > header.row for row in header.sheet.pictures)
    if not _SEARCHABLE.intersection(header.names) and not has_pictures:
        warnings.append(Message("intake-nothing-searchable"))
    return warnings
