"""A written tattoo as a vector in SigLIP's space, to be compared with pictures."""

from functools import lru_cache

import numpy as np

from inkmatch import fitted
from inkmatch.cells.prompts import prompts
from inkmatch.models.siglip import Siglip
from inkmatch.records import Array, Notes, unit

WIDTH = 768
RECIPE = 2
"""Raised whenever the same notes would give another vector."""
PLACE = 0.6
"""The weight of the place. The skin around a tattoo often shows which part of the body it is on."""
COMMON = 0.3
"""How much of the mean description is taken away, so that a picture that suits any text does not lead."""
_ANYWHERE = "a tattoo on the body"


def origin() -> str:
    return f"{Siglip.load().model.origin} words {RECIPE}"


@lru_cache(512)
def text_vector(text: str) -> Array:
    return unit(Siglip.load().texts(text).mean(axis=0))


def vector(notes: Notes) -> Array | None:
    """(WIDTH,), of length about 1. None if nothing is said of how the tattoo looks."""
    look, place = prompts(notes)
    if not look:
        return None
    found: Array = np.mean([text_vector(text) for text in look], axis=0) - COMMON * fitted.load("sketches")["text.mean"]
    if place:
        found = found + PLACE * (text_vector(place) - text_vector(_ANYWHERE))
    return found
