"""Paper A's sketchification, with the corrections to its equations 1 and 5 that docs/methods.md gives."""

import cv2
import numpy as np

from inkmatch.ink.detect import detect
from inkmatch.ink.picture import Picture
from inkmatch.models.adapter import resized
from inkmatch.models.sam import Sam
from inkmatch.records import Array, Box, Pixels

BOX_SIDE, BLUR, BLANK = 270, 101, 254


def shadow_free(pixels: Pixels) -> Array:
    """(height, width) uint8: the grey picture over its own blur."""
    grey = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)
    return cv2.divide(grey, np.maximum(255 - cv2.GaussianBlur(255 - grey, (BLUR, BLUR), 0), 1), scale=256)


def pencil(sketch: Array) -> Pixels:
    """Three exposures, each clipped, averaged and stretched to the full range."""
    fused = np.mean([(sketch * exposure).clip(0, 255) for exposure in (0.5, 1.0, 2.0)], axis=0)
    stretched = 255 * (fused - fused.min()) / np.ptp(fused) if np.ptp(fused) else np.full_like(fused, 255)
    return np.asarray(cv2.cvtColor(stretched.round().astype(np.uint8), cv2.COLOR_GRAY2RGB))


def stages(picture: Picture, box: Box, detect_again: bool) -> dict[str, Pixels]:
    """Each stage for the tattoo in `box`, ending with `pencil` and `marker`."""
    # Beyond the blur's reach, the rest of a large photo plays no part.
    around, scale = box.grown(0.5).within(picture.frame), BOX_SIDE / max(box.width, box.height)
    size = (max(1, round(side * scale)) for side in (around.width, around.height))
    scaled = resized(picture.crop(around, 2 * BOX_SIDE), *size)
    frame = Box(0, 0, *scaled.shape[1::-1])
    box = Box.around((np.reshape(box, (2, 2)) - around[:2]) * scale).within(frame)
    if not box.area:
        box = frame
    if detect_again:
        again = (found.box for found in detect(Picture.of(scaled)) if found.box.iou(box) > 0.5)
        box = next(again, box)
    # A crop or a sketch has no surroundings to remove, and SAM would keep its skin or paper and drop the ink.
    sketch, whole = shadow_free(scaled), box.area > 0.95 * frame.area
    mask = np.ones(sketch.shape, bool) if whole else Sam.load().mask(scaled, box)
    masked = np.where(mask, sketch, np.uint8(255))[box.slices]
    drawn = pencil(masked)
    greys = {"shadow-free": sketch, "mask": mask * np.uint8(255), "masked": masked}
    return {
        "scaled": scaled,
        **{name: cv2.cvtColor(grey, cv2.COLOR_GRAY2RGB) for name, grey in greys.items()},
        "pencil": drawn,
        "marker": np.where(drawn > BLANK, np.uint8(255), scaled[box.slices]),
    }
