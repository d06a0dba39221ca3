"""What a reader of a list of leads must know of each subject, without looking it up."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

import sqlalchemy as sql

from inkmatch.gallery.context import Context
from inkmatch.store.catalogue import rows_where
from inkmatch.store.schema import statements, subjects, tattoos


@dataclass(frozen=True)
class Summary:
    words: str
    """All that is written of its tattoos, as it was written."""
    sex: str | None
    age: str | None
    last_seen: str | None
    found: str | None


def _line(description: str, lettering: str, location: str) -> str:
    """With what was entered beside the description, and not just read in it."""
    entered = [f'"{lettering}"'] if any(part not in description for part in lettering.split("; ")) else []
    if any(part not in description for part in location.split("; ")):
        entered.append(f"({location})")
    return " ".join(filter(None, [description, *entered]))


def of(context: Context, subject_ids: Iterable[int]) -> dict[int, Summary]:
    words: dict[int, list[str]] = defaultdict(list)
    with context.store.db.reading() as connection:
        query = sql.select(*subjects.c["id", "sex", "age_from", "age_to", "last_seen", "found"]).where(context.visible)
        rows = rows_where(connection, query, subjects.c.id, set(subject_ids))
        ids = [row.id for row in rows]
        cells = sql.select(*statements.c["subject_id", "value"]).filter_by(kind="cell", in_force=True, ended=None)
        for subject, cell in rows_where(connection, cells.order_by(statements.c.id), statements.c.subject_id, ids):
            words[subject].append(cell)
        written = sql.select(*tattoos.c["subject_id", "description", "lettering", "location"]).order_by(tattoos.c.id)
        for subject, description, lettering, location in rows_where(connection, written, tattoos.c.subject_id, ids):
            line = _line(description, lettering, location)
            if not any(line in each for each in words[subject]):
                words[subject].append(line)
    return {
        row.id: Summary(
            words="\n".join(filter(None, words[row.id])),
            sex=row.sex,
            age=None if row.age_from is None else "-".join(map(str, sorted({row.age_from, row.age_to}))),
            last_seen=row.last_seen,
            found=row.found,
        )
        for row in rows
    }
