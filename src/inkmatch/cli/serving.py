"""Commands for the workbench and its accounts."""

from pathlib import Path
from typing import Annotated

import typer

from inkmatch.cli import console
from inkmatch.cli.console import GalleryArgument, say, show
from inkmatch.errors import UsageError

app = typer.Typer()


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


@app.command()
def token(
    gallery: GalleryArgument,
    role: Annotated[str, typer.Option(help="viewer, examiner or administrator.")],
    name: Annotated[str | None, typer.Option(help="What the audit log will call it.")] = None,
) -> None:
    """Print a new API token. It cannot be shown again."""
    with console.opened(gallery) as opened:
        show(opened.accounts.token(role, name))


@app.command()
def accounts(
    gallery: GalleryArgument,
    add: Annotated[str | None, typer.Option(metavar="NAME", help="Add a person; asks for the password.")] = None,
    role: Annotated[str, typer.Option(help="For --add.")] = "examiner",
    password: Annotated[
        str | None, typer.Option(metavar="NAME", help="Set a new password, and end their sessions.")
    ] = None,
    remove: Annotated[str | None, typer.Option(metavar="NAME", help="Remove a person, or revoke a token.")] = None,
) -> None:
    """List and change the accounts and tokens."""
    if add and password:
        raise UsageError("--add asks for the password itself")
    with console.opened(gallery) as opened:
        secret = (
            typer.prompt("Password", hide_input=True, confirmation_prompt=True, err=True) if add or password else ""
        )
        if add:
            opened.accounts.add(add, role, secret)
        if password:
            opened.accounts.revoke_sessions(password, secret)
        if remove:
            opened.accounts.remove(remove)
        console.show_table(
            ["Name", "Role", "Created", "Token"], (list(row.values()) for row in opened.accounts.listing())
        )
