"""Commands that search, compare and detect."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from inkmatch.cli import console
from inkmatch.cli.console import AsJson, Collection, Cropped, GalleryArgument, Map, Method, Where, say, show
from inkmatch.errors import InkmatchError, InputError, UsageError
from inkmatch.messages import Message
from inkmatch.text import assignments

if TYPE_CHECKING:
    from inkmatch.gallery.crossmatching import Pair
    from inkmatch.records import Refusal
    from inkmatch.search.results import Candidate, SearchResult

app = typer.Typer()
EXPLAINED = 5
"""The candidates whose words are explained beneath the table."""
Top = Annotated[int, typer.Option(metavar="N", help="How many subjects to list.")]
Case = Annotated[str | None, typer.Option(metavar="REF", help="Save the search under this case.")]
Out = Annotated[Path, typer.Option(metavar="FILE", help="A .jsonl, .csv or .xlsx file.")]


def _warn(warning: "Refusal") -> None:
    say(Message("gallery-input", source=warning.source, cause=warning.cause))


def _standing(found: "Candidate") -> str:
    """Its strength, and whether its record is closed or the pair is decided."""
    states = [found.status] if found.status != "open" else []
    if found.decision:
        states.append(found.decision["state"])
    said = [
        Message("command-strength", strength=found.strength),
        *(Message("command-state", state=each) for each in states),
    ]
    return ", ".join(map(console.worded, said))


def show_result(result: "SearchResult") -> None:
    from inkmatch.ink import quality_wording
    from inkmatch.report import listings

    language = console.language()
    for tattoo in result.probe_tattoos:
        quality = {"quality": f"{tattoo.quality.score:.2f}", "reasons": quality_wording.reasons(tattoo.quality.reasons)}
        show(Message("search-probe-photo", number=tattoo.photo + 1, box=str(tattoo.box), **quality))
    rows = [listings.candidate_cells(found, language) for found in result.candidates]
    for cells, found in zip(rows, result.candidates, strict=True):
        cells[5] = _standing(found)
    console.show_table(console.header("search-header"), rows)
    for found in result.candidates[:EXPLAINED]:
        if lines := "\n".join(filter(None, listings.reasons(found, language))).splitlines():
            show(f"{found.rank}. {found.subject}")
            for line in lines:
                show(f"     {line}")
    for note in (Message("search-searched", count=result.tattoos_searched), *result.notes):
        show(note)
    for kind, count in result.unread.items():
        if count:
            show(Message("search-unread", kind=kind, count=count))
    if result.search:
        show(Message("search-saved", number=str(result.search)))


@app.command()
def search(
    gallery: GalleryArgument,
    photo: Annotated[
        list[Path] | None, typer.Option(metavar="FILE", help="Repeat it for several photos of one tattoo.")
    ] = None,
    box: Annotated[str | None, typer.Option(metavar="X1,Y1,X2,Y2", help="The tattoo in a single photo.")] = None,
    cropped: Cropped = False,
    sketch: Annotated[Path | None, typer.Option(metavar="FILE", help="A drawing of the tattoo.")] = None,
    text: Annotated[str | None, typer.Option(help="One or more tattoos, in English or Spanish.")] = None,
    lettering: Annotated[str | None, typer.Option(help="What the tattoo says.")] = None,
    face_sketch: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Searched among photos enrolled with --faces.")
    ] = None,
    location: Annotated[
        list[str] | None, typer.Option(metavar="REGION", help="Where on the body; may be repeated.")
    ] = None,
    sex: Annotated[str | None, typer.Option(help="The person's. Another sex costs points, and bars no one.")] = None,
    age: Annotated[str | None, typer.Option(metavar="YEARS", help="A number, or a range such as 25-35.")] = None,
    last_seen: Annotated[
        str | None, typer.Option("--last-seen", "--date", metavar="DATE", help="Of a missing person.")
    ] = None,
    found: Annotated[str | None, typer.Option(metavar="DATE", help="When a body was found.")] = None,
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
    for _, probe in probes.read(tattoos, cropped, warn=_warn) if tattoos else ():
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
            sex=sex,
            age=age,
            last_seen=last_seen,
            found=found,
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
    encoding: Annotated[
        str | None, typer.Option(metavar="NAME", help="Of a CSV file, such as cp850 or mac_roman.")
    ] = None,
    case: Case = None,
    method: Method = "default",
    top: Top = 20,
    device: console.Device = "cpu",
) -> None:
    """Search with many probes. If it is stopped, the file holds the searches that were done."""
    from inkmatch.intake import probes
    from inkmatch.report import listings, output

    suffix = listings.kind(out)
    items = list(probes.read(source, cropped, assignments(mapping), encoding=encoding, warn=_warn))
    if out.exists() and out.samefile(source):
        raise UsageError(Message("search-out-is-source"))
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
                            say(Message("search-refused", name=name, cause=getattr(outcome, "message", str(outcome))))
                        yield name, outcome
                        if asked_to_stop.is_set():
                            return
                except InkmatchError as error:
                    if not done:
                        raise
                    stopped = error

        listings.write_batch(file, suffix, outcomes(), console.language())
    say(Message("search-wrote-batch", done=done, total=len(items), path=str(out)))
    if stopped:
        raise stopped
    raise typer.Exit(1 if failed or done < len(items) else 0)


@app.command()
def crossmatch(
    gallery: GalleryArgument,
    probes: Annotated[str, typer.Option(metavar="COLLECTION", help="Each of its subjects is searched for.")],
    against: Annotated[
        str, typer.Option(metavar="COLLECTION", help="The collection searched; the same finds duplicates.")
    ],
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
        raise UsageError(Message("search-no-folder", path=str(out.parent)))
    with console.opened(gallery) as opened, console.progress() as progress:

        def deliver(pairs: list["Pair"]) -> None:
            with output.replacing(out) as file:
                listings.write_pairs(file, suffix, pairs, opened, console.language())

        pairs = opened.crossmatch(probes, against, new=new, top=top, deliver=deliver, progress=progress)
    counts = {name: sum(pair.candidate.strength == name for pair in pairs) for name in ("strong", "possible")}
    show(Message("search-wrote-pairs", count=len(pairs), path=str(out), **counts))
