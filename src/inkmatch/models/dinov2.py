"""DINOv2: features of each part of a picture."""

from typing import NamedTuple

from inkmatch.models.adapter import Adapter, resized
from inkmatch.records import Array, Pixels

GRID = 16


class Layers(NamedTuple):
    """Patches (GRID, GRID, 384) after blocks 6, 9 and 12, and the class token (384,)."""

    early: Array
    middle: Array
    late: Array
    summary: Array


class Dinov2(Adapter):
    name = "dinov2"

    def early(self, pixels: Pixels) -> Array:
        """`Layers.early` alone, for half the cost."""
        return self.graphs["early"](resized(pixels, 224, 224)[None])[0][0, 1:].reshape(GRID, GRID, -1)

    def layers(self, pixels: Pixels) -> Layers:
        early, state = self.graphs["early"](resized(pixels, 224, 224)[None])
        middle, late = self.graphs["late"](state)
        early, middle, patches = (tokens[0, 1:].reshape(GRID, GRID, -1) for tokens in (early, middle, late))
        return Layers(early, middle, patches, late[0, 0])
