"""What a case photo shows besides ink: rulers, labels, logos and on-screen captions."""

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from inkmatch.records import Box, Pixels
from inkmatch.synthetic.designs import LETTER_FONTS
from inkmatch.synthetic.motifs import ICON_FONT, icons

PAPERS = ((255, 255, 255), (255, 255, 255), (238, 236, 226), (205, 205, 205), (245, 220, 70), (25, 25, 25))
HEADINGS = ("CASE", "EXHIBIT", "EVIDENCE", "MEDICAL EXAMINER", "EXPEDIENTE", "FORENSIC LAB", "Folio", "No.")


def _card(rng: np.random.Generator, size: tuple[int, int]) -> tuple[Image.Image, ImageDraw.ImageDraw, str]:
    paper = PAPERS[rng.integers(len(PAPERS))]
    card = Image.new("RGB", size, paper)
    return card, ImageDraw.Draw(card), "white" if paper[0] < 99 else str(rng.choice(["black"] * 4 + ["navy"]))


def random_font(rng: np.random.Generator, size: float) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(str(rng.choice(LETTER_FONTS)), int(size))


def ruler(rng: np.random.Generator) -> Image.Image:
    """A scale with ticks and numbers, and sometimes the bars and circles of a photomacrographic one."""
    height, step = int(rng.integers(50, 100)), int(rng.integers(5, 14))
    card, pen, ink = _card(rng, (600, height))
    font, bars = random_font(rng, height * 0.32), rng.random() < 0.4
    for tick, x in enumerate(range(12, 590, step)):
        pen.line([x, 0, x, height * (0.42 if tick % 10 == 0 else 0.3 if tick % 5 == 0 else 0.2)], ink, 2)
        if tick % 10 == 0:
            pen.text((x, height * 0.44), str(tick // 10), ink, font, "ma")
        if bars and tick % 20 == 0:
            pen.rectangle([x, height * 0.82, x + step * 10, height], ink)
    if bars:
        pen.ellipse([560, height - 40, 596, height - 4], outline=ink, width=3)
    return card


def label(rng: np.random.Generator) -> Image.Image:
    """A case label with a heading, a number, and a bar code, logo or date."""
    card, pen, ink = _card(rng, (320, int(rng.integers(90, 180))))
    font = random_font(rng, rng.uniform(22, 36))
    pen.rectangle([2, 2, 317, card.height - 3], outline=ink, width=int(rng.integers(0, 4)))
    pen.text((14, 8), f"{rng.choice(HEADINGS)}\n{rng.integers(10, 2100)}-{rng.integers(99999):05}", ink, font)
    extra = rng.random()
    if extra < 0.35:
        for x in range(16, 300, 6):
            pen.rectangle([x, 84, x + int(rng.integers(0, 4)), 170], ink)
    elif extra < 0.7:
        logo = icons()[rng.choice(list(icons()))]
        pen.text((262, card.height / 2), logo, ink, ImageFont.truetype(ICON_FONT, 76), "mm")
    else:
        pen.text((14, 92), f"{rng.integers(1, 29):02}/{rng.integers(1, 13):02}/2021", ink, font)
    return card


def caption(rng: np.random.Generator) -> Image.Image:
    """A timestamp or subtitle as a camera or player draws it: bright text on nothing."""
    clock = ":".join(f"{part:02}" for part in rng.integers(0, 60, 3))
    text = f"{rng.choice(['CAM 02', 'REC', 'LIVE', 'Entrance', '2020-03-14'])} {clock}"
    sheet = Image.new("RGBA", (480, 56))
    fill = str(rng.choice(["white", "white", "yellow", "orange"]))
    ImageDraw.Draw(sheet).text(
        (240, 28), text, fill, random_font(rng, 40), "mm", stroke_width=int(rng.integers(0, 3)), stroke_fill="black"
    )
    return sheet


def paste(
    photo: Pixels, item: Image.Image, centre: tuple[float, float], width: float, degrees: float = 0
) -> tuple[Pixels, Box]:
    """The photo with an item `width` pixels wide laid on it, and the item's box."""
    size = (max(1, round(width)), max(1, round(width * item.height / item.width)))
    item = item.convert("RGBA").resize(size).rotate(degrees, Image.Resampling.BILINEAR, expand=True)
    left, top = round(centre[0] - item.width / 2), round(centre[1] - item.height / 2)
    sheet = Image.fromarray(photo)
    sheet.paste(item, (left, top), item)
    return np.asarray(sheet), Box(left, top, left + item.width, top + item.height)


def with_ruler_and_label(photo: Pixels) -> Pixels:
    """The photo with one fixed ruler along its lower edge and one fixed label in its upper left."""
    rng = np.random.default_rng(1)
    height, width = photo.shape[:2]
    short = min(height, width)
    photo, _ = paste(photo, ruler(rng), (width / 2, height - 0.07 * short), 0.9 * short)
    return paste(photo, label(rng), (0.22 * short, 0.12 * short), 0.4 * short)[0]
