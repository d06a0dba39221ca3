"""A probe's words as evidence, against what is written of the records and against their pictures."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from operator import or_

import numpy as np

from inkmatch.cells import terms
from inkmatch.records import Array, Notes, Tattoo
from inkmatch.search import extractors, fusion, looks
from inkmatch.search.channel import Finding
from inkmatch.search.corpus import Corpus
from inkmatch.search.fusion import Hit
from inkmatch.search.linkage import conflicts, stored
from inkmatch.search.linkage.conflicts import People
from inkmatch.search.linkage.explaining import Explainer
from inkmatch.search.linkage.scoring import Linker, Population, Weighted
from inkmatch.search.linkage.table import Table
from inkmatch.search.linkage.weights import fitted_weights
from inkmatch.search.nearest import POOL, detected_first
from inkmatch.store import features, lettering

_NEAR_FIT = 1.0
"""A photo that misses a description by less is still shown beside it: an examiner can judge it at a glance."""
MOST_LOOKS = 24
"""The tattoos of one text that are compared with pictures. Each takes a run of the model."""


@dataclass(frozen=True)
class Searched:
    """The written tattoos that a filter lets through. Rarity is counted among these and no others."""

    table: Table
    population: Population

    @classmethod
    def of(cls, corpus: Corpus) -> "Searched":
        def work() -> Searched:
            everything = corpus.written.table
            table = everything.rows(corpus.selection.holds(everything.tattoos))
            return cls(table, Population(table, fitted_weights()))

        return corpus.for_filter("searched words", work)

    @cached_property
    def weighted(self) -> Weighted:
        return Weighted(self.table, self.population.weights)


def comparable(tattoos: Iterable[Tattoo]) -> dict[int, Tattoo]:
    """The tattoos that words are held against. Faces are left out, and so are photos of nothing where there is more."""
    by_subject = defaultdict(list)
    for tattoo in tattoos:
        if not fusion.is_face(tattoo):
            by_subject[tattoo.subject_id].append(tattoo)
    kept = (_placed([each for each in own if not fusion.is_unseen(each)] or own) for own in by_subject.values())
    return {tattoo.id: tattoo for own in kept for tattoo in own}


def _placed(own: list[Tattoo]) -> list[Tattoo]:
    """Where a record has photos, and only places in words, the places are those of the photos."""
    written = [each.notes for each in own if not each.photo]
    if len(written) in (0, len(own)) or any(terms.is_described(terms.completed(notes)) for notes in written):
        return own
    place = {
        "location": "; ".join(notes.location for notes in written if notes.location),
        "regions": reduce(or_, (notes.regions for notes in written)),
    }
    pictured = (each for each in own if each.photo)
    return [each if each.notes.regions else replace(each, notes=replace(each.notes, **place)) for each in pictured]  # type: ignore[arg-type]


def with_pictures(corpus: Corpus, tattoos: Mapping[int, Tattoo]) -> tuple[Weighted, Array]:
    """`comparable` tattoos with their pictures' vectors and what OCR read; and each subject's handicap."""
    db, pictured = corpus.store.db, [tattoo.id for tattoo in tattoos.values() if tattoo.photo]
    read = corpus.features(extractors.read_lettering(), pictured) if pictured else {}
    saved = features.read(db, features.origin_id(db, stored.KIND, terms.origin()), tattoos.keys() - set(pictured))
    lines = {}
    for tattoo in tattoos.values():
        line = (saved.get(tattoo.id) or terms.terms_of(tattoo.notes).to_bytes()).decode()
        if tattoo.photo:  # Its place is often judged from the photo, which does not tell the finer points.
            line = " ".join(term for term in line.split() if not terms.is_detail(term))
        if read.get(tattoo.id) and terms.LETTERED not in line.split():
            line = " ".join([line, *terms.read_terms(read[tattoo.id].decode())])
        if tattoo.photo or line != terms.NOTHING:
            lines[tattoo.id, tattoo.subject_id] = line
    ids, owners = np.array(list(lines), np.int64).reshape(-1, 2).T
    table = Table.parse(ids, owners, list(lines.values()))
    vectors = dict(zip(*corpus.vectors("image", pictured), strict=True)) if pictured else {}
    unseen = np.isin(table.subject_ids, [each.subject_id for each in tattoos.values() if fusion.is_unseen(each)])
    return Weighted(table, fitted_weights(), vectors), unseen * np.float32(fusion.UNDETECTED[1])


def paired_hits(
    explainer: Explainer,
    points: Array,
    first_rows: tuple[int, int],
    probes: Sequence[tuple[int, Notes]],
    tattoos: Sequence[Tattoo],
) -> list[Hit]:
    """The best pair of tattoos of two subjects, and the other pairs that agree, each tattoo in one at most.

    `points` is (probes, tattoos), and `first_rows` says where these start in the explainer's two tables.
    """
    ranked = sorted((-value, i, j) for i, row in enumerate(points.tolist()) for j, value in enumerate(row))
    hits: list[Hit] = []
    ours, theirs = set(), set()
    for negated, i, j in ranked:
        if hits and negated >= _NEAR_FIT:
            break
        if i not in ours and j not in theirs and (not hits or negated < 0 or tattoos[j].photo):
            ours.add(i)
            theirs.add(j)
            number, notes = probes[i]
            found = explainer.explain(first_rows[0] + i, first_rows[1] + j, -negated, (notes, tattoos[j].notes))
            hits.append(Hit(number, tattoos[j], Finding(*found)))
    return hits


class WordsEvidence:
    """`probes` are the written tattoos of one person, each with the number of the probe that it came from."""

    def __init__(self, corpus: Corpus, probes: Sequence[tuple[int, Notes]], person: People | None) -> None:
        self._probes, self._person = probes, person
        numbers = np.arange(len(probes))
        lines = [terms.terms_of(notes).to_bytes().decode() for _, notes in probes]
        looked = (looks.vector(notes) for _, notes in probes[:MOST_LOOKS]) if corpus.has_pictures else ()
        vectors = {
            number: np.stack([vector, looks.place_vector(probes[number][1])])
            for number, vector in enumerate(looked)
            if vector is not None
        }
        self._ours = Weighted(Table.parse(numbers, np.zeros_like(numbers), lines), fitted_weights(), vectors)
        self._searched = Searched.of(corpus)

    def _compared(self, records: Weighted) -> tuple[Linker, Array, Array]:
        linker = Linker(self._ours, records, self._searched.population)
        points = linker.pairs(slice(0, len(self._probes)))
        return linker, points, linker.subjects(points, self._ours.table.first_rows)[0]

    def shortlist(self, corpus: Corpus, subjects: int) -> list[int]:
        found: list[int] = []
        if len(table := self._searched.table):
            scores = self._compared(self._searched.weighted)[2]
            if self._person:
                scores = scores + conflicts.points(self._person, corpus.written.people(table.subject_ids))[0]
            best = np.argsort(-scores.round(3), kind="stable")[: 2 * subjects]
            found += table.tattoos[table.first_rows[best]].tolist()
        for vector, _ in self._ours.vectors:
            found += detected_first(corpus, vector, subjects)
        for _, notes in self._probes if corpus.has_pictures else ():
            if notes.lettering:
                found += lettering.sharing(corpus.store.db, notes.lettering, max(subjects, POOL), corpus.selection)
        return found

    def scores(self, corpus: Corpus, tattoos: Mapping[int, Tattoo]) -> dict[int, float]:
        self._tattoos = comparable(tattoos.values())
        records, handicap = with_pictures(corpus, self._tattoos)
        if not len(records.table):
            return {}
        self._linker, self._points, scores = self._compared(records)
        self._explainer = Explainer(self._linker)
        return dict(zip(records.table.subject_ids.tolist(), (scores + handicap).tolist(), strict=True))

    def hits(self, subject: int) -> list[Hit]:
        """For one of the subjects that `scores` last gave."""
        table = self._linker.records.table
        first, last = np.searchsorted(table.subjects, [subject, subject + 1]).tolist()
        tattoos = [self._tattoos[each] for each in table.tattoos[first:last].tolist()]
        return paired_hits(self._explainer, self._points[:, first:last], (0, first), self._probes, tattoos)
