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
from datetime import date, datetime
from functools import cache, cached_property, partial
from pathlib import Path

from PIL import ExifTags, Image, UnidentifiedImageError
from PIL.TiffImagePlugin import TiffImageFile

from inkmatch.errors import InputError
from inkmatch.ink.picture import Picture
from inkmatch.intake import colours, filenames, kinds, tags
from inkmatch.intake.files import MAX_BYTES as MAX_BYTES
from inkmatch.intake.files import File, refusing
from inkmatch.messages import Message
from inkmatch.records import Box, Pixels

MAX_PIXELS = 200_000_000
MAX_PAGES = 1000
# Larger photos are decoded one at a time and then reduced to this, which bounds memory.
WORKING_PIXELS = 52_000_000
_DECODING_BYTES = 1_400_000_000
"""What decoding may take, so that with the file itself and the reduced copy a photo is read within 2 GB."""
_BYTES_A_PIXEL = {"WEBP": 17.5, "AVIF": 12.5, "HEIF": 7.0, "JPEG2000": 28.0}
"""These decoders hold several copies of the picture. Measured with benchmarks/files.py."""
UPRIGHT = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
"""What makes an image of each EXIF orientation upright."""

_one_giant = threading.Lock()


@cache
def readable_formats() -> list[str]:
    """Pillow's other readers stay out: some start programs, and some take any bytes for an image."""
    Image.MAX_IMAGE_PIXELS = Image.MAX_IMAGE_PIXELS and max(Image.MAX_IMAGE_PIXELS, MAX_PIXELS)
    warnings.filterwarnings("ignore", category=Image.DecompressionBombWarning)  # We refuse those ourselves.
    warnings.filterwarnings("ignore", module=r"PIL\.(TiffImagePlugin|JpegImagePlugin)")  # About odd tags.
    formats = ["JPEG", "PNG", "TIFF", "WEBP", "AVIF", "BMP", "GIF", "JPEG2000", "PPM"]
    with suppress(ImportError):
        import pillow_heif

        pillow_heif.register_heif_opener()
        formats.append("HEIF")
    return formats


@dataclass(frozen=True)
class PhotoFile:
    """An image file as it was given. It holds one photo or, as a TIFF, one a page."""

    name: str
    data: bytes

    @classmethod
    def read(cls, path: str | os.PathLike[str], name: str | None = None) -> "PhotoFile":
        name = name or filenames.shown(path)
        return cls(name, File(Path(path), name).read())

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
        with self.opened() as image:
            if image.format != "TIFF":
                return [image.tell()]
            pages: list[int] = []
            for page in range(MAX_PAGES + 1):
                try:
                    image.seek(page)
                except EOFError:
                    return pages or [0]
                if not _number(image, ExifTags.Base.NewSubfileType) & 1:
                    pages.append(page)
        raise InputError(self.name, Message("intake-too-many-pages", most=MAX_PAGES))

    def named_pages(self, name: str) -> dict[str, int]:
        """The photos by name: the name itself for one, else `NAME#1`, `NAME#2` and so on."""
        pages = self.pages()
        return {f"{name}#{place}" if pages[1:] else name: page for place, page in enumerate(pages, 1)}

    def picture(self, page: int | None = None) -> Picture:
        with self.opened(page) as image:
            size = image.size[::-1] if self.orientation(image) >= 5 else image.size
        return Picture(size, partial(self._decode, page))

    def box_in(self, picture: Picture, box: Box) -> Box:
        """A box that a user gave, clipped to the photo."""
        if not (clipped := box.within(picture.frame)).area:
            raise InputError(self.name, Message("intake-box-outside", box=str(box), frame=str(picture.frame)))
        return clipped

    def taken(self) -> date | None:
        """The day on which the camera says that it took the photo."""
        with self.opened() as image, suppress(Exception):
            written = image.getexif().get_ifd(ExifTags.IFD.Exif)[ExifTags.Base.DateTimeOriginal]
            return datetime.strptime(written[:10], "%Y:%m:%d").date()
        return None

    def orientation(self, image: Image.Image) -> int:
        """The EXIF orientation that is still to be applied to the opened image; 1 if none is legible."""
        if image.format == "TIFF":  # Pillow turns a TIFF itself, and reports the size that it will have.
            return 1
        if image.format == "PNG" and not any(mark in self.data for mark in (b"eXIf", b"Raw profile", b"adobe.xmp")):
            return 1  # Pillow would decode the whole image to look for tags behind it.
        found = _number(image, ExifTags.Base.Orientation)
        return found if found in UPRIGHT else 1

    def _decode(self, page: int | None, longest: int) -> Image.Image:
        with self.opened(page) as image:
            orientation = self.orientation(image)
            if image.format in ("JPEG", "MPO"):
                wanted = [math.ceil(side * longest / max(image.size)) for side in image.size]
                reduction = _reduction(image)
                image.draft(None, (min(wanted[0], image.width // reduction), min(wanted[1], image.height // reduction)))
            image.load()
            shown = colours.as_displayed(image, _reduction(image))
            if shown is not image:
                image.close()
            return shown.transpose(UPRIGHT[orientation]) if orientation in UPRIGHT else shown

    @contextmanager
    def opened(self, page: int | None = None) -> Iterator[Image.Image]:
        """The image, not yet decoded. Whatever goes wrong with it meanwhile becomes its refusal."""
        kind = "raw" if kinds.is_raw_tiff(self.data) else kinds.of(self.data)
        if kind in ("raw", "dicom"):  # Either may hold a TIFF that is only its preview.
            raise InputError(self.name, kinds.no_photo(kind))
        with refusing(self.name, "intake-image-damaged"):
            limit = MAX_PIXELS
            try:
                image = Image.open(io.BytesIO(tags.mended(self.data)), formats=readable_formats())
                if page is not None:
                    image.seek(page)
                pixels, limit = image.width * image.height, most_pixels(image)
                if pixels > limit:
                    raise Image.DecompressionBombError
                with _one_giant if pixels > WORKING_PIXELS else nullcontext():
                    yield image
            except Image.DecompressionBombError:
                raise InputError(self.name, Message("intake-too-many-pixels", megapixels=limit // 10**6)) from None
            except UnidentifiedImageError:
                is_damaged = not kind or (kind == "heic" and "HEIF" in readable_formats())
                cause = Message("intake-not-an-image") if is_damaged else kinds.no_photo(kind or "")
                raise InputError(self.name, cause) from None
            except OSError as error:
                if "memory" in str(error).lower():  # As Pillow's decoders report it.
                    raise MemoryError from error
                raise


def _reduction(image: Image.Image) -> int:
    return math.ceil(math.sqrt(image.width * image.height / WORKING_PIXELS))


def most_pixels(image: Image.Image) -> int:
    """The limit for an image that is stored as this one is."""
    bytes_a_pixel = _BYTES_A_PIXEL.get(image.format or "", 4.0)
    if image.info.get("progressive"):  # Every coefficient is held until the last scan.
        bytes_a_pixel = 1 + 2 * len(image.getbands())
    elif isinstance(image, TiffImageFile):
        # Pillow turns it by copying it, and libtiff unpacks a whole strip, which may be all of the image.
        held_bytes = 9 if _number(image, ExifTags.Base.Orientation) in UPRIGHT else 4
        stored_bytes = _number(image, ExifTags.Base.BitsPerSample) * len(image.getbands()) / 8
        rows = _number(image, ExifTags.Base.TileLength) or _number(image, ExifTags.Base.RowsPerStrip) or image.height
        bytes_a_pixel = held_bytes + stored_bytes * min(1, rows / min(image.size))
    return min(MAX_PIXELS, int(_DECODING_BYTES / bytes_a_pixel))


def _number(image: Image.Image, tag: int) -> int:
    """A tag's value, of whichever type it was written as; 0 if it is absent or illegible."""
    try:
        value = image.getexif().get(tag, 0)
        return int(value[0] if isinstance(value, tuple | bytes) else value)
    except MemoryError:
        raise
    except Exception:  # A malformed tag must not cost the photo.
        return 0
