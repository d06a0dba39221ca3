"""Segment Anything: the mask of what a box holds."""

import cv2
import numpy as np

from inkmatch.models.adapter import Adapter, resized
from inkmatch.records import Array, Box, Pixels


class Sam(Adapter):
    name = "sam"

    def mask(self, pixels: Pixels, box: Box) -> Array:
        """(height, width) bool."""
        side = self.model.settings["side"]
        scale = side / max(pixels.shape[:2])
        height, width = (max(1, round(length * scale)) for length in pixels.shape[:2])
        # The model was trained with padding of the mean colour.
        square = np.full((1, side, side, 3), (124, 116, 104), np.uint8)
        square[0, :height, :width] = resized(pixels, width, height)
        logits = self.graphs["mask"](square, np.array(box, np.float32) * np.float32(scale))[0]
        return cv2.resize(cv2.resize(logits, (side, side))[:height, :width], pixels.shape[1::-1]) > 0
