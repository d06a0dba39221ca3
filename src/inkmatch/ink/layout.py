"""What lies where in a box: the coarse features by which a sketch is held against a photo."""

import math
from typing import Literal

import numpy as np

from inkmatch import fitted
from inkmatch.models.dinov2 import Layers
from inkmatch.records import Array, unit

Medium = Literal["photo", "sketch"]
AXES = {"summary": 256, "siglip": 192, "dinov2": 48}
# How many cells each part has, and its weight. The weights were chosen on QMUL pairs, two-fold.
_CELLS, _WEIGHTS = (1, 16, 64), (0.5, 1.0, 1.5)
_CODE_UNIT = 250
_ASPECT_UNIT = 40


def pooled(summary: Array, regions: Array, layers: Layers) -> dict[str, Array]:
    """SigLIP's vector, its patches on a 4 x 4 grid and DINOv2's on an 8 x 8 one, each as (cells, width)."""
    return {
        "summary": summary[None],
        "siglip": unit(regions[1:13, 1:13]).reshape(4, 3, 4, 3, -1).mean(axis=(1, 3)).reshape(16, -1),
        "dinov2": layers.middle.reshape(8, 2, 8, 2, -1).mean(axis=(1, 3)).reshape(64, -1),
    }


def encode(grids: dict[str, Array], aspect: float, medium: Medium) -> bytes:
    """The grids less what their medium usually shows in each cell, then the box's shape; all as int8."""
    fit = fitted.load("sketches")
    parts = [unit(grids[n] @ fit[f"{n}.axes"] - fit[f"{n}.{medium}"]).ravel() * _CODE_UNIT for n in AXES]
    values = np.concatenate([*parts, [math.log(aspect) * _ASPECT_UNIT]])
    return values.round().clip(-127, 127).astype(np.int8).tobytes()


def similarities(sketch: bytes, photos: list[bytes]) -> Array:
    """For each photo, the parts' weighted cosines added, less a little for a box of another shape."""
    ours = np.frombuffer(sketch, np.int8).astype(np.float32)
    theirs = np.frombuffer(b"".join(photos), np.int8).reshape(len(photos), len(ours)).astype(np.float32)
    weights = np.repeat(np.divide(_WEIGHTS, _CELLS), np.multiply(_CELLS, list(AXES.values())))
    cosines = theirs[:, :-1] @ (ours[:-1] * weights).astype(np.float32) / _CODE_UNIT**2
    total: Array = cosines + 0.3 * (0.35 - np.minimum(np.abs(theirs[:, -1] - ours[-1]) / _ASPECT_UNIT, 0.5))
    return total
