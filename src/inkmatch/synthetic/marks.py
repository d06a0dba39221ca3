"""What looks like ink and is not: seals, logos, watermarks, signs and printed forms."""

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from inkmatch.records import Array, Pixels
from inkmatch.synthetic import designs
from inkmatch.synthetic.clutter import HEADINGS, paste, random_font

SIDE = 384
NAMES = ("COUNTY CORONER", "FISCALIA GENERAL", "INK STUDIO", "Servicio Forense", "Tattoo & Piercing", "CITY POLICE")


def _colour(rng: np.random.Generator) -> tuple[int, ...]:
    """White, black or any strong colour, but none that skin could have."""
    vivid = rng.permutation([rng.integers(0, 50), rng.integers(0, 255), rng.integers(170, 255)])
    red, green, blue = vivid.tolist()
    if red > green > blue:
        red, blue = blue, red
    return ((250, 250, 250), (20, 20, 24), (red, green, blue))[rng.choice(3, p=[0.5, 0.15, 0.35])]


def printed(design: Array, paper: tuple[int, ...]) -> Image.Image:
    """A design (height, width, 3) in 0..1 on a plain ground. On a dark ground it is printed light."""
    ground = np.array(paper, np.float32)
    pixels = design * ground if max(paper) > 100 else ground + (1 - design) * (245 - ground)
    return Image.fromarray(pixels.clip(0, 255).astype(np.uint8))


def _write_around(disc: Image.Image, text: str, font: ImageFont.FreeTypeFont, ink: str) -> None:
    for place, letter in enumerate(text):
        sheet = Image.new("L", disc.size)
        ImageDraw.Draw(sheet).text((SIDE / 2, 34), letter, 255, font, "mm")
        disc.paste(ink, mask=sheet.rotate(14 * (len(text) / 2 - place)))


def seal(rng: np.random.Generator, design: Array) -> Image.Image:
    """An opaque badge around a design, with a rim and usually a name."""
    paper = _colour(rng)
    ink = "black" if max(paper) > 100 else "white"
    badge, inner = Image.new("RGB", (SIDE, SIDE), paper), int(SIDE * rng.uniform(0.65, 1))
    badge.paste(printed(design, paper).resize((inner, inner)), ((SIDE - inner) // 2,) * 2)
    corners, radius = (2, 2, SIDE - 3, SIDE - 3), int(rng.choice([SIDE // 2, SIDE // 2, 60, 0]))
    ImageDraw.Draw(badge).rounded_rectangle(corners, radius, outline=_colour(rng), width=int(rng.integers(2, 22)))
    if rng.random() < 0.7:
        _write_around(badge, str(rng.choice(NAMES)), random_font(rng, 48), ink)
    shape = Image.new("L", badge.size)
    ImageDraw.Draw(shape).rounded_rectangle(corners, radius, 255)
    badge.putalpha(shape)
    return badge


def watermark(rng: np.random.Generator, ink: str = "white", name: str = "") -> Image.Image:
    """A name or address, partly transparent."""
    name = name or str(rng.choice([*NAMES, *designs.WORDS]))
    text = f"@{name.lower().replace(' ', '_')}" if rng.random() < 0.5 else name
    font = random_font(rng, 56)
    letters = Image.new("L", (int(font.getlength(text)) + 16, 80))
    ImageDraw.Draw(letters).text((8, 40), text, int(rng.uniform(130, 255)), font, "lm")
    mark = Image.new("RGB", letters.size, ink)
    mark.putalpha(letters)
    return mark


def form(rng: np.random.Generator, size: tuple[int, int]) -> Pixels:
    """A sheet of that (width, height), with headings and lines to fill in."""
    sheet = Image.new("RGB", size, tuple((rng.uniform(215, 250) + rng.uniform(-5, 5, 3)).astype(int)))
    pen, step = ImageDraw.Draw(sheet), int(size[1] / rng.uniform(6, 20))
    font = random_font(rng, 0.45 * step)
    for top in range(step, size[1], step):
        if rng.random() < 0.6:
            pen.text((size[0] // 20, top), f"{rng.choice(HEADINGS)}:", "black", font, "ls")
            pen.line([size[0] // 20, top + 3, size[0] * 0.95, top + 3], "grey")
    return np.asarray(sheet)


def with_seal_and_watermark(photo: Pixels) -> Pixels:
    """The photo with an agency's marks: a seal in tattoo style high on the right, its name across the middle."""
    rng = np.random.default_rng(1_000_001)
    height, width = photo.shape[:2]
    short = min(height, width)
    photo, _ = paste(photo, seal(rng, designs.compose(rng, "dove")), (0.72 * width, 0.25 * height), 0.33 * short)
    return paste(photo, watermark(rng, "black", NAMES[0]), (width / 2, height / 2), 0.8 * short)[0]
