"""A register's cell as its tattoos."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from inkmatch.body import names
from inkmatch.cells import splitting, tagging
from inkmatch.cells.function_words import CONJUNCTIONS
from inkmatch.cells.tagging import Span
from inkmatch.records import Notes

_CUES = ("writing", "name", "letter", "word", "number", "date")
"""Motifs that only announce lettering."""


def _written(cell: str, spans: Iterable[Span], separator: str) -> str:
    """The spans as written. Those that stood side by side stay so."""
    text, end = "", 0
    for span in spans:
        if text:
            text += " " if not cell[end : span.start].strip() else separator
        text += span.key if span.role == "lettering" else cell[span.start : span.end]
        end = span.end
    return text


def _notes(cell: str, group: Sequence[Span], description: str) -> Notes:
    places = [span for span in group if span.role == "place"]
    lettering = _written(cell, (span for span in group if span.role == "lettering"), "; ")
    shown = [span for span in group if span.role in ("motif", "word")]
    if lettering:
        shown = [span for span in shown if not (span.motif and span.motif.name in _CUES)]
    regions = 0
    for place in places:
        regions |= names.regions_of(place.place)
    return Notes(
        location="; ".join(cell[place.start : place.end] for place in places),
        regions=regions,
        description=description,
        lettering=lettering,
        motif=_written(cell, shown, ", "),
        colours=", ".join(cell[span.start : span.end] for span in group if span.role == "colour"),
    )


def _part(cell: str, group: Sequence[Span]) -> str:
    kept = [span for span in group if span.role != "stop" and not (span.role == "filler" and span.key in CONJUNCTIONS)]
    part = cell[kept[0].start : kept[-1].end]
    return part + ")" if part.count("(") > part.count(")") and cell[kept[-1].end :].startswith(")") else part


@lru_cache(4096)
def _read(cell: str) -> tuple[Notes, ...]:
    groups = splitting.tattoos(tagging.spans(cell))
    found = [_notes(cell, group, cell if len(groups) == 1 else _part(cell, group)) for group in groups]
    return tuple(
        dict.fromkeys(notes for notes in found if notes.regions or notes.motif or notes.lettering or notes.colours)
    )


def read(cell: str) -> list[Notes]:
    """Each tattoo that a text describes, in English or Spanish. "No tattoos" and "unknown" give none."""
    return list(_read(cell))


def read_as_one(text: str) -> Notes:
    """For a text that is known to describe one tattoo, such as the caption of a photo."""
    groups = splitting.tattoos(tagging.spans(text))
    return _notes(text, [span for group in groups for span in group], text)


def of_tattoos(text: str) -> str:
    """The text without what it says of scars, or of anything but tattoos."""
    spans = tagging.spans(text)
    groups = splitting.tattoos(spans)
    kept = {span.start for group in groups for span in group}
    if all(span.start in kept for span in spans if span.role in ("motif", "word", "mark")):
        return text
    return ". ".join(_part(text, group) for group in groups)
