"""What a subject's statements come to: each tattoo's words, the fields in force, and sex, age, dates and status."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from inkmatch.body import names
from inkmatch.cells import reading
from inkmatch.errors import UsageError
from inkmatch.intake import columns, particulars
from inkmatch.records import Notes, Particulars
from inkmatch.store.statements import Slot, Statement, joined

_READ = ("location", "regions", "lettering", "motif", "colours")


@lru_cache(1024)
def field_slot(tattoo: int | None, name: str) -> Slot:
    """Sex, age, dates and status are the subject's, whichever tattoo's row gave them, under whichever header."""
    usual = columns.field_name(name)
    return Slot(None, "field", usual) if usual in particulars.FIELDS else Slot(tattoo, "field", name)


def slot_of(statement: Statement) -> Slot:
    if statement.kind == "field":
        return field_slot(statement.tattoo, statement.name)
    return Slot(statement.tattoo, statement.kind, statement.name)


def reading_of(tattoos: Sequence[Notes]) -> dict[str, Any]:
    """What was read in a description that is taken as one tattoo, however many the reader saw in it."""
    read: dict[str, Any] = {"regions": 0}
    for each in tattoos:
        read["regions"] |= each.regions
    for name in ("location", "lettering", "motif", "colours"):
        read[name] = joined(name, (getattr(each, name) for each in tattoos))
    return read


def _reading(statement: Statement) -> Notes:
    read = statement.reading or reading_of(reading.read(statement.value))
    return Notes(**{name: read[name] for name in _READ})


def _regions(location: str) -> int:
    """An unknown place is kept as written, and counts as none."""
    found = 0
    for place in location.split("; "):
        with suppress(UsageError):
            found |= names.parse(place)
    return found


@dataclass(frozen=True)
class Said:
    """The standing statements of one subject, by slot and oldest first."""

    slots: Mapping[Slot, list[Statement]]

    @classmethod
    def of(cls, statements: Iterable[Statement]) -> "Said":
        slots: dict[Slot, list[Statement]] = defaultdict(list)
        for statement in sorted(statements, key=lambda each: each.id):
            slots[slot_of(statement)].append(statement)
        return cls(dict(slots))

    def corrections(self, slot: Slot) -> list[Statement]:
        return [each for each in self.slots.get(slot, ()) if each.by_person]

    def sent(self, slot: Slot) -> list[Statement]:
        return [each for each in self.slots.get(slot, ()) if not each.by_person]

    def removed(self, tattoo: int | None) -> bool:
        return Slot(tattoo, "removed") in self.slots

    def in_force(self, slot: Slot) -> list[Statement]:
        """Of merged records that were both corrected, the one that was corrected last."""
        if self.removed(slot.tattoo):
            return []
        if (corrections := self.corrections(slot)) and slot.kind == "field":
            return [each for each in corrections if each.subject_id == corrections[-1].subject_id]
        return corrections or self.sent(slot)

    def text(self, slot: Slot) -> str:
        return joined(slot.kind, (each.value for each in self.in_force(slot)))

    def tattoos(self) -> set[int]:
        """Those that something is stated of."""
        return {slot.tattoo for slot in self.slots if slot.tattoo and not self.removed(slot.tattoo)}

    def notes(self, tattoo: int) -> Notes:
        """A place or lettering that is stated outranks one that is read in the description."""
        description, location, lettering = (Slot(tattoo, kind) for kind in ("description", "location", "lettering"))
        read = reading_of([_reading(each) for each in self.in_force(description) if each.value])
        if self.in_force(location):
            regions = _regions(self.text(location))
            if regions or self.corrections(location) or not read["regions"]:
                read["regions"] = regions
            read["location"] = self.text(location)
        if self.in_force(lettering):
            read["lettering"] = self.text(lettering)
        return Notes(description=self.text(description), **read)

    def texts(self, tattoo: int | None, kind: str) -> dict[str, str]:
        """The fields or captions in force, by name."""
        found = {slot.name: self.text(slot) for slot in self.slots if slot[:2] == (tattoo, kind)}
        return {name: text for name, text in found.items() if text}

    def particulars(self, subject: int) -> Particulars:
        """Where sources disagree, the reading that rules out least. The status is the subject's own latest."""
        read = [
            particulars.read({name: each.value})
            for name in particulars.FIELDS
            for each in self.in_force(Slot(None, "field", name))
        ]

        def stated(name: str) -> set[Any]:
            return {getattr(each, name) for each in read} - {None}

        own = Said.of(each for each in self.slots.get(STATUS, ()) if each.subject_id == subject).in_force(STATUS)
        return Particulars(
            sex=stated("sex").pop() if len(stated("sex")) == 1 else None,
            age_from=min(stated("age_from"), default=None),
            age_to=max(stated("age_to"), default=None),
            last_seen=min(stated("last_seen"), default=None),
            found=max(stated("found"), default=None),
            closed=bool(own) and particulars.read({"status": own[-1].value}).closed,
        )


STATUS = Slot(None, "field", "status")
