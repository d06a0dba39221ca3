"""Photos as a browser can show them."""

from typing import Literal

import cv2
from fastapi import Response

from inkmatch.ink import rendering
from inkmatch.intake.photo import PhotoFile
from inkmatch.records import Box, Pixels
from inkmatch.report import pictures

Style = Literal["photo", "line", "blur"]


def jpeg(pixels: Pixels) -> Response:
    return Response(rendering.encoded(pixels), media_type="image/jpeg")


def shown(file: PhotoFile, page: int | None, box: Box | None, size: int, style: Style) -> Response:
    picture = file.picture(page)
    pixels = rendering.fitted(picture, file.box_in(picture, box) if box else picture.frame, size)
    if style == "blur":
        return jpeg(cv2.GaussianBlur(pixels, (0, 0), size / 25))
    return jpeg(pictures.line_art(pixels) if style == "line" else pixels)
