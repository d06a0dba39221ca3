"""Takes an erased subject out of what belongs to others: searches, case references, notes, reasons and jobs.

Only what is the subject's goes. That is its id wherever it stands, a filter's value that no one else has, and the words
of a search that was about it. Another case's search keeps its words, however like the subject's they are.
"""

from collections.abc import Callable
from typing import Any

import sqlalchemy as sql
from sqlalchemy import Connection

from inkmatch.gallery.context import ERASED
from inkmatch.gallery.traces import Traces
from inkmatch.messages import Message
from inkmatch.store import catalogue
from inkmatch.store.keys import name_key
from inkmatch.store.schema import (
    boxes,
    cases,
    decisions,
    findings,
    job_lines,
    job_subjects,
    jobs,
    opinions,
    photos,
    registers,
    searches,
    statements,
    subjects,
    tattoos,
)


def _everywhere(value: Any, change: Callable[[str], str]) -> Any:
    if isinstance(value, Message):
        return Message(value.code, **_everywhere(value.parameters, change))
    if isinstance(value, dict):
        return {key: _everywhere(each, change) for key, each in value.items()}
    if isinstance(value, list):
        return [_everywhere(each, change) for each in value]
    return change(value) if isinstance(value, str) else value


def _search(traces: Traces, row: Any) -> dict[str, Any]:
    files = [file for probe in row.probes for file in (*probe["photos"], probe["sketch"], probe["face_sketch"]) if file]
    about_it = any(file["sha256"] in traces.files for file in files) or bool(
        row.case and traces.without_id(row.case) != row.case
    )

    def words(text: str) -> str:
        # Without a case, words that quote the subject's have no other owner.
        theirs = text and (about_it or (row.case is None and traces.quoted_by(text)))
        return ERASED if theirs else traces.without_id(text, in_prose=True)

    def file(each: dict[str, str] | None) -> dict[str, str] | None:
        return each and {**each, "name": ERASED if each["sha256"] in traces.files else traces.without_id(each["name"])}

    probes = [
        {
            **probe,
            "photos": list(map(file, probe["photos"])),
            **{key: file(probe[key]) for key in ("sketch", "face_sketch")},
            **{key: words(probe[key]) for key in ("text", "lettering")},
        }
        for probe in row.probes
    ]
    summary = dict(row.summary)
    if wanted := summary.get("filter"):
        where = [
            [name, ERASED if traces.own_value(name, value) else traces.without_id(value, True)]
            for name, value in wanted["where"]
        ]
        summary["filter"] = {**wanted, "where": where}
    if about_it and summary.get("particulars"):
        summary["particulars"] = {}
    return {"probes": probes, "summary": summary}


def _searches(traces: Traces) -> None:
    connection = traces.connection
    for row in connection.execute(sql.select(searches, cases.c.name.label("case")).outerjoin(cases)).all():
        if (new := _search(traces, row)) != {"probes": row.probes, "summary": row.summary}:
            connection.execute(searches.update().filter_by(id=row.id).values(new))
            if new["probes"] != row.probes:
                _forget_probe_words(connection, row.id)


def _forget_probe_words(connection: Connection, search: int) -> None:
    """The evidence of a search's other candidates quotes its probe."""

    def cleaned(value: Any) -> Any:
        if isinstance(value, dict):
            quoting = {key for key in ("probe", "probe_words") if isinstance(value.get(key), str) and value[key]}
            return {key: ERASED if key in quoting else cleaned(each) for key, each in value.items()}
        return [cleaned(each) for each in value] if isinstance(value, list) else value

    for row in connection.execute(sql.select(*findings.c["id", "candidate"]).filter_by(search_id=search)).all():
        connection.execute(findings.update().filter_by(id=row.id).values(candidate=cleaned(row.candidate)))


def _findings(traces: Traces) -> None:
    """A subject that once shared its tattoos, by a merge or a photo since moved, may have findings that quote them."""
    connection = traces.connection
    own = set(connection.scalars(sql.select(tattoos.c.id).where(tattoos.c.subject_id.in_(traces.records))))
    said = connection.execute(sql.select(statements).where(statements.c.subject_id.in_(traces.records))).all()
    own |= {row.tattoo for row in said if row.tattoo}
    partners = {row.about_id for row in said if row.kind == "unmerge"}
    partners |= {int(row.name) for row in said if row.kind == "moved photo" and row.value == "from"}
    # A photo that it gave away was someone else's.
    others = sql.select(tattoos.c.id).where(tattoos.c.id.in_(own), tattoos.c.record_id.not_in(traces.records))
    own -= set(connection.scalars(others))
    owners = connection.scalars(sql.select(catalogue.OWNER).where(subjects.c.id.in_(partners))).all()
    records = list(catalogue.members(connection, owners))
    theirs = findings.c.subject_id.in_(records) | findings.c.probe_id.in_(records)
    for row in connection.execute(sql.select(*findings.c["id", "candidate"]).where(theirs)).all():
        further = row.candidate.get("further", [])
        if (kept := [each for each in further if not own & {each["tattoo"], each.get("probe_tattoo")}]) != further:
            connection.execute(
                findings.update().filter_by(id=row.id).values(candidate={**row.candidate, "further": kept})
            )


def _jobs(traces: Traces) -> None:
    connection, keys = traces.connection, set(map(name_key, traces.names))
    listing = sql.select(job_subjects.c.job_id).where(job_subjects.c.subject_id.in_(traces.records))
    connection.execute(jobs.update().where(jobs.c.id.in_(listing)).values(workbook=None, withdrawn=True))
    for row in connection.execute(sql.select(job_lines)).all():
        if row.key in keys or _everywhere(row.line, traces.without_id) != row.line:
            connection.execute(job_lines.delete().filter_by(id=row.id))
    for row in connection.execute(sql.select(*jobs.c["id", "progress"])).all():
        if (error := _everywhere(row.progress["error"], traces.without_id)) != row.progress["error"]:
            connection.execute(jobs.update().filter_by(id=row.id).values(progress={**row.progress, "error": error}))


def _table_names(traces: Traces) -> None:
    """A table that lists others too may be named after this subject."""
    tables = sql.select(statements.c.source).join(registers, registers.c.id == statements.c.register_id).distinct()
    own = tables.where(statements.c.subject_id.in_(traces.records), registers.c.headers != "")
    for source in traces.connection.scalars(own).all():
        if (new := traces.without_id(source)) != source:
            for table in (statements, boxes):
                traces.connection.execute(table.update().filter_by(source=source).values(source=new))


def remove(traces: Traces) -> None:
    connection = traces.connection
    _searches(traces)
    _findings(traces)
    _jobs(traces)
    _table_names(traces)
    for case in connection.execute(sql.select(cases)).all():
        if (shown := traces.without_id(case.name)) != case.name:
            connection.execute(cases.update().filter_by(id=case.id).values(name=f"{shown}-{case.ref[:6]}"))
    # A photo that was moved to another subject may be named after this one.
    once_its = sql.select(photos.c.sha256).where(photos.c.subject_id.in_(traces.records), photos.c.removed > 0)
    moved = photos.c.sha256.in_(once_its.correlate(None))
    holders = sql.select(photos.c.subject_id).where(moved)
    for column, wanted in (
        (opinions.c.note, opinions.c.note != ""),
        (decisions.c.reason, decisions.c.reason != ""),
        (photos.c.name, moved),
        (boxes.c.source, boxes.c.photo_id.in_(sql.select(photos.c.id).where(moved))),
        (statements.c.source, statements.c.subject_id.in_(holders)),
    ):
        table = column.table
        for number, text in connection.execute(sql.select(table.c.id, column).where(wanted)).all():
            if (new := traces.without_id(text)) != text:
                connection.execute(table.update().filter_by(id=number).values({column.name: new}))
