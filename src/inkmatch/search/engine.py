"""The default search: evidence to channels, leads to candidates, and what may be said of them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from inkmatch.ink.quality import ADEQUATE
from inkmatch.intake.probes import Evidence
from inkmatch.models.siglip import Siglip
from inkmatch.records import Array, Strength, Tattoo
from inkmatch.search import extractors, fusion, lettering, results, strength
from inkmatch.search.channel import Channel, Pairing
from inkmatch.search.corpus import Corpus
from inkmatch.search.location import LocationChannel
from inkmatch.search.photo import PhotoChannel, ProbeTattoo, finding, probe_tattoos
from inkmatch.search.results import Candidate, Comparison, Match, SearchedTattoo, SearchResult
from inkmatch.search.sketch import FaceChannel, SketchChannel
from inkmatch.search.strength import Thresholds
from inkmatch.search.words import DescribedChannel, WordsChannel

MENTIONED_WEIGHT = 0.6
"""A capital letter in a description only suggests lettering."""
LOOK_WEIGHT = 0.6
"""SigLIP reads script that OCR cannot, but it also takes a word for a picture of the thing."""


@dataclass
class Query:
    """One tattoo of a probe, ready to be searched with."""

    tattoos: list[ProbeTattoo] = field(default_factory=list)
    channels: list[Channel] = field(default_factory=list)
    passes: list[extractors.Extractor] = field(default_factory=list)

    def add_photos(self, tattoos: list[ProbeTattoo]) -> None:
        self.tattoos = tattoos
        self.channels += [
            PhotoChannel(tattoos),
            DescribedChannel(np.stack([each.vector for each in tattoos])),
        ]

    def add_words(self, vectors: Array) -> None:
        self.channels.append(WordsChannel(vectors))
        self.passes.append(extractors.descriptions())

    def add_lettering(self, text: str, weight: float = 1) -> None:
        self.channels.append(lettering.LetteringChannel(text, weight))
        self.passes.append(extractors.read_lettering())

    def add_location(self, regions: int) -> None:
        """Last, since it must know whether it is alone."""
        self.channels.append(LocationChannel(regions, alone=not self.channels))

    @classmethod
    def of(cls, evidence: Evidence) -> "Query":
        query, notes = cls(), evidence.notes
        if evidence.photos:
            query.add_photos(list(probe_tattoos(evidence)))
        if evidence.sketch:
            query.channels.append(SketchChannel(evidence.sketch))
        if evidence.face_sketch:
            query.channels.append(FaceChannel(evidence.face_sketch))
        if notes.description:
            query.add_words(Siglip.load().texts(notes.description))
        if notes.lettering:
            query.add_lettering(notes.lettering)
            look = Siglip.load().texts(f'a tattoo with the text "{notes.lettering[:200]}"')
            query.channels.append(WordsChannel(look, "look of the lettering", LOOK_WEIGHT, entered=False))
        if mentioned := lettering.mentioned(notes.description):
            query.add_lettering(mentioned, MENTIONED_WEIGHT)
        if notes.regions:
            query.add_location(notes.regions)
        return query


@dataclass(frozen=True)
class Judge:
    """The thresholds of one search."""

    strong: float
    possible: float
    possible_without_photo: float

    @classmethod
    def of(cls, thresholds: Thresholds, tattoos: int, probe_tattoos: int) -> "Judge":
        comparisons = max(tattoos, strength.SMALLEST) * max(1, probe_tattoos)
        strong, possible = (thresholds.at(rate, comparisons) for rate in (strength.STRONG_RATE, strength.POSSIBLE_RATE))
        return cls(strong, possible, strength.possible_without_photo(tattoos))

    def of_pair(self, pairing: Pairing | None, detected: bool) -> Strength:
        if pairing and detected and pairing.verification.telling and pairing.verification.score >= self.strong:
            return "strong"
        return "possible" if pairing and pairing.verification.score >= self.possible else "weak"

    def is_strong(self, pairing: Pairing | None, tattoo: Tattoo) -> bool:
        return self.of_pair(pairing, tattoo.box_source != "none") == "strong"

    def of_lead(self, lead: fusion.Lead) -> Strength:
        grades = {self.of_pair(hit.finding.pairing, hit.tattoo.box_source != "none") for hit in lead.hits}
        others = [points for hit in lead.hits for name, points in hit.finding.parts.items() if name != "photo"]
        if "strong" in grades:
            return "strong"
        by_words = sum(others) >= self.possible_without_photo * max(1, len(others)) ** 0.5
        return "possible" if "possible" in grades or by_words else "weak"


def _geometry(pairing: Pairing | None) -> tuple[tuple[Match, ...], dict[str, Any] | None]:
    if not pairing or not pairing.verification.warp:
        return (), None
    found, (ours, theirs) = pairing.verification.matches, pairing.frames
    points = np.column_stack([ours.locate(found[:, :2]), theirs.locate(found[:, 2:4])]).round(1)
    matches = tuple(map(tuple, np.column_stack([points, found[:, 4].round(2)]).tolist()))
    return matches, {
        "frames": pairing.frames,
        "warp": pairing.verification.warp.coefficients.round(5).tolist(),
    }


def _parts(hit: fusion.Hit) -> dict[str, float]:
    return {name: round(points, 3) for name, points in hit.finding.parts.items()}


def candidate(rank: int, lead: fusion.Lead, grade: Strength) -> Candidate:
    hit, *further = lead.hits
    tattoo, pairing, parts = hit.tattoo, hit.finding.pairing, _parts(hit)
    if further:
        parts["further tattoos"] = round(lead.score - hit.points, 3)
    return Candidate(
        rank,
        tattoo.subject,
        tattoo.photo.name if tattoo.photo else None,
        tattoo.box,
        round(lead.score, 4),
        grade,
        {**hit.finding.evidence, "parts": parts},
        tattoo.collection,
        tattoo.id,
        tattoo.box_source != "none",
        hit.probe,
        pairing.photo if pairing else None,
        pairing.page if pairing else None,
        pairing.box if pairing else None,
        *_geometry(pairing),
        tuple({"probe": other.probe, "tattoo": other.tattoo.id, "parts": _parts(other)} for other in further),
    )


def _notes(tattoos: Sequence[ProbeTattoo], strong: bool) -> list[str]:
    adequate = any(each.quality.score >= ADEQUATE and each.box_source != "none" for each in tattoos)
    verdict = results.NO_STRONG if adequate else results.POOR_PHOTO if tattoos else results.NO_PHOTO
    whole = [results.SEARCHED_WHOLE] * any(each.box_source == "none" for each in tattoos)
    return [results.SAME_DESIGN if strong else verdict, *whole, results.LEADS_ONLY]


def thresholds_of(corpus: Corpus) -> Thresholds:
    """The gallery's own, if it was calibrated on the features that it has now."""
    own = corpus.store.db.setting("thresholds")
    return Thresholds(*own["tail"]) if own and own["origin"] == extractors.core().made_by else Thresholds.shipped()


def search(corpus: Corpus, queries: Sequence[Query], top: int) -> SearchResult:
    tattoos = [tattoo for query in queries for tattoo in query.tattoos]
    judge = Judge.of(thresholds_of(corpus), corpus.size, len(tattoos))
    leads = fusion.rank(corpus, [query.channels for query in queries], top, judge.is_strong)
    candidates = tuple(candidate(rank, lead, judge.of_lead(lead)) for rank, lead in enumerate(leads, 1))
    passes = {extractor.kinds[0]: extractor for query in queries for extractor in query.passes}
    unread = {kind: corpus.lacking(extractor) for kind, extractor in passes.items()}
    notes = _notes(tattoos, any(each.strength == "strong" for each in candidates))
    notes[: not candidates] = [results.NOTHING_SEARCHED] * (not candidates)
    return SearchResult(
        candidates,
        (*notes, *[results.PARTLY_READ] * any(unread.values())),
        tuple(
            SearchedTattoo(number, each.photo, each.box, each.box_source, each.quality)
            for number, query in enumerate(queries)
            for each in query.tattoos
        ),
        corpus.size,
        "default",
        {"photo": extractors.core().made_by, **{kind: each.made_by for kind, each in passes.items()}},
        {"strong": round(judge.strong, 2), "possible": round(judge.possible, 2)},
        unread,
    )


def compare(first: Evidence, second: Evidence) -> Comparison:
    """The best pair of tattoos in two photos, judged as in a small gallery."""
    ours, theirs = (list(probe_tattoos(evidence)) for evidence in (first, second))
    pairs = ((a.against(b.detail(), round(float(a.whitened @ b.whitened), 4)), a, b) for a in ours for b in theirs)
    pairing, one, other = max(pairs, key=lambda pair: pair[0].verification.score)
    grade = Judge.of(Thresholds.shipped(), len(theirs), len(ours)).of_pair(pairing, other.box_source != "none")
    poorer = min((one, other), key=lambda each: (each.box_source != "none", each.quality.score))
    (matches, alignment), notes = _geometry(pairing), tuple(_notes([poorer], grade == "strong"))
    score = round(pairing.verification.score, 4)
    return Comparison(
        score,
        grade,
        matches,
        dict(finding(pairing).evidence),
        (one.box, other.box),
        (one.page, other.page),
        alignment,
        notes,
    )
