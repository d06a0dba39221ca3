"""Commands that list, show and export records."""

from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Literal

import typer

from inkmatch.cli import console
from inkmatch.cli.console import AsJson, Collection, GalleryArgument, Where, show
from inkmatch.messages import Message
from inkmatch.text import assignments

app = typer.Typer()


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
                Message("command-state", state=s.status),
                *([t.id, t.photo and t.photo.name, t.box_source, t.notes.location] if t else [""] * 4),
            ]
            for s in subjects
            for t in s.tattoos or (None,)
            if not undetected or (t and t.box_source == "none")
        )
        console.show_table(console.header("command-list-header"), rows)


def _show_facts(facts: Mapping[str, str | None]) -> None:
    for name, value in facts.items():
        if value:
            show(f"  {console.worded(Message('command-label', name=name))}: {value}")


@app.command("show")
def show_subject(
    gallery: GalleryArgument,
    subject: Annotated[str, typer.Argument(metavar="SUBJECT")],
    as_json: AsJson = False,
) -> None:
    """Print all that is on record for a subject."""
    from inkmatch.ink import quality_wording

    with console.opened(gallery) as opened:
        found = opened.subject(subject)
    if as_json:
        console.show_json(asdict(found))
        return
    status = Message("command-state", state=found.status)
    show(Message("command-subject", name=found.name, collection=found.collection, status=status))
    _show_facts(
        {
            "reference": found.reference,
            "retain_until": found.retain_until,
            "merged": ", ".join(found.merged),
            **found.fields,
        }
    )
    for cell in found.cells:
        _show_facts({"cell": cell})
    for tattoo in found.tattoos:
        number = str(tattoo.id)
        if photo := tattoo.photo:
            box = {"box": str(tattoo.box), "source": tattoo.box_source or ""}
            show(Message("command-pictured-tattoo", number=number, name=photo.name, photo=str(photo.id), **box))
        else:
            show(Message("command-tattoo", number=number))
        facts = {
            name: getattr(tattoo.notes, name) for name in ("location", "description", "lettering", "motif", "colours")
        }
        if tattoo.quality:
            reasons = console.worded(quality_wording.reasons(tattoo.quality.reasons))
            facts["quality"] = f"{tattoo.quality.score:.2f} ({reasons})"
        for kind, reading in found.readings.get(tattoo.id, {}).items():
            facts[Message("command-reading", kind=kind, machine=int(reading["machine"]))] = reading["text"]
        _show_facts(facts)
        _show_facts(found.tattoo_fields.get(tattoo.id, {}))


@app.command()
def history(
    gallery: GalleryArgument, subject: Annotated[str, typer.Argument(metavar="SUBJECT")], as_json: AsJson = False
) -> None:
    """Print each change to a subject: old and new value, source, who and when."""
    with console.opened(gallery) as opened:
        changes = opened.history(subject)
    if as_json:
        console.show_json([each.to_dict() for each in changes])
        return
    rows = (
        [
            each.time[:19],
            each.author,
            Message("command-source", source=each.source),
            each.tattoo,
            Message("command-label", name=each.what),
            each.old,
            each.new,
        ]
        for each in changes
    )
    console.show_table(console.header("command-history-header"), rows)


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
        write = records.write_table if kind == "table" else records.write_transactions
        written = write(subjects, opened.photo, folder)
    show(Message("command-exported", count=written.subjects, folder=str(folder)))
    for warning in written.warnings:
        console.say(Message("command-warning", source=warning.source, cause=warning.cause))
    for refusal in written.refused:
        console.say(Message("command-refused", source=refusal.source, cause=refusal.cause))
    raise typer.Exit(1 if written.refused else 0)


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
        console.show_table(
            console.header("command-cases-header"),
            ([row[key] for key in ("id", "case", "time", "actor", "retain_until")] for row in rows),
        )
