"""The vector index on a PostgreSQL server: a pgvector table for each space.

It scans sign bits and rescores, as the embedded index does, so a filter never shortens a list.
An HNSW graph would not promise that, and keeps erased vectors until a vacuum.
"""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import sqlalchemy as sql
from sqlalchemy import Connection

from inkmatch.messages import Message
from inkmatch.records import Array
from inkmatch.store import features
from inkmatch.store.catalogue import Selection
from inkmatch.store.database import Database
from inkmatch.store.index import TOLERANCE, Space

GROWTH_FROM = 250_000
_TABLES_LOCK = "hashtext('inkmatch index'), hashtext(current_schema())"
_TABLES = "SELECT tablename FROM pg_tables WHERE schemaname = current_schema() AND tablename ~ :pattern"


def _table(space: Space) -> str:
    return f"index_{space.origin}_{space.name}"


def _sent(row: Array) -> tuple[bytes, bytes]:
    """A row's signs and values, in the binary forms of `bit` and `vector`."""
    from pgvector import Bit, Vector

    return Bit(row > 0).to_binary(), Vector(row).to_binary()


def _listed(values: Array) -> str:
    return ",".join(map(str, values.tolist()))


class PgvectorIndex:
    def __init__(self, db: Database) -> None:
        self._db = db

    def _missing(self, connection: Connection, space: Space) -> tuple[bool, Sequence[sql.Row[Any]]]:
        """Whether the space has its table, and the next features that it lacks. No table is dropped meanwhile."""
        connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock_shared({_TABLES_LOCK})")
        # `to_regclass` would answer from a cache, which does not know of a drop that this has just waited for.
        made = bool(connection.scalar(sql.text(_TABLES), {"pattern": f"^{_table(space)}$"}))
        last = connection.scalar(sql.text(f"SELECT max(feature_id) FROM {_table(space)}")) if made else 0
        return made, connection.execute(features.page(space.origin, last or 0)).all()

    def update(self, space: Space) -> bool:
        """Says whether the space has a table."""
        with self._db.reading() as connection:
            made, page = self._missing(connection, space)
        while page and not self._db.read_only:
            with self._db.writing() as connection:
                made, page = self._missing(connection, space)
                if page:
                    self._append(connection, space, page)
        return made

    def _append(self, connection: Connection, space: Space, page: Sequence[sql.Row[Any]]) -> None:
        rows = space.rows([each.data for each in page])
        connection.exec_driver_sql(
            f"CREATE TABLE IF NOT EXISTS {_table(space)} ("
            "feature_id integer PRIMARY KEY REFERENCES features ON DELETE CASCADE, tattoo_id integer NOT NULL, "
            f"signs bit({rows.shape[1]}) NOT NULL, vector vector({rows.shape[1]}) NOT NULL)"
        )
        cursor: Any = connection.connection.cursor()
        with cursor, cursor.copy(f"COPY {_table(space)} FROM STDIN (FORMAT binary)") as copy:
            copy.set_types(["int4", "int4", "bytea", "bytea"])
            for each, row in zip(page, rows, strict=True):
                copy.write_row((each.id, each.tattoo_id, *_sent(row)))

    def nearest(self, space: Space, query: Array, count: int, among: Selection) -> list[int]:
        while True:
            # A table that was dropped, or is being rebuilt, would give a short list: it is completed first.
            with self._db.reading() as connection:
                made, lacking = self._missing(connection, space)
                if not lacking or self._db.read_only:
                    return self._nearest(connection, space, query, count, among) if made else []
            self.update(space)

    def _nearest(self, connection: Connection, space: Space, query: Array, count: int, among: Selection) -> list[int]:
        from pgvector import Bit, Vector

        values = {"query": Vector(query).to_text(), "signs": Bit(query > 0).to_text()}
        conditions = ["true"]
        for name, ids, test in (("only", among.only, "= ANY"), ("without", among.without, "<> ALL")):
            if ids is not None:
                values[name] = f"{{{_listed(ids)}}}"
                conditions.append(f"tattoo_id {test}(CAST(:{name} AS integer[]))")
        # Signs are only counted here, never weighed, so the rows that are rescored grow with the table.
        rescored = space.rescored(count) * (3 if space.blurred else 1)
        growth = f"SELECT greatest(1, reltuples / {GROWTH_FROM}) FROM pg_class WHERE oid = '{_table(space)}'::regclass"
        statement = sql.text(
            f"SELECT tattoo_id FROM (SELECT * FROM {_table(space)} WHERE {' AND '.join(conditions)} "
            f"ORDER BY signs <~> CAST(:signs AS bit({len(query)})), feature_id "
            f"LIMIT {rescored} * ({growth})) AS near "
            f"ORDER BY vector <#> CAST(:query AS vector), feature_id LIMIT {count}"
        )
        return list(connection.scalars(statement, values))

    def wipe(self, origin: int, feature: int) -> None:
        """Its rows went with the feature, in the same transaction."""

    def drop(self, origin: int | None = None) -> None:
        with self._db.writing() as connection:
            connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_TABLES_LOCK})")
            for table in connection.scalars(
                sql.text(_TABLES), {"pattern": f"^index_{origin or '[0-9]+'}_[a-z]+$"}
            ).all():
                connection.exec_driver_sql(f"DROP TABLE {table}")

    def faults(self, space: Space) -> Iterator[str]:
        from pgvector import Vector

        if not self.update(space):
            return
        query = sql.text(
            "SELECT feature_id, tattoo_id, signs = binary_quantize(vector), vector_send(vector) "
            f"FROM {_table(space)} WHERE feature_id BETWEEN :first AND :last"
        )
        newest, wrong = self._db.value(sql.text(f"SELECT max(feature_id) FROM {_table(space)}")) or 0, 0
        for page in features.pages(self._db, space.origin):
            held = {row[0]: row[1:] for row in self._db.rows(query.bindparams(first=page[0].id, last=page[-1].id))}
            suspects = []
            for each, row in zip(page, space.rows([each.data for each in page]), strict=True):
                tattoo, signed, data = held.get(each.id, (None, False, b""))
                if not (
                    tattoo == each.tattoo_id
                    and signed
                    and np.allclose(Vector.from_binary(data).to_numpy(), row, 0, TOLERANCE)
                ):
                    suspects.append(each.id)
            wrong += features.count(self._db, [each for each in suspects if each <= newest])
        if wrong:
            yield Message("custody-index-wrong", space=space.name, count=wrong)
