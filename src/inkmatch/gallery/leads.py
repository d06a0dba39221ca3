"""One lead for each unordered pair of subjects, worked out from its findings, opinions and decisions.

Those three name records, and a lead names the subjects that have them, so a merge passes them on and can be undone.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, get_args

import sqlalchemy as sql
from sqlalchemy import Connection

from inkmatch.errors import UsageError
from inkmatch.messages import Message
from inkmatch.records import STRENGTHS
from inkmatch.store import catalogue, database
from inkmatch.store.catalogue import rows_where
from inkmatch.store.database import chunks
from inkmatch.store.schema import decisions, findings, leads, opinions, subjects

Decided = Literal["open", "set-aside", "identified", "excluded"]
DECIDED: tuple[Decided, ...] = get_args(Decided)
"""Where merged records were decided differently, the later in this list stands."""
State = Decided | Literal["lapsed"]
"""A lapsed lead has lost its evidence, or a subject was closed. It is kept for its opinions and decisions."""
_CONCLUSIONS = ("excluded", "identified")
GROWTH = 1.0
"""The points by which new evidence must raise a lead that was set aside, unless it raises its strength."""
Ends = tuple[int, int]
"""Two subjects or records, the lower id first."""


def ends(one: int, other: int) -> Ends:
    return min(one, other), max(one, other)


@dataclass(frozen=True)
class Decision:
    state: Decided
    reason: str
    author: str
    time: str

    @classmethod
    def of(cls, row: Any) -> "Decision":
        return cls(state=row.state, reason=row.reason, author=row.author, time=row.time)


@dataclass
class Dossier:
    """The rows that bear on one pair."""

    findings: list[Any] = field(default_factory=list)
    """Those that stand, without their details."""
    opinions: list[Any] = field(default_factory=list)
    decisions: list[Any] = field(default_factory=list)

    @property
    def best(self) -> Any:
        return max(self.findings, key=lambda row: (STRENGTHS.index(row.strength), row.score, row.id), default=None)

    @property
    def decision(self) -> Any:
        latest = {(row.first_id, row.second_id): row for row in self.decisions}
        return max(latest.values(), key=lambda row: (DECIDED.index(row.state), row.id), default=None)

    @property
    def concluded(self) -> bool:
        return bool(self.decisions) and self.decision.state in _CONCLUSIONS

    def blind_for(self, examiner: str) -> bool:
        """A conclusion shows the opinions to all, and whoever reached it has seen them even after reopening it."""
        if not self.opinions:
            return True
        first = min(row.time for row in self.opinions)
        saw = any(row.author == examiner and row.state in _CONCLUSIONS and row.time > first for row in self.decisions)
        return not self.concluded and (not saw or any(row.examiner == examiner for row in self.opinions))

    def require_blind(self, examiner: str) -> None:
        if not self.blind_for(examiner):
            raise UsageError(Message("lead-concluded"))


def dossiers(connection: Connection, subject_ids: Iterable[int]) -> tuple[dict[Ends, Dossier], dict[int, int]]:
    """Every pair that one of those subjects is in, and the subject of each record that they name."""
    owner = catalogue.members(connection, subject_ids)
    records = list(owner)
    brief = findings.c["id", "probe_id", "subject_id", "probe_tattoo", "strength", "score", "time", "revision"]
    kinds = {
        "findings": (sql.select(*brief).where(findings.c.standing), findings.c.probe_id, findings.c.subject_id),
        "opinions": (sql.select(opinions), opinions.c.first_id, opinions.c.second_id),
        "decisions": (sql.select(decisions), decisions.c.first_id, decisions.c.second_id),
    }
    found: dict[Ends, Dossier] = defaultdict(Dossier)
    for kind, (query, *columns) in kinds.items():
        rows = {row.id: row for column in columns for row in rows_where(connection, query, column, records)}
        pairs = {number: [getattr(row, column.name) for column in columns] for number, row in rows.items()}
        others = {record for pair in pairs.values() for record in pair} - set(owner)
        owners = rows_where(connection, sql.select(subjects.c.id, catalogue.OWNER), subjects.c.id, others)
        owner |= {row[0]: row[1] for row in owners}
        for number, (one, other) in sorted(pairs.items()):
            if owner[one] != owner[other]:
                getattr(found[ends(owner[one], owner[other])], kind).append(rows[number])
    return dict(found), owner


def dossier(connection: Connection, one: int, other: int) -> Dossier:
    return dossiers(connection, [one])[0].get(ends(one, other), Dossier())


def _state(found: Dossier, both: Sequence[Any]) -> State:
    decision, best = found.decision, found.best
    if found.concluded:
        return decision.state  # type: ignore[no-any-return]
    closed = any(subject.status == "closed" for subject in both)
    changed_since = decision and any(subject.evidence_revision > decision.revision for subject in both)
    if decision and decision.state == "set-aside":
        new = best and (changed_since or (not best.probe_tattoo and best.time > decision.time))
        higher = best and STRENGTHS.index(best.strength) > STRENGTHS.index(decision.strength)
        grown = new and (higher or best.score >= decision.score + GROWTH)
        return "open" if grown and not closed else "set-aside"
    # A pair that a person opened needs no finding, until its evidence changes.
    return "open" if (best or (decision and not changed_since)) and not closed else "lapsed"


def _lead(pair: Ends, found: Dossier, owner: dict[int, int], both: Sequence[Any]) -> dict[str, Any] | None:
    state, best = _state(found, both), found.best
    if state == "lapsed" and not (found.opinions or found.decisions):
        return None
    probe = owner[best.probe_id] if best else pair[0]
    verdicts = {row.person: row.verdict for row in found.opinions}
    return {
        "probe_id": probe,
        "subject_id": pair[0] if probe == pair[1] else pair[1],
        "finding_id": best.id if best else None,
        "state": state,
        "strength": best.strength if best else "weak",
        "score": best.score if best else 0.0,
        "opinions": len(verdicts),
        "disputed": len(set(verdicts.values())) > 1,
    }


def refresh(connection: Connection, subject_ids: Iterable[int]) -> None:
    """Bring the leads of those subjects up to date."""
    for some in chunks(sorted(set(subject_ids))):
        pairs, owner = dossiers(connection, some)
        held = {
            ends(row.probe_id, row.subject_id): row
            for column in (leads.c.probe_id, leads.c.subject_id)
            for row in rows_where(connection, sql.select(leads), column, {*some, *(r for r in owner if owner[r] != r)})
        }
        standing = sql.select(*subjects.c["id", "status", "evidence_revision"])
        about = (
            {row.id: row for row in rows_where(connection, standing, subjects.c.id, set(owner.values()))}
            if pairs
            else {}
        )
        for pair, found in pairs.items():
            lead = _lead(pair, found, owner, [about[each] for each in pair])
            if lead is None:
                continue
            if not (row := held.pop(pair, None)):
                database.insert(connection, leads, time=database.now(), **lead)
            elif any(getattr(row, name) != value for name, value in lead.items()):
                reopened = {"time": database.now()} if lead["state"] == "open" != row.state else {}
                connection.execute(leads.update().filter_by(id=row.id), lead | reopened)
        for ids in chunks([row.id for row in held.values()]):
            connection.execute(leads.delete().where(leads.c.id.in_(ids)))


def decided(connection: Connection, subject_ids: Iterable[int]) -> dict[Ends, Decision]:
    """The decision that stands on each pair that one of those subjects is in."""
    pairs = dossiers(connection, subject_ids)[0]
    return {pair: Decision.of(found.decision) for pair, found in pairs.items() if found.decisions}
