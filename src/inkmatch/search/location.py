"""Body location as evidence."""

from collections.abc import Callable, Mapping

import numpy as np
import sqlalchemy as sql

from inkmatch.body import regions
from inkmatch.records import Array, Tattoo
from inkmatch.search.channel import Channel, Finding
from inkmatch.search.corpus import Corpus
from inkmatch.store import catalogue
from inkmatch.store.schema import tattoos

Scorer = Callable[[int, Array], Array]
"""From the probe's regions and (n, 27) memberships to n scores."""

ACROSS = 0.5
"""The cost of taking left for right, where a step to a neighbour costs 1."""
WEIGHT, NEUTRAL = 1.5, 0.35
_MASKS = 1 << len(regions.REGIONS)


def soft(probe: int, members: Array) -> Array:
    """Points from about -0.5 to 1, by how near each side's regions lie to the other's; 0 if unknown."""
    nearness = np.exp(-regions.distances(ACROSS)[regions.membership(np.array(probe)) > 0])
    ours = (members[:, None, :] * nearness).max(axis=2).mean(axis=1)
    counts = members.sum(axis=1)
    theirs = members @ nearness.max(axis=0) / np.maximum(counts, 1)
    return np.where(counts > 0, WEIGHT * ((ours + theirs) / 2 - NEUTRAL), 0)


class Places:
    """Tattoos grouped by their set of regions. Few sets occur, so each is scored once, not each tattoo."""

    def __init__(self, ids: Array, masks: Array) -> None:
        order = np.argsort(masks, kind="stable")
        sets, self._starts, self._counts = np.unique(masks[order], return_index=True, return_counts=True)
        self._ids, self._members = ids[order], regions.membership(sets)

    def ordered(self, probe: int, scorer: Scorer = soft) -> Array:
        """All ids, best first."""
        order = np.argsort(-scorer(probe, self._members), kind="stable")
        counts = self._counts[order]
        jumps = self._starts[order] - (np.cumsum(counts) - counts)
        ids: Array = self._ids[np.repeat(jumps, counts) + np.arange(len(self._ids))]
        return ids


def ordered(corpus: Corpus, probe: int, scorer: Scorer) -> Array:
    """The corpus's tattoos, best first."""

    def load() -> Places:
        both = sql.cast(tattoos.c.id, sql.BigInteger) * _MASKS + tattoos.c.regions
        return Places(*np.divmod(np.sort(catalogue.integers(corpus.store.db, sql.select(both))), _MASKS))

    ids = corpus.remembered("places", load).ordered(probe, scorer)
    return ids[corpus.selection.holds(ids)]


class LocationChannel(Channel):
    """Beside other evidence it only weighs what that puts forward, so a wrong location hides nothing."""

    def __init__(self, probe: int, alone: bool, scorer: Scorer = soft) -> None:
        self._probe, self._alone, self._scorer = probe, alone, scorer

    def shortlist(self, corpus: Corpus, subjects: int) -> list[int]:
        if not self._alone:
            return []
        ids = ordered(corpus, self._probe, self._scorer)
        return corpus.of_first_subjects(lambda count: ids[:count].tolist(), subjects)

    def examine(self, corpus: Corpus, tattoos: Mapping[int, Tattoo]) -> dict[int, Finding]:
        placed = [tattoo for tattoo in tattoos.values() if tattoo.notes.regions]
        scores = self._scorer(self._probe, regions.membership(np.array([t.notes.regions for t in placed], np.int64)))
        findings = {
            tattoo.id: Finding({"location": float(score)}, {"location": tattoo.notes.location})
            for tattoo, score in zip(placed, scores, strict=True)
        }
        return {each: Finding({}) for each in tattoos} | findings if self._alone else findings
