"""Takes an erased subject out of what belongs to others: searches, case references, notes, reasons and jobs.

Only what is the subject's goes. That is its id wherever it stands, a filter's value that no one else has, and the words
of a search that was about it. Another case's search keeps its words, however like the subject's they are.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import sqlalchemy as sql
from sqlalchemy import Connection

from inkmatch.gallery import identities
from inkmatch.gallery.context import ERASED
from inkmatch.gallery.deriving import field_slot
from inkmatch.messages import Message
from inkmatch.store.keys import field_key, name_key, plain_name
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
    searches,
    statements,
    subjects,
)
from inkmatch.text import folded

DISTINCTIVE = 5
"""A shorter id or text is looked for only as a whole value: `17` is part of too much else."""
_TOKEN = re.compile(r"[\w~#-]+(?:[./][\w~#-]+)*")


@dataclass(frozen=True)
class Traces:
    """What others may have written down of a subject. It is gathered before the subject goes."""

    connection: Connection
    records: list[int]
    names: set[str]
    words: set[str]
    """Its descriptions and lettering, folded, superseded ones too."""
    values: set[int]
    """The keys of its fields."""
    files: set[str]
    """The hashes of the photos that it alone holds."""

    @classmethod
    def of(cls, connection: Connection, records: list[int], files: set[str]) -> "Traces":
        names = set(connection.scalars(sql.select(subjects.c.name).where(subjects.c.id.in_(records))))
        formers = identities.former_names(connection, records)
        names |= {name for name in formers if not _names_another(connection, name, records)}
        said = connection.execute(sql.select(statements).where(statements.c.subject_id.in_(records))).all()
        texts = (row.value for row in said if row.kind in ("description", "lettering", "cell"))
        words = {folded(line) for text in texts for line in (text, *text.splitlines())} - {""}
        personal = (row for row in said if row.kind == "field" and row.key and field_slot(1, row.name).tattoo)
        return cls(connection, records, names, words, {row.key for row in personal}, files)

    @cached_property
    def _plain(self) -> set[str]:
        return set(map(plain_name, self.names))

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        long = sorted((name for name in self.names if len(name) >= DISTINCTIVE), key=len, reverse=True)
        return re.compile(
            "|".join(rf"(?<![^\W_]){re.escape(name)}(?![^\W_])" for name in long) or "(?!)", re.IGNORECASE
        )

    def without_id(self, text: str, in_prose: bool = False) -> str:
        """In a probe's prose, an id that is only a word, such as `dragon`, is taken for that word."""

        def replacement(found: re.Match[str]) -> str:
            around = (
                each[0] for each in _TOKEN.finditer(text) if each.start() < found.end() and each.end() > found.start()
            )
            another = any(_names_another(self.connection, token, self.records) for token in around)
            return found[0] if another or (in_prose and found[0].isalpha()) else ERASED

        if not in_prose and plain_name(text) in self._plain:
            return ERASED
        return self._pattern.sub(replacement, text)

    def quoted_by(self, text: str) -> bool:
        key = folded(text)
        long = (each for each in self.words if min(len(key), len(each)) >= DISTINCTIVE)
        return key in self.words or any(f" {key} " in f" {each} " or f" {each} " in f" {key} " for each in long)

    def own_value(self, name: str, value: str) -> bool:
        key = field_key(name, value)
        others = sql.select(statements.c.id).where(
            statements.c.key == key, statements.c.subject_id.not_in(self.records)
        )
        return key in self.values and not self.connection.scalar(others.limit(1))


def _names_another(connection: Connection, name: str, records: list[int]) -> bool:
    return bool(
        connection.scalar(
            sql.select(subjects.c.id).where(subjects.c.key == name_key(name), subjects.c.id.not_in(records)).limit(1)
        )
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


def remove(traces: Traces) -> None:
    connection = traces.connection
    _searches(traces)
    _jobs(traces)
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
