"""`inkmatch calibrate`."""

from pathlib import Path
from typing import Annotated

import typer

from inkmatch.cli import console
from inkmatch.cli.console import GalleryArgument, say, show
from inkmatch.messages import Message

app = typer.Typer()


@app.command()
def calibrate(
    gallery: GalleryArgument,
    plot: Annotated[Path, typer.Option(metavar="PICTURE", help="Misses against false alarms, as PNG.")] = Path(
        "calibration.png"
    ),
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Keep the present thresholds.")] = False,
) -> None:
    """Refit the thresholds for photos and for words. Each person must be one subject of a collection."""
    from inkmatch.report import output, plots
    from inkmatch.search.strength import POSSIBLE_RATE, STRONG_RATE

    with console.opened(gallery) as opened, console.progress() as progress:
        found = opened.calibrate(apply=not dry_run, progress=progress)
    for kind, each in found.words.items():
        level = round(each.thresholds.at(POSSIBLE_RATE, each.tattoos), 1)
        show(Message("search-calibrated-words", kind=kind, level=level, tattoos=each.tattoos, searches=each.searches))
    if not found.thresholds:
        return
    marks = {}
    for name, rate in (("strong", STRONG_RATE), ("possible", POSSIBLE_RATE)):
        level = round(found.thresholds.at(rate, found.tattoos), 1)
        alarms, missed = sum(score >= level for score in found.wrong), sum(score < level for score in found.right)
        marks[f"{name}: {level} points"] = [(alarms / len(found.wrong), missed / max(1, len(found.right)))]
        counts = {"alarms": alarms, "wrong": len(found.wrong), "missed": missed, "right": len(found.right)}
        show(
            Message(
                "search-calibrated-photos", strength=Message("command-strength", strength=name), level=level, **counts
            )
        )
    for first, second in found.suspects:
        show(Message("search-suspects", first=first, second=second))
    if not found.right:
        say(Message("search-no-plot"))
        return
    curves = {"any threshold": plots.misses(found.right, found.wrong), **marks}
    with output.replacing(plot) as file:
        file.write(plots.errors("Calibration", curves).png())
    show(Message("search-wrote", path=str(plot)))
