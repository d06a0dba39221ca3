"""Pictures that show why a candidate came up."""

from collections.abc import Mapping, Sequence
from typing import Any

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from inkmatch.ink.line_art import pencil, shadow_free
from inkmatch.ink.picture import Picture
from inkmatch.ink.rendering import fitted
from inkmatch.records import Box, Pixels
from inkmatch.search.alignment import Warp, grid

PANEL, GAP, TITLE = 480, 14, 34
PAPER, TEXT = (246, 246, 244), (30, 34, 40)
MOST_LINES = 40


def line_art(pixels: Pixels) -> Pixels:
    """Paper A's pencil rendering, without its mask. It shows the design and little of the skin."""
    return pencil(shadow_free(pixels))


def laid_over(candidate: Picture, alignment: Mapping[str, Any], shown: Box, size: tuple[int, int]) -> Pixels:
    """The candidate, bent to lie on the part `shown` of the probe."""
    ours, theirs = (Box(*frame) for frame in alignment["frames"])
    around = theirs.grown(0.5).within(candidate.frame)
    pixels = fitted(candidate, around, 2 * max(size))
    shares = (shown.locate(grid(*size)) - ours[:2]) / (ours.width, ours.height)
    places = (theirs.locate(Warp(np.array(alignment["warp"]))(shares)) - around[:2]) / (
        around.width,
        around.height,
    )
    lookup = (places * pixels.shape[1::-1] - 0.5).astype(np.float32)
    return cv2.remap(pixels, lookup[..., 0], lookup[..., 1], cv2.INTER_LINEAR, borderValue=PAPER)


def _in_two_colours(probe: Pixels, candidate: Pixels) -> Pixels:
    ours, theirs = (line_art(pixels)[..., 0] for pixels in (probe, candidate))
    return cv2.merge([theirs, ours, theirs])


def match(
    probe: tuple[Picture, Box],
    candidate: tuple[Picture, Box],
    matches: Sequence[Sequence[float]],
    alignment: Mapping[str, Any] | None,
    titles: Sequence[str] = ("Probe", "Candidate"),
) -> Pixels:
    """The pair side by side with its matched points, and then one aligned over the other."""
    probe, candidate = ((picture, box.grown(0.08).within(picture.frame)) for picture, box in (probe, candidate))
    panels, titles = [fitted(picture, box, PANEL) for picture, box in (probe, candidate)], list(titles)
    if alignment:
        panels.append(_in_two_colours(panels[0], laid_over(candidate[0], alignment, probe[1], panels[0].shape[1::-1])))
        titles.append("Aligned: black where both agree")
    widths = [max(panel.shape[1], 290) for panel in panels]
    height = max(panel.shape[0] for panel in panels)
    sheet = np.full((TITLE + height + GAP, sum(widths) + GAP * (len(panels) + 1), 3), PAPER, np.uint8)
    lefts = GAP + np.cumsum([0, *(width + GAP for width in widths[:-1])])
    for panel, left in zip(panels, lefts, strict=True):
        sheet[TITLE : TITLE + panel.shape[0], left : left + panel.shape[1]] = panel
    for rank, found in enumerate(sorted(matches, key=lambda each: -each[4])):
        ends = [
            (
                round(left + (x - box.x1) * panel.shape[1] / box.width),
                round(TITLE + (y - box.y1) * panel.shape[0] / box.height),
            )
            for (x, y), (_, box), panel, left in zip(
                (found[:2], found[2:4]), (probe, candidate), panels, lefts, strict=False
            )
        ]
        colour = (round(255 * (1 - found[4])), 230, round(150 * found[4]))
        if rank < MOST_LINES:
            cv2.line(sheet, ends[0], ends[1], colour, 1, cv2.LINE_AA)
        for end in ends:
            cv2.circle(sheet, end, 3, colour, -1, cv2.LINE_AA)
    image = Image.fromarray(sheet)
    for title, left in zip(titles, lefts, strict=True):
        ImageDraw.Draw(image).text((int(left), 8), title, TEXT, ImageFont.load_default(17))
    return np.asarray(image)
