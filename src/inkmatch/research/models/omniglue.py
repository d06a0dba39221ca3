"""OmniGlue's ONNX export, with its SuperPoint keypoints and DINOv2 ViT-B guidance."""

import cv2
import numpy as np

from inkmatch.models.adapter import Adapter, resized
from inkmatch.records import Array, Pixels
from inkmatch.research.models.backbone import Backbone

MOST_POINTS, LONGEST, LEAST_CONFIDENCE = 1024, 640, 0.001
# Where the SuperPoint export has its descriptors and its suppressed keypoint scores among its outputs.
DESCRIPTORS, SCORES = 0, 5


class OmniGlue(Adapter):
    name = "omniglue"

    def describe(self, pixels: Pixels) -> dict[str, Array]:
        """The matcher's inputs for one picture, with `{}` in each name where the picture's number goes."""
        scale = min(1, LONGEST / max(pixels.shape[:2]))
        height, width = (max(1, round(side * scale / 8)) * 8 for side in pixels.shape[:2])
        grey = cv2.cvtColor(resized(pixels, width, height), cv2.COLOR_RGB2GRAY) / np.float32(255)
        outputs = self.graphs["sp_v6"](grey[None, ..., None])
        scores = outputs[SCORES].reshape(height, width)
        best = np.argsort(-scores, axis=None, kind="stable")[: min(MOST_POINTS, np.count_nonzero(scores))]
        y, x = np.unravel_index(best, scores.shape)
        guide = Backbone.load("dinov2-base").grid(pixels)
        return {
            "keypoints{}": np.column_stack([x, y]).astype(np.float32),
            "descriptors{}": outputs[DESCRIPTORS].reshape(height, width, -1)[y, x].astype(np.float16),
            "scores{}": scores[y, x, None],
            "descriptors{}_dino": guide[y * len(guide) // height, x * len(guide) // width].astype(np.float16),
            "width{}": np.array(width, np.int32),
            "height{}": np.array(height, np.int32),
        }

    def confidences(self, first: dict[str, Array], second: dict[str, Array]) -> Array:
        """Of the keypoint pairs that chose each other."""
        if not (len(first["scores{}"]) and len(second["scores{}"])):
            return np.zeros(0)
        inputs = {
            name.format(number): (value if value.dtype == np.int32 else value.astype(np.float32))[None]
            for number, picture in enumerate((first, second))
            for name, value in picture.items()
        }
        assignment = self.graphs["omniglue"](**inputs)[0][0, :-1, :-1]
        best = assignment.max(axis=1)
        mutual: Array = best[(best >= assignment.max(axis=0)[assignment.argmax(axis=1)]) & (best > LEAST_CONFIDENCE)]
        return mutual
