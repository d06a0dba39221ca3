"""Paper A's sketchification, with the corrections to its equations 1 and 5 that docs/methods.md gives."""

import cv2
import numpy as np

from inkmatch.ink.detect import detect
from inkmatch.ink.line_art import pencil, shadow_free
from inkmatch.ink.picture import Picture
from inkmatch.models.adapter import resized
from inkmatch.records import Box, Pixels
from inkmatch.research.models.sam import Sam

BOX_SIDE, BLANK = 270, 254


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
