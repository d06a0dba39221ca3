"""Finds and aligns the face of a photo or sketch, and describes it. Only `--faces` leads here."""

from functools import cache
from typing import Any

import cv2
import numpy as np

from inkmatch import fitted
from inkmatch.ink.layout import Medium
from inkmatch.ink.picture import Picture
from inkmatch.models import library
from inkmatch.models.adapter import resized
from inkmatch.models.dinov2 import Dinov2
from inkmatch.records import Array, Box, Pixels, unit

SIDE = 224
SHRINK = 4
TEMPLATE_SIDE = SIDE // SHRINK
_STILL = np.eye(3)
MARGIN = 0.15
"""Around the detector's box, to take in the hair and jaw."""
FOR_ARCFACE = np.s_[5:197, 16:208]
"""The part of an aligned face that, at 112 x 112, has the eyes at (38, 52) and (74, 52) and the mouth at y = 92.

Those are the places that ArcFace models are trained on. The mean aligned face of CUFS has its eyes at (81, 93) and
(142, 93), and its mouth at y = 162.
"""


def origin() -> str:
    if model := library.installed("face"):
        return f"{model.origin} fitted@{fitted.digest('faces')} r2"
    return f"{library.require('dinov2').origin} fitted@{fitted.digest('faces')} r1"


@cache
def _cascade() -> Any:
    from skimage import data, feature

    return feature.Cascade(data.lbp_frontal_face_cascade_filename())


def find(picture: Picture) -> Box | None:
    """The largest upright, frontal face."""
    scale = 320 / max(picture.frame)
    size = (max(1, round(side * scale)) for side in picture.frame[2:])
    grey = cv2.cvtColor(resized(picture.crop(picture.frame, 320), *size), cv2.COLOR_RGB2GRAY)
    grey = cv2.copyMakeBorder(grey, *(24,) * 4, cv2.BORDER_REPLICATE)
    found = _cascade().detect_multi_scale(grey, 1.12, 1, (36, 36), (340, 340), min_neighbor_number=4)
    if not found:
        return None
    face = max(found, key=lambda each: each["width"])
    corner = np.array([face["c"], face["r"]]) - 24
    return Box.around(np.array([corner, corner + face["width"]]) / scale).within(picture.frame)


def outline(face: Pixels) -> Array:
    """The features of a face in a square picture, small and without shading, for alignment."""
    grey = cv2.cvtColor(resized(face, len(face) // SHRINK, len(face) // SHRINK), cv2.COLOR_RGB2GRAY).astype(np.float32)
    band = grey - cv2.GaussianBlur(grey, (0, 0), 4)
    return np.asarray(band / np.sqrt(cv2.GaussianBlur(band * band, (0, 0), 8) + 25))


def aligned(picture: Picture, box: Box, template: Array | None) -> Pixels:
    """The face as (SIDE, SIDE, 3), moved, scaled and turned onto the mean outline of its medium."""
    wide = box.grown(1).within(picture.frame)
    scale = SIDE / ((1 + 2 * MARGIN) * max(box.width, box.height))
    pixels = resized(picture.crop(wide, 2 * SIDE), round(wide.width * scale), round(wide.height * scale))
    corner = (box.locate(np.array([0.5, 0.5])) - wide[:2]) * scale - SIDE / 2
    place = np.array([[1, 0, corner[0]], [0, 1, corner[1]], [0, 0, 1]])

    def cut(move: Array = _STILL, side: int = SIDE) -> Pixels:
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        return cv2.warpAffine(pixels, (place @ move)[:2], (side, side), flags=flags, borderMode=cv2.BORDER_REPLICATE)

    def slid(zoom: float, features: Array) -> tuple[float, Array]:
        """The best fit of the eyes, nose and mouth at one scale. The detector's box is often a third out."""
        move = np.array([[zoom, 0, SIDE * (0.5 - 0.75 * zoom)], [0, zoom, SIDE * (0.5 - 0.75 * zoom)], [0, 0, 1]])
        _, fit, _, at = cv2.minMaxLoc(
            cv2.matchTemplate(outline(cut(move, 3 * SIDE // 2)), features, cv2.TM_CCOEFF_NORMED)
        )
        x, y = (np.array(at) - 12) * SHRINK
        return fit, move @ [[1, 0, x], [0, 1, y], [0, 0, 1]]

    if template is None:
        return cut()
    fits = (slid(zoom, template[12:-8, 12:-12]) for zoom in np.geomspace(0.62, 1.5, 15))
    place = place @ max(fits, key=lambda each: each[0])[1]
    for _ in range(2):
        start, stop = (
            np.eye(2, 3, dtype=np.float32),
            (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 40, 1e-4),
        )
        inner = np.pad(np.ones((TEMPLATE_SIDE - 12,) * 2, np.uint8), 6)
        try:
            _fit, move = cv2.findTransformECC(template, outline(cut()), start, cv2.MOTION_AFFINE, stop, inner, 3)
        except cv2.error:  # It did not converge, so the detector's box stands.
            break
        # Only the turn and scale are kept: a face's own proportions are evidence.
        (a, b), (c, d) = move[:, :2]
        linear, middle = np.array([[a + d, b - c], [c - b, a + d]]) / 2, np.full(2, SIDE / 2)
        shift = move[:, :2] @ middle + move[:, 2] * SHRINK - linear @ middle
        place = place @ np.vstack([np.column_stack([linear, shift]), [0, 0, 1]])
    return cut()


def patches(face: Pixels) -> Array:
    """(144, 384): DINOv2 on the grey face, without the rim where the background shows."""
    grey = cv2.cvtColor(cv2.cvtColor(face, cv2.COLOR_RGB2GRAY), cv2.COLOR_GRAY2RGB)
    return Dinov2.load().layers(grey).middle[1:13, 2:14].reshape(144, -1)


def describe(picture: Picture, box: Box, medium: Medium) -> Array:
    """A unit vector: of the ONNX face model if one is set, else of position-aligned DINOv2 patches."""
    fit = fitted.load("faces")
    face = aligned(picture, box, fit[f"outline.{medium}"])
    if library.installed("face"):
        from inkmatch.models.face import FaceModel

        return FaceModel.load().embed(face[FOR_ARCFACE])
    return unit(unit(patches(face) @ fit["axes"] - fit[f"mean.{medium}"]).ravel())
