"""What OCR read on a photo as evidence. It is often garbled, so it can only add points."""

import math
from collections.abc import Mapping

from rapidfuzz import fuzz

from inkmatch.records import Tattoo
from inkmatch.search import extractors
from inkmatch.search.channel import Channel, Finding
from inkmatch.search.corpus import Corpus
from inkmatch.search.nearest import POOL
from inkmatch.store import lettering
from inkmatch.text import letter_shapes

MOST_POINTS = 9
CHANCE = 60
"""The likeness, of 100, that a short word has to some part of an unrelated text."""


def points(wanted: str, written: str) -> float:
    """More for more letters found, whatever the order of the words; a little more if little else is there."""
    words, joined = letter_shapes(wanted)[:200], "".join(letter_shapes(written))[:2000]
    if not words or not joined:
        return 0

    def letters(word: str) -> float:
        # Two letters are found inside most texts, so they must stand by themselves.
        short = min(len(word), len(joined)) < 3
        likeness = 100 * (word in letter_shapes(written)) if short else fuzz.partial_ratio(word, joined)
        return min(len(word), len(joined)) * max(0, likeness - CHANCE) / (100 - CHANCE)

    found = max(sum(map(letters, dict.fromkeys(words))), letters("".join(words)[:300]))
    whole = fuzz.token_sort_ratio(" ".join(words), " ".join(letter_shapes(written)[:200])) / 100
    return MOST_POINTS * (1 - math.exp(-found / 5)) * (0.7 + 0.3 * whole)


class LetteringChannel(Channel):
    def __init__(self, text: str, weight: float = 1) -> None:
        self._text, self._weight = text, weight

    def shortlist(self, corpus: Corpus, subjects: int) -> list[int]:
        return lettering.sharing(corpus.store.db, self._text, 2 * max(subjects, POOL), corpus.selection)

    def examine(self, corpus: Corpus, tattoos: Mapping[int, Tattoo]) -> dict[int, Finding]:
        read, findings = corpus.features(extractors.read_lettering(), tattoos), {}
        for tattoo in tattoos.values():
            texts = {
                "lettering_entered": tattoo.notes.lettering,
                "lettering_read": read.get(tattoo.id, b"").decode(),
            }
            best, key = max((points(self._text, text), key) for key, text in texts.items())
            if best > 0:
                findings[tattoo.id] = Finding({"lettering": self._weight * best}, {key: texts[key]})
        return findings
