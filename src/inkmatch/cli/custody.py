"""Commands that verify, back up, restore and copy a gallery."""

from pathlib import Path
from typing import Annotated

import typer

from inkmatch.cli import console
from inkmatch.cli.console import GalleryArgument, say, show

app = typer.Typer()
File = Annotated[Path, typer.Argument(metavar="FILE")]


@app.command()
def verify(
    gallery: GalleryArgument,
    repair: Annotated[bool, typer.Option("--repair", help="First rebuild the index and any missing features.")] = False,
) -> None:
    """Check that records, photos, index and audit log agree, and name each fault."""
    with console.opened(gallery) as opened, console.progress() as progress:
        faults = opened.verify(repair=repair, progress=progress)
    for line in faults or ["Records, photos, index and audit log agree"]:
        show(line)
    raise typer.Exit(1 if faults else 0)


@app.command()
def backup(gallery: GalleryArgument, file: File) -> None:
    """Write a consistent backup, also while the gallery is in use."""
    with console.opened(gallery) as opened, console.progress() as progress:
        opened.backup(file, progress)
    show(f"Wrote {file}")


@app.command()
def restore(file: File, gallery: GalleryArgument) -> None:
    """Restore a backup. Over its own gallery, the audit log is kept and later erasures are applied again."""
    from inkmatch.gallery.gallery import Gallery

    with console.progress() as progress:
        dropped = Gallery.restore(file, gallery, progress)
    if dropped:
        say(f"{dropped} subjects were enrolled after this backup and are gone; enrol them again")
    show("Restored")


@app.command()
def copy(
    gallery: GalleryArgument,
    target: Annotated[str, typer.Argument(metavar="TARGET", help="A new folder, or the URL of an empty database.")],
) -> None:
    """Copy a gallery, with its audit log and accounts, between folders and PostgreSQL."""
    with console.opened(gallery) as opened, console.progress() as progress:
        opened.copy(target, progress)
    show("Copied. The two are separate from now on: an erasure in one does not reach the other")
