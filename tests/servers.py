"""Galleries on the PostgreSQL server that INKMATCH_TEST_POSTGRES names, each in a database of its own."""

import os
import secrets
from contextlib import contextmanager

import psycopg
import pytest
from sqlalchemy import make_url


class Url(str):
    """A gallery's URL. Like a gallery's folder, it can list the files of the gallery."""

    def glob(self, pattern):
        return self.files.glob(pattern)

    def with_name(self, name):
        return self.files.with_name(name)

    def execute(self, statement):
        with psycopg.connect(self.plain, autocommit=True) as connection:
            cursor = connection.execute(statement)
            return cursor.fetchall() if cursor.description else []

    def live_rows(self):
        tables = self.execute("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")
        cells = (cell for (table,) in tables for row in self.execute(f"SELECT * FROM {table}") for cell in row)
        return b"".join(cell if isinstance(cell, bytes) else str(cell).encode() for cell in cells)


@contextmanager
def database(files, photos=None):
    """`files` is the folder for its photos, unless `photos` gives another place."""
    if not (server := os.environ.get("INKMATCH_TEST_POSTGRES")):
        assert not os.environ.get("CI"), "CI must start PostgreSQL"
        pytest.skip(
            "it needs PostgreSQL with pgvector: run `.ci/with-postgres make test`, or set INKMATCH_TEST_POSTGRES"
        )
    address = make_url(server).set(database=f"inkmatch_test_{secrets.token_hex(6)}")
    url = Url(address.update_query_dict({"photos": photos or str(files)}).render_as_string(hide_password=False))
    url.plain, url.files = address.render_as_string(hide_password=False), files
    with psycopg.connect(server, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {address.database}")
        try:
            yield url
        finally:
            connection.execute(f"DROP DATABASE {address.database} WITH (FORCE)")
