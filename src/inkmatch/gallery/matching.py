"""The candidates of many subjects in one collection: by words all at once, and by photos a block at a time."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import sqlalchemy as sql

from inkmatch.cells import terms
from inkmatch.gallery import leads, stored_probes
from inkmatch.gallery.context import ERASED, Context
from inkmatch.messages import Message
from inkmatch.models.threads import in_parallel, small_matrices
from inkmatch.records import Filter, Progress, Tattoo
from inkmatch.search import engine, origins
from inkmatch.search.candidates import Ranked, Standards
from inkmatch.search.corpus import Corpus
from inkmatch.search.crossing import Crossing
from inkmatch.search.fusion import Lead
from inkmatch.search.results import Candidate
from inkmatch.store import audit, catalogue
from inkmatch.store.catalogue import rows_where
from inkmatch.store.database import chunks
from inkmatch.store.schema import decisions, subjects, tattoos

NEAR_A_LEAD, MOST_NEAR = 3.0, 200
"""The points by which a pair may score lower from the other side, since rarity is then counted among other records."""
FEW = 20
"""More subjects than this share something with nearly every record."""
FEWEST_FOR_ALL_PICTURES, MOST_PICTURES = 30, 200_000
"""Fewer probes are quicker through the index of pictures, and more pictures should not be held in memory."""
BLOCK = 40
"""Probes with photos. What they read is held until the block ends: at most about 200 MB."""
Searched = tuple[list[Tattoo], list[Ranked], Standards]
"""A subject's tattoos, its best candidates, and the standards that grade them."""
Wanted = Callable[[int, list[int]], bool]
"""Given a probe and its best subjects, says whether their pairs are of use."""


@dataclass(frozen=True)
class Pair:
    probe: Tattoo
    """The tattoo of the probe subject that found the candidate."""
    match: Tattoo
    candidate: Candidate

    @property
    def ends(self) -> tuple[int, int]:
        return self.probe.subject_id, self.match.subject_id


def ruled_out(context: Context, subject_ids: Sequence[int]) -> dict[int, set[int]]:
    """For each subject, those that a person has excluded or set aside for it."""
    found: dict[int, set[int]] = defaultdict(set)
    with context.store.db.reading() as connection:
        if connection.scalar(sql.select(decisions.c.id).limit(1)):
            for (one, other), decision in leads.decided(connection, subject_ids).items():
                if decision.state in ("excluded", "set-aside"):
                    found[one].add(other)
                    found[other].add(one)
    return found


def with_probe_tattoos(candidate: Candidate, own: Sequence[int]) -> Candidate:
    """Say which of the probe subject's tattoos each further pair has."""
    for pair in candidate.further:
        pair["probe_tattoo"] = own[pair["probe"]]
    return candidate


def _is_near(lead: Lead, least: float, standards: Standards) -> bool:
    """Two photos score much the same from either side, so they need less leeway than words."""
    by_photos = max((hit.finding.parts.get("photo", 0) for hit in lead.hits), default=0)
    return by_photos >= standards.photos.possible - 1 or max(lead.score - by_photos, lead.written or 0) >= least


class Matcher:
    """Searches one collection with other subjects' records."""

    def __init__(self, context: Context, against: str, open_only: bool = True) -> None:
        self._context = context
        self._corpus = Corpus(context.store, Filter(against), context.memory, open_only)
        self.standards = Standards.of(self._corpus, 0)

    @cached_property
    def _crossing(self) -> Crossing:
        return Crossing(self._corpus.fresh())

    def _split(self, ids: Sequence[int]) -> tuple[list[int], list[int]]:
        """The subjects that are scored together, and those that are searched for one by one."""
        if self._corpus.has_pictures and (len(ids) < FEWEST_FOR_ALL_PICTURES or self._corpus.size > MOST_PICTURES):
            return [], list(ids)
        query = sql.select(tattoos.c.subject_id).where(tattoos.c.photo_id.is_not(None))
        with self._context.store.db.reading() as connection:
            pictured = {row[0] for row in rows_where(connection, query, tattoos.c.subject_id, ids)}
        return [each for each in ids if each not in pictured], [each for each in ids if each in pictured]

    def _each_searched(self, ids: Sequence[int], top: int) -> Iterator[Searched]:
        """On every core. A block of probes shares what it reads of the gallery."""
        blocks = ((self._corpus.fresh(), block) for block in chunks(ids, BLOCK))
        probes = ((view, subject) for view, block in blocks for subject in block)
        return in_parallel(lambda probe: self._searched(*probe, top=top), probes)

    def _searched(self, view: Corpus, subject: int, top: int) -> Searched:
        own = stored_probes.queries(view, catalogue.of_subjects(view.store.db, [subject]).values())
        queries = [query for _, query in own]
        standards = self.standards.with_photos(view, sum(len(query.tattoos) for query in queries))
        found = engine.ranked(view, queries, top + 1, standards) if own else []
        return (
            [tattoo for tattoo, _ in own],
            [each for each in found if each.lead.subject_id != subject][:top],
            standards,
        )

    def _ranked(self, ids: Sequence[int], top: int, wanted: Wanted) -> Iterator[Searched]:
        together, alone = self._split(ids)
        with small_matrices():
            for own, found in self._crossing.ranked(together, top, wanted) if together else ():
                yield own, found, self.standards
            for subject, (own, found, standards) in zip(alone, self._each_searched(alone, top), strict=True):
                if wanted(subject, [each.lead.subject_id for each in found]):
                    yield own, found, standards

    def pairs(self, ids: Sequence[int], top: int, progress: Progress, wanted: Wanted = lambda *_: True) -> list[Pair]:
        """Each subject's best candidates. They are logged as its search."""
        pairs, task, passed_over = [], Message("search-cross-matching"), ruled_out(self._context, ids)
        searches: dict[int, list[int]] = {}
        for own, found, standards in self._ranked(ids, top, wanted):
            if found:
                subject, numbers = own[0].subject_id, [tattoo.id for tattoo in own]
                searches[subject] = [each.lead.subject_id for each in found]
                for ranked, candidate in zip(
                    found, standards.candidates(found, passed_over.get(subject, ())), strict=True
                ):
                    pairs.append(
                        Pair(
                            own[candidate.probe],
                            ranked.tattoo(candidate.tattoo),
                            with_probe_tattoos(candidate, numbers),
                        )
                    )
                progress(task, min(len(searches), len(ids) - 1), len(ids))
        progress(task, len(ids), len(ids))
        self._log(searches)
        return pairs

    def reaching(self, ids: Sequence[int], standards: Standards) -> set[int]:
        """The subjects that may find one of these as a lead, by those `standards`. Nothing is shown of them."""
        least, most = min(standards.possible.values()) - NEAR_A_LEAD, MOST_NEAR
        together, alone = self._split(ids)
        with small_matrices():
            near = together if len(together) <= FEW else ()
            found = Crossing(self._corpus.fresh(), near).reaching(together, least, most) if together else set()
            for _, ranked, _ in self._each_searched(alone, min(most, 20)):
                found |= {each.lead.subject_id for each in ranked if _is_near(each.lead, least, standards)}
        return found

    def _log(self, searches: dict[int, list[int]]) -> None:
        if not searches:
            return
        context = self._context
        common: dict[str, object] = {"method": "crossmatch", "models": origins.in_place() | {"words": terms.origin()}}
        if context.caller.account:
            common["actor_id"] = context.caller.account
        with context.store.db.writing() as connection:
            named = {*searches, *(each for found in searches.values() for each in found)}
            refs = defaultdict(
                lambda: ERASED, rows_where(connection, sql.select(*subjects.c["id", "ref"]), subjects.c.id, named)
            )
            details = (
                {"probe": refs[probe], "subjects": [refs[each] for each in found], **common}
                for probe, found in searches.items()
            )
            audit.append_each(connection, context.actor, "search", details)
