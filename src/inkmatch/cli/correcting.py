"""Commands that correct, rename and merge records."""

from typing import Annotated, Literal

import typer

from inkmatch.cli import console
from inkmatch.cli.console import GalleryArgument, show
from inkmatch.errors import UsageError
from inkmatch.messages import Message
from inkmatch.text import assignments

app = typer.Typer()
Text = Annotated[
    str | None, typer.Option(help="Replaces the tattoo's; empty removes it. For a --subject, adds tattoos.")
]
_MOST = 2**31 - 1


@app.command()
def correct(
    gallery: GalleryArgument,
    tattoo: Annotated[
        int | None, typer.Option(metavar="ID", max=_MOST, help="A tattoo's id, from `list` or `show`.")
    ] = None,
    box: Annotated[str | None, typer.Option(metavar="X1,Y1,X2,Y2", help="Replaces the tattoo's box.")] = None,
    add_box: Annotated[
        str | None, typer.Option(metavar="X1,Y1,X2,Y2", help="Marks another tattoo in its photo.")
    ] = None,
    remove: Annotated[
        bool, typer.Option("--remove", help="The tattoo's box is no tattoo; or takes a --photo out of search.")
    ] = False,
    withdraw: Annotated[bool, typer.Option("--withdraw", help="Takes a tattoo in words only out of search.")] = False,
    location: Text = None,
    description: Text = None,
    lettering: Text = None,
    caption: Annotated[str | None, typer.Option(help="Replaces the tattoo's machine-written caption.")] = None,
    prompt: Annotated[int, typer.Option(min=1, max=3, help="Which caption.")] = 2,
    photo: Annotated[int | None, typer.Option(metavar="ID", max=_MOST, help="A photo's id, from `show`.")] = None,
    move_to: Annotated[
        str | None, typer.Option(metavar="SUBJECT", help="Gives the photo, or a tattoo in words only, to it.")
    ] = None,
    subject: Annotated[str | None, typer.Option(metavar="ID", help="A subject, for the options below.")] = None,
    collection: Annotated[str | None, typer.Option(metavar="NAME", help="Moves the subject.")] = None,
    status: Annotated[
        Literal["open", "closed"] | None, typer.Option(help="open, or closed: it then raises no leads.")
    ] = None,
    field: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=VALUE", help="Replaces a field of the subject or tattoo; empty removes it."),
    ] = None,
    retain_until: Annotated[str | None, typer.Option(metavar="YYYY-MM-DD", help="When it is due for erasure.")] = None,
    case: Annotated[str | None, typer.Option(metavar="REF", help="A case, for --retain-until.")] = None,
) -> None:
    """Correct a tattoo, a photo, a subject or a case. The old values stay in the history."""
    given = {"location": location, "description": description, "lettering": lettering}
    texts, fields = {name: text for name, text in given.items() if text is not None}, assignments(field)
    named = {
        name
        for name, value in {"tattoo": tattoo, "photo": photo, "subject": subject, "case": case}.items()
        if value is not None
    }
    # Each option that was given, and what it may be about.
    asked = [
        about
        for wanted, about in (
            (box or add_box or withdraw or caption is not None, {"tattoo"}),
            (texts or fields, {"tattoo", "subject"}),
            (remove or move_to, {"tattoo", "photo"}),
            (collection or status, {"subject"}),
            (retain_until is not None, {"case"} if case else {"subject"}),
        )
        if wanted
    ]
    if (
        not named
        or not all(about & named for about in asked)
        or not named <= set().union(*asked)
        or (remove and move_to)
    ):
        raise UsageError(Message("command-correct-what"))
    with console.opened(gallery) as opened:
        new = []
        if tattoo is not None:
            opened.correct(tattoo, box=box, fields=fields if subject is None else None, version=None, **texts)
            if caption is not None:
                opened.correct_caption(tattoo, caption, prompt)
            if add_box:
                new.append(opened.add_box(tattoo, add_box))
            if remove and photo is None:
                opened.remove_box(tattoo)
            if move_to and photo is None:
                new.append(opened.move_words(tattoo, move_to))
            if withdraw:
                opened.withdraw(tattoo)
        if photo is not None and move_to:
            opened.move_photo(photo, move_to)
        elif photo is not None:
            opened.remove_photo(photo)
        if subject is not None:
            until = None if case else retain_until
            opened.correct_subject(subject, collection=collection, retain_until=until, status=status, fields=fields)
            if texts and tattoo is None:
                new += opened.add_words(subject, **texts)
        if case and retain_until is not None:
            opened.retain_case(case, retain_until)
    if new:
        show(Message("command-new-tattoos", numbers=", ".join(map(str, new))))
    show(Message("command-corrected"))


@app.command()
def rename(
    gallery: GalleryArgument,
    old: Annotated[str, typer.Argument(metavar="OLD")],
    new: Annotated[str, typer.Argument(metavar="NEW")],
) -> None:
    """Give a subject another id. A register that still uses the old one goes on reaching it."""
    with console.opened(gallery) as opened:
        opened.rename(old, new)
    show(Message("command-renamed", old=old, new=new))


@app.command()
def merge(
    gallery: GalleryArgument,
    keep: Annotated[str, typer.Argument(metavar="KEEP")],
    other: Annotated[str, typer.Argument(metavar="OTHER")],
    undo: Annotated[bool, typer.Option("--undo", help="Part the two again.")] = False,
) -> None:
    """Make two subjects one: OTHER's photos, statements, leads and decisions pass to KEEP."""
    with console.opened(gallery) as opened:
        if not undo:
            opened.merge(keep, other)
        elif opened.subject(other).name == opened.subject(keep).name:
            opened.unmerge(other)
        else:
            raise UsageError(Message("command-not-merged-into", keep=keep, other=other))
    show(Message("command-unmerged", other=other) if undo else Message("command-merged", keep=keep, other=other))
