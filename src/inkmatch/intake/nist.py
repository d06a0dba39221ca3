"""Turns the Type-10 records of an ANSI/NIST-ITL transaction into entries."""

import hashlib
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from inkmatch.body import names
from inkmatch.errors import InputError
from inkmatch.intake import transaction
from inkmatch.intake.entry import MAX_NAME, Entry, limited
from inkmatch.intake.photo import read_bytes
from inkmatch.intake.transaction import ITEM, SUBFIELD, Record
from inkmatch.records import Box, Notes, Refusal
from inkmatch.text import tidy

SUFFIXES = (".an2", ".ans", ".nist", ".eft", ".ebts", ".nst")
IMAGE_TYPE, LOCATION_CODES, DESCRIPTORS, COLOURS = 3, 40, 42, 43
# Image number, size, compression, colour space and hash: an export works these out anew.
OF_THE_IMAGE = (2, 6, 7, 11, 12, 996)
LOCATION, LETTERING, DESCRIPTION, BOX = 871, 872, 873, 874
"""User-defined fields, in which an export keeps what the standard has no place for."""
MARKER = (870, "inkmatch")
"""Says that those fields are ours, and not another agency's."""


def readable(value: str) -> str:
    """A field with `|` between subfields and `^` between items, as it is shown and filtered on."""
    return value.translate({ord(SUBFIELD): "|", ord(ITEM): "^", ord("|"): "¦", ord("^"): "\u02c6"})


def encoded(value: str) -> str:
    return value.translate({ord("|"): SUBFIELD, ord("^"): ITEM, ord("¦"): "|", ord("\u02c6"): "^"})


def _kept(record: Record, without: tuple[int, ...]) -> dict[str, str]:
    return {
        f"{record.type}.{number:03}": limited(f"field {record.type}.{number:03}", readable(value), 1_000_000)
        for number, value in record.fields.items()
        if value and number not in without
    }


def _tattoo_codes(record: Record) -> list[str]:
    codes = (code.strip() for items in record.subfields(LOCATION_CODES) for code in items)
    return [code for code in codes if code.upper().startswith(("TAT", "RTAT"))]


def _is_tattoo(record: Record) -> bool:
    kinds = [items[0] for items in record.subfields(DESCRIPTORS)] + [record.fields.get(IMAGE_TYPE, "")]
    return "TATTOO" in map(str.upper, kinds) or bool(_tattoo_codes(record))


def _own(record: Record) -> dict[int, str]:
    return record.fields if record.fields.get(MARKER[0]) == MARKER[1] else {}


def notes_of(record: Record) -> Notes:
    own = _own(record)
    places = own[LOCATION].split("; ") if LOCATION in own else _tattoo_codes(record)
    regions = 0
    for place in places:
        with suppress(ValueError):  # An unknown code is kept as written, and places the tattoo nowhere.
            regions |= names.parse(place)
    described = "\n".join(items[3] for items in record.subfields(DESCRIPTORS) if items[3:] and items[3])
    description, lettering = own.get(DESCRIPTION, described), own.get(LETTERING, "")
    return Notes(tidy("; ".join(places)), regions, limited("description", description), limited("text", lettering))


def _classes(record: Record) -> Iterator[tuple[str, str]]:
    """Fields under plain names, for filters."""
    for name, place in (("class", 1), ("subclass", 2)):
        yield name, "; ".join(dict.fromkeys(i[place] for i in record.subfields(DESCRIPTORS) if i[place:]))
    yield "colours", "; ".join(dict.fromkeys(c for items in record.subfields(COLOURS) for c in items if c))


def _entries(path: Path, subject_field: str | None, faces: bool, skipped: Counter[str]) -> Iterator[Entry]:
    data = read_bytes(path, str(path))
    if data.lstrip(b"\xef\xbb\xbf \r\n\t").startswith(b"<"):
        raise ValueError("it is in the XML (NIEM) encoding, which is not read; export the traditional encoding")
    records = transaction.parse(data)[1:]
    personal = {key: value for r in records if r.type == 2 for key, value in _kept(r, (2,)).items()}
    subject = f"{tidy(path.name)}-{hashlib.sha256(data).hexdigest()[:8]}"
    if subject_field and not (subject := limited("subject", personal.get(subject_field, ""), MAX_NAME)):
        raise ValueError(f"it has no field {subject_field} to name its subject; it has: {', '.join(personal)}")
    for number, record in enumerate(records, 2):
        face = record.fields.get(IMAGE_TYPE, "").upper() == "FACE"
        if record.type == 10 and (faces if face else _is_tattoo(record)):
            own = _own(record)
            fields = _kept(record, OF_THE_IMAGE + (tuple(range(MARKER[0], BOX + 1)) if own else ()))
            fields |= {name: tidy(value) for name, value in _classes(record) if value}
            yield Entry(
                f"{path} record {number}",
                subject,
                path=path if record.image else None,
                name=f"{tidy(path.name)}#{number}",
                span=record.image,
                box=Box.parse(own[BOX]) if BOX in own else None,
                face=face,
                notes=notes_of(record),
                fields=personal | fields,
                sender=tidy(path.name),
            )
        elif record.type != 2:
            kind = f" {tidy(record.fields.get(IMAGE_TYPE, ''))[:20]}" if record.type == 10 else ""
            skipped[f"Type-{record.type}{kind}"] += 1


def read(path: Path, subject_field: str | None, faces: bool, skipped: Counter[str]) -> list[Entry | Refusal]:
    """One transaction is one subject. Records that are no tattoos are counted in `skipped`."""
    try:
        return list(_entries(path, subject_field, faces, skipped))
    except ValueError as error:
        raise InputError(str(path), f"this ANSI/NIST transaction cannot be read: {error}") from error
