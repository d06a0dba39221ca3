"""The connection to a gallery's records, and the rules for sharing it between threads and processes."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, TypeVar

import sqlalchemy as sql
from sqlalchemy import Connection

from inkmatch.errors import GalleryError
from inkmatch.store import schema

T = TypeVar("T")

WAIT_SECONDS = 120
MIGRATIONS = Path(__file__).with_name("migrations")


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds")


def chunks(values: Sequence[T], size: int = 500) -> Iterator[Sequence[T]]:
    """Pieces short enough for one statement, and for no writer to wait long on it."""
    return (values[start : start + size] for start in range(0, len(values), size))


def _configure_sqlite(connection: Any, _: object) -> None:
    # The rollback journal stays: SQLite before 3.51.3 can corrupt a WAL, and a WAL keeps erased pages.
    for pragma in ("foreign_keys = ON", "secure_delete = ON", "synchronous = FULL", "temp_store = MEMORY"):
        connection.execute(f"PRAGMA {pragma}")


class Database:
    """Reads are single statements. Writes are short transactions, one at a time, never across inference."""

    def __init__(self, path: Path) -> None:
        self.name = str(path.parent)
        self.engine = sql.create_engine(
            sql.URL.create("sqlite", database=str(path)),
            connect_args={"timeout": WAIT_SECONDS, "isolation_level": None},
            max_overflow=-1,
            hide_parameters=True,
        )
        sql.event.listen(self.engine, "connect", _configure_sqlite)
        self._turn = threading.Lock()

    def close(self) -> None:
        self.engine.dispose()

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        try:
            with self.engine.connect() as connection:
                yield connection
        except sql.exc.DatabaseError as error:
            raise GalleryError(
                f"the records of {self.name} cannot be read or written: {error.orig}. Nothing was changed "
                "by the step that failed; mend the cause and run the command again"
            ) from error

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        with self._turn, self.reading() as connection:
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection
            connection.commit()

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

    def faults(self) -> Iterator[str]:
        for table in schema.metadata.tables:
            # A table at a time, so that writers get their turns in between.
            found = self.column(sql.text(f"PRAGMA quick_check({table})"))
            yield from (f"the table {table} is damaged: {line}" for line in found if line != "ok")
            if orphans := self.rows(sql.text(f"PRAGMA foreign_key_check({table})")):
                yield f"{len(orphans)} rows of {table} belong to records that are gone"

    def compact(self) -> None:
        """Rewrite the file. `secure_delete` misses the copies that SQLite leaves when it moves a row."""
        with self._turn, self.reading() as connection:
            # The working copy is as large as the gallery. SQLite unlinks it as soon as it is made.
            for statement in ("PRAGMA temp_store = FILE", "VACUUM", "PRAGMA temp_store = MEMORY"):
                connection.exec_driver_sql(statement)

    def migrate(self) -> None:
        """Bring the tables to this release's format. Those of a newer release are refused, untouched."""
        with self.reading() as connection:
            started = sql.inspect(connection).has_table("alembic_version")
            found = connection.scalar(sql.text("SELECT version_num FROM alembic_version")) if started else None
        if found == schema.REVISION:
            return
        if found and not any(path.name.startswith(f"{found}_") for path in MIGRATIONS.glob("versions/*.py")):
            raise GalleryError(f"{self.name} was written by a newer release (format {found}); upgrade inkmatch")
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


def insert(connection: Connection, table: sql.Table, **values: Any) -> int:
    """Add a row and give its id."""
    return int(connection.execute(table.insert().returning(table.c.id), values).scalar_one())
