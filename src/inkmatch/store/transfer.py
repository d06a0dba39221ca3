"""Copies one store's rows into another, while the first stays in use."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any

import sqlalchemy as sql
from sqlalchemy import Connection

from inkmatch.store import database
from inkmatch.store.database import Database
from inkmatch.store.schema import PHOTOS, features, metadata, settings, thumbnails


class ChangedMeanwhile(Exception):
    """Something was erased or corrected during the copy, which must start again."""


def _pages(connection: Connection, table: sql.Table) -> Iterator[Sequence[Any]]:
    return connection.execute(sql.select(table).execution_options(yield_per=5000)).mappings().partitions()


def copy_rows(source: Database, target: Connection, without: Collection[str] = ()) -> None:
    """Replace the target's rows, but for those of the tables named, by the source's at one moment.

    Only the small tables are read under the source's lock. Features are never changed once written,
    so those that existed at that moment are copied afterwards. Thumbnails are made again when they are shown.
    """
    tables = [table for table in metadata.sorted_tables if table.name not in without]
    own = database.setting(target, PHOTOS)
    for table in reversed(tables):
        target.execute(table.delete())
    with source.steady() as connection:
        for table in tables:
            for rows in () if table in (features, thumbnails) else _pages(connection, table):
                target.execute(table.insert(), [dict(row) for row in rows])
        left, last = connection.execute(sql.select(sql.func.count(), sql.func.max(features.c.id))).one()
    target.execute(settings.delete().filter_by(name=PHOTOS))
    if own:
        database.set_setting(target, PHOTOS, own)
    query, after = (
        sql.select(features).where(features.c.id <= (last or 0)).order_by(features.c.id).limit(300),
        0,
    )
    while page := source.rows(query.where(features.c.id > after)):
        target.execute(features.insert(), [row._asdict() for row in page])
        left, after = left - len(page), page[-1].id
    if left:
        raise ChangedMeanwhile
