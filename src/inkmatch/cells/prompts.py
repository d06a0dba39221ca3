"""What a model of pictures and text is told of a tattoo."""

import re
from collections.abc import Sequence

from rapidfuzz import fuzz, process

from inkmatch.body import names
from inkmatch.cells import function_words as function
from inkmatch.cells import reading, tagging, terms
from inkmatch.cells.lexicon import Motif, plain
from inkmatch.cells.tagging import Span
from inkmatch.cells.tokens import tokens
from inkmatch.records import Notes

LONGEST = 1000
_ADJECTIVES = ("*colour", "*manner")
_NUMBERS = ("two", "three", "four", "five", "six", "seven")
_LEADING = function.LOCATIVES | function.DETERMINERS | function.OF
_LINKS = {"con": "with", "y": "and", "o": "or", "de": "of", "en": "in", "sobre": "on", "dentro": "inside", ",": "and"}


def _without_places(text: str, spans: Sequence[Span]) -> str:
    """The text less each place and the words that lead to it."""
    kept, start = "", 0
    for at, span in enumerate(spans):
        if span.role == "place":
            while at and spans[at - 1].key in _LEADING:
                at -= 1
            kept, start = kept + text[start : spans[at].start], span.end
    return re.sub(r"\s*([,.:;-])[\s,.:;-]*", r"\1 ", " ".join((kept + text[start:]).split())).strip(" ,:;-")


def _translated(written: str, motif: Motif) -> str:
    """The motif's name, unless another of its English terms is spelt as the Spanish is and the name is not."""
    alike = process.extractOne(plain(written), motif.english, scorer=fuzz.ratio, score_cutoff=75)
    cognate = alike and fuzz.ratio(plain(written), motif.name) < 50 and alike[0] not in ("siren", "colored", "no color")
    term = alike[0] if alike and cognate else motif.name
    plural = written.lower().endswith("s") and " " not in written and motif.family not in _ADJECTIVES
    return term + "s" if plural and not term.endswith(("s", "h")) else term


def _in_english(text: str, spans: Sequence[Span]) -> str:
    """Word for word, with each adjective moved before its noun, and without the words that the lexicon lacks."""
    words: list[str] = []
    noun: int | None = None
    link = ""
    for span in spans:
        written = text[span.start : span.end]
        if span.motif and span.motif.family in _ADJECTIVES and noun is not None and span.motif.name not in _NUMBERS:
            words.insert(noun, _translated(written, span.motif))
            noun, link = noun + 1, ""
        elif span.motif or span.role == "lettering":
            if link and words:
                words.append(link)
            noun = None if span.motif and span.motif.family in _ADJECTIVES else len(words)
            words.append(_translated(written, span.motif) if span.motif else f'"{span.key}"')
            link = ""
        else:
            link = link or _LINKS.get(span.key, "")
    return " ".join(words)


def _needs_gloss(text: str, spans: Sequence[Span]) -> bool:
    """A cell of one or two Spanish nouns has no grammar to tell its language by."""
    english = [span.key[:4] in " ".join(span.motif.english) for span in spans if span.motif]
    return tagging.is_spanish(tokens(text)) or not all(english[:1])


def of_place(notes: Notes) -> str:
    """It is told apart from the look, so that it weighs the same in every description."""
    sites = [site for place in names.places(terms.completed(notes).location) for site in names.sites(place)]
    return f"a tattoo on the {sites[0].name}" if sites else ""


def of_look(notes: Notes) -> list[str]:
    """One text, or a Spanish one and its English gloss. There is none if only the place is known."""
    read = terms.completed(notes)
    if not terms.is_described(read):
        return []
    text = reading.of_tattoos(notes.description)[:LONGEST]
    # An examiner may have corrected the reading.
    if not text or (notes.motif and not all(word in text for word in notes.motif.replace(",", " ").split())):
        text = f"{notes.motif} {notes.colours}".strip()
    spans = tagging.spans(text)
    written = _without_places(text, spans)
    # The model knows a phrase best as it stands, but a bare noun or a gloss must be told that it is of a tattoo.
    look = [written if len(written.split()) > 2 else f"{written} tattoo"]
    if _needs_gloss(text, spans) and (gloss := _in_english(text, spans)):
        look.append(f"{gloss} tattoo")
    if read.lettering and not any(span.role == "lettering" for span in spans):
        look = [f'{each} with the text "{read.lettering[:200]}"'.strip() for each in look]
    return look
