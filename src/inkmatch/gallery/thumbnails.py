"""Small pictures of tattoos. Each is stored when it is first shown, and goes with its box.

A page shows dozens at once, also while an enrolment writes. So a thumbnail is handed over first, and stored and logged
a moment later, with the others of that moment.
"""

import logging
import threading
from collections import defaultdict

import sqlalchemy as sql

from inkmatch.errors import GalleryError
from inkmatch.gallery.access import Caller
from inkmatch.gallery.context import Context
from inkmatch.ink import rendering
from inkmatch.records import Tattoo
from inkmatch.store.schema import boxes, thumbnails

SIDE = 400
DELAY_SECONDS = 1.0


class Shown:
    """What has been shown but not yet written down."""

    def __init__(self, context: Context) -> None:
        self._store, self._lock = context.store, threading.Lock()
        self._views: dict[Caller, dict[int, None]] = defaultdict(dict)
        self._made: dict[int, bytes] = {}
        self._timer: threading.Timer | None = None
        self._failure: GalleryError | None = None

    def add(self, caller: Caller, subject: int, made: dict[int, bytes]) -> None:
        if self._failure:  # What cannot be logged is not shown.
            self.write()
        with self._lock:
            self._views[caller][subject] = None
            self._made |= made
            if not self._timer:
                self._timer = threading.Timer(DELAY_SECONDS, self._write_later)
                self._timer.start()

    def _write_later(self) -> None:
        try:
            self.write()
        except GalleryError as error:
            logging.getLogger(__name__).error("%s", error)

    def write(self) -> None:
        with self._lock:
            if self._timer:
                self._timer.cancel()
            views, made, self._views, self._made, self._timer = self._views, self._made, defaultdict(dict), {}, None
        if not views:
            return
        try:
            with self._store.db.writing() as connection:
                for caller, subjects in views.items():
                    Context(self._store, caller).log(connection, "list", list(subjects), what="thumbnails")
                for box, data in made.items():
                    # The box may have been moved or erased meanwhile.
                    lacking = ~sql.exists().where(thumbnails.c.box_id == box)
                    if connection.scalar(sql.select(boxes.c.id).filter_by(id=box, ended=None).where(lacking)):
                        connection.execute(thumbnails.insert(), {"box_id": box, "data": data})
            self._failure = None
        except GalleryError as error:
            with self._lock:
                self._failure = error
                for caller, subjects in views.items():
                    self._views[caller] |= subjects
            raise


def shown(context: Context) -> Shown:
    found: Shown = context.memory.setdefault(Shown, Shown(context))
    return found


def of(context: Context, tattoo: Tattoo) -> bytes:
    assert tattoo.photo and tattoo.box
    query = sql.select(boxes.c.id, thumbnails.c.data).outerjoin(thumbnails)
    rows = context.store.db.rows(query.where(boxes.c.tattoo == tattoo.id, boxes.c.ended.is_(None)))
    if rows and rows[0].data:
        shown(context).add(context.caller, tattoo.subject_id, {})
        return bytes(rows[0].data)
    picture = context.file(tattoo.photo).picture(tattoo.photo.page)
    data = rendering.encoded(rendering.fitted(picture, tattoo.box, SIDE))
    shown(context).add(context.caller, tattoo.subject_id, {row.id: data for row in rows})
    return data
