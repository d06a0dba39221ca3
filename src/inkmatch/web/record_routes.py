"""Routes for browsing, correcting and erasing records."""

from dataclasses import asdict
from typing import Annotated, Any

from fastapi import APIRouter, Query, Response
from pydantic import BaseModel, Field

from inkmatch.errors import NotFoundError
from inkmatch.records import Box
from inkmatch.text import assignments
from inkmatch.web import pictures
from inkmatch.web.access import Administrator, Examiner, Limit, Number, Offset, Viewer
from inkmatch.web.search_routes import Size

router = APIRouter(tags=["records"])
Corners = tuple[int, int, int, int]


class TattooChange(BaseModel, extra="forbid"):
    box: Corners | None = None
    location: str | None = None
    description: str | None = None
    lettering: str | None = None


class NewBox(BaseModel):
    box: Corners


class Caption(BaseModel):
    prompt: int = Field(2, ge=1, le=3)
    text: str


class SubjectChange(BaseModel, extra="forbid"):
    collection: str | None = None
    retain_until: str | None = None
    fields: dict[str, str] = {}


@router.get("/info")
def info(gallery: Viewer) -> dict[str, Any]:
    return gallery.info().to_dict()


@router.get("/subjects")
def subjects(
    gallery: Viewer,
    collection: str = "",
    name: Annotated[str, Query(max_length=500)] = "",
    where: Annotated[list[str] | None, Query(max_length=20)] = None,
    undetected: bool = False,
    limit: Limit = 100,
    offset: Offset = 0,
) -> dict[str, Any]:
    """A page of subjects in order of id. `next` is the offset of the following page, if there may be one."""
    found = gallery.subjects(
        collection=collection,
        where=assignments(where),
        name=name,
        undetected=undetected,
        limit=limit,
        offset=offset,
    )
    page = [asdict(each) for each in found]
    return {"subjects": page, "next": offset + limit if len(page) == limit else None}


# An id may hold slashes and dots, which a path would not carry unchanged, so it goes in the query.
@router.get("/subject")
def subject(id: str, gallery: Viewer) -> dict[str, Any]:
    return asdict(gallery.subject(id))


@router.patch("/subject", status_code=204)
def correct_subject(id: str, body: SubjectChange, gallery: Examiner) -> None:
    gallery.correct_subject(id, **body.model_dump())


@router.delete("/subject", status_code=204)
def erase(id: str, gallery: Administrator) -> None:
    gallery.erase(id)


@router.get("/tattoos/{tattoo}/picture", response_class=Response, responses={200: {"content": {"image/jpeg": {}}}})
def picture(
    tattoo: Number,
    gallery: Viewer,
    whole: bool = False,
    box: str = "",
    size: Size = 400,
    style: pictures.Style = "photo",
    discreet: bool = False,
) -> Response:
    """The tattoo's box, another box, or the whole photo. With `discreet`, only ever a found tattoo's own box."""
    found, file = gallery.photo(tattoo)
    assert found.photo
    if discreet and (found.box_source == "none" or found.photo.face):
        raise NotFoundError("no tattoo was detected in this photo, so discreet mode does not show it")
    part = found.box if discreet or not (whole or box) else None if whole else Box.parse(box)
    return pictures.shown(file, found.photo.page, part, size, style)


@router.patch("/tattoos/{tattoo}", status_code=204)
def correct(tattoo: Number, body: TattooChange, gallery: Examiner) -> None:
    gallery.correct(tattoo, **body.model_dump(exclude_none=True))


@router.put("/tattoos/{tattoo}/caption", status_code=204)
def correct_caption(tattoo: Number, body: Caption, gallery: Examiner) -> None:
    gallery.correct_caption(tattoo, body.text, body.prompt)


@router.post("/tattoos/{tattoo}/boxes", status_code=201)
def add_box(tattoo: Number, body: NewBox, gallery: Examiner) -> dict[str, int]:
    """Mark another tattoo in this one's photo."""
    return {"tattoo": gallery.add_box(tattoo, body.box)}


@router.delete("/tattoos/{tattoo}", status_code=204)
def remove_box(tattoo: Number, gallery: Examiner) -> None:
    """Remove a box that is no tattoo. The photo is kept."""
    gallery.remove_box(tattoo)


@router.get("/inbox")
def inbox(gallery: Viewer, limit: Limit = 100) -> list[dict[str, Any]]:
    return gallery.inbox(limit)


@router.delete("/inbox/{lead}", status_code=204)
def set_aside(lead: Number, gallery: Examiner) -> None:
    gallery.set_aside(lead)
