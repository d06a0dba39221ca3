"""Reading records: counts, lists, one subject, its history, one photo."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import sqlalchemy as sql

from inkmatch.errors import NotFoundError
from inkmatch.gallery import changes, counting, loading, ranges, thumbnails
from inkmatch.gallery.access import needs
from inkmatch.gallery.context import Context, Part
from inkmatch.intake.photo import PhotoFile
from inkmatch.messages import Message
from inkmatch.records import Filter, Subject, Tattoo
from inkmatch.store import catalogue, filters
from inkmatch.store.database import chunks
from inkmatch.store.schema import subjects, tattoos
from inkmatch.text import tidy


def filter_of(
    context: Context, collection: str | None, where: Mapping[str, str] | None, exclude: Iterable[str] = ()
) -> Filter:
    return Filter(
        collection=tidy(collection) if collection else None,
        where=tuple((tidy(name), tidy(value)) for name, value in (where or {}).items()),
        without_subjects=tuple(map(tidy, exclude)),
        collections=context.caller.collections,
        ranges=ranges.of(where),
    )


class Browsing(Part):
    @needs("view")
    def info(self) -> counting.Info:
        return counting.info(self._context)

    def _matching(
        self,
        collection: str | None = None,
        where: Mapping[str, str] | None = None,
        name: str = "",
        only: Sequence[str] = (),
        undetected: bool = False,
        status: str | None = None,
    ) -> sql.Select[Any]:
        context, db = self._context, self._context.store.db
        query = sql.select(subjects.c.id).where(
            context.visible, *filters.conditions(db, filter_of(context, collection, where))
        )
        if name:
            query = query.where(subjects.c.name.icontains(tidy(name), autoescape=True))
        if status:
            query = query.where(subjects.c.status == tidy(status))
        if only:
            with db.reading() as connection:
                query = query.where(subjects.c.id.in_([context.subject(connection, each).id for each in only]))
        if undetected:
            holders = sql.select(tattoos.c.subject_id).select_from(catalogue.JOINED).where(catalogue.UNDETECTED)
            query = query.where(subjects.c.id.in_(holders.correlate(None)))
        return query

    @needs("view")
    def subjects(
        self, *, limit: int | None = None, offset: int = 0, export: bool = False, **wanted: Any
    ) -> Iterator[Subject]:
        """The subjects in order of id. With `export` they are logged as exported, not as listed.

        `wanted` may hold `collection`, `where`, part of an id as `name`, `only` some ids, `undetected` and `status`.
        """
        context = self._context
        if export:
            self.caller.require("examine")
        found = context.store.db.column(self._matching(**wanted).order_by(subjects.c.name).limit(limit).offset(offset))

        def listing() -> Iterator[Subject]:
            for ids in chunks(found):
                context.note("export" if export else "list", list(ids), what="records")
                yield from loading.load(context, ids)

        return listing()

    @needs("view")
    def count_subjects(self, **wanted: Any) -> int:
        return int(
            self._context.store.db.value(sql.select(sql.func.count()).select_from(self._matching(**wanted).subquery()))
        )

    def _opened(self, name: str, what: str) -> int:
        with self._context.store.db.writing() as connection:
            found = int(self._context.subject(connection, name).id)
            self._context.log(connection, "view", [found], what=what)
        return found

    @needs("view")
    def subject(self, name: str) -> Subject:
        for subject in loading.load(self._context, [self._opened(name, "record")]):
            return subject
        raise NotFoundError(Message("subject-absent", name=name))

    @needs("view")
    def history(self, name: str) -> list[changes.Change]:
        """Each change to a subject, oldest first."""
        return changes.of_subject(self._context, self._opened(name, "history"))

    @needs("view")
    def photo(self, tattoo: int) -> tuple[Tattoo, PhotoFile]:
        """A tattoo's record and the original file that shows it, also after its box or photo was removed."""
        found = loading.tattoo(self._context, tattoo, past=True)
        if not found.photo:
            raise NotFoundError(Message("subject-no-photo", number=str(tattoo)))
        self._context.note("view", [found.subject_id], what="photo", tattoo=tattoo)
        return found, self._context.file(found.photo)

    @needs("view")
    def thumbnail(self, tattoo: int) -> tuple[Tattoo, bytes]:
        """A tattoo's record and a JPEG of its box. It waits for no writer."""
        found = loading.tattoo(self._context, tattoo, past=True)
        if not found.photo:
            raise NotFoundError(Message("subject-no-photo", number=str(tattoo)))
        return found, thumbnails.of(self._context, found)
