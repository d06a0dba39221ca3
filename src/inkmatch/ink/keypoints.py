"""RootSIFT keypoints on the ink of a tattoo."""

import cv2
import numpy as np

from inkmatch import fitted
from inkmatch.records import Array, unit

MOST = 320
# A mirror flips a descriptor's rows of cells and reverses its eight directions.
MIRRORED = np.arange(128).reshape(4, 4, 8)[::-1, :, -np.arange(8)].ravel()


def find(grey: Array, fineness: float) -> tuple[Array, Array]:
    """Points (n, 4) as x, y, size and angle in radians, best first, and their RootSIFT descriptors (n, 128).

    `fineness` is the photo's pixels for each of `grey`'s. Keypoints finer than that describe interpolation.
    """
    even = cv2.createCLAHE(2.0, (4, 4)).apply(grey)
    sift = cv2.SIFT.create(nfeatures=2 * MOST, contrastThreshold=0.02, edgeThreshold=14)
    found, descriptors = sift.detectAndCompute(even, None)
    if not found:
        return np.zeros((0, 4), np.float32), np.zeros((0, 128), np.float32)
    table = np.array([(*k.pt, k.size, k.angle * np.pi / 180, k.response) for k in found], np.float32)
    # Large keypoints survive distance and blur, so they are preferred. Position breaks ties repeatably.
    order = np.lexsort((*table.T[:4], -table[:, 4] * np.sqrt(table[:, 2])))
    order = order[table[order, 2] * fineness > 1]
    return table[order, :4], unit(np.sqrt(descriptors[order]))


def project(descriptors: Array) -> Array:
    """Unit descriptors (n, 64)."""
    fit = fitted.load("projections")
    return unit((descriptors - fit["sift.mean"]) @ fit["sift.axes"])


def kept_by_mirror() -> Array:
    """(64,) bool. Each axis was fitted so that a mirror either keeps its sign or flips it."""
    kept: Array = fitted.load("projections")["sift.signs"] > 0
    return kept
