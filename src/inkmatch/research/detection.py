"""How many tattoos the detector finds, and how often it sees one where there is none."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import cv2
import numpy as np

from inkmatch.ink.detect import detect
from inkmatch.ink.picture import Picture
from inkmatch.intake.photo import PhotoFile
from inkmatch.models.threads import in_parallel
from inkmatch.records import Array, Box, Pixels
from inkmatch.research import alterations, photo_sets
from inkmatch.research.bivtatt import Bivtatt, Image
from inkmatch.research.datasets import bare_skin, pixels_of
from inkmatch.research.photo_sets import PhotoSets
from inkmatch.research.scoring import Rate
from inkmatch.synthetic import designs, postmortem, skin

ROOM, FAR_AWAY = (3000, 2000), 130
"""In pixels: a room's size, and the long side of a photo that is set in it."""


def _boxes(pixels: Pixels) -> list[Box]:
    return [found.box for found in detect(Picture.of(pixels))]


def _finds(pixels: Pixels, box: Box) -> bool:
    return any(found.iou(box) >= 0.5 for found in _boxes(pixels))


def _first_box(image: Image) -> bool:
    pixels, boxes = image.read()
    return _finds(pixels, boxes[0])


def _hand(job: tuple[int, Path]) -> tuple[bool, bool]:
    # Training drew its designs from small seeds.
    pixels, rng = pixels_of(job[1]), np.random.default_rng(1_000_000 + job[0])
    tattooed = skin.tattoo_bare_skin(rng, pixels, designs.random_design(rng), rng.uniform(0.5, 1))
    return bool(_boxes(pixels)), _finds(*tattooed)


def _changed_hand(job: tuple[int, Path]) -> bool:
    return bool(_boxes(postmortem.any_of(np.random.default_rng(1_000_000 + job[0]), pixels_of(job[1]))))


def _has_box(path: Path) -> bool:
    return bool(detect(PhotoFile.read(path).picture()))


def boxed_share(mask: Array, boxes: list[Box]) -> float:
    """How much of a (height, width) mask lies inside boxes."""
    inside = np.zeros_like(mask)
    for box in boxes:
        inside[box.slices] = True
    return float((mask & inside).sum() / max(1, mask.sum()))


def _is_boxed(sets: PhotoSets, path: Path) -> bool:
    return boxed_share(sets.mask(path), [each.box for each in detect(PhotoFile.read(path).picture())]) >= 0.8


def in_a_room(sets: PhotoSets, path: Path, seed: int) -> tuple[Pixels, Array]:
    """A held-out room with a `tssd` photo set in it, much reduced; and the tattoo's mask there."""
    rng, rooms = np.random.default_rng(seed), sets.photos("rooms", fitted=False)
    room = cv2.resize(photo_sets.read(rooms[seed % len(rooms)], ROOM[0]), ROOM, interpolation=cv2.INTER_CUBIC)
    small = alterations.reduced(photo_sets.read(path, ROOM[0]), FAR_AWAY)
    height, width = small.shape[:2]
    left, top = rng.integers([ROOM[0] - width, ROOM[1] - height]).tolist()
    place, mask = Box(left, top, left + width, top + height).slices, np.zeros(room.shape[:2], bool)
    room[place], mask[place] = small, cv2.resize(sets.mask(path).astype(np.uint8), (width, height))
    return room, mask


def _is_found_far_away(sets: PhotoSets, job: tuple[int, Path]) -> bool:
    room, mask = in_a_room(sets, job[1], seed=job[0])
    return boxed_share(mask, [box for box in _boxes(room) if max(box.width, box.height) < 3 * FAR_AWAY]) >= 0.5


def _on_photo_sets(sets: PhotoSets) -> Iterator[Rate]:
    for name in photo_sets.WITHOUT_TATTOOS:
        yield Rate.of(f"Photos given a box, {name}", list(in_parallel(_has_box, sets.photos(name, fitted=False))))
    masked = sets.photos("tssd")
    yield Rate.of("Four fifths of the mask in boxes, tssd", list(in_parallel(partial(_is_boxed, sets), masked)))
    far_away = in_parallel(partial(_is_found_far_away, sets), enumerate(masked))
    yield Rate.of(f"Found at {FAR_AWAY} pixels in a 6-megapixel room, tssd", list(far_away))


def rates(folder: Path) -> Iterator[Rate]:
    """For BIVTatt in `folder`, and for the bare hands and the photo sets if they lie beside it."""
    images = Bivtatt(folder).originals
    found = list(in_parallel(_first_box, images))
    for parity, odd in (("odd (fitted on)", True), ("even", False)):
        yield Rate.of(
            f"First boxes found at IoU 0.5, {parity}",
            [f for f, i in zip(found, images, strict=True) if i.odd == odd],
        )
    if (folder.parent / "bare-skin").is_dir():
        hands, by_colour = bare_skin(folder.parent / "bare-skin", "test"), defaultdict(list)
        for colour, outcome in zip(hands.values(), in_parallel(_hand, enumerate(hands)), strict=True):
            by_colour["all"].append(outcome)
            by_colour[colour].append(outcome)
        for column, what in enumerate(("Bare hands given a box", "Synthetic tattoos on those hands found")):
            for colour, outcomes in sorted(by_colour.items()):
                yield Rate.of(f"{what}, {colour}", [outcome[column] for outcome in outcomes])
        changed = list(in_parallel(_changed_hand, enumerate(hands)))
        yield Rate.of("Bare hands given a box, with a simulated change after death", changed)
    if (folder.parent / "tssd").is_dir():
        yield from _on_photo_sets(PhotoSets(folder.parent))
