"""Commands that verify, back up, restore and copy a gallery."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from inkmatch.cli import console
from inkmatch.cli.console import GalleryArgument, say, show
from inkmatch.errors import IncompleteError, LaterRecordsError
from inkmatch.messages import Message

app = typer.Typer()
File = Annotated[Path, typer.Argument(metavar="FILE")]


@contextmanager
def _naming_faults() -> Iterator[None]:
    try:
        yield
    except IncompleteError as error:
        say(f"inkmatch: {console.worded(error.message)}")
        for fault in error.faults:
            say(f"  {console.worded(fault)}")
        raise typer.Exit(1) from None


@app.command()
def verify(
    gallery: GalleryArgument,
    repair: Annotated[bool, typer.Option("--repair", help="First rebuild the index and any missing features.")] = False,
) -> None:
    """Check that records, photos, index and audit log agree, and name each fault."""
    with console.opened(gallery) as opened, console.progress() as progress:
        faults = opened.verify(repair=repair, progress=progress)
    for line in faults or [Message("custody-sound")]:
        show(line)
    raise typer.Exit(1 if faults else 0)


@app.command()
def backup(gallery: GalleryArgument, file: File) -> None:
    """Write and check a backup, also while the gallery is in use. It never replaces a better one."""
    with _naming_faults(), console.opened(gallery) as opened, console.progress() as progress:
        opened.backup(file, progress)
    show(Message("custody-backed-up", path=str(file)))


def _restore(file: Path, gallery: str, yes: bool) -> None:
    from inkmatch.gallery.gallery import Gallery

    agreed: list[str] = []
    while True:
        try:
            with console.progress() as progress:
                Gallery.restore(file, gallery, progress, drop_later=bool(agreed and yes) or agreed)
            return
        except LaterRecordsError as error:
            agreed = error.later
        say(Message("custody-will-drop"))
        for line in agreed:
            say(f"  {console.worded(line)}")
        if not yes:
            typer.confirm(console.worded(Message("custody-drop-them")), abort=True, err=True)


@app.command()
def restore(
    file: File,
    gallery: GalleryArgument,
    yes: Annotated[bool, typer.Option("--yes", help="Drop the records that the backup lacks without asking.")] = False,
    photos_only: Annotated[
        bool, typer.Option("--photos-only", help="Only mend damaged photos; change no record.")
    ] = False,
) -> None:
    """Restore a backup. Over its own gallery, the audit log is kept and later erasures are applied again."""
    if photos_only:
        with _naming_faults(), console.opened(gallery) as opened, console.progress() as progress:
            show(Message("custody-photos-mended", count=opened.restore_photos(file, progress)))
        return
    with _naming_faults():
        _restore(file, gallery, yes)
    show(Message("custody-restored"))


@app.command()
def copy(
    gallery: GalleryArgument,
    target: Annotated[str, typer.Argument(metavar="TARGET", help="A new folder, or the URL of an empty database.")],
) -> None:
    """Copy a gallery, with its audit log and accounts, between folders and PostgreSQL."""
    with _naming_faults(), console.opened(gallery) as opened, console.progress() as progress:
        opened.copy(target, progress)
    show(Message("custody-copied"))
