"""Zip files, read in place."""

import re
import struct
from dataclasses import dataclass
from typing import BinaryIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from inkmatch.errors import InputError, UsageError
from inkmatch.intake.filenames import decoded_name
from inkmatch.intake.files import MAX_BYTES, File, too_large
from inkmatch.messages import Message

MAX_MEMBERS = 100_000
MAX_DEPTH = 3
MAX_UNPACKED_BYTES = 1_000_000_000
"""What any zip may unpack to. A larger one may unpack to `MAX_RATIO` times its size, as photos hardly shrink."""
MAX_RATIO = 20
_ENCRYPTED, _UTF_8 = 0x1, 0x800
_UNICODE_NAME = 0x7075


@dataclass(frozen=True, slots=True)
class Member:
    number: int
    """Its place in the zip's list. Names may repeat."""

    @staticmethod
    def open(holder: BinaryIO) -> ZipFile:
        return ZipFile(holder)

    def read(self, opened: ZipFile, most: int) -> bytes:
        info = opened.infolist()[self.number]
        if min(info.file_size, most) > MAX_BYTES:
            raise UsageError(too_large())
        with stream(opened, info) as content:
            return content.read(min(most, MAX_BYTES))


def stream(archive: ZipFile, info: ZipInfo) -> BinaryIO:
    if info.flag_bits & _ENCRYPTED:
        raise UsageError(Message("intake-password"))
    # For the other methods, `zipfile` unpacks all that it reads at once, however much that turns out to be.
    if info.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise UsageError(Message("intake-zip-method"))
    content: BinaryIO = archive.open(info)  # type: ignore[assignment]
    return content


class Allowance:
    """What one zip on disk may still unpack to, with all that is nested in it."""

    def __init__(self, size: int) -> None:
        self._limit = max(MAX_UNPACKED_BYTES, MAX_RATIO * size)
        self._bytes = self._members = 0

    def spend(self, archive: ZipFile) -> None:
        self._members += len(archive.infolist())
        self._bytes += sum(info.file_size for info in archive.infolist())
        if self._members > MAX_MEMBERS:
            raise UsageError(Message("intake-zip-members", most=MAX_MEMBERS))
        if self._bytes > self._limit:
            raise UsageError(Message("intake-zip-unpacked", gigabytes=round(self._limit / 10**9)))


def _name(info: ZipInfo, encoding: str | None) -> str:
    """Only some programs say how they wrote a name: by a flag, or by a second copy in UTF-8."""
    if info.flag_bits & _UTF_8:
        return info.orig_filename
    extra = info.extra
    while len(extra) >= 4:
        kind, length = struct.unpack_from("<HH", extra)
        if kind == _UNICODE_NAME and length > 5:
            return decoded_name(extra[9 : 4 + length])
        extra = extra[4 + length :]
    return decoded_name(info.orig_filename.encode("cp437"), encoding)


def members(file: File, allowance: Allowance, encoding: str | None) -> list[tuple[tuple[str, ...], File]]:
    """Each file in a zip, with its folders and name."""
    if len(file.parts) >= MAX_DEPTH:
        raise InputError(file.source, Message("intake-zip-depth", most=MAX_DEPTH))
    found = []
    with file.opened(Member) as archive:
        allowance.spend(archive)
        if any(info.flag_bits & _ENCRYPTED for info in archive.infolist()):
            raise UsageError(Message("intake-password"))
        for number, info in enumerate(archive.infolist()):
            name = _name(info, encoding)
            steps = tuple(step for step in re.split(r"[/\\]", name) if step not in ("", ".", ".."))
            if steps and not name.endswith(("/", "\\")):
                found.append((steps, file.inside(Member(number), "/".join((file.source, *steps)))))
    return found
