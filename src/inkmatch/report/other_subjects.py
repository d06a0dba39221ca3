"""Takes the ids of other subjects out of what people wrote, for a report that may name only its own."""

import re
from collections.abc import Iterable
from contextlib import suppress
from functools import cache

from inkmatch.errors import NotFoundError
from inkmatch.gallery.gallery import Gallery
from inkmatch.store.keys import plain_name

MOST_PIECES = 6
"""The runs of letters or digits in an id, as `UB-2031/17` has three."""
_PIECE = re.compile(r"[^\W_]+")


class OtherSubjects:
    """An id without a digit, or a number of up to four, stays: it cannot be told from a word or a year."""

    def __init__(self, gallery: Gallery, own: Iterable[str], mark: str) -> None:
        self._gallery, self._own, self._mark = gallery, set(map(plain_name, own)), mark
        self._is_id = cache(self._looked_up)

    def _looked_up(self, text: str) -> bool:
        if plain_name(text) in self._own:
            return True
        if not re.search(r"\d", text) or re.fullmatch(r"\d{1,4}", text):
            return False
        with suppress(NotFoundError):
            return bool(self._gallery.count_subjects(only=[text]))
        return False

    def hidden(self, text: str) -> str:
        pieces, parts, written = list(_PIECE.finditer(text)), [], 0
        for place, first in enumerate(pieces):
            if first.start() < written:
                continue
            spans = (text[first.start() : last.end()] for last in reversed(pieces[place : place + MOST_PIECES]))
            if name := next((span for span in spans if span.count(" ") <= 2 and self._is_id(span)), None):
                parts += [text[written : first.start()], name if plain_name(name) in self._own else self._mark]
                written = first.start() + len(name)
        return "".join(parts) + text[written:]
