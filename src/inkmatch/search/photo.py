"""Photos as evidence: vectors shortlist, and local detail verifies."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from inkmatch.ink import appearance
from inkmatch.ink.describe import Detail, describe
from inkmatch.ink.detect import detect
from inkmatch.ink.picture import Picture
from inkmatch.intake.probes import Evidence
from inkmatch.models.siglip import Siglip
from inkmatch.records import Array, Box, BoxSource, Quality, Tattoo
from inkmatch.search import extractors
from inkmatch.search.channel import Channel, Finding, Pairing
from inkmatch.search.corpus import Corpus
from inkmatch.search.sample import Sample
from inkmatch.search.verify import Verification, verify

VIEWS_A_SUBJECT = 3
"""The most tattoos of one subject that are verified for one tattoo of the probe."""
FURTHER_PHOTOS = 0.5
"""The weight of the mean of what a subject earns from the probe's other photos, beside its best."""


@dataclass(frozen=True)
class ProbeTattoo:
    photo: int
    box: Box
    box_source: BoxSource
    quality: Quality
    vector: Array
    """Raw, as it would be stored."""
    detail: Callable[[], Detail]
    page: int | None = None

    @cached_property
    def whitened(self) -> Array:
        return appearance.whitened(self.vector.astype(np.float32))

    @cached_property
    def sample(self) -> Sample:
        return Sample(self.detail())

    def against(self, detail: Detail, similarity: float) -> Pairing:
        verification = verify(self.sample, Sample(detail), similarity, self.quality.score < 0.75)
        return Pairing(self.photo, self.page, self.box, (self.sample.detail.box, detail.box), verification)


def boxes(picture: Picture, given: Sequence[Box], cropped: bool) -> list[tuple[Box, BoxSource]]:
    """The tattoos of a photo: as given, as detected or, failing both, the whole photo."""
    if given or cropped:
        return [(box, "given") for box in given or [picture.frame]]
    return [(found.box, "detected") for found in detect(picture)] or [(picture.frame, "none")]


def probe_tattoos(evidence: Evidence) -> Iterator[ProbeTattoo]:
    Siglip.load().graphs["image"].prepare()
    for number, file in enumerate(evidence.photos):
        for page in file.pages():
            picture = file.picture(page)
            given = [file.box_in(picture, box) for box in evidence.boxes[number]]
            for box, source in boxes(picture, given, evidence.cropped):
                described = describe(picture, box)
                yield ProbeTattoo(number, box, source, described.quality, described.vector, described.detail, page)


def finding(pairing: Pairing, bonus: float = 0) -> Finding:
    found = pairing.verification
    evidence = {
        "appearance": round(found.appearance, 3),
        "matched_points": len(found.matches),
        "ink_agreement": round(found.agreement, 3),
        "mirrored": found.mirrored,
    }
    return Finding({"photo": found.score + bonus}, evidence, pairing)


class PhotoChannel(Channel):
    def __init__(self, tattoos: Sequence[ProbeTattoo]) -> None:
        self.tattoos = tattoos
        self._listed: set[tuple[int, int]] = set()
        """Pairs of a probe tattoo's place and a gallery tattoo's id."""
        self._similarities: dict[int, Array] = {}
        self._verified: dict[tuple[int, int], Pairing] = {}

    def shortlist(self, corpus: Corpus, subjects: int) -> list[int]:
        for place, tattoo in enumerate(self.tattoos):
            views: Counter[int] = Counter()
            for record in corpus.records(corpus.nearest("appearance", tattoo.whitened, subjects)):
                views[record.subject_id] += 1
                if views[record.subject_id] <= VIEWS_A_SUBJECT:
                    self._listed.add((place, record.id))
        return sorted({tattoo for _, tattoo in self._listed})

    def _pairing(self, place: int, tattoo: int) -> Pairing:
        if verified := self._verified.get((place, tattoo)):
            return verified
        probe, rough = self.tattoos[place], Verification(float(self._similarities[tattoo][place]))
        return Pairing(probe.photo, probe.page, probe.box, (probe.box, probe.box), rough)

    def examine(self, corpus: Corpus, tattoos: Mapping[int, Tattoo]) -> dict[int, Finding]:
        ids, rows = corpus.vectors("appearance", [each for each in tattoos if each not in self._similarities])
        # Rounding keeps a pair's score the same whichever other rows shared its matrix product.
        queries = np.stack([tattoo.whitened for tattoo in self.tattoos])
        self._similarities |= {each: (queries @ row).round(4) for each, row in zip(ids, rows, strict=True)}
        best: dict[int, Pairing] = {}
        by_photo: dict[int, dict[int, float]] = defaultdict(dict)
        for tattoo in (each for each in tattoos if each in self._similarities):
            pairings = [self._pairing(place, tattoo) for place in range(len(self.tattoos))]
            best[tattoo] = max(pairings, key=lambda pairing: pairing.verification.score)
            scores = by_photo[tattoos[tattoo].subject_id]
            for pairing in pairings:
                scores[pairing.photo] = max(scores.get(pairing.photo, 0), pairing.verification.score)
        findings = {}
        for tattoo, pairing in best.items():
            others = [s for photo, s in by_photo[tattoos[tattoo].subject_id].items() if photo != pairing.photo]
            findings[tattoo] = finding(pairing, FURTHER_PHOTOS * sum(others) / max(1, len(others)))
        return findings

    def look_closer(self, corpus: Corpus, leading: Sequence[int]) -> bool:
        likeliest = {(int(self._similarities[t].argmax()), t) for t in leading if t in self._similarities}
        wanted = sorted(p for p in (self._listed | likeliest) - set(self._verified) if p[1] in self._similarities)
        details = corpus.features(extractors.core(), {tattoo for _, tattoo in wanted}, "detail")

        for place, tattoo in (pair for pair in wanted if pair[1] in details):
            similarity, detail = float(self._similarities[tattoo][place]), Detail.from_bytes(details[tattoo])
            self._verified[place, tattoo] = self.tattoos[place].against(detail, similarity)
        return bool(details)
