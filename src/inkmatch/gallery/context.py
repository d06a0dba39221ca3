"""Who is working on which gallery, and the records that they may name."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import sqlalchemy as sql
from sqlalchemy import Connection

from inkmatch.errors import NotFoundError
from inkmatch.gallery.access import Caller
from inkmatch.intake.photo import PhotoFile
from inkmatch.messages import Message
from inkmatch.records import Photo
from inkmatch.store import audit, catalogue
from inkmatch.store.keys import name_key
from inkmatch.store.schema import subjects
from inkmatch.store.store import Store
from inkmatch.text import tidy

ERASED, WITHHELD = "erased", "withheld"
"""What stands in place of a name that is gone, or that the caller may not know of."""
MAX_ID = 2**31 - 1


@dataclass(frozen=True)
class Context:
    store: Store
    caller: Caller
    memory: dict[object, Any] = field(default_factory=dict)
    """What is kept between calls, such as what searches work out from the whole gallery."""
    ray: str | None = None
    """The address of a cluster for slow work."""
    probe_cache: Path | None = None
    """Where the papers' methods keep their probes' features."""

    @property
    def actor(self) -> str:
        return self.caller.name

    @property
    def visible(self) -> sql.ColumnElement[bool]:
        """Holds for the subjects that the caller may know of."""
        return catalogue.UNMERGED & catalogue.within(self.caller.collections)

    def unlimited(self) -> "Context":
        """For upkeep that the caller sets off, and whose results they do not get."""
        return replace(self, caller=replace(self.caller, collections=None))

    def log(self, connection: Connection, action: str, subject_ids: list[int] | None = None, **details: Any) -> None:
        """Log in the caller's transaction. Subjects go in as opaque references, in the order given."""
        if subject_ids is not None:
            rows = catalogue.rows_where(connection, sql.select(*subjects.c["id", "ref"]), subjects.c.id, subject_ids)
            refs = {row.id: row.ref for row in rows}
            details["subjects"] = [refs.get(each, ERASED) for each in subject_ids]
        if self.caller.account:
            details["actor_id"] = self.caller.account
        audit.append(connection, self.actor, action, **details)

    def note(self, action: str, subject_ids: list[int] | None = None, **details: Any) -> None:
        """Log an action that changes nothing, before its result is handed over."""
        with self.store.db.writing() as connection:
            self.log(connection, action, subject_ids, **details)

    def file(self, photo: Photo) -> PhotoFile:
        return PhotoFile(photo.name, self.store.files.get(photo.sha256))

    def record(self, connection: Connection, name: str) -> sql.Row[Any]:
        """The row that an id or a reference names, with its subject's id as `owner`.

        One that the caller may not know of is absent, in the same words as one that does not exist.
        """
        name, owners = tidy(name), subjects.alias()
        query = sql.select(subjects, owners.c.id.label("owner")).join(owners, owners.c.id == catalogue.OWNER)
        if self.caller.collections is not None:
            query = query.where(owners.c.collection.in_(self.caller.collections))
        for condition in (subjects.c.name == name, subjects.c.key == name_key(name), subjects.c.ref == name):
            if len(rows := connection.execute(query.where(condition)).all()) == 1:
                return rows[0]
        raise NotFoundError(Message("subject-absent", name=name))

    def subject(self, connection: Connection, name: str) -> sql.Row[Any]:
        """The same, but the id of a merged record gives the subject that has it now."""
        row = self.record(connection, name)
        if row.owner_id is None:
            return row
        return connection.execute(sql.select(subjects).filter_by(id=row.owner_id)).one()


class Part:
    """A group of the gallery's methods."""

    def __init__(self, context: Context) -> None:
        self._context = context

    @property
    def caller(self) -> Caller:
        return self._context.caller
