"""Candidates as saved searches and leads keep them. The gallery gives them as dictionaries, of these shapes."""

from typing import Any

from pydantic import BaseModel

from inkmatch.gallery.leads import Decision
from inkmatch.gallery.opinions import Opinion
from inkmatch.records import Box, Status, Strength
from inkmatch.search import wording
from inkmatch.search.results import Match, SearchedTattoo


class Sentences(BaseModel):
    agreed: list[str]
    differed: list[str]
    conflicts: list[str]


class Evidence(BaseModel, extra="allow"):
    parts: dict[str, float] = {}
    probe_words: str = ""
    words: str = ""
    matched_points: int = 0
    mirrored: bool = False
    lettering_read: str = ""
    lettering_entered: str = ""
    conflicts: list[dict[str, Any]] = []


class Alignment(BaseModel):
    frames: tuple[Box, Box]
    warp: list[tuple[float, float]]


class Written(BaseModel):
    location: str
    description: str
    lettering: str


class TattooPair(BaseModel):
    """A tattoo of the probe and one of the candidate. Searches saved by release 0.1 have less of the further pairs."""

    probe: int = 0
    tattoo: int = 0
    photo: str | None = None
    box: Box | None = None
    detected: bool = False
    probe_tattoo: int | None = None
    probe_photo: int | None = None
    probe_page: int | None = None
    probe_box: Box | None = None
    matches: list[Match] = []
    alignment: Alignment | None = None
    evidence: Evidence = Evidence()
    sentences: Sentences
    notes: Written | None = None


class KeptCandidate(TattooPair):
    """One that was erased has only its rank."""

    rank: int
    subject: str
    erased: bool = False
    collection: str = ""
    score: float = 0
    strength: Strength = "weak"
    status: Status = "open"
    held: list[str] = []
    decision: Decision | None = None
    further: list[TattooPair] = []


class ProbeFile(BaseModel):
    name: str
    sha256: str


class KeptProbe(BaseModel):
    photos: list[ProbeFile]
    sketch: ProbeFile | None
    face_sketch: ProbeFile | None
    text: str
    lettering: str
    location: str


class KeptFilter(BaseModel):
    collection: str | None
    where: list[tuple[str, str]]
    without_subjects: list[str]


class Summary(BaseModel, extra="allow"):
    notes: list[str]
    probe_tattoos: list[SearchedTattoo]
    tattoos_searched: int
    filter: KeptFilter
    particulars: dict[str, str] | None = None


class KeptSearch(BaseModel):
    id: int
    case: str
    time: str
    actor: str
    subject: str | None
    probes: list[KeptProbe]
    summary: Summary
    candidates: list[KeptCandidate]
    opinions: dict[int, list[Opinion]]
    withheld: dict[int, int]


class BestCandidate(BaseModel):
    subject: str
    strength: Strength
    score: float


class ListedSearch(BaseModel):
    id: int
    case: str
    time: str
    actor: str
    retain_until: str | None
    subject: str | None
    probes: list[KeptProbe]
    candidates: int
    best: BestCandidate | None


def explained(pair: dict[str, Any]) -> dict[str, Any]:
    """A candidate, or one of its further pairs, with what agreed and what did not in `sentences`."""
    evidence = {"parts": pair.get("parts", {}), **pair.get("evidence", {})}
    sentences = {
        "agreed": [wording.agreement(each) for each in evidence.get("agreed", ())],
        "differed": [wording.difference(each) for each in evidence.get("differed", ())],
        "conflicts": [wording.conflict(each) for each in evidence.get("conflicts", ())],
    }
    further = [explained(each) for each in pair.get("further", ())]
    return {"matches": [], "held": [], **pair, "evidence": evidence, "sentences": sentences, "further": further}
