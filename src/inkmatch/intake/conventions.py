"""What a cell means only in the light of its column: the order of day and month, and the letter M for sex."""

from inkmatch.intake import dates, particulars
from inkmatch.intake.table import Header
from inkmatch.messages import Message
from inkmatch.text import folded

DATE_COLUMNS = ("last_seen", "found")
_LETTER_M = frozenset(("M", "m", "M.", "m."))


class Conventions:
    """Those of one sheet. `warnings` are about its columns as a whole."""

    def __init__(self, header: Header) -> None:
        self.warnings: list[str] = []
        self._rewritten: dict[str, dict[str, str]] = {}
        self._warned_of: set[tuple[str, str]] = set()
        for place, name in enumerate(header.names):
            if name in (*DATE_COLUMNS, "sex") and not header.is_export:
                cells = dict.fromkeys(row[place].strip() for row in header.sheet.rows[header.row + 1 :] if row[place:])
                settle = self._settle_sex if name == "sex" else self._settle_dates
                self._rewritten[name] = settle(name, header.written[place], list(cells))

    def _settle_dates(self, name: str, header: str, cells: list[str]) -> dict[str, str]:
        order = dates.order_of(header, cells)
        read = {cell: dates.read(cell, order) for cell in cells}
        if unclear := [cell for cell in cells if not order and not read[cell] and dates.read(cell, "day first")]:
            self.warnings.append(Message("intake-dates-unclear", header=header, example=unclear[0]))
            self._warned_of.update((name, cell) for cell in unclear)
        # A spreadsheet set to the other order makes dates of the cells that it can, wrongly, and leaves the rest text.
        converted = [day for cell, day in read.items() if day and cell.startswith(day.isoformat())]
        left = [day for cell, day in read.items() if day and "/" in cell]
        is_split = all(day.day <= 12 for day in converted) and all(day.day > 12 for day in left)
        if left and len(converted) > 2 and is_split:
            self.warnings.append(Message("intake-dates-swapped", header=header))
        return {cell: day.isoformat() for cell, day in read.items() if day}

    def _settle_sex(self, name: str, header: str, cells: list[str]) -> dict[str, str]:
        """M is masculino beside F, but mujer beside H."""
        used = set(map(folded, cells))
        if "m" not in used:
            return {}
        if "h" in used and "f" in used:
            self.warnings.append(Message("intake-sex-mixed", header=header))
            self._warned_of.add((name, "M?"))
            return dict.fromkeys(_LETTER_M, "M?")
        if "h" in used or folded(header).endswith(" h m"):
            return dict.fromkeys(_LETTER_M, "Mujer")
        if "f" not in used and folded(header).startswith(("sexo", "genero")):
            self.warnings.append(Message("intake-sex-m", header=header))
        return {}

    def apply(self, fields: dict[str, str]) -> list[str]:
        """Rewrites a row's fields so that each can be read by itself. Gives a warning for each that still cannot."""
        warnings: list[str] = []
        for name in particulars.FIELDS:
            if value := fields.get(name):
                fields[name] = value = self._rewritten.get(name, {}).get(value, value)
                if particulars.is_unreadable(name, value) and (name, value) not in self._warned_of:
                    warnings.append(Message("intake-unreadable", column=name, value=value[:100]))
        return warnings
