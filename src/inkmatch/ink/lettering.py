"""Reads the lettering of a tattoo, at any angle."""

import cv2
import numpy as np

from inkmatch.ink import head
from inkmatch.ink.describe import cells
from inkmatch.ink.picture import Picture
from inkmatch.models import ocr
from inkmatch.models.adapter import resized
from inkmatch.models.dinov2 import Dinov2
from inkmatch.records import Array, Box, Pixels

# The box is read twice: closely, and with the margin in which a name often stands beside its motif.
# Each look has its margin, and the root of the area at which lines are looked for.
LOOKS = ((0.05, 352), (0.35, 288))
ON_INK = 0.2
"""Thin letters at the rim of a motif get about 0.4 on the ink map; labels and captions get about 0."""
MOST_LINES = 8
SURE = 0.9
"""A reading this confident for each character is not tried the other way up."""


def origin() -> str:
    return f"{ocr.origin()} r1"


def _lines(pixels: Pixels, side: int) -> list[Array]:
    """The corners (4, 2) of each line, largest first: clockwise, starting with a long side."""
    scale = min(side / (pixels.shape[0] * pixels.shape[1]) ** 0.5, 2 * side / max(pixels.shape))
    width, height = (max(2, round(length * scale / 32)) * 32 for length in pixels.shape[1::-1])
    found = ocr.text_map(resized(pixels, width, height))
    lines = []
    for outline in cv2.findContours((found > 0.2).astype(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
        stretched = outline * np.array(pixels.shape[1::-1]) / (width, height)
        centre, (long, short), angle = cv2.minAreaRect(stretched.astype(np.float32))
        if long < short:
            long, short, angle = short, long, angle + 90
        if short * scale >= 3:
            # The detector marks a shrunken line; this is the growth that it was trained to be given.
            grow = 1.6 * long * short / (long + short)
            corners = cv2.boxPoints((centre, (long + grow, short + grow), (angle + 90) % 180 - 90))
            lines.append((long * short, np.roll(corners, -1, axis=0)))
    return [corners for _, corners in sorted(lines, key=lambda line: -line[0])[:MOST_LINES]]


def _read(pixels: Pixels, corners: Array) -> str:
    long, short = np.linalg.norm(corners[[1, 3]] - corners[0], axis=1)
    height, width = ocr.LINE_HEIGHT, int(np.clip(round(ocr.LINE_HEIGHT * long / short / 32), 2, 24)) * 32
    flat = cv2.getAffineTransform(corners[:3], np.array([(0, 0), (width, 0), (width, height)], np.float32))
    line = cv2.warpAffine(pixels, flat, (width, height), flags=cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE)
    line = cv2.normalize(line, line, 0, 255, cv2.NORM_MINMAX)
    text, confidence = ocr.read_line(line)
    if len(text) < 3 or confidence < SURE * len(text):
        turned = ocr.read_line(cv2.rotate(line, cv2.ROTATE_180))
        text, confidence = max((text, confidence), turned, key=lambda each: each[1] - 0.5 * len(each[0]))
    # Any round or crossed figure reads as one character.
    return text if len(text) > 1 and confidence > 0.5 * len(text) else ""


def _look(picture: Picture, box: Box, side: int) -> list[str]:
    pixels = picture.crop(box, side)
    if (excess := (pixels.shape[0] * pixels.shape[1]) ** 0.5 / (2 * side)) > 1:
        pixels = resized(pixels, *(max(1, round(length / excess)) for length in pixels.shape[1::-1]))
    if not (lines := _lines(pixels, side)):
        return []
    ink, size = head.ink_map(Dinov2.load().early(pixels)).ravel(), (pixels.shape[1], pixels.shape[0])
    middles = [np.linspace((c[0] + c[3]) / 2, (c[1] + c[2]) / 2, 11)[1:-1] for c in lines]
    inked = [c for c, middle in zip(lines, middles, strict=True) if ink[cells(middle, size)].mean() > ON_INK]
    return [_read(pixels, corners) for corners in sorted(inked, key=lambda corners: corners[:, 1].mean())]


def read(picture: Picture, box: Box) -> str:
    """The lines of text at a box. Text that does not lie on ink, as a label or timestamp, is left out."""
    texts = [t for margin, side in LOOKS for t in _look(picture, box.grown(margin).within(picture.frame), side)]
    return "\n".join(dict.fromkeys(t for t in texts if t and not any(t in other != t for other in texts)))
