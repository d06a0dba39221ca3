"""Workbooks of Excel 97 to 2003."""

import io
import re

from inkmatch.errors import UsageError
from inkmatch.intake.sheet import Sheet, Size
from inkmatch.intake.workbooks import values
from inkmatch.messages import Message

_PICTURE = re.compile(rb"[\x1d\x1e\x2a]\xf0.{21,37}(\xff\xd8\xff|\x89PNG)", re.DOTALL)
"""The record that holds a JPEG or PNG picture."""
_LOCKED = "EncryptedPackage".encode("utf-16-le")


def sheets(data: bytes, size: Size) -> list[Sheet]:
    import xlrd

    def text(cell: xlrd.sheet.Cell) -> str:
        if cell.ctype == xlrd.XL_CELL_DATE:
            return values.text(xlrd.xldate_as_datetime(cell.value, book.datemode))
        if cell.ctype == xlrd.XL_CELL_NUMBER:
            return values.text(cell.value, book.format_map[book.xf_list[cell.xf_index].format_key].format_str or "")
        return str(bool(cell.value)) if cell.ctype == xlrd.XL_CELL_BOOLEAN else str(cell.value)

    try:
        book = xlrd.open_workbook(
            file_contents=data, logfile=io.StringIO(), formatting_info=True, on_demand=True, ragged_rows=True
        )
    except xlrd.XLRDError as error:
        if _LOCKED in data or "encrypted" in str(error):
            raise UsageError(Message("intake-password")) from None
        raise
    found = []
    for number in range(book.nsheets):
        stored = book.sheet_by_index(number)
        if not stored.visibility:
            found.append(sheet := Sheet(stored.name))
            for row in range(stored.nrows):
                for column, cell in enumerate(stored.row(row)):
                    if cell.ctype == xlrd.XL_CELL_ERROR:
                        sheet.note_error(row, column, xlrd.error_text_from_code[cell.value])
                    elif shown := text(cell):
                        size.reach(row + 1, column + 1, filled=1, characters=len(shown))
                        sheet.put(row, column, shown)
            sheet.merge_down(((top, below - 1, column) for top, below, column, _ in stored.merged_cells), size)
            size.next_sheet()
        book.unload_sheet(number)
    if found and _PICTURE.search(data):
        found[0].unread_pictures = True
    return found
