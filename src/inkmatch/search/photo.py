"""Photos as evidence: vectors shortlist, and local detail verifies."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np

from inkmatch.ink import appearance
from inkmatch.ink import tattoos as ink_tattoos
from inkmatch.ink.closeup import CloseUp
from inkmatch.ink.describe import Detail
from inkmatch.ink.picture import Picture
from inkmatch.intake.probes import Evidence
from inkmatch.models.siglip import Siglip
from inkmatch.records import Array, Box, BoxSource, Quality, Tattoo
from inkmatch.search import extractors, overlays
from inkmatch.search.channel import Channel, Finding, Pairing
from inkmatch.search.corpus import Corpus
from inkmatch.search.sample import Sample
from inkmatch.search.verify import Verification, verify

VIEWS_A_SUBJECT = 3
"""The most tattoos of one subject that are verified for one tattoo of the probe."""
FURTHER_PHOTOS = 0.5
"""The weight of the mean of what a subject earns from the probe's other photos, beside its best."""
POOR_PROBE = 0.75
"""Under this quality a probe has few keypoints."""
RECURRING, SAME_PRINT = 2, 0.6
"""A print recurs if so many subjects have it besides the probe, with that share of their matches in common."""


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
    close_up: Callable[[], CloseUp | None] = lambda: None

    @cached_property
    def whitened(self) -> Array:
        return appearance.whitened(self.vector.astype(np.float32))

    @cached_property
    def sample(self) -> Sample:
        return Sample(self.detail(), self.close_up, boxed=self.box_source != "none")

    def against_each(self, others: Sequence[Sample], similarities: Sequence[float]) -> list[Pairing]:
        verifications = verify(self.sample, others, similarities, poor=self.quality.score < POOR_PROBE)
        return [
            Pairing(self.photo, self.page, self.box, (self.sample.detail.box, other.detail.box), verification)
            for other, verification in zip(others, verifications, strict=True)
        ]

    def against(self, other: Sample, similarity: float) -> Pairing:
        return self.against_each([other], [similarity])[0]


def boxes(picture: Picture, given: Sequence[Box], cropped: bool) -> list[tuple[Box, BoxSource]]:
    """Where the tattoos of a photo are, for a caller that describes them in its own way."""
    if given or cropped:
        return [(box, "given") for box in given or [picture.frame]]
    return [(found.box, found.source) for found in ink_tattoos.find(picture)]


def probe_tattoos(evidence: Evidence) -> Iterator[ProbeTattoo]:
    Siglip.load().graphs["image"].prepare()
    for number, file in enumerate(evidence.photos):
        for page in file.pages():
            picture = file.picture(page)
            found = ink_tattoos.find(
                picture, [file.box_in(picture, box) for box in evidence.boxes[number]], evidence.cropped
            )
            if found[0].source == "none":
                found += ink_tattoos.designs(picture)
            for each in found:
                yield ProbeTattoo(
                    photo=number,
                    box=each.box,
                    box_source=each.source,
                    quality=each.description.quality,
                    vector=each.description.vector,
                    detail=each.description.detail,
                    page=page,
                    close_up=each.description.close_up,
                )


def _close_up(corpus: Corpus, tattoo: int) -> CloseUp | None:
    data = corpus.features(extractors.core(), [tattoo], "close-up").get(tattoo)
    return CloseUp.from_bytes(data) if data else None


def stored(corpus: Corpus, tattoo: Tattoo) -> ProbeTattoo | None:
    """An enrolled tattoo as a probe, from its stored features. None if it has no photo."""
    vector = corpus.features(extractors.core(), [tattoo.id], "vector").get(tattoo.id)
    detail = corpus.features(extractors.core(), [tattoo.id], "detail").get(tattoo.id)
    if not (vector and detail and tattoo.box and tattoo.box_source and tattoo.quality):
        return None
    return ProbeTattoo(
        photo=0,
        box=tattoo.box,
        box_source=tattoo.box_source,
        quality=tattoo.quality,
        vector=extractors.unpacked(vector),
        detail=partial(Detail.from_bytes, detail),
        close_up=partial(_close_up, corpus, tattoo.id),
    )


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
        samples = {
            record.id: Sample(
                Detail.from_bytes(details[record.id]),
                partial(_close_up, corpus, record.id),
                boxed=record.box_source != "none",
            )
            for record in corpus.records(details)
        }
        for place, probe in enumerate(self.tattoos):
            if ids := [tattoo for other, tattoo in wanted if other == place and tattoo in samples]:
                similarities = [float(self._similarities[tattoo][place]) for tattoo in ids]
                pairings = probe.against_each([samples[tattoo] for tattoo in ids], similarities)
                self._verified |= {(place, tattoo): pairing for tattoo, pairing in zip(ids, pairings, strict=True)}
        self._doubt_what_recurs(corpus)
        return bool(details)

    def _doubt_what_recurs(self, corpus: Corpus) -> None:
        """A print that the probe shares with several subjects, whose photos otherwise differ, belongs to the room.

        This is worked out in each search, so a subject that is erased no longer bears on it. Scores stay as they are.
        """
        prints = [
            (place, corpus.records([tattoo])[0].subject_id, matches)
            for (place, tattoo), pairing in self._verified.items()
            for matches in (pairing.verification.unchanged, pairing.verification.left_out)
            if matches is not None and len(matches)
        ]
        for key, pairing in self._verified.items():
            if (own := pairing.verification.unchanged) is None:
                continue
            sharing = {
                subject
                for place, subject, matches in prints
                if place == key[0] and overlays.share_in_common(own, matches) >= SAME_PRINT
            }
            if len(sharing) >= RECURRING:
                self._verified[key] = replace(pairing, verification=replace(pairing.verification, doubt="recurring"))
