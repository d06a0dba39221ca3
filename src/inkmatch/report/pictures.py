"""Pictures that show why a candidate came up."""

from collections.abc import Mapping, Sequence
from typing import Any

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from inkmatch.ink.line_art import pencil, shadow_free
from inkmatch.ink.picture import Picture
from inkmatch.ink.rendering import fitted
from inkmatch.messages import Message
from inkmatch.records import Array, Box, Pixels
from inkmatch.search.alignment import Warp, as_shares, grid

PANEL, GAP, TITLE = 480, 14, 34
PAPER, TEXT = (246, 246, 244), (30, 34, 40)
AGREED, PROBE_ONLY, CANDIDATE_ONLY = (165, 228, 175), (240, 160, 95), (125, 170, 235)
MOST_LINES = 40


def line_art(pixels: Pixels) -> Pixels:
    """Paper A's pencil rendering, without its mask. It shows the design and little of the skin."""
    return pencil(shadow_free(pixels))


def laid_over(candidate: Picture, alignment: Mapping[str, Any], shown: Box, size: tuple[int, int]) -> Pixels:
    """The candidate, bent to lie on the part `shown` of the probe."""
    ours, theirs = (Box(*frame) for frame in alignment["frames"])
    around = theirs.grown(0.5).within(candidate.frame)
    pixels = fitted(candidate, around, 2 * max(size))
    shares = as_shares(ours, shown.locate(grid(*size)))
    places = as_shares(around, theirs.locate(Warp(np.array(alignment["warp"]))(shares)))
    lookup = (places * pixels.shape[1::-1] - 0.5).astype(np.float32)
    return cv2.remap(pixels, lookup[..., 0], lookup[..., 1], cv2.INTER_LINEAR, borderValue=PAPER)


def _strokes(pixels: Pixels) -> Array:
    """(height, width) in 0..1: how much darker each pixel is than those around it, at even contrast."""
    grey = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY).astype(np.float32)
    darker = cv2.GaussianBlur(grey, (0, 0), 6) - cv2.GaussianBlur(grey, (0, 0), 1)
    contrast = np.sqrt(cv2.blur(darker * darker, (45, 45)) + 25)
    return np.asarray((2 * darker / contrast - 0.4).clip(0, 1))


def agreement(probe: Pixels, candidate: Pixels) -> Pixels:
    """Two aligned pictures as one: strokes that both have are black on green, and the others pale, in two colours."""
    ours, theirs = _strokes(probe), _strokes(candidate)
    near = np.ones((3, 3), np.uint8)
    both = np.maximum(np.minimum(ours, cv2.dilate(theirs, near)), np.minimum(theirs, cv2.dilate(ours, near)))
    # Unrelated strokes cross here and there. Only where most strokes coincide is that agreement.
    shared, either = (cv2.GaussianBlur(each, (0, 0), 10) for each in (both, np.maximum(ours, theirs)))
    agreed = ((shared / (either + 0.03) - 0.45) / 0.15).clip(0, 1)
    sheet = np.full(probe.shape, 255, np.float32)
    for colour, cover in ((AGREED, agreed), (PROBE_ONLY, ours), (CANDIDATE_ONLY, theirs), (TEXT, both * agreed)):
        sheet += cover[..., None] * (np.array(colour, np.float32) - sheet)
    return sheet.astype(np.uint8)


def match(
    probe: tuple[Picture, Box],
    candidate: tuple[Picture, Box],
    matches: Sequence[Sequence[float]],
    alignment: Mapping[str, Any] | None,
    titles: Sequence[str] = (),
) -> Pixels:
    """The pair side by side with its matched points, and then one aligned over the other.

    `titles` replace the first of the three English ones.
    """
    probe, candidate = ((picture, box.grown(0.08).within(picture.frame)) for picture, box in (probe, candidate))
    panels = [fitted(picture, box, PANEL) for picture, box in (probe, candidate)]
    titles = [*titles, *[Message(f"photo-{name}") for name in ("probe", "candidate", "aligned")][len(titles) :]]
    if alignment:
        panels.append(agreement(panels[0], laid_over(candidate[0], alignment, probe[1], panels[0].shape[1::-1])))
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
    for title, left in zip(titles, lefts, strict=False):
        ImageDraw.Draw(image).text((int(left), 8), title, TEXT, ImageFont.load_default(17))
    return np.asarray(image)
