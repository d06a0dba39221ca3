"""Scores probes against records, a block of pairs at a time."""

import math
from functools import cached_property

import numpy as np
import scipy  # Its sparse arrays load on first use, which spares a search by photo a tenth of a second.

from inkmatch.cells import terms
from inkmatch.cells.terms import KINDS
from inkmatch.records import Array
from inkmatch.search.linkage import meanings, placing, relations
from inkmatch.search.linkage.table import Table
from inkmatch.search.linkage.weights import Weights

MOST_POINTS = 40.0
"""Of one pair of tattoos. Its exponential must fit in a float32."""
PLACE_OF_A_PHOTO = 0.6
"""The weight of a place that is recorded with a photo. It is often judged from the photo, which hides the side."""
LOOK_SPREAD = 0.03
"""The standard deviation of SigLIP's product between a description and the picture of another tattoo."""


def _of_kinds(kinds: Array, *wanted: str) -> Array:
    return np.array([kind in wanted for kind in KINDS])[kinds]


def look_points(products: Array, weights: Weights) -> Array:
    """A poor photo suits no text, so a misfit counts half as much as a fit."""
    found = weights.look * (products / LOOK_SPREAD - weights.even_look)
    return np.where(found < 0, found / 2, found)


class Weighted:
    """A table with the weight of each of its terms. `vectors` are SigLIP's, by tattoo.

    A record's is that of its picture. A probe's are two: that of its words, and the part of it that is for its place.
    """

    def __init__(self, table: Table, weights: Weights, vectors: dict[int, Array] | None = None) -> None:
        self.table = table
        vectors = vectors or {}
        self.has_vector = np.isin(table.tattoos, list(vectors))
        self.with_vector = np.flatnonzero(self.has_vector)
        self.vectors = np.array([vectors[each] for each in table.tattoos[self.with_vector].tolist()], np.float32)
        row, kinds = np.repeat(np.arange(len(table)), table.lengths), table.kinds[table.terms]
        firsts = np.flatnonzero(np.diff(row * len(KINDS) + kinds, prepend=-1))
        order = np.arange(len(row)) - np.repeat(firsts, np.diff(firsts, append=len(row)))
        later = {terms.LETTERING: weights.later_lettering, terms.READ: 0}
        fading = np.array([later.get(kind, weights.later) for kind in KINDS])[kinds]
        self.prominence = (1 / (1 + fading * order)).astype(np.float32)
        """For each term of each row. What is named first matters most."""
        believed, missed = np.array([weights.of_kind(kind) for kind in KINDS], np.float32).T
        self.belief = self.prominence * believed[kinds]
        self.cost = np.bincount(row, self.belief * missed[kinds], len(table)).astype(np.float32)
        known = _of_kinds(kinds, terms.MOTIF, terms.MANNER, terms.COLOUR, terms.LETTERING)
        self.described = np.bincount(row, known, len(table)) > 0
        """Unknown words alone are as often a clerk's remark as a motif, so they can agree but describe nothing."""
        lettered = np.array([term == terms.LETTERED for term in table.vocabulary], bool)[table.terms]
        self.depicted = np.bincount(row, _of_kinds(kinds, terms.MOTIF, terms.WORD) & ~lettered, len(table)) > 0
        """Whether a row says what its tattoo shows, and not only what it reads."""
        self.written = self.described | (table.places > 0)
        self.places, self.place_of_row = np.unique(table.places, return_inverse=True)

    def matrix(self, values: Array) -> "scipy.sparse.csr_array":
        """(rows, vocabulary)"""
        table = self.table
        return scipy.sparse.csr_array((values, table.terms, table.starts), shape=(len(table), len(table.vocabulary)))

    @cached_property
    def by_term(self) -> "scipy.sparse.csr_array":
        return self.matrix(self.prominence).T.tocsr()

    @cached_property
    def meanings(self) -> Array:
        return meanings.of_rows(self.matrix(self.prominence), self.table.vocabulary)

    @cached_property
    def traits(self) -> Array:
        """(4, rows): what a row's points depend on whatever agrees, so that one product adds them all."""
        return np.stack([self.described, self.written & ~self.described, -self.cost, self.depicted])

    @cached_property
    def members(self) -> "scipy.sparse.csr_array":
        return _members(self.table.first_rows)

    @cached_property
    def pictured(self) -> Array:
        """For each subject, whether it has a photo."""
        found: Array = self.members @ self.has_vector > 0
        return found


def _members(first_rows: Array) -> "scipy.sparse.csr_array":
    """(subjects, rows): 1 for each row of a subject."""
    rows = first_rows[-1]
    return scipy.sparse.csr_array((np.ones(rows, np.float32), np.arange(rows), first_rows), (len(first_rows) - 1, rows))


class Population:
    """What is common among the records searched."""

    def __init__(self, records: Table, weights: Weights) -> None:
        self.weights = weights
        self.rarity = relations.Rarity(records, weights)
        self.parts = placing.shares(records.places, weights)


class Linker:
    """Compares some probes with some records, which are all or a few of a population."""

    def __init__(self, probes: Weighted, records: Weighted, population: Population) -> None:
        self.probes, self.records = probes, records
        self.weights, self.population = population.weights, population
        ours, theirs = probes.table.vocabulary, records.table.vocabulary
        self.relations = relations.between(ours, theirs, population.rarity)
        self.ratios = self.relations.ratios(self.weights, _of_kinds(probes.table.kinds, *terms.WORDS))
        pairs = self.relations.ours, self.relations.theirs
        self._related = scipy.sparse.csr_array((self.ratios.astype(np.float32), pairs), shape=(len(ours), len(theirs)))
        self._believed = probes.matrix(probes.belief)
        self.by_part, self.by_side = placing.points(probes.places, records.places, population.parts, self.weights)

    @cached_property
    def _earned(self) -> "scipy.sparse.csr_array":
        """(probe terms, record rows): the points of each term at full weight."""
        earned = self._related @ self.records.by_term
        np.log1p(earned.data, out=earned.data)
        return earned

    def pairs(self, rows: slice) -> Array:
        """(probe rows, record rows): the points of each pair of tattoos."""
        ours, theirs, weights = self.probes, self.records, self.weights
        agreed: Array = (self._believed[rows] @ self._earned).toarray()
        described = ours.described[rows]
        beside_described = np.where(described, weights.both_described - ours.cost[rows], -weights.undescribed)
        beside_place = np.where(described, -weights.undescribed, weights.both_undescribed)
        usual = -weights.likeness * meanings.USUAL * ours.depicted[rows]
        left = np.stack([beside_described, beside_place, described, usual], axis=1).astype(np.float32)
        points: Array = left @ theirs.traits
        points += (ours.meanings[rows] * np.float32(weights.likeness)) @ theirs.meanings.T
        points += agreed
        self._add_looks(points, agreed, rows)
        places = ours.place_of_row[rows]
        by_place = np.take(self.by_part[places] + self.by_side[places], theirs.place_of_row, axis=1)
        by_place[:, theirs.with_vector] *= PLACE_OF_A_PHOTO
        points += by_place
        return points

    def _add_looks(self, points: Array, agreed: Array, rows: slice) -> None:
        """A photo and its description tell of one thing, so they are averaged as likelihoods, not added."""
        ours, theirs = self.probes, self.records
        first, last = np.searchsorted(ours.with_vector, [rows.start, rows.stop])
        if first < last and len(theirs.with_vector):
            whole, for_place = (ours.vectors[first:last, part] @ theirs.vectors.T for part in (0, 1))
            # The skin around a tattoo is asked for its place only where the record gives none.
            looks = look_points(whole - for_place * (theirs.table.places[theirs.with_vector] > 0), self.weights)
            cells = np.ix_(ours.with_vector[first:last] - rows.start, theirs.with_vector)
            both = np.logaddexp(points[cells], looks) - math.log(2)
            # The look of a photo seldom shows its lettering plainly enough to count against it.
            only_lettering = ~ours.depicted[ours.with_vector[first:last]]
            looks[only_lettering] = np.logaddexp(looks[only_lettering], 0) - math.log(2)
            points[cells] = np.where(theirs.depicted[theirs.with_vector], both, agreed[cells] + looks)

    def subjects(self, points: Array, first_rows: Array) -> Array:
        """(probe subjects, record subjects), from `pairs` of whole subjects, whose first rows in it are given.

        Each tattoo on one side is either absent from the other, or one of those there, with equal chances. So tattoos
        that agree add up, and a long record gains nothing by its length.
        """
        weights, ours, theirs = self.weights, _members(first_rows), self.records.members
        ratios = np.expm1(np.minimum(points, MOST_POINTS))
        our_sizes, their_sizes = np.diff(first_rows), np.diff(theirs.indptr)
        # Each tattoo pairs with one at most, so the longer record sets the chance of any one pairing.
        pairing = (1 / np.maximum(our_sizes[:, None], their_sizes)).astype(np.float32)
        chance = np.repeat(pairing * (1 - weights.unrecorded), our_sizes, axis=0)
        forward = ours @ np.log1p(chance * (theirs @ ratios.T).T)
        chance = np.repeat(pairing * (1 - weights.unreported), their_sizes, axis=1)
        backward = (theirs @ np.log1p(chance * (ours @ ratios)).T).T
        # Many photos may be of few tattoos, so a record with photos is never too long.
        uneven = np.log(our_sizes, dtype=np.float32)[:, None] - np.log(their_sizes, dtype=np.float32)
        uneven = np.maximum(uneven, -uneven * ~self.records.pictured)
        # Nor does the probe lack a tattoo for each box that it leaves unmatched.
        shortfall = np.minimum(backward - forward, 0) * ~self.records.pictured
        scores: Array = forward + (1 - weights.forward) * shortfall - weights.uneven * uneven
        return scores * np.float32(weights.scale)
