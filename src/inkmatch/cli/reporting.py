"""`inkmatch report`."""

from pathlib import Path
from typing import Annotated

import typer

from inkmatch.cli import console
from inkmatch.cli.console import GalleryArgument, show

app = typer.Typer()


@app.command()
def report(
    gallery: GalleryArgument,
    search: Annotated[
        int, typer.Argument(metavar="SEARCH", max=2**31 - 1, help="A saved search's number, from `cases`.")
    ],
    out: Annotated[Path, typer.Option(metavar="FILE")] = Path("report.pdf"),
) -> None:
    """Write the PDF report of a saved search."""
    from inkmatch.report import output, pdf

    with console.opened(gallery) as opened, output.replacing(out) as file:
        file.write(pdf.report(opened, search))
    show(f"Wrote {out}")
