"""How many tattoos the detector finds, and how often it sees one on bare skin."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from inkmatch.ink.detect import detect
from inkmatch.ink.picture import Picture
from inkmatch.models.threads import in_parallel
from inkmatch.records import Box, Pixels
from inkmatch.research.bivtatt import Bivtatt, Image
from inkmatch.research.datasets import bare_skin, pixels_of
from inkmatch.research.scoring import Rate
from inkmatch.synthetic import designs, skin


def _finds(pixels: Pixels, box: Box) -> bool:
    return any(found.box.iou(box) >= 0.5 for found in detect(Picture.of(pixels)))


def _first_box(image: Image) -> bool:
    pixels, boxes = image.read()
    return _finds(pixels, boxes[0])


def _hand(job: tuple[int, Path]) -> tuple[bool, bool]:
    # Training drew its designs from small seeds.
    pixels, rng = pixels_of(job[1]), np.random.default_rng(1_000_000 + job[0])
    tattooed = skin.tattoo_bare_skin(rng, pixels, designs.random_design(rng), rng.uniform(0.5, 1))
    return bool(detect(Picture.of(pixels))), _finds(*tattooed)


def rates(folder: Path) -> Iterator[Rate]:
    """For BIVTatt in `folder`, and for the bare hands if they lie beside it."""
    images = Bivtatt(folder).originals
    found = list(in_parallel(_first_box, images))
    for parity, odd in (("odd (fitted on)", True), ("even", False)):
        yield Rate.of(
            f"First boxes found at IoU 0.5, {parity}",
            [f for f, i in zip(found, images, strict=True) if i.odd == odd],
        )
    if (folder.parent / "bare-skin").is_dir():
        hands, by_colour = bare_skin(folder.parent / "bare-skin", "test"), defaultdict(list)
        for colour, outcome in zip(hands.values(), in_parallel(_hand, enumerate(hands)), strict=True):
            by_colour["all"].append(outcome)
            by_colour[colour].append(outcome)
        for column, what in enumerate(("Bare hands given a box", "Synthetic tattoos on those hands found")):
            for colour, outcomes in sorted(by_colour.items()):
                yield Rate.of(f"{what}, {colour}", [outcome[column] for outcome in outcomes])
