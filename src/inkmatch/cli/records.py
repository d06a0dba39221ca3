"""Commands that list, show, correct and export records."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Literal

import typer

from inkmatch.cli import console
from inkmatch.cli.console import AsJson, Collection, GalleryArgument, Where, show
from inkmatch.errors import UsageError
from inkmatch.text import assignments

app = typer.Typer()
Text = Annotated[str | None, typer.Option(help="Replaces the tattoo's; empty removes it.")]


@app.command()
def info(gallery: GalleryArgument, as_json: AsJson = False) -> None:
    """Count what a gallery holds."""
    with console.opened(gallery) as opened:
        counts = opened.info().to_dict()
    if as_json:
        console.show_json(counts)
        return
    for name, value in counts.items():
        show(f"{name}: {', '.join(f'{k} {v}' for k, v in value.items()) if isinstance(value, dict) else value}")


@app.command("list")
def list_subjects(
    gallery: GalleryArgument,
    collection: Collection = None,
    where: Where = None,
    undetected: Annotated[bool, typer.Option("--undetected", help="The photos that need a box.")] = False,
    as_json: AsJson = False,
) -> None:
    """List the records, a line a tattoo; with --json, a line a subject."""
    with console.opened(gallery) as opened:
        subjects = opened.subjects(collection=collection, where=assignments(where), undetected=undetected)
        if as_json:
            for subject in subjects:
                console.show_json(asdict(subject))
            return
        rows = (
            [
                s.name,
                s.collection,
                *([t.id, t.photo and t.photo.name, t.box_source, t.notes.location] if t else [""] * 4),
            ]
            for s in subjects
            for t in s.tattoos or (None,)
            if not undetected or (t and t.box_source == "none")
        )
        console.show_table(["Subject", "Collection", "Tattoo", "Photo", "Box", "Location"], rows)


@app.command("show")
def show_subject(
    gallery: GalleryArgument,
    subject: Annotated[str, typer.Argument(metavar="SUBJECT")],
    as_json: AsJson = False,
) -> None:
    """Print all that is on record for a subject."""
    with console.opened(gallery) as opened:
        found = opened.subject(subject)
    if as_json:
        console.show_json(asdict(found))
        return
    show(f"{found.name}, in {found.collection}" + (f", kept until {found.retain_until}" if found.retain_until else ""))
    for name, value in found.fields.items():
        show(f"  {name}: {value}")
    for tattoo in found.tattoos:
        show(
            f"Tattoo {tattoo.id}"
            + (f": {tattoo.photo.name}, box {tattoo.box} ({tattoo.box_source})" if tattoo.photo else "")
        )
        facts = {name: getattr(tattoo.notes, name) for name in ("location", "description", "lettering")}
        facts["quality"] = tattoo.quality and " ".join([f"{tattoo.quality.score:.2f}", *tattoo.quality.reasons])
        for kind, reading in found.readings.get(tattoo.id, {}).items():
            facts[f"{kind} ({'machine-written' if reading['machine'] else 'corrected'})"] = reading["text"]
        for name, value in (facts | found.tattoo_fields.get(tattoo.id, {})).items():
            if value:
                show(f"  {name}: {value}")


@app.command()
def correct(
    gallery: GalleryArgument,
    tattoo: Annotated[
        int | None, typer.Option(metavar="ID", max=2**31 - 1, help="A tattoo's id, from `list` or `show`.")
    ] = None,
    box: Annotated[str | None, typer.Option(metavar="X1,Y1,X2,Y2", help="Replaces the tattoo's box.")] = None,
    add_box: Annotated[
        str | None, typer.Option(metavar="X1,Y1,X2,Y2", help="Marks another tattoo in its photo.")
    ] = None,
    remove: Annotated[bool, typer.Option("--remove", help="It is no tattoo. The photo is kept.")] = False,
    location: Text = None,
    description: Text = None,
    lettering: Text = None,
    caption: Text = None,
    prompt: Annotated[int, typer.Option(min=1, max=3, help="Which caption.")] = 2,
    subject: Annotated[str | None, typer.Option(metavar="ID", help="A subject, for the three options below.")] = None,
    collection: Annotated[str | None, typer.Option(metavar="NAME", help="Moves the subject.")] = None,
    field: Annotated[
        list[str] | None, typer.Option(metavar="NAME=VALUE", help="Replaces a field; empty removes it.")
    ] = None,
    retain_until: Annotated[str | None, typer.Option(metavar="YYYY-MM-DD", help="When it is due for erasure.")] = None,
    case: Annotated[str | None, typer.Option(metavar="REF", help="A case, for --retain-until.")] = None,
) -> None:
    """Correct a tattoo, a subject or a case."""
    given = {"location": location, "description": description, "lettering": lettering}
    texts = {name: text for name, text in given.items() if text is not None}
    of_tattoo = bool(texts or box or add_box or remove or caption is not None)
    of_subject = bool(collection or field or (retain_until is not None and not case))
    asked = (of_tattoo, of_subject, bool(case) and retain_until is not None)
    if not any(asked) or asked != (tattoo is not None, subject is not None, case is not None):
        raise UsageError("name a --tattoo, --subject or --case, and what to change about it")
    with console.opened(gallery) as opened:
        if tattoo is not None:
            if texts or box:
                opened.correct(tattoo, box=box, **texts)
            if caption is not None:
                opened.correct_caption(tattoo, caption, prompt)
            if add_box:
                show(f"The new box is tattoo {opened.add_box(tattoo, add_box)}")
            if remove:
                opened.remove_box(tattoo)
        if subject is not None:
            opened.correct_subject(subject, collection=collection, retain_until=retain_until, fields=assignments(field))
        if case and retain_until is not None:
            opened.retain_case(case, retain_until)
    show("Corrected")


@app.command()
def export(
    gallery: GalleryArgument,
    folder: Annotated[Path, typer.Argument(metavar="FOLDER", help="A new or empty folder.")],
    kind: Annotated[
        Literal["table", "nist"], typer.Option("--format", help="A manifest with photos, or ANSI/NIST.")
    ] = "table",
    subject: Annotated[list[str] | None, typer.Option(metavar="ID", help="Only this subject; may be repeated.")] = None,
    collection: Collection = None,
    where: Where = None,
) -> None:
    """Write records in a form that `enroll` and other systems read."""
    from inkmatch.report import records

    with console.opened(gallery) as opened:
        subjects = opened.subjects(collection=collection, where=assignments(where), only=subject or (), export=True)
        count = (records.write_table if kind == "table" else records.write_transactions)(subjects, opened.photo, folder)
    show(f"Exported {count} subjects to {folder}")


@app.command()
def cases(
    gallery: GalleryArgument,
    case: Annotated[str | None, typer.Option(metavar="REF")] = None,
    as_json: AsJson = False,
) -> None:
    """List the saved searches, the newest first."""
    with console.opened(gallery) as opened:
        rows = opened.searches(case, limit=None)
    if as_json:
        console.show_json(rows)
    else:
        console.show_table(["Search", "Case", "Time", "By", "Kept until"], (list(row.values()) for row in rows))
