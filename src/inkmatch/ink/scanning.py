"""One look at one part of a photo, which proposes boxes."""

from collections.abc import Callable

import numpy as np

from inkmatch.ink import head
from inkmatch.ink.picture import Picture
from inkmatch.models import library
from inkmatch.models.detector import CheckpointDetector
from inkmatch.models.dinov2 import Dinov2
from inkmatch.records import Array, Box, Detection, Pixels

FAINT = 0.05
"""A small vote this weak is still worth a closer look."""

Scanner = Callable[[Pixels], list[tuple[Array, float]]]
"""Gives the boxes (4,) in a picture, as shares of it, and their confidences."""


def _overlaps(boxes: Array, others: Array) -> Array:
    """`Box.iou` for all pairs at once, (n, m)."""
    low, high = np.maximum(boxes[:, None, :2], others[:, :2]), np.minimum(boxes[:, None, 2:], others[:, 2:])
    sides = [(high - low).clip(0), boxes[:, 2:] - boxes[:, :2], others[:, 2:] - others[:, :2]]
    shared, ours, theirs = (each[..., 0] * each[..., 1] for each in sides)
    ratio: Array = shared / (ours[:, None] + theirs - shared + 1e-9)
    return ratio


def by_votes(pixels: Pixels, network: head.Network = "detector") -> list[tuple[Array, float]]:
    """Each patch of ink votes for a box; votes that agree are one tattoo."""
    confidences, boxes = head.votes(Dinov2.load().early(pixels), network)
    confidences, boxes = confidences[confidences > FAINT], boxes[confidences > FAINT]
    alike = _overlaps(boxes, boxes) > 0.5
    np.fill_diagonal(alike, True)
    found, open_votes = [], confidences.copy()
    while open_votes.any():
        group = alike[((alike @ open_votes) * (open_votes > 0)).argmax()] & (open_votes > 0)
        weights = open_votes[group] ** 2
        box = weights @ boxes[group] / weights.sum()
        found.append((box, float(open_votes[group].max())))
        open_votes[group | (_overlaps(box[None], boxes)[0] > 0.3)] = 0
    return found


def scanner() -> Scanner:
    """The laboratory's own detector, if it has installed one."""
    return CheckpointDetector.load().scan if library.installed("detector") else by_votes


def look(picture: Picture, window: Box, scan: Scanner) -> list[Detection]:
    return [
        Detection(box, round(confidence, 3))
        for shares, confidence in scan(picture.crop(window, 224))
        if (box := Box.around(window.locate(shares.reshape(2, 2)))).area
    ]
