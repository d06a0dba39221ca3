"""Ways in which a photo is poorer than the one on record."""

from collections.abc import Iterable

import cv2
import numpy as np

from inkmatch.records import Array, Box, Pixels

SIDES = ("left", "top", "right", "bottom")


def blacked_out(photo: Pixels, share: float, side: str) -> Pixels:
    """A share of the photo made black from one side, as in paper A's occlusion experiment."""
    altered = photo.copy()
    turned = np.rot90(altered, SIDES.index(side))
    turned[:, : round(share * turned.shape[1])] = 0
    return altered


def reduced(photo: Pixels, longest: int) -> Pixels:
    scale = longest / max(photo.shape[:2])
    return cv2.resize(photo, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)


def mirrored(photo: Pixels) -> Pixels:
    return cv2.flip(photo, 1)


def grey(photo: Pixels) -> Pixels:
    return cv2.cvtColor(cv2.cvtColor(photo, cv2.COLOR_RGB2GRAY), cv2.COLOR_GRAY2RGB)


def faded(photo: Pixels, keep: float = 0.4) -> Pixels:
    """Old ink: spread, and with only `keep` of its contrast against the surrounding skin."""
    side = max(photo.shape[:2])
    skin = cv2.GaussianBlur(cv2.dilate(photo, np.ones((side // 16 + 1,) * 2, np.uint8)), (0, 0), side / 30)
    return cv2.addWeighted(cv2.GaussianBlur(photo, (0, 0), side / 250), keep, skin, 1 - keep, 0)


def painted_out(photo: Pixels, boxes: Iterable[Box]) -> Pixels:
    """Each box filled with the colour of its own lighter, skin-like pixels."""
    altered = photo.copy()
    for box in boxes:
        inside = altered[box.slices]
        colours = inside.reshape(-1, 3)
        inside[:] = np.median(colours[colours[:, 0] >= np.median(colours[:, 0])], axis=0)
    return altered


def on_paper(sketch: Pixels, rng: np.random.Generator) -> Pixels:
    """A sketch as a phone would show it: on ruled paper, askew on a table, unevenly lit, with a shadow."""
    sheet: Array = np.full((1000, 800, 3), (244, 240, 226), np.float32)
    sheet[20 :: int(rng.integers(30, 48))] = sheet[:, 70:72] = (110, 140, 200)
    sheet = cv2.erode(sheet, np.ones((2, 1), np.uint8))
    drawing = reduced(sketch, 620)
    top, left = (1000 - drawing.shape[0]) // 2, (860 - drawing.shape[1]) // 2
    sheet[top : top + drawing.shape[0], left : left + drawing.shape[1]] *= np.asarray(0.2 + 0.8 * drawing / 255)
    corners = np.array([(0, 0), (800, 0), (800, 1000), (0, 1000)], np.float32)
    seen = (corners + 50 + rng.uniform(-45, 45, (4, 2))).astype(np.float32)
    photo = cv2.warpPerspective(
        sheet, cv2.getPerspectiveTransform(corners, seen), (900, 1100), borderValue=(95, 70, 50)
    )
    y, x = np.mgrid[-1:1:1100j, -1:1:900j]
    angle = rng.uniform(0, 2 * np.pi)
    along = np.cos(angle) * x + np.sin(angle) * y
    light = (0.85 + 0.1 * x) * (1 - 0.3 * ((along - rng.uniform(0, 0.5)) * 12).clip(0, 1))
    photo = cv2.GaussianBlur(photo, (0, 0), 0.8) * light[..., None] + rng.normal(0, 3, photo.shape)
    return np.asarray(photo.clip(0, 255), np.uint8)
