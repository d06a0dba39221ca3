"""Saved searches: listing and reopening them, and opinions on their candidates."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

import sqlalchemy as sql
from sqlalchemy import Connection

from inkmatch.errors import NotFoundError
from inkmatch.gallery import findings, leads, opinions
from inkmatch.gallery.access import covers, needs, scope_from
from inkmatch.gallery.context import ERASED, MAX_ID, WITHHELD, Context, Part
from inkmatch.gallery.leads import Decision
from inkmatch.gallery.opinions import Opinion
from inkmatch.gallery.retention import date_of
from inkmatch.intake.entry import MAX_NAME, limited
from inkmatch.intake.photo import PhotoFile
from inkmatch.messages import Message
from inkmatch.store import catalogue, schema
from inkmatch.store.catalogue import rows_where
from inkmatch.store.schema import cases, probe_files, searches, subjects

_FINDINGS = schema.findings


@dataclass(frozen=True)
class SavedSearch:
    """A search as it was shown. Candidates are as in `search --json`, with their photos' hashes and their `notes`."""

    id: int
    case: str
    time: str
    actor: str
    probes: list[dict[str, Any]]
    summary: dict[str, Any]
    candidates: list[dict[str, Any]]
    opinions: dict[int, list[Opinion]]
    """By rank. An examiner sees others' opinions on a candidate only after giving their own."""
    withheld: dict[int, int]
    """By rank, how many opinions are hidden for that reason."""
    subject: str | None = None
    """Whom it was made for."""

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


def visible(context: Context) -> sql.ColumnElement[bool]:
    """Holds for the searches that the caller may know of: those made within the same collections, or fewer."""
    if (own := context.caller.collections) is None:
        return sql.true()
    scopes = context.store.db.column(sql.select(searches.c.scope).distinct())
    whom = subjects.alias()
    known = sql.exists().where(whom.c.id == searches.c.subject_id, whom.c.collection.in_(own)).correlate(searches)
    within = searches.c.scope.in_([each for each in scopes if covers(own, scope_from(each))])
    return within & (searches.c.subject_id.is_(None) | known)


def own_case(context: Context, connection: Connection, name: str) -> sql.Row[Any]:
    """A case of which the caller may know every search."""
    case = connection.execute(sql.select(cases).filter_by(name=limited("case", name, MAX_NAME))).first()
    of_case = sql.select(sql.func.count()).where(searches.c.case_id == (case.id if case else 0))
    if not case or connection.scalar(of_case) != connection.scalar(of_case.where(visible(context))):
        raise NotFoundError(Message("lead-no-case", name=name))
    return case


def _opinions_on(connection: Connection, rows: Sequence[Any]) -> dict[int, leads.Dossier]:
    """By finding. Where the search was for a subject, they are the pair's, wherever they were given."""
    if rows and rows[0].probe_id:
        probe = connection.execute(sql.select(catalogue.OWNER).where(subjects.c.id == rows[0].probe_id)).scalar_one()
        pairs = leads.dossiers(connection, [probe])[0]
        return {row.id: pairs.get(leads.ends(probe, row.owner), leads.Dossier()) for row in rows}
    found = {row.id: leads.Dossier() for row in rows}
    for opinion in rows_where(connection, sql.select(schema.opinions), schema.opinions.c.finding_id, found):
        found[opinion.finding_id].opinions.append(opinion)
    return found


class Cases(Part):
    def _listed(self, case: str | None, name: str) -> sql.Select[Any]:
        query = (
            sql.select(searches, cases.c.name.label("case"), cases.c.retain_until)
            .join(cases)
            .where(visible(self._context))
        )
        if case:
            query = query.where(cases.c.name == limited("case", case, MAX_NAME))
        return query.where(cases.c.name.icontains(limited("case", name, MAX_NAME), autoescape=True)) if name else query

    def _names(self, connection: Connection, ids: Sequence[int]) -> dict[int, str]:
        known = sql.select(*subjects.c["id", "name"]).where(catalogue.within(self.caller.collections))
        return {row.id: row.name for row in rows_where(connection, known, subjects.c.id, ids)}

    @needs("view")
    def searches(
        self, case: str | None = None, limit: int | None = 100, offset: int = 0, *, name: str = ""
    ) -> list[dict[str, Any]]:
        """Saved searches, the newest first: of one `case`, or of those whose reference holds `name`."""
        query = self._listed(case, name).order_by(searches.c.id.desc()).limit(limit).offset(offset)
        with self._context.store.db.reading() as connection:
            rows = connection.execute(query).all()
            first = rows_where(
                connection, findings.SHOWN.where(_FINDINGS.c.rank == 1), _FINDINGS.c.search_id, [row.id for row in rows]
            )
            names = self._names(connection, [row.subject_id for row in rows if row.subject_id])
        best = {row.search_id: row for row in first if self.caller.sees(row.collection)}
        self._context.note("list", [row.owner for row in best.values()], what="cases")
        return [
            {
                **{key: getattr(row, key) for key in ("id", "case", "time", "actor", "retain_until", "probes")},
                "subject": names.get(row.subject_id),
                "candidates": row.summary["candidates"],
                "best": {key: getattr(best[row.id], key) for key in ("subject", "strength", "score")}
                if row.id in best
                else None,
            }
            for row in rows
        ]

    @needs("view")
    def count_searches(self, case: str | None = None, *, name: str = "") -> int:
        return int(self._context.store.db.value(self._listed(case, name).with_only_columns(sql.func.count())))

    def _saved(self, connection: Connection, search: int) -> sql.Row[Any]:
        query = self._listed(None, "").add_columns(cases.c.ref.label("case_ref"))
        if not (row := connection.execute(query.where(searches.c.id == min(max(search, 0), MAX_ID))).first()):
            raise NotFoundError(Message("lead-no-search", number=str(search)))
        return row

    @needs("view")
    def saved_search(self, search: int, export: bool = False) -> SavedSearch:
        if export:
            self.caller.require("examine")
        with self._context.store.db.writing() as connection:
            row = self._saved(connection, search)
            kept = connection.execute(
                findings.SHOWN.where(_FINDINGS.c.search_id == search).order_by(_FINDINGS.c.rank)
            ).all()
            known = [each for each in kept if self.caller.sees(each.collection)]
            dossiers, wanted = _opinions_on(connection, known), row.summary["filter"]
            names = self._names(connection, [*wanted["without_subjects"], row.subject_id or 0])
            action = "export" if export else "view"
            self._context.log(connection, action, [each.owner for each in known], case=row.case_ref, search=row.ref)
        # A candidate that has moved out of the caller's collections keeps only its rank, as an erased one does.
        candidates = {each.rank: {"rank": each.rank, "subject": WITHHELD, ERASED: True} for each in kept}
        readable, withheld = {}, {}
        for each in known:
            dossier = dossiers[each.id]
            decision = Decision.of(dossier.decision) if dossier.decisions else None
            candidates[each.rank] = findings.shown(each) | {"decision": decision and asdict(decision)}
            readable[each.rank], withheld[each.rank] = opinions.readable(
                self.caller, dossier.opinions, dossier.concluded, export
            )
        ranks = range(1, row.summary["candidates"] + 1)
        left_out = [names[each] for each in wanted["without_subjects"] if each in names]
        return SavedSearch(
            id=search,
            case=row.case,
            time=row.time,
            actor=row.actor,
            probes=row.probes,
            summary={**row.summary, "filter": {**wanted, "without_subjects": left_out}},
            candidates=[candidates.get(rank, {"rank": rank, "subject": ERASED, ERASED: True}) for rank in ranks],
            opinions={rank: found for rank, found in readable.items() if found},
            withheld={rank: count for rank, count in withheld.items() if count},
            subject=names.get(row.subject_id),
        )

    @needs("view")
    def probe_file(self, search: int, sha256: str) -> PhotoFile:
        with self._context.store.db.writing() as connection:
            row = self._saved(connection, search)
            if not connection.scalar(
                sql.select(probe_files.c.id).filter_by(search_id=search, sha256=limited("hash", sha256))
            ):
                raise NotFoundError(Message("lead-no-probe-file"))
            self._context.log(connection, "view", what="probe", case=row.case_ref, search=row.ref)
        return PhotoFile("probe", self._context.store.files.get(sha256))

    @needs("examine")
    def review(self, search: int, rank: int, verdict: str, note: str = "", aids: Sequence[str] = ()) -> None:
        """Give an opinion on a candidate. If the search was for a subject, it is an opinion on their lead."""
        with self._context.store.db.writing() as connection:
            saved = self._saved(connection, search)
            query = findings.SHOWN.where(_FINDINGS.c.search_id == search, _FINDINGS.c.rank == min(max(rank, 0), MAX_ID))
            if not (row := connection.execute(query).first()) or not self.caller.sees(row.collection):
                raise NotFoundError(Message("lead-no-candidate", search=str(search), rank=str(rank)))
            dossier = _opinions_on(connection, [row])[row.id]
            dossier.require_blind(self.caller.name)
            earlier = [each for each in dossier.opinions if each.finding_id == row.id or each.time > row.time]
            first, second = leads.ends(row.probe_id, row.subject_id) if row.probe_id else (None, None)
            about = {"finding_id": row.id, "first_id": first, "second_id": second}
            used = opinions.give(connection, self.caller, earlier, verdict, note, aids, **about)
            leads.refresh(connection, [row.owner])
            self._context.log(connection, "review", [row.owner], case=saved.case_ref, search=saved.ref, aids=used)

    @needs("examine")
    def retain_case(self, case: str, until: str) -> None:
        with self._context.store.db.writing() as connection:
            row = own_case(self._context, connection, case)
            connection.execute(cases.update().filter_by(id=row.id).values(retain_until=date_of(until)))
            self._context.log(connection, "change", case=row.ref, what=["retain_until"])
