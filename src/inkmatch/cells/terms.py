"""A tattoo's notes as the terms by which it is compared with others.

A term is one string without spaces. Its first character gives its kind, and then comes a motif's or site's name, or a
word as it sounds. After `=` comes what was written.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from inkmatch.body import names
from inkmatch.body.regions import SIDES
from inkmatch.body.terms import SURFACES
from inkmatch.cells import lexicon, reading, tagging
from inkmatch.cells.function_words import CONJUNCTIONS, DETERMINERS, LOCATIVES, OF, WITH
from inkmatch.cells.lexicon import Motif, plain, sound
from inkmatch.records import Notes

RECIPE = 1
"""Raised whenever the same notes would give other terms, so that galleries make them again."""
KINDS = "maclwsr"
MOTIF, MANNER, COLOUR, LETTERING, WORD, SITE, READ = tuple(KINDS)
"""A word is one that the lexicon lacks: a rare motif, or a name that nobody quoted. `READ` is a word of OCR's."""
WORDS = (LETTERING, WORD, READ)
LETTERED = MOTIF + "writing"
"""A tattoo with lettering has this term, so that it agrees with "some name"."""
_BOTH = frozenset(("both", "each", "ambos", "ambas", "cada"))
NOTHING = "0"
"""The stored terms of notes that say nothing of a tattoo."""
MOST = 40
"""The terms kept of each kind."""
_GRAMMAR = DETERMINERS | CONJUNCTIONS | LOCATIVES | OF | WITH | {"my", "mi", "is", "es", "for", "que"}
_DATE = re.compile(r"\d{1,4}(?:\s?[-/.*•·]\s?\d{1,4}){2}")
_LONE_LETTERS = re.compile(r"(?<!\w)[^\W\d_](?:[ .,&-]+[^\W\d_](?!\w))+")


class Terms(NamedTuple):
    regions: int
    side: int
    """0 if not given or both, 1 for left and 2 for right. Regions of the trunk do not hold it."""
    terms: tuple[str, ...]

    def to_bytes(self) -> bytes:
        return " ".join((str(self.regions * 3 + self.side), *self.terms)).encode()


def origin() -> str:
    return f"terms {RECIPE} {lexicon.digest()}"


def key(term: str) -> str:
    """Its kind, and what it is compared by."""
    return term.partition("=")[0]


def written(term: str) -> str:
    return term.partition("=")[2].replace("_", " ")


def is_detail(term: str) -> bool:
    """Whether it is for the side or surface of a site."""
    return term[0] == SITE and "/" in term


def key_of(motif: Motif) -> str:
    kind = {"*colour": COLOUR, "*manner": MANNER}.get(motif.family, MOTIF)
    return kind + motif.name.replace(" ", "_")


def _date(match: re.Match[str]) -> str:
    """Day and month in either order, and the year in two digits, so that any way of writing a date is one word."""
    *others, year = parts = re.findall(r"\d+", match[0])
    if len(parts[0]) == 4:
        year, *others = parts
    return f" {''.join(sorted(part.zfill(2) for part in others))}{year[-2:]}_{'_'.join(parts)} "


def lettering_terms(text: str) -> list[str]:
    """Initials are one word however they are dotted. Lettering of signs alone is a word too."""
    composed = _DATE.sub(_date, unicodedata.normalize("NFC", text))
    joined = _LONE_LETTERS.sub(lambda match: re.sub(r"[\W_]", "", match[0]), composed)
    found = re.findall(r"\d+(?:_\d+){3}|[^\W_]+", re.sub(r"(?<=\w)['’](?=\w)", "", joined))
    kept = [word for word in found if plain(word) not in _GRAMMAR] or found or ["".join(text.split())]
    terms = []
    for word in (each[:40] for each in kept if each):
        said, _, date = word.partition("_")
        said = re.sub(r"[\s=]", "", plain(said))
        if not said.isdigit():
            said = sound(said.replace("0", "o"))
        terms.append(f"{LETTERING}{said}={date.replace('_', '/') or word}")
    return terms


def read_terms(text: str) -> list[str]:
    """For what OCR read. It takes figures for letters, so the shortest words are mostly not there."""
    found = [READ + term[1:] for term in dict.fromkeys(lettering_terms(text))]
    return [term for term in found if len(written(term)) > 2 or len(found) == 1][:MOST]


def _shown(text: str) -> Iterator[str]:
    for span in tagging.spans(text, places=False):
        if span.motif:
            yield f"{key_of(span.motif)}={'_'.join(text[span.start : span.end].lower().split())}"
        elif span.role in ("word", "lettering"):
            yield from (WORD + term[1:] for term in lettering_terms(text[span.start : span.end]))


def _colours(text: str) -> Iterator[str]:
    return (term.replace(f"{MOTIF}rose=", f"{COLOUR}pink=") for term in _shown(text))


def is_described(notes: Notes) -> bool:
    """Whether read notes say more of a tattoo than where it is."""
    return bool(notes.motif or notes.lettering or notes.colours)


def completed(notes: Notes) -> Notes:
    """Notes whose description was never read, as in a gallery of the first format, with its reading."""
    if not notes.description or notes.motif or notes.colours:
        return notes
    read = reading.read_as_one(notes.description)
    placed = notes if notes.location or notes.regions else read
    return replace(read, location=placed.location, regions=placed.regions, lettering=notes.lettering or read.lettering)


def _place_terms(place: Sequence[str]) -> Iterator[str]:
    """Each site, and how closely it is given. Where nothing else is known, this is all that tells records apart."""
    sides = "both" if _BOTH.intersection(place) else "+".join(sorted(names.sides(place)))
    surfaces = [SURFACES[word] for word in place if word in SURFACES]
    if "back" in place and names.sites(place)[0].name != "back":
        surfaces.append("rear")
    for site in names.sites(place):
        name = SITE + site.name.replace(" ", "_")
        yield from (name, f"{name}/{sides}/{names.regions_of(place)}", *(f"{name}/{surface}" for surface in surfaces))


@lru_cache(4096)
def terms_of(notes: Notes) -> Terms:
    notes = completed(notes)
    places = names.places(notes.location)
    place_words = [word for place in places for word in place]
    found = [*_shown(notes.motif), *lettering_terms(notes.lettering), *_colours(notes.colours)]
    if notes.lettering:
        found.append(LETTERED)
    found += [term for place in places for term in _place_terms(place)]
    sides = names.sides(place_words)
    side = 1 + SIDES.index(sides.pop()) if len(sides) == 1 else 0
    unique = {key(term): term for term in reversed(found)}
    ordered = [unique[each] for each in dict.fromkeys(map(key, found))]
    return Terms(notes.regions, side, tuple(t for kind in KINDS for t in [t for t in ordered if t[0] == kind][:MOST]))
