"""Routes for correcting tattoos and photos."""

from dataclasses import dataclass

from pydantic import BaseModel, Field

from inkmatch.web.access import Corners, Examiner, Number, OptionalNumber
from inkmatch.web.subject_routes import OtherId, Version
from inkmatch.web.wording import routes

router = routes("records")


class TattooChange(BaseModel, extra="forbid"):
    box: Corners | None = None
    location: str | None = None
    description: str | None = None
    lettering: str | None = None
    fields: dict[str, str] | None = None
    version: Version = None


class NewBox(BaseModel):
    box: Corners


class Caption(BaseModel):
    prompt: int = Field(2, ge=1, le=3)
    text: str


@dataclass(frozen=True)
class AddedBox:
    tattoo: int


@router.patch("/tattoos/{tattoo}", status_code=204)
def correct(tattoo: Number, body: TattooChange, gallery: Examiner) -> None:
    gallery.correct(tattoo, **body.model_dump(exclude_none=True))


@router.put("/tattoos/{tattoo}/caption", status_code=204)
def correct_caption(tattoo: Number, body: Caption, gallery: Examiner) -> None:
    gallery.correct_caption(tattoo, body.text, body.prompt)


@router.post("/tattoos/{tattoo}/boxes", status_code=201)
def add_box(tattoo: Number, body: NewBox, gallery: Examiner) -> AddedBox:
    """Mark another tattoo in this one's photo."""
    return AddedBox(gallery.add_box(tattoo, body.box))


@router.delete("/tattoos/{tattoo}", status_code=204)
def remove_box(tattoo: Number, gallery: Examiner, version: OptionalNumber = None) -> None:
    """Remove a box that is no tattoo. The photo is kept."""
    gallery.remove_box(tattoo, version=version)


@router.delete("/tattoos/{tattoo}/words", status_code=204)
def withdraw(tattoo: Number, gallery: Examiner, version: OptionalNumber = None) -> None:
    """Take a tattoo that is on record in words only out of search."""
    gallery.withdraw(tattoo, version=version)


@router.post("/tattoos/{tattoo}/words/move", status_code=204)
def move_words(tattoo: Number, body: OtherId, gallery: Examiner) -> None:
    gallery.move_words(tattoo, body.id)


@router.delete("/photos/{photo}", status_code=204)
def remove_photo(photo: Number, gallery: Examiner) -> None:
    gallery.remove_photo(photo)


@router.post("/photos/{photo}/move", status_code=204)
def move_photo(photo: Number, body: OtherId, gallery: Examiner) -> None:
    gallery.move_photo(photo, body.id)
