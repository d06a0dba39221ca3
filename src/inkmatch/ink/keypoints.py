"""RootSIFT keypoints on the ink of a tattoo."""

import cv2
import numpy as np

from inkmatch import fitted
from inkmatch.records import Array, unit

MOST = 320
# A mirror flips a descriptor's rows of cells and reverses its eight directions.
MIRRORED = np.arange(128).reshape(4, 4, 8)[::-1, :, -np.arange(8)].ravel()
_DOUBLED = 0x1FF
"""Octave -1 and layer 1, as OpenCV packs them."""


class Keypoints:
    """`points` (n, 4) are x, y, size and angle in radians, best first."""

    def __init__(self, grey: Array, fineness: float) -> None:
        """`fineness` is the photo's pixels for each of `grey`'s. Keypoints finer than that describe interpolation."""
        self._even = cv2.createCLAHE(2.0, (4, 4)).apply(grey)
        self._sift = cv2.SIFT.create(nfeatures=2 * MOST, contrastThreshold=0.02, edgeThreshold=14)
        found = self._sift.detect(self._even)
        rows = [(*k.pt, k.size, k.angle * np.pi / 180, k.response) for k in found]
        table = np.array(rows, np.float32).reshape(-1, 5)
        # Large keypoints survive distance and blur, so they are preferred. Position breaks ties repeatably.
        order = np.lexsort((*table.T[:4], -table[:, 4] * np.sqrt(table[:, 2])))
        order = order[table[order, 2] * fineness > 1]
        self.points, self._found = table[order, :4], [found[place] for place in order.tolist()]

    def descriptors(self, places: Array) -> Array:
        """RootSIFT (n, 128) of some of the points."""
        if not len(places):
            return np.zeros((0, 128), np.float32)
        # OpenCV doubles the picture, as it did to find the points, only if one of them lies in that octave.
        wanted = [*(self._found[place] for place in places.tolist()), cv2.KeyPoint(0, 0, 1, 0, 0, _DOUBLED)]
        return unit(np.sqrt(self._sift.compute(self._even, wanted)[1][:-1]))


def project(descriptors: Array) -> Array:
    """Unit descriptors (n, 64)."""
    fit = fitted.load("projections")
    return unit((descriptors - fit["sift.mean"]) @ fit["sift.axes"])


def kept_by_mirror() -> Array:
    """(64,) bool. Each axis was fitted so that a mirror either keeps its sign or flips it."""
    kept: Array = fitted.load("projections")["sift.signs"] > 0
    return kept
