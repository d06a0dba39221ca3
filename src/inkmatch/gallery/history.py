"""The audit log as people read it: references resolved to whatever has not been erased."""

import datetime
import re
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from itertools import islice
from typing import Any

import sqlalchemy as sql

from inkmatch.errors import NotFoundError, UsageError
from inkmatch.gallery.access import needs
from inkmatch.gallery.context import ERASED, Context, Part
from inkmatch.messages import Message
from inkmatch.store import audit, catalogue, schema
from inkmatch.store.database import Database, chunks
from inkmatch.store.schema import cases, searches, subjects
from inkmatch.text import tidy

_IN_UTC = re.compile(r"\d{4}(-[01]\d(-[0-3]\d(T\d\d(:\d\d){0,2})?)?)?")
_ACCOUNT_KEYS = ("account", "added", "removed", "signed_out")


@dataclass(frozen=True)
class Event(audit.Entry):
    """An entry as it was hashed into the chain, and what its references stand for."""

    subjects: list[str]
    case: str | None
    probe_text: str
    probe: str | None = None
    """The subject that a search was for, or that was merged into another."""
    account: str | None = None
    """The account that it was about."""

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


def _resolved(db: Database, column: sql.Column[Any], refs: set[str]) -> dict[str, Any]:
    ref = column.table.c.ref
    return {
        row[0]: row[1] for some in chunks(list(refs)) for row in db.rows(sql.select(ref, column).where(ref.in_(some)))
    }


def _time(key: str, value: str) -> sql.ColumnElement[bool]:
    """A time with an offset is that instant. Anything shorter is in UTC, and covers all that it begins."""
    if not _IN_UTC.fullmatch(value):
        try:
            moment = datetime.datetime.fromisoformat(value)
            in_utc = moment.astimezone(datetime.UTC) if moment.tzinfo else moment
        except (ValueError, OverflowError):
            raise UsageError(Message("subject-bad-date", text=value)) from None
        value = in_utc.isoformat(timespec="milliseconds")[: 10 if value.isdecimal() else None]
    start = sql.func.substr(schema.audit.c.time, 1, len(value))
    return start >= value if key == "since" else start <= value


def _condition(context: Context, key: str, value: str) -> sql.ColumnElement[bool]:
    log = schema.audit
    if key in ("since", "until"):
        return _time(key, value)
    if key not in ("subject", "case"):
        return log.c[key] == value
    with context.store.db.reading() as connection:
        if key == "subject":
            records = catalogue.members(connection, [context.subject(connection, value).id])
            refs = connection.scalars(sql.select(subjects.c.ref).where(subjects.c.id.in_(records))).all()
        elif not (refs := connection.scalars(sql.select(cases.c.ref).filter_by(name=value)).all()):
            raise NotFoundError(Message("lead-no-case", name=value))
    return sql.or_(*(log.c.details.contains(ref) for ref in refs))


def _events(db: Database, page: Sequence[audit.Entry]) -> Iterator[Event]:
    others = {entry.number: entry.details.get("probe") or entry.details.get("other") or "" for entry in page}
    refs = {ref for entry in page for ref in entry.details.get("subjects", ())} | set(others.values())
    names = _resolved(db, subjects.c.name, refs)
    case_names = _resolved(db, cases.c.name, {entry.details.get("case") or "" for entry in page})
    probes = _resolved(db, searches.c.probes, {entry.details.get("search") or "" for entry in page})
    for entry in page:
        case, asked = entry.details.get("case"), probes.get(entry.details.get("search", ""), ())
        yield Event(
            **vars(entry),
            subjects=[names.get(ref, ERASED) for ref in entry.details.get("subjects", ())],
            case=case and case_names.get(case, ERASED),
            probe_text="; ".join(
                probe[key] for probe in asked for key in ("text", "lettering", "location") if probe[key]
            ),
            probe=names.get(others[entry.number], ERASED) if others[entry.number] else None,
            account=next(filter(None, map(entry.details.get, _ACCOUNT_KEYS)), None),
        )


class Auditing(Part):
    @needs("administer", whole_gallery=True)
    def audit(self, *, newest_first: bool = False, beyond: int = 0, **wanted: str | None) -> Iterator[Event]:
        """The log past the entry `beyond`, filtered by `actor`, `action`, `subject`, `case`, `since` or `until`.

        Reading it is logged too, as the entry after the last one that is given.
        """
        context, db = self._context, self._context.store.db
        given = {key: tidy(value) for key, value in wanted.items() if value}
        conditions = [_condition(context, key, value) for key, value in given.items()]
        with db.writing() as connection:
            conditions.append(schema.audit.c.number <= audit.head(connection)[0])
            about = [context.subject(connection, given["subject"]).id] if "subject" in given else None
            context.log(connection, "read log", about, filters=sorted(given))
        entries = audit.entries(db, *conditions, beyond=beyond, backwards=newest_first)
        return (event for page in iter(lambda: list(islice(entries, 200)), []) for event in _events(db, page))

    @needs("administer", whole_gallery=True)
    def audit_head(self) -> tuple[int, str]:
        with self._context.store.db.reading() as connection:
            return audit.head(connection)

    @needs("examine")
    def log_export(self, what: str) -> None:
        """Log that something made from earlier results leaves the gallery."""
        self._context.note("export", what=what)
