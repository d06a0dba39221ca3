"""The embedded database: the SQLite that APSW carries, whatever the system has.

Erasure rests on `secure_delete`. In SQLite 3.40, which Debian 12 gives Python, that misses the copies left
behind when rows move between pages. In 3.55 we have found none, and a test watches for them.
SQLAlchemy has no APSW driver, so the two classes below give it the standard library's face.
"""

import os
import time
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import apsw
import sqlalchemy as sql

from inkmatch.errors import GalleryError
from inkmatch.messages import Message
from inkmatch.store import schema
from inkmatch.store.database import JSON_CODEC, WAIT_SECONDS, Database

# The rollback journal stays, since a write-ahead log keeps erased pages. A large page holds five vectors.
_PRAGMAS = ("page_size = 16384", "foreign_keys = ON", "secure_delete = ON", "synchronous = FULL", "temp_store = MEMORY")
CHECKED_AT_ONCE = 200_000
"""The most rows whose pages and indexes SQLite is asked to check in one read, which takes about a second."""
_POLL_SECONDS = 0.002


class _Cursor:
    description: Any = None
    rowcount = -1

    def __init__(self, connection: apsw.Connection) -> None:
        self._connection, self._cursor = connection, connection.cursor()
        self.fetchall, self.fetchone = self._cursor.fetchall, self._cursor.fetchone

    def _describe(self, cursor: apsw.Cursor, *_: object) -> bool:
        self.description = cursor.description or None
        return True

    def execute(self, statement: str, parameters: Sequence[Any] = ()) -> None:
        # APSW forgets a statement's columns as soon as it has no rows left.
        self._cursor.exec_trace = self._describe
        self._cursor.execute(statement, parameters)
        self._cursor.exec_trace = None
        self.rowcount, self.lastrowid = self._connection.changes(), self._connection.last_insert_rowid()

    def executemany(self, statement: str, parameters: Sequence[Sequence[Any]]) -> None:
        self._cursor.executemany(statement, parameters)

    def fetchmany(self, size: int = 1) -> list[Any]:
        return list(islice(self._cursor, size))

    def close(self) -> None:
        self._cursor.close(force=True)


def _wait(tries: int) -> bool:
    """SQLite's own waits grow to 100 ms, and so miss the short gaps between another process's transactions."""
    time.sleep(_POLL_SECONDS)
    return tries * _POLL_SECONDS < WAIT_SECONDS


class _Connection:
    def __init__(self, path: Path) -> None:
        self._connection = apsw.Connection(str(path), apsw.SQLITE_OPEN_READWRITE)
        self._connection.set_busy_handler(_wait)
        self.create_function, self.close = lambda *_, **__: None, self._connection.close
        for pragma in _PRAGMAS:
            self._connection.execute(f"PRAGMA {pragma}").fetchall()

    def cursor(self) -> _Cursor:
        return _Cursor(self._connection)

    def _end(self, statement: str) -> None:
        if self._connection.in_transaction:
            self._connection.execute(statement)

    def commit(self) -> None:
        self._end("COMMIT")

    def rollback(self) -> None:
        self._end("ROLLBACK")


_DRIVER = SimpleNamespace(
    paramstyle="qmark",
    Error=apsw.Error,
    ProgrammingError=apsw.ConnectionClosedError,
    Binary=memoryview,
    sqlite_version_info=tuple(map(int, apsw.sqlite_lib_version().split("."))),
)


class Sqlite(Database):
    def __init__(self, path: Path) -> None:
        options = {"poolclass": sql.QueuePool, "max_overflow": -1, "hide_parameters": True, **JSON_CODEC}
        engine = sql.create_engine("sqlite://", module=_DRIVER, creator=partial(_Connection, path), **options)
        super().__init__(str(path.parent), engine, "BEGIN IMMEDIATE")
        self.read_only = not (os.access(path, os.W_OK) and os.access(path.parent, os.W_OK))

    def _faults_of(self, table: sql.Table) -> Iterator[str]:
        """No writer can commit during a read, so every row is read, but a page of them at a time."""
        key, bulky = list(table.primary_key), any(isinstance(column.type, sql.LargeBinary) for column in table.c)
        orphan = sql.or_(
            sql.false(),
            *(
                link.parent.is_not(None) & ~sql.exists().where(link.column == link.parent)
                for link in table.foreign_keys
            ),
        )
        first = sql.select(table, orphan.label("orphan")).order_by(*key).limit(200 if bulky else 5000)
        query, count, orphans, last = first, 0, 0, None
        while rows := self.rows(query):
            count, orphans = count + len(rows), orphans + sum(row.orphan for row in rows)
            before, last = last, tuple(getattr(rows[-1], column.name) for column in key)
            if before and last <= before:
                raise ValueError("its rows are out of order")
            query = first.where(sql.tuple_(*key) > last)
        if orphans:
            yield Message("custody-orphans", count=orphans, table=table.name)
        if count <= CHECKED_AT_ONCE / (20 if bulky else 1):
            for line in self.column(sql.text(f"PRAGMA integrity_check({table.name})"))[:1]:
                if line != "ok":
                    raise ValueError(" ".join(line.split()[:40]))

    def faults(self) -> Iterator[str]:
        for table in schema.metadata.sorted_tables:
            try:
                yield from self._faults_of(table)
            except (GalleryError, ValueError, TypeError) as error:  # Text may no longer be UTF-8, or JSON.
                cause = getattr(error.__cause__, "orig", error)
                yield Message("custody-table-damaged", table=table.name, cause=str(cause))
