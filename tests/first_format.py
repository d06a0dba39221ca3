"""A gallery and a backup as release 3304b4c wrote them, from a dump of synthetic records.

The dump has a line for each row and photo. In it UB-9 was erased, UB-3's description was corrected, MP-3 and UB-3 were
set aside, and the account `second` was removed after giving an opinion and then made again.
"""

import base64
import json
import tarfile
from contextlib import closing
from pathlib import Path

import sqlalchemy as sql
from alembic import command, config

from inkmatch.store import database, shared_files
from inkmatch.store.files import Files, photo_name, private_file, private_folder
from inkmatch.store.postgres import Postgres
from inkmatch.store.sqlite import Sqlite

LINES = [json.loads(line) for line in (Path(__file__).parent / "store" / "format_0001.jsonl").read_text().splitlines()]


def rows(table):
    return [row for name, row in LINES if name == table]


def _decoded(row):
    return {**row, "data": base64.b64decode(row["data"])} if "data" in row else row


def gallery(location):
    if on_server := isinstance(location, str):
        db = Postgres(location)
        db.add_pgvector()
    else:
        private_file(private_folder(location) / "gallery.sqlite", "ab").close()
        db = Sqlite(location / "gallery.sqlite")
    with closing(db):
        with db.writing() as connection:
            options = config.Config(attributes={"connection": connection})
            options.set_main_option("script_location", str(database.MIGRATIONS))
            command.upgrade(options, "0001")
            (tables := sql.MetaData()).reflect(connection)
            for table in (table for table in tables.sorted_tables if rows(table.name)):
                connection.execute(table.insert(), list(map(_decoded, rows(table.name))))
                if on_server and "id" in table.c:
                    connection.exec_driver_sql(f"SELECT setval('{table.name}_id_seq', max(id)) FROM {table.name}")
        files = shared_files.attach(db)[0] if on_server else Files(location)
        for file in map(_decoded, rows("file")):
            files.write(photo_name(file["sha256"]), file["data"])
    return location


def backup(path):
    folder = gallery(path.with_suffix(".gallery"))
    with tarfile.open(path, "w") as archive:
        for file in (folder / "gallery.sqlite", *folder.glob("photos/*/*")):
            archive.add(file, file.relative_to(folder).as_posix())
    return path
