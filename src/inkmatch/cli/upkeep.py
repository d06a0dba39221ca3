"""Commands that keep a gallery sound: audit, erase, verify, back up, reindex, calibrate."""

from pathlib import Path
from typing import Annotated

import typer

from inkmatch.cli import console
from inkmatch.cli.console import AsJson, GalleryArgument, NoLettering, say, show
from inkmatch.errors import UsageError

app = typer.Typer()
Only = Annotated[str | None, typer.Option(help="Only the entries that match.")]
Time = Annotated[str | None, typer.Option(metavar="YYYY-MM-DD", help="Inclusive, in UTC.")]
File = Annotated[Path, typer.Argument(metavar="FILE")]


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
def verify(
    gallery: GalleryArgument,
    repair: Annotated[bool, typer.Option("--repair", help="First rebuild the index and any missing features.")] = False,
) -> None:
    """Check that records, photos, index and audit log agree, and name each fault."""
    with console.opened(gallery) as opened, console.progress() as progress:
        faults = opened.verify(repair=repair, progress=progress)
    for line in faults or ["Records, photos, index and audit log agree"]:
        show(line)
    raise typer.Exit(1 if faults else 0)


@app.command()
def backup(gallery: GalleryArgument, file: File) -> None:
    """Write a consistent backup, also while the gallery is in use."""
    with console.opened(gallery) as opened, console.progress() as progress:
        opened.backup(file, progress)
    show(f"Wrote {file}")


@app.command()
def restore(file: File, gallery: GalleryArgument) -> None:
    """Restore a backup. Over its own gallery, the audit log is kept and later erasures are applied again."""
    from inkmatch.gallery.gallery import Gallery

    with console.progress() as progress:
        dropped = Gallery.restore(file, gallery, progress)
    if dropped:
        say(f"{dropped} subjects were enrolled after this backup and are gone; enrol them again")
    show("Restored")


@app.command()
def copy(
    gallery: GalleryArgument,
    target: Annotated[str, typer.Argument(metavar="TARGET", help="A new folder, or the URL of an empty database.")],
) -> None:
    """Copy a gallery, with its audit log and accounts, between folders and PostgreSQL."""
    with console.opened(gallery) as opened, console.progress() as progress:
        opened.copy(target, progress)
    show("Copied. The two are separate from now on: an erasure in one does not reach the other")


@app.command()
def reindex(
    gallery: GalleryArgument, no_lettering: NoLettering = False, ray: console.Ray = None, device: console.Device = "cpu"
) -> None:
    """Compute the features that the models in place lack. The old ones serve until the new are complete."""
    with console.opened(gallery) as opened, console.progress() as progress:
        show(f"Described {opened.reindex(lettering=not no_lettering, ray=ray, progress=progress)} tattoos anew")


@app.command()
def calibrate(
    gallery: GalleryArgument,
    plot: Annotated[Path, typer.Option(metavar="PICTURE", help="Misses against false alarms, as PNG.")] = Path(
        "calibration.png"
    ),
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Keep the present thresholds.")] = False,
) -> None:
    """Refit the strength thresholds on a gallery in which each person is one subject."""
    from inkmatch.evaluation import metrics
    from inkmatch.report import output, plots
    from inkmatch.search.strength import POSSIBLE_RATE, STRONG_RATE

    with console.opened(gallery) as opened, console.progress() as progress:
        found = opened.calibrate(apply=not dry_run, progress=progress)
    levels = {
        name: found.thresholds.at(rate, found.tattoos)
        for name, rate in (("strong", STRONG_RATE), ("possible", POSSIBLE_RATE))
    }
    marks = {}
    for name, level in levels.items():
        alarms, missed = (
            sum(score >= level for score in found.wrong),
            sum(score < level for score in found.right),
        )
        marks[f"{name}: {level:.1f} points"] = [(alarms / len(found.wrong), missed / max(1, len(found.right)))]
        show(
            f"{name} from {level:.1f} points: {alarms} of {len(found.wrong)} searches without a mate reach it; "
            f"{missed} of {len(found.right)} mates do not"
        )
    for first, second in found.suspects:
        show(f"Check whether these are one person or one design: {first}, {second}")
    if found.right:
        with output.replacing(plot) as file:
            file.write(
                plots.errors("Calibration", {"any threshold": metrics.misses(found.right, found.wrong), **marks}).png()
            )
        show(f"Wrote {plot}")
    else:
        say("No subject has two photos, so misses cannot be plotted")
