"""Commands that make synthetic tattoos, and that learn from tattoos."""

import shlex
from importlib import import_module
from pathlib import Path
from typing import Annotated

import typer

from inkmatch.cli import console
from inkmatch.cli.console import say, show
from inkmatch.errors import UsageError

app = typer.Typer()
STEPS = (
    "ranges",
    "ink",
    "detector",
    "likeness",
    "projections",
    "sketches",
    "faces",
    "thresholds",
    "words",
    "word_thresholds",
)


@app.command()
def synthesise(
    folder: Annotated[Path, typer.Argument(metavar="FOLDER", help="A new or empty folder.")],
    tattoos: Annotated[int, typer.Option(metavar="N", min=1, help="How many to draw.")] = 100,
    views: Annotated[int, typer.Option(metavar="N", min=1, help="Photos of each.")] = 2,
    designs: Annotated[
        Path | None, typer.Option(metavar="PATH", help="A folder or tar archive of SVG, PNG or JPEG motifs.")
    ] = None,
    seed: Annotated[int, typer.Option(metavar="N", min=0, help="Another gives other tattoos.")] = 0,
) -> None:
    """Draw synthetic tattoos on skin of all tones, with a manifest: distractors, or material for `train`."""
    from inkmatch.synthetic import collection, motifs

    with console.progress() as progress:
        show(f"Wrote {collection.write(folder, tattoos, views, motifs.Motifs.read(designs), seed, progress)}")


@app.command()
def train(
    folder: Annotated[Path, typer.Argument(metavar="FOLDER", help="A new folder for the checkpoint.")],
    source: Annotated[
        list[Path], typer.Argument(metavar="SOURCE...", help="Manifests from `synthesise`, and any labelled photos.")
    ],
    size: Annotated[str, typer.Option(metavar="NAME", help="small (64 pixels) or large (224, for a GPU).")] = "small",
    steps: Annotated[int, typer.Option(metavar="N", min=0, help="Of 64 photos each; 0 gives a baseline.")] = 4000,
    device: console.Device = "cpu",
) -> None:
    """Train a template reconstruction network, a visual feature for the papers' methods."""
    from inkmatch.research import training

    with console.progress() as progress:
        refused = training.train(folder, source, size, steps, progress)
    for refusal in refused:
        say(f"Refused {refusal.source}: {refusal.cause}")
    show(f"To search with visual=template, run: inkmatch models fetch template --from {shlex.quote(str(folder))}")
    raise typer.Exit(1 if refused else 0)


@app.command()
def fit(
    step: Annotated[str, typer.Argument(metavar="STEP", help=", ".join(STEPS))],
    folder: Annotated[Path, typer.Argument(metavar="DIR")],
) -> None:
    """For developers: refit one set of the parameters that ship in the package."""
    from inkmatch.research.fitting.data import FittingData

    if step not in STEPS:
        raise UsageError(f"the steps are {', '.join(STEPS)}")
    with console.progress() as progress:
        import_module(f"inkmatch.research.fitting.{step}").fit(FittingData(folder), progress)
