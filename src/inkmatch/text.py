"""Text as it is read, stored and compared."""

import re
import unicodedata
from collections.abc import Sequence

from inkmatch.errors import UsageError
from inkmatch.messages import Message


def words(text: str) -> list[str]:
    """The runs of letters and digits, without accents or case."""
    plain = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return re.findall(r"[^\W_]+", plain.casefold())


def folded(text: str) -> str:
    return " ".join(words(text))


def tidy(text: str) -> str:
    """Text as it is stored: trimmed, accents composed, and without what no database accepts."""
    storable = text.replace("\0", "").encode(errors="replace").decode()
    return unicodedata.normalize("NFC", storable).strip()


def sentences(text: str) -> list[str]:
    return [part for part in re.split(r"(?<=[.!?;])\s+|\n", text) if part.strip()]


# Letters and digits that a reader, human or not, takes for each other.
_LOOKALIKES = str.maketrans("0158il", "olsbll")


def letter_shapes(text: str) -> list[str]:
    """The words of lettering, with lookalikes made one. Lettering of signs alone is one word."""
    return [word.translate(_LOOKALIKES) for word in words(text)] or ["".join(text.split())][: bool(text.strip())]


def grams(text: str) -> set[str]:
    """What lettering is looked up by: each three characters in a row, and the shorter words whole."""
    shapes = letter_shapes(text)
    joined = "".join(shapes)
    return {joined[at : at + 3] for at in range(len(joined) - 2)} | {word for word in shapes if len(word) < 3}


def assignments(texts: Sequence[str] | None) -> dict[str, str]:
    """Read `NAME=VALUE` texts."""
    if bare := [text for text in texts or () if "=" not in text]:
        raise UsageError(Message("search-no-value", text=bare[0]))
    return {name.strip(): value.strip() for name, _, value in (text.partition("=") for text in texts or ())}
