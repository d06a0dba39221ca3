"""A ranked subject as a candidate: its pairs of tattoos, the parts of its score, and its strength."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from inkmatch.messages import Message
from inkmatch.records import Strength, Tattoo
from inkmatch.search.channel import Finding
from inkmatch.search.corpus import Corpus
from inkmatch.search.fusion import UNDETECTED, Hit, Lead
from inkmatch.search.grading import Grader, geometry
from inkmatch.search.linkage.weights import shipped
from inkmatch.search.results import Candidate
from inkmatch.search.strength import POSSIBLE_RATE, Thresholds

CALIBRATED = "word thresholds"
"""The setting in which `calibrate` keeps a gallery's own."""
KIND_OF_PART = {
    "entered description": "words",
    "lettering": "words",
    "description": "description",
    "photo against description": "description",
    "look of the lettering": "description",
    "sketch": "sketch",
    "face": "face",
}
"""Each kind of evidence other than two photos has its own threshold."""
FAR_BEHIND = 2.5
"""Without a photo match, a candidate that trails the best by these points is weak: the probe is of one person."""


def thresholds_without_photo(corpus: Corpus) -> dict[str, Thresholds]:
    own = corpus.store.db.setting(CALIBRATED, {})
    tails = shipped()["tails"] | (own["tails"] if own.get("weights") == shipped()["weights"] else {})
    return {kind: Thresholds(*tail) for kind, tail in tails.items()}


@dataclass(frozen=True)
class Ranked:
    lead: Lead
    written: Sequence[Hit] = ()
    """The pairs behind the points of the words."""
    conflicts: Sequence[dict[str, Any]] = ()

    def tattoo(self, number: int) -> Tattoo:
        return next(hit.tattoo for hit in (*self.written, *self.lead.hits) if hit.tattoo.id == number)


def _pairs(ranked: Ranked) -> list[Hit]:
    """One hit for each pair of tattoos, the best first."""
    hits, written = list(ranked.lead.hits), []
    for hit in ranked.written:
        parts = hit.finding.parts
        if ranked.lead.strong and (ranked.lead.written or 0) <= 0:
            parts = dict.fromkeys(parts, 0.0)
        same = next(
            (at for at, each in enumerate(hits) if (each.probe, each.tattoo.id) == (hit.probe, hit.tattoo.id)), None
        )
        if same is None:
            written.append(hit)
            continue
        own = hits[same].finding
        summed = {name: own.parts.get(name, 0) + parts.get(name, 0) for name in own.parts | parts}
        hits[same] = replace(hit, finding=Finding(summed, {**own.evidence, **hit.finding.evidence}, own.pairing))
    if not (hits and written):
        return hits + written
    best, *others = hits + written if ranked.lead.strong else sorted(hits + written, key=lambda hit: -hit.points)
    return [best, *(hit for hit in others if hit.points > 0)]


def _described(hit: Hit) -> dict[str, Any]:
    tattoo, pairing = hit.tattoo, hit.finding.pairing
    matches, alignment = geometry(pairing)
    parts = {name: round(points, 3) for name, points in hit.finding.parts.items()}
    return {
        "probe": hit.probe,
        "tattoo": tattoo.id,
        "photo": tattoo.photo.name if tattoo.photo else None,
        "box": tattoo.box,
        "detected": tattoo.box_source != "none",
        "probe_photo": pairing.photo if pairing else None,
        "probe_page": pairing.page if pairing else None,
        "probe_box": pairing.box if pairing else None,
        "matches": matches,
        "alignment": alignment,
        "evidence": {**hit.finding.evidence, "parts": parts},
    }


def candidate(rank: int, ranked: Ranked, strength: Strength = "weak", held: tuple[str, ...] = ()) -> Candidate:
    lead, (hit, *further) = ranked.lead, _pairs(ranked)
    own, score = _described(hit), lead.score
    parts = own["evidence"]["parts"]
    rest = score - hit.points - lead.conflicts
    if rest < UNDETECTED[1] / 2 and hit.tattoo.box_source == "none":
        parts[UNDETECTED[0]], rest = UNDETECTED[1], rest - UNDETECTED[1]
    if further or abs(rest) >= 0.001:
        parts["further tattoos" if further else "chance"] = round(rest, 3)
    if ranked.conflicts:
        # A strong photo match loses nothing by them, but they are still named.
        own["evidence"]["conflicts"] = [each | {"points": 0.0} if lead.strong else each for each in ranked.conflicts]
        parts["conflicts"] = round(lead.conflicts, 3)
    return Candidate(
        rank=rank,
        subject=hit.tattoo.subject,
        collection=hit.tattoo.collection,
        score=round(score, 4),
        strength=strength,
        held=held,
        further=tuple(each | {"parts": each["evidence"]["parts"]} for each in map(_described, further)),
        **own,
    )


@cache
def held_for(reason: str) -> Message:
    return Message(f"search-held-{reason}")


def kind_of(ranked: Ranked) -> str | None:
    """The kind of evidence that gave most, photo matches apart. None if only places agree."""
    earned: dict[str, float] = {}
    for hit in (*ranked.lead.hits, *ranked.written):
        only_places = all(each["kind"] in ("place", "side") for each in hit.finding.evidence.get("agreed", ()))
        for part, points in hit.finding.parts.items():
            if part in KIND_OF_PART and not (part == "entered description" and only_places):
                earned[KIND_OF_PART[part]] = earned.get(KIND_OF_PART[part], 0) + points
    return max(earned, key=earned.__getitem__, default=None)


@dataclass(frozen=True)
class Standards:
    """The thresholds of one search."""

    photos: Grader
    possible: dict[str, float]
    """By kind of evidence."""

    @classmethod
    def of(cls, corpus: Corpus, probe_tattoos: int) -> "Standards":
        tails = thresholds_without_photo(corpus).items()
        return cls(
            Grader.of(corpus, probe_tattoos), {kind: tail.at(POSSIBLE_RATE, corpus.size) for kind, tail in tails}
        )

    def with_photos(self, corpus: Corpus, probe_tattoos: int) -> "Standards":
        return replace(self, photos=Grader.of(corpus, probe_tattoos))

    def shown(self) -> dict[str, float]:
        levels = {"strong": self.photos.strong, "possible": self.photos.possible}
        levels |= {f"possible_{kind}": level for kind, level in self.possible.items()}
        return {name: round(level, 2) for name, level in levels.items()}

    def _grade(self, ranked: Ranked, best: float) -> tuple[Strength, tuple[str, ...]]:
        lead = ranked.lead
        if lead.strong:
            return "strong", ()
        grades = [self.photos.grade(hit.finding.pairing, hit.tattoo) for hit in lead.hits]
        held = tuple(dict.fromkeys(reason for grade in grades for reason in grade.held))
        if any(grade.strength == "possible" for grade in grades):
            return "possible", held
        points = lead.score
        if by_photos := sum(max(0, hit.finding.parts.get("photo", 0)) for hit in lead.hits):
            points = lead.written + lead.conflicts if lead.written is not None else points - by_photos
        if points < min(self.possible.values()):
            return "weak", held
        kind = kind_of(ranked)
        if points < self.possible[kind or "words"]:
            return "weak", held
        if kind is None:
            return "weak", (*held, held_for("places"))
        if lead.score < best - FAR_BEHIND:
            return "weak", (*held, held_for("far-behind"))
        return "possible", held

    def candidates(self, found: Sequence[Ranked], ruled_out: Collection[int] = ()) -> list[Candidate]:
        """`found` is in order. The subjects that are `ruled_out` for this probe put no other behind them."""
        best = next((each.lead.score for each in found if each.lead.subject_id not in ruled_out), 0.0)
        return [candidate(rank, each, *self._grade(each, best)) for rank, each in enumerate(found, 1)]
