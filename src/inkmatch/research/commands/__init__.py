"""The research commands, which `inkmatch` offers beside its own."""

import typer

from inkmatch.research.commands import evaluating, papers, registers, training

__all__ = ["app", "registers"]

app = typer.Typer(rich_markup_mode=None, add_completion=False)
for _module in (papers, evaluating, training):
    app.add_typer(_module.app)
