import cv2
import numpy as np
import pytest
import skimage.data
from support import bare_skin, tattoo

import inkmatch
from inkmatch import PhotoFile
from inkmatch.records import Box
from inkmatch.synthetic import clutter, designs, marks, postmortem, skin


def found(pixels):
    return [each.box for each in inkmatch.detect(PhotoFile.of(pixels))]


def test_each_of_two_tattoos_gets_a_box():
    (left, first), (right, second) = tattoo("dragon"), tattoo("skull")
    boxes = sorted(found(np.hstack([left, right])))
    assert len(boxes) == 2
    assert boxes[0].iou(first) > 0.5 and boxes[1].iou(Box(second.x1 + 480, second.y1, second.x2 + 480, second.y2)) > 0.5


def test_a_small_tattoo_in_a_large_photo():
    rng = np.random.default_rng(0)
    pixels, box = skin.tattoo(
        rng, cv2.resize(bare_skin(), (2400, 3200)), designs.compose(rng, "anchor"), (1400, 900), 200
    )
    assert [each.iou(box) > 0.5 for each in found(pixels)] == [True]


@pytest.mark.parametrize("seed", [1, 3, 4])
def test_one_thin_line_of_lettering(seed):
    design = designs.lettered(np.random.default_rng(0), "Love you", designs.LETTER_FONTS[1])
    pixels, box = skin.view(np.random.default_rng(seed), design, 0.3)
    assert [each.iou(box) > 0.5 for each in found(pixels)] == [True]


@pytest.mark.parametrize(
    "pixels",
    [
        bare_skin(),
        clutter.with_ruler_and_label(bare_skin()),
        np.zeros((50, 70, 3), np.uint8),
        np.zeros((1, 1, 3), np.uint8),
    ],
    ids=range(4),
)
def test_nothing_is_found_where_there_is_no_ink(pixels):
    assert found(pixels) == []


@pytest.mark.parametrize("seed", range(3))
def test_a_design_on_a_form_or_a_seal_is_no_tattoo(seed):
    rng = np.random.default_rng(2_000_000 + seed)
    design = designs.compose(rng)
    assert found(skin.tattoo(rng, marks.form(rng, (480, 640)), design, (240, 320), 300)[0]) == []
    assert found(clutter.paste(bare_skin(), marks.seal(rng, design), (240, 320), 220)[0]) == []


@pytest.mark.parametrize("name", ["darkened", "green", "marbled", "bloated", "wrinkled", "wet"])
def test_ink_is_found_in_changed_skin_and_the_change_is_not_ink(name):
    pixels, box = tattoo("dragon")
    tattooed, bare = (postmortem.SIMULATIONS[name](np.random.default_rng(5), each) for each in (pixels, bare_skin()))
    assert any(each.iou(box) > 0.4 for each in found(tattooed))
    assert found(bare) == []


def test_a_video_frame_with_two_people_and_a_timestamp():
    (left, first), (right, second) = tattoo("fish"), tattoo("anchor")
    frame = np.full((1080, 1920, 3), 90, np.uint8)
    frame[300:940, 200:680], frame[200:840, 1200:1680] = left, right
    frame, _ = clutter.paste(frame, clutter.caption(np.random.default_rng(0)), (500, 60), 800)
    expected = [Box(*np.add(first, (200, 300) * 2)), Box(*np.add(second, (1200, 200) * 2))]
    boxes = sorted(found(frame))
    assert len(boxes) == 2 and all(box.iou(true) > 0.5 for box, true in zip(boxes, expected, strict=True))


def printed_shirt():
    rng = np.random.default_rng(4)
    cloth = (np.array([150, 170, 205]) * (1 + 0.08 * designs.smooth_noise(rng, (600, 600), 9))[..., None]).astype("u1")
    outline = [(220, 40), (380, 40), (570, 150), (520, 260), (450, 230), (450, 570), (150, 570), (150, 230), (30, 150)]
    shirt = cv2.fillPoly(np.zeros((600, 600, 3), np.uint8), [np.array(outline)], (1, 1, 1))
    return np.where(shirt, skin.tattoo(rng, cloth, designs.compose(rng), (300, 280), 240)[0], 235).astype(np.uint8)


def stained(colour, edge):
    """Bare skin with a ragged patch: a wound if its edge is sharp, and a bruise if it is soft."""
    rng, (y, x) = np.random.default_rng(4), np.indices((640, 480))
    reach = np.hypot(x - 240, 0.7 * (y - 320)) + 12 * designs.smooth_noise(rng, x.shape, 14)
    depth = ((75 - reach) / edge).clip(0, 1) * (0.85 + 0.1 * designs.smooth_noise(rng, x.shape, 60)).clip(0, 1)
    return (bare_skin() * (1 - depth[..., None] * (1 - np.array(colour)))).astype(np.uint8)


WITHOUT_INK = {
    "a face and a suit with badges": skimage.data.astronaut,
    "a table": skimage.data.coffee,
    "a wall": lambda: np.dstack([skimage.data.brick()] * 3),
    "a printed shirt": printed_shirt,
    "a wound": lambda: stained((0.65, 0.15, 0.2), edge=3),
    "a bruise": lambda: stained((0.55, 0.45, 0.75), edge=60),
}


@pytest.mark.parametrize("name", WITHOUT_INK)
def test_clothes_rooms_faces_and_wounds_get_no_box(name):
    assert found(WITHOUT_INK[name]()) == []
