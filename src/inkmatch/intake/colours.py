"""Any image's pixels as a viewer shows them: eight-bit sRGB, with anything transparent on white."""

import io
import math
from collections.abc import Iterator

import numpy as np
from PIL import Image, ImageCms

from inkmatch.records import Array

_STRIP_PIXELS = 4_000_000
"""An image is converted in strips of about this size, as each step makes a copy."""


def as_displayed(image: Image.Image, reduction: int) -> Image.Image:
    """Smaller by a whole factor. It is the image itself if there is nothing to do."""
    is_deep = image.mode.startswith(("I", "F"))
    mode = "L" if is_deep or image.mode in ("1", "L", "LA") else "CMYK" if image.mode == "CMYK" else "RGB"
    transform = _to_srgb(image.info.get("icc_profile"), mode)
    if image.mode == "RGB" and not transform and not image.has_transparency_data:
        return image.reduce(reduction) if reduction > 1 else image
    levels = _levels(image) if is_deep else None
    shown = Image.new("RGB", (math.ceil(image.width / reduction), math.ceil(image.height / reduction)))
    for top, strip in _strips(image, reduction):
        if levels:
            strip = _eight_bits(strip, *levels)
        alpha = strip.convert("RGBA").getchannel("A") if strip.has_transparency_data else None
        strip = strip.convert(mode)
        strip = transform.point(strip) if transform else strip.convert("RGB")
        if alpha:
            strip = Image.composite(strip, Image.new("RGB", strip.size, "white"), alpha)
        shown.paste(strip.reduce(reduction), (0, top // reduction))
    return shown


def _strips(image: Image.Image, multiple: int = 1) -> Iterator[tuple[int, Image.Image]]:
    height = multiple * math.ceil(_STRIP_PIXELS / image.width / multiple)
    for top in range(0, image.height, height):
        yield top, image.crop((0, top, image.width, min(image.height, top + height)))


def _to_srgb(profile: object, mode: str) -> ImageCms.ImageCmsTransform | None:
    """None where nothing needs converting, or where the profile is broken and viewers would ignore it."""
    if not isinstance(profile, bytes):
        return None
    try:
        source = ImageCms.ImageCmsProfile(io.BytesIO(profile))
        if "sRGB" in (source.profile.profile_description or ""):
            return None
        return ImageCms.buildTransform(source, ImageCms.createProfile("sRGB"), mode, "RGB")
    except (OSError, ImageCms.PyCMSError):
        return None


def _values(strip: Image.Image) -> Array:
    return np.nan_to_num(np.array(strip, np.float32), copy=False, posinf=0, neginf=0)


def _levels(image: Image.Image) -> tuple[float, float]:
    """Black and white of deep grey: the range of the bits in use, or its own where it fills little of that."""
    extremes = [(values.min(), values.max()) for values in (_values(strip) for _, strip in _strips(image))]
    low, high = float(np.min(extremes)), float(np.max(extremes))
    full = max(1, 2 ** math.ceil(high).bit_length() - 1)
    return (0, full) if low >= 0 and not 0 < high - low < full / 4 else (low, high)


def _eight_bits(strip: Image.Image, black: float, white: float) -> Image.Image:
    values = _values(strip)
    grey = (values - black) * (255 / max(white - black, 1e-9))
    if "transparency" in strip.info:
        grey[values == strip.info["transparency"]] = 255
    return Image.fromarray(grey.round().astype(np.uint8))
