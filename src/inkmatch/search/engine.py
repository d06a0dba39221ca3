"""The default search: evidence to channels, leads to candidates, and what may be said of them."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from inkmatch.ink.quality import ADEQUATE
from inkmatch.intake.probes import Evidence
from inkmatch.models.siglip import Siglip
from inkmatch.records import Array, Strength
from inkmatch.search import extractors, fusion, lettering, results, strength
from inkmatch.search.channel import Channel
from inkmatch.search.corpus import Corpus
from inkmatch.search.grading import Grader, geometry
from inkmatch.search.location import LocationChannel
from inkmatch.search.photo import PhotoChannel, ProbeTattoo, probe_tattoos
from inkmatch.search.results import Candidate, SearchedTattoo, SearchResult
from inkmatch.search.sketch import FaceChannel, SketchChannel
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


def _graded(rank: int, lead: fusion.Lead, grader: Grader, possible_without_photo: float) -> Candidate:
    grades = [grader.grade(hit.finding.pairing, hit.tattoo) for hit in lead.hits]
    strengths = {grade.strength for grade in grades}
    if "strong" in strengths:
        return candidate(rank, lead, "strong")
    others = [points for hit in lead.hits for name, points in hit.finding.parts.items() if name != "photo"]
    by_words = sum(others) >= possible_without_photo * max(1, len(others)) ** 0.5
    found = candidate(rank, lead, "possible" if "possible" in strengths or by_words else "weak")
    return replace(found, held=tuple(dict.fromkeys(reason for grade in grades for reason in grade.held)))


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
        *geometry(pairing),
        tuple({"probe": other.probe, "tattoo": other.tattoo.id, "parts": _parts(other)} for other in further),
    )


def photo_notes(tattoos: Sequence[ProbeTattoo], strong: bool) -> list[str]:
    adequate = any(each.quality.score >= ADEQUATE and each.box_source != "none" for each in tattoos)
    verdict = results.NO_STRONG if adequate else results.POOR_PHOTO if tattoos else results.NO_PHOTO
    whole = [results.SEARCHED_WHOLE] * any(each.box_source == "none" for each in tattoos)
    return [results.SAME_DESIGN if strong else verdict, *whole, results.LEADS_ONLY]


def search(corpus: Corpus, queries: Sequence[Query], top: int) -> SearchResult:
    tattoos = [tattoo for query in queries for tattoo in query.tattoos]
    grader = Grader.of(corpus, len(tattoos))
    leads = fusion.rank(corpus, [query.channels for query in queries], top, grader.is_strong)
    candidates = tuple(
        _graded(rank, lead, grader, strength.possible_without_photo(corpus.size)) for rank, lead in enumerate(leads, 1)
    )
    passes = {extractor.kinds[0]: extractor for query in queries for extractor in query.passes}
    unread = {kind: corpus.lacking(extractor) for kind, extractor in passes.items()}
    notes = photo_notes(tattoos, any(each.strength == "strong" for each in candidates))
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
        {"strong": round(grader.strong, 2), "possible": round(grader.possible, 2)},
        unread,
    )
