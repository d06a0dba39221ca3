"""Hides malformed tags from Pillow, which refuses a sound JPEG or TIFF over some. The stored file is never changed."""

import re
import struct
from collections.abc import Iterator
from contextlib import suppress

_TEXT, _SHORT, _RATIONAL = 2, 3, 5
_ORIENTATION = 274
_RIGHT_TYPES = {_ORIENTATION: (_SHORT,), 282: (_RATIONAL,), 283: (_RATIONAL,), 296: (_SHORT,), 700: (1, 7)}
"""The tags that Pillow computes with: orientation, resolution across and down, its unit, and XMP."""
_UNASSIGNED = 65_000
_MOST_DIRECTORIES = 1001
_EXIF_SEGMENT = re.compile(rb"\xff\xe1(..)Exif\0\0", re.DOTALL)


def _entries(block: memoryview, order: str) -> Iterator[int]:
    """Where each tag of each page lies."""
    (directory,) = struct.unpack_from(f"{order}I", block, 4)
    seen: set[int] = set()
    while directory and directory not in seen and len(seen) < _MOST_DIRECTORIES:
        seen.add(directory)
        end = directory + 2 + 12 * struct.unpack_from(f"{order}H", block, directory)[0]
        yield from range(directory + 2, end, 12)
        (directory,) = struct.unpack_from(f"{order}I", block, end)


def _repairs(block: memoryview) -> Iterator[tuple[int, bytes]]:
    order = "<" if bytes(block[:2]) == b"II" else ">"
    for at in _entries(block, order):
        tag, kind, count, value = struct.unpack_from(f"{order}HHII", block, at)
        if tag not in _RIGHT_TYPES:
            continue
        if tag == _ORIENTATION and kind == _TEXT and count <= 4 and block[at + 8] in b"12345678":
            yield at, struct.pack(f"{order}HHIHH", tag, _SHORT, 1, block[at + 8] - ord("0"), 0)
        elif tag == _ORIENTATION and kind in (1, 4, 8, 9) and count == 1:
            continue  # Another type of whole number.
        elif kind not in _RIGHT_TYPES[tag] or (kind == _RATIONAL and value + 8 * count > len(block)):
            yield at, struct.pack(f"{order}HHII", _UNASSIGNED, _SHORT, 1, 0)


def mended(data: bytes) -> bytes:
    """The bytes themselves if no tag is at fault."""
    if data.startswith((b"II*\0", b"MM\0*")):
        start, end = 0, len(data)
    elif data.startswith(b"\xff\xd8") and (segment := _EXIF_SEGMENT.search(data, 0, 200_000)):
        start, end = segment.end(), segment.start(1) + int.from_bytes(segment[1])
    else:
        return data
    repairs: list[tuple[int, bytes]] = []
    with suppress(struct.error):  # A list that is cut short is mended as far as it goes.
        repairs.extend(_repairs(memoryview(data)[start:end]))
    if not repairs:
        return data
    copy = bytearray(data)
    for at, entry in repairs:
        copy[start + at : start + at + len(entry)] = entry
    return bytes(copy)
