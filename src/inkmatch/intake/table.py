"""Reads a CSV file or workbook as people save it: finds the header, and gives each cell as text."""

import csv
import datetime
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import islice
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from inkmatch.errors import InputError, UsageError
from inkmatch.intake.photo import read_bytes
from inkmatch.text import decoded, folded, tidy

WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
SUFFIXES = (".csv", ".tsv", ".txt", *WORKBOOKS)
MAX_ROWS = 2_000_000
MAX_UNPACKED_BYTES = 1_000_000_000
MAX_CELLS = 25_000_000
HEADER_WITHIN = 30
_FILLED_CELL = re.compile(rb' r="([A-Z]{1,3})([0-9]{1,9})"[^>]*(?<!/)>')

# Other headers that mean a column, as `folded` gives them. None may be a guess: `case` is no `subject`.
SYNONYMS = {
    "photo": "photos, image, picture, file, filename, file name, photo file, photo path, foto, fotos, "
    "fotografia, imagen, archivo",
    "subject": "subject id, sujeto, id sujeto, id del sujeto, persona",
    "box": "bounding box, bbox, caja, recuadro, cuadro",
    "location": "locations, body location, body part, ubicacion, localizacion, zona corporal, "
    "region corporal, ubicacion corporal, parte del cuerpo",
    "description": "descripcion",
    "lettering": "letras, leyenda, inscripcion, rotulo",
    "collection": "coleccion",
    "id": "probe, probe id, identificador",
    "sketch": "dibujo, boceto",
    "text": "texto, description, descripcion",
    "face_sketch": "retrato hablado, retrato robot",
}

Cells = Sequence[str]


@dataclass(frozen=True)
class Row:
    source: str
    """The file and the row's number as a spreadsheet shows it."""
    number: int
    cells: dict[str, str]
    """The non-empty cells, by the name of a known column or else by their own header."""
    fault: str = ""


class Table:
    """`columns` are the known ones; a header is a row that names one of `needed`."""

    def __init__(
        self,
        path: Path,
        columns: Sequence[str],
        needed: Sequence[str],
        mapping: Mapping[str, str] | None = None,
    ) -> None:
        self.path = path
        self._needed = needed
        self._mapping = mapping or {}
        if unknown := set(self._mapping.values()) - set(columns):
            raise UsageError(f"a header cannot be mapped to {unknown.pop()!r}; use one of {', '.join(columns)}")
        free = [column for column in columns if column not in self._mapping.values()]
        self._synonyms = {word: column for column in free for word in SYNONYMS[column].split(", ")}
        self._names = {folded(column): column for column in free}
        self._names |= {folded(header): column for header, column in self._mapping.items()}
        self.read_as: dict[str, str] = {}
        """Each header met so far, and the name that its cells are given."""

    def __iter__(self) -> Iterator[Row]:
        data = read_bytes(self.path, str(self.path))
        sheets = self._workbook(data) if self.path.suffix.lower() in WORKBOOKS else self._delimited(data)
        for title, rows in sheets:
            top = list(islice(rows, HEADER_WITHIN))
            fits = [self._fit(cells) for cells in top]
            if any(fits):
                at = fits.index(max(fits))
                header, name = self._header(top[at]), f"{self.path}{title}"
                yield from self._rows(name, header, top[at + 1 :], at + 2)
                yield from self._rows(name, header, rows, len(top) + 1)
        if not self.read_as:
            cause = f"no header names a {' or '.join(self._needed)} column; rename one, or use --map HEADER=COLUMN"
            raise InputError(str(self.path), cause)

    def _columns(self, cells: Cells) -> list[str | None]:
        """A synonym yields to a column's own name: beside `photo`, `file` is just another column."""
        keys = [folded(cell) for cell in cells]
        exact = [self._names.get(key) for key in keys]
        loose = [self._synonyms.get(key) for key in keys]
        return [own or (other if other not in exact else None) for own, other in zip(exact, loose, strict=True)]

    def _fit(self, cells: Cells) -> int:
        known = set(self._columns(cells)) - {None}
        return len(known) if known.intersection(self._needed) else 0

    def _header(self, cells: Cells) -> list[str]:
        columns, names = self._columns(cells), []
        if absent := [h for h, column in self._mapping.items() if column not in columns]:
            raise InputError(str(self.path), f"--map names the header {absent[0]!r}, which it does not have")
        for number, (cell, column) in enumerate(zip(cells, columns, strict=True), 1):
            if column and column in names:
                raise InputError(str(self.path), f"two headers mean {column}; choose one with --map")
            name = column or tidy(cell) or f"column {number}"
            taken = name in names or (not column and name in self._names.values())
            names.append(f"{name} (column {number})" if taken else name)
            self.read_as[tidy(cell) or name] = names[-1]
        return names

    def _rows(self, name: str, header: list[str], rows: Iterable[Cells], first: int) -> Iterator[Row]:
        for number, row in enumerate(rows, first):
            cells = {column: text for column, cell in zip(header, row, strict=False) if (text := tidy(cell))}
            spilled = any(cell.strip() for cell in row[len(header) :])
            repeats_header = len(cells) > 1 and all(self.read_as.get(text) == c for c, text in cells.items())
            if (cells or spilled) and not repeats_header:
                fault = "it has more cells than the header; put quotes round a cell that holds the separator"
                yield Row(f"{name} row {number}", number, cells, fault if spilled else "")

    def _too_long(self, rows: int) -> None:
        if rows > MAX_ROWS:
            raise InputError(str(self.path), f"it has more than {MAX_ROWS:,} rows; split it")

    def _delimited(self, data: bytes) -> Iterator[tuple[str, Iterator[Cells]]]:
        self._too_long(data.count(b"\n"))
        text = decoded(data)
        top = text[:100_000].splitlines()[:HEADER_WITHIN] or [""]

        def merit(separator: str) -> tuple[int, int]:
            rows = (next(csv.reader([line], delimiter=separator, skipinitialspace=True)) for line in top)
            return max((self._fit(cells), len(cells)) for cells in rows)

        def rows() -> Iterator[Cells]:
            separator = max(",;\t|", key=merit)
            lines = io.StringIO(text, newline="")
            reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
            start = 1
            try:
                for cells in reader:
                    yield cells
                    start = reader.line_num + 1
            except csv.Error as error:
                cause = f"line {start} is not valid CSV ({error}); check its quotation marks"
                raise InputError(str(self.path), cause) from error

        yield "", rows()

    def _workbook(self, data: bytes) -> list[tuple[str, Iterator[Cells]]]:
        from python_calamine import CalamineWorkbook, SheetVisibleEnum

        try:
            if data.startswith(b"PK"):
                _check_extent(ZipFile(io.BytesIO(data)))
            merges = self.path.suffix.lower() != ".ods"
            book = CalamineWorkbook.from_filelike(io.BytesIO(data))
            names = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
            sheets = {name: _cells(book.get_sheet_by_name(name, load_merged_cells=merges), merges) for name in names}
        except (KeyboardInterrupt, SystemExit):
            raise
        except BaseException as error:  # A panic in the Rust reader is no Exception.
            raise InputError(str(self.path), f"it cannot be read as a workbook ({error})") from error
        self._too_long(sum(map(len, sheets.values())))
        return [
            (f" sheet {name}" if len(sheets) > 1 else "", ([_text(cell) for cell in row] for row in rows))
            for name, rows in sheets.items()
        ]


def _check_extent(book: ZipFile) -> None:
    """The reader fills the rectangle around a sheet's cells, so one stray cell far out would exhaust memory."""
    if sum(part.file_size for part in book.infolist()) > MAX_UNPACKED_BYTES:
        raise ValueError("it unpacks to more than 1 GB")
    for name in (name for name in book.namelist() if name.startswith("xl/worksheets/")):
        row, column = 0, 0
        for cell in _FILLED_CELL.finditer(book.read(name)):
            row, column = max(row, int(cell[2])), max(column, reduce(lambda n, c: 26 * n + c - 64, cell[1], 0))
        if row * column > MAX_CELLS:
            raise ValueError(f"its cells reach row {row:,} and column {column:,}; delete the stray ones")


def _cells(sheet: Any, merges: bool) -> list[list[object]]:
    """A cell merged down several rows, as a subject's beside its photos, belongs to each of them."""
    rows: list[list[object]] = sheet.to_python(skip_empty_area=False)
    for (top, column), (bottom, _) in (merges and sheet.merged_cell_ranges) or ():
        for row in rows[top + 1 : bottom + 1]:
            row[column : column + 1] = rows[top][column : column + 1]
    return rows


def _text(cell: object) -> str:
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    if isinstance(cell, datetime.datetime) and cell.time() == datetime.time():
        return cell.date().isoformat()
    return str(cell)
