"""Any transformers detection checkpoint whose classes are all tattoos, such as a tuned RT-DETR."""

import numpy as np

from inkmatch.models.adapter import Adapter, resized
from inkmatch.records import Array, Pixels


class CheckpointDetector(Adapter):
    name = "detector"

    def scan(self, pixels: Pixels) -> list[tuple[Array, float]]:
        """Boxes as shares of the picture, and confidences moved so that the usual 0.5 becomes our 0.9."""
        scores, boxes = self.graphs["detect"](resized(pixels, *self.model.settings["size"])[None])
        confidences = np.interp(scores[0], [0, 0.2, 0.5, 1], [0, 0.05, 0.9, 1])
        return [(box.clip(0, 1), float(c)) for box, c in zip(boxes[0], confidences, strict=True) if c > 0.05]
