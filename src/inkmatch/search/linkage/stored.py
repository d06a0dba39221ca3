"""The terms and particulars of a gallery's records, stored at enrolment and then kept in memory."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import sqlalchemy as sql

from inkmatch.cells import terms
from inkmatch.records import Array, Notes
from inkmatch.search.linkage.conflicts import NOT_STATED, SEXES, People
from inkmatch.search.linkage.table import Table
from inkmatch.store import catalogue, database, features
from inkmatch.store.database import Database, chunks
from inkmatch.store.schema import features as feature_rows
from inkmatch.store.schema import origins, subjects, tattoos

KIND = "terms"
"""The feature that holds a tattoo's terms. It only saves time: a tattoo without it is read when it is needed."""
_NOTES = ("location", "regions", "description", "lettering", "motif", "colours")
_WRITTEN = sql.or_(tattoos.c.regions != 0, *(tattoos.c[name] != "" for name in _NOTES[2:]))
_UNREAD = sql.select(tattoos.c.id, tattoos.c.subject_id, *tattoos.c[_NOTES]).where(_WRITTEN)


def _line(row: Any) -> bytes:
    return terms.terms_of(Notes(**{name: getattr(row, name) for name in _NOTES})).to_bytes()


def _lacks(origin: int | None) -> sql.ColumnElement[bool]:
    return ~sql.exists().where(feature_rows.c.tattoo_id == tattoos.c.id, feature_rows.c.origin_id == origin)


def save_terms(db: Database) -> None:
    """Store the terms of the tattoos that changed since this last ran, and drop those of an earlier lexicon."""
    finished = features.finished(KIND, terms.origin())
    revision, since = catalogue.state(db)[0], db.setting(finished, 0)
    if revision == since:
        return
    origin = features.origin_id(db, KIND, terms.origin())
    wanted = db.column(sql.select(tattoos.c.id).where(_WRITTEN, _lacks(origin), catalogue.changed_since(since)))
    for ids in chunks(wanted):
        with db.writing() as connection:
            origin = features.register(connection, KIND, terms.origin())
            rows = connection.execute(_UNREAD.where(tattoos.c.id.in_(ids), _lacks(origin))).all()
            if rows:
                made = [{"origin_id": origin, "tattoo_id": row.id, "data": _line(row)} for row in rows]
                connection.execute(feature_rows.insert(), made)
    if wanted:
        with db.writing() as connection:
            for old in connection.scalars(sql.select(origins.c.made_by).filter_by(kind=KIND)).all():
                if old != terms.origin():
                    connection.execute(origins.delete().filter_by(kind=KIND, made_by=old))
                    database.set_setting(connection, features.finished(KIND, old), 0)
            database.set_setting(connection, finished, revision)


def _joined(*columns: sql.ColumnElement[Any]) -> list[sql.ColumnElement[str]]:
    """Each column as one text: fetching 100,000 rows would take ten times as long."""
    return [sql.func.aggregate_strings(sql.cast(column, sql.Text), "\n") for column in columns]


def _integers(text: str | None) -> Array:
    return np.fromstring(text or "", np.int64, sep="\n")


def _table(db: Database, since: int) -> Table:
    origin, changed = features.origin_id(db, KIND, terms.origin()), catalogue.changed_since(since)
    with db.reading() as connection:
        data: sql.ColumnElement[Any] = feature_rows.c.data
        if connection.dialect.name == "postgresql":
            data = sql.func.convert_from(data, "UTF8")
        query = sql.select(*_joined(tattoos.c.id, tattoos.c.subject_id, data)).join_from(feature_rows, tattoos)
        ids, owners, lines = list(connection.execute(query.where(feature_rows.c.origin_id == origin, changed)).one())
    stored = Table.parse(_integers(ids), _integers(owners), [lines or ""])
    unsaved = catalogue.changed_since(max(since, db.setting(features.finished(KIND, terms.origin()), 0)))
    held = set(stored.tattoos.tolist()) if (rows := db.rows(_UNREAD.where(unsaved, _lacks(origin)))) else set()
    if rows := [row for row in rows if row.id not in held]:
        ids, owners = np.array([(row.id, row.subject_id) for row in rows]).T
        stored = stored.joined(Table.parse(ids, owners, [_line(row).decode() for row in rows]))
    says_something = (stored.lengths > 0) | (stored.places > 0)
    return stored if says_something.all() else stored.rows(says_something)


def _people(db: Database, since: int) -> tuple[Array, Array]:
    """The subjects changed since a revision, in no order, and their particulars."""
    sex = sql.case({name: number for number, name in enumerate(SEXES) if name}, value=subjects.c.sex, else_=0)
    ages = (sql.func.coalesce(subjects.c[name], NOT_STATED) for name in ("age_from", "age_to"))
    days = (sql.func.coalesce(sql.func.replace(subjects.c[name], "-", ""), "-1") for name in ("last_seen", "found"))
    query = sql.select(*_joined(subjects.c.id, sex, *ages, *days))
    ids, *values = map(_integers, db.rows(query.where(subjects.c.revision > since) if since else query)[0])
    return ids, np.stack(values, axis=1).astype(np.int32)


@dataclass(frozen=True)
class Records:
    """All that is written in a gallery at one revision."""

    revision: int
    table: Table
    subject_ids: Array
    """Rising."""
    particulars: Array
    only_added: bool = False
    """Whether all that the earlier revision held is still here."""

    @classmethod
    def read(cls, db: Database, earlier: "Records | None") -> "Records":
        """Only the subjects that changed since `earlier` are read."""
        revision, since = catalogue.state(db)[0], earlier.revision if earlier else 0
        (ids, particulars), table = _people(db, since), _table(db, since)
        only_added = False
        if earlier and since:
            kept = ~np.isin(earlier.subject_ids, ids)
            if db.value(sql.select(sql.func.count()).select_from(subjects)) != kept.sum() + len(ids):
                kept &= np.isin(earlier.subject_ids, catalogue.integers(db, sql.select(subjects.c.id)))
            unchanged, only_added = earlier.table, bool(kept.all())
            if not only_added:
                rows = np.isin(unchanged.subjects, earlier.subject_ids[kept])
                unchanged = unchanged.rows(rows).compact()
            # A subject that changed between the two reads is in both.
            table = unchanged.joined(table.rows(~np.isin(table.subjects, unchanged.subject_ids)))
            ids = np.concatenate([earlier.subject_ids[kept], ids])
            particulars = np.concatenate([earlier.particulars[kept], particulars])
        order = np.argsort(ids, kind="stable")
        return cls(revision, table, ids[order], particulars[order], only_added)

    def people(self, subject_ids: Array | Sequence[int]) -> People:
        """A subject that was enrolled since has none."""
        wanted = np.asarray(subject_ids, np.int64)
        values = np.tile(np.array([0, *[NOT_STATED] * 4], np.int32), (len(wanted), 1))
        places = np.searchsorted(self.subject_ids, wanted)
        known = np.append(self.subject_ids, -1)[places] == wanted
        values[known] = self.particulars[places[known]]
        return People(values)
