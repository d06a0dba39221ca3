"""Many subjects' words against a collection, as one computation.

Every pair is scored, a block at a time, by the arithmetic that a single search uses. Only the few best of each subject
are then paired tattoo by tattoo and explained.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from inkmatch.cells import terms
from inkmatch.records import Array, Tattoo
from inkmatch.search import extractors, fusion, looks, words
from inkmatch.search.candidates import Ranked
from inkmatch.search.corpus import Corpus
from inkmatch.search.linkage import conflicts, relations
from inkmatch.search.linkage.conflicts import People
from inkmatch.search.linkage.explaining import Explainer
from inkmatch.search.linkage.scoring import Linker, Weighted
from inkmatch.search.linkage.table import Table
from inkmatch.store import catalogue

GROUP = 4000
"""The probes whose terms are related to the records' at once."""
TELLING = 0.15
"""No lead rests only on terms that a larger share of tattoos agree in."""
BLOCK = 1_500_000
"""The pairs of tattoos that are scored at once. More would not stay in the processor's cache."""


@dataclass(frozen=True)
class Block:
    first: int
    """Which subject of the linker's probes it starts with."""
    points: Array
    """(probe rows, record rows)"""
    written: Array
    """(probes, records): by words alone."""
    scores: Array
    """With conflicts, and rounded as a search rounds them to rank. A subject's own is minus infinity."""


def _best(scores: Array, top: int) -> Array:
    """(probes, top): the columns of the highest scores. Of equal ones, the first comes first."""
    if top > 16:
        return np.argsort(-scores, axis=1, kind="stable")[:, :top]
    left, found = scores.copy(), []
    for _ in range(min(top, scores.shape[1])):
        found.append(left.argmax(axis=1))
        left[np.arange(len(left)), found[-1]] = -np.inf
    return np.stack(found, axis=1)


def _sharing(searched: words.Searched, probes: Table) -> Weighted:
    table, population = searched.table, searched.population
    related = relations.between(probes.vocabulary, table.vocabulary, population.rarity)
    telling = np.zeros(len(table.vocabulary), bool)
    telling[related.theirs[related.chance < TELLING]] = True
    telling &= table.kinds != terms.KINDS.index(terms.SITE)
    return Weighted(
        table.of_subjects(np.repeat(table.subjects, table.lengths)[telling[table.terms]]), population.weights
    )


class Crossing:
    """With `near`, only the records that share something telling with one of those subjects are scored."""

    def __init__(self, against: Corpus, near: Sequence[int] = ()) -> None:
        self._corpus, searched = against, words.Searched.of(against)
        self._population = searched.population
        self._tattoos: dict[int, Tattoo] = {}
        if against.has_pictures:
            ids = catalogue.ids_where(against.store.db)
            self._tattoos = words.comparable(against.fresh().records(ids[against.selection.holds(ids)].tolist()))
            self._records, self._handicap = words.with_pictures(against.fresh(), self._tattoos)
        else:
            self._records = _sharing(searched, against.written.table.of_subjects(near)) if near else searched.weighted
            self._handicap = np.zeros(1, np.float32)
        self._subjects = self._records.table.subject_ids
        self._people = against.written.people(self._subjects)

    def _vectors(self, table: Table) -> dict[int, Array]:
        if not self._corpus.has_pictures:
            return {}
        ids = table.tattoos.tolist()
        saved = self._corpus.fresh().features(extractors.descriptions(), ids)
        found = {}
        for tattoo in self._corpus.records(ids):
            vector = extractors.unpacked(saved[tattoo.id]) if tattoo.id in saved else looks.vector(tattoo.notes)
            if vector is not None and vector.any():
                found[tattoo.id] = np.stack([vector, looks.place_vector(tattoo.notes)])
        return found

    def _linkers(self, subject_ids: Sequence[int]) -> Iterator[tuple[Linker, People]]:
        everything = self._corpus.written.table
        for start in range(0, len(subject_ids) if len(self._subjects) else 0, GROUP):
            table = everything.of_subjects(subject_ids[start : start + GROUP])
            if len(table):
                probes = Weighted(table, self._population.weights, self._vectors(table))
                yield Linker(probes, self._records, self._population), self._corpus.written.people(table.subject_ids)

    def _blocks(self, linker: Linker, people: People) -> Iterator[Block]:
        table, first = linker.probes.table, 0
        while first < len(table.subject_ids):
            end = table.first_rows[first] + BLOCK // len(self._records.table)
            last = max(first + 1, int(np.searchsorted(table.first_rows, end, "right")) - 1)
            rows = table.first_rows[first : last + 1]
            points = linker.pairs(slice(rows[0], rows[-1]))
            written = linker.subjects(points, rows - rows[0]) + self._handicap
            scores = (written + conflicts.points(people[first:last], self._people)).round(3)
            scores[table.subject_ids[first:last, None] == self._subjects] = -np.inf
            yield Block(first, points, written, scores)
            first = last

    def reaching(self, subject_ids: Sequence[int], least: float, most: int) -> set[int]:
        """The records that score `least` or more for one of these subjects; the best `most` for each."""
        found: set[int] = set()
        for linker, people in self._linkers(subject_ids):
            for scores in (scores for block in self._blocks(linker, people) for scores in block.scores):
                columns = np.flatnonzero(scores >= least)
                found.update(self._subjects[columns[np.argsort(-scores[columns], kind="stable")[:most]]].tolist())
        return found

    def ranked(
        self, subject_ids: Sequence[int], top: int, wanted: Callable[[int, list[int]], bool]
    ) -> Iterator[tuple[list[Tattoo], list[Ranked]]]:
        """Each subject's tattoos and its best records, if these are `wanted`. Without a written tattoo it has none."""
        for linker, people in self._linkers(subject_ids):
            explainer, ours = Explainer(linker), linker.probes.table
            for block in self._blocks(linker, people):
                best = _best(block.scores, top)
                usable = np.isfinite(np.take_along_axis(block.scores, best, axis=1))
                chosen = {
                    at: columns
                    for at, columns in enumerate(row[kept] for row, kept in zip(best, usable, strict=True))
                    if wanted(int(ours.subject_ids[block.first + at]), self._subjects[columns].tolist())
                }
                if chosen:
                    yield from self._explained(explainer, ours, people, block, chosen)

    def _explained(
        self, explainer: Explainer, ours: Table, people: People, block: Block, chosen: dict[int, Array]
    ) -> Iterator[tuple[list[Tattoo], list[Ranked]]]:
        theirs = self._records.table
        probes = np.repeat(list(chosen), [len(columns) for columns in chosen.values()]) + block.first
        columns = np.concatenate(list(chosen.values()))
        named = iter(conflicts.named(people[probes], self._people[columns]))
        ids = [*ours.tattoos_of(np.array(list(chosen)) + block.first), *theirs.tattoos_of(np.unique(columns))]
        known = {tattoo.id: tattoo for tattoo in self._corpus.records(ids)}
        for at, columns in chosen.items():
            start, end = ours.first_rows[block.first + at : block.first + at + 2].tolist()
            own = [known.get(each) for each in ours.tattoos[start:end].tolist()]
            points = block.points[start - ours.first_rows[block.first] :][: end - start]
            found = []
            for column in columns.tolist():
                first, last = theirs.first_rows[column : column + 2].tolist()
                others, against = (
                    [self._tattoos.get(each) or known.get(each) for each in theirs.tattoos[first:last].tolist()],
                    next(named),
                )
                tattoos = list(filter(None, others))
                # A subject that was changed or erased meanwhile is left to the run that its change sets off.
                if all(own) and all(others):
                    written = [(number, tattoo.notes) for number, tattoo in enumerate(filter(None, own))]
                    hits = words.paired_hits(explainer, points[:, first:last], (start, first), written, tattoos)
                    lead = fusion.Lead(
                        hits=(),
                        written=block.written.item(at, column),
                        conflicts=sum(each["points"] for each in against),
                        subject=tattoos[0].subject,
                        subject_id=tattoos[0].subject_id,
                    )
                    found.append(Ranked(lead, hits, against))
            yield list(filter(None, own)), found
