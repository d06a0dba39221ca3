"""The one reader of photos: any common format to upright sRGB, or a refusal that names the cause."""

import hashlib
import io
import math
import os
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass
from functools import cache, cached_property, partial
from pathlib import Path

import numpy as np
from PIL import ExifTags, Image, ImageCms, ImageOps, UnidentifiedImageError

from inkmatch.errors import InputError
from inkmatch.ink.picture import Picture
from inkmatch.records import Box, Pixels

MAX_BYTES = 200_000_000
MAX_PIXELS = 200_000_000
MAX_PAGES = 1000
# Larger photos are decoded one at a time and then reduced to this, which bounds memory.
WORKING_PIXELS = 52_000_000
HEIF_BRANDS = (b"heic", b"heix", b"hevc", b"hevx", b"heim", b"heis", b"mif1", b"msf1")
TOO_MANY_PIXELS = f"it has more than {MAX_PIXELS // 10**6} megapixels; reduce or crop it"

_one_giant = threading.Lock()


@cache
def _formats() -> list[str]:
    """Pillow's other readers stay out: some start programs, and some take any bytes for an image."""
    Image.MAX_IMAGE_PIXELS = Image.MAX_IMAGE_PIXELS and max(Image.MAX_IMAGE_PIXELS, MAX_PIXELS)
    warnings.filterwarnings("ignore", category=Image.DecompressionBombWarning)  # We refuse those ourselves.
    formats = ["JPEG", "PNG", "TIFF", "WEBP", "AVIF", "BMP", "GIF", "JPEG2000", "PPM"]
    with suppress(ImportError):
        import pillow_heif

        pillow_heif.register_heif_opener()
        formats.append("HEIF")
    return formats


def read_bytes(path: Path, name: str) -> bytes:
    """A file's content, unless it is missing, empty or past the limit."""
    try:
        size = path.stat().st_size
        if not path.is_file():
            raise InputError(name, "it is not a file")
        if size > MAX_BYTES:
            raise InputError(name, f"it is larger than {MAX_BYTES // 10**6} MB; reduce or split it")
        if not size:
            raise InputError(name, "the file is empty")
        return path.read_bytes()
    except FileNotFoundError:
        raise InputError(name, "there is no such file") from None
    except (OSError, ValueError) as error:
        raise InputError(name, f"it cannot be read: {getattr(error, 'strerror', error)}") from error


@dataclass(frozen=True)
class PhotoFile:
    """An image file as it was given. It holds one photo or, as a TIFF, one a page."""

    name: str
    data: bytes

    @classmethod
    def read(cls, path: str | os.PathLike[str], name: str | None = None) -> "PhotoFile":
        name = name or os.fspath(path)
        return cls(name, read_bytes(Path(path), name))

    @classmethod
    def of(cls, pixels: Pixels, name: str = "picture") -> "PhotoFile":
        """Pixels as a lossless file."""
        buffer = io.BytesIO()
        Image.fromarray(pixels).save(buffer, "PNG", compress_level=1)
        return cls(name, buffer.getvalue())

    @cached_property
    def sha256(self) -> str:
        return hashlib.sha256(self.data).hexdigest()

    def pages(self) -> list[int]:
        """The frames that are photos. Previews, depth maps and the later frames of an animation are not."""
        with self._open() as image:
            if image.format != "TIFF":
                return [image.tell()]
            pages: list[int] = []
            for page in range(MAX_PAGES + 1):
                try:
                    image.seek(page)
                except EOFError:
                    return pages or [0]
                if not image.getexif().get(ExifTags.Base.NewSubfileType, 0) & 1:
                    pages.append(page)
        raise InputError(self.name, f"it has more than {MAX_PAGES} pages; split it")

    def named_pages(self, name: str) -> dict[str, int]:
        """The photos by name: the name itself for one, else `NAME#1`, `NAME#2` and so on."""
        pages = self.pages()
        return {f"{name}#{place}" if pages[1:] else name: page for place, page in enumerate(pages, 1)}

    def picture(self, page: int | None = None) -> Picture:
        with self._open(page) as image:
            size = image.size
            # Pillow turns a TIFF itself, and reports the size that it will have.
            if image.format != "TIFF" and image.getexif().get(ExifTags.Base.Orientation) in (5, 6, 7, 8):
                size = size[::-1]
        return Picture(size, partial(self._decode, page))

    def box_in(self, picture: Picture, box: Box) -> Box:
        """A box that a user gave, clipped to the photo."""
        if not (clipped := box.within(picture.frame)).area:
            raise InputError(self.name, f"the box {box} is outside the photo, whose box is {picture.frame}")
        return clipped

    def _decode(self, page: int | None, longest: int) -> Image.Image:
        with self._open(page) as image:
            pixels = image.width * image.height
            scale = min(1, longest / max(image.size))
            with _one_giant if pixels > WORKING_PIXELS else nullcontext():
                if image.format in ("JPEG", "MPO"):
                    image.draft(None, (math.ceil(image.width * scale), math.ceil(image.height * scale)))
                ImageOps.exif_transpose(image, in_place=True)
                factor = math.ceil(math.sqrt(image.width * image.height / WORKING_PIXELS))
                shown = _as_displayed(image)
                return shown.reduce(factor) if factor > 1 else shown

    @contextmanager
    def _open(self, page: int | None = None) -> Iterator[Image.Image]:
        try:
            image = Image.open(io.BytesIO(self.data), formats=_formats())
            if page is not None:
                image.seek(page)
            if image.width * image.height > MAX_PIXELS:
                raise Image.DecompressionBombError
            yield image
        except Image.DecompressionBombError:
            raise InputError(self.name, TOO_MANY_PIXELS) from None
        except UnidentifiedImageError:
            if self.data[8:12] in HEIF_BRANDS and "HEIF" not in _formats():
                cause = "it is a HEIC photo; install inkmatch with its `heic` extra to read it"
            else:
                cause = "it is not an image (JPEG, PNG, TIFF, WebP, AVIF, BMP, GIF, JPEG 2000), or is damaged"
            raise InputError(self.name, cause) from None
        except Exception as error:  # Decoders raise nearly any type on damaged data.
            raise InputError(self.name, f"the image is truncated or damaged ({error})") from error


def _as_displayed(image: Image.Image) -> Image.Image:
    """Eight-bit sRGB, with anything transparent on white."""
    if image.mode.startswith(("I", "F")):
        image = _eight_bits(image)
    alpha = image.convert("RGBA").getchannel("A") if image.has_transparency_data else None
    profile = image.info.get("icc_profile")
    if image.mode not in ("RGB", "L", "CMYK"):
        image = image.convert("L" if image.mode in ("1", "LA") else "RGB")
    if profile and (transform := _to_srgb(profile, image.mode)):
        image = transform.point(image)
    if image.mode != "RGB":
        image = image.convert("RGB")
    return Image.composite(image, Image.new("RGB", image.size, "white"), alpha) if alpha else image


def _to_srgb(profile: bytes, mode: str) -> ImageCms.ImageCmsTransform | None:
    """None where nothing needs converting, or where the profile is broken and viewers would ignore it."""
    try:
        source = ImageCms.ImageCmsProfile(io.BytesIO(profile))
        if "sRGB" in (source.profile.profile_description or ""):
            return None
        return ImageCms.buildTransform(source, ImageCms.createProfile("sRGB"), mode, "RGB")
    except (OSError, ImageCms.PyCMSError):
        return None


def _eight_bits(image: Image.Image) -> Image.Image:
    """Deep grey, scaled by the bits in use, or stretched where it fills little of their range."""
    values = np.nan_to_num(np.array(image, np.float32), copy=False, posinf=0, neginf=0)
    clear = values == image.info["transparency"] if "transparency" in image.info else None
    low, high = float(values.min()), float(values.max())
    full = max(1, 2 ** math.ceil(high).bit_length() - 1)
    if low >= 0 and not 0 < high - low < full / 4:
        low, high = 0, full
    values -= low
    values *= 255 / max(high - low, 1e-9)
    if clear is not None:
        values[clear] = 255
    return Image.fromarray(values.round(out=values).astype(np.uint8))
