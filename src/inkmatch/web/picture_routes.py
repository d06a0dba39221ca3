"""Routes for photos as a browser can show them."""

from typing import Annotated, Any, Literal

import cv2
import numpy as np
from fastapi import Query, Request, Response

from inkmatch.errors import NotFoundError
from inkmatch.gallery import thumbnails
from inkmatch.gallery.gallery import Gallery
from inkmatch.ink import detect, rendering
from inkmatch.ink.picture import Picture
from inkmatch.intake.photo import PhotoFile
from inkmatch.messages import Message
from inkmatch.models.threads import small_matrices
from inkmatch.records import Box, Pixels
from inkmatch.report import pictures
from inkmatch.web.access import Number, Offset, OptionalNumber, Viewer, gives
from inkmatch.web.wording import routes

router = routes("pictures")
JPEG = "image/jpeg"
Size = Annotated[int, Query(ge=16, le=2000)]
Style = Literal["photo", "line", "blur"]
_DARKER = (255 * np.linspace(0, 1, 256) ** 2.5).astype(np.uint8)
"""For each grey, a darker one: pencil lines are too faint to read on a screen."""


def _jpeg(pixels: Pixels) -> Response:
    return Response(rendering.encoded(pixels), media_type=JPEG)


def _shown(picture: Picture, box: Box, size: int, style: Style) -> Response:
    pixels = rendering.fitted(picture, box, size)
    if style == "blur":
        return _jpeg(cv2.GaussianBlur(pixels, (0, 0), size / 25))
    return _jpeg(_DARKER[pictures.line_art(pixels)] if style == "line" else pixels)


def _ink_in(picture: Picture, box: Box, request: Request) -> Box:
    """The largest tattoo that the detector finds in a box. A person's box may hold a face, a wound or a whole body."""
    with request.app.state.turnstile.turn(), small_matrices():
        found = [each.box.within(box) for each in detect.detect(picture)]
    if not any(each.area for each in found):
        raise NotFoundError(Message("web-no-ink"))
    return max(found, key=lambda each: each.area)


@router.get("/tattoos/{tattoo}/picture", **gives(JPEG))
def picture(
    tattoo: Number,
    gallery: Viewer,
    request: Request,
    whole: bool = False,
    box: str = "",
    size: Size = thumbnails.SIDE,
    style: Style = "photo",
    discreet: bool = False,
) -> Response:
    """The tattoo's box, another box, or the whole photo. With `discreet`, only ever ink that was detected."""
    found, thumbnail = gallery.thumbnail(tattoo)
    assert found.photo and found.box
    if discreet and (found.box_source == "none" or found.photo.face):
        raise NotFoundError(Message("web-no-ink"))
    part = found.box if discreet or not (whole or box) else Box(0, 0, *found.photo.size) if whole else Box.parse(box)
    unchecked = discreet and found.detector != detect.origin()
    if part == found.box and size <= thumbnails.SIDE and not unchecked:
        if (size, style) == (thumbnails.SIDE, "photo"):
            return Response(thumbnail, media_type=JPEG)
        small = PhotoFile("thumbnail", thumbnail).picture()
        return _shown(small, small.frame, size, style)
    file = gallery.photo(tattoo)[1]
    shown = file.picture(found.photo.page)
    return _shown(shown, _ink_in(shown, part, request) if unchecked else file.box_in(shown, part), size, style)


@router.get("/searches/{search}/files/{sha256}", **gives(JPEG))
def probe_picture(
    search: Number,
    sha256: str,
    gallery: Viewer,
    request: Request,
    page: Annotated[int | None, Query(ge=0, le=1000)] = None,
    box: str = "",
    size: Size = 400,
    style: Style = "photo",
    discreet: bool = False,
) -> Response:
    file = gallery.probe_file(search, sha256)
    shown = file.picture(page)
    part = file.box_in(shown, Box.parse(box)) if box else shown.frame
    return _shown(shown, _ink_in(shown, part, request) if discreet else part, size, style)


def _overlay(gallery: Gallery, candidate: dict[str, Any] | None, number: int, size: int) -> Response:
    pairs = [candidate, *candidate.get("further", ())] if candidate else []
    if number >= len(pairs) or not (pair := pairs[number]).get("alignment"):
        raise NotFoundError(Message("web-not-aligned"))
    box = Box(*pair["probe_box"])
    width, height = (max(1, round(side * size / max(box.width, box.height))) for side in (box.width, box.height))
    tattoo, file = gallery.photo(pair["tattoo"])
    assert tattoo.photo
    return _jpeg(pictures.laid_over(file.picture(tattoo.photo.page), pair["alignment"], box, (width, height)))


@router.get("/searches/{search}/candidates/{rank}/overlay", **gives(JPEG))
def overlay(search: Number, rank: Number, gallery: Viewer, pair: Offset = 0, size: Size = 900) -> Response:
    """The candidate, bent to lie on the probe's box. `pair` counts on from 0 through its `further` tattoos."""
    found = next((each for each in gallery.saved_search(search).candidates if each["rank"] == rank), None)
    return _overlay(gallery, found, pair, size)


@router.get("/lead/overlay", **gives(JPEG))
def lead_overlay(
    a: str, b: str, gallery: Viewer, opinion: OptionalNumber = None, pair: Offset = 0, size: Size = 900
) -> Response:
    return _overlay(gallery, gallery.lead(a, b, opinion=opinion).candidate, pair, size)
