"""A description as evidence: against the tattoos' pictures, and against what examiners wrote."""

from collections.abc import Mapping

import numpy as np

from inkmatch import fitted
from inkmatch.records import Array, Tattoo
from inkmatch.search import extractors
from inkmatch.search.channel import Channel, Finding
from inkmatch.search.corpus import Corpus

# Standard deviations between unrelated pairs of the odd BIVTatt subjects and their descriptions.
IMAGE_SPREAD, WORDS_SPREAD = 0.02, 0.125
POOL = 150
"""The subjects that a cheap channel puts forward, at least."""


def detected_first(corpus: Corpus, query: Array, subjects: int) -> list[int]:
    """The pictures nearest a text or sketch. Photos without a tattoo never crowd out those with one."""
    count = max(subjects, POOL)
    found = corpus.nearest("image", query, count, corpus.selection.less(corpus.undetected))
    if len(found) < count and len(corpus.undetected):
        found += corpus.nearest("image", query, count, corpus.selection.within(corpus.undetected))
    return found


def _over_windows(points: Array, usual: Array) -> Array:
    """(tattoos, windows) to (tattoos,), by a soft maximum.

    `usual` is what each window scores with the mean tattoo, so a sentence about something else adds little.
    """
    blended: Array = np.logaddexp.reduce(points + usual, axis=1) - np.logaddexp.reduce(usual)
    return blended


class WordsChannel(Channel):
    """`vectors` are SigLIP's of the text, (windows, 768). Only pictures are compared unless `entered`."""

    def __init__(self, vectors: Array, part: str = "description", weight: float = 1, entered: bool = True) -> None:
        self._vectors, self._part, self._weight, self._entered = vectors, part, weight, entered
        self._usual = vectors @ fitted.load("sketches")["vector.photo"] / IMAGE_SPREAD

    def shortlist(self, corpus: Corpus, subjects: int) -> list[int]:
        found = []
        for query in self._vectors[np.argsort(-self._usual, kind="stable")[:8]]:
            found += detected_first(corpus, query, subjects)
            if self._entered:
                found += corpus.nearest("words", extractors.centred_words(query), max(subjects, POOL // 3))
        return found

    def examine(self, corpus: Corpus, tattoos: Mapping[int, Tattoo]) -> dict[int, Finding]:
        parts: dict[int, dict[str, float]] = {}
        comparisons = [("image", self._part, self._vectors * self._weight / IMAGE_SPREAD)]
        if self._entered:
            comparisons.append(("words", "entered description", extractors.centred_words(self._vectors) / WORDS_SPREAD))
        for space, part, queries in comparisons:
            ids, rows = corpus.vectors(space, tattoos)
            for tattoo, points in zip(ids, _over_windows(rows @ queries.T, self._usual) if ids else (), strict=True):
                parts.setdefault(tattoo, {})[part] = float(points)
        return {tattoo: Finding(found) for tattoo, found in parts.items()}


class DescribedChannel(Channel):
    """Photos against the tattoos that are on record in words only, as in a missing-person report."""

    def __init__(self, raw_vectors: Array) -> None:
        self._images = extractors.centred_image(raw_vectors.astype(np.float32))

    def shortlist(self, corpus: Corpus, subjects: int) -> list[int]:
        among = corpus.selection.within(corpus.unpictured)
        queries = self._images if among.size(0) else ()
        return [tattoo for query in queries for tattoo in corpus.nearest("words", query, subjects, among)]

    def examine(self, corpus: Corpus, tattoos: Mapping[int, Tattoo]) -> dict[int, Finding]:
        unpictured = [tattoo.id for tattoo in tattoos.values() if not tattoo.photo]
        return {
            tattoo: Finding(
                {"photo against description": float((self._images @ extractors.unpacked(data)).max()) / IMAGE_SPREAD}
            )
            for tattoo, data in corpus.features(extractors.descriptions(), unpictured).items()
        }
