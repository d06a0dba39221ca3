import numpy as np
import pytest

from inkmatch.records import unit
from inkmatch.store import signs


def kept(rows, selected, query, weights):
    places = signs.likeliest(signs.packed(rows), selected, weights, 300)
    assert len(places) == 300 and selected[places].all()
    return np.isin(np.argsort(-np.where(selected, rows @ query, -9))[:20], places).mean()


@pytest.fixture(scope="module")
def rows():
    rng = np.random.default_rng(0)
    return unit(rng.standard_normal((20_000, 40)) @ rng.standard_normal((40, 300))).astype(np.float32)


@pytest.mark.parametrize("step", [1, 2, 20])
def test_the_best_rows_are_among_the_likeliest(rows, step):
    assert kept(rows, np.arange(len(rows)) % step == 0, rows[7], rows[7]) == 1


def test_a_query_that_lies_where_rows_hardly_differ_is_translated(rows):
    quiet = np.arange(300) < 100
    rows, query = rows * np.where(quiet, 1e-4, 1), rows[7] + quiet * rows[8] * 30
    rows, selected = rows.astype(np.float32), np.ones(len(rows), bool)
    assert kept(rows, selected, query, query) < 0.5
    assert kept(rows, selected, query, signs.translation(rows[:2000]) @ query) >= 0.95
