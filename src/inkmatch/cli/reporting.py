"""`inkmatch report`."""

from pathlib import Path
from typing import Annotated

import typer

from inkmatch.cli import console
from inkmatch.cli.console import GalleryArgument, show
from inkmatch.errors import UsageError
from inkmatch.messages import Language, Message

app = typer.Typer()


@app.command()
def report(
    gallery: GalleryArgument,
    search: Annotated[
        int | None, typer.Argument(metavar="[SEARCH]", max=2**31 - 1, help="A saved search's number, from `cases`.")
    ] = None,
    pair: Annotated[
        tuple[str, str] | None, typer.Option(metavar="A B", help="Report on two subjects, and name no other.")
    ] = None,
    case: Annotated[
        str | None, typer.Option(metavar="REF", help="With --pair. By default, the cases in which it came up.")
    ] = None,
    language: Annotated[Language | None, typer.Option(help="English or Spanish.")] = None,
    out: Annotated[Path, typer.Option(metavar="FILE")] = Path("report.pdf"),
) -> None:
    """Write the PDF report of a saved search, or of one pair of subjects."""
    if (search is None) == (pair is None):
        raise UsageError(Message("report-give-one"))
    if case and not pair:
        raise UsageError(Message("report-case-with-pair"))
    from inkmatch.report import output, pdf
    from inkmatch.report import pair as pair_report

    language = language or console.language()
    with console.opened(gallery) as opened, output.replacing(out) as file:
        if pair:
            file.write(pair_report.report(opened, *pair, language=language, case=case))
        elif search is not None:
            file.write(pdf.report(opened, search, language))
    show(Message("report-written", path=str(out)))
