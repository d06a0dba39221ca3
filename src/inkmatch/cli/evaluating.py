"""Commands that demonstrate, measure, train and fit."""

import shlex
import sys
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from inkmatch.cli import console
from inkmatch.cli.console import AsJson, say, show
from inkmatch.cli.searching import show_result
from inkmatch.errors import UsageError

if TYPE_CHECKING:
    from inkmatch.evaluation.figures import Figures

app = typer.Typer()
group = typer.Typer(help="Measure accuracy through a real gallery.", no_args_is_help=True)
app.add_typer(group, name="eval")
Folder = Annotated[Path, typer.Argument(metavar="DIR")]
Only = Annotated[list[str] | None, typer.Option(metavar="NAME", help="An experiment, or a pattern such as '*'.")]
Methods = Annotated[list[str] | None, typer.Option(metavar="NAME", help="May be repeated.")]
Out = Annotated[Path, typer.Option(metavar="FOLDER", help="For the report, and the galleries that cache features.")]
STEPS = ("ranges", "detector", "projections", "sketches", "faces", "thresholds")


def _show(figures: "Figures", out: Path, as_json: bool) -> None:
    if as_json:
        console.show_json(figures.to_dict())
    else:
        for line in figures.markdown().splitlines():
            show(line)
    for line in (*figures.notes, *figures.refused, f"The report is {out / 'report.html'}"):
        say(line)
    raise typer.Exit(1 if figures.refused else 0)


@group.command()
def labelled(
    source: Annotated[Path, typer.Argument(metavar="SOURCE", help="A manifest, or a folder with one for each tattoo.")],
    probes: Annotated[
        Path | None,
        typer.Option(
            metavar="PATH",
            help="A table of probes with `subject`, or such a folder. Else each photo searches the rest.",
        ),
    ] = None,
    kind: Annotated[
        Literal["photo", "sketch", "face-sketch"],
        typer.Option(help="What a folder of probes holds: photo, sketch or face-sketch."),
    ] = "photo",
    method: Methods = None,
    visual: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Or a folder from `train`; may be repeated.")
    ] = None,
    captioner: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="local, MODEL@URL, a folder or a Hugging Face name; may be repeated."),
    ] = None,
    prompt: Annotated[list[int] | None, typer.Option(min=1, max=3, help="Of paper B; may be repeated.")] = None,
    split: Annotated[
        list[str] | None, typer.Option(metavar="COLUMN", help="Also report each of its values apart.")
    ] = None,
    cropped: console.Cropped = False,
    faces: Annotated[bool, typer.Option("--faces", help="SOURCE's photos show faces.")] = False,
    out: Out = Path("evaluation"),
    device: console.Device = "cpu",
    as_json: AsJson = False,
) -> None:
    """Validate on your own labelled data, with any methods side by side."""
    from inkmatch.evaluation.labelled import evaluate

    lists: dict[str, Any] = {
        "method": method,
        "visual": visual,
        "captioner": captioner,
        "prompt": prompt,
        "split": split,
    }
    lists = {name: values or () for name, values in lists.items()}
    with console.progress() as progress:
        figures = evaluate(source, probes, kind=kind, cropped=cropped, faces=faces, out=out, progress=progress, **lists)
    _show(figures, out, as_json)


@group.command()
def bivtatt(
    folder: Folder,
    experiment: Only = None,
    method: Methods = None,
    out: Out = Path("evaluation"),
    device: console.Device = "cpu",
    as_json: AsJson = False,
) -> None:
    """Photo search on BIVTatt. By default, its official protocol."""
    from inkmatch.evaluation import published

    with console.progress() as progress:
        figures = published.bivtatt(folder, experiment or ["official"], method or (), out, progress)
    _show(figures, out, as_json)


@group.command("all")
def everything(
    folder: Folder,
    experiment: Only = None,
    method: Methods = None,
    out: Out = Path("evaluation"),
    resume: Annotated[
        bool, typer.Option("--resume", help="Keep the outcomes that an earlier run left in --out.")
    ] = False,
    device: console.Device = "cpu",
    as_json: AsJson = False,
) -> None:
    """Every figure of the accuracy page, with the papers' experiments. DIR is laid out as in docs/fitting.md."""
    from inkmatch.evaluation import published

    with console.progress() as progress:
        figures = published.everything(folder, experiment or ["*"], method or (), out, resume, progress)
    _show(figures, out, as_json)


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
    from inkmatch.evaluation.synthetic import collection, motifs

    with console.progress() as progress:
        show(f"Wrote {collection.write(folder, tattoos, views, motifs.Motifs.read(designs), seed, progress)}")


@app.command()
def train(
    folder: Annotated[Path, typer.Argument(metavar="FOLDER", help="A new folder for the checkpoint.")],
    source: Annotated[
        list[Path], typer.Argument(metavar="SOURCE...", help="Manifests from `synthesise`, and any labelled photos.")
    ],
    size: Annotated[str, typer.Option(metavar="NAME", help="small (64 pixels) or large (224, for a GPU).")] = "small",
    steps: Annotated[int, typer.Option(metavar="N", min=0, help="Of 64 photos each.")] = 4000,
    device: console.Device = "cpu",
) -> None:
    """Train a template reconstruction network, a visual feature for the papers' methods."""
    from inkmatch.evaluation import training

    with console.progress() as progress:
        refused = training.train(folder, source, size, steps, progress)
    for refusal in refused:
        say(f"Refused {refusal.source}: {refusal.cause}")
    show(f"To search with visual=template, run: inkmatch models fetch template --from {shlex.quote(str(folder))}")
    raise typer.Exit(1 if refused else 0)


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
