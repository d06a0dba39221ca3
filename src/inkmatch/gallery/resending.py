"""Holds what a source says of a record now against what it said before. Nothing here reads or writes the gallery."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal

from rapidfuzz import fuzz

from inkmatch.gallery.deriving import Said
from inkmatch.gallery.rows import Saying, Sending
from inkmatch.intake import particulars
from inkmatch.store.statements import WORDS, Slot, Statement, joined
from inkmatch.text import folded

Mode = Literal["replace", "update", "add"]
"""`update` is for a part of what a source has to say: it replaces the values that it gives, and withdraws nothing."""
ALIKE = 80
"""The likeness, of 100, at which two texts are taken for one tattoo where more than their order must say so."""


@dataclass(frozen=True)
class Edit:
    """A negative tattoo number in the slot stands for a new tattoo."""

    slot: Slot
    ended: list[Statement]
    added: dict[str, dict[str, Any] | None]
    old: str
    new: str


@dataclass(frozen=True)
class Disagreement:
    """A register says other than an examiner did. The examiner's value stays in force."""

    subject: str
    tattoo: int | None
    what: str
    register: str
    examiner: str
    author: str


@dataclass
class Resend:
    said: Said
    """The record's standing statements."""
    register: int
    mode: Mode
    unpictured: set[int]
    """The numbers of the record's tattoos in words alone, removed ones too."""

    def _own(self, slot: Slot) -> list[Statement]:
        return [each for each in self.said.sent(slot) if each.register_id == self.register]

    def _unsourced(self, slot: Slot) -> list[Statement]:
        """From before the gallery knew registers. The first register that speaks of the same thing takes them over."""
        return [each for each in self.said.sent(slot) if each.register_id is None]

    def _versions(self, tattoo: int, register: int | None) -> tuple[str, ...]:
        def of(kind: str) -> list[str]:
            return [each.value for each in self.said.sent(Slot(tattoo, kind)) if each.register_id == register]

        return tuple(joined(kind, of(kind)) for kind in WORDS)

    def _sources(self, tattoo: int) -> set[int | None]:
        return {each.register_id for kind in WORDS for each in self.said.sent(Slot(tattoo, kind))}

    def _same(self, saying: Saying, tattoo: int) -> bool:
        if self._versions(tattoo, self.register) == saying.words or self._versions(tattoo, None) == saying.words:
            # "A star" may stand twice in a cell, under two places.
            read = [each.reading for each in self._own(Slot(tattoo, "description")) if each.reading]
            return not read or read[0]["regions"] == saying.read.get("regions")
        others = [self._versions(tattoo, register) for register in self._sources(tattoo) - {self.register}]
        others.append(tuple(self.said.text(Slot(tattoo, kind)) for kind in WORDS))
        # An export states the place and lettering that were only read in the description.
        others.append(tuple(getattr(self.said.notes(tattoo), kind) for kind in WORDS))
        return saying.words in others

    def _likeness(self, saying: Saying, tattoo: int, only_pair: bool) -> float | None:
        """None where the saying cannot be a new wording of that tattoo. With `only_pair`, neither has a rival."""
        sources = self._sources(tattoo)
        own = sources == {self.register}
        if (own and self.mode != "replace") or (not own and sources - {None}):
            return None
        in_force = [self.said.text(Slot(tattoo, kind)) for kind in WORDS]
        texts = [self._versions(tattoo, self.register if own else None), in_force]
        likeness = max(fuzz.token_set_ratio(folded(" ".join(saying.words)), folded(" ".join(each))) for each in texts)
        corrected = any(self.said.corrections(Slot(tattoo, kind)) for kind in WORDS)
        if own and not self.said.removed(tattoo) and (only_pair or not corrected):
            return likeness
        # A wrong pairing would now hide the new tattoo behind what a person or an older source said of another.
        ours, theirs = saying.read.get("regions"), self.said.notes(tattoo).regions
        same_place = bool(ours and ours & theirs)
        if own and same_place and not self.said.removed(tattoo):
            return likeness
        elsewhere = ours and theirs and not same_place
        return likeness if likeness >= ALIKE and (own or not elsewhere) else None

    def _paired(self, written: list[Saying]) -> dict[int, Saying]:
        """Each tattoo in words with its number: an old one's if it is the same or its likeliest new wording."""
        paired: dict[int, Saying] = {}
        free = sorted(self.unpictured, key=lambda tattoo: (self.register not in self._sources(tattoo), tattoo))
        left = dict(enumerate(written, 1))
        for place, saying in list(left.items()):
            if tattoo := next((each for each in free if each not in paired and self._same(saying, each)), None):
                paired[tattoo] = left.pop(place)
        if self.mode != "add":
            only_pair = len(written) == len(free) == 1
            scored = ((self._likeness(left[p], t, only_pair), p, t) for p in left for t in free if t not in paired)
            for _, place, tattoo in sorted((-score, p, t) for score, p, t in scored if score is not None):
                if place in left and tattoo not in paired:
                    paired[tattoo] = left.pop(place)
        return paired | {-place: saying for place, saying in left.items()}

    def _edits(self, tattoo: int | None, saying: Saying) -> Iterator[Edit]:
        held = [slot for slot in self.said.slots if slot.tattoo == tattoo]
        # A header that is now typed with other capitals or accents is the same field.
        spelt = {(slot.kind, folded(slot.name)): slot for slot in held if (slot.kind, slot.name) not in saying.values}
        given = {}
        for (kind, name), said in saying.values.items():
            slot = Slot(tattoo, kind, name)
            given[slot if slot in held else spelt.pop((kind, folded(name)), slot)] = said
        for slot in dict.fromkeys([*given, *held]):
            values = given.get(slot, {})
            own, unsourced = self._own(slot), self._unsourced(slot) if values else []
            replaces = self.mode == "replace" or (self.mode == "update" and bool(values) and slot.kind != "cell")
            ended = [each for each in own if replaces and each.value not in values]
            ended += [each for each in unsourced if replaces or each.value in values]
            if slot.kind == "description":  # The same words, read under another place.
                ended += [each for each in own if each.value in values and each.reading != values[each.value]]
            kept = [each.value for each in own + unsourced if each not in ended]
            added = {value: read for value, read in values.items() if value not in kept}
            if ended or added:
                old = joined(slot.kind, (each.value for each in own + unsourced))
                yield Edit(slot=slot, ended=ended, added=added, old=old, new=joined(slot.kind, [*kept, *added]))

    def edits(self, sending: Sending) -> list[Edit]:
        sayings: dict[int | None, Saying] = {None: sending.subject}
        sayings.update([*sending.pictured.items(), *self._paired(sending.written).items()])
        # Photos are only ever added, so the words of one that is no longer listed stay with it.
        for tattoo in self.unpictured:
            sayings.setdefault(tattoo, Saying())
        edits = [edit for tattoo, saying in sayings.items() for edit in self._edits(tattoo, saying)]
        return edits + list(self._overtaken(sending, set(sayings)))

    def _overtaken(self, sending: Sending, tattoos: set[int | None]) -> Iterator[Edit]:
        """An older format gave each tattoo the fields of its row. Those that are now the subject's supersede them."""
        for slot in self.said.slots if self.mode != "add" else ():
            general = sending.subject.values.get((slot.kind, slot.name))
            if slot.tattoo and slot.tattoo in tattoos and general and (ended := self._unsourced(slot)):
                old = joined(slot.kind, (each.value for each in ended))
                yield Edit(slot=slot, ended=ended, added={}, old=old, new=joined(slot.kind, general))


def _agree(slot: Slot, one: str, other: str) -> bool:
    """`cerrado` is `closed`, and `Hombre` is `M`."""
    if slot.kind == "field" and slot.name in particulars.FIELDS and one and other:
        readable = not any(particulars.is_unreadable(slot.name, each) for each in (one, other))
        if readable and particulars.read({slot.name: one}) == particulars.read({slot.name: other}):
            return True
    return folded(one) == folded(other)


def disagreements(subject: str, said: Said, register: int, edits: list[Edit]) -> Iterator[Disagreement]:
    """Where the register, once edited, differs from a correction, or has changed a tattoo that was removed."""
    edited = {edit.slot: edit.new for edit in edits}
    for slot in dict.fromkeys([*said.slots, *edited]):
        removal = said.corrections(Slot(slot.tattoo, "removed")) if slot in edited else []
        if not (corrections := removal or said.corrections(slot)):
            continue
        sent = joined(slot.kind, (each.value for each in said.sent(slot) if each.register_id == register))
        theirs, ours = edited.get(slot, sent), "" if removal else joined(slot.kind, (c.value for c in corrections))
        if (theirs or slot in edited) and not _agree(slot, theirs, ours):
            yield Disagreement(
                subject=subject,
                tattoo=slot.tattoo,
                what=slot.name or slot.kind,
                register=theirs,
                examiner=ours,
                author=corrections[-1].author,
            )
