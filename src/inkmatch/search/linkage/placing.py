"""How well two places agree, by how seldom they would by chance."""

from functools import cache

import numpy as np

from inkmatch.body import regions
from inkmatch.records import Array
from inkmatch.search.linkage.weights import Weights, shipped

PARTS = (*regions.TRUNK, *regions.PAIRED)
_PART_OF_REGION = np.array(
    [[region.removeprefix("left ").removeprefix("right ") == part for part in PARTS] for region in regions.REGIONS],
    np.float32,
)


def parts(places: Array) -> Array:
    """(places, parts): 1 for each part, on either side, that a place may mean."""
    found: Array = np.minimum(regions.membership(places // 3) @ _PART_OF_REGION, 1)
    return found


@cache
def _neighbours() -> Array:
    found: Array = np.minimum(_PART_OF_REGION.T @ (regions.distances() == 1) @ _PART_OF_REGION, 1)
    return found


def shares(places: Array, weights: Weights) -> Array:
    """The share of tattoos on each part, among records with these places."""
    distinct, counts = np.unique(places, return_counts=True)
    usual = np.array([shipped()["parts"][part] for part in PARTS])
    found = counts @ _spread(distinct, usual) + weights.prior_tattoos * usual
    scaled: Array = found / found.sum()
    return scaled


def _spread(places: Array, common: Array) -> Array:
    """Where each place's tattoo is likely to be; all zero for no place."""
    likely = parts(places) * common
    found: Array = likely / np.maximum(likely.sum(axis=1, keepdims=True), 1e-9)
    return found


def chance(ours: Array, theirs: Array, common: Array) -> Array:
    """(ours, theirs): the share of tattoos that lie in either place."""
    one, other = parts(ours), parts(theirs)
    found: Array = (one @ common)[:, None] + other @ common - (one * common) @ other.T
    return found


def points(ours: Array, theirs: Array, common: Array, weights: Weights) -> tuple[Array, Array]:
    """(ours, theirs): the points for the part of the body, and those for the side. A blank gives 0."""
    near = _neighbours() / np.maximum(_neighbours() @ common, 1e-9)[:, None]
    exact = 1 - weights.elsewhere - weights.neighbour
    ratios = exact * np.diag(1 / common) + weights.neighbour * (near + near.T) / 2 + weights.elsewhere
    expected = _spread(ours, common) @ ratios @ _spread(theirs, common).T
    by_part = weights.place * np.log(np.where(expected > 0, expected, 1))
    by_side = np.array(
        [[0, 0, 0], [0, weights.same_side, -weights.other_side], [0, -weights.other_side, weights.same_side]]
    )
    return by_part.astype(np.float32), by_side[np.ix_(ours % 3, theirs % 3)].astype(np.float32)
