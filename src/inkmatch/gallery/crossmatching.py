"""Every subject of one collection against another."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import sqlalchemy as sql

from inkmatch.errors import NotFoundError, UsageError
from inkmatch.gallery import passes, stored_probes
from inkmatch.gallery.context import Context
from inkmatch.models.threads import small_matrices
from inkmatch.records import Filter, Progress, Tattoo
from inkmatch.search import corpus, engine, extractors
from inkmatch.search.corpus import Corpus
from inkmatch.search.results import Candidate
from inkmatch.store import catalogue, database, filters
from inkmatch.store.schema import crossmatches, leads, subjects

_ORDER = ("strong", "possible", "weak")


@dataclass(frozen=True)
class Pair:
    probe: Tattoo
    """The tattoo of the probe subject that found the candidate."""
    match: Tattoo
    candidate: Candidate


def _pairs(context: Context, against: Corpus, subject: int, top: int) -> list[Pair]:
    """One subject's candidates. The collection is as the run found it, and features are read afresh."""
    view, db = against.fresh(), context.store.db
    own = stored_probes.queries(view, catalogue.of_subjects(db, [subject]).values())
    if not own:
        return []
    found = engine.search(view, [query for _, query in own], top).candidates
    matches = {record.id: record for record in view.records(each.tattoo for each in found)}
    context.note(
        "search",
        [matches[each.tattoo].subject_id for each in found],
        method="crossmatch",
        probe=db.value(sql.select(subjects.c.ref).filter_by(id=subject)),
        models={"photo": extractors.core().made_by},
    )
    return [Pair(own[each.probe][0], matches[each.tattoo], replace(each, matches=(), alignment=None)) for each in found]


def _finish(context: Context, key: dict[str, str], revision: int, pairs: Sequence[Pair]) -> None:
    """Remember how far this run saw, and put its leads in the inbox."""
    with context.store.db.writing() as connection:
        connection.execute(crossmatches.delete().filter_by(**key))
        database.insert(connection, crossmatches, revision=revision, **key)
        for pair in (pair for pair in pairs if pair.candidate.strength != "weak"):
            ends = {"probe_id": pair.probe.subject_id, "subject_id": pair.match.subject_id}
            if connection.scalar(sql.select(sql.func.count()).where(subjects.c.id.in_(ends.values()))) == 2:
                connection.execute(leads.delete().filter_by(**ends))
                shown = {**vars(pair.candidate), "probe_tattoo": pair.probe.id}
                database.insert(
                    connection,
                    leads,
                    time=database.now(),
                    rank=pair.candidate.rank,
                    candidate=shown,
                    seen=False,
                    **ends,
                )


def crossmatch(
    context: Context,
    probes: str,
    against: str,
    new: bool,
    top: int,
    deliver: Callable[[list[Pair]], None],
    progress: Progress,
) -> list[Pair]:
    """The pairs, strongest first. The run counts as done only once `deliver` has returned.

    With `new`, the same pairs are worked out and those without a changed subject are left out, so the
    rows are exactly a full run's.
    """
    with context.store.db.reading() as connection:
        probes, against = (catalogue.collection_named(connection, name) for name in (probes, against))
    if probes == against:
        raise UsageError("cross-matching needs two different collections")
    db, key = context.store.db, {"probes": probes, "against": against}
    corpus.require_current(context.store)
    passes.catch_up(context, False, progress)
    revision = catalogue.state(db)[0]
    since = db.value(sql.select(crossmatches.c.revision).filter_by(**key)) or 0
    ids = db.column(sql.select(subjects.c.id).where(*filters.conditions(db, Filter(probes))).order_by(subjects.c.name))
    others = Corpus(context.store, Filter(against), context.memory)
    recent = sql.select(subjects.c.id, subjects.c.collection).where(subjects.c.revision > since)
    changed = {row.id: row.collection for row in db.rows(recent)}
    if new and against not in changed.values():
        ids = [subject for subject in ids if subject in changed]
    pairs: list[Pair] = []
    with small_matrices():
        for done, subject in enumerate(ids, 1):
            pairs += _pairs(context, others, subject, top)
            progress("Cross-matching", done, len(ids))
    pairs.sort(key=lambda pair: (_ORDER.index(pair.candidate.strength), -pair.candidate.score, pair.probe.subject))
    fresh = [pair for pair in pairs if pair.probe.subject_id in changed or pair.match.subject_id in changed]
    deliver(fresh if new else pairs)
    _finish(context, key, revision, fresh)
    return fresh if new else pairs


def inbox(context: Context, limit: int) -> list[dict[str, Any]]:
    """The strong and possible leads of cross-matches that no one has set aside, best first."""
    query = sql.select(leads, subjects.c.name).join(subjects, leads.c.probe_id == subjects.c.id).where(~leads.c.seen)
    rows = context.store.db.rows(query.order_by(leads.c.candidate["score"].as_float().desc()).limit(limit))
    context.note("view", [each for row in rows for each in (row.probe_id, row.subject_id)], what="inbox")
    return [{"id": row.id, "time": row.time, "probe": row.name, "candidate": row.candidate} for row in rows]


def set_aside(context: Context, lead: int) -> None:
    with context.store.db.writing() as connection:
        update = leads.update().filter_by(id=lead).values(seen=True).returning(leads.c.probe_id, leads.c.subject_id)
        if not (row := connection.execute(update).first()):
            raise NotFoundError(f"there is no lead {lead}")
        context.log(connection, "change", list(row), what=["lead set aside"])
