import cv2
import numpy as np
import pytest
from support import bare_skin, tattoo

import inkmatch
from inkmatch import PhotoFile
from inkmatch.records import Box
from inkmatch.synthetic import clutter, designs, skin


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
