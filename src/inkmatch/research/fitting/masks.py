"""Marks the ink in real photos that came without labels, so that the detector can be fitted on them.

The ink map takes cloth and signs for ink. DINOv2's later layers tell them apart, at twice the cost. So a linear
classifier on those layers learns from the ink map's surest patches and from photos without tattoos, and labels them.
"""

from collections.abc import Sequence

import cv2
import numpy as np

from inkmatch.ink import appearance, head
from inkmatch.models.dinov2 import GRID, Dinov2
from inkmatch.models.threads import in_parallel
from inkmatch.records import Array, Box, Pixels
from inkmatch.research.fitting import scenes
from inkmatch.research.fitting.linear import logistic

SURE_INK, SURE_SKIN = 0.9, 0.03
PATCHES_A_PHOTO = 40
# The classifier's output above which a pixel is ink, lies within a tattoo's extent, and is not known to be free of ink.
CORE, RIM, DOUBTFUL = 0.8, 0.5, 0.12


def _examples(job: tuple[int, Pixels, bool]) -> tuple[Array, Array]:
    """Some patches of a photo, and whether each is ink."""
    seed, photo, tattooed = job
    layers = Dinov2.load().layers(photo)
    ink, rng = head.ink_map(layers.early).ravel(), np.random.default_rng(seed)
    # Without a tattoo, the patches that look most like ink teach the most.
    chances = (ink > SURE_INK) * 2.0 + (ink < SURE_SKIN) + 1e-9 if tattooed else ink + 0.03
    places = rng.choice(len(ink), PATCHES_A_PHOTO, replace=False, p=chances / chances.sum(dtype=float))
    return appearance.raw_patches(layers)[places], (ink[places] > 0.5) & tattooed


def _ink(photo: Pixels, weights: Array, bias: float) -> Array:
    """(height, width) in 0..1, from the whole photo and its four overlapping quarters."""
    height, width = photo.shape[:2]
    quarter = Box(0, 0, int(0.6 * width), int(0.6 * height))
    corners = [(x, y) for x in (0, width - quarter.width) for y in (0, height - quarter.height)]
    windows = [Box(0, 0, width, height), *(Box(x, y, x + quarter.width, y + quarter.height) for x, y in corners)]
    total, looks = np.zeros((height, width), np.float32), np.zeros((height, width), np.float32)
    for window in windows:
        patches = appearance.raw_patches(Dinov2.load().layers(photo[window.slices]))
        ink = head.sigmoid(patches @ weights + bias).reshape(GRID, GRID)
        total[window.slices] += cv2.resize(ink, (window.width, window.height))
        looks[window.slices] += 1
    return total / looks


def _labels(ink: Array) -> Array:
    """As `scenes` labels a photo. Pieces of ink that nearly touch are one tattoo."""
    gap = np.ones((max(ink.shape) // 20,) * 2, np.uint8)
    extent = cv2.morphologyEx((ink > RIM).astype(np.uint8), cv2.MORPH_CLOSE, gap)
    kind = np.select([ink > CORE, extent > 0, ink > DOUBTFUL], [scenes.CORE, scenes.RIM, scenes.CORNER], scenes.OUTSIDE)
    return np.dstack([kind, cv2.connectedComponents(extent)[1].clip(0, 9)]).astype(np.uint8)


def labelled(tattooed: Sequence[Pixels], others: Sequence[Pixels]) -> list[scenes.Labelled]:
    """The tattooed photos in which some ink is certain, with their labels."""
    jobs = [(seed, photo, seed < len(tattooed)) for seed, photo in enumerate([*tattooed, *others])]
    patches, is_ink = (np.concatenate(column) for column in zip(*in_parallel(_examples, jobs), strict=True))
    weights, bias = logistic(patches, is_ink, ridge=0.03)
    labels = in_parallel(lambda photo: _labels(_ink(photo, weights, bias)), tattooed)
    return [pair for pair in zip(tattooed, labels, strict=True) if (pair[1][..., 0] == scenes.CORE).any()]
