"""The `inkmatch` command. Its modules import the library only when a command runs, so help is instant."""

import atexit
import gc
import io
import logging
import sys

import typer

from inkmatch.cli import demo, enrolling, evaluating, models, records, searching, serving, training, upkeep
from inkmatch.cli.console import say
from inkmatch.errors import InkmatchError, UsageError

app = typer.Typer(
    help="Forensic tattoo search. Results are leads for a person to review, never identifications.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for _module in (enrolling, searching, records, serving, upkeep, models, evaluating, training, demo):
    app.add_typer(_module.app)


@app.callback(invoke_without_command=True)
def _options(version: bool = typer.Option(False, "--version", help="Print the version.")) -> None:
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
        say(f"inkmatch: {error}")
        sys.exit(2 if isinstance(error, UsageError) else 1)
    except OSError as error:
        say(f"inkmatch: {error.filename or 'a file cannot be used'}: {error.strerror}")
        sys.exit(1)
