"""Watermarks, seals and prints are no evidence, and a candidate that is held says why."""

import cv2
import numpy as np
import pytest
from PIL import Image
from support import bare_skin, probe, save, tattoo

import inkmatch
from inkmatch import PhotoFile
from inkmatch.records import Box
from inkmatch.research import alterations
from inkmatch.synthetic import clutter, designs, marks, skin

EMBLEM = designs.compose(np.random.default_rng(77), "crow", "Honor")


def stamped(pixels, centre=(240, 320), width=260):
    """With a watermark that is drawn as a tattoo is: dark lines, through which the skin shows."""
    mark = Image.new("RGB", EMBLEM.shape[:2], (25, 28, 36))
    mark.putalpha(Image.fromarray((235 * (1 - EMBLEM.mean(axis=2))).astype(np.uint8)))
    return clutter.paste(pixels, mark, centre, width)[0]


def compare(first, second, cropped=False):
    return inkmatch.compare(PhotoFile.of(first), PhotoFile.of(second), cropped)


def codes(messages):
    return {getattr(message, "code", None) for message in messages}


@pytest.mark.parametrize("cropped", [False, True])
def test_two_bare_limbs_on_one_form_with_a_seal(cropped):
    rng = np.random.default_rng(3)
    sheet = clutter.paste(marks.form(rng, (900, 640)), marks.seal(rng, EMBLEM), (680, 250), 330)[0].copy()
    first, second = sheet.copy(), sheet.copy()
    first[:, :420], second[:, :420] = bare_skin(1)[:, 30:450], bare_skin(2)[:, 30:450]
    assert compare(first, second, cropped).strength != "strong"


def test_a_watermark_in_tattoo_style_on_two_bare_limbs():
    found = compare(stamped(bare_skin(1)), stamped(skin.limb(np.random.default_rng(2), 0.5)))
    assert found.strength == "weak" and "photo-held-overlay" in codes(found.notes)


def test_a_watermark_over_the_ink_makes_no_lead_and_hides_none():
    dragon, again, guitar = (
        stamped(tattoo(*each)[0], (200, 260), 190) for each in [("dragon", 0), ("dragon", 1), ("guitar", 0)]
    )
    strangers = compare(dragon, guitar)
    assert strangers.strength == "weak" and "photo-held-overlay" in codes(strangers.notes)
    assert compare(dragon, again).strength == "strong"


@pytest.mark.parametrize(
    "copied",
    [
        lambda pixels: pixels,
        alterations.grey,
        lambda pixels: cv2.resize(pixels, None, fx=0.6, fy=0.6),
        lambda pixels: pixels[60:-40, 30:],
    ],
    ids=["same", "grey", "reduced", "cropped"],
)
def test_a_copy_of_a_photo_fits_exactly_and_is_strong(copied):
    pixels = tattoo("skull")[0]
    assert compare(pixels, copied(pixels)).strength == "strong"


def test_a_print_that_recurs_is_held_until_its_other_bearers_are_erased(empty, tmp_path):
    """It lies at another place in each photo, so that no pair of photos can tell it from a stock design."""
    for seed, name in enumerate(("anchor", "skull")):
        empty.enroll(save(tmp_path / f"{name}.png", stamped(bare_skin(seed), (240, 200 + 100 * seed), 280)))
    shown = PhotoFile.of(stamped(bare_skin(2), (220, 420), 300))
    together = {each.subject: each for each in empty.search(shown).candidates}
    assert {(each.strength, *codes(each.held)) for each in together.values()} == {("weak", "photo-held-recurring")}
    empty.erase("skull.png")
    [alone] = empty.search(shown).candidates
    assert "photo-held-recurring" not in codes(alone.held)
    assert alone.score == pytest.approx(together["anchor.png"].score, abs=0.01)


def test_a_stock_design_on_three_people_stays_strong(empty, tmp_path):
    photos = [skin.view(np.random.default_rng(seed), EMBLEM, seed / 5)[0] for seed in range(4)]
    empty.enroll([save(tmp_path / f"{number}.png", pixels) for number, pixels in enumerate(photos[1:])])
    assert [each.strength for each in empty.search(PhotoFile.of(photos[0])).candidates] == ["strong"] * 3


def test_a_design_on_paper_finds_its_tattoo(empty, tmp_path):
    worn = skin.view(np.random.default_rng(1), EMBLEM, 0.3)[0]
    empty.enroll([save(tmp_path / "worn.png", worn), save(tmp_path / "other.png", tattoo("fish")[0])])
    table = np.full((1200, 1600, 3), (70, 80, 90), np.uint8)
    paper = clutter.paste(table, marks.printed(EMBLEM, (245, 243, 235)), (600, 500), 520, 8)[0]
    first = empty.search(PhotoFile.of(paper)).candidates[0]
    assert (first.subject, first.strength) == ("worn.png", "strong")
    assert compare(worn, paper).strength == compare(paper, worn).strength == "strong"


def test_a_photo_of_a_screen_finds_its_tattoo(gallery):
    shown = probe("dragon").picture().crop(Box(0, 0, 480, 640), 640) * (0.7, 0.8, 0.9) + 25
    shown *= 1 + 0.12 * np.sin(np.add.outer(np.arange(640) * 0.5, np.arange(480) * 0.13))[..., None]
    corners = np.float32([[(0, 0), (480, 0), (480, 640), (0, 640)], [(330, 130), (760, 170), (740, 760), (300, 790)]])
    photo = cv2.warpPerspective(shown.clip(0, 255).astype(np.uint8), cv2.getPerspectiveTransform(*corners), (1200, 900))
    first = gallery.search(PhotoFile.of(photo)).candidates[0]
    assert (first.subject, first.strength) == ("dragon", "strong")


@pytest.mark.parametrize("motifs", [("dragon", "skull"), ("fish", "spider"), ("anchor", "guitar")])
def test_an_agency_name_across_two_tattoos_is_no_lead(motifs):
    first, second = (marks.with_seal_and_watermark(tattoo(motif)[0]) for motif in motifs)
    assert compare(first, second).strength != "strong"
