"""What every kind of table is first read into: rows of text."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from inkmatch.errors import UsageError
from inkmatch.messages import Message

MAX_ROWS = 1_048_576
"""As many as a sheet holds. With the other limits, the largest table is read within 2 GB."""
MAX_CELLS = 25_000_000
"""Of the rectangle around the cells. Readers fill it, so one stray cell far out would exhaust memory."""
MAX_FILLED_CELLS = 6_000_000
MAX_CHARACTERS = 80_000_000

Merge = tuple[int, int, int]
"""The first and last row of a merged cell, and its first column."""


@dataclass
class Sheet:
    """Rows and columns count from 0."""

    name: str = ""
    rows: list[list[str]] = field(default_factory=list)
    faults: dict[int, Message] = field(default_factory=dict)
    """The rows with a cell whose value is not known, and why."""
    pictures: dict[int, list[int]] = field(default_factory=dict)
    """The pictures in or over each row, as members of the workbook's zip."""
    unread_pictures: bool = False

    def put(self, row: int, column: int, text: str) -> None:
        self.rows += ([] for _ in range(row + 1 - len(self.rows)))
        cells = self.rows[row]
        cells += [""] * (column + 1 - len(cells))
        cells[column] = text

    def last_row(self) -> int:
        return max([len(self.rows) - 1, *self.pictures, *self.faults])

    def merge_down(self, merges: Iterable[Merge], size: "Size") -> None:
        """A cell merged down several rows, as a subject's beside its photos, belongs to each of them."""
        last = self.last_row()
        for top, bottom, column in merges:
            if top < len(self.rows) and (text := "".join(self.rows[top][column : column + 1])):
                for row in range(top + 1, min(bottom, last) + 1):
                    size.reach(row + 1, column + 1, filled=1)
                    self.put(row, column, text)

    def note_error(self, row: int, column: int, error: str) -> None:
        self.faults.setdefault(row, Message("intake-cell-error", cell=cell_name(row, column), error=error[:30]))

    def note_formula(self, row: int, column: int) -> None:
        self.faults.setdefault(row, Message("intake-cell-formula", cell=cell_name(row, column)))


def cell_name(row: int, column: int) -> str:
    letters, column = "", column + 1
    while column:
        column, letter = divmod(column - 1, 26)
        letters = chr(ord("A") + letter) + letters
    return f"{letters}{row + 1}"


class Size:
    """Holds a table to the limits while it is read."""

    def __init__(self) -> None:
        self._filled = self._characters = self._earlier_rows = self._earlier_cells = self._rows = self._columns = 0

    def next_sheet(self) -> None:
        self._earlier_rows += self._rows
        self._earlier_cells += self._rows * self._columns
        self._rows = self._columns = 0

    def reach(self, rows: int, columns: int, filled: int = 0, characters: int = 0) -> None:
        """The sheet is at least that large, and has so many more filled cells and characters."""
        self._rows, self._columns = max(self._rows, rows), max(self._columns, columns)
        self._filled += filled
        self._characters += characters
        if self._earlier_rows + self._rows > MAX_ROWS:
            raise UsageError(Message("intake-table-rows", most=MAX_ROWS))
        if self._earlier_cells + self._rows * self._columns > MAX_CELLS:
            raise UsageError(Message("intake-table-extent", row=self._rows, column=self._columns))
        if self._filled > MAX_FILLED_CELLS or self._characters > MAX_CHARACTERS:
            raise UsageError(Message("intake-table-cells", most=MAX_FILLED_CELLS, megabytes=MAX_CHARACTERS // 10**6))
