"""Every subject of one collection against another, once or as a standing watch."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

import sqlalchemy as sql

from inkmatch.errors import NotFoundError, UsageError
from inkmatch.gallery import findings, passes, stored_probes
from inkmatch.gallery.access import needs
from inkmatch.gallery.context import Context, Part
from inkmatch.gallery.findings import Found
from inkmatch.messages import Message
from inkmatch.models.threads import small_matrices
from inkmatch.records import STRENGTHS, Filter, Progress, Tattoo, no_progress
from inkmatch.search import corpus, engine, extractors
from inkmatch.search.corpus import Corpus
from inkmatch.search.results import Candidate
from inkmatch.store import catalogue, database, filters
from inkmatch.store.catalogue import rows_where
from inkmatch.store.schema import crossmatches, subjects, watches
from inkmatch.text import tidy

MAX_TOP, TOP = 10_000, 5


@dataclass(frozen=True)
class Pair:
    probe: Tattoo
    """The tattoo of the probe subject that found the candidate."""
    match: Tattoo
    candidate: Candidate


@dataclass(frozen=True)
class Watch:
    probes: str
    against: str


def checked_top(top: int) -> int:
    if not 1 <= top <= MAX_TOP:
        raise UsageError(Message("lead-bad-top", most=MAX_TOP))
    return top


def _matched(context: Context, ids: Sequence[int], against: str, top: int, progress: Progress) -> list[Pair]:
    """Each subject's candidates among the open subjects of a collection."""
    db, pairs = context.store.db, []
    others = Corpus(context.store, Filter(against), context.memory)
    others.selection = others.selection.less(catalogue.ids_where(db, subjects.c.status == "closed"))
    with small_matrices():
        for done, subject in enumerate(ids, 1):
            view, tattoos = others.fresh(), catalogue.of_subjects(db, [subject])
            if own := stored_probes.queries(view, tattoos.values()):
                ranked = engine.search(view, [query for _, query in own], top + 1).candidates
                found = [each for each in ranked if each.tattoo not in tattoos][:top]
                matches = {record.id: record for record in view.records(each.tattoo for each in found)}
                context.note(
                    "search",
                    [matches[each.tattoo].subject_id for each in found],
                    method="crossmatch",
                    probe=db.value(sql.select(subjects.c.ref).filter_by(id=subject)),
                    models={"photo": extractors.core().made_by},
                )
                pairs += [
                    Pair(own[each.probe][0], matches[each.tattoo], replace(each, rank=rank))
                    for rank, each in enumerate(found, 1)
                ]
            progress("Cross-matching", done, len(ids))
    return pairs


def _found(pairs: Iterable[Pair]) -> list[Found]:
    return [Found(pair.candidate, pair.probe.subject_id, pair.probe.id) for pair in pairs]


def _ends(pair: Pair) -> tuple[int, int]:
    return pair.probe.subject_id, pair.match.subject_id


def _open_subjects(context: Context, collection: str, since: int = -1) -> list[int]:
    wanted = catalogue.UNMERGED, subjects.c.status == "open", subjects.c.collection == collection
    return context.store.db.column(
        sql.select(subjects.c.id).where(*wanted, subjects.c.revision > since).order_by(subjects.c.name)
    )


def _examine_again(context: Context, subject_ids: Iterable[int], progress: Progress) -> None:
    """Score the leads whose evidence has changed since they were found."""
    db, revision = context.store.db, catalogue.state(context.store.db)[0]
    with db.reading() as connection:
        outdated = findings.crossmatched(connection, subject_ids, outdated=True)
        rows = rows_where(
            connection, sql.select(*subjects.c["id", "collection"]), subjects.c.id, {pair[1] for pair in outdated}
        )
    collections, probes = {row.id: row.collection for row in rows}, defaultdict(set)
    for probe, subject in outdated:
        probes[collections[subject]].add(probe)
    pairs = [pair for against, ids in probes.items() for pair in _matched(context, sorted(ids), against, 20, progress)]
    if outdated:
        with db.writing() as connection:
            findings.renew(connection, _found(pair for pair in pairs if _ends(pair) in outdated), outdated, revision)


def rematch(context: Context, changed: Sequence[int], progress: Progress) -> None:
    """After an enrolment or a correction: keep the leads true, and the watches up to date."""
    db, revision = context.store.db, catalogue.state(context.store.db)[0]
    for watch in db.rows(sql.select(watches).where(watches.c.revision < revision)):
        pairs = []
        for ours, theirs in {(watch.probes, watch.against), (watch.against, watch.probes)}:
            if (ids := _open_subjects(context, ours, watch.revision)) and _open_subjects(context, theirs):
                pairs += _matched(context, ids, theirs, TOP, progress)
        with db.writing() as connection:
            findings.renew(connection, _found(pairs), map(_ends, pairs), revision)
            connection.execute(watches.update().filter_by(id=watch.id).values(revision=revision))
    _examine_again(context, changed, progress)


class Crossmatching(Part):
    def _collections(self, probes: str, against: str) -> dict[str, str]:
        for name in (probes, against):
            filters.conditions(self._context.store.db, Filter(tidy(name), collections=self.caller.collections))
        with self._context.store.db.reading() as connection:
            spelt = [catalogue.collection_named(connection, tidy(name)) for name in (probes, against)]
        return {"probes": spelt[0], "against": spelt[1]}

    @needs("examine")
    def crossmatch(
        self,
        probes: str,
        against: str,
        *,
        new: bool = False,
        top: int = TOP,
        deliver: Callable[[list[Pair]], None] = lambda _: None,
        progress: Progress = no_progress,
    ) -> list[Pair]:
        """Each open subject of one collection against another, the strongest pairs first.

        `new` gives those rows of a full run that have a changed subject. If `deliver` fails, it offers them again.
        """
        context, db, key = self._context, self._context.store.db, self._collections(probes, against)
        corpus.require_current(context.store)
        passes.catch_up(context, False, progress)
        revision = catalogue.state(db)[0]
        since = db.value(sql.select(crossmatches.c.revision).filter_by(**key)) or 0
        changed = {each for collection in key.values() for each in _open_subjects(context, collection, since)}
        all_probes = not new or bool(_open_subjects(context, key["against"], since))
        ids = _open_subjects(context, key["probes"], -1 if all_probes else since)
        pairs = _matched(context, ids, key["against"], checked_top(top), progress)
        pairs.sort(
            key=lambda pair: (-STRENGTHS.index(pair.candidate.strength), -pair.candidate.score, pair.probe.subject)
        )
        with db.reading() as connection:
            marked = findings.marked(connection, _found(pairs))
        pairs = [replace(pair, candidate=candidate) for pair, candidate in zip(pairs, marked, strict=True)]
        rows = [pair for pair in pairs if changed.intersection(_ends(pair))] if new else pairs
        deliver(rows)
        with db.writing() as connection:
            connection.execute(crossmatches.delete().filter_by(**key))
            database.insert(connection, crossmatches, revision=revision, **key)
            findings.renew(connection, _found(pairs), map(_ends, pairs), revision)
        _examine_again(context.unlimited(), ids, progress)
        return rows

    @needs("examine")
    def watch(self, probes: str, against: str, *, stop: bool = False, progress: Progress = no_progress) -> None:
        """Cross-match two collections now, and from now on whatever is enrolled or corrected in either."""
        context, key = self._context, self._collections(probes, against)
        with context.store.db.writing() as connection:
            ends = (watches.c.probes.in_(key.values()), watches.c.against.in_(key.values()))
            rows = connection.execute(sql.select(watches).where(*ends)).all()
            same = [row.id for row in rows if {row.probes, row.against} == set(key.values())]
            if stop and not same:
                raise NotFoundError(Message("lead-no-watch", **key))
            if stop:
                connection.execute(watches.delete().where(watches.c.id.in_(same)))
            elif not same:
                database.insert(connection, watches, revision=-1, **key)
            context.log(connection, "watch", None, stopped=stop, **key)
        passes.catch_up(context, False, progress)
        rematch(context.unlimited(), (), progress)

    @needs("view")
    def watches(self) -> list[Watch]:
        rows = self._context.store.db.rows(sql.select(watches).order_by(watches.c.id))
        return [
            Watch(row.probes, row.against)
            for row in rows
            if self.caller.sees(row.probes) and self.caller.sees(row.against)
        ]
