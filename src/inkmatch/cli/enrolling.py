"""Commands that put records in."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from inkmatch.cli import console
from inkmatch.cli.console import AsJson, Cropped, GalleryArgument, Map, NoLettering, say, show
from inkmatch.text import assignments

if TYPE_CHECKING:
    from inkmatch.gallery.enrolment import Plan
    from inkmatch.gallery.recording import Enrolment

app = typer.Typer()


def _show_plan(plan: "Plan") -> None:
    for table, columns in plan.columns.items():
        show(f"{table}: {', '.join(f'{header} -> {name}' for header, name in columns.items())}")
    console.show_table(
        ["Subject", "Photos", "Rows without a photo"],
        ([name, *n.values()] for name, n in plan.subjects.items()),
    )
    for what, names in (
        ("No photos", plan.rows_without_photos),
        ("Photos, but no row", plan.photos_without_rows),
    ):
        if names:
            show(f"{what}: {', '.join(names)}")


def _warn(report: "Enrolment") -> None:
    for each in report.enrolled:
        for tattoo in each.tattoos:
            if tattoo.box_source != "none" and tattoo.quality.reasons:
                reasons = ", ".join(tattoo.quality.reasons)
                say(f"Low quality ({tattoo.quality.score:.2f}, {reasons}): {each.photo} box {tattoo.box}")
    for clash in report.clashes:
        say(f"Clash: {clash.photo} of {clash.subject} is the same file as one of {clash.also_held_by}; both keep it")
    if report.undetected:
        say(f"No tattoo was detected in {report.undetected} kept photos; see `inkmatch list --undetected`")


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
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Show how the sources would be read; write nothing.")
    ] = False,
    ray: console.Ray = None,
    device: console.Device = "cpu",
    as_json: AsJson = False,
) -> None:
    """Add photos and records to a gallery, which is created if absent. A rerun carries on."""
    from inkmatch.gallery.gallery import Gallery

    options: dict[str, Any] = {
        "subject_from_folder": subject_from_folder,
        "collection": collection,
        "faces": faces,
    }
    options |= {"subject": subject, "subject_field": subject_field, "map": assignments(mapping)}
    outcome: Plan | Enrolment
    if dry_run:
        outcome = Gallery.plan(gallery, source, **options)
        if not as_json:
            _show_plan(outcome)
    else:
        with console.opened(gallery, create=True) as opened, console.progress() as progress:
            outcome = opened.enroll(
                source, cropped=cropped, lettering=not no_lettering, ray=ray, progress=progress, **options
            )
        _warn(outcome)
        if not as_json:
            show(f"Enrolled {len(outcome.enrolled)}, unchanged {outcome.unchanged}, refused {len(outcome.refused)}")
    for kind, count in outcome.skipped.items():
        say(f"Skipped {count} {kind} records")
    for refusal in outcome.refused:
        say(f"Refused {refusal.source}: {refusal.cause}")
    if as_json:
        console.show_json(outcome.to_dict())
    raise typer.Exit(1 if outcome.refused else 0)


@app.command()
def template(file: Annotated[Path, typer.Argument(metavar="FILE")] = Path("manifest.xlsx")) -> None:
    """Write a blank manifest workbook, with the body regions as a drop-down."""
    from inkmatch.errors import UsageError
    from inkmatch.report import output, sheets

    if file.exists() or file.suffix.lower() != ".xlsx":
        raise UsageError(f"{file} must be a new file that ends in .xlsx")
    with output.replacing(file) as opened:
        sheets.write_template(opened)
    show(f"Wrote {file}")
