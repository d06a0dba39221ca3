"""A search as it is logged and, under a case, saved."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any

import sqlalchemy as sql
from sqlalchemy import Connection

from inkmatch.gallery import findings, integrity
from inkmatch.gallery.access import stored_scope
from inkmatch.gallery.context import Context
from inkmatch.gallery.findings import Found
from inkmatch.intake.photo import PhotoFile
from inkmatch.intake.probes import Evidence
from inkmatch.records import Filter
from inkmatch.search.results import SearchResult
from inkmatch.store import catalogue, database
from inkmatch.store.catalogue import rows_where
from inkmatch.store.schema import cases, photos, probe_files, searches, subjects


@dataclass(frozen=True)
class Asked:
    evidence: Sequence[Evidence]
    wanted: Filter
    case: str
    revision: int
    """Of the gallery, when the search began."""
    subject: int | None = None
    """Whom it is for. Its strong and possible candidates are then leads."""
    tattoos: Sequence[int] = ()
    """The subject's tattoos, if they are the probe."""
    particulars: Mapping[str, str] = field(default_factory=dict)
    """The probe's sex, age and dates, as they were given."""


def _written(evidence: Evidence, saved: bool) -> dict[str, Any]:
    def file(each: PhotoFile | None) -> dict[str, str] | None:
        return (
            {"name": each.name.replace("\\", "/").rpartition("/")[2], "sha256": each.sha256} if each and saved else None
        )

    notes = evidence.notes
    return {
        "photos": [file(each) for each in evidence.photos if saved],
        "sketch": file(evidence.sketch),
        "face_sketch": file(evidence.face_sketch),
        "text": notes.description,
        "lettering": notes.lettering,
        "location": notes.location,
    }


def _whose_photo(context: Context, connection: Connection, asked: Asked) -> int | None:
    """The one subject that holds the probe's own files. Decisions on its pairs are shown, but no lead is raised."""
    query = sql.select(catalogue.OWNER).join_from(photos, subjects).where(photos.c.removed.is_(None))
    hashes = {file.sha256 for each in asked.evidence for file in each.photos}
    holders = {row[0] for row in rows_where(connection, query, photos.c.sha256, hashes)}
    known = sql.select(subjects.c.id).where(subjects.c.id.in_(holders), context.visible)
    return connection.scalar(known) if len(holders) == 1 else None


def _summary(connection: Connection, asked: Asked, result: SearchResult) -> dict[str, Any]:
    wanted = {name: value for name, value in asdict(asked.wanted).items() if name != "collections"}
    known = sql.select(subjects.c.id).where(catalogue.within(asked.wanted.collections))
    left_out = rows_where(connection, known, subjects.c.name, wanted["without_subjects"])
    wanted["without_subjects"] = [row.id for row in left_out if row.id != asked.subject]
    counted = {"candidates": len(result.candidates), "filter": wanted, "particulars": dict(asked.particulars)}
    return {**replace(result, candidates=()).to_dict(), **counted}


def record(context: Context, asked: Asked, result: SearchResult) -> SearchResult:
    """Candidates that were erased meanwhile are dropped."""
    files, ref = {file.sha256: file.data for each in asked.evidence for file in each.files}, catalogue.new_ref()
    with context.store.changing() as connection:
        rows = findings.present(connection, (each.tattoo for each in result.candidates))
        subject = connection.scalar(sql.select(subjects.c.id).filter_by(id=asked.subject)) if asked.subject else None
        found = [
            Found(replace(each, rank=rank), subject, asked.tattoos[each.probe] if asked.tattoos else None)
            for rank, each in enumerate((each for each in result.candidates if each.tattoo in rows), 1)
        ]
        whose = subject or _whose_photo(context, connection, asked)
        result = replace(
            result, candidates=tuple(findings.marked(connection, [replace(each, probe=whose) for each in found]))
        )
        case = connection.execute(sql.select(cases).filter_by(name=asked.case)).first() if asked.case else None
        if asked.case and not case:
            case = connection.execute(
                cases.insert().values(name=asked.case, ref=catalogue.new_ref()).returning(cases)
            ).one()
        probes, search = [_written(each, bool(case)) for each in asked.evidence], None
        if case or subject or any(any(probe.values()) for probe in probes):
            search = database.insert(
                connection,
                searches,
                case_id=case and case.id,
                ref=ref,
                time=database.now(),
                actor=context.actor,
                probes=probes,
                summary=_summary(connection, asked, result) if case else {},
                subject_id=subject,
                scope=stored_scope(context.caller.collections),
            )
        if case:
            for sha256, data in files.items():
                integrity.mend(context, connection, sha256, data)
                context.store.keep(connection, sha256, data)
                database.insert(connection, probe_files, search_id=search, sha256=sha256)
            findings.add(connection, found, asked.revision, search)
            result = replace(result, search=search)
        elif subject:
            findings.add(
                connection, [each for each in found if each.candidate.strength != "weak"], asked.revision, search
            )
        probe = {"probe": connection.scalar(sql.select(subjects.c.ref).filter_by(id=subject))} if subject else {}
        context.log(
            connection,
            "search",
            [rows[each.tattoo].subject_id for each in result.candidates],
            case=case and case.ref,
            search=ref,
            probe_hashes=list(files),
            method=result.method,
            models=result.models,
            tattoos_searched=result.tattoos_searched,
            strengths="".join(each.strength[0] for each in result.candidates),
            **probe,
        )
    return result
