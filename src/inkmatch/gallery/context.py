"""Who is working on which gallery."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import sqlalchemy as sql
from sqlalchemy import Connection

from inkmatch.errors import NotFoundError
from inkmatch.intake.photo import PhotoFile
from inkmatch.records import Photo
from inkmatch.store import audit
from inkmatch.store.database import chunks
from inkmatch.store.schema import subjects
from inkmatch.store.store import Store
from inkmatch.text import tidy


@dataclass(frozen=True)
class Context:
    store: Store
    actor: str
    memory: dict[object, Any]
    """What searches work out from the whole gallery, kept between them."""
    ray: str | None = None
    """The address of a cluster for slow work."""
    probe_cache: Path | None = None
    """Where the papers' methods keep their probes' features."""

    def log(self, connection: Connection, action: str, subject_ids: list[int] | None = None, **details: Any) -> None:
        """Log in the caller's transaction. Subjects go in as opaque references, in the order given."""
        if subject_ids is not None:
            query = sql.select(subjects.c.id, subjects.c.ref)
            pieces = (connection.execute(query.where(subjects.c.id.in_(ids))) for ids in chunks(subject_ids))
            refs = {row.id: row.ref for rows in pieces for row in rows}
            details["subjects"] = [refs.get(each, "erased") for each in subject_ids]
        audit.append(connection, self.actor, action, **details)

    def note(self, action: str, subject_ids: list[int] | None = None, **details: Any) -> None:
        """Log an action that changes nothing, before its result is handed over."""
        with self.store.db.writing() as connection:
            self.log(connection, action, subject_ids, **details)

    def file(self, photo: Photo) -> PhotoFile:
        return PhotoFile(photo.name, self.store.files.get(photo.sha256))


def subject_id(connection: Connection, name: str) -> int:
    found: int | None = connection.scalar(sql.select(subjects.c.id).filter_by(name=tidy(name)))
    if found is None:
        raise NotFoundError(f"there is no subject {name!r}; `inkmatch list` shows them")
    return found
