"""What the two vector indexes share. Both are derived from the features, and safe to delete.

A small gallery is scanned exactly. A large one is scanned by one bit a dimension, and the best
few thousand are then scored exactly.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from inkmatch.records import Array
from inkmatch.store.catalogue import Selection

RESCORED = 1500
TOLERANCE = 0.001
"""How far a stored row may be from the one that its feature gives."""


@dataclass(frozen=True)
class Space:
    """One way to search the float16 vectors of an origin."""

    name: str
    origin: int
    project: Callable[[Array], Array]
    """From stored vectors (n, any) to rows within -1..1 whose dot product with a query is its score."""
    blurred: bool = False
    """Whether queries are of another medium than the rows. Their bits agree less, so more are rescored."""

    def rows(self, data: list[bytes]) -> Array:
        stored = np.frombuffer(b"".join(data), "<f2").reshape(len(data), -1)
        return self.project(stored.astype(np.float32))

    def rescored(self, count: int) -> int:
        return max(RESCORED * (3 if self.blurred else 1), 4 * count)


class Index(Protocol):
    def update(self, space: Space) -> object:
        """Add the features that the index lacks."""

    def nearest(self, space: Space, query: Array, count: int, among: Selection) -> list[int]:
        """The selected tattoos whose rows score highest, best first."""

    def wipe(self, origin: int, feature: int) -> None:
        """Leave nothing of a deleted feature in any space of its origin."""

    def drop(self, origin: int | None = None) -> None:
        """Delete the index of one origin, or of all."""

    def faults(self, space: Space) -> Iterator[str]: ...
