"""Commands that demonstrate, measure and fit."""

import shlex
import sys
from dataclasses import asdict
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from inkmatch.cli import console
from inkmatch.cli.console import AsJson, say, show
from inkmatch.cli.searching import show_result
from inkmatch.errors import UsageError

if TYPE_CHECKING:
    from inkmatch.evaluation.suite import Figures

app = typer.Typer()
group = typer.Typer(help="Measure accuracy through a real gallery.", no_args_is_help=True)
app.add_typer(group, name="eval")
Folder = Annotated[Path, typer.Argument(metavar="DIR")]
Only = Annotated[list[str] | None, typer.Option(metavar="NAME", help="An experiment, or a pattern such as '*'.")]
Methods = Annotated[list[str] | None, typer.Option(metavar="NAME", help="May be repeated.")]
Out = Annotated[Path, typer.Option(metavar="FOLDER", help="For the figures, the plot and the galleries.")]
STEPS = ("ranges", "detector", "projections", "sketches", "faces", "thresholds")


def _show(figures: "Figures", out: Path, as_json: bool) -> None:
    if as_json:
        console.show_json(asdict(figures))
    else:
        print(figures.markdown())
    say(f"The figures and the CMC plot are in {out}")


@group.command()
def bivtatt(
    folder: Folder,
    experiment: Only = None,
    method: Methods = None,
    out: Out = Path("evaluation"),
    as_json: AsJson = False,
) -> None:
    """Photo search on BIVTatt. By default, its official protocol."""
    from inkmatch.evaluation import suite

    with console.progress() as progress:
        figures = suite.bivtatt(folder, experiment or ["official"], method or ["default"], out, progress)
    _show(figures, out, as_json)


@group.command()
def queries(
    folder: Folder,
    experiment: Only = None,
    method: Methods = None,
    out: Out = Path("evaluation"),
    as_json: AsJson = False,
) -> None:
    """Words, sketches, faces and locations, on a data folder laid out as in docs/fitting.md."""
    from inkmatch.evaluation import suite

    with console.progress() as progress:
        figures = suite.queries(folder, experiment or ["*"], method or ["default"], out, progress)
    _show(figures, out, as_json)


@app.command()
def fit(step: Annotated[str, typer.Argument(metavar="STEP", help=", ".join(STEPS))], folder: Folder) -> None:
    """For developers: refit one set of the parameters that ship in the package."""
    from inkmatch.evaluation.fitting.data import FittingData

    if step not in STEPS:
        raise UsageError(f"the steps are {', '.join(STEPS)}")
    with console.progress() as progress:
        import_module(f"inkmatch.evaluation.fitting.{step}").fit(FittingData(folder), progress)


@app.command()
def demo(folder: Annotated[Path, typer.Argument(metavar="[FOLDER]")] = Path("inkmatch-demo")) -> None:
    """Enrol synthetic tattoos, search with an altered photo of one, and draw the match."""
    from inkmatch.evaluation import demo as material
    from inkmatch.intake.photo import PhotoFile
    from inkmatch.report import pictures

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
    (folder / "match.png").write_bytes(pictures.encoded(drawn, "PNG"))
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
