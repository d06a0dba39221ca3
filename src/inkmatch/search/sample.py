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
        points = detail.points.astype(np.float32)
        self.points = points[:, :2]
        self.frames = points[:, 2] * (np.cos(points[:, 3]) + 1j * np.sin(points[:, 3]))
        """Each keypoint's size and direction as one complex number."""
        self.patch_of_point = (detail.inked.cumsum() - 1)[cells(points, detail.size)]
        axes, kept = detail.descriptors.T, keypoints.kept_by_mirror()
        self.even, self.odd = (axes[part] * np.float32(1 / CODE_UNIT) for part in (kept, ~kept))
        """(axes, n): the parts of the descriptors that a mirror keeps, and that it negates."""

    @cached_property
    def patch_centres(self) -> Array:
        centres: Array = CENTRES.reshape(-1, 2)[self.detail.inked] * self.size
        return centres

    @cached_property
    def ink(self) -> Array:
        """(height, width) in 0..1."""
        return cv2.resize(self.detail.inked.reshape(GRID, GRID).astype(np.float32), self.detail.size)
