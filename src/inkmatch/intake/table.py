"""Reads a CSV file or workbook as people save it: finds the header, and gives each row's cells by column."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from inkmatch.errors import InputError, UsageError
from inkmatch.intake import columns, decoding, delimited, documents, exported, kinds, workbooks
from inkmatch.intake.archives import Member
from inkmatch.intake.entry import TableRow
from inkmatch.intake.files import File, refusing
from inkmatch.intake.sheet import Sheet
from inkmatch.messages import Message
from inkmatch.records import Refusal
from inkmatch.text import tidy

SUFFIXES = (".csv", ".tsv", ".txt", *documents.WORKBOOK_SUFFIXES)
HEADER_WITHIN = 30
_DITTO = frozenset(('"', "''", "”", "“", "„", "〃", '" "', '-"-', "idem", "ídem"))
_NEVER_DITTO = ("subject", "id")
"""Two rows are never made one person by a mark that may as well stand for "none"."""
_KEPT_AS_TEXT = re.compile(r"""="([^"]+)"|'([0-9][0-9/-]*)""")
"""How programs write `007` so that a spreadsheet keeps its zeros."""
_ACCENTED_WORD = re.compile(r"\w{0,15}[^\x00-\x7f]\w{0,15}")


@dataclass(frozen=True)
class Header:
    source: str
    """The file, and the sheet if there are several."""
    row: int
    """Counted from 0."""
    written: list[str]
    names: list[str]
    """For each place, the known column that it is, or else its own header made unique."""
    sheet: Sheet = field(repr=False)

    @cached_property
    def shown(self) -> list[str]:
        """As written, with a name for each column that has none."""
        return [written or name for written, name in zip(self.written, self.names, strict=True)]

    @cached_property
    def is_export(self) -> bool:
        """Our own export's cells are taken as they are, and its headers by their exact names."""
        return exported.TATTOO in self.written


@dataclass(frozen=True, slots=True)
class Row:
    header: Header
    number: int
    """As a spreadsheet shows it."""
    written: Sequence[str]
    cells: dict[str, str]
    """The non-empty cells, by the header's names."""
    pictures: Sequence[File] = ()
    fault: str = ""

    @property
    def origin(self) -> TableRow:
        return TableRow(self.header.source, self.number, self.header.shown, self.written)

    @property
    def source(self) -> str:
        return self.origin.source


class Table:
    """`known` are the columns that are understood; a header is a row that names one of `needed`."""

    def __init__(
        self,
        file: File,
        known: Sequence[str],
        needed: Sequence[str],
        mapping: Mapping[str, str] | None = None,
        encoding: str | None = None,
    ) -> None:
        self.file = file
        self._needed = needed
        self._mapping = mapping or {}
        self._columns = columns.Columns(known, self._mapping)
        self._asked_encoding = encoding and decoding.codec(encoding)
        self.encoding: str | None = None
        """The one that was used, once a text file has been read."""
        self.warnings: list[Refusal] = []

    def _fit(self, cells: Sequence[str]) -> int:
        meant = self._columns.meant(cells[:1000])
        return len(meant) if meant.keys() & self._needed else 0

    def _lines(self) -> list[str]:
        text, self.encoding = decoding.decoded(self.file.read(), self._asked_encoding)
        if (kind := kinds.of(text[:1000].encode(errors="replace"))) in ("web-page", "xml"):
            raise UsageError(Message("intake-table-markup", kind=kind))
        is_guessed = not self._asked_encoding and not self.encoding.startswith(("utf", "ascii"))
        if is_guessed and (word := _ACCENTED_WORD.search(text[:1_000_000])):
            self.warnings.append(Refusal(self.file.source, Message("intake-encoding-used", example=word[0])))
        return delimited.lines_of(text)

    @cached_property
    def sheets(self) -> list[Sheet]:
        """The visible sheets, whatever their headers. The kind of file is told by its content."""
        start = self.file.start()
        if start.startswith((b"PK\x03\x04", kinds.OFFICE_97)):
            return workbooks.sheets(self.file, is_zip=start.startswith(b"PK"))
        with refusing(self.file.source):
            return [delimited.sheet(self._lines(), self._fit, HEADER_WITHIN)]

    def mentions(self) -> Iterator[str]:
        """Every cell, or every line if the cells cannot be told apart. Raises InputError if neither can be read."""
        try:
            yield from (cell for sheet in self.sheets for row in sheet.rows for cell in row)
        except InputError:
            if not self.encoding:
                raise
            yield from decoding.decoded(self.file.read(), self._asked_encoding)[0].splitlines()

    def header_row(self, sheet: Sheet) -> int | None:
        fits = [self._fit(cells) for cells in sheet.rows[:HEADER_WITHIN]]
        return fits.index(max(fits)) if any(fits) else None

    @cached_property
    def headers(self) -> list[Header]:
        """One for each sheet that is read."""
        found = {number: self.header_row(sheet) for number, sheet in enumerate(self.sheets)}
        fits = {number: self._fit(self.sheets[number].rows[row]) for number, row in found.items() if row is not None}
        if not fits:
            first = next((row for sheet in self.sheets for row in sheet.rows if sum(map(bool, row)) > 1), [])
            shown = ", ".join(filter(None, map(tidy, first)))[:200] or "-"
            cause = Message("intake-no-header", needed=" / ".join(self._needed), first=shown)
            raise InputError(self.file.source, cause)
        headers = []
        for number, sheet in enumerate(self.sheets):
            source = self.file.source
            if len(self.sheets) > 1:
                source = Message("intake-sheet", table=source, sheet=tidy(sheet.name))
            row = found[number]
            if row is not None and not (fits[number] < max(fits.values()) and self._is_legend(sheet, row)):
                headers.append(self._header(source, sheet, row))
            elif sum(map(any, sheet.rows)) > 1 or sheet.pictures:
                self.warnings.append(Refusal(source, Message("intake-sheet-unread")))
        return headers

    def _is_legend(self, sheet: Sheet, row: int) -> bool:
        """A sheet that explains the columns lists their headers downwards."""
        place = min(places[0] for places in self._columns.meant(sheet.rows[row]).values())
        downwards = ["".join(cells[place : place + 1]) for cells in sheet.rows[:HEADER_WITHIN]]
        return len(self._columns.meant(downwards)) > self._fit(sheet.rows[row])

    def _header(self, source: str, sheet: Sheet, row: int) -> Header:
        written = [tidy(cell) for cell in sheet.rows[row]]
        if exported.TATTOO in written:
            return Header(source, row, written, written, sheet)
        meant = self._columns.meant(written)
        if absent := [header for header, column in self._mapping.items() if column and column not in meant]:
            raise InputError(source, Message("intake-map-header", header=absent[0]))
        for column, (first, *others) in meant.items():
            rivals = [written[place] for place in others]
            if rivals and column not in columns.PARTICULARS:
                cause = Message("intake-two-headers", column=column, first=written[first], second=rivals[0])
                raise InputError(source, cause)
            if rivals := rivals or (self._columns.rivals(written, column) if column == "description" else []):
                cause = Message("intake-header-chosen", column=column, chosen=written[first], other=rivals[0])
                self.warnings.append(Refusal(source, cause))
        known = {places[0]: column for column, places in meant.items()}
        names, taken = [], set(self._columns.known)
        for place, header in enumerate(written):
            name = header or f"column {place + 1}"
            names.append(known.get(place) or (f"{name} (column {place + 1})" if name in taken else name))
            taken.add(name)
        return Header(source, row, written, names, sheet)

    @property
    def read_as(self) -> dict[str, str]:
        """Each header, and the name that its cells are given."""
        pairs = (pair for header in self.headers for pair in zip(header.written, header.names, strict=True))
        found: dict[str, str] = {}
        for written, name in pairs:
            if written:
                found[written if found.get(written, name) == name else name] = name
        return found

    def __iter__(self) -> Iterator[Row]:
        for header in self.headers:
            yield from self.rows(header)

    def rows(self, header: Header) -> Iterator[Row]:
        sheet, above = header.sheet, dict[str, str]()
        for number in range(header.row + 1, sheet.last_row() + 1):
            written = sheet.rows[number] if number < len(sheet.rows) else []
            cells = {name: text for name, cell in zip(header.names, written, strict=False) if (text := _kept(cell))}
            if len(cells) > 1 and list(cells.values()) == [each for each in header.written if each]:
                continue  # The header again, as on each printed page.
            fault = sheet.faults.get(number, "")
            if not fault and any(cell.strip() for cell in written[len(header.names) :]):
                fault = Message("intake-row-spilled")
            if not header.is_export:
                cells = _without_dittos({name: _as_shown(text) for name, text in cells.items()}, above)
            pictures = [self.file.inside(Member(each), self.file.source) for each in sheet.pictures.get(number, ())]
            if cells or fault or pictures:
                yield Row(header, number + 1, written, cells, pictures, fault)
                above = cells


def _kept(cell: str) -> str:
    """The cell tidied. A clean one is not copied, so that a large table is in memory once."""
    text = tidy(cell) if cell else cell
    return cell if text == cell else text


def _as_shown(text: str) -> str:
    wrapped = _KEPT_AS_TEXT.fullmatch(text)
    return (wrapped[1] or wrapped[2]).strip() if wrapped else text


def _without_dittos(cells: dict[str, str], above: Mapping[str, str]) -> dict[str, str]:
    meant = (
        (name, above.get(name) if text[:6].lower() in _DITTO and name not in _NEVER_DITTO else text)
        for name, text in cells.items()
    )
    return {name: text for name, text in meant if text}
