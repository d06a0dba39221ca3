"""How much a photo of a tattoo can tell."""

import cv2
import numpy as np

from inkmatch.records import Array, Box, Pixels, Quality

ADEQUATE = 0.5
# Each figure is ADEQUATE at these values.
SMALL_SIDE = 80
"""Pixels, as the root of the box's area."""
BLURRED_SHARPNESS = 0.3
GLARE_SHARE = 0.2
FLAT_CONTRAST = 3.0
"""Grey levels."""
LITTLE_INK = 0.12


def sharpness(grey: Array, ink: Array) -> tuple[float, float]:
    """Fine detail over coarse detail on the ink, and the coarse detail itself in grey levels."""
    fine, medium, coarse = (cv2.GaussianBlur(grey.astype(np.float32), (0, 0), s) for s in (0.7, 1.5, 5))
    total = float(ink.sum()) + 1e-6
    small, large = (float(np.vdot(np.abs(band), ink)) / total for band in (fine - medium, medium - coarse))
    return small / (large + 1e-6), large


def assess(box: Box, pixels: Pixels, ink_map: Array) -> Quality:
    """`pixels` shows the box at the size at which tattoos are described."""
    ink = cv2.resize(ink_map, pixels.shape[1::-1])
    sharp, contrast = sharpness(cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY), ink)
    glare = float(np.vdot(cv2.inRange(pixels, (240,) * 3, (255,) * 3) > 0, ink) / (ink.sum() + 1e-6))
    ratios = {
        "small": box.area**0.5 / SMALL_SIDE,
        "blurred": (sharp / BLURRED_SHARPNESS) ** 2,
        "glare": GLARE_SHARE / max(glare, 1e-6),
        "dark or faint": contrast / FLAT_CONTRAST,
        "little ink visible": float(ink.mean()) / LITTLE_INK,
    }
    reasons = [reason for reason, ratio in ratios.items() if ratio < 1]
    if "small" in reasons and "blurred" in reasons:
        reasons.remove("blurred")
    return Quality(round(min(1.0, ADEQUATE * min(ratios.values())), 2), tuple(reasons))
