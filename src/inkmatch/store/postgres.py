"""A gallery's records on a PostgreSQL server, which several processes and machines may share."""

import sqlalchemy as sql
from sqlalchemy import Connection

from inkmatch.errors import GalleryError, UsageError
from inkmatch.messages import Message
from inkmatch.store import schema
from inkmatch.store.database import JSON_CODEC, WAIT_SECONDS, Database

# Writers take turns, as in SQLite. That keeps the audit chain one chain, and ids in the order of commits.
_TAKE_TURN = (
    f"SET LOCAL lock_timeout = '{WAIT_SECONDS}s'; "
    "SELECT pg_advisory_xact_lock(hashtext('inkmatch'), hashtext(current_schema()))"
)


class Postgres(Database):
    _hold_still = "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ"

    def __init__(self, location: str) -> None:
        try:
            url = sql.make_url(location).set(drivername="postgresql+psycopg")
            self.photos = "".join(url.normalized_query.get("photos", ())[:1])
            """Where the URL says that the photos are kept."""
            engine = sql.create_engine(
                url.difference_update_query(["photos"]),
                connect_args={"client_encoding": "utf8", "prepare_threshold": None},
                max_overflow=-1,
                pool_pre_ping=True,
                hide_parameters=True,
                **JSON_CODEC,
            )
        except (sql.exc.ArgumentError, ValueError):
            raise UsageError(Message("custody-bad-url")) from None
        except ImportError:
            raise GalleryError(Message("custody-no-postgres")) from None
        shown = url.set(drivername="postgresql", query={}).render_as_string(hide_password=True)
        super().__init__(shown, engine, _TAKE_TURN)

    def find_out_access(self) -> None:
        """A replica, or a role set up for backups, only reads."""
        self.read_only = self.value(sql.text("SHOW transaction_read_only")) == "on"

    def add_pgvector(self) -> None:
        with self.writing() as connection:
            connection.exec_driver_sql("CREATE EXTENSION IF NOT EXISTS vector")

    def pass_copied_ids(self, connection: Connection) -> None:
        for table in (table for table in schema.metadata.sorted_tables if "id" in table.c):
            counter = sql.func.pg_get_serial_sequence(table.name, "id")
            highest = sql.select(sql.func.max(table.c.id) + 1).scalar_subquery()
            connection.execute(
                sql.select(sql.func.setval(counter, sql.func.greatest(sql.func.nextval(counter), highest), False))
            )
        connection.exec_driver_sql(f"ANALYZE {', '.join(schema.metadata.tables)}")
