"""Everything that photo search needs of one tattoo, computed once."""

import math
import struct
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property, partial

import cv2
import numpy as np

from inkmatch import fitted
from inkmatch.ink import appearance, closeup, head, keypoints, layout, quality
from inkmatch.ink.closeup import CloseUp
from inkmatch.ink.picture import Picture
from inkmatch.models.adapter import resized
from inkmatch.models.dinov2 import GRID, Dinov2, Layers
from inkmatch.models.siglip import Siglip
from inkmatch.models.threads import meanwhile
from inkmatch.records import Array, Box, Pixels, Quality

RECIPE, MATCHER_RECIPE = 1, 1
"""Raised whenever the vector or layout, and the detail, change for the same models and fitted parameters."""
SIDE = 224
"""The root of the area at which a tattoo's grey picture and keypoints are made, whatever its shape."""
MAX_GREY_BYTES = 10_000
CODE_UNIT = 254
"""The length of a unit vector that is stored as int8."""
_HEADER = struct.Struct("<4IfHHHH")


def origin() -> str:
    """What made the vectors and layouts: the embedder. Features of different origins are never compared."""
    models = f"{Siglip.load().model.origin} {Dinov2.load().model.origin}"
    return f"{models} fitted@{fitted.digest('ink', 'projections', 'sketches')} r{RECIPE}"


def matcher_origin() -> str:
    """What made each `Detail`."""
    return f"{Dinov2.load().model.origin} fitted@{fitted.digest('ink', 'projections')} r{MATCHER_RECIPE}"


@dataclass(frozen=True)
class Detail:
    """The local detail of a tattoo. Positions are pixels of `grey`."""

    box: Box
    """What `grey` shows of the photo."""
    jpeg: bytes
    size: tuple[int, int]
    """The width and height of `grey`."""
    fineness: float
    """The photo's pixels for each of `grey`'s, at most 1."""
    inked: Array
    """(GRID * GRID,) bool: the patches that show ink."""
    patches: Array
    """(inked patches, 80) int8."""
    points: Array
    """(n, 4) float16: x, y, size, angle. All lie on inked patches."""
    descriptors: Array
    """(n, 64) int8."""

    @cached_property
    def grey(self) -> Array:
        return closeup.decoded(self.jpeg)

    def to_bytes(self) -> bytes:
        arrays = (np.packbits(self.inked), self.patches, self.points, self.descriptors)
        header = _HEADER.pack(*self.box, self.fineness, *self.size, len(self.patches), len(self.points))
        return b"".join([header, *(array.tobytes() for array in arrays), self.jpeg])

    @classmethod
    def from_bytes(cls, data: bytes) -> "Detail":
        x1, y1, x2, y2, fineness, width, height, patches, points = _HEADER.unpack_from(data)
        layout = [("u1", (GRID**2 // 8,)), ("i1", (patches, 80)), ("<f2", (points, 4)), ("i1", (points, 64))]
        arrays, start = [], _HEADER.size
        for kind, shape in layout:
            arrays.append(np.frombuffer(data, kind, math.prod(shape), start).reshape(shape))
            start += arrays[-1].nbytes
        inked = np.unpackbits(arrays[0]).astype(bool)
        return cls(Box(x1, y1, x2, y2), data[start:], (width, height), fineness, inked, *arrays[1:])


@dataclass(frozen=True)
class Description:
    vector: Array
    """(appearance.WIDTH,) float16, before whitening."""
    detail: Callable[[], Detail]
    """Waits for it: a search makes its shortlist while another core finishes the detail."""
    close_up: Callable[[], CloseUp]
    """Made when it is first asked for."""
    layout: bytes
    quality: Quality


def cells(points: Array, size: tuple[int, int]) -> Array:
    """The number of the patch under each (x, y) of a picture of that (width, height)."""
    grid = (points[:, :2] * (GRID / np.array(size))).astype(np.intp).clip(0, GRID - 1)
    numbers: Array = grid[:, 1] * GRID + grid[:, 0]
    return numbers


def _codes(vectors: Array) -> Array:
    codes: Array = np.round(vectors * CODE_UNIT).clip(-127, 127).astype(np.int8)
    return codes


def without_margins(picture: Picture, box: Box) -> Box:
    """The box less any blank white margin, such as a scan's or a cut-out's."""
    pixels = picture.crop(box, SIDE)
    if pixels[0].min() < 240 and pixels[:, 0].min() < 240:
        return box
    x, y, width, height = cv2.boundingRect(cv2.bitwise_not(cv2.inRange(pixels, (240,) * 3, (255,) * 3)))
    corners = box.locate(np.array([(x, y), (x + width, y + height)]) / pixels.shape[1::-1])
    inner = Box.around(corners).grown(0.04).within(box)
    return inner if min(inner.width, inner.height) >= 8 else box


def _local(box: Box, pixels: Pixels, square: Pixels) -> tuple[Callable[[], Detail], Quality, Layers, Array]:
    """All that needs no SigLIP: the work that is left for the detail, the quality, DINOv2's layers and ink map."""
    scale = min(SIDE / math.sqrt(box.area), 3 * SIDE / max(box.width, box.height))
    fineness = min(1.0, 1 / scale)
    size = max(16, round(box.width * scale)), max(16, round(box.height * scale))
    small = resized(pixels, *size)
    grey = closeup.stretched_grey(small)
    found = keypoints.Keypoints(grey, fineness)
    layers = Dinov2.load().layers(square)
    ink = head.ink_map(layers.early)

    def detail() -> Detail:
        inked, points = ink.ravel() > 0.5, found.points.astype("<f2")
        kept = np.flatnonzero(inked[cells(points, size)])[: keypoints.MOST]
        patches, codes = _codes(appearance.patches(layers)[inked]), _codes(keypoints.project(found.descriptors(kept)))
        jpeg = closeup.encoded(grey, MAX_GREY_BYTES, levels=(80, 65, 50, 30, 5))
        return Detail(box, jpeg, size, fineness, inked, patches, points[kept], codes)

    return detail, quality.assess(box, small, ink), layers, ink


def describe(picture: Picture, box: Box) -> Description:
    box = without_margins(picture, box)
    pixels = picture.crop(box, SIDE)
    square = resized(pixels, 224, 224)
    # Side by side, the two networks keep the cores busier than either does alone.
    local = meanwhile(_local, box, pixels, square)
    summary, regions = Siglip.load().image(square)
    unfinished, assessed, layers, ink = local.result()
    detail = meanwhile(unfinished)
    return Description(
        vector=appearance.raw_vector(summary, layers, ink).astype("<f2"),
        detail=detail.result,
        close_up=cache(partial(closeup.of, picture, box, pixels, layers.early)),
        layout=layout.encode(layout.pooled(summary, regions, layers), box.width / box.height, "photo"),
        quality=assessed,
    )
