"""Commands for the inbox: listing leads, deciding them, and watching collections."""

from dataclasses import asdict
from typing import Annotated, Literal

import typer

from inkmatch.cli import console
from inkmatch.cli.console import AsJson, Collection, GalleryArgument, say, show
from inkmatch.errors import UsageError
from inkmatch.messages import Message

app = typer.Typer()


@app.command()
def leads(
    gallery: GalleryArgument,
    everything: Annotated[bool, typer.Option("--all", help="The decided ones too.")] = False,
    collection: Collection = None,
    as_json: AsJson = False,
) -> None:
    """List the open leads, the strongest first; with --json, a line a lead."""
    with console.opened(gallery) as opened:
        found = opened.leads(all=everything, collection=collection)
    if as_json:
        for lead in found:
            shown = {
                name: getattr(lead, name)
                for name in ("probe", "subject", "strength", "score", "state", "time", "opinions")
            }
            evidence = lead.candidate["evidence"] if lead.candidate else None
            console.show_json({**shown, "decision": lead.decision and asdict(lead.decision), "evidence": evidence})
        return
    rows = (
        [
            lead.probe,
            lead.subject,
            Message("command-strength", strength=lead.strength),
            f"{lead.score:.1f}",
            Message("command-state", state=lead.state),
            lead.opinions,
            lead.decision and f"{lead.decision.author}, {lead.decision.time[:10]}: {lead.decision.reason}",
        ]
        for lead in found
    )
    console.show_table(console.header("command-leads-header"), rows)


@app.command()
def decide(
    gallery: GalleryArgument,
    a: Annotated[str, typer.Argument(metavar="A")],
    b: Annotated[str, typer.Argument(metavar="B")],
    state: Annotated[
        Literal["open", "set-aside", "excluded", "identified"],
        typer.Option("--as", help="open, set-aside, excluded or identified."),
    ],
    reason: Annotated[str, typer.Option(metavar="TEXT", help="It is shown wherever the pair comes up again.")],
) -> None:
    """Decide on a pair of subjects, or reopen it."""
    from inkmatch.store.keys import plain_name

    with console.opened(gallery) as opened:
        opened.decide(a, b, state, reason)
        identified = (
            {lead.id: lead for name in (a, b) for lead in opened.leads(states=["identified"], subject=name)}
            if state == "identified"
            else {}
        )
    show(Message("command-decided", a=a, b=b, state=Message("command-state", state=state)))
    for lead in identified.values():
        if {plain_name(lead.probe), plain_name(lead.subject)} != {plain_name(a), plain_name(b)}:
            say(Message("command-identified-twice", first=lead.probe, second=lead.subject))
    if state == "identified":
        say(Message("command-close-hint"))


@app.command()
def watch(
    gallery: GalleryArgument,
    probes: Annotated[str | None, typer.Option(metavar="COLLECTION", help="Such as the missing persons.")] = None,
    against: Annotated[
        str | None, typer.Option(metavar="COLLECTION", help="Another, or the same to find duplicates.")
    ] = None,
    stop: Annotated[bool, typer.Option("--stop", help="End this watch.")] = False,
) -> None:
    """Cross-match two collections now, and then whatever is enrolled or corrected. Alone, it lists the watches."""
    if (probes or against or stop) and not (probes and against):
        raise UsageError(Message("command-watch-what"))
    with console.opened(gallery) as opened:
        if probes and against:
            with console.progress() as progress:
                opened.watch(probes, against, stop=stop, progress=progress)
        if stop:
            show(Message("command-watch-stopped"))
        for each in opened.watches():
            show(Message("command-watching", probes=each.probes, against=each.against))
        show(Message("command-open-leads", count=opened.count_leads()))
