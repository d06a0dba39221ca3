"""The connection to a gallery's records, and the rules for sharing it between threads and processes."""

import json
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import sqlalchemy as sql
from sqlalchemy import Connection

from inkmatch import messages
from inkmatch.errors import GalleryError
from inkmatch.messages import Message
from inkmatch.store import schema

T = TypeVar("T")

WAIT_SECONDS = 120
MIGRATIONS = Path(__file__).with_name("migrations")
JSON_CODEC: dict[str, Any] = {
    "json_serializer": lambda value: json.dumps(messages.stored(value)),
    "json_deserializer": partial(json.loads, object_hook=messages.restored),
}
"""Messages are stored as codes, so that a saved search can be read in either language."""


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds")


def chunks(values: Sequence[T], size: int = 500) -> Iterator[Sequence[T]]:
    """Pieces short enough for one statement, and for no writer to wait long on it."""
    return (values[start : start + size] for start in range(0, len(values), size))


class Database:
    """Reads are single statements. Writes are short transactions, one at a time, never across inference."""

    read_only = False
    _hold_still = "BEGIN"
    """The statement after which a transaction that only reads sees one moment."""

    def __init__(self, name: str, engine: sql.Engine, take_turn: str) -> None:
        """`take_turn` is the statement that waits until no other process writes."""
        self.name, self._engine, self._take_turn = name, engine, take_turn
        self._turn, self._thread = threading.Lock(), threading.local()

    def close(self) -> None:
        self._engine.dispose()

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        try:
            with self._engine.connect() as connection:
                yield connection
        except sql.exc.DBAPIError as error:
            cause = str(error.orig).splitlines()[0]
            raise GalleryError(Message("custody-records-failed", gallery=self.name, cause=cause)) from error

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """Inside another `writing` of this thread, it is part of that transaction."""
        if self.read_only:
            raise GalleryError(Message("custody-read-only", gallery=self.name))
        if outer := getattr(self._thread, "writing", None):
            yield outer
            return
        with self._turn, self.reading() as connection:
            connection.exec_driver_sql(self._take_turn)
            self._thread.writing = connection
            try:
                yield connection
                self._commit(connection)
            finally:
                self._thread.writing = None

    @contextmanager
    def steady(self) -> Iterator[Connection]:
        """For reading at a moment when no one writes."""
        with self.reading() if self.read_only else self.writing() as connection:
            if self.read_only:
                connection.exec_driver_sql(self._hold_still)
            yield connection

    def _commit(self, connection: Connection) -> None:
        try:
            connection.commit()
        except BaseException:
            # SQLite keeps its locks after a commit that fails, and SQLAlchemy does not roll that back.
            connection.invalidate()
            raise

    def rows(self, query: sql.Executable) -> Sequence[Any]:
        with self.reading() as connection:
            return connection.execute(query).all()

    def column(self, query: sql.Executable) -> list[Any]:
        return [row[0] for row in self.rows(query)]

    def value(self, query: sql.Executable) -> Any:
        with self.reading() as connection:
            return connection.scalar(query)

    def setting(self, name: str, default: Any = None) -> Any:
        with self.reading() as connection:
            return setting(connection, name, default)

    def tables(self) -> list[str]:
        with self.reading() as connection:
            return sql.inspect(connection).get_table_names()

    def faults(self) -> Iterator[str]:
        """Damage to the tables that the database does not rule out by itself."""
        yield from ()

    def pass_copied_ids(self, connection: Connection) -> None:
        """Number new rows after those that were copied in, where the database does not by itself."""

    def migrate(self) -> None:
        """Bring the tables to this release's format. Those of a newer release are refused, untouched."""
        with self.reading() as connection:
            started = sql.inspect(connection).has_table("alembic_version")
            found = connection.scalar(sql.text("SELECT version_num FROM alembic_version")) if started else None
        if found == schema.REVISION:
            return
        if found and not any(path.name.startswith(f"{found}_") for path in MIGRATIONS.glob("versions/*.py")):
            raise GalleryError(Message("custody-newer", gallery=self.name, format=found))
        if self.read_only:
            raise GalleryError(Message("custody-read-only-old", gallery=self.name))
        from alembic import command, config

        with self.writing() as connection:
            options = config.Config(attributes={"connection": connection})
            options.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
            command.upgrade(options, "head")


def setting(connection: Connection, name: str, default: Any = None) -> Any:
    value = connection.scalar(sql.select(schema.settings.c.value).where(schema.settings.c.name == name))
    return default if value is None else value


def set_setting(connection: Connection, name: str, value: Any) -> None:
    table = schema.settings
    if not connection.execute(table.update().where(table.c.name == name).values(value=value)).rowcount:
        connection.execute(table.insert().values(name=name, value=value))


def remove_setting(connection: Connection, name: str) -> None:
    connection.execute(schema.settings.delete().filter_by(name=name))


def insert(connection: Connection, table: sql.Table, **values: Any) -> int:
    """Add a row and give its id."""
    return int(connection.execute(table.insert().returning(table.c.id), values).scalar_one())
