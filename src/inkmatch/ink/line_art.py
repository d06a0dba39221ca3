"""A photo as a pencil drawing, which shows the design and little of the skin."""

import cv2
import numpy as np

from inkmatch.records import Array, Pixels

BLUR = 101


def shadow_free(pixels: Pixels) -> Array:
    """(height, width) uint8: the grey picture over its own blur."""
    grey = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)
    return cv2.divide(grey, np.maximum(255 - cv2.GaussianBlur(255 - grey, (BLUR, BLUR), 0), 1), scale=256)


def pencil(sketch: Array) -> Pixels:
    """Three exposures, each clipped, averaged and stretched to the full range."""
    fused = np.mean([(sketch * exposure).clip(0, 255) for exposure in (0.5, 1.0, 2.0)], axis=0)
    stretched = 255 * (fused - fused.min()) / np.ptp(fused) if np.ptp(fused) else np.full_like(fused, 255)
    return np.asarray(cv2.cvtColor(stretched.round().astype(np.uint8), cv2.COLOR_GRAY2RGB))
