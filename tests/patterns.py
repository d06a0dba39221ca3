"""Repeating patterns: designs that resemble each other without being the same."""

import numpy as np

from inkmatch.records import Array
from inkmatch.synthetic.designs import DARK_INKS, SIDE

PATTERNS = ("stripes", "chequers", "dots", "zigzag")


def pattern(rng: np.random.Generator, kind: str) -> Array:
    """A patch of one repeating figure, with a period, weight and extent of its own."""
    y, x = np.mgrid[:SIDE, :SIDE] / rng.uniform(24, 40) + rng.random((2, 1, 1))
    level = {
        "stripes": np.abs(y % 1 - 0.5),
        "chequers": (np.floor(x) + np.floor(y)) % 2,
        "dots": np.hypot(x % 1 - 0.5, y % 1 - 0.5),
        "zigzag": np.abs((y + np.abs(x % 1 - 0.5)) % 1 - 0.5),
    }[kind]
    shape = np.zeros((SIDE, SIDE, 1), np.float32)
    top, left = rng.integers(20, 100, 2)
    shape[top:-top, left:-left, 0] = level[top:-top, left:-left] < rng.uniform(0.2, 0.3)
    return 1 - shape * (1 - np.array(DARK_INKS[0], np.float32))
