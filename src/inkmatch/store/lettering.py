"""The look-up of lettering by its three-letter pieces. It is an ordinary table, so erasure empties it."""

import numpy as np
import sqlalchemy as sql
from sqlalchemy import Connection

from inkmatch import text
from inkmatch.store.catalogue import Selection
from inkmatch.store.database import Database
from inkmatch.store.schema import features, grams, origins, tattoos

READ = "lettering"
"""The kind of feature that holds what OCR read."""


def refresh(connection: Connection, tattoo: int) -> None:
    """Index a tattoo's transcription and what was read on it."""
    read = sql.select(features.c.data).join(origins).where(features.c.tattoo_id == tattoo, origins.c.kind == READ)
    texts = [data.decode() for data in connection.scalars(read)]
    texts += connection.scalars(sql.select(tattoos.c.lettering).filter_by(id=tattoo))
    connection.execute(grams.delete().filter_by(tattoo_id=tattoo))
    if pieces := set().union(*map(text.grams, texts)):
        connection.execute(grams.insert(), [{"gram": gram, "tattoo_id": tattoo} for gram in pieces])


def sharing(db: Database, lettering: str, count: int, among: Selection) -> list[int]:
    """The tattoos that share the most pieces with a lettering."""
    query = (
        sql.select(grams.c.tattoo_id)
        .where(grams.c.gram.in_(sorted(text.grams(lettering))[:2000]))
        .group_by(grams.c.tattoo_id)
        .order_by(sql.func.count().desc(), grams.c.tattoo_id)
    )
    ids = np.array(db.column(query if among.only is not None else query.limit(count + len(among.without))), np.int64)
    return [int(tattoo) for tattoo in ids[among.holds(ids)][:count]]
