"""Fits the linear classifier that tells the vector of a tattoo from that of whatever else gets a box."""

from functools import partial

import numpy as np

from inkmatch import fitted
from inkmatch.ink.describe import describe
from inkmatch.ink.picture import Picture
from inkmatch.models.threads import in_parallel
from inkmatch.records import Array, Box, Pixels, Progress
from inkmatch.research import alterations
from inkmatch.research.fitting import scenes, surroundings
from inkmatch.research.fitting.data import FittingData
from inkmatch.research.fitting.linear import logistic
from inkmatch.synthetic import clutter, designs, marks, motifs, postmortem, skin

TATTOOS, OTHERS, SYNTHETIC_TATTOOS, BLEMISHES = 1400, 1400, 500, 250
RIDGE = 2e-5


def _tattoo(rng: np.random.Generator, data: FittingData) -> tuple[Pixels, Box]:
    if rng.random() < 0.3:
        while True:
            photo, boxes = scenes.source(rng, data.material)
            if boxes and min(boxes[0].width, boxes[0].height) > 8:
                return photo, boxes[0]
    tattoos = data.real_material.tattoos
    photo, labels = scenes.pick(rng, tattoos)
    return photo, surroundings.extent(labels)


def _synthetic_tattoo(rng: np.random.Generator, data: FittingData) -> tuple[Pixels, Box]:
    """Printed designs are among the other things, so only the skin must tell them from these."""
    design = designs.random_design(rng) if rng.random() < 0.8 else designs.lettered(rng, str(rng.choice(designs.WORDS)))
    if rng.random() < 0.6:
        photo, box = skin.view(rng, design, rng.random())
    else:
        hand = scenes.pick(rng, data.material.bare_skin)
        photo, box = skin.tattoo_bare_skin(rng, hand, design, rng.uniform(0.5, 1.1))
    return photo, box.grown(rng.uniform(0, 0.2))


def _other(rng: np.random.Generator, data: FittingData) -> tuple[Pixels, Box]:
    photo, box = scenes.pick(rng, data.lookalikes)
    kind, material = rng.random(), data.real_material
    if kind < 0.1:
        photo = _tattoo(rng, data)[0]
        x, y = rng.uniform(0.2, 0.8, 2) * photo.shape[1::-1]
        return clutter.paste(photo, marks.seal(rng, surroundings.design(rng, material)), (x, y), rng.uniform(70, 200))
    if kind < 0.16:
        return skin.tattoo(rng, marks.form(rng, (480, 640)), surroundings.design(rng, material), (240, 320), 300)
    if kind < 0.24:  # Hair, ears, nails and creases: the parts of tattooed people that are not ink.
        photo, labels = scenes.pick(rng, material.tattoos)
        for window in (scenes.part(rng, photo) for _ in range(20)):
            if not (labels[window.slices][..., 0] > scenes.OUTSIDE).any():
                return photo, window
        return _other(rng, data)
    return photo, box


def _blemish(rng: np.random.Generator, data: FittingData) -> tuple[Pixels, Box]:
    """Discoloured skin without ink."""
    photo = skin.limb(rng, rng.random()) if rng.random() < 0.5 else scenes.pick(rng, data.material.bare_skin)
    box = skin.tattoo_bare_skin(rng, photo, np.zeros((motifs.SIDE, motifs.SIDE, 3), np.float32), rng.uniform(0.4, 0.9))[
        1
    ]
    changed = postmortem.blemished(rng, photo, box) if rng.random() < 0.7 else postmortem.any_of(rng, photo)
    return changed, box.grown(rng.uniform(0, 0.15))


SOURCES = (
    *[_tattoo] * TATTOOS,
    *[_other] * OTHERS,
    *[_synthetic_tattoo] * SYNTHETIC_TATTOOS,
    *[_blemish] * BLEMISHES,
)
"""What each seed shows."""


def vector(data: FittingData, seed: int) -> Array:
    """Tattoos and other things are degraded alike."""
    rng = np.random.default_rng(seed)
    photo, box = SOURCES[seed](rng, data)
    pixels = photo[box.grown(rng.uniform(-0.05, 0.15)).clipped(*photo.shape[1::-1]).slices]
    if rng.random() < 0.12:
        pixels = postmortem.any_of(rng, pixels)
    if rng.random() < 0.2 and min(pixels.shape[:2]) > max(pixels.shape[:2]) / 8:
        pixels = alterations.reduced(pixels, int(rng.integers(30, 100)))
    elif rng.random() < 0.4 and min(pixels.shape[:2]) > max(pixels.shape[:2]) / 8:
        pixels = scenes.degraded(rng, pixels)
    picture = Picture.of(np.ascontiguousarray(np.rot90(pixels, rng.choice(4, p=[0.7, 0.1, 0.1, 0.1]))))
    return describe(picture, picture.frame).vector


def fit(data: FittingData, progress: Progress) -> None:
    _ = data.lookalikes  # Gathered once, before the threads ask for them.
    vectors = []
    for made in in_parallel(partial(vector, data), range(len(SOURCES))):
        vectors.append(made)
        progress("Describing boxes", len(vectors), len(SOURCES))
    weights, bias = logistic(
        np.stack(vectors), np.array([each in (_tattoo, _synthetic_tattoo) for each in SOURCES]), RIDGE
    )
    fitted.save("likeness", {"weights": weights.astype(np.float16), "bias": np.float32(bias)})
