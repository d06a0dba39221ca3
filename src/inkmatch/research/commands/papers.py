"""Commands that prepare and show the papers' methods."""

from pathlib import Path
from typing import Annotated

import typer

from inkmatch.cli import console
from inkmatch.cli.console import Cropped, GalleryArgument, show

app = typer.Typer()


@app.command()
def describe(
    gallery: GalleryArgument,
    prompt: Annotated[
        list[int] | None, typer.Option(min=1, max=3, help="Which of the three caption prompts; all by default.")
    ] = None,
    server: Annotated[
        str | None, typer.Option(metavar="URL", help="An OpenAI-compatible server. Pictures are sent to it.")
    ] = None,
    model: Annotated[str, typer.Option(metavar="NAME", help="The server's model.")] = "",
    ray: console.Ray = None,
    device: console.Device = "cpu",
) -> None:
    """Caption the gallery for the `caption` and `product` methods. A rerun carries on."""
    from inkmatch.research.models import captioners

    if server:
        captioners.served(server, model)  # Refuses a wrong address before the gallery remembers it.
    with console.opened(gallery) as opened, console.progress() as progress:
        opened.use_captioner(server, model)
        for number in prompt or (1, 2, 3):
            opened.prepare(f"caption:prompt={number}", ray=ray, progress=progress)
    show("Captions are complete; `inkmatch show` prints a subject's")


@app.command()
def prepare(
    gallery: GalleryArgument, method: console.Method, ray: console.Ray = None, device: console.Device = "cpu"
) -> None:
    """Compute what a paper's method needs, such as SAM masks for pencil. A rerun carries on."""
    with console.opened(gallery) as opened, console.progress() as progress:
        show(f"Computed {opened.prepare(method, ray=ray, progress=progress)} features")


@app.command()
def sketchify(
    photo: Annotated[Path, typer.Argument(metavar="PHOTO")],
    out: Annotated[Path, typer.Option(metavar="FOLDER")] = Path("sketchified"),
    cropped: Cropped = False,
) -> None:
    """Write each stage of the `pencil` and `marker` methods, for each tattoo of a photo."""
    from inkmatch.ink import rendering
    from inkmatch.intake.photo import PhotoFile
    from inkmatch.report import output
    from inkmatch.research.papers.sketchify import stages
    from inkmatch.search.photo import boxes

    picture = PhotoFile.read(photo).picture()
    out.mkdir(parents=True, exist_ok=True)
    for number, (box, source) in enumerate(boxes(picture, (), cropped), 1):
        for step, (name, pixels) in enumerate(stages(picture, box, source == "detected").items(), 1):
            with output.replacing(path := out / f"{photo.stem}-{number}-{step}-{name}.png") as file:
                file.write(rendering.encoded(pixels, "PNG"))
            show(str(path))
