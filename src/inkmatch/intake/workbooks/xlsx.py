"""Excel workbooks. Calamine reads the values; number formats, formulas and pictures are looked up beside it."""

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache, reduce
from xml.etree.ElementTree import Element, iterparse
from zipfile import ZipFile

from inkmatch.errors import UsageError
from inkmatch.intake import archives
from inkmatch.intake.documents import attribute, links, local, xml
from inkmatch.intake.files import File
from inkmatch.intake.sheet import Merge, Sheet, Size
from inkmatch.intake.workbooks import values, xlsx_pictures
from inkmatch.messages import Message

_WORKBOOK = "xl/workbook.xml"
_BUILT_IN_FORMATS = {"11": "0.00E+00", "48": "##0.0E+0"}
_DEFAULT_ROW_POINTS = 15.0
_PICTURE_FORMULA = re.compile(r'DISPIMG\("([^"]+)"')
Cell = tuple[int, int]


@dataclass
class _Survey:
    """What one pass over a sheet's XML finds."""

    formats: dict[Cell, str] = field(default_factory=dict)
    pictures: dict[Cell, str] = field(default_factory=dict)
    """The cells that hold a picture, and its part."""
    merges: list[Merge] = field(default_factory=list)
    heights: dict[int, float] = field(default_factory=dict)
    default_height: float = _DEFAULT_ROW_POINTS


@lru_cache(1024)
def _column(letters: str) -> int:
    return reduce(lambda number, letter: 26 * number + ord(letter) - ord("A") + 1, letters.upper(), 0) - 1


def _cell(reference: str) -> Cell:
    letters = reference.rstrip("0123456789")
    row, column = int(reference[len(letters) :]) - 1, _column(letters)
    if min(row, column) < 0:
        raise ValueError(f"no cell is called {reference}")
    return row, column


def _elements(book: ZipFile, part: str) -> Iterator[tuple[str, Element]]:
    """A sheet's rows and the elements around them. Each is dropped once it has been seen."""
    open_elements: list[Element] = []
    for event, element in iterparse(archives.stream(book, book.getinfo(part)), ("start", "end")):
        if event == "start":
            open_elements.append(element)
            continue
        open_elements.pop()
        if 0 < len(open_elements) <= 2:
            yield local(element.tag), element
            open_elements[-1].clear()


class _Book:
    def __init__(self, book: ZipFile) -> None:
        self._book = book
        workbook, styles, parts = xml(book, _WORKBOOK), xml(book, "xl/styles.xml"), links(book, _WORKBOOK)
        self.visible = {
            sheet.get("name", ""): parts[attribute(sheet, "id")]
            for sheet in workbook.iterfind("{*}sheets/{*}sheet")
            if sheet.get("state", "visible") == "visible"
        }
        codes = _BUILT_IN_FORMATS | {
            each.get("numFmtId", ""): each.get("formatCode", "") for each in styles.iterfind("{*}numFmts/{*}numFmt")
        }
        used = (codes.get(each.get("numFmtId", ""), "") for each in styles.iterfind("{*}cellXfs/{*}xf"))
        self._formats = {str(style): code for style, code in enumerate(used) if values.shapes_numbers(code)}
        # Programs that cannot calculate store 0 for every formula, and ask Excel to calculate on opening.
        uncalculated = any(each.get("fullCalcOnLoad") in ("1", "true") for each in workbook.iterfind("{*}calcPr"))
        self._no_values = ("", "0") if uncalculated else ("",)
        self._in_cells = xlsx_pictures.in_cells(book)
        self._string_lengths = self._lengths(next((part for part in parts.values() if "sharedStrings" in part), ""))

    def _lengths(self, part: str) -> list[int]:
        """Calamine copies a shared string for each cell that uses it, so a small file can be a huge table."""
        if part not in self._book.namelist():
            return []
        size, lengths, length = Size(), [], 0
        for name, element in _elements(self._book, part):
            length += sum(map(len, element.itertext()))
            if name == "si":
                size.reach(0, 0, filled=1, characters=length)
                lengths.append(length)
                length = 0
        return lengths

    def survey(self, part: str, sheet: Sheet, size: Size) -> _Survey:
        found, row = _Survey(), -1
        for name, element in _elements(self._book, part):
            if name == "row":
                row = int(element.get("r", row + 2)) - 1
                if height := "0" if element.get("hidden") in ("1", "true") else element.get("ht"):
                    found.heights[row] = float(height)
                self._survey_row(element, row, found, sheet, size)
            elif name == "mergeCell":
                first, _, last = element.get("ref", "").partition(":")
                top, column = _cell(first)
                found.merges.append((top, _cell(last or first)[0], column))
            elif name == "sheetFormatPr":
                found.default_height = float(element.get("defaultRowHeight", 0)) or _DEFAULT_ROW_POINTS
        return found

    def _survey_row(self, element: Element, row: int, found: _Survey, sheet: Sheet, size: Size) -> None:
        column = -1
        for cell in element:
            row, column = _cell(reference) if (reference := cell.get("r")) else (row, column + 1)
            if not len(cell):
                continue
            inner, kind = {local(child.tag): "".join(child.itertext()) for child in cell}, cell.get("t", "n")
            value = inner.get("v", "")
            length = self._string_lengths[int(value)] if kind == "s" and value else len(inner.get("is", value))
            size.reach(row + 1, column + 1, filled=1, characters=length)
            shown_picture = _PICTURE_FORMULA.search(inner["f"]) if "f" in inner else None
            if picture := self._in_cells.get(shown_picture[1] if shown_picture else cell.get("vm", "")):
                found.pictures[row, column] = picture
            elif kind == "e":
                sheet.note_error(row, column, value)
            elif "f" in inner and (value in self._no_values if kind == "n" else not inner.keys() & {"v", "is"}):
                sheet.note_formula(row, column)
            elif kind == "n" and (code := self._formats.get(cell.get("s", "0"))):
                found.formats[row, column] = code


def sheets(book: ZipFile, file: File, size: Size) -> list[Sheet]:
    from python_calamine import CalamineWorkbook

    if _WORKBOOK not in book.namelist():
        raise UsageError(Message("intake-workbook-binary"))
    workbook, numbers = _Book(book), {name: number for number, name in enumerate(book.namelist())}
    found = {name: Sheet(name) for name, part in workbook.visible.items() if "chartsheets/" not in part}
    surveys = {}
    for name, sheet in found.items():
        surveys[name] = workbook.survey(workbook.visible[name], sheet, size)
        size.next_sheet()
    added = Size()  # What merges and pictures add to the cells that are stored.
    with CalamineWorkbook.from_filelike(io.BytesIO(file.read())) as stored:
        for name, sheet in found.items():
            survey = surveys[name]
            sheet.rows = stored.get_sheet_by_name(name, load_merged_cells=False).to_python(skip_empty_area=False)  # type: ignore[assignment]
            for row, cells in enumerate(sheet.rows):
                cells[:] = (values.text(cell, survey.formats.get((row, at), "")) for at, cell in enumerate(cells))
            floating = xlsx_pictures.floating(book, workbook.visible[name], survey.heights, survey.default_height)
            for (row, column), picture in survey.pictures.items():
                sheet.put(row, column, "")
                floating.append((row, picture))
            for row, picture in floating:
                added.reach(row + 1, 1)
                sheet.pictures.setdefault(row, []).append(numbers[picture])
            sheet.merge_down(survey.merges, added)
            added.next_sheet()
    return list(found.values())
