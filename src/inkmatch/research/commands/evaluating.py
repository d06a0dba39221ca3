"""`inkmatch eval`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from inkmatch.cli import console
from inkmatch.cli.console import AsJson, say, show

if TYPE_CHECKING:
    from inkmatch.research.figures import Figures

app = typer.Typer()
group = typer.Typer(help="Measure accuracy through a real gallery.", no_args_is_help=True)
app.add_typer(group, name="eval")
Folder = Annotated[Path, typer.Argument(metavar="DIR")]
Only = Annotated[list[str] | None, typer.Option(metavar="NAME", help="An experiment, or a pattern such as '*'.")]
Methods = Annotated[list[str] | None, typer.Option(metavar="NAME", help="May be repeated.")]
Out = Annotated[Path, typer.Option(metavar="FOLDER", help="For the report, and the galleries that cache features.")]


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
    prompt: Annotated[list[int] | None, typer.Option(min=1, max=3, help="Caption prompt; may be repeated.")] = None,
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
    from inkmatch.research.labelled import evaluate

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
    from inkmatch.research import published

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
    """Every accuracy experiment, the papers' too. DIR is laid out as in docs/fitting.md."""
    from inkmatch.research import published

    with console.progress() as progress:
        figures = published.everything(folder, experiment or ["*"], method or (), out, resume, progress)
    _show(figures, out, as_json)
