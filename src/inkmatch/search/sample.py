"""A tattoo's stored detail, unpacked for matching."""

from functools import cached_property

import cv2
import numpy as np

from inkmatch.ink import keypoints
from inkmatch.ink.describe import CODE_UNIT, Detail, cells
from inkmatch.ink.head import CENTRES
from inkmatch.models.dinov2 import GRID
from inkmatch.records import Array


class Sample:
    """Positions are (x, y) in pixels of `detail.grey`."""

    def __init__(self, detail: Detail) -> None:
        self.detail = detail
        self.size = np.array(detail.size, np.float32)
        self.patches = detail.patches * np.float32(1 / CODE_UNIT)
        self.patch_centres = CENTRES.reshape(-1, 2)[detail.inked] * self.size
        points = detail.points.astype(np.float32)
        self.points = points[:, :2]
        self.frames = points[:, 2] * np.exp(1j * points[:, 3])
        """Each keypoint's size and direction as one complex number."""
        self.patch_of_point = (np.cumsum(detail.inked) - 1)[cells(points, detail.size)]
        self.descriptors = detail.descriptors * np.float32(1 / CODE_UNIT)

    @cached_property
    def mirrored_descriptors(self) -> Array:
        return keypoints.mirrored(self.descriptors)

    @cached_property
    def ink(self) -> Array:
        """(height, width) in 0..1."""
        return cv2.resize(self.detail.inked.reshape(GRID, GRID).astype(np.float32), self.detail.size)
