"""`inkmatch demo`."""

import shlex
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from inkmatch.cli import console
from inkmatch.cli.console import show
from inkmatch.cli.searching import show_result
from inkmatch.errors import UsageError
from inkmatch.messages import Message

if TYPE_CHECKING:
    from inkmatch.gallery.gallery import Gallery

app = typer.Typer()


def _search_by_photo(gallery: "Gallery", folder: Path, manifest: Path, probe: Path) -> None:
    from inkmatch.ink import rendering
    from inkmatch.intake.photo import PhotoFile
    from inkmatch.report import pictures

    with console.progress() as progress:
        gallery.reindex(progress=progress)
        gallery.enroll(manifest, progress=progress)
    result = gallery.search(probe, collection="default", case="demo", top=5)
    best = result.candidates[0]
    assert best.box and best.probe_box
    pair = (PhotoFile.read(probe).picture(), best.probe_box), (gallery.photo(best.tattoo)[1].picture(), best.box)
    first, second = (console.worded(Message(f"search-demo-{side}")) for side in ("probe", "candidate"))
    drawn = pictures.match(*pair, best.matches, best.alignment, (first, second))
    (folder / "match.png").write_bytes(rendering.encoded(drawn, "PNG"))
    show(Message("search-demo-photo", path=str(probe)))
    show_result(result)
    show(Message("search-demo-drawn", path=str(folder / "match.png")))


def _match_registers(gallery: "Gallery", folder: Path) -> None:
    from inkmatch.report import listings, output
    from inkmatch.synthetic import registers

    for collection, path in registers.write(folder).items():
        gallery.enroll(path, collection=collection)
    pairs = gallery.crossmatch("missing", "unidentified")
    with output.replacing(folder / "leads.xlsx") as file:
        listings.write_pairs(file, ".xlsx", pairs, gallery, console.language())
    show("")
    show(Message("search-demo-registers", path=str(folder / "leads.xlsx")))
    for pair in (pair for pair in pairs if pair.candidate.strength != "weak"):
        found = pair.candidate
        show(Message("search-demo-lead", probe=pair.probe.subject, subject=found.subject, points=round(found.score, 1)))
        for line in listings.reasons(found, console.language())[0].splitlines():
            show(f"     {line}")


@app.command()
def demo(folder: Annotated[Path, typer.Argument(metavar="[FOLDER]")] = Path("inkmatch-demo")) -> None:
    """Search synthetic tattoos with an altered photo of one, and cross-match two invented registers."""
    from inkmatch.synthetic import demo as material

    if folder.exists() and any(folder.iterdir()) and not (folder / "photos" / "dragon.jpg").exists():
        raise UsageError(Message("search-demo-folder", path=str(folder)))
    manifest, probe = material.write(folder)
    with console.opened(str(folder / "gallery"), create=True) as gallery:
        _search_by_photo(gallery, folder, manifest, probe)
        _match_registers(gallery, folder)
    show("")
    show(Message("search-demo-serve"))
    program = sys.argv[0] if Path(sys.argv[0]).stem == "inkmatch" else "inkmatch"
    show(shlex.join([program, "serve", str(folder / "gallery")]))
