"""Searches as they are logged and, under a case, saved; and examiners' opinions on their candidates."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any, Literal, get_args

import sqlalchemy as sql

from inkmatch.errors import NotFoundError, UsageError
from inkmatch.gallery.context import Context
from inkmatch.intake.entry import MAX_NAME, limited
from inkmatch.intake.photo import PhotoFile
from inkmatch.intake.probes import Evidence
from inkmatch.records import Filter
from inkmatch.search.results import SearchResult
from inkmatch.store import catalogue, database
from inkmatch.store.schema import cases, opinions, photos, probe_files, results, searches, tattoos

Verdict = Literal["supported", "excluded", "inconclusive"]
ERASED = "erased"


@dataclass(frozen=True)
class Opinion:
    examiner: str
    time: str
    verdict: Verdict
    note: str


@dataclass(frozen=True)
class SavedSearch:
    """A search as it was shown. Candidates are as in `search --json`, with their photos' hashes."""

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

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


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


def record(
    context: Context, evidence: Sequence[Evidence], wanted: Filter, case: str | None, result: SearchResult
) -> SearchResult:
    """Log a search, and save it if it has a case. Candidates that were erased meanwhile are dropped."""
    files, ref = {file.sha256: file.data for each in evidence for file in each.files}, catalogue.new_ref()
    with context.store.changing() as connection:
        query = sql.select(tattoos.c.id, tattoos.c.subject_id, photos.c.sha256, photos.c.page).outerjoin(photos)
        pieces = database.chunks([each.tattoo for each in result.candidates])
        rows = {row.id: row for ids in pieces for row in connection.execute(query.where(tattoos.c.id.in_(ids)))}
        alive = (each for each in result.candidates if each.tattoo in rows)
        result = replace(result, candidates=tuple(replace(each, rank=rank) for rank, each in enumerate(alive, 1)))
        case_row = connection.execute(sql.select(cases).filter_by(name=case)).first() if case else None
        if case and not case_row:
            case_row = connection.execute(
                cases.insert().values(name=case, ref=catalogue.new_ref()).returning(cases)
            ).one()
        probes = [_written(each, bool(case)) for each in evidence]
        if case_row or any(any(probe.values()) for probe in probes):
            summary = {
                **replace(result, candidates=()).to_dict(),
                "candidates": len(result.candidates),
                "filter": asdict(wanted),
            }
            values = {"ref": ref, "time": database.now(), "actor": context.actor, "probes": probes}
            search = database.insert(
                connection,
                searches,
                case_id=case_row and case_row.id,
                summary=summary if case else {},
                **values,
            )
        if case_row:
            for sha256, data in files.items():
                context.store.keep(connection, sha256, data)
                database.insert(connection, probe_files, search_id=search, sha256=sha256)
            for each in result.candidates:
                row = rows[each.tattoo]
                shown = {**vars(each), "sha256": row.sha256, "page": row.page}
                database.insert(
                    connection,
                    results,
                    search_id=search,
                    subject_id=row.subject_id,
                    rank=each.rank,
                    candidate=shown,
                )
            result = replace(result, search=search)
        context.log(
            connection,
            "search",
            [rows[each.tattoo].subject_id for each in result.candidates],
            case=case_row and case_row.ref,
            search=ref,
            probe_hashes=list(files),
            method=result.method,
            models=result.models,
            tattoos_searched=result.tattoos_searched,
            strengths="".join(each.strength[0] for each in result.candidates),
        )
    return result


def listing(context: Context, case: str | None, limit: int | None, offset: int) -> list[dict[str, Any]]:
    """Saved searches, the newest first."""
    query = sql.select(
        searches.c.id, cases.c.name.label("case"), *searches.c["time", "actor"], cases.c.retain_until
    ).join(cases)
    if case:
        query = query.where(cases.c.name == limited("case", case, MAX_NAME))
    rows = context.store.db.rows(query.order_by(searches.c.id.desc()).limit(limit).offset(offset))
    context.note("view", what="cases")
    return [row._asdict() for row in rows]


def saved(context: Context, search: int, action: str = "view") -> SavedSearch:
    with context.store.db.writing() as connection:
        query = sql.select(searches, cases.c.name, cases.c.ref.label("case_ref")).join(cases)
        if not (row := connection.execute(query.where(searches.c.id == search)).first()):
            raise NotFoundError(f"there is no saved search {search}; `inkmatch cases` lists them")
        kept = connection.execute(sql.select(results).filter_by(search_id=search).order_by(results.c.rank)).all()
        given = connection.execute(
            sql.select(results.c.rank, opinions).join(opinions).where(results.c.search_id == search)
        ).all()
        context.log(connection, action, [each.subject_id for each in kept], case=row.case_ref, search=row.ref)
    by_rank: dict[int, list[Opinion]] = {}
    for each in sorted(given, key=lambda each: each.id):
        by_rank.setdefault(each.rank, []).append(Opinion(each.examiner, each.time, each.verdict, each.note))
    # Two opinions are a finished review, which a report must be able to show to anyone.
    visible = {r: o for r, o in by_rank.items() if len(o) > 1 or any(each.examiner == context.actor for each in o)}
    shown = {each.rank: each.candidate for each in kept}
    candidates = [
        shown.get(rank, {"rank": rank, "subject": ERASED, ERASED: True})
        for rank in range(1, row.summary["candidates"] + 1)
    ]
    withheld = {rank: len(found) for rank, found in by_rank.items() if rank not in visible}
    return SavedSearch(search, row.name, row.time, row.actor, row.probes, row.summary, candidates, visible, withheld)


def review(context: Context, search: int, rank: int, verdict: str, note: str) -> None:
    """An opinion is final, since giving it reveals the other examiner's."""
    if verdict not in get_args(Verdict):
        raise UsageError(f"the verdict is one of {', '.join(get_args(Verdict))}")
    with context.store.db.writing() as connection:
        query = sql.select(results.c.id, results.c.subject_id, searches.c.ref, cases.c.ref.label("case"))
        query = query.select_from(results.join(searches).join(cases)).where(
            searches.c.id == search, results.c.rank == rank
        )
        if not (row := connection.execute(query).first()):
            raise NotFoundError(f"search {search} has no candidate at rank {rank}")
        earlier = connection.scalars(sql.select(opinions.c.examiner).filter_by(result_id=row.id)).all()
        if context.actor in earlier:
            raise UsageError("you have given your opinion on this candidate already")
        values = {
            "examiner": context.actor,
            "time": database.now(),
            "verdict": verdict,
            "note": limited("note", note),
        }
        database.insert(connection, opinions, result_id=row.id, **values)
        context.log(connection, "review", [row.subject_id], case=row.case, search=row.ref)


def probe_file(context: Context, search: int, sha256: str) -> PhotoFile:
    query = (
        sql.select(searches.c.ref)
        .join(probe_files)
        .where(searches.c.id == search, probe_files.c.sha256 == limited("hash", sha256))
    )
    if not (ref := context.store.db.value(query)):
        raise NotFoundError("that probe file is not part of the search, or was erased")
    context.note("view", what="probe", search=ref)
    return PhotoFile("probe", context.store.files.get(sha256))
