"""What a search gives back."""

from dataclasses import asdict, dataclass, field
from typing import Any

from inkmatch.messages import Message
from inkmatch.records import Box, BoxSource, Quality, Strength

Match = tuple[float, float, float, float, float]
"""x and y in the probe's photo, x and y in the candidate's, and a confidence in 0..1."""

_NOTES = (
    "LEADS_ONLY",
    "SAME_DESIGN",
    "NO_STRONG",
    "POOR_PHOTO",
    "NO_PHOTO",
    "SEARCHED_WHOLE",
    "PARTLY_READ",
    "PAPER_METHOD",
    "NOTHING_SEARCHED",
)


def __getattr__(name: str) -> Message:
    """The notes that a result may carry. They are made when asked for, since that reads the catalogue."""
    if name not in _NOTES:
        raise AttributeError(name)
    return Message(f"search-note-{name.lower().replace('_', '-')}")


@dataclass(frozen=True)
class Candidate:
    rank: int
    subject: str
    photo: str | None
    box: Box | None
    score: float
    strength: Strength
    evidence: dict[str, Any]
    """What was measured, and under `parts` each channel's share of the score."""
    collection: str
    tattoo: int
    """The id of the record."""
    detected: bool
    """False for a photo in which no tattoo was found."""
    probe: int = 0
    """Which tattoo of the probe found it, counted from 0."""
    probe_photo: int | None = None
    probe_page: int | None = None
    probe_box: Box | None = None
    matches: tuple[Match, ...] = ()
    alignment: dict[str, Any] | None = None
    """The warp of the probe onto the candidate, from which the overlay is drawn."""
    further: tuple[dict[str, Any], ...] = ()
    """The subject's other tattoos that agree, each with the keys that describe the candidate's own pair."""
    held: tuple[str, ...] = ()
    """Why its strength is below what its score would give."""
    status: str = "open"
    """Of its subject: open or closed."""
    decision: dict[str, Any] | None = None
    """What was decided on this pair, where the probe is a subject's: `state`, `reason`, `author` and `time`."""


@dataclass(frozen=True)
class SearchedTattoo:
    """A tattoo of the probe's photos."""

    probe: int
    photo: int
    box: Box
    box_source: BoxSource
    quality: Quality
    page: int | None = None


@dataclass(frozen=True)
class SearchResult:
    candidates: tuple[Candidate, ...]
    notes: tuple[str, ...]
    probe_tattoos: tuple[SearchedTattoo, ...]
    tattoos_searched: int
    method: str
    models: dict[str, str]
    thresholds: dict[str, float]
    unread: dict[str, int] = field(default_factory=dict)
    """For each pass that this search relies on, the tattoos that it has not reached."""
    search: int | None = None
    """The id under which it was saved, if it was given a case."""

    def to_dict(self) -> dict[str, Any]:
        """The object that `search --json` prints."""
        return asdict(self)


@dataclass(frozen=True)
class Comparison:
    score: float
    strength: Strength
    matches: tuple[Match, ...]
    evidence: dict[str, Any]
    boxes: tuple[Box, Box]
    pages: tuple[int | None, int | None]
    alignment: dict[str, Any] | None
    notes: tuple[str, ...]

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)
