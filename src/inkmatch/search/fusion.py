"""Adds up the channels' findings, tattoo by tattoo and then subject by subject."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np

from inkmatch.records import Tattoo
from inkmatch.search.channel import Channel, Finding, Pairing
from inkmatch.search.corpus import Corpus
from inkmatch.search.linkage import conflicts
from inkmatch.search.linkage.conflicts import People

FIRST_LOOK, SECOND_LOOK = 20, 60
"""Subjects verified; the second number only if the first gave no strong lead."""
UNDETECTED = ("no tattoo detected", -20.0)
"""Puts a photo without a tattoo after all others in a search by words or sketch."""
BY_CHANCE = 1.0
"""What each further tattoo of a probe must earn before it adds anything."""
_OWN = "photo against description"


@dataclass(frozen=True)
class Hit:
    """All that is said of one gallery tattoo, for one tattoo of the probe."""

    probe: int
    tattoo: Tattoo
    finding: Finding

    @property
    def points(self) -> float:
        return sum(self.finding.parts.values())


@dataclass(frozen=True)
class Lead:
    """A subject, with its best hit first."""

    hits: tuple[Hit, ...]
    """By photos, sketches and the other channels."""
    written: float | None = None
    """The points of the probe's words against the whole subject, if it has any."""
    conflicts: float = 0
    strong: bool = False
    subject: str = ""
    subject_id: int = 0

    @property
    def by_channels(self) -> float:
        return sum(hit.points for hit in self.hits) - BY_CHANCE * max(0, len(self.hits) - 1)

    @property
    def score(self) -> float:
        if self.strong:
            return self.by_channels + max(0, self.written or 0)
        if self.written is None or not self.hits:
            return self.by_channels + (self.written or 0) + self.conflicts
        # The subject's photos may show other tattoos, so they cost little; and having some must not lift it.
        return float(np.logaddexp(self.by_channels - BY_CHANCE, 0)) - math.log(2) + self.written + self.conflicts


class Words(Protocol):
    """Evidence that is weighed against a whole subject at once."""

    def shortlist(self, corpus: Corpus, subjects: int) -> list[int]: ...

    def scores(self, corpus: Corpus, tattoos: Mapping[int, Tattoo]) -> dict[int, float]:
        """By subject."""


IsStrong = Callable[[Pairing | None, Tattoo], bool]


def is_unseen(tattoo: Tattoo) -> bool:
    return tattoo.box_source == "none" and not (tattoo.notes.description or tattoo.notes.lettering)


def is_face(tattoo: Tattoo) -> bool:
    return bool(tattoo.photo and tattoo.photo.face)


def _merged(findings: Iterable[Finding]) -> Finding:
    """The best of each part."""
    parts: dict[str, float] = {}
    evidence: dict[str, Any] = {}
    pairing = None
    for finding in findings:
        if better := {name: points for name, points in finding.parts.items() if points > parts.get(name, -1e9)}:
            parts |= better
            evidence.update(finding.evidence)
        pairing = pairing or finding.pairing
    return Finding(parts, evidence, pairing)


def _hits(probe: int, records: list[Tattoo], findings: dict[int, list[Finding]], is_strong: IsStrong) -> list[Hit]:
    """One subject's hits. Its face, and rows that name no photo, speak for each of its photographed tattoos."""
    faces = [f for record in records if is_face(record) for f in findings.get(record.id, ())]
    written = [f for r in records if not r.photo for f in findings.get(r.id, ()) if _OWN not in f.parts]
    hits = []
    for record in (record for record in records if record.id in findings):
        shared = [] if is_face(record) else faces + (written if record.photo else [])
        finding = _merged(findings[record.id] + shared)
        if is_strong(finding.pairing, record):
            finding.parts.update({name: max(0.0, points) for name, points in finding.parts.items()})
        if is_unseen(record) and not finding.pairing and "sketch" in finding.parts:
            finding.parts.update([UNDETECTED])
        hits.append(Hit(probe, record, finding))
    return hits


def _paired(hits: list[Hit]) -> tuple[Hit, ...]:
    """Each tattoo of the probe takes the best tattoo of the subject that is still free."""
    taken: list[Hit] = []
    for hit in sorted(hits, key=lambda hit: (-hit.points, hit.tattoo.photo is None, hit.tattoo.id)):
        free = all(hit.probe != other.probe and hit.tattoo.id != other.tattoo.id for other in taken)
        if free and (not taken or hit.points > BY_CHANCE):
            taken.append(hit)
    return tuple(taken)


def _ranked(
    corpus: Corpus,
    probes: Sequence[Sequence[Channel]],
    pool: dict[int, Tattoo],
    is_strong: IsStrong,
    written: dict[int, float],
    costs: dict[int, float],
) -> list[Lead]:
    by_subject: dict[int, list[Tattoo]] = defaultdict(list)
    for record in pool.values():
        by_subject[record.subject_id].append(record)
    hits: dict[int, list[Hit]] = defaultdict(list)
    for number, channels in enumerate(probes):
        findings: dict[int, list[Finding]] = defaultdict(list)
        for channel in channels:
            for tattoo, finding in channel.examine(corpus, pool).items():
                findings[tattoo].append(finding)
        for subject, records in by_subject.items() if findings else ():
            hits[subject] += _hits(number, records, findings, is_strong)
    leads = []
    for subject, records in by_subject.items():
        if (paired := _paired(hits[subject])) or subject in written:
            strong = any(is_strong(hit.finding.pairing, hit.tattoo) for hit in paired)
            leads.append(
                Lead(
                    hits=paired,
                    written=written.get(subject),
                    conflicts=0 if strong else costs.get(subject, 0),
                    strong=strong,
                    subject=records[0].subject,
                    subject_id=subject,
                )
            )
    return sorted(leads, key=order)


def order(lead: Lead) -> tuple[float, int, str]:
    """Many records have the same words. They tie after rounding, and the oldest leads, as in a cross-match."""
    if lead.written is None:
        return -lead.score, 0, lead.subject
    return -round(lead.score, 3), lead.subject_id, lead.subject


def rank(
    corpus: Corpus,
    probes: Sequence[Sequence[Channel]],
    top: int,
    is_strong: IsStrong,
    words: Words | None = None,
    person: People | None = None,
) -> list[Lead]:
    """The best subjects for a probe of one or more tattoos, each with its channels."""
    channels = [channel for channels in probes for channel in channels]
    sources: list[Channel | Words] = [*channels, words] if words else [*channels]
    leads: list[Lead] = []
    for depth in sorted({max(top, FIRST_LOOK), max(top, SECOND_LOOK)}):
        pool = corpus.with_siblings({tattoo for source in sources for tattoo in source.shortlist(corpus, depth)})
        written = words.scores(corpus, pool) if words else {}
        costs = _costs(corpus, person, pool) if person else {}
        leads = _ranked(corpus, probes, pool, is_strong, written, costs)
        # A conflict must not keep a photo from being looked at closely.
        likeliest = sorted(leads, key=lambda lead: lead.conflicts - lead.score)[:depth]
        leading = [hit.tattoo.id for lead in likeliest for hit in lead.hits]
        if not sum(channel.look_closer(corpus, leading) for channel in channels):
            break
        leads = _ranked(corpus, probes, pool, is_strong, written, costs)
        if any(lead.strong for lead in leads):
            break
    return leads[:top]


def _costs(corpus: Corpus, person: People, pool: Mapping[int, Tattoo]) -> dict[int, float]:
    subjects = list({tattoo.subject_id for tattoo in pool.values()})
    return dict(zip(subjects, conflicts.points(person, corpus.written.people(subjects))[0].tolist(), strict=True))
