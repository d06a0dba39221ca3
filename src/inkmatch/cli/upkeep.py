"""Commands that keep a gallery sound: audit, erase, reindex."""

from pathlib import Path
from typing import Annotated

import typer

from inkmatch.cli import console
from inkmatch.cli.console import AsJson, GalleryArgument, NoLettering, show
from inkmatch.errors import UsageError

app = typer.Typer()
Only = Annotated[str | None, typer.Option(help="Only the entries that match.")]
Time = Annotated[str | None, typer.Option(metavar="YYYY-MM-DD", help="Inclusive, in UTC.")]


@app.command()
def audit(
    gallery: GalleryArgument,
    actor: Only = None,
    action: Only = None,
    subject: Only = None,
    case: Only = None,
    since: Time = None,
    until: Time = None,
    head: Annotated[bool, typer.Option("--head", help="Print only the chain's head, to lodge elsewhere.")] = False,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the entries as CSV.")] = None,
    as_json: AsJson = False,
) -> None:
    """Print the audit log and the head of its hash chain."""
    from inkmatch.report import output, sheets

    with console.opened(gallery) as opened:
        events = (
            iter(())
            if head
            else opened.audit(actor=actor, action=action, subject=subject, case=case, since=since, until=until)
        )
        if out:
            opened.log_export("audit log")
        number, digest = opened.audit_head()
        if out:
            with output.replacing(out) as file:
                sheets.write_csv(file, sheets.AUDIT_COLUMNS, map(sheets.audit_cells, events))
        if as_json:
            console.show_json(
                {"head": {"number": number, "hash": digest}, "entries": [each.to_dict() for each in events]}
            )
            return
        for event in events:
            about = {"case": event.case, "probe": event.probe_text, "subjects": ", ".join(event.subjects)}
            show(
                "  ".join(
                    [
                        str(event.number),
                        event.time,
                        event.actor,
                        event.action,
                        *(f"{k}: {v}" for k, v in about.items() if v),
                    ]
                )
            )
    show(f"Head: entry {number}, {digest}")


@app.command()
def erase(
    gallery: GalleryArgument,
    subject: Annotated[list[str] | None, typer.Option(metavar="ID", help="May be repeated.")] = None,
    case: Annotated[
        list[str] | None, typer.Option(metavar="REF", help="A case's probes, searches and opinions.")
    ] = None,
    due: Annotated[bool, typer.Option("--due", help="List and erase what has passed its retention date.")] = False,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask.")] = False,
) -> None:
    """Erase subjects or cases from every file of the gallery. This cannot be undone."""
    if not (subject or case or due):
        raise UsageError("name a --subject or a --case, or give --due")
    with console.opened(gallery) as opened:
        subjects, cases = list(subject or ()), list(case or ())
        if due:
            found = opened.due()
            subjects, cases = subjects + found.subjects, cases + found.cases
        for kind, names in (("Subject", subjects), ("Case", cases)):
            for name in names:
                show(f"{kind} {name}")
        if not (subjects or cases):
            show("Nothing is due")
            return
        if not yes:
            typer.confirm("Erase these for good?", abort=True, err=True)
        opened.erase(subjects, case=cases)
    show("Erased. Backups, exports and printed reports lie outside the gallery and still hold what they held")


@app.command()
def reindex(
    gallery: GalleryArgument, no_lettering: NoLettering = False, ray: console.Ray = None, device: console.Device = "cpu"
) -> None:
    """Compute the features that the models in place lack. The old ones serve until the new are complete."""
    with console.opened(gallery) as opened, console.progress() as progress:
        show(f"Described {opened.reindex(lettering=not no_lettering, ray=ray, progress=progress)} tattoos anew")
