"""Many tattoos' terms as arrays, grouped by subject."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count

import numpy as np

from inkmatch.cells.terms import KINDS
from inkmatch.records import Array


def runs(starts: Array, lengths: Array) -> Array:
    """The integers of each range, one range after another."""
    found: Array = np.repeat(starts - (np.cumsum(lengths) - lengths), lengths) + np.arange(lengths.sum())
    return found


@dataclass(frozen=True, eq=False)
class Table:
    """A row is a tattoo. The rows of a subject are adjacent, and subjects rise."""

    tattoos: Array
    subjects: Array
    places: Array
    """Regions times three, plus the side."""
    lengths: Array
    """How many terms each row has."""
    terms: Array
    """The terms of all rows, one row after another, as indices into `vocabulary`."""
    vocabulary: Sequence[str]

    @classmethod
    def parse(cls, tattoos: Array, subjects: Array, lines: Sequence[str]) -> "Table":
        """From each tattoo's stored terms, in any order."""
        numbers: dict[str, int] = defaultdict(count().__next__)
        words = " ".join(lines).split()
        coded = np.fromiter(map(numbers.__getitem__, words), np.int32, len(words))
        # Each line starts with its place, which is the only word that is a number.
        places = np.array([int(word) if word[0].isdigit() else -1 for word in numbers], np.int64)
        is_place = places[coded] >= 0
        starts = np.flatnonzero(is_place)
        lengths = np.diff(starts, append=len(coded)) - 1
        terms = (np.cumsum(places < 0, dtype=np.int32) - 1)[coded[~is_place]]
        vocabulary = [word for word in numbers if not word[0].isdigit()]
        table = cls(tattoos, subjects, places[coded[starts]], lengths, terms, vocabulary)
        return table._in_order()

    def _in_order(self) -> "Table":
        keys = self.subjects << 32 | self.tattoos
        return self if (np.diff(keys) > 0).all() else self.rows(np.argsort(keys, kind="stable"))

    def __len__(self) -> int:
        return len(self.tattoos)

    @cached_property
    def starts(self) -> Array:
        """Where each row's terms start, and where the last row's end."""
        return np.concatenate([[0], np.cumsum(self.lengths)])

    @cached_property
    def first_rows(self) -> Array:
        """Each subject's first row, and then the number of rows."""
        return np.append(np.flatnonzero(np.diff(self.subjects, prepend=-1)), len(self))

    @cached_property
    def subject_ids(self) -> Array:
        found: Array = self.subjects[self.first_rows[:-1]]
        return found

    @cached_property
    def kinds(self) -> Array:
        """For each word of the vocabulary, the index of its kind in `KINDS`."""
        return np.array([KINDS.index(term[0]) for term in self.vocabulary], np.int8)

    @cached_property
    def counts(self) -> Array:
        """For each word of the vocabulary, the rows that have it."""
        return np.bincount(self.terms, minlength=len(self.vocabulary))

    def tattoos_of(self, subjects: Array) -> list[int]:
        """The ids of the tattoos of these subjects, which are given by their place in the table."""
        found: list[int] = self.tattoos[runs(self.first_rows[subjects], np.diff(self.first_rows)[subjects])].tolist()
        return found

    def rows(self, which: Array) -> "Table":
        """These rows, given as indices or as a mask, with the same vocabulary."""
        terms = self.terms[runs(self.starts[:-1][which], self.lengths[which])]
        kept = Table(self.tattoos[which], self.subjects[which], self.places[which], self.lengths[which], terms, [])
        return replace(kept, vocabulary=self.vocabulary)

    def of_subjects(self, ids: Array | Sequence[int]) -> "Table":
        return self.rows(np.isin(self.subjects, ids)).compact()

    def compact(self) -> "Table":
        """Without the words of the vocabulary that no row has."""
        used = self.counts > 0
        terms = (np.cumsum(used, dtype=np.int32) - 1)[self.terms]
        return replace(self, terms=terms, vocabulary=[self.vocabulary[at] for at in np.flatnonzero(used).tolist()])

    def joined(self, other: "Table") -> "Table":
        """The rows of both."""
        numbers = dict(zip(self.vocabulary, count()))
        renumbered = np.array([numbers.setdefault(word, len(numbers)) for word in other.vocabulary], np.int32)
        both = Table(
            tattoos=np.concatenate([self.tattoos, other.tattoos]),
            subjects=np.concatenate([self.subjects, other.subjects]),
            places=np.concatenate([self.places, other.places]),
            lengths=np.concatenate([self.lengths, other.lengths]),
            terms=np.concatenate([self.terms, renumbered[other.terms]]),
            vocabulary=list(numbers),
        )
        return both._in_order()
