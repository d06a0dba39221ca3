"""Finds what a network takes for a tattoo in photos that show none."""

from collections.abc import Sequence
from functools import partial

from inkmatch.ink import detect, head, scanning
from inkmatch.ink.picture import Picture
from inkmatch.models.threads import in_parallel
from inkmatch.records import Box, Pixels

MOST_A_PHOTO, LEAST_SIDE = 3, 14


def _worst(network: head.Network, photo: Pixels) -> list[tuple[Pixels, Box]]:
    picture, scan = Picture.of(photo), partial(scanning.by_votes, network=network)
    windows = [picture.frame, *detect.tiles(picture.frame, 2)]
    seen = [each for window in windows for each in scanning.look(picture, window, scan)]
    boxes: list[Box] = []
    for each in sorted(seen, key=lambda each: -each.confidence):
        if min(each.box.width, each.box.height) >= LEAST_SIDE and all(each.box.iou(box) < 0.4 for box in boxes):
            boxes.append(each.box)
    return [(photo, box) for box in boxes[:MOST_A_PHOTO]]


def of(network: head.Network, photos: Sequence[Pixels]) -> list[tuple[Pixels, Box]]:
    """The few boxes of each photo that get the most confidence, however little that is."""
    return [each for found in in_parallel(partial(_worst, network), photos) for each in found]
