"""Photos against the tattoos that are on record in words only, as in a missing-person report."""

import math
from collections import Counter
from collections.abc import Mapping

import numpy as np
import sqlalchemy as sql

from inkmatch import fitted
from inkmatch.records import Array, Tattoo
from inkmatch.search import extractors, looks
from inkmatch.search.channel import Channel, Finding
from inkmatch.search.corpus import Corpus
from inkmatch.search.linkage import meanings
from inkmatch.search.linkage.scoring import look_points
from inkmatch.search.linkage.weights import fitted_weights
from inkmatch.search.words import Searched
from inkmatch.store import catalogue, features
from inkmatch.store.schema import tattoos as tattoo_rows

PART = "photo against description"
READ_AT_ONCE = 30
"""How many descriptions without a stored vector a search gives to the model."""
FLOOR = -2.0
"""The photo may be of a tattoo that the record leaves out."""


def unembedded(corpus: Corpus) -> Array:
    """The described tattoos without a photo that have no vector: a gallery of words alone stores none."""

    def work() -> Array:
        if not len(corpus.unpictured):
            return corpus.unpictured
        extractor = extractors.descriptions()
        query = features.lacking(corpus.origin(extractor), extractor.applies, tattoo_rows.c.photo_id.is_(None))
        return catalogue.integers(corpus.store.db, sql.select(query.order_by(None).subquery()))

    ids = corpus.remembered("unembedded", work)
    found: Array = ids[corpus.selection.holds(ids)]
    return found


def _likeliest(corpus: Corpus, images: Array, among: Array) -> list[int]:
    """Those whose motifs the images seem most to show, by the shipped vector of each motif."""
    records = Searched.of(corpus).weighted
    shown = (fitted.load("motifs")["vectors"] @ images.T).max(axis=1)
    weights = records.matrix(records.belief) @ meanings.of_terms(records.table.vocabulary)
    scores = (weights @ shown) / np.sqrt(np.maximum(weights.sum(axis=1), 1))
    ordered = records.table.tattoos[np.argsort(-scores, kind="stable")]
    found: list[int] = ordered[np.isin(ordered, among)][:READ_AT_ONCE].tolist()
    return found


class DescribedChannel(Channel):
    def __init__(self, raw_vectors: Array) -> None:
        self._images = extractors.centred_image(raw_vectors.astype(np.float32))
        self._read_now: dict[int, Array | None] | None = None

    def shortlist(self, corpus: Corpus, subjects: int) -> list[int]:
        among = corpus.selection.within(corpus.unpictured)
        if not among.size(0):
            return []
        if self._read_now is None:
            lacking = unembedded(corpus)
            chosen = _likeliest(corpus, self._images, lacking) if len(lacking) > READ_AT_ONCE else lacking.tolist()
            self._read_now = {tattoo.id: looks.vector(tattoo.notes) for tattoo in corpus.records(chosen)}
        nearest = [tattoo for image in self._images for tattoo in corpus.nearest("words", image, subjects, among)]
        return [*nearest, *self._read_now]

    def examine(self, corpus: Corpus, tattoos: Mapping[int, Tattoo]) -> dict[int, Finding]:
        unpictured = [tattoo.id for tattoo in tattoos.values() if not tattoo.photo]
        saved = corpus.features(extractors.descriptions(), unpictured) if unpictured else {}
        vectors = {**(self._read_now or {}), **{tattoo: extractors.unpacked(data) for tattoo, data in saved.items()}}
        usable = {t: vector for t, vector in vectors.items() if t in tattoos and vector is not None and vector.any()}
        chances = Counter(tattoos[each].subject_id for each in usable)
        weights, findings = fitted_weights(), {}
        for each, vector in usable.items():
            tattoo = tattoos[each]
            points = weights.scale * look_points((self._images @ vector).max(), weights)
            points = np.logaddexp(points - math.log(chances[tattoo.subject_id]), FLOOR)
            findings[each] = Finding({PART: float(points)}, {"words": tattoo.notes.description})
        return findings
