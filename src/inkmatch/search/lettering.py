"""Lettering as evidence: against what OCR read and what examiners transcribed."""

import math
import re
from collections.abc import Mapping

from rapidfuzz import fuzz

from inkmatch.records import Tattoo
from inkmatch.search import extractors
from inkmatch.search.channel import Channel, Finding
from inkmatch.search.corpus import Corpus
from inkmatch.search.words import POOL
from inkmatch.store import lettering
from inkmatch.text import letter_shapes, sentences

MOST_POINTS = 9
CHANCE = 60
"""The likeness, of 100, that a short word has to some part of an unrelated text."""
_QUOTED = re.compile(r"[\"“«]([^\"”»]+)[\"”»]|(?<!\w)['\u2018]([^'\u2019]+)['\u2019](?!\w)")
_DATE = re.compile(r"\b\d+(?:[./-]\d+)+\b|\b\d{3,}\b")
_SAID = re.compile(
    r"\b(?:says|said|reads|name|word|dice|dec[ií]a|nombre|palabra):? (?:of |de )?(\w{3,})", re.IGNORECASE
)


def mentioned(text: str) -> str:
    """The quoted words, names and dates of a description."""
    found = ["".join(groups) for groups in _QUOTED.findall(text)]
    rest = _QUOTED.sub(" ", text)
    found += _DATE.findall(rest) + _SAID.findall(rest)
    if not rest.isupper():
        for sentence in sentences(rest):
            found += [word for word in re.findall(r"[^\W\d_]+", sentence)[1:] if word[0].isupper() and word[1:]]
    return " ".join(dict.fromkeys(found))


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
