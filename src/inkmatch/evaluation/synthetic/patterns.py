"""Designs that resemble each other without being the same: repeating patterns and stock lettering."""

import numpy as np

from inkmatch.evaluation.synthetic.designs import DARK_INKS, SIDE
from inkmatch.records import Array

PATTERNS = ("stripes", "chequers", "dots", "zigzag")
NAMES = (
    *("Maria", "Marta", "Mario", "Martin", "Marina", "Carlos", "Carmen", "Carla", "Daniel", "Daniela"),
    *("Love you", "Love life", "Only God", "Only you", "Mi familia", "Mi madre", "12.03.1998", "12.08.1993"),
    *(
        "Never give up",
        "Never look back",
        "In memory of Ana",
        "In memory of Luis",
        "XII III MMX",
        "XXI II MMIX",
    ),
)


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
