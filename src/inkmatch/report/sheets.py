"""Tables for spreadsheet programs. Whatever a cell holds, it stays text and never becomes a formula."""

import csv
import io
import json
from collections.abc import Iterable, Sequence
from typing import Any, BinaryIO

from inkmatch.body.regions import REGIONS
from inkmatch.errors import InkmatchError
from inkmatch.gallery.history import Event
from inkmatch.intake.manifest import COLUMNS
from inkmatch.messages import Message

Cell = str | float | bytes | None
"""Bytes are a picture."""
THUMBNAIL = 120
MAX_ROWS, MAX_COLUMNS, MAX_CELL_TEXT = 1_048_576, 16_384, 32_767
"""What a sheet holds. XlsxWriter drops the rest without a word."""
AUDIT_COLUMNS = (
    "number",
    "time",
    "actor",
    "action",
    "case",
    "probe_text",
    "subjects",
    "details",
    "hash",
    "probe",
    "account",
)


def _inert(cell: Cell) -> Cell:
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@")) else cell


def write_csv(file: BinaryIO, header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> None:
    # The byte order mark is what makes Excel read UTF-8.
    text = io.TextIOWrapper(file, "utf-8-sig", newline="")
    writer = csv.writer(text)
    writer.writerow(map(_inert, header))
    writer.writerows(map(_inert, row) for row in rows)
    text.detach()


def _write_text(sheet: Any, row: int, column: int, text: str, style: Any = None) -> None:
    if text.startswith("<r>") and text.endswith("</r>"):  # XlsxWriter would take this for markup of its own.
        sheet.write_rich_string(row, column, text[0], text[1], text[2:], *filter(None, [style]))
    else:
        sheet.write_string(row, column, text, style)


def _records_sheet(book: Any, header: Sequence[str], places: bool) -> Any:
    number = len(book.worksheets()) + 1
    sheet = book.add_worksheet("Records" if number == 1 else f"Records {number}")
    text, bold = book.add_format({"num_format": "@", "valign": "vcenter"}), book.add_format({"bold": True, "bottom": 1})
    sheet.freeze_panes(1, 0)
    for column, name in enumerate(header):
        sheet.set_column(column, column, 45 if name in ("evidence", "description", "notes") else 19, text)
        _write_text(sheet, 0, column, name, bold)
    if places:
        choices = {"validate": "list", "source": f"=Regions!$A$1:$A${len(REGIONS)}", "show_error": False}
        sheet.data_validation(1, header.index("location"), 100_000, header.index("location"), choices)
    return sheet


def write_workbook(
    file: BinaryIO,
    header: Sequence[str],
    rows: Iterable[Sequence[Cell]],
    notes: Sequence[str] = (),
    places: bool = False,
) -> None:
    """Rows past a sheet's end go on in another. With `places`, `location` offers the body regions in a drop-down."""
    import xlsxwriter

    if len(header) > MAX_COLUMNS:
        raise InkmatchError(Message("export-too-many-columns", most=MAX_COLUMNS))
    # Built in memory, so that nothing is left in a temporary folder.
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        sheet, row, number = _records_sheet(book, header, places), 0, book.add_format({"valign": "vcenter"})
        for cells in rows:
            row += 1
            if row == MAX_ROWS:
                sheet, row = _records_sheet(book, header, places), 1
            for column, cell in enumerate(cells):
                if isinstance(cell, bytes):
                    sheet.set_row_pixels(row, THUMBNAIL + 6)
                    placing = {"image_data": io.BytesIO(cell), "y_offset": 3, "object_position": 1}
                    sheet.insert_image(row, column, "tattoo.jpg", placing)
                elif isinstance(cell, str):
                    if len(cell) > MAX_CELL_TEXT:
                        place = {"row": str(row + 1), "column": header[column]}
                        raise InkmatchError(Message("export-cell-too-long", most=MAX_CELL_TEXT, **place))
                    _write_text(sheet, row, column, cell)
                elif cell is not None:
                    sheet.write_number(row, column, cell, number)
        if places:
            regions = book.add_worksheet("Regions")
            regions.write_column(0, 0, REGIONS)
            regions.hide()
        if notes:
            sheet = book.add_worksheet("Read this")
            for row, note in enumerate(notes):
                _write_text(sheet, row, 0, note)


def write_template(file: BinaryIO) -> None:
    write_workbook(file, COLUMNS, (), places=True)


def audit_cells(event: Event) -> list[Cell]:
    about = [
        event.case,
        event.probe_text,
        "; ".join(event.subjects),
        json.dumps(event.details, sort_keys=True),
    ]
    return [event.number, event.time, event.actor, event.action, *about, event.hash, event.probe, event.account]
