"""Routes for searching, saved searches, opinions on their candidates, and their reports."""

import base64
from dataclasses import dataclass, replace
from typing import Annotated, Any

from fastapi import Request, Response, UploadFile
from pydantic import BaseModel, Field

from inkmatch.errors import UsageError
from inkmatch.gallery.cases import SavedSearch
from inkmatch.gallery.opinions import MAX_AIDS, Verdict
from inkmatch.gallery.searching import PartnerResult
from inkmatch.ink import detect as detector
from inkmatch.ink.rendering import encoded, fitted
from inkmatch.intake.photo import PhotoFile
from inkmatch.intake.probes import Probe
from inkmatch.messages import Message
from inkmatch.models.threads import small_matrices
from inkmatch.records import Detection
from inkmatch.report import pdf
from inkmatch.search.results import SearchResult
from inkmatch.text import assignments
from inkmatch.web.access import (
    MULTIPART,
    Administrator,
    Corners,
    Examiner,
    Limit,
    Number,
    Offset,
    Part,
    Searcher,
    Viewer,
    attachment,
    gives,
    parsed,
    photo_of,
)
from inkmatch.web.candidates import KeptSearch, ListedSearch, explained
from inkmatch.web.reports import PDF, ReportLanguage, Zone
from inkmatch.web.wording import routes

router = routes("search")
_PARTICULARS = {"sex", "age", "last_seen", "found"}
_UPLOADS = {"photo", "sketch", "face_sketch", "file", "tattoos", "where"}


class OneTattoo(BaseModel, extra="forbid"):
    """Files are given by their places among the `file` uploads."""

    photos: list[int] = []
    boxes: list[list[Corners]] = []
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
    tattoos: str = Field("[]", description="JSON: further tattoos of the same person, as docs/http.md describes.")
    file: list[UploadFile] = []
    sex: str | None = None
    age: str | None = None
    last_seen: str | None = None
    found: str | None = None
    subject: str = Field("", description="Whom it is for. Without other evidence, that subject's tattoos are used.")
    collection: str = ""
    where: list[str] = []
    case: str = ""
    method: str = "default"
    keep: float | None = None
    top: int = 20


class Review(BaseModel):
    verdict: Verdict
    note: str = ""
    aids: list[str] = Field([], max_length=MAX_AIDS, description="What was used to read faint ink.")


@dataclass(frozen=True)
class Detected:
    """Of the file's first page."""

    tattoos: list[Detection]
    size: tuple[int, int]
    pages: int
    preview: str


def _further(form: Search) -> list[Probe]:
    files = [photo_of(each) for each in form.file]

    def file(place: int) -> PhotoFile:
        if not 0 <= place < len(files):
            raise UsageError(Message("web-bad-json", field="tattoos"))
        return files[place]

    return [
        Probe(
            photo=[file(place) for place in each.photos],
            sketch=None if each.sketch is None else file(each.sketch),
            face_sketch=None if each.face_sketch is None else file(each.face_sketch),
            **each.model_dump(include={"boxes", "text", "lettering", "location"}),
            **form.model_dump(include=_PARTICULARS),
        )
        for each in parsed(list[OneTattoo], "tattoos", form.tattoos)
    ]


@router.post("/search")
def search(form: Annotated[Search, MULTIPART], gallery: Searcher, request: Request) -> SearchResult | PartnerResult:
    """Search with any mix of evidence. The answer is that of `inkmatch search --json`; a partner's holds less."""
    run = gallery.search if gallery.caller.may("examine") else gallery.enquire
    with request.app.state.turnstile.turn():
        return run(
            [photo_of(each) for each in form.photo],
            sketch=photo_of(form.sketch) if form.sketch else None,
            face_sketch=photo_of(form.face_sketch) if form.face_sketch else None,
            tattoos=_further(form),
            where=assignments(form.where),
            **form.model_dump(exclude=_UPLOADS),
        )


@router.post("/detect")
def detect(photo: UploadFile, _: Examiner, request: Request) -> Detected:
    """The tattoos of a photo, and a preview of it as displayed. Nothing is kept."""
    with request.app.state.turnstile.turn(), small_matrices():
        file = photo_of(photo)
        pages = file.pages()
        picture = file.picture(pages[0])
        preview = base64.b64encode(encoded(fitted(picture, picture.frame, 1000))).decode()
        return Detected(detector.detect(picture), picture.frame[2:], len(pages), f"data:image/jpeg;base64,{preview}")


@router.get("/searches", response_model=list[ListedSearch])
def searches(
    gallery: Viewer, case: str = "", name: Part = "", limit: Limit = 100, offset: Offset = 0
) -> list[dict[str, Any]]:
    """The newest first: of one `case`, or of those whose reference holds `name`."""
    return gallery.searches(case, limit, offset, name=name)


@router.get("/searches/{search}", response_model=KeptSearch)
def saved(search: Number, gallery: Viewer) -> SavedSearch:
    found = gallery.saved_search(search)
    return replace(found, candidates=[explained(each) for each in found.candidates])


@router.get("/searches/{search}/report", **gives(PDF))
def report(search: Number, gallery: Examiner, language: ReportLanguage, zone: Zone, request: Request) -> Response:
    with request.app.state.turnstile.turn():
        return attachment(pdf.report(gallery, search, language, zone), PDF, f"search-{search}.pdf")


@router.get("/searches/{search}/files/{sha256}/original", **gives("application/octet-stream"))
def probe_file(search: Number, sha256: str, gallery: Examiner) -> Response:
    """A probe's file as it was given, to search with again."""
    return attachment(gallery.probe_file(search, sha256).data, "application/octet-stream", "probe")


@router.post("/searches/{search}/candidates/{rank}/opinions", status_code=201)
def review(search: Number, rank: Number, body: Review, gallery: Examiner) -> None:
    gallery.review(search, rank, body.verdict, body.note, body.aids)


@router.delete("/cases", status_code=204)
def erase_case(case: str, gallery: Administrator) -> None:
    gallery.erase(case=case)
