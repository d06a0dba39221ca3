"""A quick guard on hard synthetic photos. It fails when ranking gets worse, or when a stranger becomes strong."""

import cv2
import numpy as np
import pytest
from support import save

import inkmatch
from inkmatch import PhotoFile
from inkmatch.records import Box
from inkmatch.report import pictures
from inkmatch.research import alterations
from inkmatch.search.alignment import Warp
from inkmatch.synthetic import designs, postmortem, skin

COUNT = 12
"""Tattoos, in threes that share their main motif."""
MOTIFS = ("dragon", "skull", "spider", "fish")


def design(number):
    return designs.compose(np.random.default_rng([9, number]), MOTIFS[number % len(MOTIFS)])


def view(number, seed):
    return skin.view(np.random.default_rng([9, number, seed]), design(number), number / COUNT)


def crop(number):
    pixels, box = view(number, 1)
    return pixels[box.slices]


def turned_limb(number):
    """Only the left half shows, and it is foreshortened."""
    pixels = crop(number)
    return cv2.resize(pixels[:, : pixels.shape[1] // 2], None, fx=0.65, fy=1, interpolation=cv2.INTER_AREA)


HARD = {
    "turned limb": turned_limb,
    "40 pixels": lambda number: alterations.reduced(crop(number), 40),
    "decomposed": lambda number: postmortem.decomposed(np.random.default_rng(number), crop(number)),
}


@pytest.fixture(scope="module")
def lookalikes(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lookalikes")
    with inkmatch.Gallery.open(folder / "gallery", create=True) as gallery:
        gallery.enroll([save(folder / f"{n}.png", view(n, 0)[0]) for n in range(COUNT)], lettering=False)
        yield gallery


# The lower bounds leave room for one probe. At 40 pixels, two tattoos of one motif can look the same.
@pytest.mark.parametrize(
    ("kind", "least_first", "least_strong", "most_strangers"),
    [("turned limb", 11, 9, 0), ("40 pixels", 11, 9, 1), ("decomposed", 3, 0, 0)],
)
def test_hard_photos_find_their_tattoo_among_lookalikes(lookalikes, kind, least_first, least_strong, most_strangers):
    first = strong = strangers = 0
    for number in range(COUNT):
        found = lookalikes.search(PhotoFile.of(HARD[kind](number)), cropped=True).candidates
        own = f"{number}.png"
        first += found[0].subject == own
        strong += any(each.strength == "strong" and each.subject == own for each in found)
        strangers += any(each.strength == "strong" and each.subject != own for each in found)
    assert first >= least_first
    assert strong >= least_strong
    assert strangers <= most_strangers


def test_the_aligned_picture_is_green_only_where_the_tattoos_agree():
    def green(one, other):
        drawn = pictures.agreement(one, other).astype(int)
        return np.mean(drawn[..., 1] > drawn[..., [0, 2]].max(axis=2) + 25)

    box = Box(100, 180, 380, 460)
    dragon, skull = (view(number, 0)[0][box.slices] for number in (0, 1))
    assert green(dragon, alterations.grey(dragon) // 2) > 0.3
    assert green(dragon, skull) < 0.03


def test_a_warp_and_its_inverse_cancel():
    coefficients = np.zeros((10, 2))
    coefficients[:4] = [(0.55, 0.4), (0.3, 0.1), (-0.1, 0.45), (0.05, 0)]
    warp, places = Warp(coefficients), np.random.default_rng(0).uniform(0.3, 0.7, (15, 2))
    assert np.abs(warp.inverse(places)(warp(places)) - places).max() < 0.005
