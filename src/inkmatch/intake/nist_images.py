"""The image of a Type-10 record, as an image file."""

import io
from dataclasses import dataclass
from typing import BinaryIO

from PIL import Image

from inkmatch.errors import UsageError
from inkmatch.intake.files import Part, Span
from inkmatch.intake.transaction import Record
from inkmatch.messages import Message

WIDTH, HEIGHT, COMPRESSION, COLOUR_SPACE = 6, 7, 11, 12
_MODES = {1: "L", 2: "I;16B", 3: "RGB"}
"""By bytes a pixel."""


@dataclass(frozen=True, slots=True)
class BarePixels:
    """An uncompressed image: rows from the top, with each pixel's colours together."""

    span: Span
    width: int
    height: int
    colour_space: str

    @staticmethod
    def open(holder: BinaryIO) -> BinaryIO:
        return holder

    def read(self, opened: BinaryIO, most: int) -> bytes:
        length = self.span.end - self.span.start
        depth, spare = divmod(length, self.width * self.height or length + 1)
        if spare or depth not in _MODES:
            raise UsageError(Message("intake-nist-pixels", width=str(self.width), height=str(self.height)))
        mode = "YCbCr" if depth == 3 and self.colour_space.endswith("YCC") else _MODES[depth]
        image = Image.frombytes(mode, (self.width, self.height), self.span.read(opened, length))
        if mode == "YCbCr":
            image = image.convert("RGB")
        image.save(file := io.BytesIO(), "PNG", compress_level=1)
        return file.getvalue()


def part(record: Record, where: tuple[int, int]) -> Part:
    if record.fields.get(COMPRESSION, "").strip().upper() not in ("NONE", "0"):
        return Span(*where)
    width, height = (record.fields.get(tag, "").strip()[:9] for tag in (WIDTH, HEIGHT))
    if not (width + height).isascii() or not width.isdigit() or not height.isdigit():
        width = height = "0"
    return BarePixels(Span(*where), int(width), int(height), record.fields.get(COLOUR_SPACE, "").upper())
