"""Narrows many rows to a few thousand by their signs, at one bit a dimension."""

from functools import cache

import numpy as np

from inkmatch.records import Array

WEIGHED = 12
"""How many rows have their signs weighed, for each one that is passed on."""
RIDGE = 0.3


def size(width: int) -> int:
    """The bytes of a row's signs. FAISS compares whole words."""
    return 8 * -(-width // 64)


def packed(rows: Array) -> Array:
    return np.packbits(np.pad(rows > 0, ((0, 0), (0, -rows.shape[1] % 64))), axis=1)


def translation(sample: Array) -> Array:
    """The matrix that turns a query into the weights by which signs best foretell its scores.

    Most of a text's vector lies where pictures hardly differ, so its own signs say little.
    """
    signs = np.sign(sample)
    signs -= signs.mean(axis=0)
    ridge = RIDGE * len(sample) * np.eye(sample.shape[1], dtype=np.float32)
    return np.linalg.solve(signs.T @ signs + ridge, signs.T @ sample)


@cache
def _bytes(count: int) -> Array:
    """The bits of each value of each of `count` bytes: the centroids that make signs a product code."""
    return np.tile(np.unpackbits(np.arange(256, dtype=np.uint8)).astype(np.float32), count)


def likeliest(bits: Array, selected: Array, weights: Array, count: int) -> Array:
    """The places of `count` selected rows, in order: by how many signs agree, then by those signs' weights."""
    import faiss

    if np.count_nonzero(selected) > (wide := WEIGHED * count):
        ours, apart = packed(weights[None]), np.empty(len(bits), np.int32)
        pointers = [faiss.swig_ptr(each) for each in (ours, bits, apart)]
        faiss.hammings(*pointers[:2], 1, *bits.shape, pointers[2])  # type: ignore[attr-defined]
        apart[~selected] = np.iinfo(apart.dtype).max
        selected = apart <= np.partition(apart, wide)[wide]
    places = np.flatnonzero(selected)
    codes = faiss.IndexPQ(8 * bits.shape[1], bits.shape[1], 8, faiss.METRIC_INNER_PRODUCT)
    faiss.copy_array_to_vector(_bytes(bits.shape[1]), codes.pq.centroids)
    codes.is_trained = True
    codes.add_sa_codes(bits.take(places, 0))
    return np.sort(places[codes.search(np.pad(weights, (0, codes.d - len(weights)))[None], count)[1][0]])
