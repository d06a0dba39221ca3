"""Training pictures in which ink must be told from what surrounds it: rooms, clothes, wounds, forms and logos."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from inkmatch.records import Array, Box, Pixels
from inkmatch.research.fitting import scenes
from inkmatch.research.fitting.scenes import CORE, OUTSIDE, SIDE, Labelled
from inkmatch.synthetic import clutter, designs, marks, postmortem, skin


@dataclass(frozen=True)
class Material:
    plain: scenes.Material
    tattoos: Sequence[Labelled]
    without_tattoos: Sequence[Pixels]


def unlabelled(photo: Pixels) -> Labelled:
    """A photo that shows no ink."""
    return photo, np.zeros((*photo.shape[:2], 2), np.uint8)


def extent(labels: Array) -> Box:
    """The box of the largest tattoo."""
    largest = np.bincount(labels[..., 1][labels[..., 0] == CORE]).argmax()
    x, y, width, height = cv2.boundingRect((labels[..., 1] == largest).astype(np.uint8))
    return Box(x, y, x + width, y + height)


def _whole(photo: Pixels) -> Box:
    return Box(0, 0, photo.shape[1], photo.shape[0])


def view(rng: np.random.Generator, source: Labelled, window: Box, side: int = SIDE) -> Labelled:
    """A square view of a window, at random turned, mirrored and stretched."""
    near = window.grown(0.3).within(_whole(source[0]))
    photo, labels = (array[near.slices] for array in source)
    moved = Box(window.x1 - near.x1, window.y1 - near.y1, window.x2 - near.x1, window.y2 - near.y1)
    pixels, matrix = scenes.reframed(rng, photo, moved, side)
    return pixels, cv2.warpAffine(labels, matrix, (side, side), flags=cv2.INTER_NEAREST)


def _tattoo(rng: np.random.Generator, material: Material) -> Labelled:
    source, framing = scenes.pick(rng, material.tattoos), rng.random()
    window = _whole(source[0])
    if framing < 0.25:
        window = extent(source[1]).grown(rng.uniform(-0.1, 0.8)).within(window)
    elif framing < 0.45:
        window = scenes.part(rng, source[0])
    return view(rng, source, window)


def _without_tattoo(rng: np.random.Generator, material: Material) -> Labelled:
    photo = scenes.pick(rng, material.without_tattoos)
    return view(rng, unlabelled(photo), _whole(photo) if rng.random() < 0.45 else scenes.part(rng, photo))


def _far_away(rng: np.random.Generator, material: Material) -> Labelled:
    """A tattoo and a little of its limb, small among other things."""
    photo, labels = _without_tattoo(rng, material)
    source = scenes.pick(rng, material.tattoos)
    window = extent(source[1]).grown(rng.uniform(0.05, 1)).within(_whole(source[0]))
    longest = np.exp(rng.uniform(np.log(24), np.log(170)))
    width, height = (
        max(8, int(longest * side / max(window.width, window.height))) for side in (window.width, window.height)
    )
    left, top = rng.integers([SIDE - width, SIDE - height]).tolist()
    place = Box(left, top, left + width, top + height).slices
    photo[place] = cv2.resize(source[0][window.slices], (width, height), interpolation=cv2.INTER_AREA)
    labels[place] = cv2.resize(source[1][window.slices], (width, height), interpolation=cv2.INTER_NEAREST)
    return photo, labels


def _hand(rng: np.random.Generator, material: Material) -> Labelled:
    """A hand, bare or tattooed, laid on a form or held in a room."""
    bare = scenes.pick(rng, material.plain.bare_skin)
    hand, boxes = bare, []
    if rng.random() < 0.5:
        hand, box = skin.tattoo_bare_skin(rng, bare, designs.random_design(rng), rng.uniform(0.4, 1.1))
        boxes = [box]
    size = bare.shape[1], bare.shape[0]
    ground = marks.form(rng, size) if rng.random() < 0.7 else cv2.resize(_without_tattoo(rng, material)[0], size)
    photo = np.where(skin.is_skin(bare)[..., None], hand, ground)
    return view(rng, (photo, scenes.labels_of(photo, boxes)), _whole(photo))


def design(rng: np.random.Generator, material: Material) -> Array:
    """A synthetic design, or a real tattoo without its skin."""
    if rng.random() < 0.4:
        return designs.random_design(rng)
    photo, labels = scenes.pick(rng, material.tattoos)
    window = extent(labels).slices
    ink = cv2.resize(photo[window], (160, 160), interpolation=cv2.INTER_AREA).astype(np.float32)
    drawn = cv2.blur(cv2.resize((labels[window][..., 0] == CORE).astype(np.float32), (160, 160)), (9, 9))
    light = (ink / (np.percentile(ink[::4, ::4], 85, axis=(0, 1)) + 1)).clip(0, 1)
    return np.asarray(1 - (1 - light**1.5) * drawn[..., None])


def _sealed(rng: np.random.Generator, material: Material, picture: Labelled, widths: tuple[float, float]) -> Labelled:
    photo, labels = picture
    seal, (x, y) = marks.seal(rng, design(rng, material)), SIDE * (0.1 + 0.8 * rng.beta(0.6, 0.6, 2))
    photo, box = clutter.paste(photo, seal, (x, y), SIDE * rng.uniform(*widths))
    labels[box.grown(-0.06).clipped(SIDE, SIDE).slices] = OUTSIDE
    return photo, labels


def _printed(rng: np.random.Generator, material: Material) -> Labelled:
    """A design printed on a form or on whatever a photo shows that has not the colour of skin."""
    photo, labels = unlabelled(marks.form(rng, (SIDE, SIDE))) if rng.random() < 0.4 else _without_tattoo(rng, material)
    centre = SIDE * rng.uniform(0.2, 0.8), SIDE * rng.uniform(0.2, 0.8)
    marked, box = skin.tattoo(rng, photo, designs.random_design(rng), centre, SIDE * rng.uniform(0.2, 0.9))
    return (photo if skin.is_skin(photo[box.slices]).mean() > 0.3 else marked), labels


def scene(rng: np.random.Generator, material: Material) -> Labelled:
    """A (SIDE, SIDE, 3) picture and its labels, as `scenes.scene` gives."""
    if rng.random() < 0.27:
        return scenes.scene(rng, material.plain)
    makers = (_tattoo, _without_tattoo, _far_away, _hand, _printed)
    make = makers[rng.choice(len(makers), p=[0.42, 0.3, 0.15, 0.08, 0.05])]
    photo, labels = make(rng, material)
    if rng.random() < 0.1:
        photo = postmortem.any_of(rng, photo)
    if rng.random() < (0.6 if make is _hand else 0.2):
        photo, labels = _sealed(rng, material, (photo, labels), (0.12, 0.35 if rng.random() < 0.7 else 0.7))
    if rng.random() < 0.2:
        x, y = SIDE * rng.beta(0.7, 0.7, 2)
        on_skin = skin.is_skin(photo)[min(int(y), SIDE - 1), min(int(x), SIDE - 1)]
        mark = marks.watermark(rng, "white" if on_skin or rng.random() < 0.5 else "black")
        photo, _ = clutter.paste(photo, mark, (x, y), SIDE * rng.uniform(0.25, 0.7), rng.choice([0, 0, 0, 90, 30]))
    return (scenes.degraded(rng, photo) if rng.random() < 0.6 else photo), labels
