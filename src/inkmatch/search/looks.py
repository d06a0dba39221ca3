"""A written tattoo as a vector in SigLIP's space, to be compared with pictures."""

from functools import lru_cache

import numpy as np

from inkmatch import fitted
from inkmatch.cells import prompts
from inkmatch.models.siglip import Siglip
from inkmatch.records import Array, Notes, unit

WIDTH = 768
RECIPE = 2
"""Raised whenever the same notes would give another vector."""
PLACE = 0.6
"""The weight of the place. The skin around a tattoo often shows which part of the body it is on."""
COMMON = 0.3
"""How much of the mean description is taken away, so that a picture that suits any text does not lead."""
VIEWS = 0.3
"""How much is taken away along the axes on which photos of one tattoo differ, such as light and blur."""
_ANYWHERE = "a tattoo on the body"


def origin() -> str:
    return f"{Siglip.load().model.origin} words {RECIPE} {fitted.digest('projections', 'sketches')}"


@lru_cache(512)
def text_vector(text: str) -> Array:
    return unit(Siglip.load().texts(text).mean(axis=0))


def _whatever_the_view(found: Array) -> Array:
    fit = fitted.load("projections")
    shrunk: Array = found - VIEWS * (found @ fit["siglip.axes"] * fit["siglip.shrink"]) @ fit["siglip.axes"].T
    return shrunk


def place_vector(notes: Notes) -> Array:
    """The part of `vector` that is for the place; zero if none is given."""
    if not (place := prompts.of_place(notes)):
        return np.zeros(WIDTH, np.float32)
    return _whatever_the_view(PLACE * (text_vector(place) - text_vector(_ANYWHERE)))


def vector(notes: Notes) -> Array | None:
    """(WIDTH,), of length about 1. None if nothing is said of how the tattoo looks."""
    if not (texts := prompts.of_look(notes)):
        return None
    look = np.mean([text_vector(text) for text in texts], axis=0) - COMMON * fitted.load("sketches")["text.mean"]
    found: Array = _whatever_the_view(look) + place_vector(notes)
    return found
