"""What our own exports add to a table or a transaction, so that they are read back as they were."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date

from inkmatch.errors import UsageError
from inkmatch.intake.entry import Entry, limited
from inkmatch.messages import Message

TATTOO = "inkmatch: tattoo"
"""The tattoo's number within its subject. Every exported table has this column, and is known by it."""
CELL, PHOTO_NAME, RETAIN_UNTIL = "inkmatch: cell as written", "inkmatch: photo name", "inkmatch: retain until"
FIELD = "inkmatch: field "
"""Goes before a field's name where that would be taken for a column."""
CELL_CHARACTERS = 16_000
"""A spreadsheet's cell holds 32,767 UTF-16 units, and a character may take two."""
_CONTINUED = re.compile(r"inkmatch: part [0-9]+ of (.*)", re.DOTALL)
_JOINT = "…"
"""Ends each part but the last and starts each but the first, as spaces at a cell's edge would be lost."""


def split(cells: Mapping[str, str]) -> dict[str, str]:
    """The cells, with a text that is too long for one continued in further columns."""
    found = {}
    for name, text in cells.items():
        parts = [text[at : at + CELL_CHARACTERS] for at in range(0, len(text), CELL_CHARACTERS)]
        for number, part in enumerate(parts, 1):
            start, end = "" if number == 1 else _JOINT, "" if number == len(parts) else _JOINT
            found[name if number == 1 else f"inkmatch: part {number} of {name}"] = start + part + end
    return found


def joined(cells: Mapping[str, str]) -> dict[str, str]:
    """The reverse of `split`."""
    found: dict[str, str] = {}
    for name, text in cells.items():
        if (continued := _CONTINUED.fullmatch(name)) and continued[1] in found:
            found[continued[1]] = found[continued[1]].removesuffix(_JOINT) + text.removeprefix(_JOINT)
        else:
            found[name] = text
    return found


def retention(text: str) -> str | None:
    try:
        return date.fromisoformat(text).isoformat() if text else None
    except ValueError:
        raise UsageError(Message("intake-export-altered", what=RETAIN_UNTIL)) from None


def restored(entry: Entry) -> Entry:
    """The entry of an exported row, with our own columns taken out of its fields and put in their places."""
    fields = dict(entry.fields)
    number, cell, name, until = (fields.pop(key, "") for key in (TATTOO, CELL, PHOTO_NAME, RETAIN_UNTIL))
    if not re.fullmatch("[0-9]{0,9}", number):
        raise UsageError(Message("intake-export-altered", what=TATTOO))
    return replace(
        entry,
        name=limited("photo", name) or entry.name,
        fields={key.removeprefix(FIELD): value for key, value in fields.items()},
        tattoo=int(number) if number else None,
        cells=(cell,) if cell else (),
        retain_until=retention(until),
    )


@dataclass(frozen=True)
class TattooRecord:
    """A tattoo, as JSON in a user-defined field of a transaction."""

    number: int
    location: str = ""
    description: str = ""
    lettering: str = ""
    fields: dict[str, str] = field(default_factory=dict)
    photo: str = ""
    """The photo's name."""
    box: str = ""


@dataclass(frozen=True)
class SubjectRecord:
    """A subject likewise, with the tattoos that have no photo and so can have no Type-10 record."""

    name: str
    collection: str
    retain_until: str = ""
    fields: dict[str, str] = field(default_factory=dict)
    cells: tuple[str, ...] = ()
    tattoos: tuple[TattooRecord, ...] = ()
