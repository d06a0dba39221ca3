"""What a source's rows for one subject say: of the subject, of its photographed tattoos, and of tattoos in words."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from inkmatch.cells import reading
from inkmatch.gallery.deriving import field_slot, reading_of
from inkmatch.intake.entry import Entry
from inkmatch.records import Notes
from inkmatch.store.statements import WORDS, joined
from inkmatch.text import folded

_OF_A_TATTOO = ("class", "subclass", "colours")
"""Fields that are always a tattoo's own. Each may hold several values."""


@dataclass(frozen=True)
class Row:
    entry: Entry
    tattoos: tuple[int, ...] = ()
    """The boxes that it describes, if it has a photo."""


@dataclass
class Saying:
    """Values by kind and name. A description's has what was read in it."""

    values: dict[tuple[str, str], dict[str, dict[str, Any] | None]] = field(default_factory=dict)

    def add(self, kind: str, value: str, name: str = "", read: dict[str, Any] | None = None) -> "Saying":
        if value:
            self.values.setdefault((kind, name), {})[value] = read
        return self

    def add_fields(self, fields: dict[str, str]) -> None:
        for name, value in fields.items():
            for part in value.split(";") if name in _OF_A_TATTOO else [value]:
                self.add("field", part.strip(), name)

    def absorb(self, other: "Saying") -> None:
        for key, values in other.values.items():
            self.values.setdefault(key, {}).update(values)

    @property
    def words(self) -> tuple[str, ...]:
        """Its location, description and lettering."""
        return tuple(joined(kind, self.values.get((kind, ""), ())) for kind in WORDS)

    @property
    def read(self) -> dict[str, Any]:
        return next(filter(None, self.values.get(("description", ""), {}).values()), {})


@dataclass
class Sending:
    subject: Saying = field(default_factory=Saying)
    pictured: dict[int, Saying] = field(default_factory=lambda: defaultdict(Saying))
    written: list[Saying] = field(default_factory=list)


def digest(rows: Iterable[Row]) -> str:
    """The same for the same rows in any order, so that an unchanged subject is passed over unread."""
    contents = (
        [*(getattr(row.entry.notes, kind) for kind in WORDS), row.entry.fields, row.entry.cells, row.tattoos]
        for row in rows
    )
    lines = sorted(json.dumps(each, sort_keys=True) for each in contents)
    return hashlib.sha256("\n".join(lines).encode()).hexdigest()[:32]


def _whole(notes: Notes, pieces: Sequence[Notes]) -> Saying:
    saying = Saying().add("location", notes.location).add("lettering", notes.lettering)
    return saying.add("description", notes.description, read=reading_of(pieces))


def _split(notes: Notes, pieces: Sequence[Notes]) -> list[Saying]:
    """The row's own place goes to the tattoos that name none, and its lettering to the tattoo that quotes it."""
    found = [Saying().add("description", piece.description, read=reading_of([piece])) for piece in pieces]
    unplaced = [saying for saying, piece in zip(found, pieces, strict=True) if not piece.regions]
    for saying in unplaced:
        saying.add("location", notes.location)
    quoting = [
        saying
        for saying, piece in zip(found, pieces, strict=True)
        if folded(notes.lettering) in folded(piece.description)
    ]
    if quoting:
        quoting[0].add("lettering", notes.lettering)
    elif notes.lettering:
        found.append(Saying().add("lettering", notes.lettering).add("location", "" if pieces else notes.location))
    if not found and notes.location:
        found.append(Saying().add("location", notes.location))
    return found


def _sayings(row: Row, sending: Sending) -> tuple[Saying | None, list[Saying]]:
    """What the row says of its boxes, and the tattoos that it gives in words alone."""
    entry, notes = row.entry, row.entry.notes
    pieces = reading.read(notes.description) if notes.description else []
    one_tattoo = entry.tattoo is not None or entry.box is not None or len(pieces) == 1 or not notes.description
    if one_tattoo:
        whole = _whole(notes, pieces)
        return (whole, []) if entry.pictured else (None, [whole] if whole.values else [])
    sending.subject.add("cell", notes.description)
    if entry.pictured:  # Nothing says which of the cell's tattoos the photo shows.
        return _whole(Notes(location=notes.location, lettering=notes.lettering), []), _split(Notes(), pieces)
    written = _split(notes, pieces)
    if not any(saying.words[0] for saying in written):
        sending.subject.add("cell", notes.location, "location")
    return None, written


def sending_of(rows: Sequence[Row]) -> Sending:
    """A field is the subject's if every row agrees on it and none has a photo; otherwise it is that row's tattoos'."""
    sending, first = Sending(), rows[0].entry.fields
    shared = {
        name
        for name, value in first.items()
        if name not in _OF_A_TATTOO and not name.startswith("10.")
        if all(
            not row.entry.pictured and row.entry.tattoo is None and row.entry.fields.get(name) == value for row in rows
        )
    }
    distinct: dict[object, Saying] = {}
    for row in rows:
        entry = row.entry
        of_boxes, written = _sayings(row, sending)
        holders = [of_boxes] if of_boxes else written
        for name, value in entry.fields.items():
            slot = field_slot(-1, name)
            general = slot.tattoo is None or name in shared or name.startswith("2.") or not holders
            for saying in [sending.subject] if general else holders:
                saying.add_fields({slot.name: value})
        for cell in entry.cells:
            sending.subject.add("cell", cell)
        for tattoo in row.tattoos if of_boxes else ():
            sending.pictured[tattoo].absorb(of_boxes or Saying())
        for saying in written:
            key = saying.words, saying.read.get("regions"), entry.tattoo
            distinct.setdefault(key, Saying()).absorb(saying)
    sending.written = list(distinct.values())
    return sending
