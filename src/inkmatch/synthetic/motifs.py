"""The figures that designs are composed from: an icon font's, or a folder's."""

import tarfile
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from pathlib import Path

import cv2
import numpy as np
from fontTools.ttLib import TTFont
from PIL import Image, ImageDraw, ImageFont

from inkmatch.errors import InputError
from inkmatch.intake.photo import PhotoFile
from inkmatch.models.adapter import resized
from inkmatch.records import Array

SIDE = 384
ICON_FONT = str(files("fontawesomefree") / "static/fontawesomefree/webfonts/fa-solid-900.ttf")
SUFFIXES = (".svg", ".png", ".jpg", ".jpeg")
Point = tuple[float, float]


def written(text: str, font: str, size: float, centre: Point, angle: float = 0) -> Array:
    """Coverage (SIDE, SIDE) in 0..1 of a text, made smaller where it would not fit."""
    length = ImageFont.truetype(font, int(size)).getlength(text)
    face = ImageFont.truetype(font, int(size * min(1, 0.92 * SIDE / max(length, 1))))
    sheet = Image.new("L", (SIDE, SIDE))
    ImageDraw.Draw(sheet).text(centre, text, fill=255, font=face, anchor="mm")
    return _turned(sheet, centre, angle)


def _turned(sheet: Image.Image, centre: Point, angle: float) -> Array:
    return np.asarray(sheet.rotate(angle, Image.Resampling.BILINEAR, center=centre), np.float32) / 255


@cache
def icons() -> dict[str, str]:
    """Font Awesome Free's (SIL OFL 1.1) character for each motif name, such as `anchor`."""
    return {name: chr(code) for code, name in sorted(TTFont(ICON_FONT).getBestCmap().items()) if code > 0xFF}


class Motifs:
    """The icon font's, unless image files are given by name."""

    def __init__(self, images: Mapping[str, bytes] | None = None) -> None:
        self._images = images
        self.names = np.array(sorted(images) if images else list(icons()))

    @classmethod
    def read(cls, source: Path | None) -> "Motifs":
        """The SVG, PNG and JPEG files of a folder or tar archive, dark on light or light on dark."""
        if source is None:
            return cls()
        if source.is_dir():
            paths = (path for path in source.rglob("[!.]*") if path.suffix.lower() in SUFFIXES)
            images = {path.relative_to(source).as_posix(): path.read_bytes() for path in paths}
        elif tarfile.is_tarfile(source):
            with tarfile.open(source) as archive:
                members = (m for m in archive if m.name.lower().endswith(SUFFIXES) and "/._" not in f"/{m.name}")
                images = {m.name: file.read() for m in members if m.isfile() and (file := archive.extractfile(m))}
        else:
            images = {}
        if not images:
            raise InputError(str(source), "it is no folder or tar archive of SVG, PNG or JPEG designs")
        return cls(images)

    def shape(self, name: str, size: float, centre: Point, angle: float) -> Array:
        """Coverage (SIDE, SIDE) in 0..1."""
        if not self._images:
            return written(icons()[name], ICON_FONT, size, centre, angle)
        figure = Image.fromarray(_coverage(name, self._images[name], round(1.15 * size)))
        sheet = Image.new("L", (SIDE, SIDE))
        sheet.paste(figure, (round(centre[0] - figure.width / 2), round(centre[1] - figure.height / 2)))
        return _turned(sheet, centre, angle)


def _coverage(name: str, data: bytes, longest: int) -> Array:
    """uint8: how far each pixel is from the tone of the picture's edge."""
    if name.lower().endswith(".svg"):
        from resvg_py import svg_to_bytes

        try:
            data = bytes(svg_to_bytes(data.decode("utf-8-sig"), width=longest, height=longest, skip_system_fonts=True))
        except ValueError as error:
            raise InputError(name, f"it is no SVG drawing ({error})") from error
    picture = PhotoFile(name, data).picture()
    size = (max(1, round(side * longest / max(picture.frame))) for side in picture.frame[2:])
    grey = cv2.cvtColor(resized(picture.crop(picture.frame, longest), *size), cv2.COLOR_RGB2GRAY)
    ground = int(np.median(np.concatenate([grey[0], grey[-1], grey[:, 0], grey[:, -1]])))
    distance = cv2.absdiff(grey, np.full_like(grey, ground))
    return np.asarray(cv2.normalize(distance, distance, 0, 255, cv2.NORM_MINMAX))
