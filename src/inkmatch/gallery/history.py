"""The audit log as people read it: references resolved to whatever has not been erased."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from itertools import islice
from typing import Any

import sqlalchemy as sql

from inkmatch.errors import NotFoundError
from inkmatch.gallery.cases import ERASED
from inkmatch.gallery.context import Context
from inkmatch.store import audit, schema
from inkmatch.store.database import Database, chunks
from inkmatch.store.schema import cases, searches, subjects
from inkmatch.text import tidy


@dataclass(frozen=True)
class Event(audit.Entry):
    """An entry as it was hashed into the chain, and what its references stand for."""

    subjects: list[str]
    case: str | None
    probe_text: str

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


def _resolved(db: Database, column: sql.Column[Any], refs: set[str]) -> dict[str, Any]:
    ref = column.table.c.ref
    return {
        row[0]: row[1] for some in chunks(list(refs)) for row in db.rows(sql.select(ref, column).where(ref.in_(some)))
    }


def events(context: Context, wanted: dict[str, str | None], beyond: int, backwards: bool) -> Iterator[Event]:
    """`wanted` may hold `actor`, `action`, `since` and `until` (dates or times in UTC), `subject` and `case`."""
    db, log, conditions = context.store.db, schema.audit, []
    for key, value in ((key, tidy(value)) for key, value in wanted.items() if value):
        if key in ("subject", "case"):
            table = subjects if key == "subject" else cases
            if not (ref := db.value(sql.select(table.c.ref).filter_by(name=value))):
                raise NotFoundError(f"there is no {key} {value!r}; once erased, it is known by no name")
            conditions.append(log.c.details.contains(ref))
        elif key in ("since", "until"):
            start = sql.func.substr(log.c.time, 1, len(value))
            conditions.append(start >= value if key == "since" else start <= value)
        else:
            conditions.append(log.c[key] == value)
    entries = audit.entries(db, *conditions, beyond=beyond, backwards=backwards)
    while page := list(islice(entries, 200)):
        names = _resolved(db, subjects.c.name, {ref for entry in page for ref in entry.details.get("subjects", ())})
        case_names = _resolved(db, cases.c.name, {entry.details.get("case") or "" for entry in page})
        probes = _resolved(db, searches.c.probes, {entry.details.get("search") or "" for entry in page})
        for entry in page:
            case, asked = entry.details.get("case"), probes.get(entry.details.get("search", ""), ())
            text = "; ".join(probe[key] for probe in asked for key in ("text", "lettering", "location") if probe[key])
            shown = [names.get(ref, ERASED) for ref in entry.details.get("subjects", ())]
            yield Event(**vars(entry), subjects=shown, case=case and case_names.get(case, ERASED), probe_text=text)
