"""The one small interface of every kind of evidence."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from inkmatch.records import Box, Tattoo
from inkmatch.search.corpus import Corpus
from inkmatch.search.verify import Verification


@dataclass(frozen=True)
class Pairing:
    """How a tattoo of the probe fits one of the gallery."""

    photo: int
    """Which of the probe's photos."""
    page: int | None
    box: Box
    frames: tuple[Box, Box]
    """The parts of the two photos to which the verification's shares refer."""
    verification: Verification


@dataclass(frozen=True)
class Finding:
    """What one channel says of one tattoo.

    A point is about a factor of e in the odds that the pair is true, whatever the evidence, and 0 is neutral.
    """

    parts: dict[str, float]
    evidence: Mapping[str, Any] = field(default_factory=dict)
    pairing: Pairing | None = None


class Channel(ABC):
    @abstractmethod
    def shortlist(self, corpus: Corpus, subjects: int) -> list[int]:
        """The tattoos that this evidence points to, of at least that many subjects if there are as many."""

    @abstractmethod
    def examine(self, corpus: Corpus, tattoos: Mapping[int, Tattoo]) -> dict[int, Finding]:
        """Findings for those of the tattoos that this evidence bears on."""

    def look_closer(self, corpus: Corpus, leading: Sequence[int]) -> bool:
        """Do costly work for the leading tattoos, and say whether `examine` now has more to tell."""
        return False
