"""Erasing subjects, cases and probe text from every file of a gallery."""

import datetime
import json
from collections.abc import Sequence
from dataclasses import dataclass

import sqlalchemy as sql
from sqlalchemy import Connection

from inkmatch.errors import NotFoundError, UsageError
from inkmatch.gallery import identities, leads, mentions
from inkmatch.gallery.access import needs
from inkmatch.gallery.cases import own_case, visible
from inkmatch.gallery.context import MAX_ID, Context, Part
from inkmatch.gallery.traces import Traces
from inkmatch.messages import Message
from inkmatch.store import catalogue, features, schema
from inkmatch.store.schema import (
    audit,
    boxes,
    cases,
    findings,
    photos,
    probe_files,
    searches,
    statements,
    subjects,
    tattoos,
)


@dataclass(frozen=True)
class Due:
    subjects: list[str]
    cases: list[str]


def _remove_searches(context: Context, connection: Connection, which: sql.ColumnElement[bool]) -> None:
    ids = sql.select(searches.c.id).where(which)
    for sha256 in connection.scalars(sql.select(probe_files.c.sha256).where(probe_files.c.search_id.in_(ids))).all():
        context.store.files.mark(f"file-{sha256}")
    raising = findings.c.search_id.in_(ids) & findings.c.probe_id.is_not(None)
    probes = set(
        connection.scalars(
            sql.select(catalogue.OWNER).where(subjects.c.id.in_(sql.select(findings.c.probe_id).where(raising)))
        )
    )
    connection.execute(searches.delete().where(which))
    leads.refresh(connection, probes)


def remove_file(context: Context, connection: Connection, sha256: str) -> None:
    """The same file shows the same person: as a probe, and in the history of a subject that it was taken from."""
    for photo in connection.execute(sql.select(photos).filter_by(sha256=sha256)).all():
        shown = sql.select(boxes.c.tattoo).filter_by(photo_id=photo.id)
        theirs = statements.c.subject_id == photo.subject_id
        in_words = sql.exists().where(tattoos.c.id == statements.c.tattoo, tattoos.c.photo_id.is_(None))
        connection.execute(statements.delete().where(theirs, statements.c.tattoo.in_(shown), ~in_words))
        about = statements.c.kind == "photo", statements.c.about_id == photo.id
        connection.execute(statements.delete().where(theirs, *about))
        identities.remember_erased(connection, [identities.of_photo(sha256, taken_from=photo.subject_id)])
        connection.execute(photos.delete().filter_by(id=photo.id))
        leads.refresh(
            connection, connection.scalars(sql.select(catalogue.OWNER).where(subjects.c.id == photo.subject_id)).all()
        )
    connection.execute(probe_files.delete().filter_by(sha256=sha256))


def remove_subject(context: Context, connection: Connection, subject: int) -> None:
    """With the records that were merged into it. Nothing is logged."""
    files = context.store.files
    owner = connection.execute(sql.select(catalogue.OWNER).where(subjects.c.id == subject)).scalar_one()
    records = list(catalogue.members(connection, [owner]))
    held = connection.execute(sql.select(photos).where(photos.c.subject_id.in_(records))).all()
    elsewhere = sql.select(photos.c.sha256).where(photos.c.subject_id.not_in(records), photos.c.removed.is_(None))
    shared = {
        row[0] for row in catalogue.rows_where(connection, elsewhere, photos.c.sha256, {row.sha256 for row in held})
    }
    own_files = {row.sha256 for row in held if not row.removed} - shared
    traces = Traces.of(connection, records, own_files)
    mentions.remove(traces)
    identities.remember_erased(
        connection, [*traces.names, *(identities.of_photo(row.sha256) for row in held if row.sha256 not in shared)]
    )
    _remove_searches(context, connection, searches.c.subject_id.in_(records))
    own = list(connection.scalars(sql.select(tattoos.c.id).filter_by(subject_id=owner)))
    features.discard(connection, files, schema.features.c.tattoo_id.in_(own))
    connection.execute(subjects.delete().where(subjects.c.id.in_(records)))
    for row in held:
        files.mark(f"file-{row.sha256}")
    for sha256 in own_files:
        remove_file(context, connection, sha256)
    catalogue.touch(connection, (), -len(own))


def remove_case(context: Context, connection: Connection, case: int) -> None:
    _remove_searches(context, connection, searches.c.case_id == case)
    connection.execute(cases.delete().filter_by(id=case))


def remove_search(context: Context, connection: Connection, ref: str) -> None:
    _remove_searches(context, connection, searches.c.ref == ref)


class Erasing(Part):
    @needs("administer")
    def due(self) -> Due:
        """What has passed its retention date. A merged subject is due once all of its records' dates have passed."""
        context, today = self._context, datetime.date.today().isoformat()
        parts = subjects.alias()
        kept_longer = sql.exists().where(parts.c.owner_id == subjects.c.id, parts.c.retain_until >= today)
        people = sql.select(subjects.c.name).where(context.visible, subjects.c.retain_until < today, ~kept_longer)
        passed = sql.select(cases.c.name).where(cases.c.retain_until < today)
        if self.caller.collections is not None:
            known = sql.select(searches.c.id).where(visible(context)).correlate(None)
            of_case = sql.exists().where(searches.c.case_id == cases.c.id)
            passed = passed.where(of_case, ~of_case.where(searches.c.id.not_in(known)))
        db = context.store.db
        return Due(db.column(people.order_by(subjects.c.name)), db.column(passed.order_by(cases.c.name)))

    @needs("administer")
    def erase(
        self, subject: str | Sequence[str] = (), *, case: str | Sequence[str] = (), probe: Sequence[int] = ()
    ) -> None:
        """Erase subjects and cases for good, all or none. `probe` names searches by their entries in the audit log.

        The log keeps the opaque references, by which a restore erases them again.
        """
        context = self._context
        names, case_names = ([each] if isinstance(each, str) else each for each in (subject, case))
        if probe:
            self.caller.require("administer", whole_gallery=True)
        refs: list[str] = []
        with context.store.changing() as connection:
            ids = list(dict.fromkeys(context.subject(connection, name).id for name in names))
            for row in (context.record(connection, name) for name in names):
                if row.owner_id and row.owner_id not in {context.record(connection, name).id for name in names}:
                    keep = context.subject(connection, row.name).name
                    raise UsageError(Message("subject-erase-merged", other=row.name, keep=keep))
            for row in {row.id: row for row in (own_case(context, connection, name) for name in case_names)}.values():
                context.log(connection, "erase", case=row.ref)
                remove_case(context, connection, row.id)
                refs.append(row.ref)
            for number in probe:
                details = connection.scalar(
                    sql.select(audit.c.details).filter_by(number=min(number, MAX_ID), action="search")
                )
                if not (ref := details and json.loads(details).get("search")):
                    raise NotFoundError(Message("gallery-no-search-entry", number=str(number)))
                context.log(connection, "erase", search=ref)
                remove_search(context, connection, ref)
                refs.append(ref)
            if ids:
                records = list(catalogue.members(connection, ids))
                context.log(connection, "erase", records)
                refs += (
                    row.ref for row in catalogue.rows_where(connection, sql.select(subjects), subjects.c.id, records)
                )
            for each in ids:
                remove_subject(context, connection, each)
        for words_of_all_records in ("written", "filters"):
            context.memory.pop(words_of_all_records, None)
        context.store.after_erasure(refs)
