"""Routes that start, watch and cancel enrolments, batches and cross-matches."""

import io
import shutil
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated, Any

from fastapi import APIRouter, Form, Request, Response, UploadFile
from pydantic import BaseModel

from inkmatch.errors import NotFoundError, UsageError
from inkmatch.gallery.crossmatching import Pair
from inkmatch.gallery.gallery import Gallery
from inkmatch.intake import probes, table
from inkmatch.records import Refusal
from inkmatch.report import listings
from inkmatch.search.results import SearchResult
from inkmatch.store.files import private_file
from inkmatch.web.access import Examiner, file_name
from inkmatch.web.jobs import Job

router = APIRouter(prefix="/jobs", tags=["jobs"])
XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_MULTIPART = Form(media_type="multipart/form-data")


class Enrol(BaseModel):
    """Photos, tables and transactions. A table's photos are uploaded with it, and found by file name."""

    file: list[UploadFile]
    collection: str = ""
    subject: str = ""
    cropped: bool = False
    faces: bool = False


class Batch(BaseModel):
    """Photos, or one table of probes with the files that it names."""

    file: list[UploadFile]
    case: str = ""
    collection: str = ""
    cropped: bool = False


class Crossmatch(BaseModel):
    probes: str
    against: str
    new: bool = False


def _start(
    request: Request,
    gallery: Gallery,
    kind: str,
    uploads: Sequence[UploadFile],
    work: Callable[[Job, Path, list[Path]], None],
) -> dict[str, Any]:
    """`work` gets the folder of the uploads, and the tables among them."""
    with ExitStack() as held:
        folder, tables = held.enter_context(gallery.scratch()), []
        for upload in uploads:
            if (path := folder / file_name(upload)).exists():
                raise UsageError(f"two files are called {path.name}; upload them one after the other")
            with private_file(path, "wb") as file:
                shutil.copyfileobj(upload.file, file)
            tables += [path] * (path.suffix.lower() in table.SUFFIXES)

        def run(job: Job) -> None:
            work(job, folder, tables)
            job.refused = [
                Refusal(each.source.replace(f"{folder}/", ""), each.cause.replace(f"{folder}/", ""))
                for each in job.refused
            ]

        job = Job(kind, request.state.account.name, gallery.audit_head()[0])
        request.app.state.jobs.start(job, run, held.pop_all())
    return job.shown()


@router.post("/enrol", status_code=202)
def enrol(form: Annotated[Enrol, _MULTIPART], gallery: Examiner, request: Request) -> dict[str, Any]:
    def work(job: Job, folder: Path, tables: list[Path]) -> None:
        report = gallery.enroll(
            *tables,
            folder,
            confined=True,
            progress=job.progress,
            **form.model_dump(include={"collection", "subject", "cropped", "faces"}),
        )
        poor = sum(bool(t.quality.reasons) and t.box_source != "none" for each in report.enrolled for t in each.tattoos)
        job.counts = {
            "enrolled": len(report.enrolled),
            "unchanged": report.unchanged,
            "no tattoo detected": report.undetected,
        }
        job.counts |= {
            "low quality": poor,
            "held by another subject too": len(report.clashes),
            "skipped": sum(report.skipped.values()),
        }
        job.refused = report.refused

    return _start(request, gallery, "enrolment", form.file, work)


@router.post("/batch", status_code=202)
def batch(form: Annotated[Batch, _MULTIPART], gallery: Examiner, request: Request) -> dict[str, Any]:
    def work(job: Job, folder: Path, tables: list[Path]) -> None:
        items = [item for source in tables or [folder] for item in probes.read(source, form.cropped, confined=True)]
        outcomes: list[tuple[str, SearchResult | Exception]] = []
        try:
            for name, outcome in gallery.batch(items, job.progress, case=form.case, collection=form.collection):
                outcomes.append((name, outcome))
                job.refused += [Refusal(name, str(outcome))] * isinstance(outcome, Exception)
        finally:  # A cancelled batch keeps what is done.
            listings.write_batch(file := io.BytesIO(), ".xlsx", outcomes)
            job.workbook, job.counts = file.getvalue(), {"searched": len(outcomes) - len(job.refused)}

    return _start(request, gallery, "batch", form.file, work)


@router.post("/crossmatch", status_code=202)
def crossmatch(body: Crossmatch, gallery: Examiner, request: Request) -> dict[str, Any]:
    def work(job: Job, *_: object) -> None:
        def deliver(pairs: list[Pair]) -> None:
            listings.write_pairs(file := io.BytesIO(), ".xlsx", pairs, gallery)
            job.workbook = file.getvalue()
            job.counts = {
                "pairs": len(pairs),
                "strong": sum(pair.candidate.strength == "strong" for pair in pairs),
            }

        gallery.crossmatch(body.probes, body.against, new=body.new, deliver=deliver, progress=job.progress)

    return _start(request, gallery, "cross-match", (), work)


@router.get("")
def jobs(gallery: Examiner, request: Request) -> list[dict[str, Any]]:
    return [job.shown() for job in request.app.state.jobs.all(gallery)]


@router.delete("/{job}", status_code=204)
def cancel(job: str, gallery: Examiner, request: Request) -> None:
    """What the job has finished is kept."""
    request.app.state.jobs.one(gallery, job).cancel.set()


@router.get("/{job}/workbook", response_class=Response, responses={200: {"content": {XLSX: {}}}})
def workbook(job: str, gallery: Examiner, request: Request) -> Response:
    found: Job = request.app.state.jobs.one(gallery, job)
    if not (data := found.workbook):
        raise NotFoundError("this job has no workbook, or it was withdrawn after an erasure")
    gallery.log_export(f"{found.kind} workbook")
    return Response(data, media_type=XLSX, headers={"Content-Disposition": f'attachment; filename="{found.kind}.xlsx"'})
