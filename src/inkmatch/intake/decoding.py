"""Bytes to text."""

import codecs

from inkmatch.errors import UsageError
from inkmatch.messages import Message

_ENCODING_NAMES = {"mac": "mac-roman", "dos": "cp850", "ms-dos": "cp850", "msdos": "cp850", "ansi": "cp1252"}


def codec(encoding: str) -> str:
    """Python's name for an encoding that a user named."""
    try:
        name = codecs.lookup(_ENCODING_NAMES.get(encoding.lower(), encoding)).name
        b"a".decode(name, "ignore")
    except (LookupError, ValueError):
        raise UsageError(Message("intake-encoding-unknown", encoding=encoding)) from None
    return name


def decoded(data: bytes, encoding: str | None = None) -> tuple[str, str]:
    """The text and its encoding: by its byte order mark, else the one named, else UTF-8, else Windows-1252."""
    from bs4.dammit import EncodingDetector, UnicodeDammit

    if not encoding or EncodingDetector.strip_byte_order_mark(data[:8])[1]:
        read = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252", "latin-1"])
        return read.unicode_markup or "", read.original_encoding or "utf-8"
    try:
        return data.decode(encoding), encoding
    except UnicodeError:
        raise UsageError(Message("intake-encoding-wrong", encoding=encoding)) from None
