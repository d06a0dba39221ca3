"""Commands for the workbench and its accounts."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from inkmatch.cli import console
from inkmatch.cli.console import GalleryArgument, say, show
from inkmatch.errors import UsageError
from inkmatch.messages import Message
from inkmatch.text import folded

if TYPE_CHECKING:
    from inkmatch.gallery.gallery import Gallery

app = typer.Typer()
Collections = Annotated[
    list[str] | None, typer.Option(metavar="NAME", help="Limit it to this collection; may be repeated.")
]


@app.command()
def serve(
    gallery: GalleryArgument,
    port: Annotated[int, typer.Option(metavar="N", min=1, max=65535)] = 8000,
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="Other than loopback, it needs TLS or --proxy.")
    ] = "127.0.0.1",
    name: Annotated[list[str] | None, typer.Option(metavar="HOST", help="A host name that browsers will use.")] = None,
    certificate: Annotated[Path | None, typer.Option(metavar="FILE", exists=True, help="The TLS certificate.")] = None,
    key: Annotated[Path | None, typer.Option(metavar="FILE", exists=True, help="Its private key.")] = None,
    proxy: Annotated[str | None, typer.Option(metavar="ADDRESS", help="The address of a proxy that does TLS.")] = None,
    device: console.Device = "cpu",
) -> None:
    """Start the workbench and the HTTP API."""
    from inkmatch.web import server

    options = server.Options(host, port, tuple(name or ()), certificate, key, proxy)
    options.check()
    with console.opened(gallery, create=True) as opened:
        server.run(opened, options, say)


def _warn_of_empty(gallery: "Gallery", collections: list[str] | None) -> None:
    known = set(map(folded, gallery.info().collections)) if collections else set()
    for name in collections or ():
        if folded(name) not in known:
            say(Message("command-empty-collection", name=name))


@app.command()
def token(
    gallery: GalleryArgument,
    role: Annotated[str, typer.Option(help="partner, viewer, examiner or administrator.")],
    collection: Collections = None,
    owner: Annotated[str | None, typer.Option(metavar="NAME", help="The account with which it ends.")] = None,
    name: Annotated[str | None, typer.Option(help="What the audit log will call it.")] = None,
) -> None:
    """Print a new API token. It cannot be shown again."""
    with console.opened(gallery) as opened:
        show(opened.accounts.token(role, name, collections=collection, owner=owner))
        _warn_of_empty(opened, collection)


@app.command()
def accounts(
    gallery: GalleryArgument,
    add: Annotated[str | None, typer.Option(metavar="NAME", help="Add a person; asks for a first password.")] = None,
    change: Annotated[
        str | None, typer.Option(metavar="NAME", help="Give an account another role or collections.")
    ] = None,
    role: Annotated[str | None, typer.Option(help="For --add, where it is examiner by default, and --change.")] = None,
    collection: Collections = None,
    whole_gallery: Annotated[
        bool, typer.Option("--whole-gallery", help="For --change: lift its limit to collections.")
    ] = False,
    password: Annotated[
        str | None, typer.Option(metavar="NAME", help="Set a first password again, and end their sessions.")
    ] = None,
    remove: Annotated[
        str | None, typer.Option(metavar="NAME", help="Remove a person with their tokens, or revoke a token.")
    ] = None,
) -> None:
    """List and change the accounts and tokens. People replace a first password when they sign in."""
    if add and password:
        raise UsageError(Message("command-add-asks"))
    if (role or collection or whole_gallery) and not (add or change):
        raise UsageError(Message("command-limits-for-whom"))
    with console.opened(gallery) as opened:
        secret = ""
        if add or password:
            secret = typer.prompt(
                console.worded(Message("command-password")), hide_input=True, confirmation_prompt=True, err=True
            )
        if add:
            opened.accounts.add(add, role or "examiner", secret, collections=collection, temporary=True)
        if change:
            opened.accounts.change(change, role=role, collections=collection or ([] if whole_gallery else None))
        if password:
            opened.accounts.revoke_sessions(password, secret, temporary=True)
        if remove:
            opened.accounts.remove(remove)
        _warn_of_empty(opened, collection)
        rows = (
            [each.id, each.name, each.role, ", ".join(each.collections or ("*",)), each.created, each.token, each.owner]
            for each in opened.accounts.listing()
        )
        console.show_table(console.header("command-accounts-header"), rows)
