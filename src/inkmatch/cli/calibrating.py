"""`inkmatch calibrate`."""

from pathlib import Path
from typing import Annotated

import typer

from inkmatch.cli import console
from inkmatch.cli.console import GalleryArgument, say, show

app = typer.Typer()


@app.command()
def calibrate(
    gallery: GalleryArgument,
    plot: Annotated[Path, typer.Option(metavar="PICTURE", help="Misses against false alarms, as PNG.")] = Path(
        "calibration.png"
    ),
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Keep the present thresholds.")] = False,
) -> None:
    """Refit the strength thresholds on a gallery in which each person is one subject."""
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
                plots.errors("Calibration", {"any threshold": plots.misses(found.right, found.wrong), **marks}).png()
            )
        show(f"Wrote {plot}")
    else:
        say("No subject has two photos, so misses cannot be plotted")
