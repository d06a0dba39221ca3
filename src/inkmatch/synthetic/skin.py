"""Designs put on skin: a drawn limb of any tone, or a real photo of bare skin."""

import math

import cv2
import numpy as np

from inkmatch.records import Array, Box, Pixels
from inkmatch.synthetic.designs import smooth_noise
from inkmatch.synthetic.motifs import SIDE

# sRGB skin tones from light to dark; a limb's tone is interpolated between them.
TONES = np.array([(240, 205, 185), (222, 172, 140), (190, 135, 100), (145, 98, 70), (92, 62, 48)], np.float32)


def limb(rng: np.random.Generator, tone: float, size: tuple[int, int] = (480, 640)) -> Pixels:
    """An upright, lit limb before a blurred background. `tone` runs from 0 (light) to 1 (dark)."""
    shape = size[::-1]
    across: Array
    across, along = np.meshgrid(*(np.linspace(-1, 1, side, dtype=np.float32) for side in size), sparse=True)
    across = across / (rng.uniform(0.78, 0.9) + 0.06 * np.sin(along * 1.5 + rng.uniform(0, 6)))
    light = 0.62 + 0.38 * np.sqrt(np.clip(1 - (0.9 * across - rng.uniform(-0.1, 0.1)) ** 2, 0, 1))
    light += 0.02 * smooth_noise(rng, shape, 7) + 0.012 * smooth_noise(rng, shape, 160)
    colour = [np.interp(tone, np.linspace(0, 1, len(TONES)), channel) for channel in TONES.T]
    room = rng.uniform(50, 190) + rng.uniform(-15, 15, 3)
    blotches, cover = 18 * smooth_noise(rng, shape, 6), np.clip((1 - np.abs(across)) * 80, 0, 1)
    planes = (cover * light * float(c) + (1 - cover) * (blotches + float(r)) for c, r in zip(colour, room, strict=True))
    return np.asarray(cv2.merge([plane.clip(0, 255).astype(np.uint8) for plane in planes]))


def tattoo(
    rng: np.random.Generator,
    skin: Pixels,
    design: Array,
    centre: tuple[float, float],
    side: float,
    degrees: float = 0,
) -> tuple[Pixels, Box]:
    """The photo with the design `side` pixels wide, turned, wrapped and blended in; and the ink's box."""
    height, width = skin.shape[:2]
    reach = int(0.75 * side)
    left, top = max(0, int(centre[0]) - reach), max(0, int(centre[1]) - reach)
    right, bottom = min(width, int(centre[0]) + reach), min(height, int(centre[1]) + reach)
    steps = (np.arange(left, right) - centre[0], np.arange(top, bottom) - centre[1])
    x, y = np.meshgrid(*((axis / side).astype(np.float32) for axis in steps), sparse=True)
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    x, y = cos * x - sin * y, sin * x + cos * y
    radius, aside = rng.uniform(0.7, 1.2), rng.uniform(-0.2, 0.2)
    x = radius * (np.arcsin(np.clip(x / radius + aside, -1, 1)) - math.asin(aside))
    lookup = [((axis + 0.5 + 0.005 * smooth_noise(rng, x.shape, 5)) * SIDE).astype(np.float32) for axis in (x, y)]
    # Ink spreads under the skin, and a small design must not alias.
    spread = cv2.GaussianBlur(1 - design, (0, 0), max(rng.uniform(0.7, 1.4), 0.45 * SIDE / side))
    ink = cv2.remap(spread, lookup[0], lookup[1], cv2.INTER_LINEAR)
    photo = skin.copy()
    photo[top:bottom, left:right] = skin[top:bottom, left:right] * (1 - ink * rng.uniform(0.75, 0.98))
    x1, y1, wide, high = cv2.boundingRect((np.maximum.reduce(cv2.split(ink)) > 0.2 * ink.max()).astype(np.uint8))
    return photo, Box(left + x1, top + y1, left + x1 + wide, top + y1 + high)


def view(rng: np.random.Generator, design: Array, tone: float) -> tuple[Pixels, Box]:
    """One photo of a design on a limb. Each call has its own light, distance, angle and background."""
    centre = (240 + rng.uniform(-15, 15), 320 + rng.uniform(-60, 60))
    return tattoo(rng, limb(rng, tone), design, centre, rng.uniform(290, 360), rng.uniform(-12, 12))


def is_skin(photo: Pixels) -> Array:
    """(height, width) bool: the pixels of a warm colour, which on a plain ground are the skin."""
    red, _, blue = cv2.split(cv2.GaussianBlur(photo, (0, 0), 2))
    return np.asarray(red.astype(int) - blue > 12)


def tattoo_bare_skin(rng: np.random.Generator, skin: Pixels, design: Array, share: float = 1.0) -> tuple[Pixels, Box]:
    """Put a design on the widest skin of a photo with a white background, filling `share` of that width."""
    room = cv2.distanceTransform(np.pad(is_skin(skin), 1).astype(np.uint8), cv2.DIST_L2, 3)[1:-1, 1:-1]
    radius = max(float(room.max()) * share, 8)
    y, x = rng.choice(np.argwhere(room >= min(radius, room.max()) * 0.95))
    return tattoo(rng, skin, design, (x, y), 2 * radius, rng.uniform(-30, 30))
