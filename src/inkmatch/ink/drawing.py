"""Cleans a sketch: strokes on white, without the paper's shadows, ruled lines or surroundings."""

import cv2
import numpy as np

from inkmatch.models.adapter import resized
from inkmatch.records import Array, Box, Pixels

SIDE = 560
STROKE = 0.25
"""How much darker than the paper a stroke is, at least, in its darkest colour channel."""


def _paper(grey: Array) -> Array:
    """The sheet: the hull of the largest bright area, if that leaves a dark surround reaching the edges."""
    smooth = cv2.morphologyEx(grey, cv2.MORPH_CLOSE, np.ones((15, 15), np.uint8))
    bright = (smooth > 0.55 * np.percentile(smooth, 90)).astype(np.uint8)
    sheet = np.zeros_like(bright)
    if outlines := cv2.findContours(bright, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        cv2.fillConvexPoly(sheet, cv2.convexHull(max(outlines, key=cv2.contourArea)), (1,))
    return cv2.erode(sheet, np.ones((17, 17), np.uint8)) > 0


def _darkness(pixels: Pixels) -> Array:
    """(height, width, 3) in 0..1: how much of the paper's own light each channel lacks."""
    size = pixels.shape[1::-1]
    small = cv2.blur(resized(pixels, size[0] // 2, size[1] // 2), (3, 3))
    # A closing follows even a hard shadow's edge.
    near, wide = (cv2.morphologyEx(small, cv2.MORPH_CLOSE, np.ones((n, n), np.uint8)) for n in (21, 121))
    shares = cv2.split((near + np.float32(1)) / (wide + np.float32(1)))
    most, least = np.maximum.reduce(shares), np.minimum.reduce(shares)
    # A wide area that is coloured, or very dark, was filled in; a grey one is shadow.
    paper = cv2.resize(np.where(((most < 0.35) | (least < 0.7 * most))[..., None], wide, near), size)
    return np.asarray(cv2.divide(cv2.subtract(paper, pixels), np.maximum(paper, 1), dtype=cv2.CV_32F))


def _ruled(darkness: Array, sheet: Array) -> Array:
    """The printed lines: straight, and running from one edge of the sheet to the other."""
    marks = cv2.dilate((darkness > 0.07).astype(np.uint8), np.ones((2, 2), np.uint8))
    lines, along = np.zeros_like(marks), np.arange(-2 * SIDE, 2 * SIDE, 3)
    least = int(0.7 * min(cv2.boundingRect(sheet.astype(np.uint8))[2:]))
    found = cv2.HoughLines((darkness > 0.07).astype(np.uint8), 1, np.pi / 540, max(20, int(0.7 * least)))
    for offset, angle in [] if found is None else found.reshape(-1, 2)[:400].tolist():
        cos, sin = np.cos(angle), np.sin(angle)
        x, y = np.round([offset * cos - along * sin, offset * sin + along * cos]).astype(int)
        inside = np.flatnonzero((x >= 0) & (y >= 0) & (x < marks.shape[1]) & (y < marks.shape[0]))
        inside = inside[sheet[y[inside], x[inside]]]
        if 3 * len(inside) > least and marks[y[inside], x[inside]].mean() > 0.9:
            cv2.line(lines, (int(x[0]), int(y[0])), (int(x[-1]), int(y[-1])), (1,), 4)
    return lines > 0


def _drawn(strokes: Array, sheet: Array, ruled: bool) -> Array:
    """The strokes without specks, the sheet's rim, and stray pieces of printed lines."""
    joined = cv2.dilate(strokes.astype(np.uint8), np.ones((5, 5), np.uint8))
    outlines = cv2.findContours(joined, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    sides = [sorted(cv2.minAreaRect(outline)[1]) for outline in outlines]
    largest = max((short * long for short, long in sides), default=0)
    kept = np.zeros_like(joined)
    for outline, (short, long) in zip(outlines, sides, strict=True):
        at_rim = not sheet[tuple(np.asarray(outline, int)[:, 0, ::-1].T)].all()
        if long > 10 and not (at_rim and short * long < 0.3 * largest) and not ((ruled or at_rim) and short < 12):
            cv2.fillPoly(kept, [outline], (1,))
    return cv2.bitwise_and(kept, joined) > 0


def cleaned(pixels: Pixels) -> Pixels | None:
    """The drawing alone, cropped to its strokes; None if there are none."""
    scale = SIDE / max(pixels.shape[:2])
    pixels = resized(pixels, *(max(16, round(side * scale)) for side in pixels.shape[1::-1]))
    if np.percentile(pixels[::4, ::4].max(axis=2), 80) < 40:
        pixels = 255 - pixels
    colours, sheet = _darkness(pixels), _paper(np.maximum.reduce(cv2.split(pixels)))
    darkness = np.maximum.reduce(cv2.split(colours)) * sheet
    lines = _ruled(darkness, sheet)
    if ruled := bool(lines.mean() > 0.03):
        # Strokes that cross a printed line are darker than it, or continue on both sides.
        printed = 1.15 * np.percentile(darkness[lines], 92)
        beside = cv2.morphologyEx(darkness * ~lines, cv2.MORPH_CLOSE, np.ones((7, 7), np.uint8))
        darkness[lines & (darkness < printed) & (beside < STROKE)] = 0
    drawn = _drawn(darkness > max(0.12, min(STROKE, 0.5 * float(darkness.max()))), sheet, ruled) & (darkness > 0)
    if not drawn.any():
        return None
    x, y, width, height = cv2.boundingRect(drawn.astype(np.uint8))
    crop, depth = Box(x, y, x + width, y + height).slices, float(np.percentile(darkness[drawn], 98))
    ink = ((colours[crop] - 0.06) / max(depth - 0.06, 0.1)).clip(0, 1) * drawn[crop][..., None]
    margins = [(height // 25,) * 2, (width // 25,) * 2, (0, 0)]
    return np.asarray(np.pad((255 - 255 * ink).astype(np.uint8), margins, constant_values=255))
