"""Commands that search, compare and detect."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from inkmatch.cli import console
from inkmatch.cli.console import AsJson, Collection, Cropped, GalleryArgument, Map, Method, Where, say, show
from inkmatch.errors import InkmatchError, InputError, UsageError
from inkmatch.text import assignments

if TYPE_CHECKING:
    from inkmatch.gallery.crossmatching import Pair
    from inkmatch.search.results import SearchResult

app = typer.Typer()
Top = Annotated[int, typer.Option(metavar="N", help="How many subjects to list.")]
Case = Annotated[str | None, typer.Option(metavar="REF", help="Save the search under this case.")]
Out = Annotated[Path, typer.Option(metavar="FILE", help="A .jsonl, .csv or .xlsx file.")]


def show_result(result: "SearchResult") -> None:
    from inkmatch.report import sheets

    for tattoo in result.probe_tattoos:
        reasons = ", ".join(tattoo.quality.reasons) or "adequate"
        show(f"Probe photo {tattoo.photo + 1}, box {tattoo.box}: quality {tattoo.quality.score:.2f} ({reasons})")
    header = ["Rank", "Subject", "Photo", "Box", "Points", "Strength", "Evidence"]
    console.show_table(header, map(sheets.candidate_cells, result.candidates))
    for note in (f"{result.tattoos_searched:,} tattoos searched.", *result.notes):
        show(note)
    for kind, count in result.unread.items():
        if count:
            show(f"The {kind} pass has {count:,} tattoos to go.")
    if result.search:
        show(f"Saved as search {result.search}.")


@app.command()
def search(
    gallery: GalleryArgument,
    photo: Annotated[
        list[Path] | None, typer.Option(metavar="FILE", help="Repeat it for several photos of one tattoo.")
    ] = None,
    box: Annotated[str | None, typer.Option(metavar="X1,Y1,X2,Y2", help="The tattoo in a single photo.")] = None,
    cropped: Cropped = False,
    sketch: Annotated[Path | None, typer.Option(metavar="FILE", help="A drawing of the tattoo.")] = None,
    text: Annotated[str | None, typer.Option(help="A description in English or Spanish.")] = None,
    lettering: Annotated[str | None, typer.Option(help="What the tattoo says.")] = None,
    face_sketch: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Searched among photos enrolled with --faces.")
    ] = None,
    location: Annotated[
        list[str] | None, typer.Option(metavar="REGION", help="Where on the body; may be repeated.")
    ] = None,
    tattoos: Annotated[
        Path | None, typer.Option(metavar="TABLE", help="A table of probes: more tattoos of the same person.")
    ] = None,
    subject: Annotated[
        str | None,
        typer.Option(metavar="ID", help="Whom it is for: raises leads, and without evidence uses the record."),
    ] = None,
    collection: Collection = None,
    where: Where = None,
    case: Case = None,
    method: Method = "default",
    keep: Annotated[
        float | None, typer.Option(metavar="SHARE", help="For sift: the share that location keeps.")
    ] = None,
    top: Top = 20,
    device: console.Device = "cpu",
    as_json: AsJson = False,
) -> None:
    """Search with any mix of evidence."""
    from inkmatch.intake import probes

    further = []
    for _, probe in probes.read(tattoos, cropped) if tattoos else ():
        if isinstance(probe, InputError):
            raise probe
        further.append(probe)
    with console.opened(gallery) as opened:
        result = opened.search(
            photo or (),
            box=box,
            cropped=cropped,
            sketch=sketch,
            text=text,
            lettering=lettering,
            face_sketch=face_sketch,
            location=location or (),
            tattoos=further,
            subject=subject,
            collection=collection,
            where=assignments(where),
            case=case,
            method=method,
            keep=keep,
            top=top,
        )
    if as_json:
        console.show_json(result.to_dict())
    else:
        show_result(result)


@app.command()
def batch(
    gallery: GalleryArgument,
    source: Annotated[Path, typer.Argument(metavar="PROBES", help="A folder of photos or a table of probes.")],
    out: Out,
    cropped: Cropped = False,
    collection: Collection = None,
    where: Where = None,
    mapping: Map = None,
    case: Case = None,
    method: Method = "default",
    top: Top = 20,
    device: console.Device = "cpu",
) -> None:
    """Search with many probes. If it is stopped, the file holds the searches that were done."""
    from inkmatch.intake import probes
    from inkmatch.report import listings, output

    suffix, items = listings.kind(out), list(probes.read(source, cropped, assignments(mapping)))
    if out.exists() and out.samefile(source):
        raise UsageError("--out names the table of probes itself; name another file")
    done, failed = 0, 0
    stopped: BaseException | None = None
    with console.opened(gallery) as opened, console.progress() as progress, output.replacing(out) as file:

        def outcomes() -> Iterator[tuple[str, "SearchResult | Exception"]]:
            nonlocal done, failed, stopped
            options = {
                "collection": collection,
                "where": assignments(where),
                "case": case,
                "method": method,
                "top": top,
            }
            with console.stopping() as asked_to_stop:
                try:
                    for name, outcome in opened.batch(items, progress, **options):
                        done, failed = done + 1, failed + isinstance(outcome, Exception)
                        if isinstance(outcome, Exception):
                            say(f"Refused {name}: {outcome}")
                        yield name, outcome
                        if asked_to_stop.is_set():
                            return
                except InkmatchError as error:
                    if not done:
                        raise
                    stopped = error

        listings.write_batch(file, suffix, outcomes())
    say(f"Wrote {done} of {len(items)} searches to {out}")
    if stopped:
        raise stopped
    raise typer.Exit(1 if failed or done < len(items) else 0)


@app.command()
def crossmatch(
    gallery: GalleryArgument,
    probes: Annotated[str, typer.Option(metavar="COLLECTION", help="Each of its subjects is searched for.")],
    against: Annotated[str, typer.Option(metavar="COLLECTION", help="The collection that is searched.")],
    out: Out,
    new: Annotated[
        bool, typer.Option("--new", help="Only pairs with a record added or changed since the last run.")
    ] = False,
    top: Top = 5,
) -> None:
    """Compare every subject of one collection with another."""
    from inkmatch.report import listings, output

    suffix = listings.kind(out)
    if not out.parent.is_dir():
        raise UsageError(f"there is no folder {out.parent}")
    with console.opened(gallery) as opened, console.progress() as progress:

        def deliver(pairs: list["Pair"]) -> None:
            with output.replacing(out) as file:
                listings.write_pairs(file, suffix, pairs, opened)

        pairs = opened.crossmatch(probes, against, new=new, top=top, deliver=deliver, progress=progress)
    show(f"Wrote {len(pairs)} pairs to {out}; {sum(pair.candidate.strength == 'strong' for pair in pairs)} are strong")
