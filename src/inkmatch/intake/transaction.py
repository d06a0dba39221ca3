"""The traditional encoding of ANSI/NIST-ITL transactions: records, fields, subfields and items.

nistitl is not used for this: it reads text as Latin-1 only, takes `999:` in a text for the start of the
image, and never returns from a binary record of length 0. The tests hold this module against it.
"""

import codecs
import re
from base64 import b64decode
from contextlib import suppress
from dataclasses import dataclass

from inkmatch.errors import UsageError
from inkmatch.intake.decoding import decoded
from inkmatch.messages import Message

FILE_END, FIELD_END = b"\x1c", b"\x1d"
SUBFIELD, ITEM = "\x1e", "\x1f"
BINARY_TYPES = range(3, 9)
DATA = 999
CHARACTER_SETS = 15
MAX_RECORDS = 1000
MAX_FIELDS = 1000
MAX_FIELD_BYTES = 20_000_000
_CHARACTER_SETS = {"2": "utf-16", "3": "utf-8", "4": "utf-32"}
_PLAIN = re.compile(rb"[\t\n\r\x1e-\x7e]*")
_SWITCHED = re.compile(rb"\x02[0-9]{1,3}=([A-Za-z0-9+/=]*)\x03")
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


def _damaged(code: str, **parameters: str) -> UsageError:
    return UsageError(Message(f"intake-nist-{code}", **parameters))


def _declared(header: Record) -> str | None:
    """The encoding that field 1.015 names, where it is not one that the bytes themselves tell."""
    for index, name, *_ in ([*items, ""] for items in header.subfields(CHARACTER_SETS)):
        if known := _CHARACTER_SETS.get(index.lstrip("0")):
            return known
        if len(index.lstrip("0")) > 2 or index.lstrip("0") == "1":  # An agency's own, or some 8-bit ASCII.
            with suppress(LookupError, ValueError):
                b"a".decode(name, "ignore")
                return codecs.lookup(name).name
            if index.lstrip("0") != "1":
                raise _damaged("character-set", name=name[:50])
    return None


def _wide(value: bytes, encoding: str) -> str:
    """UTF-16 or UTF-32. Codes and numbers stay ASCII, and separators may take one byte or a whole character."""
    width = 2 if encoding == "utf-16" else 4
    pieces = re.split(rb"([\x1e\x1f])", value)
    if not all(_PLAIN.fullmatch(piece) or len(piece) % width == 0 for piece in pieces):
        pieces = [value]

    def text(piece: bytes) -> str:
        if _PLAIN.fullmatch(piece):
            return piece.decode()
        if piece.startswith((codecs.BOM_LE, codecs.BOM_BE, codecs.BOM_UTF32_BE)):
            return piece.decode(encoding)
        is_little_endian = sum(piece[width - 1 :: width]) < sum(piece[::width])
        return piece.decode(f"{encoding}-{'le' if is_little_endian else 'be'}")

    return "".join(map(text, pieces))


def _text(value: bytes, encoding: str | None) -> str:
    if encoding and _SWITCHED.search(value):  # The edition of 2007 wrote such text in Base64, between two marks.
        pieces = _SWITCHED.split(value)
        return "".join(
            _text(b64decode(each), encoding) if at % 2 else _text(each, None) for at, each in enumerate(pieces)
        )
    if encoding in ("utf-16", "utf-32"):
        return _wide(value, encoding)
    if value.isascii():
        return value.decode()
    # Many programs declare ASCII or UTF-8, and write Windows-1252.
    return decoded(value)[0] if encoding in (None, "ascii", "utf-8") else value.decode(encoding or "")


def _tagged(data: bytes, start: int, end: int, kind: int, encoding: str | None) -> Record:
    fields: dict[int, str] = {}
    # In UTF-16 a separator's byte may be half of a letter, so a field ends only where the next one's tag follows.
    field_end = re.compile(rb"\x1d(?=0?%d\.[0-9]{1,9}:)" % kind if encoding in ("utf-16", "utf-32") else FIELD_END)
    while start < end:
        if not (tag := _TAG.match(data, start, end)):
            raise _damaged("tag", type=str(kind), byte=str(start))
        if int(tag[1]) == DATA and kind >= 10:
            return Record(kind, fields, (tag.end(), end - 1))
        stop = found.start() if (found := field_end.search(data, start, end)) else end - 1
        if len(fields) > MAX_FIELDS or stop - start > MAX_FIELD_BYTES:
            raise _damaged("fields", type=str(kind))
        if int(tag[1]) > 1 and kind in (1, 2, 10):
            try:
                fields[int(tag[1])] = _text(data[tag.end() : stop], encoding)
            except ValueError:
                raise _damaged("text", field=f"{kind}.{int(tag[1]):03}", encoding=encoding or "") from None
        start = stop + 1
    return Record(kind, fields)


def parse(data: bytes) -> list[Record]:
    """The records, Type-1 first; of types other than 1, 2 and 10, no text. Raises UsageError for a damaged file."""
    records: list[Record] = []
    kinds, start, encoding = [1], 0, None
    while len(records) < len(kinds):
        kind = kinds[len(records)]
        header = None if kind in BINARY_TYPES else _LENGTH.match(data, start)
        if kind not in BINARY_TYPES and not (header and int(header[1]) == kind):
            raise _damaged("record", type=str(kind), byte=str(start))
        end = start + (int(header[2]) if header else int.from_bytes(data[start : start + 4]))
        if not start + 4 < end <= len(data) or (header and data[end - 1 : end] != FILE_END):
            raise _damaged("length", type=str(kind))
        records.append(_tagged(data, start, end, kind, encoding) if header else Record(kind, {}))
        if start == 0:
            listed = [items[0] for items in records[0].subfields(3)[1:]]
            if len(listed) > MAX_RECORDS or not all(re.fullmatch(r"[0-9]{1,2}", text) for text in listed):
                raise _damaged("list")
            kinds += map(int, listed)
            encoding = _declared(records[0])
        start = end
    if data[start:].strip(b"\0\r\n\x1a "):
        raise _damaged("surplus")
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
