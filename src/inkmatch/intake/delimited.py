"""CSV and its like. The `csv` module reads it; what is here keeps typed quotation marks from swallowing rows."""

import csv
import re
from collections.abc import Callable, Iterator, Sequence

from inkmatch.errors import UsageError
from inkmatch.intake.sheet import Sheet, Size
from inkmatch.messages import Message

SEPARATORS = ",;\t|"
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
_ERRORS = re.compile(
    r"#(N/A|N/D|[¡¿]?(REF|VALUE|VALOR|DIV/0|NUM|NÚM|NULL|NULO|SPILL|DESBORDAMIENTO|CALC|NAME|NOMBRE)[!?])|Err:5\d\d"
)
"""A spreadsheet's error cells, as it saves them in English and in Spanish."""


def _typed(line: str, separator: str) -> list[str] | None:
    """One line's cells, where a quotation mark may be a ditto mark or quote a word. None if one is left open."""
    cell = re.compile(
        rf' *(?:(?P<ditto>")|"(?P<quoted>(?:[^"]|"")*+)"|(?P<plain>(?:"[^"]*"|(?![ "]))[^{separator}]*)) *'
        rf"(?P<end>[{separator}]|\Z)"
    )
    line, cells, at = line.rstrip("\r\n"), [], 0
    while found := cell.match(line, at):
        cells.append(found["ditto"] or found["plain"] or (found["quoted"] or "").replace('""', '"'))
        if not found["end"]:
            return cells
        at = found.end()
    return None


def _shape(cell: str) -> str:
    return re.sub(r"\d+", "9", cell.strip())


def _swallows_a_row(lines: Sequence[str], separator: str, width: int) -> bool:
    """Whether one of the later lines of a quoted cell is rather a row: as wide as one, and with the same sort of id."""
    first = _shape(lines[0].partition(separator)[0])
    return "9" in first and any(
        line.count(separator) + 1 >= max(2, width) and _shape(line.partition(separator)[0]) == first
        for line in lines[1:]
    )


def _record(lines: Sequence[str], start: int, separator: str, width: int) -> tuple[list[str], int]:
    """The cells of the row at a line that has quotation marks, and the number of lines that it takes."""
    rest = (lines[number] for number in range(start, len(lines)))
    reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)
    try:
        cells = next(reader)
    except csv.Error:
        cells = None
    taken = lines[start : start + reader.line_num]
    if cells is not None and len(taken) == 1 and len(cells) >= width:
        return cells, 1
    typed = _typed(lines[start], separator)
    if cells is not None and len(taken) == 1:
        # Two ditto marks side by side read as one quoted separator.
        return typed if typed and len(typed) == width else cells, 1
    if cells is not None:
        last = _typed(taken[-1], separator) or [""]
        is_two_dittos = typed and '"' in last and any(cell not in ("", '"') for cell in last)
        if not is_two_dittos and not _swallows_a_row(taken, separator, width):
            return cells, len(taken)
    if typed is None:
        raise UsageError(Message("intake-csv-quotes", line=str(start + 1)))
    return typed, 1


def _rows(lines: Sequence[str], separator: str, width: int) -> Iterator[list[str]]:
    number = 0
    while number < len(lines):
        if '"' in lines[number]:
            cells, taken = _record(lines, number, separator, width)
        else:
            cells, taken = lines[number].rstrip("\r\n").split(separator), 1
        yield cells
        number += taken


def lines_of(text: str) -> list[str]:
    size = Size()
    size.reach(max(text.count("\n"), text.count("\r")), 0, characters=len(text))
    return _LINE.findall(text.removesuffix("\x1a"))  # MS-DOS ends a text file with that mark.


def sheet(lines: list[str], header_fit: Callable[[list[str]], int], header_within: int) -> Sheet:
    """The separator is the one that gives the best header."""
    candidates = [
        (header_fit(cells), len(cells), -number, separator)
        for number, line in enumerate(lines[:header_within])
        for separator in SEPARATORS
        for cells in [next(csv.reader([line[:100_000].strip("\r\n")], delimiter=separator, skipinitialspace=True))]
    ]
    _, width, _, separator = max(candidates, key=lambda each: each[:3], default=(0, 0, 0, ","))
    found, size = Sheet(), Size()
    for line in lines:
        size.reach(1, line.count(separator) if len(line) > 100_000 else 0)
    for row, cells in enumerate(_rows(lines, separator, width)):
        while cells and not cells[-1]:
            cells.pop()
        size.reach(row + 1, len(cells), filled=len(cells) - cells.count(""))
        found.rows.append(cells[:])  # The copy has no spare room.
        for column, cell in enumerate(cells):
            if cell.startswith(("#", "Err:")) and _ERRORS.fullmatch(cell):
                found.note_error(row, column, cell)
    return found
