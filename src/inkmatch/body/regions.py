"""The 27 regions of paper C as a graph. A set of regions is an integer with one bit for each."""

from collections.abc import Iterable
from functools import cache
from itertools import pairwise

import numpy as np

from inkmatch.records import Array

TRUNK = ("head", "neck", "chest", "abdomen", "upper back", "lower back", "pelvis")
ARM = ("shoulder", "upper arm", "forearm", "wrist", "hand")
LEG = ("thigh", "lower leg", "ankle", "foot")
PAIRED = (*ARM, "side", *LEG)
SIDES = ("left", "right")
REGIONS = (*TRUNK, *(f"{side} {part}" for side in SIDES for part in PAIRED))


def mask(names: Iterable[str]) -> int:
    return sum({1 << REGIONS.index(name) for name in names})


def names(regions: int) -> list[str]:
    return [name for number, name in enumerate(REGIONS) if regions >> number & 1]


def membership(masks: Array) -> Array:
    """(..., 27) float32: 1 for each region in each set."""
    bits: Array = (masks[..., None] >> np.arange(len(REGIONS)) & 1).astype(np.float32)
    return bits


def _edges() -> list[tuple[str, str]]:
    edges = [*pairwise(("head", "neck", "chest", "abdomen", "pelvis", "lower back", "upper back", "neck"))]
    for side in SIDES:
        edges += pairwise(f"{side} {part}" for part in ARM)
        edges += pairwise(("pelvis", *(f"{side} {part}" for part in LEG)))
        edges += [(f"{side} shoulder", part) for part in ("neck", "chest", "upper back")]
        edges += [(f"{side} side", part) for part in TRUNK[2:]]
    return edges


@cache
def distances(across: float = np.inf) -> Array:
    """(27, 27) shortest paths over unit edges, with a step of cost `across` from each part to its twin."""
    table = np.full((len(REGIONS),) * 2, np.inf, np.float32)
    np.fill_diagonal(table, 0)
    twins = [(f"left {part}", f"right {part}") for part in PAIRED]
    for pairs, cost in ((_edges(), 1), (twins, across)):
        for one, other in ((REGIONS.index(a), REGIONS.index(b)) for a, b in pairs):
            table[one, other] = table[other, one] = cost
    for via in range(len(REGIONS)):
        table = np.minimum(table, table[:, via, None] + table[via])
    return table
