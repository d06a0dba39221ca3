"""Routes for browsing, adding, correcting and erasing subjects.

An id may hold slashes and dots, which a path would not carry unchanged, so it goes in the query.
"""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Query, Request, UploadFile
from pydantic import BaseModel, Field

from inkmatch.body import regions
from inkmatch.cells import reading
from inkmatch.errors import UsageError
from inkmatch.gallery.changes import Change
from inkmatch.gallery.counting import Info
from inkmatch.gallery.forms import GivenPhoto
from inkmatch.gallery.outcome import Enrolment
from inkmatch.intake.entry import MAX_TEXT
from inkmatch.intake.probes import MAX_PHOTOS
from inkmatch.messages import Message
from inkmatch.records import Box, Notes, Status, Subject
from inkmatch.text import assignments, tidy
from inkmatch.web.access import (
    MULTIPART,
    Administrator,
    Corners,
    Examiner,
    Limit,
    Offset,
    Part,
    Viewer,
    parsed,
    photo_of,
)
from inkmatch.web.wording import routes

router = routes("records")
Version = Annotated[
    int | None,
    Field(ge=0, le=2**31 - 1, description="The subject's, when it was read. Undoing a later change is then refused."),
]


class Photos(BaseModel):
    photo: list[UploadFile] = Field([], max_length=MAX_PHOTOS)
    boxes: str = Field("[]", description="JSON: a list of boxes for each photo. Empty detects them; null is no tattoo.")

    def given(self) -> list[GivenPhoto]:
        boxes = parsed(list[list[Corners] | None], "boxes", self.boxes) or [[] for _ in self.photo]
        if len(boxes) != len(self.photo) or sum(len(own or ()) for own in boxes) > MAX_PHOTOS:
            raise UsageError(Message("web-bad-json", field="boxes"))
        return [
            GivenPhoto(photo_of(upload), None if own is None else [Box.parse(box) for box in own])
            for upload, own in zip(self.photo, boxes, strict=True)
        ]


class NewSubject(Photos):
    id: str
    collection: str = ""
    description: str = ""
    sex: str = ""
    age: str = ""
    last_seen: str = ""
    found: str = ""


class SubjectChange(BaseModel, extra="forbid"):
    collection: str | None = None
    retain_until: str | None = None
    status: Status | None = None
    fields: dict[str, str] = {}
    version: Version = None


class Words(BaseModel, extra="forbid"):
    description: str = Field("", max_length=MAX_TEXT)


class OtherId(BaseModel):
    id: str


@dataclass(frozen=True)
class SubjectPage:
    subjects: list[Subject]
    next: int | None
    """The offset of the following page, if there is one."""
    total: int


@dataclass(frozen=True)
class ReadTattoo:
    notes: Notes
    places: list[str]
    """The regions of the body that its location may mean."""


@router.get("/info")
def info(gallery: Viewer) -> Info:
    return gallery.info()


@router.get("/collections")
def collections(gallery: Viewer) -> list[str]:
    return gallery.collections()


@router.get("/subjects")
def subjects(
    gallery: Viewer,
    collection: str = "",
    name: Part = "",
    where: Annotated[list[str] | None, Query(max_length=20)] = None,
    undetected: bool = False,
    status: Status | None = None,
    limit: Limit = 100,
    offset: Offset = 0,
) -> SubjectPage:
    """A page of subjects in order of id."""
    wanted = {
        "collection": collection,
        "where": assignments(where),
        "name": name,
        "undetected": undetected,
        "status": status,
    }
    found = list(gallery.subjects(limit=limit, offset=offset, export=False, **wanted))
    total = offset + len(found) if 0 < len(found) < limit else gallery.count_subjects(**wanted)
    return SubjectPage(found, next=offset + limit if offset + limit < total else None, total=total)


@router.post("/subjects", status_code=201)
def add_subject(form: Annotated[NewSubject, MULTIPART], gallery: Examiner, request: Request) -> Enrolment:
    """One new record. The answer comes once any watch has matched it."""
    with request.app.state.turnstile.turn():
        return gallery.add_record(
            form.id,
            collection=form.collection,
            description=form.description,
            fields=form.model_dump(include={"sex", "age", "last_seen", "found"}),
            photos=form.given(),
        )


@router.post("/reading")
def read_words(body: Words, _: Examiner) -> list[ReadTattoo]:
    """The tattoos that a description would be read as. Nothing is kept."""
    return [ReadTattoo(notes, regions.names(notes.regions)) for notes in reading.read(tidy(body.description))]


@router.get("/subject")
def subject(id: str, gallery: Viewer) -> Subject:
    return gallery.subject(id)


@router.get("/subject/history")
def history(id: str, gallery: Viewer) -> list[Change]:
    return gallery.history(id)


@router.patch("/subject", status_code=204)
def correct_subject(id: str, body: SubjectChange, gallery: Examiner) -> None:
    gallery.correct_subject(id, **body.model_dump())


@router.post("/subject/photos", status_code=201)
def add_photos(id: str, form: Annotated[Photos, MULTIPART], gallery: Examiner, request: Request) -> Enrolment:
    with request.app.state.turnstile.turn():
        return gallery.add_photos(id, form.given())


@router.post("/subject/words", status_code=201)
def add_words(id: str, body: Words, gallery: Examiner) -> list[int]:
    """Gives the ids of the tattoos that were read in them."""
    return gallery.add_words(id, description=body.description)


@router.post("/subject/rename", status_code=204)
def rename(id: str, body: OtherId, gallery: Examiner) -> None:
    gallery.rename(id, body.id)


@router.post("/subject/merge", status_code=204)
def merge(id: str, body: OtherId, gallery: Examiner) -> None:
    """The subject in the body passes into the one in the query."""
    gallery.merge(id, body.id)


@router.post("/subject/unmerge", status_code=204)
def unmerge(id: str, gallery: Examiner) -> None:
    """`id` is that of the subject that was merged into another."""
    gallery.unmerge(id)


@router.delete("/subject", status_code=204)
def erase(id: str, gallery: Administrator) -> None:
    gallery.erase(id)
