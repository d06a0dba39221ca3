"""Turns the Type-10 records of an ANSI/NIST-ITL transaction into entries."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import TypeVar

from inkmatch.body import names
from inkmatch.errors import UsageError
from inkmatch.intake import exported, ids, nist_images, transaction
from inkmatch.intake.entry import MAX_KEPT_TEXT, MAX_LOCATION, MAX_NAME, Entry, limited
from inkmatch.intake.exported import SubjectRecord, TattooRecord
from inkmatch.intake.files import refusing
from inkmatch.intake.folders import Found
from inkmatch.intake.reading import Reading
from inkmatch.intake.transaction import ITEM, SUBFIELD, Record
from inkmatch.messages import Message
from inkmatch.records import Box, Notes
from inkmatch.text import tidy

SUFFIXES = (".an2", ".ans", ".nist", ".eft", ".ebts", ".nst")
IMAGE_TYPE, LOCATION_CODES, DESCRIPTORS, COLOURS = 3, 40, 42, 43
# Image number, size, compression, colour space and hash: an export works these out anew.
OF_THE_IMAGE = (2, 6, 7, 11, 12, 996)
LOCATION, LETTERING, DESCRIPTION, BOX, TATTOO_RECORD = 871, 872, 873, 874, 875
"""User-defined fields, in which an export keeps what the standard has no place for."""
MARKER = (870, "inkmatch")
"""Says that those fields are ours, and not another agency's."""
SUBJECT, SUBJECT_MARKER, SUBJECT_RECORD = 870, (871, "inkmatch"), 872
"""The same in the Type-2 record."""

Exported = TypeVar("Exported", SubjectRecord, TattooRecord)


def readable(value: str) -> str:
    """A field with `|` between subfields and `^` between items, as it is shown and filtered on."""
    return value.translate({ord(SUBFIELD): "|", ord(ITEM): "^", ord("|"): "¦", ord("^"): "\u02c6"})


def encoded(value: str) -> str:
    return value.translate({ord("|"): SUBFIELD, ord("^"): ITEM, ord("¦"): "|", ord("\u02c6"): "^"})


def _kept(record: Record, without: tuple[int, ...]) -> dict[str, str]:
    return {
        f"{record.type}.{number:03}": limited(f"{record.type}.{number:03}", readable(value), MAX_KEPT_TEXT)
        for number, value in record.fields.items()
        if value and number not in without
    }


def _tattoo_codes(record: Record) -> list[str]:
    codes = (code.strip() for items in record.subfields(LOCATION_CODES) for code in items)
    return [code for code in codes if code.upper().startswith(("TAT", "RTAT"))]


def _is_face(record: Record) -> bool:
    return record.fields.get(IMAGE_TYPE, "").upper() == "FACE"


def _is_tattoo(record: Record) -> bool:
    kinds = [items[0] for items in record.subfields(DESCRIPTORS)] + [record.fields.get(IMAGE_TYPE, "")]
    return "TATTOO" in map(str.upper, kinds) or bool(_tattoo_codes(record))


def _own(record: Record) -> dict[int, str]:
    return record.fields if record.fields.get(MARKER[0]) == MARKER[1] else {}


def _regions(places: Iterable[str]) -> int:
    regions = 0
    for place in places:
        with suppress(UsageError):  # An unknown code is kept as written, and places the tattoo nowhere.
            regions |= names.parse(place)
    return regions


def notes_of(record: Record) -> Notes:
    own = _own(record)
    places = own[LOCATION].split("; ") if LOCATION in own else _tattoo_codes(record)
    location = limited("location", "; ".join(places), MAX_LOCATION)
    described = "\n".join(items[3] for items in record.subfields(DESCRIPTORS) if items[3:] and items[3])
    description, lettering = own.get(DESCRIPTION, described), own.get(LETTERING, "")
    return Notes(location, _regions(places), limited("description", description), limited("lettering", lettering))


def classes(record: Record) -> Iterator[tuple[str, str]]:
    """Fields under plain names, for filters."""
    for name, place in (("class", 1), ("subclass", 2)):
        yield name, "; ".join(dict.fromkeys(i[place] for i in record.subfields(DESCRIPTORS) if i[place:]))
    yield "colours", "; ".join(dict.fromkeys(c for items in record.subfields(COLOURS) for c in items if c))


def type_2_field(name: str) -> str:
    """`2.018` for `2.18` or `18`."""
    if not (number := re.fullmatch(r"(?:2\.)?([0-9]{1,9})", name.strip())):
        raise UsageError(Message("intake-nist-subject-option", name=name))
    return f"2.{int(number[1]):03}"


def is_transaction(found: Found) -> bool:
    return found.kind == "transaction" or found.suffix in SUFFIXES


def _parsed(kind: type[Exported], text: str) -> Exported:
    from pydantic import TypeAdapter, ValidationError

    try:
        return TypeAdapter(kind).validate_json(text)
    except ValidationError:
        raise UsageError(Message("intake-export-altered", what=kind.__name__)) from None


def _tidied(fields: dict[str, str]) -> dict[str, str]:
    return {tidy(name): limited(name, value, MAX_KEPT_TEXT) for name, value in fields.items()}


def _as_exported(entry: Entry, tattoo: TattooRecord) -> Entry:
    location, description, lettering = (
        limited("tattoo", text, MAX_KEPT_TEXT) for text in (tattoo.location, tattoo.description, tattoo.lettering)
    )
    return replace(
        entry,
        name=limited("photo", tattoo.photo) or entry.name,
        box=Box.parse(tattoo.box) if tattoo.box else None,
        notes=Notes(location, _regions([location]), description, lettering),
        fields=_tidied(tattoo.fields),
        tattoo=tattoo.number,
    )


def _exported_subject(base: Entry, subject: SubjectRecord) -> list[Entry]:
    """What our own export says of its subject, and the tattoos without a photo."""
    general = replace(
        base,
        fields=_tidied(subject.fields),
        cells=tuple(limited("description", cell, MAX_KEPT_TEXT) for cell in subject.cells),
        retain_until=exported.retention(subject.retain_until),
    )
    return [general, *(_as_exported(base, tattoo) for tattoo in subject.tattoos)]


def _subject(found: Found, data: bytes, personal: dict[str, str], subject_field: str | None) -> str:
    if not subject_field:
        return f"{found.steps[-1][: MAX_NAME - 9]}-{hashlib.sha256(data).hexdigest()[:8]}"
    if not (subject := limited("subject", personal.get(subject_field, ""), MAX_NAME)):
        raise UsageError(Message("intake-nist-no-subject", field=subject_field, fields=", ".join(personal)[:500]))
    return ids.checked(subject)


def _entry(base: Entry, found: Found, number: int, record: Record, personal: dict[str, str]) -> Entry:
    source = Message("intake-record", file=found.file.source, record=str(number))
    entry = replace(
        base,
        origin=source,
        file=found.file.inside(nist_images.part(record, record.image), source) if record.image else None,
        name=f"{found.steps[-1]}#{number}",
        face=_is_face(record),
        tattoo=number,
    )
    own = _own(record)
    if TATTOO_RECORD in own:
        return _as_exported(entry, _parsed(TattooRecord, own[TATTOO_RECORD]))
    fields = _kept(record, OF_THE_IMAGE + (tuple(range(MARKER[0], BOX + 1)) if own else ()))
    fields |= {name: tidy(value) for name, value in classes(record) if value}
    return replace(
        entry, box=Box.parse(own[BOX]) if BOX in own else None, notes=notes_of(record), fields=personal | fields
    )


def read(found: Found, subject_field: str | None, faces: bool, reading: Reading) -> list[Entry]:
    """One transaction is one subject. Records that are no tattoos are counted in the reading as skipped."""
    with refusing(found.file.source):
        data = found.file.read()
        if data[:100].lstrip(b"\xef\xbb\xbf \r\n\t").startswith(b"<"):
            raise UsageError(Message("intake-nist-xml"))
        records = transaction.parse(data)[1:]
        people = [record for record in records if record.type == 2]
        ours = next((each.fields for each in people if SUBJECT_MARKER in each.fields.items()), None)
        left_out = (2, SUBJECT_RECORD) if ours else (2,)
        personal = {key: value for person in people for key, value in _kept(person, left_out).items()}
        if len(personal) > transaction.MAX_FIELDS:
            raise UsageError(Message("intake-nist-fields", type="2"))
        own = _parsed(SubjectRecord, ours.get(SUBJECT_RECORD, "")) if ours else None
        own_id = limited("subject", own.name, MAX_NAME) if own and subject_field in (None, f"2.{SUBJECT}") else ""
        base = Entry(
            found.file.source,
            subject=own_id or _subject(found, data, personal, subject_field),
            collection=limited("collection", own.collection if own else "", MAX_NAME) or None,
            sender=found.steps[-1],
        )
        entries, skipped = _exported_subject(base, own) if own else [], Counter[str]()
        for number, record in enumerate(records, 2):
            if record.type == 10 and (faces if _is_face(record) else _is_tattoo(record)):
                entries.append(_entry(base, found, number, record, personal))
            elif record.type != 2:
                kind = f" {tidy(record.fields.get(IMAGE_TYPE, ''))[:20]}" if record.type == 10 else ""
                skipped[f"Type-{record.type}{kind}"] += 1
    reading.skipped += skipped
    return entries
