"""Reads a body location as people write it, in English, Spanish or NCIC code."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from inkmatch.body import regions
from inkmatch.body.regions import REGIONS, SIDES, TRUNK
from inkmatch.body.terms import ASPECTS, BY_HEIGHT, FLANK, HEIGHTS, SIDE_WORDS, SITES, Site
from inkmatch.errors import UsageError
from inkmatch.messages import Message
from inkmatch.text import words

VOCABULARY = frozenset(word for term in (*SITES, *SIDE_WORDS, *HEIGHTS, *ASPECTS) for word in term.split())
_SPELT_OUT = sorted(word for word in VOCABULARY if len(word) > 4)
_LONGEST_TERM = max(len(term.split()) for term in SITES)
_UNKNOWN = re.compile(
    r"|unk\w*|na|n a|nd|n d|none|not? (known|specified|stated|given|recorded|available)|unspecified|"
    r"(se )?(desconoc|ignor)\w+|no (especific|recuerd|sab|aplic)\w+|sin (datos?|especificar|informacion)|ningun[oa]"
)
_SEPARATORS = re.compile(r"[;,+&|\n]|(?<=\w\w)\s*/|\s(?:and|or|y|o|e)\s", re.IGNORECASE)
_SURFACES = {"back", "cara", "frente", "palm", "palma"}
"""These name a surface when another part is named with them: the back of a hand, `cara anterior`."""
_JOINED_CODES = {
    "ul": ("left", "upper"),
    "ur": ("right", "upper"),
    "ll": ("left", "lower"),
    "lr": ("right", "lower"),
    "lf": ("left", "fore"),
    "rf": ("right", "fore"),
}


@lru_cache(65536)
def standard(word: str) -> tuple[str, ...]:
    """A word as the vocabulary has it, or nothing. It may be a plural, a slip, or a code such as `LELBOW`."""
    if word in _JOINED_CODES:
        return _JOINED_CODES[word]
    if word == "ingles":  # English, far more often than the groins.
        return ()
    for ending in ("", "s", "es"):
        form = word.removesuffix(ending)
        if form in VOCABULARY and (form == word or len(form) > len(ending) + 1):
            return (form,)
    if word[:2] in _JOINED_CODES and word[2:] == "arm":
        return (*_JOINED_CODES[word[:2]], "arm")
    if word[:1] in ("l", "r") and word[1:] in ("arm", "leg", "elbow", "hnd", "shld", "wrs", "ankl", "thgh", "calf"):
        return word[0], word[1:]
    return ()


@lru_cache(65536)
def respelt(word: str) -> str | None:
    """The word of the vocabulary that this is one slip from, or two slips if it is long."""
    if len(word) < 5:
        return None
    found = process.extractOne(word, _SPELT_OUT, scorer=OSA.distance, score_cutoff=1 if len(word) < 9 else 2)
    return found[0] if found and found[0][0] == word[0] else None


def term_at(found: Sequence[str], start: int) -> str | None:
    """The longest term for a site that starts at this word."""
    for length in range(min(_LONGEST_TERM, len(found) - start), 0, -1):
        if (term := " ".join(found[start : start + length])) in SITES:
            return term
    return None


def _terms(found: Sequence[str]) -> Iterator[str]:
    at = 0
    while at < len(found):
        term = term_at(found, at)
        if term:
            yield term
        at += len(term.split()) if term else 1


def sites(found: Sequence[str]) -> list[Site]:
    """The sites in the standard words of one place."""
    terms = list(_terms(found))
    named = [SITES[term] for term in terms if term not in _SURFACES]
    if not named and terms == ["cara"] and ASPECTS.intersection(found) - {"lado", "parte"}:
        return []
    if "back" in terms and any(site.name in ("rib", "waist", "torso") for site in named):
        named.append(SITES["back"])
    if "back" in terms and [site.name for site in named] == ["shoulder"] and "of" not in found:
        named.append(SITES["shoulder blade"])
    if not terms and "side" in found:
        return [FLANK]
    return list(dict.fromkeys(named or [SITES[term] for term in terms]))


def sides(found: Sequence[str]) -> set[str]:
    return {SIDE_WORDS[word] for word in found if word in SIDE_WORDS}


def _parts(site: Site, found: Sequence[str]) -> set[str]:
    # A Spanish examiner divides one bone's length in thirds, and a limb's name holds a height that is none.
    if {"tercio", "third", "extremity", "extremities", "limb", "extremidad", "extremidades", "miembro"} & set(found):
        return set(site.parts)
    heights = {HEIGHTS[word] for word in found if word in HEIGHTS}
    return {part for height in heights for part in BY_HEIGHT.get((site.name, height), ())} or set(site.parts)


def regions_of(found: Sequence[str]) -> int:
    """The regions that the standard words of one place may mean; 0 if they name no part."""
    each = [_parts(site, found) for site in sites(found)]
    if not each:
        return 0
    if {"dedo", "pie"} <= set(found):
        each = [{"foot"}]
    # "Arm above the elbow" narrows the arm; "shoulder to wrist" spans both.
    parts = set.intersection(*each) or set.union(*each)
    return regions.mask(p if p in TRUNK else f"{side} {p}" for p in parts for side in sides(found) or SIDES)


def _standard_words(text: str) -> list[str]:
    found = words(text)
    if found[:1] in (["tat"], ["rtat"]):
        found = found[1:]
    return [each for word in found for each in standard(word) or (respelt(word) or word,)]


def places(text: str) -> list[list[str]]:
    """The standard words of each place in a list. A piece that names no part belongs to its neighbour."""
    found: list[list[str]] = []
    waiting: list[str] = []
    for piece in map(_standard_words, _SEPARATORS.split(text)):
        if sites(piece) and not (found and sites(piece) == [FLANK] and "side" in piece and not sides(found[-1])):
            # In "left thumb and index finger" the side holds for both.
            same_limb = (
                found
                and not sides(waiting + piece)
                and sites(piece)[0].parts in [site.parts for site in sites(found[-1])]
            )
            found.append([*(sides(found[-1]) if same_limb else waiting), *piece])
            waiting = []
        elif found and not (sides(piece) and sides(found[-1])):
            found[-1] += [word for word in piece if word != "cara"]
        else:
            waiting += piece
    if found:
        found[-1] += waiting
    return [place for place in found if sites(place)]


@lru_cache(4096)
def parse(text: str) -> int:
    """Every region that the text may mean; 0 for none given."""
    found = 0
    for place in places(text):
        found |= regions_of(place)
    folded = " ".join(words(text))
    if not found and not _UNKNOWN.fullmatch(folded):
        nearest = process.extract(folded[:80], [*REGIONS, *SITES], scorer=OSA.normalized_similarity, limit=1)[0][0]
        raise UsageError(Message("body-unknown-place", place=text.strip()[:200], nearest=nearest))
    return found
