"""Finds the photos in a PDF, and gives each as an image file, the way up that its page shows it."""

import hashlib
import io
import threading
from contextlib import closing
from dataclasses import dataclass
from typing import Any, BinaryIO

from PIL import ExifTags, Image

from inkmatch.errors import UsageError
from inkmatch.intake.photo import MAX_PAGES, UPRIGHT, WORKING_PIXELS
from inkmatch.messages import Message

MIN_SIDE = 64
"""A picture in a document with a side shorter than this is a bullet, a rule or an icon."""
_TOUCHING = 0.75
"""In points: how far apart the edges of two strips of one photo may be."""

_pdfium = threading.RLock()
"""PDFium may not be called from two threads at once, even for different documents."""


class Document:
    def __init__(self, holder: BinaryIO) -> None:
        import pypdfium2

        with _pdfium:
            self.pages = None
            try:
                self.pages = pypdfium2.PdfDocument(holder.read())
            except pypdfium2.PdfiumError as error:
                if error.err_code == pypdfium2.raw.FPDF_ERR_PASSWORD:
                    raise UsageError(Message("intake-password")) from None
                raise

    def __del__(self) -> None:
        with _pdfium:
            if self.pages is not None:
                self.pages.close()


def _images(page: Any) -> list[Any]:
    import pypdfium2

    return list(page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]))


def _orientation(image: Any, page: Any) -> int:
    """How the page turns and mirrors the image, to the nearest right angle, as an EXIF orientation."""
    matrix, holder = image.get_matrix(), image.container
    while holder is not None:
        matrix, holder = matrix.multiply(holder.get_matrix()), holder.container
    matrix = matrix.rotate(page.get_rotation())
    if abs(matrix.a * matrix.d) >= abs(matrix.b * matrix.c):
        return {(True, True): 1, (False, True): 2, (False, False): 3, (True, False): 4}[matrix.a > 0, matrix.d > 0]
    return {(False, False): 5, (False, True): 6, (True, True): 7, (True, False): 8}[matrix.b > 0, matrix.c > 0]


def _original(image: Any) -> bytes | None:
    """The image's own JPEG file, if by itself it looks as it does in the PDF."""
    if image.get_filters(skip_simple=True) != ["DCTDecode"]:
        return None
    data = bytes(image.get_data(decode_simple=True))
    try:
        with Image.open(io.BytesIO(data), formats=["JPEG"]) as jpeg:
            # A PDF pays no heed to a JPEG's orientation tag, and has its own say on whether CMYK is inverted.
            return data if jpeg.mode != "CMYK" and jpeg.getexif().get(ExifTags.Base.Orientation, 1) == 1 else None
    except (OSError, SyntaxError, ValueError):
        return None


def _rendered(image: Any) -> Image.Image:
    """Pixel for pixel, with its colour space and its mask applied, on white."""
    import pypdfium2

    width, height = image.get_px_size()
    image.set_matrix(pypdfium2.PdfMatrix(width, 0, 0, height))
    shown = image.get_bitmap(render=True, scale_to_original=False).to_pil().convert("RGBA")
    on_white = Image.new("RGB", shown.size, "white")
    on_white.paste(shown, mask=shown)
    return on_white


@dataclass(frozen=True, slots=True)
class Placed:
    """A photo on a page."""

    page: int
    strips: tuple[int, ...]
    """Its images among the page's, top first. Print drivers cut a photo into several."""

    @staticmethod
    def open(holder: BinaryIO) -> Document:
        return Document(holder)

    def read(self, opened: Any, most: int) -> bytes:
        with _pdfium, closing(opened.pages[self.page]) as page:
            images = _images(page)
            strips = [images[number] for number in self.strips]
            orientation = _orientation(strips[0], page)
            if orientation == 1 and len(strips) == 1 and (original := _original(strips[0])):
                return original
            width, height = _size(strips)
            if width * height > WORKING_PIXELS:
                raise UsageError(Message("intake-too-many-pixels", megapixels=WORKING_PIXELS // 10**6))
            photo, top = Image.new("RGB", (width, height), "white"), 0
            for strip in strips:
                photo.paste(_rendered(strip), (0, top))
                top += strip.get_px_size()[1]
        if orientation in UPRIGHT:
            photo = photo.transpose(UPRIGHT[orientation])
        photo.save(file := io.BytesIO(), "PNG", compress_level=1)
        return file.getvalue()


def _size(strips: list[Any]) -> tuple[int, int]:
    return strips[0].get_px_size()[0], sum(strip.get_px_size()[1] for strip in strips)


def _continues(above: Any, below: Any) -> bool:
    """Whether an image is the next strip of a photo. Whole photos that touch are not: strips are long and thin."""
    (left, bottom, right, _), (next_left, _, next_right, next_top) = above.get_bounds(), below.get_bounds()
    (width, height), next_width = above.get_px_size(), below.get_px_size()[0]
    gap = max(abs(left - next_left), abs(right - next_right), abs(bottom - next_top))
    return bool(width == next_width and width >= 2.5 * height and gap < _TOUCHING)


def photos(document: Any) -> dict[str, Placed]:
    """By page and number on the page. One that repeats, as a letterhead does, is given once."""
    found, seen = {}, set()
    with _pdfium:
        if len(document.pages) > MAX_PAGES:
            raise UsageError(Message("intake-too-many-pages", most=MAX_PAGES))
        for page_number in range(len(document.pages)):
            with closing(document.pages[page_number]) as page:
                images, count = _images(page), 0
                groups: list[list[int]] = []
                for number, image in enumerate(images):
                    if not (number and _continues(images[number - 1], image)):
                        groups.append([])
                    groups[-1].append(number)
                for group in groups:
                    strips = [images[number] for number in group]
                    content = tuple(hashlib.sha256(strip.get_data()).digest() for strip in strips)
                    if min(_size(strips)) >= MIN_SIDE and content not in seen:
                        seen.add(content)
                        count += 1
                        found[f"page{page_number + 1}-{count}"] = Placed(page_number, tuple(group))
    return found
