"""`inkmatch models`."""

from pathlib import Path
from typing import Annotated

import typer

from inkmatch.cli import console
from inkmatch.cli.console import show
from inkmatch.errors import UsageError
from inkmatch.messages import Message

app = typer.Typer()
group = typer.Typer(help="List, fetch and carry the pretrained models.")
app.add_typer(group, name="models")
File = Annotated[Path, typer.Argument(metavar="FILE")]


@group.callback(invoke_without_command=True)
def _list(context: typer.Context) -> None:
    if context.invoked_subcommand:
        return
    from inkmatch.models import library, registry

    rows = []
    for model in registry.everything().values():
        found = library.installed(model.name)
        state = found.weights[:12] if found else Message("models-on-first-use" if model.source else "models-not-set")
        rows.append([model.name, state, model.purpose, found.source if found else model.source, model.licence])
    console.show_table(console.header("models-header"), rows)
    show(Message("models-kept-in", folder=str(library.home())))


@group.command()
def fetch(
    names: Annotated[
        list[str] | None, typer.Argument(metavar="[NAME]...", help="By default, those that search needs.")
    ] = None,
    source: Annotated[
        str | None, typer.Option("--from", metavar="SOURCE", help="A folder, or a Hugging Face NAME or NAME@REVISION.")
    ] = None,
) -> None:
    """Download and convert models now, or set one to other weights."""
    from inkmatch.models import library, registry

    if source and len(names or ()) != 1:
        raise UsageError(Message("models-one-name"))
    for name in names or [model.name for model in registry.MODELS.values() if model.core]:
        show(library.fetch(name, source).origin)


@group.command()
def remove(name: Annotated[str, typer.Argument(metavar="NAME")]) -> None:
    """Delete a converted model. Its usual weights are fetched when it is next needed."""
    from inkmatch.models import library

    library.remove(name)


@group.command()
def export(file: File) -> None:
    """Pack the converted models for a machine without a network."""
    from inkmatch.models import transport

    names, digest = transport.export(file)
    show(Message("models-exported", names=", ".join(names), path=str(file), sha256=digest))


@group.command("import")
def install(file: File) -> None:
    """Check the hashes of an exported file, and install its models."""
    from inkmatch.models import transport

    show(Message("models-installed", names=", ".join(transport.install(file))))
