"""The passages that both reports have: evidence, pictures of a match, opinions, decisions and limits."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from inkmatch.gallery.leads import Decision
from inkmatch.gallery.opinions import Opinion
from inkmatch.ink.picture import Picture
from inkmatch.messages import Message
from inkmatch.records import Box
from inkmatch.report import pictures
from inkmatch.report.document import Document
from inkmatch.search import strength, wording

Shown = tuple[Picture, Box]


def points(document: Document, found: Mapping[str, Any]) -> str:
    """A candidate's score, and what it is the sum of."""
    parts = [
        f"{document.words(wording.part(name))} {value:+.1f}"
        for name, value in found["evidence"]["parts"].items()
        if abs(value) >= 0.05
    ]
    return f"{found['score']:.1f} ({', '.join(parts)})" if parts else f"{found['score']:.1f}"


def agreements(evidence: Mapping[str, Any]) -> list[str]:
    """Of one pair of tattoos."""
    lines: list[str] = []
    if evidence.get("matched_points"):
        mirrored = "yes" if evidence.get("mirrored") else "no"
        lines.append(Message("report-matched-points", count=evidence["matched_points"], mirrored=mirrored))
    if evidence.get("lettering_read"):
        lines.append(Message("report-lettering-read", text=" ".join(evidence["lettering_read"].split())))
    return [*lines, *wording.lines({"agreed": evidence.get("agreed", ())})]


def match(
    document: Document, sides: tuple[Shown, Shown], pairing: Mapping[str, Any], titles: Sequence[str], height: float
) -> None:
    """`titles` name the two sides."""
    first, second = (document.words(title) for title in titles)
    sheet = pictures.match(*sides, pairing["matches"], pairing["alignment"], [first, second, f"{first} + {second}"])
    legend = [Message("report-legend", first=first, second=second)] if pairing["alignment"] else []
    document.pictures([sheet], height, legend)


def opinion(document: Document, given: Opinion, censor: Callable[[str], str] = str) -> str:
    verdict = Message(f"report-verdict-{given.verdict}")
    said = Message("report-opinion-by", verdict=verdict, author=given.examiner, time=document.time(given.time))
    aids = Message("report-aids", aids=", ".join(given.aids)) if given.aids else ""
    return document.lines(said, censor(given.note), aids)


def decision(document: Document, made: Decision, censor: Callable[[str], str] = str) -> str:
    state = Message(f"report-state-{made.state}")
    said = Message("report-decided-by", state=state, author=made.author, time=document.time(made.time))
    return document.lines(said, censor(made.reason))


def limits(document: Document, own: str, room: float = 40) -> None:
    aims = Message(
        "report-limit-thresholds", strong=round(1 / strength.STRONG_RATE), possible=round(1 / strength.POSSIBLE_RATE)
    )
    document.heading(Message("report-limits"), room)
    for limit in (*(Message(f"report-limit-{name}") for name in ("leads", "design", "words", "absence")), aims, own):
        document.say(limit)
