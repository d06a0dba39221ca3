"""The traditional encoding of ANSI/NIST-ITL transactions: records, fields, subfields and items.

nistitl is not used for this: it reads text as Latin-1 only, takes `999:` in a text for the start of the
image, and never returns from a binary record of length 0. The tests hold this module against it.
"""

import re
from dataclasses import dataclass

from inkmatch.text import decoded

FILE_END, FIELD_END = b"\x1c", b"\x1d"
SUBFIELD, ITEM = "\x1e", "\x1f"
BINARY_TYPES = range(3, 9)
DATA = 999
MAX_RECORDS = 1000
_LENGTH = re.compile(rb"(\d{1,2})\.0*1:(\d{1,10})[\x1c\x1d]")
_TAG = re.compile(rb"\d{1,2}\.(\d{1,9}):")


@dataclass(frozen=True)
class Record:
    type: int
    fields: dict[int, str]
    """By number, with their separators. Field 1, the length, is left out."""
    image: tuple[int, int] | None = None
    """Where field 999 lies in the file."""

    def subfields(self, number: int) -> list[list[str]]:
        return [part.split(ITEM) for part in self.fields.get(number, "").split(SUBFIELD) if part]


def is_transaction(start: bytes) -> bool:
    return start.startswith(b"1.") and bool(_LENGTH.match(start))


def _tagged(data: bytes, start: int, end: int, kind: int) -> Record:
    fields: dict[int, str] = {}
    while start < end:
        if not (tag := _TAG.match(data, start, end)):
            raise ValueError(f"a Type-{kind} record has a field without a tag at byte {start}")
        if int(tag[1]) == DATA and kind >= 10:
            return Record(kind, fields, (tag.end(), end - 1))
        stop = data.find(FIELD_END, start, end)
        stop = end - 1 if stop < 0 else stop
        if int(tag[1]) > 1:
            fields[int(tag[1])] = decoded(data[tag.end() : stop])
        start = stop + 1
    return Record(kind, fields)


def parse(data: bytes) -> list[Record]:
    """The records, Type-1 first. Raises ValueError, with the cause, for a damaged file."""
    records: list[Record] = []
    kinds, start = [1], 0
    while len(records) < len(kinds):
        kind, header = kinds[len(records)], _LENGTH.match(data, start)
        if kind not in BINARY_TYPES and not (header and int(header[1]) == kind):
            raise ValueError(f"the Type-{kind} record that should start at byte {start} is missing or damaged")
        end = start + (int(header[2]) if header else int.from_bytes(data[start : start + 4]))
        if not start + 4 < end <= len(data) or (header and data[end - 1 : end] != FILE_END):
            raise ValueError(f"a Type-{kind} record is not as long as it says; the file is truncated or damaged")
        records.append(_tagged(data, start, end, kind) if header else Record(kind, {}))
        if start == 0:
            listed = [items[0] for items in records[0].subfields(3)[1:]]
            if len(listed) > MAX_RECORDS or not all(re.fullmatch(r"[0-9]{1,2}", text) for text in listed):
                raise ValueError("its list of records, field 1.003, is damaged")
            kinds += map(int, listed)
        start = end
    if data[start:].strip(b"\0\r\n\x1a "):
        raise ValueError("it holds more than the records that field 1.003 lists")
    return records


def encode(kind: int, fields: dict[int, str], image: bytes | None = None) -> bytes:
    """One tagged record, in UTF-8."""
    parts = [f"{kind}.{number:03}:{fields[number]}".encode() for number in sorted(fields)]
    if image is not None:
        parts.append(f"{kind}.{DATA}:".encode() + image)
    tag, body = f"{kind}.001:".encode(), FIELD_END + FIELD_END.join(parts) + FILE_END
    bare = len(tag) + len(body)
    length = bare + len(str(bare + len(str(bare))))
    return tag + str(length).encode() + body
