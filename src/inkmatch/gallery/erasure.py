"""Erasing subjects and cases from every file of a gallery."""

import datetime
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import sqlalchemy as sql
from sqlalchemy import Connection

from inkmatch.errors import NotFoundError
from inkmatch.gallery.cases import ERASED
from inkmatch.gallery.context import Context, subject_id
from inkmatch.store import catalogue, features, uploads
from inkmatch.store.schema import cases, fields, opinions, photos, probe_files, searches, subjects, tattoos
from inkmatch.store.schema import features as feature_rows
from inkmatch.text import folded, tidy

DISTINCTIVE = 5
"""A shorter id or text is looked for only as a whole value: `17` is part of too much else."""


@dataclass(frozen=True)
class Due:
    subjects: list[str]
    cases: list[str]


def due(context: Context) -> Due:
    """What has passed its retention date."""
    today = datetime.date.today().isoformat()
    queries = (sql.select(t.c.name).where(t.c.retain_until < today).order_by(t.c.name) for t in (subjects, cases))
    return Due(*map(context.store.db.column, queries))


def _redactor(name: str, texts: set[str]) -> Callable[[str], str]:
    """Takes a subject's id, and what was written about it, out of text that belongs to other records."""
    long = sorted((text for text in {name, *texts} if len(text) >= DISTINCTIVE), key=len, reverse=True)
    pattern = re.compile("|".join(rf"(?<![^\W_]){re.escape(text)}(?![^\W_])" for text in long) or "(?!)", re.IGNORECASE)
    whole = {folded(text) for text in {name, *texts}} - {""}

    def redact(text: str) -> str:
        key = folded(text)
        quoted = len(key) >= DISTINCTIVE and any(f" {key} " in f" {each} " for each in whole)
        return ERASED if key in whole or quoted else pattern.sub(ERASED, text)

    return redact


def _redacted(value: Any, redact: Callable[[str], str]) -> Any:
    if isinstance(value, dict):
        return {key: each if key in ("sha256", "location") else _redacted(each, redact) for key, each in value.items()}
    if isinstance(value, list):
        return [_redacted(each, redact) for each in value]
    return redact(value) if isinstance(value, str) and value else value


def _remove_mentions(connection: Connection, subject: int, name: str) -> None:
    """People type a subject's id as a case reference, and its description as a probe."""
    rows = connection.execute(sql.select(tattoos.c.description, tattoos.c.lettering).filter_by(subject_id=subject))
    by_text = _redactor(name, {line for row in rows for text in row for line in text.splitlines()})
    by_name = _redactor(name, set())
    values = set(connection.scalars(sql.select(fields.c.value).filter_by(subject_id=subject)))
    row: Any
    for row in connection.execute(sql.select(searches.c.id, searches.c.probes, searches.c.summary)).all():
        summary = dict(row.summary)
        if "filter" in summary:
            summary["filter"] = _redacted(summary["filter"], lambda text: ERASED if text in values else by_name(text))
        if (new := (_redacted(row.probes, by_text), summary)) != (row.probes, row.summary):
            connection.execute(searches.update().filter_by(id=row.id).values(probes=new[0], summary=new[1]))
    for case in connection.execute(sql.select(cases)).all():
        if (shown := by_name(case.name)) != case.name:
            connection.execute(cases.update().filter_by(id=case.id).values(name=f"{shown}-{case.ref[:6]}"))
    for row in connection.execute(sql.select(opinions.c.id, opinions.c.note).where(opinions.c.note != "")).all():
        if (note := by_name(row.note)) != row.note:
            connection.execute(opinions.update().filter_by(id=row.id).values(note=note))


def remove_subject(context: Context, connection: Connection, subject: int) -> None:
    files = context.store.files
    _remove_mentions(
        connection,
        subject,
        connection.execute(sql.select(subjects.c.name).filter_by(id=subject)).scalar_one(),
    )
    own = list(connection.scalars(sql.select(tattoos.c.id).filter_by(subject_id=subject)))
    hashes = set(connection.scalars(sql.select(photos.c.sha256).filter_by(subject_id=subject)))
    features.discard(connection, files, feature_rows.c.tattoo_id.in_(own))
    connection.execute(subjects.delete().filter_by(id=subject))
    for sha256 in hashes:
        files.mark(f"file-{sha256}")
        # The same file, used as a probe, shows the same person.
        if not connection.scalar(sql.select(photos.c.id).filter_by(sha256=sha256).limit(1)):
            connection.execute(probe_files.delete().filter_by(sha256=sha256))
    catalogue.touch(connection, (), -len(own))


def remove_case(context: Context, connection: Connection, case: int) -> None:
    for sha256 in connection.scalars(
        sql.select(probe_files.c.sha256).join(searches).where(searches.c.case_id == case)
    ).all():
        context.store.files.mark(f"file-{sha256}")
    connection.execute(cases.delete().filter_by(id=case))


def erase(context: Context, names: Sequence[str], case_names: Sequence[str]) -> None:
    """All or nothing. The log keeps the opaque references, by which a restore erases them again."""
    with context.store.changing() as connection:
        ids = [subject_id(connection, name) for name in dict.fromkeys(names)]
        for name in dict.fromkeys(case_names):
            if not (case := connection.execute(sql.select(cases).filter_by(name=tidy(name))).first()):
                raise NotFoundError(f"there is no case {name!r}; `inkmatch cases` lists them")
            context.log(connection, "erase", case=case.ref)
            remove_case(context, connection, case.id)
        if ids:
            context.log(connection, "erase", ids)
        for subject in ids:
            remove_subject(context, connection, subject)
    uploads.sweep(context.store.folder)
