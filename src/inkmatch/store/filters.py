"""Which subjects pass a filter."""

import numpy as np
import sqlalchemy as sql

from inkmatch.errors import UsageError
from inkmatch.records import Filter
from inkmatch.store import catalogue
from inkmatch.store.catalogue import FIELDS, Selection, ids_where
from inkmatch.store.database import Database
from inkmatch.store.keys import field_key
from inkmatch.store.schema import subjects
from inkmatch.text import folded


def conditions(db: Database, wanted: Filter) -> list[sql.ColumnElement[bool]]:
    """A filter's collections and columns as conditions. A misspelt name is an error, never an empty result."""
    known = catalogue.within(wanted.collections)
    found = [] if wanted.collections is None else [known]
    if wanted.collection is not None:
        with db.reading() as connection:
            found.append(subjects.c.collection == catalogue.collection_named(connection, wanted.collection))
        if not db.value(sql.select(sql.exists().where(known, found[-1]))):
            listed = ", ".join(db.column(sql.select(subjects.c.collection).where(known).distinct())) or "none"
            raise UsageError(f"there is no collection {wanted.collection!r}; the gallery has: {listed}")
    for name, value in wanted.where:
        holders = sql.select(FIELDS.c.subject_id).where(FIELDS.c.key == field_key(name, value))
        found.append(subjects.c.id.in_(holders))
        if not db.value(sql.select(sql.exists().where(known, found[-1]))):
            columns = sql.select(FIELDS.c.name).join(subjects, subjects.c.id == FIELDS.c.subject_id)
            names = db.column(columns.where(known).distinct())
            if folded(name) not in map(folded, names):
                raise UsageError(f"no record has a column {name!r}; there are: {', '.join(names) or 'none'}")
    return found


def passing(db: Database, wanted: Filter) -> Selection:
    found = conditions(db, wanted)
    selection = Selection(ids_where(db, *found) if found else None, np.array(wanted.without_tattoos, np.int64))
    if wanted.without_subjects:
        return selection.less(ids_where(db, subjects.c.name.in_(wanted.without_subjects)))
    return selection
