"""What is kept of a tattoo for a second look, which only the few best candidates of a search get."""

import math
import struct
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from inkmatch import fitted
from inkmatch.ink import head
from inkmatch.ink.picture import Picture
from inkmatch.models.adapter import resized
from inkmatch.models.dinov2 import GRID, Dinov2
from inkmatch.records import Array, Box, Pixels

RECIPE = 1
"""Raised whenever this module's results change for the same models and fitted parameters."""
SIDE = 448
"""The root of the greatest area at which a tattoo's picture is kept."""
WORTH_KEEPING = 260
"""Up to this root of its area, the picture in the tattoo's `Detail` shows as much."""
MAX_JPEG_BYTES = 24_000
MARGIN, SURROUNDINGS_SIDE = 0.5, 32
"""The surroundings reach that share of the box beyond each of its sides, and are kept that many pixels wide."""
ON_SKIN = 0.15
"""Low, since a patch below it is denied as evidence."""
_HEADER = struct.Struct("<II")


@dataclass(frozen=True)
class CloseUp:
    frame: Box
    """The whole photo."""
    on_skin: Array
    """(GRID, GRID) bool: the patches of the box that may show ink on skin."""
    surroundings: Array
    """(SURROUNDINGS_SIDE, SURROUNDINGS_SIDE) uint8: `surrounding` of the box, in grey."""
    jpeg: bytes
    """The box in grey; empty for a small tattoo."""

    @cached_property
    def grey(self) -> Array | None:
        return decoded(self.jpeg) if self.jpeg else None

    def to_bytes(self) -> bytes:
        header = _HEADER.pack(self.frame.width, self.frame.height)
        return b"".join([header, np.packbits(self.on_skin).tobytes(), self.surroundings.tobytes(), self.jpeg])

    @classmethod
    def from_bytes(cls, data: bytes) -> "CloseUp":
        ends = np.cumsum([_HEADER.size, GRID**2 // 8, SURROUNDINGS_SIDE**2])
        _, bits, surroundings, jpeg = np.split(np.frombuffer(data, np.uint8), ends)
        return cls(
            frame=Box(0, 0, *_HEADER.unpack_from(data)),
            on_skin=np.unpackbits(bits).astype(bool).reshape(GRID, GRID),
            surroundings=surroundings.reshape(SURROUNDINGS_SIDE, SURROUNDINGS_SIDE),
            jpeg=jpeg.tobytes(),
        )


def origin() -> str:
    return f"{Dinov2.load().model.origin} head@{fitted.digest('detector')} r{RECIPE}"


def surrounding(box: Box, frame: Box) -> Box:
    return box.grown(MARGIN).within(frame)


def stretched_grey(pixels: Pixels) -> Array:
    """Grey levels that span 0 to 255."""
    return np.asarray(cv2.normalize(cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY), None, 0, 255, cv2.NORM_MINMAX))


def encoded(grey: Array, most_bytes: int, levels: tuple[int, ...]) -> bytes:
    """A JPEG at the first level of quality that fits, or else at the last."""
    for level in levels:
        data = cv2.imencode(".jpg", grey, [cv2.IMWRITE_JPEG_QUALITY, level])[1].tobytes()
        if len(data) <= most_bytes:
            break
    return data


def decoded(jpeg: bytes) -> Array:
    return np.asarray(cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_GRAYSCALE))


def of(picture: Picture, box: Box, pixels: Pixels, early_patches: Array) -> CloseUp:
    """`pixels` shows the box, as finely as the photo has been decoded."""
    side, jpeg = math.sqrt(pixels.shape[0] * pixels.shape[1]), b""
    if side > WORTH_KEEPING:
        width, height = (max(16, round(length * min(1, SIDE / side))) for length in pixels.shape[1::-1])
        grey = resized(stretched_grey(pixels), width, height)
        jpeg = encoded(grey, MAX_JPEG_BYTES, levels=(50, 30, 15, 5))
    around = picture.crop(surrounding(box, picture.frame), SURROUNDINGS_SIDE)
    step = max(1, min(around.shape[:2]) // (4 * SURROUNDINGS_SIDE))
    small = resized(cv2.cvtColor(around[::step, ::step], cv2.COLOR_RGB2GRAY), SURROUNDINGS_SIDE, SURROUNDINGS_SIDE)
    return CloseUp(frame=picture.frame, on_skin=head.on_skin(early_patches) > ON_SKIN, surroundings=small, jpeg=jpeg)
