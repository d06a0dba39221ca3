"""Commands that keep a gallery sound: audit, erase, reindex."""

from itertools import takewhile
from pathlib import Path
from typing import Annotated

import typer

from inkmatch.cli import console
from inkmatch.cli.console import AsJson, GalleryArgument, NoLettering, show
from inkmatch.errors import UsageError
from inkmatch.messages import Message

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
        if out:
            opened.log_export("audit log")
        number, digest = opened.audit_head()
        wanted = {"actor": actor, "action": action, "subject": subject, "case": case, "since": since, "until": until}
        found = iter(()) if head else opened.audit(newest_first=False, beyond=0, **wanted)
        events = takewhile(lambda event: event.number <= number, found)
        if out:
            with output.replacing(out) as file:
                sheets.write_csv(file, sheets.AUDIT_COLUMNS, map(sheets.audit_cells, events))
        if as_json:
            console.show_json(
                {"head": {"number": number, "hash": digest}, "entries": [each.to_dict() for each in events]}
            )
            return
        for event in events:
            about = {
                "what": ", ".join([what] if isinstance(what := event.details.get("what", ()), str) else what),
                "account": event.account,
                "case": event.case,
                "probe": event.probe_text or event.probe,
                "subjects": ", ".join(event.subjects),
            }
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
    show(Message("command-head", number=str(number), hash=digest))


@app.command()
def erase(
    gallery: GalleryArgument,
    subject: Annotated[list[str] | None, typer.Option(metavar="ID", help="May be repeated.")] = None,
    case: Annotated[
        list[str] | None, typer.Option(metavar="REF", help="A case's probes, searches and opinions.")
    ] = None,
    probe: Annotated[
        list[int] | None, typer.Option(metavar="ENTRY", help="One search and its words, by its entry in the audit log.")
    ] = None,
    due: Annotated[bool, typer.Option("--due", help="List and erase what has passed its retention date.")] = False,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask.")] = False,
) -> None:
    """Erase subjects or cases from every file of the gallery. This cannot be undone."""
    if not (subject or case or probe or due):
        raise UsageError(Message("command-erase-what"))
    with console.opened(gallery) as opened:
        subjects, cases = list(subject or ()), list(case or ())
        if due:
            found = opened.due()
            subjects, cases = subjects + found.subjects, cases + found.cases
        for code, names in (
            ("command-erase-subject", subjects),
            ("command-erase-case", cases),
            ("command-erase-probe", probe or ()),
        ):
            for name in names:
                show(Message(code, name=str(name)))
        if not (subjects or cases or probe):
            show(Message("command-nothing-due"))
            return
        if not yes:
            typer.confirm(console.worded(Message("command-erase-confirm")), abort=True, err=True)
        opened.erase(subjects, case=cases, probe=probe or ())
    show(Message("command-erased"))


@app.command()
def reindex(
    gallery: GalleryArgument, no_lettering: NoLettering = False, ray: console.Ray = None, device: console.Device = "cpu"
) -> None:
    """Compute the features that the models in place lack, and detect again if the detector has changed."""
    with console.opened(gallery) as opened, console.progress() as progress:
        show(Message("command-reindexed", count=opened.reindex(lettering=not no_lettering, ray=ray, progress=progress)))
