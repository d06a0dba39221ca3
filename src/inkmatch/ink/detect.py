"""Finds the tattoos in a photo, down to small ones in large photos. A box means ink on skin.

The whole photo is scanned first, then tiles of it if it is large. Whatever is small gets a closer look. Each box is
then described, and its vector decides whether it shows a tattoo, or a print, a wound or a picture on the wall.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from inkmatch import fitted
from inkmatch.ink import head, scanning
from inkmatch.ink.describe import Description, describe
from inkmatch.ink.picture import Picture
from inkmatch.models import library
from inkmatch.models.dinov2 import Dinov2
from inkmatch.models.siglip import Siglip
from inkmatch.records import Array, Box, Detection

CONFIDENT = 0.8
CONFIRMED = 0.9
LEAST_LIKENESS = 0.4
DOUBTFUL, SURE_LIKENESS = 0.3, 0.85
"""When nothing else is found, a box of that confidence is kept if its vector has that likeness."""
MOST = 12
SMALL = 0.2
"""A box whose sides are both under this share of the photo's is looked at again, closer."""
MOST_CLOSER_LOOKS = 6
# The long side from which a photo is also scanned in tiles, and how many lie along that side.
TILINGS = ((2000, 3), (900, 2))
FINEST_TILING = (2000, 6)
"""Tried only when nothing else was found."""
NEAR = 0.08
"""A tattoo that fills this share of a photo was taken from near by. Others show well, so one tiling less will do."""
FILLING = 0.25
"""With this share, none is needed."""
RECIPE = 2
"""Raised whenever this module's results change for the same models and fitted parameters."""


@dataclass(frozen=True)
class Described:
    detection: Detection
    description: Description


def origin() -> str:
    """What finds the boxes. Each detected box records it."""
    own = library.installed("detector")
    finder = own.origin if own else f"{Dinov2.load().model.origin} head@{fitted.digest('detector')}"
    return f"{finder} {Siglip.load().model.origin} likeness@{fitted.digest('likeness')} r{RECIPE}"


def likeness(vector: Array) -> float:
    """In 0..1: how much a box's raw vector is that of ink on skin."""
    fit = fitted.load("likeness")
    return float(head.sigmoid(vector.astype(np.float32) @ fit["weights"] + fit["bias"]))


def tiles(frame: Box, count: int) -> Iterator[Box]:
    """Overlapping squares, `count` along the long side."""
    side = 1.25 * max(frame) / count
    starts = [
        np.linspace(0, max(0, length - side), max(1, math.ceil(count * length / max(frame) - 0.3))).tolist()
        for length in (frame.width, frame.height)
    ]
    for top in starts[1]:
        for left in starts[0]:
            yield Box(int(left), int(top), math.ceil(left + side), math.ceil(top + side)).within(frame)


def _covered(box: Box, others: list[Box], share: float) -> bool:
    return any(box.within(other).area > share * box.area for other in others)


def _small(box: Box, frame: Box, share: float) -> bool:
    return box.width < share * frame.width and box.height < share * frame.height


def around(box: Box, frame: Box) -> Box:
    """The window for a closer look. A square around a large box would be no closer."""
    if not _small(box, frame, 1.5 * SMALL):
        return box.grown(0.35).within(frame)
    reach = max(32, round(1.3 * max(box.width, box.height)), max(frame) // 60)
    x, y = (box.x1 + box.x2) // 2, (box.y1 + box.y2) // 2
    return Box(x - reach, y - reach, x + reach, y + reach).within(frame)


class _Search:
    """The search of one photo."""

    def __init__(self, picture: Picture) -> None:
        self._picture, self._frame, self._scan = picture, picture.frame, scanning.scanner()
        self._refused: list[Box] = []
        self.found: list[Described] = []

    @property
    def _boxes(self) -> list[Box]:
        return [each.detection.box for each in self.found]

    def _offer(self, detection: Detection, least_likeness: float = LEAST_LIKENESS) -> None:
        if len(self.found) >= MOST or any(detection.box.iou(box) > 0.5 for box in self._refused):
            return
        description = describe(self._picture, detection.box)
        if likeness(description.vector) >= least_likeness:
            self.found.append(Described(detection, description))
        else:
            self._refused.append(detection.box)

    def _confirm(self, doubtful: list[Detection]) -> None:
        """Offer the detections that a closer look bears out, with the better box that it gives."""
        looked: list[Box] = []
        for detection in sorted(doubtful, key=lambda each: -each.confidence):
            box = detection.box
            if _covered(box, self._boxes, 0.25) or _covered(box, looked, 0.9):
                continue
            if len(looked) >= (2 * MOST if detection.confidence >= CONFIDENT else MOST_CLOSER_LOOKS):
                break
            window = around(box, self._frame)
            looked.append(window.grown(-0.2))
            for closer in scanning.look(self._picture, window, self._scan):
                # Texture, such as hair or cloth, fills any window; a small tattoo has skin around it.
                bounded = closer.box.within(box).area and closer.box.area < 0.6 * window.area
                speck = max(closer.box.width, closer.box.height) < max(12, max(self._frame) / 200)
                is_new = not _covered(closer.box, self._boxes, 0.25)
                if bounded and is_new and not speck and closer.confidence >= CONFIRMED:
                    self._offer(closer)

    def _tiling(self) -> int:
        """How many tiles should lie along the long side; 0 for none."""
        filled = max((box.area for box in self._boxes), default=0) / self._frame.area
        counts = [count for side, count in TILINGS if max(self._frame) > side and filled < FILLING]
        return max(counts[1:] if filled > NEAR else counts, default=0)

    def _in_tiles(self, count: int) -> list[Detection]:
        windows = [tile for tile in tiles(self._frame, count) if not _covered(tile, self._boxes, 0.6)]
        seen = [each for window in windows for each in scanning.look(self._picture, window, self._scan)]
        return [each for each in seen if _small(each.box, self._frame, 1.5 * SMALL)]

    def run(self) -> None:
        frame = self._frame
        whole = scanning.look(self._picture, frame, self._scan)
        whole.sort(key=lambda each: -each.box.area * each.confidence**4)
        small = [each for each in whole if _small(each.box, frame, SMALL)]
        large = [each for each in whole if each not in small]
        for detection in large:
            if detection.confidence >= CONFIDENT and not _covered(detection.box, self._boxes, 0.5):
                self._offer(detection)
        count = self._tiling()
        self._confirm(small + self._in_tiles(count) if count else small)
        if not self.found:  # One line of lettering is too thin for the patches of the whole photo.
            self._confirm(large[:2])
        if not self.found and large and large[0].confidence >= DOUBTFUL:
            self._offer(large[0], SURE_LIKENESS)
        if not self.found and max(frame) > FINEST_TILING[0]:
            self._confirm(self._in_tiles(FINEST_TILING[1]))


def described(picture: Picture) -> list[Described]:
    """The tattoos of a photo, the most prominent first."""
    search = _Search(picture)
    search.run()
    return search.found


def detect(picture: Picture) -> list[Detection]:
    return [each.detection for each in described(picture)]
