"""How much a gallery holds, of the collections that the caller may know of."""

from collections import Counter
from dataclasses import asdict, dataclass
from typing import Any, TypeVar

import sqlalchemy as sql

from inkmatch.gallery.context import Context
from inkmatch.store import catalogue, schema
from inkmatch.store.schema import boxes, features, origins, photos, subjects, tattoos

Query = TypeVar("Query", bound="sql.Select[*tuple[Any, ...]]")


@dataclass(frozen=True)
class Info:
    subjects: int
    photos: int
    tattoos: int
    """Boxes that were detected or given."""
    undetected: int
    """Photos in which no tattoo was found."""
    described: int
    """Tattoos on record without a photo."""
    faces: int
    collections: dict[str, int]
    features: dict[str, int]
    """How many tattoos have each kind."""
    origin: str | None
    format: str

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


def info(context: Context) -> Info:
    db, count = context.store.db, sql.func.count()

    def counted(query: Query, tattoo: sql.ColumnElement[int]) -> Query:
        """The whole gallery is counted from indexes alone."""
        if context.caller.collections is None:
            return query
        return query.where(tattoo.in_(sql.select(tattoos.c.id).join(subjects).where(context.visible).correlate(None)))

    by_source = sql.select(boxes.c.box_source, count).where(boxes.c.ended.is_(None)).group_by(boxes.c.box_source)
    by_source = counted(by_source, boxes.c.tattoo)
    of_faces = by_source.where(boxes.c.photo_id.in_(sql.select(photos.c.id).where(photos.c.face)))
    found, faces = (Counter({row[0]: row[1] for row in db.rows(query)}) for query in (by_source, of_faces))
    found -= faces
    by_collection = sql.select(subjects.c.collection, count).group_by(subjects.c.collection)
    known = catalogue.within(context.caller.collections)
    records, merged = (
        Counter({row[0]: row[1] for row in db.rows(by_collection.where(known, *more))})
        for more in ((), (subjects.c.owner_id > 0,))
    )
    pictures = sql.select(count).select_from(photos).where(photos.c.removed.is_(None))
    if context.caller.collections is not None:
        pictures = pictures.where(photos.c.id.in_(counted(sql.select(boxes.c.photo_id), boxes.c.tattoo)))
    of_origin = counted(sql.select(count).where(features.c.origin_id == origins.c.id), features.c.tattoo_id)
    made = db.rows(sql.select(origins.c.kind, of_origin.scalar_subquery()).order_by(origins.c.id))
    return Info(
        subjects=(records - merged).total(),
        photos=db.value(pictures),
        tattoos=found["detected"] + found["given"],
        undetected=found["none"],
        described=db.value(counted(sql.select(count).where(tattoos.c.photo_id.is_(None)), tattoos.c.id)),
        faces=faces.total(),
        collections=dict(records - merged),
        features={row[0]: row[1] for row in made if row[1] or context.caller.collections is None},
        origin=db.setting("origin"),
        format=schema.REVISION,
    )
