"""Routes that show how uploads would be read, and what enrolling them would change. Nothing is written."""

from dataclasses import dataclass
from typing import Annotated, Any

from fastapi import Request, Response, UploadFile
from pydantic import BaseModel, Field

from inkmatch.errors import InputError
from inkmatch.gallery.gallery import Gallery
from inkmatch.gallery.outcome import Plan
from inkmatch.intake import manifest, preview
from inkmatch.intake.reading import Options
from inkmatch.web import outcomes
from inkmatch.web.access import MULTIPART, Examiner, gives, parsed, write_uploads
from inkmatch.web.wording import routes

router = routes("imports", prefix="/import")
MOST_LINES = 200


class Upload(BaseModel):
    """Photos, tables, documents, zips and transactions. A table's photos are uploaded with it, and found by name."""

    file: list[UploadFile]
    collection: str = ""
    subject: str = ""
    subject_from_folder: bool = False
    cropped: bool = False
    faces: bool = False
    map: str = Field("{}", description="JSON: a table's headers, and the manifest columns that they are.")
    encoding: str = ""
    register_name: str = Field("", alias="register")
    add: bool = False

    def reading(self) -> dict[str, Any]:
        """As `Options`."""
        plain = self.model_dump(include={"collection", "subject", "subject_from_folder", "faces"})
        mapping = parsed(dict[str, str], "map", self.map)
        return {**plain, "map": mapping, "encoding": self.encoding or None, "confined": True}


@dataclass(frozen=True)
class TableColumns:
    file: str
    sheets: list[preview.Preview]


@dataclass(frozen=True)
class ColumnChoice:
    tables: list[TableColumns]
    columns: tuple[str, ...]
    """What a header may be mapped to."""


class DryRun(BaseModel):
    counts: dict[str, int]
    lines: outcomes.OutcomeLines = Field(description=f"The first {MOST_LINES} of each kind.")


@router.post("/columns")
def columns(form: Annotated[Upload, MULTIPART], gallery: Examiner, request: Request) -> ColumnChoice:
    """The headers and first rows of tables, and the column that each header is read as."""
    tables, options = [], Options(**form.reading())
    with request.app.state.turnstile.turn(), gallery.scratch() as folder:
        for path in write_uploads(form.file, folder):
            try:
                tables.append(TableColumns(path.name, preview.of(path, options)))
            except InputError as error:
                raise InputError(path.name, error.cause) from None
    return ColumnChoice(tables, manifest.COLUMNS)


def _plan(form: Upload, gallery: Gallery, request: Request) -> Plan:
    with request.app.state.turnstile.turn(), gallery.scratch() as folder:
        write_uploads(form.file, folder)
        return gallery.preview(folder, register=form.register_name, add=form.add, **form.reading())


@router.post("/plan", response_model=DryRun)
def plan(form: Annotated[Upload, MULTIPART], gallery: Examiner, request: Request) -> dict[str, Any]:
    """A dry run of `POST jobs/enrol`."""
    found = _plan(form, gallery, request)
    read = {"subjects": len(found.subjects), "photos": sum(each["photos"] for each in found.subjects.values())}
    lines = {kind: some[:MOST_LINES] for kind, some in outcomes.lines(found).items()}
    return {"counts": read | outcomes.counts(found), "lines": lines}


@router.post("/refused", **gives(outcomes.CSV))
def refused(form: Annotated[Upload, MULTIPART], gallery: Examiner, request: Request) -> Response:
    """The rows that an enrolment would refuse."""
    return outcomes.refused_table(outcomes.lines(_plan(form, gallery, request))["refused"])
