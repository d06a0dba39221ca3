"""A tattoo's stored detail, unpacked for matching."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property

import cv2
import numpy as np

from inkmatch.ink import keypoints
from inkmatch.ink.closeup import CloseUp
from inkmatch.ink.describe import CODE_UNIT, Detail, cells
from inkmatch.ink.head import CENTRES
from inkmatch.models.dinov2 import GRID
from inkmatch.records import Array


class Sample:
    """Positions are (x, y) in pixels of `detail.grey`."""

    def __init__(
        self, detail: Detail, close_up: Callable[[], CloseUp | None] = lambda: None, boxed: bool = True
    ) -> None:
        """`close_up` is called only for a pair that earns a second look. Until `reindex`, it may have none to give.

        `boxed` is false for a photo in which no tattoo was found.
        """
        self.detail, self._close_up, self.boxed = detail, close_up, boxed
        self.size = np.array(detail.size, np.float32)
        self.lines: dict[float, tuple[Array, Array]] = {}
        """By scale, what `alignment` has drawn of it."""
        self.patches = detail.patches * np.float32(1 / CODE_UNIT)
        points = detail.points.astype(np.float32)
        self.points = points[:, :2]
        self.spots = points[:, 0] + 1j * points[:, 1]
        """The same as complex numbers."""
        self.frames = points[:, 2] * (np.cos(points[:, 3]) + 1j * np.sin(points[:, 3]))
        """Each keypoint's size and direction as one complex number."""
        self.patch_of_point = (detail.inked.cumsum() - 1)[cells(points, detail.size)]
        axes, kept = detail.descriptors.T, keypoints.kept_by_mirror()
        self.even, self.odd = (axes[part] * np.float32(1 / CODE_UNIT) for part in (kept, ~kept))
        """(axes, n): the parts of the descriptors that a mirror keeps, and that it negates."""

    @cached_property
    def close_up(self) -> CloseUp | None:
        return self._close_up()

    @cached_property
    def patch_centres(self) -> Array:
        centres: Array = CENTRES.reshape(-1, 2)[self.detail.inked] * self.size
        return centres

    @cached_property
    def ink(self) -> Array:
        """(height, width) in 0..1."""
        return cv2.resize(self.detail.inked.reshape(GRID, GRID).astype(np.float32), self.detail.size)

    @cached_property
    def finest(self) -> Array:
        """The best grey picture that was kept."""
        return self.detail.grey if not self.close_up or self.close_up.grey is None else self.close_up.grey

    @cached_property
    def finest_size(self) -> Array:
        """Its (width, height), or the box's if that has fewer pixels."""
        return np.asarray(np.minimum(self.finest.shape[::-1], (self.detail.box.width, self.detail.box.height)), float)

    def only(self, patches: Array | bool = True, points: Array | bool = True) -> "Sample":
        """With only those of the patches (GRID * GRID,) and keypoints (n,) that are marked true."""
        detail = self.detail
        inked = detail.inked & patches
        kept = inked[cells(self.points, detail.size)] & points
        fewer = replace(
            detail,
            inked=inked,
            patches=detail.patches[inked[detail.inked]],
            points=detail.points[kept],
            descriptors=detail.descriptors[kept],
        )
        return Sample(fewer, lambda: self.close_up, self.boxed)
