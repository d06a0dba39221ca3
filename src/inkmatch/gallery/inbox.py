"""The inbox: lists and counts of leads, and what awaits a review."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

import sqlalchemy as sql

from inkmatch.gallery import cases, findings, leads, loading
from inkmatch.gallery.access import needs
from inkmatch.gallery.context import Context, Part
from inkmatch.gallery.leads import Decision, State
from inkmatch.records import STRENGTHS, Strength, Subject
from inkmatch.store import catalogue, schema
from inkmatch.store.catalogue import rows_where
from inkmatch.store.schema import opinions, searches, subjects
from inkmatch.text import tidy

Review = Literal["awaiting", "disputed"]
"""`awaiting` has another's opinion and not the caller's. `disputed` has opinions that differ."""
_LEADS, _PROBES, _OTHERS = schema.leads, subjects.alias("probes"), subjects.alias("others")
_BOTH = _LEADS.join(_PROBES, _PROBES.c.id == _LEADS.c.probe_id).join(_OTHERS, _OTHERS.c.id == _LEADS.c.subject_id)


@dataclass(frozen=True)
class Lead:
    id: int
    probe: str
    subject: str
    strength: Strength
    score: float
    state: State
    time: str
    """When it was raised, or last came back."""
    opinions: int
    disputed: bool
    decision: Decision | None
    """The last one. On an open lead, it was reopened or its evidence has grown since."""
    candidate: dict[str, Any] | None
    """Its evidence, as in a search for `probe`."""
    records: tuple[Subject, Subject] | None = None
    """Of `probe` and `subject`, if they were asked for."""


@dataclass(frozen=True)
class Counts:
    by_state: dict[str, int]
    by_strength: dict[str, int]
    """Of the open leads."""
    awaiting: int
    disputed: int
    newest: str
    """When the last open lead was raised."""


@dataclass(frozen=True)
class CandidateReview:
    """A candidate of a saved search that was made for no subject, and so is no lead."""

    search: int
    case: str
    rank: int
    subject: str
    strength: Strength
    score: float
    opinions: int


def _reviewed_by(context: Context) -> sql.ColumnElement[bool]:
    first, second = subjects.alias(), subjects.alias()
    owners = [sql.func.coalesce(each.c.owner_id, each.c.id) for each in (first, second)]
    mine = (
        sql.select(opinions.c.id)
        .join(first, first.c.id == opinions.c.first_id)
        .join(second, second.c.id == opinions.c.second_id)
    )
    mine = mine.where(opinions.c.person == context.caller.person)
    ends = sql.tuple_(_LEADS.c.probe_id, _LEADS.c.subject_id)
    return ends.in_(mine.with_only_columns(*owners)) | ends.in_(mine.with_only_columns(*owners[::-1]))


def _matching(
    context: Context,
    states: Sequence[str] = ("open",),
    strength: str | None = None,
    collection: str | None = None,
    name: str = "",
    review: Review | None = None,
    subject: str = "",
) -> sql.Select[Any]:
    """A lead is known only to those who may know of both of its subjects."""
    conditions: list[sql.ColumnElement[bool]] = [_LEADS.c.state.in_(list(map(tidy, states)))] if states else []
    joined: list[sql.ColumnElement[bool]] = []
    if (own := context.caller.collections) is not None:
        joined += [_PROBES.c.collection.in_(own), _OTHERS.c.collection.in_(own)]
    if collection:
        with context.store.db.reading() as connection:
            spelt = catalogue.collection_named(connection, tidy(collection))
        joined.append((_PROBES.c.collection == spelt) | (_OTHERS.c.collection == spelt))
    if name:
        joined.append(sql.or_(*(each.c.name.icontains(tidy(name), autoescape=True) for each in (_PROBES, _OTHERS))))
    if subject:
        with context.store.db.reading() as connection:
            number = context.subject(connection, subject).id
        conditions.append((_LEADS.c.probe_id == number) | (_LEADS.c.subject_id == number))
    if strength:
        conditions.append(_LEADS.c.strength == tidy(strength))
    if review == "awaiting":
        conditions += [_LEADS.c.opinions > 0, ~_reviewed_by(context)]
    if review == "disputed":
        conditions.append(_LEADS.c.disputed)
    return sql.select(_LEADS).select_from(_BOTH if joined else _LEADS).where(*conditions, *joined)


def described(context: Context, rows: Sequence[Any], records: bool = False) -> list[Lead]:
    ids = list(dict.fromkeys(each for row in rows for each in (row.probe_id, row.subject_id)))
    with context.store.db.reading() as connection:
        names = {
            row[0]: row[1] for row in rows_where(connection, sql.select(*subjects.c["id", "name"]), subjects.c.id, ids)
        }
        numbers = [row.finding_id for row in rows if row.finding_id]
        found = {
            row.id: findings.shown(row) for row in rows_where(connection, findings.SHOWN, schema.findings.c.id, numbers)
        }
        decided = leads.decided(connection, {row.probe_id for row in rows})
    whole = {subject.name: subject for subject in loading.load(context, ids)} if records else {}
    known = {each for each, name in names.items() if name in whole or not records}
    return [
        Lead(
            id=row.id,
            probe=names[row.probe_id],
            subject=names[row.subject_id],
            strength=row.strength,
            score=row.score,
            state=row.state,
            time=row.time,
            opinions=row.opinions,
            disputed=row.disputed,
            decision=decided.get(leads.ends(row.probe_id, row.subject_id)),
            candidate=found.get(row.finding_id),
            records=(whole[names[row.probe_id]], whole[names[row.subject_id]]) if records else None,
        )
        for row in rows
        if {row.probe_id, row.subject_id} <= known
    ]


class Inbox(Part):
    @needs("view")
    def leads(
        self, *, all: bool = False, limit: int | None = None, offset: int = 0, records: bool = False, **wanted: Any
    ) -> list[Lead]:
        """The open leads or, with `all`, the others too; the strongest first.

        `wanted` may hold `states`, a `strength`, a `collection`, part of an id as `name`, a `subject` and a `review`.
        """
        grade = sql.case({name: place for place, name in enumerate(STRENGTHS)}, value=_LEADS.c.strength)
        if all:
            wanted.setdefault("states", ())
        query = _matching(self._context, **wanted)
        query = query.order_by(grade.desc(), _LEADS.c.score.desc(), _LEADS.c.id).limit(limit).offset(offset)
        rows = self._context.store.db.rows(query)
        self._context.note("list", [each for row in rows for each in (row.probe_id, row.subject_id)], what="leads")
        return described(self._context, rows, records)

    @needs("view")
    def count_leads(self, **wanted: Any) -> int:
        return int(self._context.store.db.value(_matching(self._context, **wanted).with_only_columns(sql.func.count())))

    @needs("view")
    def counts(self) -> Counts:
        """For a menu that is refreshed often. It names no one, and is not logged."""
        columns = _LEADS.c["state", "strength"]
        query = _matching(self._context, states=()).with_only_columns(
            *columns, sql.func.count(), sql.func.max(_LEADS.c.time)
        )
        by_state: dict[str, int] = {}
        by_strength, newest = {}, ""
        for state, strength, count, time in self._context.store.db.rows(query.group_by(*columns)):
            by_state[state] = by_state.get(state, 0) + count
            if state == "open":
                by_strength[strength], newest = count, max(newest, time)
        awaiting, disputed = (
            self.count_leads(review=review) + len(self._context.store.db.rows(self._candidates(review)))
            for review in ("awaiting", "disputed")
        )
        return Counts(by_state, by_strength, awaiting if self.caller.may("examine") else 0, disputed, newest)

    def _candidates(self, review: str) -> sql.Select[Any]:
        count, table = sql.func.count().label("opinions"), schema.findings
        reviewed = (
            sql.select(opinions.c.finding_id, count)
            .where(opinions.c.first_id.is_(None))
            .group_by(opinions.c.finding_id)
        )
        if review == "awaiting":
            reviewed = reviewed.having(
                sql.func.sum(sql.case((opinions.c.person == self.caller.person, 1), else_=0)) == 0
            )
        else:
            reviewed = reviewed.having(sql.func.count(opinions.c.verdict.distinct()) > 1)
        chosen, shown = reviewed.subquery(), findings.SHOWN.selected_columns
        query = (
            findings.SHOWN.with_only_columns(
                table.c.search_id,
                schema.cases.c.name,
                table.c.rank,
                shown.subject,
                table.c.strength,
                table.c.score,
                chosen.c.opinions,
                shown.owner,
            )
            .join(chosen, chosen.c.finding_id == table.c.id)
            .join(searches, searches.c.id == table.c.search_id)
            .join(schema.cases)
            .where(cases.visible(self._context))
        )
        return query if self.caller.collections is None else query.where(shown.collection.in_(self.caller.collections))

    @needs("view")
    def candidate_reviews(self, review: Review, limit: int = 100, offset: int = 0) -> list[CandidateReview]:
        query = self._candidates(review).order_by(schema.findings.c.id.desc()).limit(limit).offset(offset)
        rows = self._context.store.db.rows(query)
        self._context.note("list", [row.owner for row in rows], what="reviews")
        return [CandidateReview(*row[:-1]) for row in rows]
