"""The motifs of motifs.txt, and the look-up of a cell's words among them."""

import hashlib
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

from rapidfuzz import process
from rapidfuzz.distance import OSA

from inkmatch.cells.function_words import FILLER_PHRASES, FILLERS, MARKS, TATTOO

_FILE = Path(__file__).with_name("motifs.txt")
_ACCENTS = re.compile("(?<!n)\u0303|[\u0300-\u0302\u0304-\u036f]")
_PLURALS = (("s", ""), ("es", ""), ("ies", "y"), ("ces", "z"), ("ves", "f"))
_DIMINUTIVE = re.compile(r"(.{2,}?)(?:e?c)?it[oa]s?")
MARK, FILLER = "mark", "filler"


@dataclass(frozen=True, eq=False)
class Motif:
    name: str
    english: tuple[str, ...]
    parent: "Motif | None"

    @property
    def lineage(self) -> list["Motif"]:
        """Itself, its parent, and so on."""
        return [self, *self.parent.lineage] if self.parent else [self]

    @property
    def family(self) -> str:
        """The name at the top of its branch, such as `animal`, `writing` or `*colour`."""
        return self.parent.family if self.parent else self.name


@lru_cache(65536)
def plain(word: str) -> str:
    """Without case or accents, but with its ñ: a `moño` is a bow and a `mono` a monkey."""
    return unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFKD", word.casefold())))


def _lines() -> Iterator[tuple[Motif, list[str]]]:
    above: list[Motif] = []
    for line in _FILE.read_text("utf-8").splitlines():
        if line.strip() and not line.startswith("#"):
            depth = (len(line) - len(line.lstrip())) // 2
            english, _, spanish = (part.strip().split(", ") for part in line.partition("|"))
            above[depth:] = [Motif(english[0], tuple(english), above[depth - 1] if depth else None)]
            yield above[-1], [] if line.lstrip().startswith("*") else english + spanish


class Lexicon:
    def __init__(self) -> None:
        self.motifs: dict[str, Motif] = {}
        entries: list[tuple[str, Motif | str]] = [(term, MARK) for term in MARKS]
        entries += [(term, FILLER) for term in FILLER_PHRASES]
        for motif, terms in _lines():
            self.motifs[motif.name] = motif
            entries += [(plain(term), motif) for term in terms]
        entries += [(term.replace("ñ", "n"), meaning) for term, meaning in entries if "ñ" in term]
        self._words = {word for term, _ in entries for word in term.split()}
        self._alone = {term for term, _ in entries if " " not in term}
        self._spelt_out = sorted(word for word in self._words | FILLERS | TATTOO if len(word) > 4)
        self.stem = lru_cache(65536)(self._stem)
        self.respelt = lru_cache(65536)(self._respelt)
        self._phrases: dict[tuple[str, ...], Motif | str] = {}
        self._longest: dict[str, int] = {}
        for term, meaning in entries:
            stems = tuple(map(self.stem, term.split()))
            self._phrases.setdefault(stems, meaning)
            self._longest[stems[0]] = max(self._longest.get(stems[0], 0), len(stems))

    def _stem(self, word: str) -> str:
        """The word of the lexicon of which this is a plural or a diminutive; else the word itself."""
        if word in self._alone or len(word) < 4:
            return word
        forms = [word.removesuffix(ending) + singular for ending, singular in _PLURALS if word.endswith(ending)]
        if word not in self._words and (small := _DIMINUTIVE.fullmatch(word)):
            root = re.sub("gu$", "g", re.sub("qu$", "c", small[1]))
            vowel = word.removesuffix("s")[-1]
            forms += [root + ending for ending in (vowel, "", "e", "z", "c" + vowel, "o", "a")]
        return next((form for form in forms if form in self._words and form not in FILLERS), word)

    def _respelt(self, word: str) -> str | None:
        """The known word that this one sounds like or, if it is long, is one slip from."""
        if len(word) < 5:
            return None
        near = process.extract(word, self._spelt_out, scorer=OSA.distance, score_cutoff=2 if len(word) > 9 else 1)
        alike = (each for each, _, _ in near if sound(each) == sound(word) or (len(word) > 6 and each[0] == word[0]))
        return next(alike, None)

    def knows(self, word: str) -> bool:
        return self.stem(word) in self._words

    def phrase_at(self, stems: Sequence[str], start: int) -> tuple[int, Motif | str | None]:
        """The length and meaning of the longest phrase that starts at this word."""
        for length in range(min(self._longest.get(stems[start], 0), len(stems) - start), 0, -1):
            if meaning := self._phrases.get(tuple(stems[start : start + length])):
                return length, meaning
        return 0, None


_SOUNDS = [
    (re.compile(written), said)
    for written, said in (
        ("ph", "f"),
        ("(?<![cs])h", ""),
        ("c(?=[eiy])|z", "s"),
        ("qu|ck|c(?!h)|q", "k"),
        ("g(?=[ei])", "j"),
        ("v", "b"),
        ("ñ", "n"),
        ("y", "i"),
        (r"(\D)\1+", r"\1"),
    )
]


@lru_cache(65536)
def sound(word: str) -> str:
    """One spelling for the ways that a plain word is written by ear: Itzel and Itsel, Cristian and Kristhian."""
    if len(word) < 4:
        return word
    said = word
    for written, replacement in _SOUNDS:
        said = written.sub(replacement, said)
    return said or word


@cache
def lexicon() -> Lexicon:
    return Lexicon()


@cache
def digest() -> str:
    """Changes with the motifs' terms and their order."""
    return hashlib.sha256(_FILE.read_text("utf-8").encode()).hexdigest()[:8]
