from concurrent.futures import ThreadPoolExecutor

import pytest
from support import probe, subjects

from inkmatch import Gallery
from inkmatch.store import file_index, pgvector_index

pytestmark = pytest.mark.both_stores


def test_a_search_goes_on_when_the_index_is_dropped_under_it(gallery, folder, monkeypatch):
    """Another process drops the index just after the search has brought it up to date."""
    with Gallery.open(folder) as other:
        index = other._context.store.index
        index.drop()
        drops = [index.drop]
        for kind in (file_index.FileIndex, pgvector_index.PgvectorIndex):

            def update(self, space, real=kind.update):
                found = real(self, space)
                if drops:
                    drops.pop()()
                return found

            monkeypatch.setattr(kind, "update", update)
        found = subjects(gallery.search(probe("fish")))
    assert not drops and found[0] == "fish" and len(found) == 6


def test_searches_during_repairs_give_the_same_result(gallery, folder):
    expected = subjects(gallery.search(probe("fish")))
    with Gallery.open(folder) as other, ThreadPoolExecutor(1) as pool:
        repairs = pool.submit(lambda: [other.verify(repair=True) for _ in range(4)])
        while not repairs.done():
            assert subjects(gallery.search(probe("fish"))) == expected
    assert repairs.result() == [[]] * 4
