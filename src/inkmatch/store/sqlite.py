"""The embedded database: the SQLite that APSW carries, whatever the system has.

Erasure rests on `secure_delete`. In SQLite 3.40, which Debian 12 gives Python, that misses the copies left
behind when rows move between pages. In 3.55 we have found none, and a test watches for them.
SQLAlchemy has no APSW driver, so the two classes below give it the standard library's face.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import apsw
import sqlalchemy as sql

from inkmatch.store import schema
from inkmatch.store.database import JSON_CODEC, WAIT_SECONDS, Database

# The rollback journal stays, since a write-ahead log keeps erased pages. A large page holds five vectors.
_PRAGMAS = ("page_size = 16384", "foreign_keys = ON", "secure_delete = ON", "synchronous = FULL", "temp_store = MEMORY")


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


class _Connection:
    def __init__(self, path: Path) -> None:
        self._connection = apsw.Connection(str(path), apsw.SQLITE_OPEN_READWRITE)
        self._connection.set_busy_timeout(1000 * WAIT_SECONDS)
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

    def faults(self) -> Iterator[str]:
        for table in schema.metadata.tables:
            # A table at a time, so that writers get their turns in between.
            found = self.column(sql.text(f"PRAGMA quick_check({table})"))
            yield from (f"the table {table} is damaged: {line}" for line in found if line != "ok")
            if orphans := self.rows(sql.text(f"PRAGMA foreign_key_check({table})")):
                yield f"{len(orphans)} rows of {table} belong to records that are gone"
