"""Reading records: counts, lists, one subject, one photo."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from typing import Any

import sqlalchemy as sql

from inkmatch.errors import NotFoundError
from inkmatch.gallery.context import Context, subject_id
from inkmatch.intake.photo import PhotoFile
from inkmatch.records import Filter, Subject, Tattoo
from inkmatch.store import catalogue, filters, schema
from inkmatch.store.database import chunks
from inkmatch.store.lettering import READ
from inkmatch.store.schema import features, fields, origins, photos, subjects, tattoos
from inkmatch.text import tidy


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
    # Counted apart, the boxes need only their index; one join of the two tables takes twice as long.
    by_source = sql.select(tattoos.c.box_source, count).group_by(tattoos.c.box_source)
    of_faces = by_source.where(tattoos.c.photo_id.in_(sql.select(photos.c.id).where(photos.c.face)))
    boxes, faces = (Counter({row[0]: row[1] for row in db.rows(query)}) for query in (by_source, of_faces))
    boxes -= faces
    collections = {
        row[0]: row[1] for row in db.rows(sql.select(subjects.c.collection, count).group_by(subjects.c.collection))
    }
    made = sql.select(origins.c.kind, sql.select(count).where(features.c.origin_id == origins.c.id).scalar_subquery())
    return Info(
        sum(collections.values()),
        db.value(sql.select(count).select_from(photos)),
        boxes["detected"] + boxes["given"],
        boxes["none"],
        boxes[None],
        faces.total(),
        collections,
        {row[0]: row[1] for row in db.rows(made.order_by(origins.c.id))},
        db.setting("origin"),
        schema.REVISION,
    )


def load(context: Context, ids: list[int]) -> Iterator[Subject]:
    """Whole subjects, in the order given. The caller logs what it does with them."""
    db = context.store.db
    for chunk in chunks(ids):
        own: dict[int, list[Tattoo]] = defaultdict(list)
        for tattoo in catalogue.of_subjects(db, chunk).values():
            own[tattoo.subject_id].append(tattoo)
        kept: dict[int, dict[int | None, dict[str, str]]] = defaultdict(lambda: defaultdict(dict))
        for row in db.rows(sql.select(fields).where(fields.c.subject_id.in_(chunk)).order_by(fields.c.id)):
            values = kept[row.subject_id][row.tattoo_id]
            values[row.name] = f"{values[row.name]}; {row.value}" if row.name in values else row.value
        readings: dict[int, dict[str, dict[str, Any]]] = defaultdict(dict)
        texts = sql.select(features.c.tattoo_id, origins.c.kind, features.c.data).select_from(
            features.join(origins).join(tattoos)
        )
        wanted = origins.c.kind.in_([READ, "caption/1", "caption/2", "caption/3"])
        for tattoo_id, kind, data in db.rows(
            texts.where(wanted, tattoos.c.subject_id.in_(chunk)).order_by(features.c.id)
        ):
            if data:
                readings[tattoo_id][kind] = (
                    {"text": data.decode(), "machine": True} if kind == READ else json.loads(data)
                )
        rows = {row.id: row for row in db.rows(sql.select(subjects).where(subjects.c.id.in_(chunk)))}
        for row in (rows[each] for each in chunk if each in rows):
            extra = dict(kept[row.id])
            general, read = (
                extra.pop(None, {}),
                {t.id: readings[t.id] for t in own[row.id] if t.id in readings},
            )
            by_tattoo = {tattoo: values for tattoo, values in extra.items() if tattoo}
            yield Subject(row.name, row.collection, row.retain_until, general, tuple(own[row.id]), by_tattoo, read)


def matching(context: Context, wanted: Filter, name: str, only: Sequence[str], undetected: bool) -> sql.Select[Any]:
    query = sql.select(subjects.c.id).where(*filters.conditions(context.store.db, wanted)).order_by(subjects.c.name)
    if name:
        query = query.where(subjects.c.name.icontains(tidy(name), autoescape=True))
    if only:
        with context.store.db.reading() as connection:
            query = query.where(subjects.c.id.in_([subject_id(connection, each) for each in only]))
    if undetected:
        query = query.where(subjects.c.id.in_(sql.select(tattoos.c.subject_id).filter_by(box_source="none")))
    return query


def listing(context: Context, query: sql.Select[Any], action: str = "view") -> Iterator[Subject]:
    for ids in chunks(context.store.db.column(query)):
        context.note(action, list(ids), what="records")
        yield from load(context, list(ids))


def one(context: Context, name: str) -> Subject:
    with context.store.db.writing() as connection:
        found = subject_id(connection, name)
        context.log(connection, "view", [found], what="record")
    for subject in load(context, [found]):
        return subject
    raise NotFoundError(f"the subject {name!r} has just been erased")


def tattoo(context: Context, number: int) -> Tattoo:
    if not (found := catalogue.by_id(context.store.db, [number])):
        raise NotFoundError(f"there is no tattoo {number}; `inkmatch show` gives a subject's tattoos")
    return found[number]


def photo(context: Context, number: int) -> tuple[Tattoo, PhotoFile]:
    found = tattoo(context, number)
    if not found.photo:
        raise NotFoundError(f"tattoo {number} is on record without a photo")
    context.note("view", [found.subject_id], what="photo")
    return found, context.file(found.photo)
