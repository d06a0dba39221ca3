"""Commands that look at photos without a gallery."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from inkmatch.cli import console
from inkmatch.cli.console import AsJson, Cropped, say, show
from inkmatch.errors import InputError, UsageError
from inkmatch.messages import Message

app = typer.Typer()


@app.command()
def compare(
    a: Annotated[Path, typer.Argument(metavar="A")],
    b: Annotated[Path, typer.Argument(metavar="B")],
    out: Annotated[Path | None, typer.Option(metavar="PICTURE", help="Draw the matches to this .png or .jpg.")] = None,
    cropped: Cropped = False,
    as_json: AsJson = False,
) -> None:
    """Compare the tattoos of two photos."""
    from inkmatch.ink import rendering
    from inkmatch.intake.photo import PhotoFile
    from inkmatch.report import output, pictures
    from inkmatch.search import standalone

    if out and (out.suffix.lower() not in (".png", ".jpg", ".jpeg") or out.resolve() in (a.resolve(), b.resolve())):
        raise UsageError(Message("photo-bad-picture-path", path=str(out)))
    files = PhotoFile.read(a), PhotoFile.read(b)
    found = standalone.compare(*files, cropped)
    if out:
        first, second = (
            (file.picture(page), box) for file, page, box in zip(files, found.pages, found.boxes, strict=True)
        )
        drawn = pictures.match(first, second, found.matches, found.alignment, ("A", "B", Message("photo-aligned")))
        with output.replacing(out) as file:
            file.write(rendering.encoded(drawn, "PNG" if out.suffix.lower() == ".png" else "JPEG"))
    if as_json:
        console.show_json(found.to_dict())
        return
    mirrored = ", mirrored" if found.evidence["mirrored"] else ""
    show(f"{found.strength}: {found.score:.1f} points, {len(found.matches)} matched points{mirrored}")
    for note in found.notes:
        show(note)


@app.command()
def detect(photos: Annotated[list[Path], typer.Argument(metavar="PHOTO...")], as_json: AsJson = False) -> None:
    """Print the box and confidence of each tattoo."""
    from inkmatch.intake.photo import PhotoFile
    from inkmatch.search import standalone

    refused = False
    for path in photos:
        try:
            file = PhotoFile.read(path)
            for name, page in file.named_pages(str(path)).items():
                found = standalone.detect(file, page)
                if as_json:
                    console.show_json({"photo": name, "tattoos": [asdict(each) for each in found]})
                else:
                    boxes = "; ".join(f"{each.box} ({each.confidence:.2f})" for each in found)
                    show(f"{name}: {boxes or 'no tattoo detected'}")
        except InputError as error:
            refused = True
            say(f"Refused {error}")
    raise typer.Exit(int(refused))
