"""How strong a pair of photos is, and where they match."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from inkmatch.messages import Message
from inkmatch.records import Strength, Tattoo
from inkmatch.search import extractors, strength
from inkmatch.search.channel import Pairing
from inkmatch.search.corpus import Corpus
from inkmatch.search.results import Match
from inkmatch.search.strength import Thresholds


def thresholds_of(corpus: Corpus) -> Thresholds:
    """The gallery's own, if it was calibrated on the features that it has now."""
    own = corpus.store.db.setting("thresholds")
    return Thresholds(*own["tail"]) if own and own["origin"] == extractors.core().made_by else Thresholds.shipped()


@dataclass(frozen=True)
class Grade:
    strength: Strength
    held: tuple[str, ...] = ()
    """Why it is below what the score would give."""


@dataclass(frozen=True)
class Grader:
    """The photo thresholds of one search."""

    strong: float
    possible: float

    @classmethod
    def at(cls, thresholds: Thresholds, tattoos: int, probe_tattoos: int) -> "Grader":
        comparisons = max(tattoos, strength.SMALLEST) * max(1, probe_tattoos)
        return cls(thresholds.at(strength.STRONG_RATE, comparisons), thresholds.at(strength.POSSIBLE_RATE, comparisons))

    @classmethod
    def of(cls, corpus: Corpus, probe_tattoos: int) -> "Grader":
        return cls.at(thresholds_of(corpus), corpus.size, probe_tattoos)

    def of_pair(self, pairing: Pairing | None) -> Grade:
        if not pairing:
            return Grade("weak")
        found = pairing.verification
        if found.score >= self.strong and not found.doubt:
            return Grade("strong")
        held = []
        if found.left_out is not None:
            held.append(Message("photo-held-overlay"))
        if found.score >= self.strong:
            held.append(Message(f"photo-held-{found.doubt}"))
        # What is known not to be ink is no reason to look at a subject.
        is_possible = found.score >= self.possible and found.doubt != "recurring"
        return Grade("possible" if is_possible else "weak", tuple(held))

    def grade(self, pairing: Pairing | None, tattoo: Tattoo) -> Grade:
        grade = self.of_pair(pairing)
        is_ruled_out = tattoo.box_source == "none" and tattoo.detector is None
        if grade.strength != "weak" and is_ruled_out:
            return Grade("weak", (Message("photo-held-ruled-out"),))
        if grade.strength == "strong" and tattoo.box_source == "none":
            return Grade("possible", (Message("photo-held-no-box"),))
        return grade

    def is_strong(self, pairing: Pairing | None, tattoo: Tattoo) -> bool:
        return self.grade(pairing, tattoo).strength == "strong"


def geometry(pairing: Pairing | None) -> tuple[tuple[Match, ...], dict[str, Any] | None]:
    if not pairing or not pairing.verification.warp:
        return (), None
    found, (ours, theirs) = pairing.verification.matches, pairing.frames
    points = np.column_stack([ours.locate(found[:, :2]), theirs.locate(found[:, 2:4])]).round(1)
    matches = tuple(map(tuple, np.column_stack([points, found[:, 4].round(2)]).tolist()))
    return matches, {
        "frames": pairing.frames,
        "warp": pairing.verification.warp.coefficients.round(5).tolist(),
    }
