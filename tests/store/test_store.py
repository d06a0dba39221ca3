import re
import sqlite3
from collections import Counter

import numpy as np
import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from support import all_bytes, probe

from inkmatch import Gallery, GalleryError
from inkmatch.records import unit
from inkmatch.store import features, schema
from inkmatch.store.catalogue import Selection
from inkmatch.store.index import Space
from inkmatch.store.store import Store


@pytest.mark.both_stores
def test_the_migrations_give_the_schema(place):
    with Store.open(place("g"), create=True).db.reading() as connection:
        assert compare_metadata(MigrationContext.configure(connection), schema.metadata) == []


def test_a_newer_gallery_is_refused_untouched(folder):
    with sqlite3.connect(folder / "gallery.sqlite") as connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    before = all_bytes(folder)
    with pytest.raises(GalleryError, match="newer release"):
        Gallery.open(folder, create=True)
    assert all_bytes(folder) == before


def test_a_folder_of_other_files_is_not_made_a_gallery(enrolled):
    with pytest.raises(GalleryError, match="holds other files"):
        Gallery.open(enrolled, create=True)


def test_files_are_for_their_owner_alone(empty, enrolled, tmp_path):
    empty.enroll(enrolled / "fish.jpg")
    empty.search(probe("fish"), case="c")
    assert [
        path for path in [tmp_path / "empty", *(tmp_path / "empty").rglob("*")] if path.stat().st_mode & 0o077
    ] == []


@pytest.mark.parametrize(
    "among",
    [
        Selection(),
        Selection(without=np.arange(1, 50)),
        Selection(np.arange(1, 5001, 2)),
        Selection(np.arange(1, 5001, 200)),
    ],
    ids=range(4),
)
@pytest.mark.both_stores
def test_a_large_index_agrees_with_exact_search(place, among):
    store, rng = Store.open(place("g"), create=True), np.random.default_rng(0)
    vectors, ids = (
        unit(rng.standard_normal((5000, 24)) @ rng.standard_normal((24, 256))).astype("<f2"),
        np.arange(1, 5001),
    )
    with store.db.writing() as connection:
        origin = features.register(connection, "vector", "test")
        connection.execute(schema.subjects.insert().values(id=1, name="s", ref="r", collection="c", revision=0))
        connection.execute(
            schema.tattoos.insert(),
            [{"subject_id": 1, "location": "", "regions": 0, "description": "", "lettering": ""}] * 5000,
        )
        connection.execute(
            schema.features.insert(),
            [{"origin_id": origin, "tattoo_id": n, "data": v.tobytes()} for n, v in enumerate(vectors, 1)],
        )
    query = vectors[7].astype(np.float32)
    exact = ids[np.argsort(-(vectors.astype(np.float32) @ query))]
    assert (
        store.index.nearest(Space("test", origin, np.asarray), query, 20, among)
        == exact[among.holds(exact)][:20].tolist()
    )


def test_the_file_holds_no_stray_copy_for_erasure_to_miss(tmp_path):
    """SQLite 3.40 fails this with dozens of copies."""
    store, rng = Store.open(tmp_path / "g", create=True), np.random.default_rng(0)
    names = [f"<{rng.bytes(rng.integers(8, 40)).hex()}>" for _ in range(30_000)]
    with store.db.writing() as connection:
        rows = [{"name": name, "ref": name[::-1], "collection": "c", "revision": 0} for name in names]
        connection.execute(schema.subjects.insert(), rows)
    with store.db.writing() as connection:
        connection.execute(schema.subjects.delete().where(schema.subjects.c.id % 4 == 1))
    # A living name is in its table and in its index, and nowhere else.
    expected = {name[:17].encode(): 2 for number, name in enumerate(names) if number % 4}
    assert Counter(re.findall(rb"<[0-9a-f]{16}", all_bytes(tmp_path / "g"))) == expected
