"""Random training pictures whose ink is known: real and synthetic tattoos, reframed and degraded."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

import cv2
import numpy as np

from inkmatch.records import Array, Box, Pixels
from inkmatch.research import alterations
from inkmatch.synthetic import clutter, designs, motifs, skin

T = TypeVar("T")

SIDE = 224
# What a pixel's first label says. Its second is the number of its tattoo.
OUTSIDE, CORNER, RIM, CORE = range(4)

Boxed = tuple[Pixels, Sequence[Box]]
Labelled = tuple[Pixels, Array]
"""A photo and its (height, width, 2) labels."""


@dataclass(frozen=True)
class Material:
    """Photos to make scenes from: tattoos with their boxes, bare skin on white, and anything else."""

    tattoos: Sequence[Boxed]
    bare_skin: Sequence[Pixels]
    others: Sequence[Pixels]


def pick(rng: np.random.Generator, items: Sequence[T]) -> T:
    return items[int(rng.integers(len(items)))]


def labels_of(photo: Pixels, boxes: Sequence[Box]) -> Array:
    """(height, width, 2) labels. Line work in a box's middle is surely ink; the rest may be anything."""
    labels = np.zeros((*photo.shape[:2], 2), np.uint8)
    for number, box in enumerate(sorted(boxes, key=lambda box: -box.area), 1):
        inside = labels[box.slices]
        y, x = (np.abs(np.linspace(-1, 1, side)) for side in inside.shape[:2])
        radius = (x[None] ** 3 + y[:, None] ** 3) ** (1 / 3)
        grey = cv2.cvtColor(photo[box.slices], cv2.COLOR_RGB2GRAY).astype(np.float32)
        window = (max(3, int(box.area**0.5) // 10),) * 2
        lines = cv2.blur(np.abs(grey - cv2.blur(grey, window)), window)
        drawn = lines >= 0.5 * lines[radius <= max(0.8, radius.min())].mean()
        inside[..., 0] = np.select([(radius < 0.75) & drawn, radius <= 1.01], [CORE, RIM], CORNER)
        inside[..., 1] = number
    return labels


def degraded(rng: np.random.Generator, photo: Pixels) -> Pixels:
    """The photo with a random few of: a colour cast, another exposure, grey, blur and few pixels."""
    gain = rng.uniform(0.6, 1.3) * (1 + rng.uniform(-1, 1, 3) * rng.choice([0.05, 0.05, 0.25]))
    curve = 255 * np.linspace(0, 1, 256)[:, None] ** rng.uniform(0.7, 1.5) * gain
    photo = cv2.LUT(photo, np.clip(curve, 0, 255).astype(np.uint8)[:, None])
    if rng.random() < 0.12:
        photo = alterations.grey(photo)
    chance, longest = rng.random(), max(photo.shape[:2])
    if chance < 0.12:
        photo = cv2.GaussianBlur(photo, (0, 0), longest * rng.uniform(0.003, 0.012))
    elif chance < 0.24:
        small = alterations.reduced(photo, int(rng.uniform(40, 110)))
        photo = cv2.resize(small, photo.shape[1::-1], interpolation=cv2.INTER_CUBIC)
    elif chance < 0.29:
        photo = alterations.faded(photo, rng.uniform(0.35, 0.7))
    return photo


def reframed(rng: np.random.Generator, photo: Pixels, window: Box, side: int) -> tuple[Pixels, Array]:
    """A square view of a window, at random turned, mirrored and stretched; and the (2, 3) map into it."""
    degrees = rng.choice([rng.normal(0, 3), 90.0 * int(rng.integers(4)), rng.uniform(0, 360)], p=[0.65, 0.17, 0.18])
    turn = cv2.getRotationMatrix2D((0, 0), float(degrees), 1)[:, :2] * [rng.choice([-1, 1]), 1]
    size = np.array([window.width, window.height])
    extent = np.abs(turn) @ size * rng.uniform(0.88, 1.12, 2)
    linear = turn * (side / extent)[:, None]
    centre = np.array(window[:2]) + size * (0.5 + rng.uniform(-0.06, 0.06, 2))
    matrix = np.column_stack([linear, side / 2 - linear @ centre])
    smooth = cv2.GaussianBlur(photo, (0, 0), 0.35 * max(extent.mean() / side, 0.5))
    border = (float(rng.choice([0, 0, 255, rng.uniform(0, 255)])),) * 3
    return cv2.warpAffine(smooth, matrix, (side, side), borderValue=border), matrix


def part(rng: np.random.Generator, photo: Pixels) -> Box:
    """A random window, from a twelfth of the photo's side to most of it."""
    side = int(min(photo.shape[:2]) * np.exp(rng.uniform(np.log(0.08), np.log(0.7))))
    top, left = (int(rng.integers(length - side)) for length in photo.shape[:2])
    return Box(left, top, left + side, top + side)


def _close_skin(rng: np.random.Generator, photo: Pixels) -> Boxed:
    """A part of a hand as a large photo shows it, with a tattoo of any size on it or none."""
    _, spot = skin.tattoo_bare_skin(rng, photo, np.zeros((motifs.SIDE, motifs.SIDE, 3), np.float32), 0.3)
    window = spot.grown(np.exp(rng.uniform(-1.5, 1.5))).clipped(*photo.shape[1::-1])
    close = cv2.resize(photo[window.slices], (448, 448), interpolation=cv2.INTER_CUBIC)
    if rng.random() < 0.3:
        return close, []
    room = 448 * spot.width / window.width
    centre = 448 * (spot.locate(rng.uniform(0.2, 0.8, 2)) - window[:2]) / (window.width, window.height)
    side = np.exp(rng.uniform(np.log(14), np.log(max(20, 1.5 * room))))
    close, box = skin.tattoo(rng, close, designs.random_design(rng), tuple(centre), side, rng.normal(0, 30))
    return close, [box]


def source(rng: np.random.Generator, material: Material) -> Boxed:
    kind = rng.random()
    if kind < 0.61:
        photo, boxes = pick(rng, material.tattoos)
        return (photo, boxes) if kind < 0.58 else (alterations.painted_out(photo, boxes), [])
    if kind < 0.67:
        return pick(rng, material.others), []
    if kind < 0.74:
        photo, design = skin.limb(rng, rng.random()), designs.random_design(rng)
        centre, side = (rng.uniform(180, 300), rng.uniform(150, 490)), np.exp(rng.uniform(3, 6))
        photo, box = skin.tattoo(rng, photo, design, centre, side, rng.normal(0, 20))
        return photo, [box]
    photo = pick(rng, material.bare_skin)
    if kind < 0.82:
        return photo, []
    if kind < 0.93:
        return _close_skin(rng, photo)
    photo, box = skin.tattoo_bare_skin(rng, photo, designs.random_design(rng), rng.uniform(0.15, 1.1))
    return photo, [box]


def _single(rng: np.random.Generator, material: Material, side: int) -> Array:
    photo, boxes = source(rng, material)
    height, width = photo.shape[:2]
    window, framing = Box(0, 0, width, height), rng.random()
    if boxes and framing < 0.27:
        window = boxes[0].grown(rng.choice([0, rng.uniform(0, 1)])).clipped(width, height)
    elif framing < 0.35:
        window = part(rng, photo)
    elif framing < 0.55:
        windows = [part(rng, photo) for _ in range(4)]
        window = min(windows, key=lambda each: sum(each.within(box).area for box in boxes) / each.area)
    view, matrix = reframed(rng, photo, window, side)
    return np.dstack([view, cv2.warpAffine(labels_of(photo, boxes), matrix, (side, side), flags=cv2.INTER_NEAREST)])


def scene(rng: np.random.Generator, material: Material) -> tuple[Pixels, Array]:
    """A (SIDE, SIDE, 3) picture of one photo or a mosaic of several, and its (SIDE, SIDE, 2) labels."""
    across = int(rng.choice([1, 2, 3], p=[0.84, 0.13, 0.03]))
    tiles = [_single(rng, material, -(-SIDE // across)) for _ in range(across**2)]
    for number, tile in enumerate(tiles):
        tile[..., 4] += (tile[..., 3] > OUTSIDE) * np.uint8(10 * number)
    sheet = np.vstack([np.hstack(tiles[row::across]) for row in range(across)])[:SIDE, :SIDE]
    photo, labels = sheet[..., :3].copy(), sheet[..., 3:].copy()
    for _ in range(rng.choice([0, 1, 2], p=[0.65, 0.2, 0.15])):
        make = (clutter.ruler, clutter.label, clutter.caption)[rng.choice(3, p=[0.4, 0.4, 0.2])]
        width = SIDE * rng.uniform(0.25, 0.6) * (1 if make is clutter.label else 1.7)
        x, y = SIDE * rng.beta(0.7, 0.7, 2)
        photo, box = clutter.paste(photo, make(rng), (x, y), width, rng.choice([0, 0, 0, 90]))
        labels[box.clipped(SIDE, SIDE).slices] = OUTSIDE
    photo = degraded(rng, photo)
    if rng.random() < 0.08:
        share, side = rng.uniform(0.2, 0.75), str(rng.choice(alterations.SIDES))
        photo, labels = (alterations.blacked_out(array, share, side) for array in (photo, labels))
    return photo, labels
