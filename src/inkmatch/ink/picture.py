"""A photo's pixels, decoded no finer than each use needs."""

import math
from collections.abc import Callable

import numpy as np
from PIL import Image

from inkmatch.records import Box, Pixels

# A first decoding has at least this long a side: enough for the detector's tiles and for most tattoos.
OVERVIEW = 900


class Picture:
    """`decode(n)` gives the upright RGB image with a long side of n pixels or more, if it has as many."""

    def __init__(self, size: tuple[int, int], decode: Callable[[int], Image.Image]) -> None:
        self.frame = Box(0, 0, *size)
        self._decode = decode
        self._asked = OVERVIEW
        self._pixels = np.asarray(decode(OVERVIEW))

    @classmethod
    def of(cls, pixels: Pixels) -> "Picture":
        return cls((pixels.shape[1], pixels.shape[0]), lambda _: Image.fromarray(pixels))

    def crop(self, box: Box, side: int) -> Pixels:
        """The box's pixels: at least `side` squared of them, if the photo has that detail."""
        longest = max(self.frame)
        needed = min(longest, math.ceil(longest * side / math.sqrt(box.area)))
        if needed > max(self._asked, *self._pixels.shape[:2]):
            self._asked, self._pixels = needed, np.asarray(self._decode(needed))
        height, width = self._pixels.shape[:2]
        across, down = width / self.frame.width, height / self.frame.height
        left, top = int(box.x1 * across), int(box.y1 * down)
        return self._pixels[top : math.ceil(box.y2 * down), left : math.ceil(box.x2 * across)]
