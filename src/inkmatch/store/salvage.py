"""Reads what can still be read of an embedded database whose file is damaged."""

import json
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

import apsw
import sqlalchemy as sql

from inkmatch.store import schema
from inkmatch.store.database import WAIT_SECONDS
from inkmatch.store.files import private_file

_DAMAGE = (apsw.CorruptError, apsw.NotADBError, apsw.SQLError, apsw.IOError, apsw.TooBigError, ValueError)
"""ValueError is text that is no longer UTF-8, or no longer JSON."""
SINGLE_STEPS = 3000
"""More rows than a page holds. Past so many unreadable ones, the steps double."""
_TABLES = "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'"


def _connect(path: Path) -> apsw.Connection:
    connection = apsw.Connection(str(path), apsw.SQLITE_OPEN_READWRITE)
    connection.set_busy_timeout(1000 * WAIT_SECONDS)
    return connection


def _decoded(table: str, cursor: apsw.Cursor) -> Iterator[tuple[Any, ...]]:
    known = schema.metadata.tables.get(table)
    json_columns = {column.name for column in known.c if isinstance(column.type, sql.JSON)} if known is not None else ()
    for row in cursor:
        for (name, _), value in zip(cursor.get_description(), row, strict=True):
            if name in json_columns and isinstance(value, str):
                json.loads(value)
        yield row


def is_damaged(path: Path) -> bool:
    try:
        with closing(_connect(path)) as connection:
            if connection.execute("PRAGMA integrity_check(1)").get != "ok":
                return True
            tables = [name for (name,) in connection.execute(_TABLES)]
            for table in tables:
                for _ in _decoded(table, connection.execute(f'SELECT * FROM "{table}"')):
                    pass
            current = connection.execute("SELECT version_num FROM alembic_version").get == schema.REVISION
            return current and not set(tables) >= set(schema.metadata.tables)
    except (*_DAMAGE, apsw.CantOpenError):
        return True


def _readable_rows(connection: apsw.Connection, table: str) -> Iterator[tuple[Any, ...]]:
    if connection.execute("SELECT wr FROM pragma_table_list(?)", (table,)).get:  # It has no row numbers to step by.
        with suppress(*_DAMAGE):
            yield from connection.execute(f'SELECT * FROM "{table}"')
        return
    after, failures = 0, 0
    while after < 2**31:
        try:
            later = connection.execute(f'SELECT rowid, * FROM "{table}" WHERE rowid > ? ORDER BY rowid', (after,))
            for number, *row in _decoded(table, later):
                after, failures = max(after + 1, number), 0
                yield tuple(row)
            return
        except _DAMAGE:
            failures += 1
            after += 2 ** max(0, failures - SINGLE_STEPS)


def _copy(old: apsw.Connection, new: apsw.Connection) -> None:
    old.execute("PRAGMA writable_schema = ON")  # SQLite otherwise refuses a file that was cut short.
    old.execute("BEGIN")
    for (statement,) in old.execute(
        "SELECT sql FROM sqlite_schema WHERE sql NOT NULL AND name NOT LIKE 'sqlite%'"
    ).fetchall():
        new.execute(str(statement))
    for (table,) in new.execute(_TABLES).fetchall():
        for row in _readable_rows(old, str(table)):
            with suppress(apsw.ConstraintError, apsw.MismatchError):
                new.execute(f'INSERT INTO "{table}" VALUES ({", ".join("?" * len(row))})', row)
    while orphans := new.execute("PRAGMA foreign_key_check").fetchall():
        for table, _, parent, key in {(row[0], None, *row[2:]) for row in orphans}:
            column = new.execute('SELECT "from" FROM pragma_foreign_key_list(?) WHERE id = ?', (table, key)).get
            new.execute(f'DELETE FROM "{table}" WHERE "{column}" NOT IN (SELECT id FROM "{parent}")')
    if not new.execute("SELECT version_num FROM alembic_version").get:
        raise apsw.CorruptError("its format is unknown")


def copy_readable(damaged: Path, target: Path) -> None:
    """Make `target` a sound database of the rows that can be read, less those whose owners cannot. It may be empty."""
    private_file(target, "wb").close()
    with closing(_connect(target)) as new, suppress(*_DAMAGE, apsw.CantOpenError):
        new.execute("PRAGMA page_size = 16384; PRAGMA secure_delete = ON").fetchall()
        with closing(_connect(damaged)) as old, new:
            _copy(old, new)
