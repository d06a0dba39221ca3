import cv2
import numpy as np
import patterns
import pytest
from support import bare_skin, probe, save, subjects, tattoo

import inkmatch
from inkmatch import PhotoFile
from inkmatch.records import Box
from inkmatch.research import alterations
from inkmatch.search import results
from inkmatch.synthetic import clutter, designs, skin

pytestmark = pytest.mark.both_stores

PIXELS, BOX = tattoo("dragon", 1)


@pytest.mark.parametrize(
    ("pixels", "mirrored"),
    [
        (PIXELS, False),
        (np.rot90(PIXELS), False),
        (np.rot90(PIXELS, 2), False),
        (alterations.grey(PIXELS), False),
        (PIXELS[:, ::-1], True),
        (np.rot90(PIXELS[::-1]), True),
    ],
    ids=range(6),
)
def test_turned_grey_and_mirrored_photos_are_found(gallery, pixels, mirrored):
    result = gallery.search(PhotoFile.of(pixels))
    first, *others = result.candidates
    assert (first.subject, first.strength, first.evidence["mirrored"]) == ("dragon", "strong", mirrored)
    assert first.evidence["matched_points"] == len(first.matches) > 20
    assert len(others) == 5 and "strong" not in {other.strength for other in others}
    assert results.SAME_DESIGN in result.notes


def test_matched_points_are_in_pixels_of_each_photo(gallery):
    doubled = cv2.resize(tattoo("dragon")[0], None, fx=2, fy=2)
    matches = np.array(gallery.search(PhotoFile.of(doubled)).candidates[0].matches)
    assert np.median(np.abs(matches[:, :2] / 2 - matches[:, 2:4])) < 1.5
    assert 0 < matches[:, 4].min() <= matches[:, 4].max() <= 1


def test_a_score_is_the_same_again_and_in_any_gallery(gallery, empty, enrolled):
    empty.enroll(enrolled / "dragon.jpg")
    assert gallery.search(probe("dragon")) == gallery.search(probe("dragon"))
    assert empty.search(probe("dragon")).candidates[0].score == pytest.approx(
        gallery.search(probe("dragon")).candidates[0].score, abs=0.01
    )


def test_a_turned_mate_is_not_hidden_by_an_upright_wearer_of_the_design(gallery, tmp_path):
    gallery.enroll(save(tmp_path / "turned.png", np.rot90(tattoo("dragon", 2)[0])))
    assert {
        each.subject for each in gallery.search(probe("dragon"), top=2).candidates if each.strength == "strong"
    } == {"dragon", "turned.png"}


def test_several_photos_count_together(gallery):
    alone = max(gallery.search(probe("dragon", view)).candidates[0].score for view in (1, 2))
    assert gallery.search([probe("dragon", 1), probe("dragon", 2)]).candidates[0].score > alone


def test_each_tattoo_of_a_probe_is_searched(gallery):
    found = {
        each.subject: each
        for each in gallery.search(PhotoFile.of(np.hstack([PIXELS, tattoo("spider", 1)[0]])), top=2).candidates
    }
    assert found["dragon"].probe_box.x2 < 480 < found["spider"].probe_box.x1


def test_without_a_mate_the_result_says_what_may_be_said(gallery):
    assert results.NO_STRONG in gallery.search(probe("dragon"), exclude=["dragon"]).notes
    small = gallery.search(PhotoFile.of(alterations.reduced(PIXELS[BOX.slices], 48)), cropped=True, exclude=["dragon"])
    assert results.POOR_PHOTO in small.notes and results.NO_STRONG not in small.notes
    assert "small" in small.probe_tattoos[0].quality.reasons
    blurred = gallery.search(PhotoFile.of(cv2.GaussianBlur(PIXELS, (0, 0), 5)), box=BOX)
    assert "blurred" in blurred.probe_tattoos[0].quality.reasons


@pytest.mark.parametrize(
    "pixels", [bare_skin(), np.full((90, 60, 3), 255, np.uint8), np.zeros((1, 900, 3), np.uint8)], ids=range(3)
)
def test_a_photo_without_ink_is_searched_whole_and_is_never_strong(gallery, tmp_path, pixels):
    assert gallery.enroll(save(tmp_path / "none.png", pixels)).undetected == 1
    result = gallery.search(tmp_path / "none.png")
    assert results.SEARCHED_WHOLE in result.notes
    assert "strong" not in {each.strength for each in result.candidates}
    assert [each.subject for each in result.candidates if not each.detected] == ["none.png"]


@pytest.mark.parametrize("cropped", [False, True])
def test_a_shared_ruler_and_label_are_no_evidence(cropped):
    first, second = (clutter.with_ruler_and_label(tattoo(motif)[0]) for motif in ("dragon", "guitar"))
    found = inkmatch.compare(PhotoFile.of(first), PhotoFile.of(second), cropped)
    assert found.strength != "strong"
    assert all(Box(0, 110, 480, 560).within(Box(x, y, x + 1, y + 1)).area for x, y, *_ in found.matches)


def worn(design, seed):
    return PhotoFile.of(skin.view(np.random.default_rng(seed), design, 0.3)[0])


@pytest.mark.parametrize("kind", patterns.PATTERNS)
def test_repeating_patterns_are_not_strong(kind):
    first, second = (worn(patterns.pattern(np.random.default_rng(seed), kind), seed) for seed in (1, 2))
    assert inkmatch.compare(first, second).strength != "strong"


@pytest.mark.parametrize("font", [1, 7])
@pytest.mark.parametrize(("other", "strong"), [("Love you", True), ("Love life", False), ("Only you", False)])
def test_lettering_in_one_font_is_strong_only_if_it_says_the_same(other, strong, font):
    first, second = (
        designs.lettered(np.random.default_rng(0), text, designs.LETTER_FONTS[font]) for text in ("Love you", other)
    )
    assert (inkmatch.compare(worn(first, 1), worn(second, 2)).strength == "strong") == strong


def test_filters_come_before_the_shortlist(gallery):
    assert sorted(subjects(gallery.search(probe("dragon"), where={"Class": "object"}))) == ["anchor", "guitar", "skull"]
    assert len(gallery.search(probe("dragon"), where={"class": "OBJECT"}, top=1).candidates) == 1
    for misspelt in ({"collection": "unidentifed"}, {"where": {"clas": "OBJECT"}}):
        with pytest.raises(inkmatch.UsageError, match=r"unidentified|class"):
            gallery.search(probe("dragon"), **misspelt)
