"""Routes that start, watch and cancel enrolments, batches and cross-matches."""

import io
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any

from fastapi import Request, Response, UploadFile
from pydantic import BaseModel

from inkmatch.errors import InkmatchError
from inkmatch.gallery.crossmatching import Pair
from inkmatch.gallery.gallery import Gallery
from inkmatch.gallery.jobs import Job
from inkmatch.gallery.outcome import Enrolment
from inkmatch.intake import probes, table
from inkmatch.records import Refusal
from inkmatch.report import listings
from inkmatch.search.results import SearchResult
from inkmatch.web import outcomes
from inkmatch.web.access import MULTIPART, Examiner, attachment, gives, write_uploads
from inkmatch.web.import_routes import Upload
from inkmatch.web.jobs import Work
from inkmatch.web.wording import reader, routes

router = routes("jobs", prefix="/jobs")
XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


class Batch(BaseModel):
    """Photos, or one table of probes with the files that it names."""

    file: list[UploadFile]
    case: str = ""
    collection: str = ""
    cropped: bool = False


class Collections(BaseModel):
    probes: str
    against: str


class Crossmatch(Collections):
    new: bool = False


@dataclass(frozen=True)
class ShownJob(Job):
    lines: outcomes.OutcomeLines = field(default_factory=outcomes.OutcomeLines)  # type: ignore[assignment]
    refused: list[Refusal] = field(default_factory=list)


def _shown(job: Job) -> ShownJob:
    return ShownJob(
        **vars(job), refused=[Refusal(each["source"], each["cause"]) for each in job.lines.get("refused", ())]
    )


def _start(
    request: Request, gallery: Gallery, kind: str, run: Callable[[Work, Path], None], uploads: Sequence[UploadFile] = ()
) -> ShownJob:
    """`run` gets the folder of the uploads."""
    with ExitStack() as held:
        write_uploads(uploads, folder := held.enter_context(gallery.scratch()))
        return _shown(
            gallery.jobs.one(request.app.state.jobs.start(gallery, kind, lambda work: run(work, folder), held))
        )


@router.post("/enrol", status_code=202)
def enrol(form: Annotated[Upload, MULTIPART], gallery: Examiner, request: Request) -> ShownJob:
    report, options = Enrolment(), form.reading()

    def run(work: Work, folder: Path) -> None:
        work.counts, work.lines = lambda: outcomes.counts(report), lambda: outcomes.lines(report)
        gallery.enroll(
            folder,
            cropped=form.cropped,
            register=form.register_name,
            add=form.add,
            report=report,
            progress=work.progress,
            **options,
        )

    return _start(request, gallery, "enrolment", run, form.file)


@router.post("/batch", status_code=202)
def batch(form: Annotated[Batch, MULTIPART], gallery: Examiner, request: Request) -> ShownJob:
    found: list[tuple[str, SearchResult | InkmatchError]] = []
    refused: list[dict[str, Any]] = []
    warnings: list[Refusal] = []
    language = reader.get().language

    def run(work: Work, folder: Path) -> None:
        work.counts = lambda: {
            "searched": len(found) - len(refused),
            "refused": len(refused),
            "warnings": len(warnings),
        }
        work.lines = lambda: {"refused": refused, "warnings": [vars(each) for each in warnings]}
        tables = sorted(path for path in folder.rglob("*") if path.suffix.lower() in table.SUFFIXES)
        items = [
            item
            for source in tables or [folder]
            for item in probes.read(source, form.cropped, confined=True, warn=warnings.append)
        ]
        try:
            for name, outcome in gallery.batch(items, work.progress, case=form.case, collection=form.collection):
                found.append((name, outcome))
                if isinstance(outcome, InkmatchError):
                    refused.append({"source": name, "cause": getattr(outcome, "cause", outcome.message)})
        finally:  # A cancelled batch keeps what is done.
            listings.write_batch(file := io.BytesIO(), ".xlsx", found, language)
            results = (outcome for _, outcome in found if isinstance(outcome, SearchResult))
            work.row.keep_workbook(file.getvalue(), (each.subject for result in results for each in result.candidates))

    return _start(request, gallery, "batch", run, form.file)


@router.post("/crossmatch", status_code=202)
def crossmatch(body: Crossmatch, gallery: Examiner, request: Request) -> ShownJob:
    language = reader.get().language

    def run(work: Work, _: Path) -> None:
        def deliver(pairs: list[Pair]) -> None:
            listings.write_pairs(file := io.BytesIO(), ".xlsx", pairs, gallery, language)
            work.row.keep_workbook(
                file.getvalue(), (each.subject for pair in pairs for each in (pair.probe, pair.match))
            )
            strengths = [pair.candidate.strength for pair in pairs]
            work.counts = lambda: {
                "pairs": len(pairs),
                **{name: strengths.count(name) for name in ("strong", "possible")},
            }

        gallery.crossmatch(body.probes, body.against, new=body.new, deliver=deliver, progress=work.progress)

    return _start(request, gallery, "cross-match", run)


@router.post("/watch", status_code=202)
def watch(body: Collections, gallery: Examiner, request: Request) -> ShownJob:
    """Cross-match two collections now, and from now on whatever is enrolled or corrected in either."""
    return _start(
        request, gallery, "watch", lambda work, _: gallery.watch(body.probes, body.against, progress=work.progress)
    )


@router.get("")
def jobs(gallery: Examiner, lines: bool = True) -> list[ShownJob]:
    """The caller's own, or an administrator's view of all; the newest first. Without `lines`, their lists are empty."""
    return [_shown(job) for job in gallery.jobs.listing(lines=lines)]


@router.get("/{job}")
def one_job(job: str, gallery: Examiner) -> ShownJob:
    return _shown(gallery.jobs.one(job))


@router.delete("/{job}", status_code=204)
def cancel(job: str, gallery: Examiner) -> None:
    """What the job has finished is kept."""
    gallery.jobs.cancel(job)


@router.get("/{job}/workbook", **gives(XLSX))
def workbook(job: str, gallery: Examiner) -> Response:
    return attachment(gallery.jobs.workbook(job), XLSX, f"{gallery.jobs.one(job).kind}.xlsx")


@router.get("/{job}/refused", **gives(outcomes.CSV))
def refused_rows(job: str, gallery: Examiner) -> Response:
    lines = gallery.jobs.one(job).lines.get("refused", [])
    gallery.log_export("refused rows")
    return outcomes.refused_table(lines)
