"""The default search: evidence to channels, leads to candidates, and what may be said of them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from inkmatch.cells import reading, terms
from inkmatch.ink.quality import ADEQUATE
from inkmatch.intake.probes import Evidence
from inkmatch.records import Notes, Particulars
from inkmatch.search import described, extractors, fusion, origins, results
from inkmatch.search.candidates import Ranked, Standards
from inkmatch.search.channel import Channel
from inkmatch.search.corpus import Corpus
from inkmatch.search.linkage import conflicts
from inkmatch.search.linkage.conflicts import People
from inkmatch.search.location import LocationChannel
from inkmatch.search.photo import PhotoChannel, ProbeTattoo, probe_tattoos
from inkmatch.search.results import SearchedTattoo, SearchResult
from inkmatch.search.sketch import FaceChannel, SketchChannel
from inkmatch.search.words import WordsEvidence

MOST_WRITTEN = 100
"""The tattoos that are taken from one probe's text."""


def written_tattoos(given: Notes) -> list[Notes]:
    """The tattoos of a probe's text. A location or lettering that is given beside it outranks what is read."""
    found = reading.read(given.description)[:MOST_WRITTEN]
    if given.lettering and len(found) == 1:
        found = [replace(found[0], lettering=given.lettering)]
    elif given.lettering:
        found.append(Notes(lettering=given.lettering))
    if not given.regions:
        return found
    placed = {"location": given.location, "regions": given.regions}
    return [each if each.regions and len(found) > 1 else replace(each, **placed) for each in found]  # type: ignore[arg-type]


@dataclass
class Query:
    """One probe, ready to be searched with."""

    tattoos: list[ProbeTattoo] = field(default_factory=list)
    channels: list[Channel] = field(default_factory=list)
    written: list[Notes] = field(default_factory=list)
    person: People | None = None
    """The sex, age and dates of its wearer."""

    def add_photos(self, tattoos: list[ProbeTattoo]) -> None:
        self.tattoos = tattoos
        vectors = np.stack([each.vector for each in tattoos])
        self.channels += [PhotoChannel(tattoos), described.DescribedChannel(vectors)]

    def add_written(self, tattoos: Sequence[Notes], regions: int) -> None:
        """Last. A bare place beside a photo or sketch weighs that picture's pairs, and is no tattoo of its own."""
        if any(map(terms.is_described, tattoos)) or (tattoos and not self.channels):
            self.written = list(tattoos)
            return
        for each in tattoos:
            regions |= each.regions
        if regions:
            self.channels.append(LocationChannel(regions, alone=not self.channels))

    @classmethod
    def of(cls, evidence: Evidence) -> "Query":
        query = cls(person=People.of([evidence.particulars]) if evidence.particulars != Particulars() else None)
        if evidence.photos:
            query.add_photos(list(probe_tattoos(evidence)))
        if evidence.sketch:
            query.channels.append(SketchChannel(evidence.sketch))
        if evidence.face_sketch:
            query.channels.append(FaceChannel(evidence.face_sketch))
        query.add_written(written_tattoos(evidence.notes), evidence.notes.regions)
        return query


def photo_notes(tattoos: Sequence[ProbeTattoo], strong: bool) -> list[str]:
    adequate = any(each.quality.score >= ADEQUATE and each.box_source != "none" for each in tattoos)
    verdict = results.NO_STRONG if adequate else results.POOR_PHOTO if tattoos else results.NO_PHOTO
    notes: list[str] = [results.SAME_DESIGN if strong else verdict]
    if any(each.box_source == "none" for each in tattoos):
        notes.append(results.SEARCHED_WHOLE)
    return [*notes, results.LEADS_ONLY]


def _unread(corpus: Corpus, queries: Sequence[Query]) -> tuple[dict[str, int], dict[str, str]]:
    """For each pass that this search relies on, the tattoos that it has not reached, and its model."""
    unread, models = {}, {}
    if corpus.has_pictures and any(notes.lettering for query in queries for notes in query.written):
        reader = extractors.read_lettering()
        unread["lettering"], models["lettering"] = corpus.lacking(reader), reader.made_by
    if any(query.tattoos for query in queries) and (left := len(described.unembedded(corpus))) > described.READ_AT_ONCE:
        unread["words"] = left
    if any(query.written for query in queries):
        models["words"] = extractors.descriptions().made_by if corpus.has_pictures else terms.origin()
    return unread, models


def ranked(
    corpus: Corpus, queries: Sequence[Query], top: int, standards: Standards, person: People | None = None
) -> list[Ranked]:
    person = person or next((query.person for query in queries if query.person), None)
    written = [(number, notes) for number, query in enumerate(queries) for notes in query.written]
    words = WordsEvidence(corpus, written, person) if written else None
    leads = fusion.rank(corpus, [query.channels for query in queries], top, standards.photos.is_strong, words, person)
    named: Sequence[list[dict[str, object]]] = [[]] * len(leads)
    if person:
        theirs = corpus.written.people([lead.subject_id for lead in leads])
        named = conflicts.named(person[np.zeros(len(leads), np.int64)], theirs)
    return [
        Ranked(lead, words.hits(lead.subject_id) if words and lead.written is not None else (), found)
        for lead, found in zip(leads, named, strict=True)
    ]


def search(
    corpus: Corpus, queries: Sequence[Query], top: int, person: People | None = None, ruled_out: Collection[int] = ()
) -> SearchResult:
    """`person` outranks the queries' own. `ruled_out` are subjects that the probe is not; they are still listed."""
    tattoos = [tattoo for query in queries for tattoo in query.tattoos]
    standards = Standards.of(corpus, len(tattoos))
    candidates = standards.candidates(ranked(corpus, queries, top, standards, person), ruled_out)
    unread, models = _unread(corpus, queries)
    notes = photo_notes(tattoos, any(each.strength == "strong" for each in candidates))
    if not candidates:
        notes[0] = results.NOTHING_SEARCHED
    if any(unread.values()):
        notes.append(results.PARTLY_READ)
    return SearchResult(
        candidates=tuple(candidates),
        notes=tuple(notes),
        probe_tattoos=tuple(
            SearchedTattoo(number, each.photo, each.box, each.box_source, each.quality, each.page)
            for number, query in enumerate(queries)
            for each in query.tattoos
        ),
        tattoos_searched=corpus.size,
        method="default",
        models=origins.in_place() | models,
        thresholds=standards.shown(),
        unread=unread,
    )
