"""The tattoos of a photo, each with its description."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import cv2
import numpy as np
from PIL import Image

from inkmatch.ink import describe, detect, scanning
from inkmatch.ink.describe import Description
from inkmatch.ink.picture import Picture
from inkmatch.records import Box, BoxSource

SKIN = np.array([225, 180, 150])


@dataclass(frozen=True)
class Found:
    box: Box
    source: BoxSource
    description: Description


def find(picture: Picture, given: Sequence[Box] = (), cropped: bool = False) -> list[Found]:
    """As given, as detected or, failing both, the whole photo."""
    if given or cropped:
        return [Found(box, "given", describe.describe(picture, box)) for box in given or [picture.frame]]
    detected = [Found(each.detection.box, "detected", each.description) for each in detect.described(picture)]
    return detected or [Found(picture.frame, "none", describe.describe(picture, picture.frame))]


def designs(picture: Picture) -> list[Found]:
    """The design on paper that a photo without a tattoo may show. It serves as a probe, and is tinted to look worn."""
    pixels = picture.crop(picture.frame, 700)
    paper = np.percentile(pixels[::8, ::8], 97, axis=(0, 1)) + 1
    tinted = Image.fromarray(cv2.transform(pixels, np.diag(SKIN / paper)))
    worn = Picture((picture.frame.width, picture.frame.height), lambda _: tinted)
    seen = scanning.look(worn, worn.frame, partial(scanning.by_votes, network="ink"))
    best = max(seen, key=lambda each: each.box.area * each.confidence**4, default=None)
    return [Found(best.box, "none", describe.describe(worn, best.box))] if best and best.confidence > 0.5 else []
