"""Adds up the channels' findings, tattoo by tattoo and then subject by subject."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from inkmatch.records import Tattoo
from inkmatch.search.channel import Channel, Finding, Pairing
from inkmatch.search.corpus import Corpus

FIRST_LOOK, SECOND_LOOK = 20, 60
"""Subjects verified; the second number only if the first gave no strong lead."""
UNDETECTED = ("no tattoo detected", -20.0)
"""Puts a photo without a tattoo after all others in a search by words or sketch."""
BY_CHANCE = 1.0
"""What each further tattoo of a probe must earn before it adds anything."""
_BY_LOOKS = {"description", "sketch", "look of the lettering"}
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

    @property
    def score(self) -> float:
        return self.hits[0].points + sum(hit.points - BY_CHANCE for hit in self.hits[1:])


IsStrong = Callable[[Pairing | None, Tattoo], bool]


def _is_face(tattoo: Tattoo) -> bool:
    return bool(tattoo.photo and tattoo.photo.face)


def _merged(findings: Iterable[Finding]) -> Finding:
    """The best of each part."""
    parts: dict[str, float] = {}
    evidence: dict[str, float | str] = {}
    pairing = None
    for finding in findings:
        if better := {name: points for name, points in finding.parts.items() if points > parts.get(name, -1e9)}:
            parts |= better
            evidence.update(finding.evidence)
        pairing = pairing or finding.pairing
    return Finding(parts, evidence, pairing)


def _hits(probe: int, records: list[Tattoo], findings: dict[int, list[Finding]], is_strong: IsStrong) -> list[Hit]:
    """One subject's hits. Its face, and rows that name no photo, speak for each of its photographed tattoos."""
    faces = [f for record in records if _is_face(record) for f in findings.get(record.id, ())]
    written = [f for r in records if not r.photo for f in findings.get(r.id, ()) if _OWN not in f.parts]
    hits = []
    for record in (record for record in records if record.id in findings):
        shared = [] if _is_face(record) else faces + (written if record.photo else [])
        finding = _merged(findings[record.id] + shared)
        if is_strong(finding.pairing, record):
            finding.parts.update({name: max(0.0, points) for name, points in finding.parts.items()})
        unseen = record.box_source == "none" and not (record.notes.description or record.notes.lettering)
        if unseen and not finding.pairing and _BY_LOOKS.intersection(finding.parts):
            finding.parts.update([UNDETECTED])
        hits.append(Hit(probe, record, finding))
    return hits


def _lead(hits: list[Hit]) -> Lead:
    """Each tattoo of the probe takes the best tattoo of the subject that is still free."""
    taken: list[Hit] = []
    for hit in sorted(hits, key=lambda hit: (-hit.points, hit.tattoo.photo is None, hit.tattoo.id)):
        free = all(hit.probe != other.probe and hit.tattoo.id != other.tattoo.id for other in taken)
        if free and (not taken or hit.points > BY_CHANCE):
            taken.append(hit)
    return Lead(tuple(taken))


def _ranked(
    corpus: Corpus, probes: Sequence[Sequence[Channel]], pool: dict[int, Tattoo], is_strong: IsStrong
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
        for subject, records in by_subject.items():
            hits[subject] += _hits(number, records, findings, is_strong)
    leads = [_lead(found) for found in hits.values() if found]
    return sorted(leads, key=lambda lead: (-lead.score, lead.hits[0].tattoo.subject))


def rank(corpus: Corpus, probes: Sequence[Sequence[Channel]], top: int, is_strong: IsStrong) -> list[Lead]:
    """The best subjects for a probe of one or more tattoos, each with its channels."""
    channels = [channel for channels in probes for channel in channels]
    leads: list[Lead] = []
    for depth in sorted({max(top, FIRST_LOOK), max(top, SECOND_LOOK)}):
        pool = corpus.with_siblings({t for channel in channels for t in channel.shortlist(corpus, depth)})
        leads = _ranked(corpus, probes, pool, is_strong)
        leading = [hit.tattoo.id for lead in leads[:depth] for hit in lead.hits]
        if not sum(channel.look_closer(corpus, leading) for channel in channels):
            break
        leads = _ranked(corpus, probes, pool, is_strong)
        if any(is_strong(hit.finding.pairing, hit.tattoo) for lead in leads for hit in lead.hits):
            break
    return leads[:top]
