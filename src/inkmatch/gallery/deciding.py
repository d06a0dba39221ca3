"""One pair of subjects: its evidence, the opinions on it, and what was decided."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import sqlalchemy as sql
from sqlalchemy import Connection

from inkmatch.errors import NotFoundError, UsageError
from inkmatch.gallery import cases, crossmatching, findings, leads, loading, opinions
from inkmatch.gallery.access import needs
from inkmatch.gallery.context import MAX_ID, Part
from inkmatch.gallery.leads import DECIDED, Decision, State
from inkmatch.gallery.opinions import Opinion
from inkmatch.intake.entry import limited
from inkmatch.messages import Message
from inkmatch.records import Strength, Subject
from inkmatch.store import catalogue, database, schema
from inkmatch.store.schema import decisions, searches, subjects


@dataclass(frozen=True)
class Pair:
    probe: Subject
    subject: Subject
    state: State | None
    """None for two subjects that have never been a lead."""
    strength: Strength
    score: float
    candidate: dict[str, Any] | None
    """As in a search for `probe`. Its `probe_tattoo` is the tattoo of `probe` that found it, if one on record did."""
    search: int | None
    """The saved search that the candidate is from, if it is not from a cross-match."""
    cases: list[str]
    """In which the pair came up."""
    opinions: list[Opinion]
    withheld: int
    may_review: bool
    decision: Decision | None
    """The one that stands."""
    decisions: list[Decision]
    """All, oldest first."""


def current_opinions(dossier: leads.Dossier, both: Sequence[Any]) -> list[Any]:
    """Those on the evidence as it is now. Once it has changed, an examiner may give another."""
    return [row for row in dossier.opinions if row.revision >= max(each.evidence_revision for each in both)]


class Deciding(Part):
    def _both(self, connection: Connection, a: str, b: str) -> tuple[Any, Any]:
        first, second = (self._context.subject(connection, name) for name in (a, b))
        if first.id == second.id:
            raise UsageError(Message("subject-one-already", name=first.name))
        return first, second

    def _row(self, connection: Connection, first: int, second: int) -> Any:
        ends = (schema.leads.c[name].in_((first, second)) for name in ("probe_id", "subject_id"))
        return connection.execute(sql.select(schema.leads).where(*ends)).first()

    @needs("view")
    def lead(self, a: str, b: str, *, opinion: int | None = None, export: bool = False) -> Pair:
        """Any two subjects side by side. With the id of an `opinion`, as they were when that was given."""
        context = self._context
        if export:
            self.caller.require("examine")
        with context.store.db.writing() as connection:
            both = self._both(connection, a, b)
            ids = [each.id for each in both]
            context.log(connection, "export" if export else "view", ids, what="pair")
        with context.store.db.reading() as connection:
            dossier, row = leads.dossier(connection, *ids), self._row(connection, *ids)
            readable, withheld = opinions.readable(self.caller, dossier.opinions, dossier.concluded, export)
            given = next((each for each in dossier.opinions if each.id == opinion and readable), None)
            if opinion is not None and not given:
                raise NotFoundError(Message("lead-no-opinion"))
            number = given.finding_id if given else row and row.finding_id
            found = connection.execute(findings.SHOWN.where(schema.findings.c.id == number)).first()
            if found and found.owner == ids[0]:
                ids.reverse()
            records = [loading.as_it_was(connection, each, given.revision) for each in ids] if given else []
            members, table = list(catalogue.members(connection, ids)), schema.findings
            between = table.c.probe_id.in_(members) & table.c.subject_id.in_(members) & cases.visible(context)
            saved = sql.select(searches.c.id, schema.cases.c.name).join(schema.cases).join(table).where(between)
            names = {each.id: each.name for each in connection.execute(saved.order_by(searches.c.id))}
        if len(records := records or list(loading.load(context, ids))) < 2:
            raise NotFoundError(Message("subject-absent", name=a))
        reviewed = any(each.person == self.caller.person for each in current_opinions(dossier, both))
        return Pair(
            probe=records[0],
            subject=records[1],
            state=row.state if row else None,
            strength=found.strength if found else "weak",
            score=found.score if found else 0.0,
            candidate=findings.shown(found) if found else None,
            search=found.search_id if found and found.search_id in names else None,
            cases=list(dict.fromkeys(names.values())),
            opinions=readable,
            withheld=withheld,
            may_review=self.caller.may("examine") and not reviewed and dossier.blind_for(self.caller.name),
            decision=Decision.of(dossier.decision) if dossier.decisions else None,
            decisions=list({Decision.of(each): None for each in dossier.decisions}),
        )

    @needs("examine")
    def review_lead(self, a: str, b: str, verdict: str, note: str = "", aids: Sequence[str] = ()) -> None:
        with self._context.store.db.writing() as connection:
            both = self._both(connection, a, b)
            first, second = leads.ends(both[0].id, both[1].id)
            dossier = leads.dossier(connection, first, second)
            dossier.require_blind(self.caller.name)
            if best := dossier.best:
                first, second = leads.ends(best.probe_id, best.subject_id)
            about = {"finding_id": best.id if best else None, "first_id": first, "second_id": second}
            used = opinions.give(connection, self.caller, current_opinions(dossier, both), verdict, note, aids, **about)
            leads.refresh(connection, [both[0].id])
            self._context.log(connection, "review", [each.id for each in both], aids=used)

    def _decide(self, connection: Connection, first: int, second: int, state: str, reason: str) -> None:
        dossier = leads.dossier(connection, first, second)
        best = dossier.best
        # It is made on each pair of records that has a part in the lead, so that it holds if a merge is undone.
        pairs = {leads.ends(row.probe_id, row.subject_id) for row in dossier.findings}
        pairs |= {(row.first_id, row.second_id) for row in dossier.decisions} | {leads.ends(first, second)}
        decision = {
            "state": state,
            "reason": reason,
            "author": self.caller.name,
            "time": database.now(),
            "revision": database.setting(connection, "state", (0, 0))[0],
            "strength": best.strength if best else "weak",
            "score": best.score if best else 0.0,
        }
        connection.execute(
            decisions.insert(), [{"first_id": one, "second_id": other, **decision} for one, other in sorted(pairs)]
        )
        leads.refresh(connection, [first])
        self._context.log(connection, "decide", [first, second], state=state)

    @needs("examine")
    def decide(self, a: str, b: str, state: str, reason: str) -> None:
        """`state` is `open`, `set-aside`, `excluded` or `identified`. Any decision can be replaced by a later one."""
        if state not in DECIDED:
            raise UsageError(Message("lead-bad-state", states=", ".join(DECIDED)))
        if not (reason := limited("reason", reason)):
            raise UsageError(Message("lead-needs-reason"))
        with self._context.store.db.writing() as connection:
            first, second = self._both(connection, a, b)
            self._decide(connection, first.id, second.id, state, reason)
        if state in ("excluded", "set-aside"):
            crossmatching.reconsider(self._context.unlimited(), (first.id, second.id))

    @needs("examine")
    def set_aside(self, lead: int) -> None:
        """Set an open lead aside by its id, without a reason."""
        with self._context.store.db.writing() as connection:
            query = sql.select(schema.leads).filter_by(id=min(lead, MAX_ID))
            row = connection.execute(query).first()
            ends = (row.probe_id, row.subject_id) if row else ()
            if (
                len(
                    connection.scalars(
                        sql.select(subjects.c.id).where(subjects.c.id.in_(ends), self._context.visible)
                    ).all()
                )
                < 2
            ):
                raise NotFoundError(Message("lead-absent", number=str(lead)))
            if row and row.state == "open":
                self._decide(connection, row.probe_id, row.subject_id, "set-aside", "")
        crossmatching.reconsider(self._context.unlimited(), ends)
