"""Finds the tattoos in a photo, down to small ones in large photos."""

import math
from collections.abc import Callable, Iterator

import numpy as np

from inkmatch import fitted
from inkmatch.ink import head
from inkmatch.ink.picture import Picture
from inkmatch.models import library
from inkmatch.models.detector import CheckpointDetector
from inkmatch.models.dinov2 import Dinov2
from inkmatch.records import Array, Box, Detection, Pixels

CONFIDENT = 0.8
CONFIRMED = 0.9
FAINT = 0.05
"""A small vote this weak is still worth a closer look."""
MOST = 12
SMALL = 0.2
"""A box whose sides are both under this share of the photo's is looked at again, closer."""
MOST_CLOSER_LOOKS = 6
# The long side from which a photo is also scanned in tiles, and how many lie along that side.
TILINGS = ((2000, 3), (900, 2))
FINEST_TILING = (3000, 6)
"""Tried only when nothing else was found."""

Scanner = Callable[[Pixels], list[tuple[Array, float]]]
"""Gives the boxes (4,) in a picture, as shares of it, and their confidences."""


def _overlaps(boxes: Array, others: Array) -> Array:
    """Intersection over union, (n, m)."""
    low, high = np.maximum(boxes[:, None, :2], others[:, :2]), np.minimum(boxes[:, None, 2:], others[:, 2:])
    shared = (high - low).clip(0).prod(axis=-1)
    areas = [(each[:, 2:] - each[:, :2]).prod(axis=-1) for each in (boxes, others)]
    ratio: Array = shared / (areas[0][:, None] + areas[1] - shared + 1e-9)
    return ratio


def _scan_patches(pixels: Pixels) -> list[tuple[Array, float]]:
    """Each patch of ink votes for a box; votes that agree are one tattoo."""
    confidences, boxes = head.votes(Dinov2.load().early(pixels))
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


def _scanner() -> Scanner:
    return CheckpointDetector.load().scan if library.installed("detector") else _scan_patches


def _look(picture: Picture, window: Box, scan: Scanner) -> list[Detection]:
    return [
        Detection(box, round(confidence, 3))
        for shares, confidence in scan(picture.crop(window, 224))
        if (box := Box.around(window.locate(shares.reshape(2, 2)))).area
    ]


def _tiles(frame: Box, count: int) -> Iterator[Box]:
    side = 1.25 * max(frame) / count
    starts = [
        np.linspace(0, max(0, length - side), max(1, math.ceil(count * length / max(frame) - 0.3))).tolist()
        for length in (frame.width, frame.height)
    ]
    for top in starts[1]:
        for left in starts[0]:
            yield Box(int(left), int(top), math.ceil(left + side), math.ceil(top + side)).within(frame)


def _covered(box: Box, found: list[Detection], share: float = 0.5) -> bool:
    return any(box.within(other.box).area > share * box.area for other in found)


def _around(box: Box, frame: Box) -> Box:
    """The window for a closer look. A square around a large box would be no closer."""
    if not _small(box, frame, 1.5 * SMALL):
        return box.grown(0.35).within(frame)
    reach = max(32, round(1.3 * max(box.width, box.height)), max(frame) // 60)
    x, y = (box.x1 + box.x2) // 2, (box.y1 + box.y2) // 2
    return Box(x - reach, y - reach, x + reach, y + reach).within(frame)


def _confirm(picture: Picture, doubtful: list[Detection], found: list[Detection], scan: Scanner) -> None:
    """Add to `found` the detections that a closer look bears out, with the better box that it gives."""
    looked: list[Detection] = []
    for detection in sorted(doubtful, key=lambda each: -each.confidence):
        box = detection.box
        if _covered(box, found, 0.25) or _covered(box, looked, 0.9):
            continue
        if len(looked) >= (2 * MOST if detection.confidence >= CONFIDENT else MOST_CLOSER_LOOKS):
            break
        window = _around(box, picture.frame)
        looked.append(Detection(window.grown(-0.2), 0))
        for closer in _look(picture, window, scan):
            # Texture, such as hair or cloth, fills any window; a small tattoo has skin around it.
            bounded = closer.box.within(box).area and closer.box.area < 0.6 * window.area
            speck = max(closer.box.width, closer.box.height) < max(12, max(picture.frame) / 200)
            if bounded and not speck and closer.confidence >= CONFIRMED and not _covered(closer.box, found, 0.25):
                found.append(closer)


def _small(box: Box, frame: Box, share: float) -> bool:
    return box.width < share * frame.width and box.height < share * frame.height


def origin() -> str:
    """What finds the boxes. Each detected box records it."""
    own = library.installed("detector")
    return own.origin if own else f"{Dinov2.load().model.origin} head@{fitted.digest('detector')}"


def detect(picture: Picture) -> list[Detection]:
    """The tattoos of a photo, the most prominent first."""
    frame, scan = picture.frame, _scanner()
    whole = sorted(_look(picture, frame, scan), key=lambda each: -each.box.area * each.confidence**4)
    doubtful = [detection for detection in whole if _small(detection.box, frame, SMALL)]
    found: list[Detection] = []
    for detection in whole:
        if detection not in doubtful and detection.confidence >= CONFIDENT and not _covered(detection.box, found):
            found.append(detection)

    def in_tiles(count: int) -> list[Detection]:
        tiles = [tile for tile in _tiles(frame, count) if not _covered(tile, found, 0.6)]
        return [d for tile in tiles for d in _look(picture, tile, scan) if _small(d.box, frame, 1.5 * SMALL)]

    if count := next((count for side, count in TILINGS if max(frame) > side), 0):
        doubtful += in_tiles(count)
    _confirm(picture, doubtful, found, scan)
    if not found:  # One line of lettering is too thin for the patches of the whole photo.
        _confirm(picture, [each for each in whole if each not in doubtful][:2], found, scan)
    if not found and max(frame) > FINEST_TILING[0]:
        _confirm(picture, in_tiles(FINEST_TILING[1]), found, scan)
    return found[:MOST]
