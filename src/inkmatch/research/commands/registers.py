"""`inkmatch eval registers`."""

from dataclasses import asdict, astuple
from pathlib import Path
from typing import Annotated, Literal

import typer

from inkmatch.cli import console
from inkmatch.cli.console import AsJson, say, show
from inkmatch.research.commands.evaluating import group


@group.command("registers")
def evaluate(
    probes: Annotated[Path, typer.Argument(metavar="PROBES", help="A register whose rows are searched for.")],
    records: Annotated[Path, typer.Argument(metavar="RECORDS", help="A register of some of the same people.")],
    person: Annotated[
        str | None,
        typer.Option(metavar="COLUMN", help="Equal for one person in both. Else ids ending in one number are."),
    ] = None,
    others: Annotated[
        list[Path] | None, typer.Option(metavar="TABLE", help="Records of other people; may be repeated.")
    ] = None,
    encoder: Annotated[
        Literal["minilm", "mpnet", "none"], typer.Option(help="The sentence model of the caption method, or none.")
    ] = "minilm",
    as_json: AsJson = False,
) -> None:
    """Words against words on two registers of known people, beside word overlap and sentence vectors."""
    from inkmatch.research import registers

    searched = registers.read(records, person)
    searched += [row for path in others or () for row in registers.read(path, labelled=False)]
    with console.progress() as progress:
        found = registers.evaluate(
            registers.read(probes, person), searched, None if encoder == "none" else encoder, progress
        )
    if as_json:
        console.show_json(asdict(found))
        return
    show(f"{found.probes:,} probes, {found.records:,} records, {found.pairs:,} true pairs. By words alone:")
    header = ["Method", "Rank-1", "Rank-5", "True is possible", "A wrong one is", "Without the true one"]
    rows = ([each.method, *("" if x is None else f"{x:.3f}" for x in astuple(each)[1:])] for each in found.rankings)
    console.show_table(header, rows)
    show(f"With any sex, age and dates, the inbox has {found.inbox.leads:,} leads, and {found.inbox.true:,} are true.")
    for note in found.notes:
        say(note)
