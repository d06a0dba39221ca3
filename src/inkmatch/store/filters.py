"""Which subjects pass a filter."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import sqlalchemy as sql

from inkmatch.errors import UsageError
from inkmatch.messages import Message
from inkmatch.records import Filter
from inkmatch.store import catalogue
from inkmatch.store.catalogue import FIELDS, Selection, ids_where
from inkmatch.store.database import Database
from inkmatch.store.keys import field_key
from inkmatch.store.schema import subjects
from inkmatch.text import folded

PARTICULARS = ("sex", "age", "last_seen", "found", "status")


def _names(db: Database, known: sql.ColumnElement[bool]) -> list[str]:
    columns = sql.select(FIELDS.c.name).join(subjects, subjects.c.id == FIELDS.c.subject_id)
    return db.column(columns.where(known).distinct())


def _between(low: Any, high: Any, least: Any, most: Any) -> sql.ColumnElement[bool]:
    """Holds where the range from `low` to `high` meets the one asked for. A blank is in no range."""
    return sql.and_(*([high >= least] if least != "" else []), *([low <= most] if most != "" else []))


def _is_within(text: str, least: str, most: str) -> bool:
    try:
        return float(least or "-inf") <= float(text.replace(",", ".")) <= float(most or "inf")
    except ValueError:
        return False


def _in_range(
    db: Database, known: sql.ColumnElement[bool], column: str, least: str, most: str
) -> sql.ColumnElement[bool]:
    if column == "age":
        ages = (end and min(int(float(end)), 1000) for end in (least, most))
        return _between(subjects.c.age_from, subjects.c.age_to, *ages)
    if column in PARTICULARS:
        return _between(subjects.c[column], subjects.c[column], least, most)
    names = [name for name in _names(db, known) if folded(name) == folded(column)]
    rows = db.rows(sql.select(FIELDS.c.value, FIELDS.c.key).where(FIELDS.c.name.in_(names)).distinct())
    keys: sql.BindParameter[Any] = sql.bindparam(
        None, [row.key for row in rows if _is_within(row.value, least, most)], literal_execute=True
    )
    return subjects.c.id.in_(sql.select(FIELDS.c.subject_id).where(FIELDS.c.key.in_(keys)))


def _of_column(
    db: Database, known: sql.ColumnElement[bool], name: str, value: str, meant: Sequence[str]
) -> sql.ColumnElement[bool]:
    """A value as it was typed or, if `meant` gives a column and a range, anything in that."""
    keys = [field_key(each, value) for each in (name, *meant[:1])]
    found: sql.ColumnElement[bool] = subjects.c.id.in_(sql.select(FIELDS.c.subject_id).where(FIELDS.c.key.in_(keys)))
    if any(meant[1:]):
        found |= _in_range(db, known, *meant)
    if not (meant and meant[0] in PARTICULARS) and not db.value(sql.select(sql.exists().where(known, found))):
        names = _names(db, known)
        if folded(name) not in map(folded, names):
            raise UsageError(Message("search-no-column", name=name, names=", ".join(names) or "-"))
    return found


def conditions(db: Database, wanted: Filter) -> list[sql.ColumnElement[bool]]:
    """A filter's collections and columns as conditions. A misspelt name is an error, never an empty result."""
    known = catalogue.within(wanted.collections)
    found = [] if wanted.collections is None else [known]
    if wanted.collection is not None:
        with db.reading() as connection:
            found.append(subjects.c.collection == catalogue.collection_named(connection, wanted.collection))
        if not db.value(sql.select(sql.exists().where(known, found[-1]))):
            listed = ", ".join(db.column(sql.select(subjects.c.collection).where(known).distinct())) or "-"
            raise UsageError(Message("search-no-collection", name=wanted.collection, names=listed))
    ranges = {name: meant for name, *meant in wanted.ranges}
    return found + [_of_column(db, known, name, value, ranges.get(name, ())) for name, value in wanted.where]


def passing(db: Database, wanted: Filter, open_only: bool = False) -> Selection:
    found = conditions(db, wanted)
    if open_only:
        found.append(subjects.c.status == "open")
    selection = Selection(ids_where(db, *found) if found else None, np.array(wanted.without_tattoos, np.int64))
    if wanted.without_subjects:
        return selection.less(ids_where(db, subjects.c.name.in_(wanted.without_subjects)))
    return selection
