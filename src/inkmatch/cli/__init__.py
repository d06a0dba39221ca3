"""The `inkmatch` command. Its modules import the library only when a command runs, so help is instant."""

import atexit
import gc
import io
import logging
import sys
from typing import Annotated, Any, Literal

import typer
from typer.core import TyperGroup

from inkmatch import plugins
from inkmatch.cli import (
    calibrating,
    console,
    correcting,
    custody,
    demo,
    enrolling,
    leads,
    models,
    photos,
    records,
    reporting,
    searching,
    serving,
    upkeep,
)
from inkmatch.cli.console import say
from inkmatch.errors import InkmatchError, UsageError


class _Commands(TyperGroup):
    """Plugged-in commands are loaded only to be listed or run."""

    def _plug_in(self) -> None:
        self.commands.update(typer.main.get_group(plugins.load("commands")).commands)

    def list_commands(self, ctx: Any) -> list[str]:
        self._plug_in()
        return super().list_commands(ctx)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name not in self.commands:
            self._plug_in()
        return super().get_command(ctx, cmd_name)


app = typer.Typer(
    cls=_Commands,
    help="Forensic tattoo search. Results are leads for a person to review, never identifications.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for _module in (
    enrolling,
    searching,
    photos,
    records,
    correcting,
    leads,
    reporting,
    serving,
    upkeep,
    custody,
    calibrating,
    models,
    demo,
):
    app.add_typer(_module.app)


@app.callback(invoke_without_command=True)
def _options(
    version: bool = typer.Option(False, "--version", help="Print the version."),
    language: Annotated[
        Literal["en", "es"], typer.Option(envvar="INKMATCH_LANGUAGE", help="Of notes, refusals and reasons.")
    ] = "en",
) -> None:
    console.use_language(language)
    if version:
        from inkmatch import __version__

        print(__version__)
        raise typer.Exit


def main() -> None:
    atexit.register(gc.freeze)  # Spares a short command the last collection of everything that it imported.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    logging.basicConfig(format="%(message)s")
    logging.getLogger("inkmatch").setLevel(logging.INFO)
    try:
        app(prog_name="inkmatch")
    except InkmatchError as error:
        say(f"inkmatch: {console.worded(error.message)}")
        sys.exit(2 if isinstance(error, UsageError) else 1)
    except OSError as error:
        say(f"inkmatch: {error.filename or 'a file cannot be used'}: {error.strerror}")
        sys.exit(1)
