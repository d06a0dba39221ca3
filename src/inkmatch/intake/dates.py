"""Dates as registers write them. Which of day and month comes first is decided for a whole column, never a cell."""

import re
from collections.abc import Iterable
from datetime import date, timedelta
from typing import Literal

from inkmatch.text import words

Order = Literal["day first", "month first"]
ORDERS: tuple[Order, ...] = ("day first", "month first")

_MONTH_NAMES = (
    "january enero, february febrero, march marzo, april abril, may mayo, june junio, july julio, august agosto, "
    "september septiembre setiembre, october octubre, november noviembre, december diciembre"
)
_MONTHS = {
    name[:length]: number
    for number, names in enumerate(_MONTH_NAMES.split(", "), 1)
    for name in names.split()
    for length in (3, 4, None)
}
_FILLERS = frozenset(
    "de del of the st nd rd th o monday tuesday wednesday thursday friday saturday sunday mon tue wed thu fri sat sun "
    "lunes martes miercoles jueves viernes sabado domingo".split()
)
_TIME = re.compile(r"[T\s,]+\d{1,2}:\d\d.*")
_SPREADSHEET_DAY_0 = date(1899, 12, 30)


def _date(year: str, month: str | int, day: str) -> date | None:
    if len(year) not in (2, 4) or len(day) > 2:
        return None
    number = int(year)
    if len(year) == 2:  # Nobody has yet gone missing next year.
        number += 2000 if number + 2000 <= date.today().year else 1900
    try:
        return date(number, int(month), int(day)) if 1900 <= number < 2100 else None
    except ValueError:
        return None


def read(text: str, order: Order | None = None) -> date | None:
    """None if it is no whole date, or if it may be two and no order is given."""
    if iso := re.fullmatch(r"([0-9]{4})-([0-9]{2})-([0-9]{2})", text):
        return _date(*iso.groups())
    if order is None:
        readings = {read(text, each) for each in ORDERS} - {None}
        return readings.pop() if len(readings) == 1 else None
    text = _TIME.sub("", text[:100]).strip()
    if re.fullmatch(r"[2-5][0-9]{4}(\.[0-9]+)?", text):  # A date cell that has lost its format.
        return _SPREADSHEET_DAY_0 + timedelta(int(text[:5]))
    if re.fullmatch(r"(19|20)[0-9]{6}", text):
        return _date(text[:4], text[4:6], text[6:])
    parts = [part for part in re.findall(r"[0-9]+|[^0-9 ]+", " ".join(words(text))) if part not in _FILLERS]
    numbers = [part for part in parts if part.isascii() and part.isdigit()]
    if len(parts) != 3 or len(numbers) < 2:
        return None
    if len(numbers) == 2:
        month = next((_MONTHS[part] for part in parts if part in _MONTHS), 0)
        day, year = numbers[::-1] if len(numbers[0]) == 4 else numbers
        return _date(year, month, day)
    first, second, third = numbers
    if len(first) == 4:
        return _date(first, second, third)
    return _date(third, second, first) if order == "day first" else _date(third, first, second)


def order_of(header: str, cells: Iterable[str]) -> Order | None:
    """What the header states, as in `Fecha (dd/mm/aaaa)`, or else the one order that some of the cells need."""
    if stated := re.search(r"(dd?\W?mm)|mm\W?dd", header, re.IGNORECASE):
        return "day first" if stated[1] else "month first"
    needed = set()
    for cell in set(cells):
        possible = [order for order in ORDERS if read(cell, order)]
        if len(possible) == 1:
            needed.add(possible[0])
    return needed.pop() if len(needed) == 1 else None
