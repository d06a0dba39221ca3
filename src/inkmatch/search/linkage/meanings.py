"""What a tattoo's motifs come to together, so that a clock is like a compass though no term agrees.

Each motif of the lexicon ships with SigLIP's vector for it, so no model runs.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np
import scipy

from inkmatch import fitted
from inkmatch.cells import terms
from inkmatch.records import Array
from inkmatch.search.linkage.weights import shipped

SHORTEST = 0.7
"""A sum that is shorter, such as that of a colour alone, is not stretched to length 1."""
USUAL = 0.15
"""What two described tattoos must exceed to earn anything."""


@cache
def _numbers() -> dict[str, int]:
    return {key: number for number, key in enumerate(shipped()["with vectors"])}


def of_terms(vocabulary: Sequence[str]) -> "scipy.sparse.csr_array":
    """(vocabulary, motifs that have a vector): 1 at each term's own."""
    numbers = _numbers()
    motifs = (terms.MOTIF, terms.MANNER, terms.COLOUR)
    keys = ((at, terms.key(term)) for at, term in enumerate(vocabulary) if term[0] in motifs)
    cells = np.array([(at, numbers[key]) for at, key in keys if key in numbers], np.int64).reshape(-1, 2).T
    return scipy.sparse.csr_array((np.ones(cells.shape[1], np.float32), cells), shape=(len(vocabulary), len(numbers)))


def of_rows(weights: "scipy.sparse.csr_array", vocabulary: Sequence[str]) -> Array:
    """(rows, axes), from the (rows, vocabulary) weights of their terms."""
    summed: Array = weights @ (of_terms(vocabulary) @ fitted.load("motifs")["meanings"])
    summed /= np.maximum(np.sqrt(np.einsum("ij,ij->i", summed, summed)), SHORTEST)[:, None]
    return summed
