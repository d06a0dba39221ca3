"""Which record an id in a source means: one spelt otherwise, one since renamed, none yet, or one that was erased."""

import hashlib
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

import sqlalchemy as sql
from sqlalchemy import Connection

from inkmatch.gallery.context import Context
from inkmatch.intake.entry import Entry
from inkmatch.messages import Message
from inkmatch.records import Refusal
from inkmatch.store import catalogue
from inkmatch.store.catalogue import rows_where
from inkmatch.store.database import chunks
from inkmatch.store.keys import name_key, plain_name
from inkmatch.store.schema import audit, erased, photos, statements, subjects

_OWNERS = subjects.alias("owners")
RECORDS = sql.select(subjects, _OWNERS.c.id.label("owner"), _OWNERS.c.collection.label("owner_collection")).join(
    _OWNERS, _OWNERS.c.id == catalogue.OWNER
)


def _digests(connection: Connection, names: Iterable[str]) -> dict[str, list[str]]:
    """The log's first entry is the salt, since a gallery shares it with its copies and backups."""
    salt = connection.scalar(sql.select(audit.c.hash).filter_by(number=1))
    digests: dict[str, list[str]] = {}
    for name in names:
        digests.setdefault(hashlib.sha256(f"{salt} {plain_name(name)}".encode()).hexdigest(), []).append(name)
    return digests


def of_photo(sha256: str, taken_from: int | None = None) -> str:
    """What stands for the id of a photo that is a subject of its own. Its file name may be another photo's too.

    With a record that it was `taken_from`, it stands for the photo in that record's register.
    """
    return f"photo {sha256}" + (f" record {taken_from}" if taken_from else "")


def among_erased(connection: Connection, names: Iterable[str]) -> set[str]:
    digests = _digests(connection, names)
    return {
        name for row in rows_where(connection, sql.select(erased), erased.c.digest, digests) for name in digests[row[0]]
    }


def remember_erased(connection: Connection, names: Iterable[str]) -> None:
    forget_erased(connection, names := list(names))
    connection.execute(erased.insert(), [{"digest": digest} for digest in _digests(connection, names)])


def forget_erased(connection: Connection, names: Iterable[str]) -> None:
    for digests in chunks(list(_digests(connection, names))):
        connection.execute(erased.delete().where(erased.c.digest.in_(digests)))


def former_names(connection: Connection, records: Iterable[int]) -> list[str]:
    query = sql.select(statements.c.old).filter_by(kind="name")
    return [row.old for row in rows_where(connection, query, statements.c.subject_id, records)]


def holder_of(connection: Connection, sha256: str, photo_name: str, page: int, face: bool) -> str | None:
    """The id of the record that was made for this photo, whatever it has been called since."""
    pattern = re.compile(re.escape(photo_name) + r"(~\d+)?")
    query = sql.select(*subjects.c["id", "name"]).join(photos).filter_by(sha256=sha256, page=page, face=face)
    for record in connection.execute(query).all():
        if any(map(pattern.fullmatch, [record.name, *former_names(connection, [record.id])])):
            return str(record.name)
    return None


def _spellings(
    context: Context, connection: Connection, names: Sequence[str], readmit: bool
) -> dict[str, tuple[str, str | None]]:
    """For each id that is not a record's own as written: the record's, and the code of a warning."""
    keys = {name: name_key(name) for name in names}
    held = rows_where(connection, RECORDS, subjects.c.key, set(keys.values()))
    exact, by_key = {row.name for row in held}, {row.key: row for row in held}
    renamed = RECORDS.add_columns(statements.c.key.label("former")).join(
        statements, statements.c.subject_id == subjects.c.id
    )
    unknown = set() if readmit else set(keys.values()) - set(by_key)
    formers = rows_where(connection, renamed.order_by(statements.c.id), statements.c.key, unknown)
    # A source that lists the new id too means someone else by the old one.
    by_former = {
        row.former: row for row in formers if row.key not in by_key and context.caller.sees(row.owner_collection)
    }
    found: dict[str, tuple[str, str | None]] = {}
    first: dict[int, str] = {}
    for name, key in keys.items():
        if name in exact:
            continue
        if row := by_key.get(key):
            if context.caller.sees(row.owner_collection):  # Otherwise it is refused, as it was written.
                found[name] = row.name, "enrol-spelt-otherwise"
        elif row := by_former.get(key):
            found[name] = row.name, "enrol-renamed"
        elif first.setdefault(key, name) != name:
            found[name] = first[key], "enrol-spelt-otherwise"
    return found


def resolved(context: Context, entries: Sequence[Entry], readmit: bool) -> tuple[list[Entry], list[Refusal]]:
    """The entries under their records' own ids, less those of erased subjects; and what was done to them."""
    names = list(dict.fromkeys(entry.subject for entry in entries if entry.subject))
    with context.store.db.reading() as connection:
        spellings = _spellings(context, connection, names, readmit)
        gone = set() if readmit else among_erased(connection, names)
        query = sql.select(subjects.c.name)
        alive = rows_where(connection, query, subjects.c.name, {spellings.get(name, (name,))[0] for name in gone})
    present = {row.name for row in alive}
    kept, warnings, warned = [], [], set()
    for entry in entries:
        written = entry.subject or ""
        name, code = spellings.get(written, (written, None))
        if written in gone and (name not in present or name != written):
            warnings.append(Refusal(entry.source, Message("enrol-erased"), written))
            continue
        if code and written not in warned:
            warned.add(written)
            warnings.append(Refusal(entry.source, Message(code, written=written, name=name), name))
        kept.append(entry if name == written else replace(entry, subject=name))
    return kept, warnings
