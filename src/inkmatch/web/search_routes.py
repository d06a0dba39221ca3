"""Routes for searching, saved searches, opinions and reports."""

import base64
from dataclasses import asdict
from typing import Annotated, Any

from fastapi import APIRouter, Form, Query, Request, Response, UploadFile
from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from inkmatch.errors import NotFoundError, UsageError
from inkmatch.gallery.cases import Verdict
from inkmatch.ink import detect as detector
from inkmatch.ink.rendering import encoded, fitted
from inkmatch.intake.photo import PhotoFile
from inkmatch.intake.probes import Probe
from inkmatch.models.threads import small_matrices
from inkmatch.records import Box
from inkmatch.report import pdf
from inkmatch.report.pictures import laid_over
from inkmatch.text import assignments
from inkmatch.web import pictures
from inkmatch.web.access import Examiner, Limit, Number, Offset, Viewer, photo_of

router = APIRouter(tags=["search"])
Size = Annotated[int, Query(ge=16, le=2000)]
_JPEG: dict[int | str, dict[str, Any]] = {200: {"content": {"image/jpeg": {}}}}


class OneTattoo(BaseModel, extra="forbid"):
    """Files are given by their places among the `file` uploads."""

    photos: list[int] = []
    boxes: list[list[tuple[int, int, int, int]]] = []
    sketch: int | None = None
    face_sketch: int | None = None
    text: str = ""
    lettering: str = ""
    location: list[str] = []


class Search(BaseModel, extra="forbid"):
    """The options of `inkmatch search`."""

    photo: list[UploadFile] = []
    box: str = ""
    cropped: bool = False
    sketch: UploadFile | None = None
    text: str = ""
    lettering: str = ""
    face_sketch: UploadFile | None = None
    location: list[str] = []
    tattoos: str = Field("[]", description="JSON: further tattoos of the same person, as docs/api.md describes.")
    file: list[UploadFile] = []
    collection: str = ""
    where: list[str] = []
    case: str = ""
    method: str = "default"
    keep: float | None = None
    top: int = 20


class Review(BaseModel):
    verdict: Verdict
    note: str = ""


def _further(text: str, files: list[PhotoFile]) -> list[Probe]:
    def file(place: int | None) -> PhotoFile | None:
        return None if place is None else files[place]

    try:
        return [
            Probe(
                [files[n] for n in t.photos],
                None,
                False,
                file(t.sketch),
                t.text,
                t.lettering,
                file(t.face_sketch),
                t.location,
                t.boxes,
            )
            for t in TypeAdapter(list[OneTattoo]).validate_json(text)
        ]
    except (ValidationError, IndexError):
        raise UsageError("tattoos must be a JSON list of objects whose file numbers name `file` uploads") from None


@router.post("/search")
def search(
    form: Annotated[Search, Form(media_type="multipart/form-data")], gallery: Examiner, request: Request
) -> dict[str, Any]:
    """Search with any mix of evidence. The answer is that of `inkmatch search --json`."""
    with request.app.state.turnstile.turn():
        return gallery.search(
            [photo_of(each) for each in form.photo],
            sketch=photo_of(form.sketch) if form.sketch else None,
            face_sketch=photo_of(form.face_sketch) if form.face_sketch else None,
            tattoos=_further(form.tattoos, [photo_of(each) for each in form.file]),
            where=assignments(form.where),
            **form.model_dump(
                include={
                    "box",
                    "cropped",
                    "text",
                    "lettering",
                    "location",
                    "collection",
                    "case",
                    "method",
                    "keep",
                    "top",
                }
            ),
        ).to_dict()


@router.post("/detect")
def detect(photo: UploadFile, _: Examiner, request: Request) -> dict[str, Any]:
    """The tattoos of a photo, and a preview of it as displayed. Nothing is kept."""
    with request.app.state.turnstile.turn(), small_matrices():
        picture = photo_of(photo).picture()
        preview = base64.b64encode(encoded(fitted(picture, picture.frame, 1000))).decode()
        found = [asdict(each) for each in detector.detect(picture)]
    return {"tattoos": found, "size": picture.frame[2:], "preview": f"data:image/jpeg;base64,{preview}"}


@router.get("/searches")
def searches(gallery: Viewer, case: str = "", limit: Limit = 100, offset: Offset = 0) -> list[dict[str, Any]]:
    return gallery.searches(case, limit, offset)


@router.get("/searches/{search}")
def saved(search: Number, gallery: Viewer) -> dict[str, Any]:
    return gallery.saved_search(search).to_dict()


@router.get(
    "/searches/{search}/report",
    response_class=Response,
    responses={200: {"content": {"application/pdf": {}}}},
)
def report(search: Number, gallery: Examiner, request: Request) -> Response:
    with request.app.state.turnstile.turn():
        data = pdf.report(gallery, search)
    return Response(
        data,
        media_type="application/pdf",
        headers={"Content-Disposition": f'attachment; filename="search-{search}.pdf"'},
    )


@router.get("/searches/{search}/files/{sha256}", response_class=Response, responses=_JPEG)
def probe_picture(
    search: Number,
    sha256: str,
    gallery: Viewer,
    page: Annotated[int | None, Query(ge=0, le=1000)] = None,
    box: str = "",
    size: Size = 400,
    style: pictures.Style = "photo",
) -> Response:
    return pictures.shown(gallery.probe_file(search, sha256), page, Box.parse(box) if box else None, size, style)


@router.get("/searches/{search}/candidates/{rank}/overlay", response_class=Response, responses=_JPEG)
def overlay(search: Number, rank: Number, gallery: Viewer, size: Size = 900) -> Response:
    """The candidate, bent to lie on the probe's box."""
    found = next((each for each in gallery.saved_search(search).candidates if each["rank"] == rank), {})
    if not found.get("alignment"):
        raise NotFoundError("that candidate could not be aligned with the probe")
    box = Box(*found["probe_box"])
    width, height = (max(1, round(side * size / max(box.width, box.height))) for side in (box.width, box.height))
    return pictures.jpeg(
        laid_over(gallery.photo(found["tattoo"])[1].picture(found["page"]), found["alignment"], box, (width, height))
    )


@router.post("/searches/{search}/candidates/{rank}/opinions", status_code=201)
def review(search: Number, rank: Number, body: Review, gallery: Examiner) -> None:
    gallery.review(search, rank, body.verdict, body.note)
