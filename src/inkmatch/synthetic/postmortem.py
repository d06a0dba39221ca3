"""Simulations of skin as it reaches a mortuary. They are drawn by formula, and were not checked against real cases."""

from collections.abc import Callable

import cv2
import numpy as np

from inkmatch.records import Array, Box, Pixels
from inkmatch.synthetic.designs import smooth_noise

Simulation = Callable[[np.random.Generator, Pixels], Pixels]


def _pixels(values: Array) -> Pixels:
    return np.asarray(values.clip(0, 255), np.uint8)


def _blotches(rng: np.random.Generator, photo: Pixels, cells: int) -> Array:
    """(height, width, 1), of about unit spread."""
    return smooth_noise(rng, photo.shape, cells)[..., None]


def _stained(photo: Pixels, colour: tuple[float, float, float], depth: Array) -> Pixels:
    """Seen through a stain that lets that share of red, green and blue pass where its depth is 1."""
    return _pixels(photo * (1 - depth.clip(0, 1) * (1 - np.array(colour, np.float32))))


def _moved(photo: Pixels, across: Array, down: Array) -> Pixels:
    rows, columns = np.indices(photo.shape[:2], np.float32)
    x, y = (np.asarray(each, np.float32) for each in (columns + across, rows + down))
    return cv2.remap(photo, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REFLECT)


def darkened(rng: np.random.Generator, photo: Pixels) -> Pixels:
    """Brown to black, so that the ink keeps about a quarter of its contrast."""
    veiled = _pixels(0.75 * photo + 45 + rng.normal(0, 4, photo.shape))
    return _stained(veiled, (0.33, 0.26, 0.24), 0.92 + 0.08 * _blotches(rng, photo, 7))


def green(rng: np.random.Generator, photo: Pixels) -> Pixels:
    return _stained(photo, (0.42, 0.66, 0.55), 0.8 + 0.25 * _blotches(rng, photo, 6))


def marbled(rng: np.random.Generator, photo: Pixels) -> Pixels:
    """A net of dark veins on discoloured skin."""
    courses = [_blotches(rng, photo, cells) + 0.15 * _blotches(rng, photo, 40) for cells in (6, 11)]
    veins = np.maximum.reduce([np.exp(-((course / 0.13) ** 2)) for course in courses])
    depth = 0.2 + veins * (0.65 + 0.25 * _blotches(rng, photo, 8))
    return _stained(photo, (0.36, 0.42, 0.42), depth)


def slipped(rng: np.random.Generator, photo: Pixels) -> Pixels:
    """Patches of pale dermis, which keeps the ink, between rolled edges and clouded loose skin."""
    level = _blotches(rng, photo, 6) + 0.15 * _blotches(rng, photo, 30)
    bare = _pixels(photo * np.array([1.1, 1.05, 1.1]) + 25)
    loose = _pixels(0.6 * cv2.GaussianBlur(photo, (0, 0), max(photo.shape) / 300) + np.array([45, 38, 32]))
    return _stained(np.where(level > 0.3, bare, loose), (0.35, 0.3, 0.27), np.exp(-(((level - 0.3) / 0.08) ** 2)))


def bloated(rng: np.random.Generator, photo: Pixels) -> Pixels:
    """The middle swollen by up to a half, more one way than the other, with the ink spread thin."""
    height, width = photo.shape[:2]
    rows, columns = np.indices((height, width), np.float32)
    across, down = columns - width * rng.uniform(0.4, 0.6), rows - height * rng.uniform(0.4, 0.6)
    swelling = np.exp(-((across / (0.4 * width)) ** 2) - (down / (0.4 * height)) ** 2)
    wide, high = rng.permutation([0.33, 0.15])
    swollen = _moved(photo, -wide * swelling * across, -high * swelling * down)
    return cv2.GaussianBlur(swollen, (0, 0), max(height, width) / 500)


def wrinkled(rng: np.random.Generator, photo: Pixels) -> Pixels:
    """Folds that shade the skin and pull the ink out of line."""
    longest, angle = max(photo.shape), rng.uniform(0, np.pi)
    rows, columns = np.indices(photo.shape[:2], np.float32)
    along = (np.cos(angle) * columns + np.sin(angle) * rows) / longest
    phase = 2 * np.pi * (22 * along + 0.7 * smooth_noise(rng, photo.shape, 8))
    depth = (0.7 + 0.3 * smooth_noise(rng, photo.shape, 6)).clip(0, 1)
    pull = longest / 220 * depth * np.sin(phase)
    folded = _moved(photo, pull * np.cos(angle), pull * np.sin(angle))
    return _stained(folded, (0.55, 0.5, 0.5), (depth * (0.5 + 0.5 * np.cos(phase)) ** 3)[..., None])


def wet(rng: np.random.Generator, photo: Pixels) -> Pixels:
    """Broken highlights, which hide about a seventh of the skin."""
    shine = (_blotches(rng, photo, 7) + 0.55 * _blotches(rng, photo, 70) - 0.6).clip(0, 0.8) / 0.8
    return _pixels(0.88 * photo * (1 - shine) + 252 * shine)


def decomposed(rng: np.random.Generator, photo: Pixels) -> Pixels:
    """Bloated, green, marbled and wet at once."""
    for simulate in (bloated, green, marbled, wet):
        photo = simulate(rng, photo)
    return photo


def blemished(rng: np.random.Generator, photo: Pixels, box: Box) -> Pixels:
    """With a bruise, a graze or a patch of lividity that about fills the box."""
    rows, columns = np.indices(photo.shape[:2], np.float32)
    x, y = box.locate(np.array([0.5, 0.5]))
    reach = np.hypot((columns - x) / box.width, (rows - y) / box.height)[..., None] + 0.06 * _blotches(rng, photo, 16)
    depth = ((0.48 - reach) / rng.uniform(0.03, 0.4)).clip(0, 1) * (0.8 + 0.1 * _blotches(rng, photo, 50))
    purple, red, olive, brown = (0.5, 0.4, 0.65), (0.75, 0.25, 0.3), (0.65, 0.7, 0.45), (0.45, 0.33, 0.3)
    colour = np.array([purple, red, olive, brown])[rng.integers(4)] + rng.uniform(-0.12, 0.12, 3)
    return _stained(photo, tuple(colour), depth)


SIMULATIONS: dict[str, Simulation] = {
    each.__name__: each for each in (darkened, green, marbled, slipped, bloated, wrinkled, wet, decomposed)
}


def any_of(rng: np.random.Generator, photo: Pixels) -> Pixels:
    return list(SIMULATIONS.values())[rng.integers(len(SIMULATIONS))](rng, photo)
