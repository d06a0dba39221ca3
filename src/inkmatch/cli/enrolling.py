"""Commands that put records in."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from inkmatch.cli import console
from inkmatch.cli.console import AsJson, Cropped, GalleryArgument, Map, NoLettering, say, show
from inkmatch.messages import Message
from inkmatch.text import assignments

if TYPE_CHECKING:
    from inkmatch.gallery.outcome import Enrolment, Outcome, Plan
    from inkmatch.records import Refusal

app = typer.Typer()
SHOWN = 20
"""The most names or changes of one kind that are printed."""


def _show_names(code: str, names: Sequence[str]) -> None:
    if names:
        show(Message(code, names=", ".join(names[:SHOWN])))
        _show_rest(names)


def _show_rest(found: Sequence[object]) -> None:
    if len(found) > SHOWN:
        show(Message("command-and-more", count=len(found) - SHOWN))


def _show_changes(outcome: "Outcome") -> None:
    """What a register does to the records that it has sent before."""
    if outcome.registers:
        counts = {"added": len(outcome.added), "changed": len({each.subject for each in outcome.changed})}
        show(
            Message(
                "command-register",
                registers=", ".join(outcome.registers),
                missing=len(outcome.no_longer_listed),
                **counts,
            )
        )
        _show_names("command-added", outcome.added)
    for each in outcome.changed[:SHOWN]:
        show(
            Message(
                "command-changed",
                subject=each.subject,
                what=Message("command-label", name=each.what),
                old=each.old,
                new=each.new,
            )
        )
    _show_rest(outcome.changed)
    _show_names("command-no-longer-listed", outcome.no_longer_listed)
    for clash in outcome.disagreements:
        texts = {name: getattr(clash, name) for name in ("subject", "register", "examiner", "author")}
        show(Message("command-disagreement", what=Message("command-label", name=clash.what), **texts))


def _show_plan(plan: "Plan") -> None:
    for table, columns in plan.columns.items():
        show(f"{table}: {', '.join(f'{header} -> {name}' for header, name in columns.items())}")
    if any(counts["photos"] for counts in plan.subjects.values()) or not plan.registers:
        console.show_table(
            console.header("command-plan-header"), ([name, *n.values()] for name, n in plan.subjects.items())
        )
        _show_names("command-no-photos", plan.rows_without_photos)
    _show_names("command-no-row", plan.photos_without_rows)


def _show_warnings(warnings: Sequence["Refusal"]) -> None:
    for each in warnings:
        say(Message("command-warning", source=each.source, cause=each.cause))


def _warn(report: "Enrolment") -> None:
    from inkmatch.ink import quality_wording

    for each in report.enrolled:
        for tattoo in each.tattoos:
            if tattoo.box_source != "none" and tattoo.quality.reasons:
                quality = {
                    "score": f"{tattoo.quality.score:.2f}",
                    "reasons": quality_wording.reasons(tattoo.quality.reasons),
                }
                say(Message("command-low-quality", photo=each.photo or "", box=str(tattoo.box), **quality))
    for clash in report.clashes:
        say(Message("command-clash", photo=clash.photo, subject=clash.subject, other=clash.also_held_by))
    if report.undetected:
        say(Message("command-undetected", count=report.undetected))


@app.command()
def enroll(
    gallery: GalleryArgument,
    source: Annotated[
        list[Path], typer.Argument(metavar="SOURCE...", help="Folders, photos, manifests, ANSI/NIST files.")
    ],
    subject_from_folder: Annotated[
        bool, typer.Option("--subject-from-folder", help="The first folder under SOURCE is the subject.")
    ] = False,
    collection: Annotated[str | None, typer.Option(metavar="NAME", help="For rows that name none.")] = None,
    subject: Annotated[str | None, typer.Option(metavar="ID", help="For photos that would each be a subject.")] = None,
    cropped: Cropped = False,
    faces: Annotated[
        bool, typer.Option("--faces", help="The photos show faces; of a transaction, take faces too.")
    ] = False,
    no_lettering: NoLettering = False,
    subject_field: Annotated[
        str | None, typer.Option(metavar="FIELD", help="The Type-2 field that names a subject.")
    ] = None,
    mapping: Map = None,
    encoding: Annotated[
        str | None, typer.Option(metavar="NAME", help="Of a CSV file, such as cp850 or mac_roman.")
    ] = None,
    register: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Which register this is, where its collection and headers do not say."),
    ] = None,
    add: Annotated[
        bool, typer.Option("--add", help="Keep what the register said before, beside what it says now.")
    ] = False,
    readmit: Annotated[
        bool, typer.Option("--readmit", help="Enrol anew any erased subjects, former ids and removed photos.")
    ] = False,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Show what would be read, added and changed; write nothing.")
    ] = False,
    ray: console.Ray = None,
    device: console.Device = "cpu",
    as_json: AsJson = False,
) -> None:
    """Add photos and records to a gallery, which is created if absent. A re-sent register updates its records."""
    from inkmatch.gallery.gallery import Gallery
    from inkmatch.gallery.outcome import Enrolment

    options: dict[str, Any] = {
        "subject_from_folder": subject_from_folder,
        "collection": collection,
        "faces": faces,
        "subject": subject,
        "subject_field": subject_field,
        "map": assignments(mapping),
        "encoding": encoding,
        "register": register,
        "add": add,
        "readmit": readmit,
    }
    outcome: Plan | Enrolment
    if dry_run:
        outcome = Gallery.plan(gallery, source, **options)
        _show_warnings(outcome.warnings)
        if not as_json:
            _show_plan(outcome)
            _show_changes(outcome)
    else:
        outcome, shown = Enrolment(), 0
        with console.opened(gallery, create=True) as opened, console.progress() as bars:

            def progress(task: str, done: int, total: int) -> None:
                """A table that was misread is worth stopping early, so warnings come as they arise."""
                nonlocal shown
                _show_warnings(outcome.warnings[shown:])
                shown = len(outcome.warnings)
                bars(task, done, total)

            opened.enroll(
                source,
                cropped=cropped,
                lettering=not no_lettering,
                ray=ray,
                progress=progress,
                report=outcome,
                **options,
            )
        _show_warnings(outcome.warnings[shown:])
        _warn(outcome)
        if not as_json:
            _show_changes(outcome)
            show(
                Message(
                    "command-enrolled",
                    enrolled=str(len(outcome.enrolled)),
                    unchanged=str(outcome.unchanged),
                    refused=str(len(outcome.refused)),
                )
            )
    for kind, count in outcome.skipped.items():
        say(Message("command-skipped", count=count, kind=kind))
    for refusal in outcome.refused:
        say(Message("command-refused", source=refusal.source, cause=refusal.cause))
    if as_json:
        console.show_json(outcome.to_dict())
    raise typer.Exit(1 if outcome.refused else 0)


@app.command()
def template(file: Annotated[Path, typer.Argument(metavar="FILE")] = Path("manifest.xlsx")) -> None:
    """Write a blank manifest workbook, with the body regions as a drop-down."""
    from inkmatch.errors import UsageError
    from inkmatch.report import output, sheets

    if file.exists() or file.suffix.lower() != ".xlsx":
        raise UsageError(Message("command-template-name", file=str(file)))
    with output.replacing(file) as opened:
        sheets.write_template(opened)
    show(Message("command-wrote", file=str(file)))
