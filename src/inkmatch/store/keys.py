"""Short hashes by which ids and fields are looked up. Galleries store them, so they must never change."""

import hashlib
import re
import unicodedata

from inkmatch.text import folded

SEPARATOR = "[\\s_\u2010-\u2015\u2212-]"


def _key(text: str) -> int:
    return int.from_bytes(hashlib.sha256(text.encode(errors="replace")).digest()[:8], signed=True)


def field_key(name: str, value: str) -> int:
    """A hash, since a value may be longer than an index entry can be."""
    return _key(f"{folded(name)}={folded(value) or value}")


def plain_name(name: str) -> str:
    """An id without what typing it twice may vary: `UB-7`, `ub 7` and `UB7` are one, and `1-23` and `12-3` are two."""
    text = re.sub("[\u00ad\u200b-\u200f\ufeff]", "", unicodedata.normalize("NFKC", name)).casefold()
    joined = re.sub(f"{SEPARATOR}+", "-", text.strip())
    return re.sub(r"(?<=[^\W\d])-(?=\d)|(?<=\d)-(?=[^\W\d])", "", joined)


def name_key(name: str) -> int:
    return _key(f"subject {plain_name(name)}")
