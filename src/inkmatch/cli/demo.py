"""`inkmatch demo`."""

import shlex
import sys
from pathlib import Path
from typing import Annotated

import typer

from inkmatch.cli import console
from inkmatch.cli.console import show
from inkmatch.cli.searching import show_result
from inkmatch.errors import UsageError

app = typer.Typer()


@app.command()
def demo(folder: Annotated[Path, typer.Argument(metavar="[FOLDER]")] = Path("inkmatch-demo")) -> None:
    """Enrol synthetic tattoos, search with an altered photo of one, and draw the match."""
    from inkmatch.ink import rendering
    from inkmatch.intake.photo import PhotoFile
    from inkmatch.report import pictures
    from inkmatch.synthetic import demo as material

    if folder.exists() and any(folder.iterdir()) and not (folder / "photos" / "dragon.jpg").exists():
        raise UsageError(f"{folder} holds other files; name a new folder")
    manifest, probe = material.write(folder)
    with console.opened(str(folder / "gallery"), create=True) as gallery:
        with console.progress() as progress:
            gallery.reindex(progress=progress)
            gallery.enroll(manifest, progress=progress)
        result = gallery.search(probe, case="demo", top=5)
        best = result.candidates[0]
        assert best.box and best.probe_box
        pair = (
            (PhotoFile.read(probe).picture(), best.probe_box),
            (gallery.photo(best.tattoo)[1].picture(), best.box),
        )
    drawn = pictures.match(*pair, best.matches, best.alignment, ("Probe (synthetic)", "Candidate 1 (synthetic)"))
    (folder / "match.png").write_bytes(rendering.encoded(drawn, "PNG"))
    show(f"These tattoos are synthetic. Searching with {probe}, a turned and darker photo of the dragon:")
    show_result(result)
    show(f"The match is drawn in {folder / 'match.png'}. To open the workbench on this gallery:")
    show(
        shlex.join(
            [
                sys.argv[0] if Path(sys.argv[0]).stem == "inkmatch" else "inkmatch",
                "serve",
                str(folder / "gallery"),
            ]
        )
    )
