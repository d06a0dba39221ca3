"""Every subject of one collection against another, once or as a standing watch."""

import gc
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace

import sqlalchemy as sql
from sqlalchemy import Connection

from inkmatch.errors import NotFoundError, UsageError
from inkmatch.gallery import findings, leads, passes, summaries
from inkmatch.gallery.access import needs
from inkmatch.gallery.context import Context, Part
from inkmatch.gallery.findings import Found
from inkmatch.gallery.matching import Matcher
from inkmatch.gallery.matching import Pair as Pair
from inkmatch.gallery.summaries import Summary
from inkmatch.messages import Message
from inkmatch.records import STRENGTHS, Filter, Progress, no_progress
from inkmatch.search import corpus
from inkmatch.search.candidates import held_for
from inkmatch.store import catalogue, database, filters, schema
from inkmatch.store.catalogue import rows_where
from inkmatch.store.schema import crossmatches, subjects, watches
from inkmatch.text import tidy

MAX_TOP, TOP = 10_000, 5
_OBJECTS_BETWEEN_COLLECTIONS = 500_000


@dataclass(frozen=True)
class Watch:
    probes: str
    against: str


def checked_top(top: int) -> int:
    if not 1 <= top <= MAX_TOP:
        raise UsageError(Message("lead-bad-top", most=MAX_TOP))
    return top


@contextmanager
def _seldom_collecting() -> Iterator[None]:
    """A cross-match makes millions of small objects that all stay, and looking for garbage among them is slow."""
    thresholds = gc.get_threshold()
    gc.set_threshold(max(thresholds[0], _OBJECTS_BETWEEN_COLLECTIONS), *thresholds[1:])
    try:
        yield
    finally:
        if thresholds[0] < _OBJECTS_BETWEEN_COLLECTIONS:
            gc.set_threshold(*thresholds)


def _found(pairs: Iterable[Pair]) -> list[Found]:
    return [Found(pair.candidate, pair.probe.subject_id, pair.probe.id) for pair in pairs]


def _renew(connection: Connection, pairs: Sequence[Pair], revision: int) -> None:
    """A lead does not lapse because a better one has come: a person decides between them."""
    examined = (pair.ends for pair in pairs if held_for("far-behind") not in pair.candidate.held)
    findings.renew(connection, _found(pair for pair in pairs if pair.candidate.strength != "weak"), examined, revision)


def _open_subjects(context: Context, collection: str, since: int = -1) -> list[int]:
    """Those that changed after a revision."""
    query = sql.select(subjects.c.id).where(catalogue.UNMERGED, subjects.c.status == "open")
    if since < 0:
        return sorted(catalogue.integers(context.store.db, query.where(subjects.c.collection == collection)).tolist())
    # The collection is tested here, so that the database goes by the index of revisions.
    rows = context.store.db.rows(query.add_columns(subjects.c.collection).where(subjects.c.revision > since))
    return sorted(row.id for row in rows if row.collection == collection)


def _exists(context: Context, collection: str) -> bool:
    return bool(context.store.db.value(sql.select(sql.exists().where(subjects.c.collection == collection))))


def _once_each(pairs: Iterable[Pair]) -> list[Pair]:
    """The strongest first. Within one collection, two subjects find each other, and the stronger finding stays."""
    kept: dict[frozenset[int], Pair] = {}
    for pair in sorted(
        pairs, key=lambda p: (-STRENGTHS.index(p.candidate.strength), -p.candidate.score, p.probe.subject)
    ):
        kept.setdefault(frozenset(pair.ends), pair)
    return list(kept.values())


def _examine_again(context: Context, subject_ids: Iterable[int], progress: Progress) -> None:
    """Score the leads whose evidence has changed since they were found."""
    db, revision = context.store.db, catalogue.state(context.store.db)[0]
    if not db.value(sql.select(schema.findings.c.id).limit(1)):
        return
    with db.reading() as connection:
        outdated = findings.crossmatched(connection, subject_ids, outdated=True)
        query = sql.select(*subjects.c["id", "collection"])
        collections = {
            row.id: row.collection
            for row in rows_where(connection, query, subjects.c.id, {pair[1] for pair in outdated})
        }
    probes = defaultdict(set)
    for probe, subject in outdated:
        probes[collections[subject]].add(probe)
    pairs = [
        pair
        for against, ids in probes.items()
        for pair in Matcher(context, against, open_only=False).pairs(sorted(ids), 20, progress)
    ]
    if outdated:
        with db.writing() as connection:
            findings.renew(connection, _found(pair for pair in pairs if pair.ends in outdated), outdated, revision)


def _with_changes(context: Context, watch: Watch, since: int, progress: Progress) -> list[Pair]:
    """The pairs of a full run that have a changed subject and may be leads, at the cost of those subjects alone.

    A changed record of the searched collection is first searched for among the probes. The few that come near a lead
    are then matched as a full run would match them, so a pair's score does not depend on which came first.
    """
    ours, theirs = (set(_open_subjects(context, name, since)) for name in (watch.probes, watch.against))
    if not ((ours or theirs) and _exists(context, watch.probes) and _exists(context, watch.against)):
        return []
    matcher, changed = Matcher(context, watch.against), ours | theirs
    if theirs and since >= 0:
        ours |= Matcher(context, watch.probes).reaching(sorted(theirs), matcher.standards)
    pairs = matcher.pairs(sorted(ours), TOP, progress, lambda probe, found: not changed.isdisjoint([probe, *found]))
    return _once_each(pair for pair in pairs if not changed.isdisjoint(pair.ends))


@_seldom_collecting()
def rematch(context: Context, changed: Sequence[int], progress: Progress) -> None:
    """After an enrolment or a correction: keep the leads true, and the watches up to date."""
    db, revision = context.store.db, catalogue.state(context.store.db)[0]
    for row in db.rows(sql.select(watches).where(watches.c.revision < revision)):
        pairs = _with_changes(context, Watch(row.probes, row.against), row.revision, progress)
        with db.writing() as connection:
            _renew(connection, pairs, revision)
            connection.execute(watches.update().filter_by(id=row.id).values(revision=revision))
    _examine_again(context, changed, progress)


def reconsider(context: Context, subject_ids: Sequence[int]) -> None:
    """After a pair was ruled out: a candidate that was far behind it may be a lead now."""
    db, revision = context.store.db, catalogue.state(context.store.db)[0]
    query = sql.select(*subjects.c["id", "collection"]).where(
        subjects.c.id.in_(subject_ids), subjects.c.status == "open"
    )
    both = db.rows(query)
    for probes, against in {
        (row.probes, row.against) for t in (watches, crossmatches) for row in db.rows(sql.select(t))
    }:
        ids = [row.id for row in both if row.collection == probes]
        if ids and any(row.collection == against for row in both):
            pairs = _once_each(Matcher(context, against).pairs(ids, TOP, no_progress))
            with db.writing() as connection:
                known = leads.dossiers(connection, ids)[0]
                new = [p for p in pairs if p.candidate.strength != "weak" and leads.ends(*p.ends) not in known]
                findings.add(connection, _found(new), revision)


class Crossmatching(Part):
    def _collections(self, probes: str, against: str) -> dict[str, str]:
        for name in (probes, against):
            filters.conditions(self._context.store.db, Filter(tidy(name), collections=self.caller.collections))
        with self._context.store.db.reading() as connection:
            spelt = [catalogue.collection_named(connection, tidy(name)) for name in (probes, against)]
        return {"probes": spelt[0], "against": spelt[1]}

    @needs("examine")
    @_seldom_collecting()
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

        def wanted(probe: int, found: list[int]) -> bool:
            return not new or not changed.isdisjoint([probe, *found])

        pairs = _once_each(Matcher(context, key["against"]).pairs(ids, checked_top(top), progress, wanted))
        if db.value(sql.select(schema.decisions.c.id).limit(1)):
            with db.reading() as connection:
                marked = findings.marked(connection, _found(pairs))
            pairs = [replace(pair, candidate=candidate) for pair, candidate in zip(pairs, marked, strict=True)]
        rows = [pair for pair in pairs if not changed.isdisjoint(pair.ends)] if new else pairs
        deliver(rows)
        with db.writing() as connection:
            connection.execute(crossmatches.delete().filter_by(**key))
            database.insert(connection, crossmatches, revision=revision, **key)
            _renew(connection, pairs, revision)
        _examine_again(context.unlimited(), ids, progress)
        return rows

    @needs("examine")
    def summaries(self, subject_ids: Iterable[int]) -> dict[int, Summary]:
        """What is written of the subjects of some pairs. The cross-match that gave them has logged them."""
        return summaries.of(self._context, subject_ids)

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
