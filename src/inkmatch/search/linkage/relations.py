"""How each term of the probes relates to each term of the records, and how much likelier that is for one tattoo."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import accumulate

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA

from inkmatch.cells import terms
from inkmatch.cells.lexicon import lexicon
from inkmatch.records import Array
from inkmatch.search.linkage.table import Table
from inkmatch.search.linkage.weights import Weights, shipped

SAME, SPELLING, KIND, SIBLING, COUSIN = range(5)
USUAL_SITE, USUAL_DETAIL = 0.05, 0.02
_USUAL_WORD = {1: 1 / 150, 2: 1 / 600, 3: 1 / 1500}
_USUAL_LONG_WORD = 1 / 3000
_SHORTEST_MISSPELT = 4


@dataclass(frozen=True)
class _Tree:
    """The lexicon's motifs, numbered. `relation` and `shared` are (motifs, motifs)."""

    numbers: dict[str, int]
    beneath: Array
    """1 where the column is the row's motif or a kind of it."""
    relation: Array
    """-1 for none."""
    shared: Array
    """The most particular motif that covers both."""
    usual: Array
    """The share of tattoos that show each, in registers at large."""


@cache
def tree() -> _Tree:
    motifs = list(lexicon().motifs.values())
    numbers = {motif: number for number, motif in enumerate(motifs)}
    beneath = np.zeros((len(motifs),) * 2, np.float32)
    shared, depth = np.full(beneath.shape, -1), np.array([len(motif.lineage) for motif in motifs])
    for motif in motifs:
        beneath[[numbers[above] for above in motif.lineage], numbers[motif]] = 1
    # A parent comes before its kinds, so the most particular is written last.
    for number, motif in enumerate(motifs):
        if motif.name not in ("*manner", "*colour"):
            members = np.flatnonzero(beneath[number])
            shared[np.ix_(members, members)] = number
    up, down = depth[:, None] - depth[shared], depth - depth[shared]
    relation = np.select(
        [shared < 0, up + down == 0, up * down == 0, up + down == 2, up + down == 3],
        [-1, SAME, KIND, SIBLING, COUSIN],
        -1,
    )
    shares = np.array([shipped()["motifs"].get(motif.name, shipped()["other motifs"]) for motif in motifs])
    return _Tree({terms.key_of(motif): number for motif, number in numbers.items()}, beneath, relation, shared, shares)


def _said(term: str) -> str:
    return term[1:].partition("=")[0]


def _words(vocabulary: Sequence[str]) -> dict[str, list[int]]:
    """The terms that are words, by their sound."""
    found = defaultdict(list)
    for at, term in enumerate(vocabulary):
        if term[0] in terms.WORDS:
            found[_said(term)].append(at)
    return found


def _within(parts: Sequence[str], wholes: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Each part with each longer word that holds it."""
    if len(parts) > 20 * len(wholes):
        known = set(parts)
        for whole in wholes:
            pieces = (whole[a:b] for a in range(len(whole)) for b in range(a + _SHORTEST_MISSPELT, len(whole) + 1))
            yield from ((piece, whole) for piece in pieces if piece in known and piece != whole)
        return
    text, ends = " ".join(wholes), list(accumulate(len(whole) + 1 for whole in wholes))
    for part in parts:
        at = -1
        while (at := text.find(part, at + 1)) >= 0:
            if (whole := wholes[bisect_right(ends, at)]) != part:
                yield part, whole


def _misspelt(ours: Sequence[str], theirs: Sequence[str]) -> set[tuple[str, str]]:
    """Pairs of words that are a slip apart, or two if they are long, or of which one holds the other."""
    ours, theirs = ([word for word in words if len(word) >= _SHORTEST_MISSPELT] for words in (ours, theirs))
    found = {*_within(ours, theirs), *((whole, part) for part, whole in _within(theirs, ours))}
    for start in range(0, len(ours) if theirs else 0, 1000):
        block = ours[start : start + 1000]
        slips = process.cdist(block, theirs, scorer=OSA.distance, score_cutoff=2, dtype=np.uint8)
        slips[[len(word) < 7 for word in block]] *= 2
        for row, column in zip(*np.nonzero((slips > 0) & (slips <= 2)), strict=True):
            found.add((block[row], theirs[column]))
    return found


class Rarity:
    """How common each term is among the records searched."""

    def __init__(self, records: Table, weights: Weights) -> None:
        self._prior, motif_tree = weights.prior_tattoos, tree()
        self._size = len(records) + self._prior
        self._counts: dict[str, int] = defaultdict(int)
        self.sounds: dict[str, int] = defaultdict(int)
        for at in np.flatnonzero(records.counts).tolist():
            term, count = records.vocabulary[at], int(records.counts[at])
            if term[0] in terms.WORDS:
                self.sounds[_said(term)] += count
            else:
                self._counts[terms.key(term)] += count
        motifs = np.array([self._counts.get(term, 0) for term in motif_tree.numbers])
        self.motifs = self.share(motifs, motif_tree.usual)
        self.branches = self.share(motif_tree.beneath @ motifs, motif_tree.beneath @ motif_tree.usual)
        """Of each motif together with its kinds."""

    def share(self, counts: Array | int, usual: Array | float) -> Array:
        """One of those counted may be the tattoo sought, which is no chance agreement."""
        found: Array = np.minimum(1, (np.maximum(counts - 1, 0) + self._prior * usual) / self._size)
        return found

    def of_site(self, term: str) -> float:
        return float(self.share(self._counts.get(term, 0), USUAL_DETAIL if terms.is_detail(term) else USUAL_SITE))


@dataclass(frozen=True)
class Relations:
    """Related pairs of terms, a pair at each index."""

    ours: Array
    theirs: Array
    relation: Array
    chance: Array
    """The share of the records' tattoos that agree with our term so well."""

    def ratios(self, weights: Weights, is_word: Array) -> Array:
        """How many times likelier each is for two accounts of one tattoo. `is_word` is by our vocabulary."""
        if_true = np.array([weights.same, weights.spelling, weights.kind, weights.sibling, weights.cousin])
        same_word = is_word[self.ours] & (self.relation == SAME)
        found: Array = np.where(same_word, weights.same_word, if_true[self.relation]) / self.chance
        return found


def _of_motifs(ours: Sequence[str], theirs: Sequence[str], rarity: Rarity) -> tuple[Array, ...]:
    motif_tree = tree()
    numbers = [
        np.array([motif_tree.numbers.get(terms.key(term), -1) for term in side], np.int64) for side in (ours, theirs)
    ]
    our_terms, their_terms = (np.flatnonzero(side >= 0) for side in numbers)
    rows, columns = np.nonzero(motif_tree.relation[np.ix_(numbers[0][our_terms], numbers[1][their_terms])] >= 0)
    pairs = numbers[0][our_terms[rows]], numbers[1][their_terms[columns]]
    relation, shared = motif_tree.relation[pairs], motif_tree.shared[pairs]
    chance = np.where(relation == SAME, rarity.motifs[shared], rarity.branches[shared])
    return our_terms[rows], their_terms[columns], relation, chance


def _of_words(ours: Sequence[str], theirs: Sequence[str], rarity: Rarity) -> Iterator[tuple[int, int, int, float]]:
    our_words, their_words = _words(ours), _words(theirs)
    alike = defaultdict(list)
    for said, other in sorted(_misspelt(list(our_words), list(rarity.sounds.keys() | their_words.keys()))):
        alike[said].append(other)
    for said, indices in our_words.items():
        usual, count = _USUAL_WORD.get(len(said), _USUAL_LONG_WORD), rarity.sounds.get(said, 0)
        if said in their_words:
            chance = float(rarity.share(count, usual))
            yield from ((a, b, SAME, chance) for a in indices for b in their_words[said])
        if others := alike.get(said):
            chance = float(rarity.share(count + sum(rarity.sounds.get(other, 0) for other in others), 3 * usual))
            yield from (
                (a, b, SPELLING, chance) for other in others for b in their_words.get(other, ()) for a in indices
            )


def between(ours: Sequence[str], theirs: Sequence[str], rarity: Rarity) -> Relations:
    """The relations between two vocabularies."""
    sites = {term: at for at, term in enumerate(theirs) if term[0] == terms.SITE}
    found = [(at, sites[term], SAME, rarity.of_site(term)) for at, term in enumerate(ours) if term in sites]
    columns = np.array([*found, *_of_words(ours, theirs, rarity)]).reshape(-1, 4).T
    a, b, relation, chance = map(np.concatenate, zip(_of_motifs(ours, theirs, rarity), columns, strict=True))
    return Relations(a.astype(np.int64), b.astype(np.int64), relation.astype(np.int64), chance)
