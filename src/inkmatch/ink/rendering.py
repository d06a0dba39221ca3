"""Parts of photos at a size for showing, and as files."""

import io

from PIL import Image

from inkmatch.ink.picture import Picture
from inkmatch.models.adapter import resized
from inkmatch.records import Box, Pixels


def fitted(picture: Picture, box: Box, longest: int) -> Pixels:
    """The box with its long side that many pixels."""
    scale = longest / max(box.width, box.height)
    pixels = picture.crop(box, round(scale * box.area**0.5))
    return resized(pixels, max(1, round(box.width * scale)), max(1, round(box.height * scale)))


def encoded(pixels: Pixels, kind: str = "JPEG") -> bytes:
    buffer = io.BytesIO()
    Image.fromarray(pixels).save(buffer, kind, quality=88)
    return buffer.getvalue()
