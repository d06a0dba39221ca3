"""Says what each stretch of a cell is: a place, a motif, a colour, lettering, or none of them."""

from dataclasses import dataclass
from itertools import takewhile
from typing import Literal

from inkmatch.body import names
from inkmatch.body.terms import SIDE_WORDS, SITES
from inkmatch.cells import function_words as function
from inkmatch.cells.lexicon import MARK, Motif, lexicon, plain
from inkmatch.cells.places import MODIFIERS, PlaceFinder
from inkmatch.cells.tokens import Token, tokens

Role = Literal["place", "motif", "colour", "word", "lettering", "mark", "tattoo", "filler", "stop"]
"""A `word` is one that the lexicon lacks. A `mark` is a scar, a piercing, or the absence of tattoos."""

_COUNTS = {"2": "two", "3": "three", "4": "four", "5": "five", "6": "six", "7": "seven"}
_ROLES: dict[str, Role] = {"stop": "stop", "code": "lettering", "size": "filler"}
_ENDS_LETTERING = function.LOCATIVES | function.WITH | function.CONJUNCTIONS | function.TATTOO


@dataclass(slots=True)
class Span:
    role: Role
    start: int
    end: int
    key: str = ""
    """A stop's sign, a word's plain form, or lettering as written."""
    motif: Motif | None = None
    place: tuple[str, ...] = ()
    """A place's standard words."""


def is_spanish(found: list[Token]) -> bool:
    keys = [token.key for token in found]
    spanish = sum(key in function.SPANISH_GRAMMAR or key.startswith(("izq", "derech")) for key in keys)
    return spanish > sum(key in function.ENGLISH_GRAMMAR for key in keys)


class _Tagger:
    """One pass from left to right. Each `_read` method adds spans and gives the next token's index, or None."""

    def __init__(self, text: str, places: bool) -> None:
        self._tokens, self._lexicon, self._places = tokens(text), lexicon(), places
        self._spanish = is_spanish(self._tokens)
        self._has_case = not text.isupper() and not text.istitle()
        # The empty words at the end save every look ahead a check of the length.
        self._keys = [self._corrected(at) for at in range(len(self._tokens))] + ["", ""]
        self._stems = [self._lexicon.stem(key) for key in self._keys]
        self._finder = PlaceFinder(self._keys, self._spanish, lambda at: self._lexicon.phrase_at(self._stems, at)[0])
        self._spans: list[Span] = []

    def _corrected(self, at: int) -> str:
        key = self._tokens[at].key
        if key == "should" and at and self._tokens[at - 1].key in SIDE_WORDS:
            return "shoulder"
        if self._tokens[at].kind != "word" or key in function.FILLERS or key in function.TATTOO:
            return key
        if key in function.SAYING or names.standard(key.replace("ñ", "n")) or self._lexicon.knows(key):
            return key
        near = {token.key for token in self._tokens[max(0, at - 2) : at + 2]}
        if self._places and (part := names.respelt(key)):
            beside = near & SITES.keys() if part in MODIFIERS else near & {*SIDE_WORDS, "on", "en", "his", "her"}
            if beside or len(key) > 7:
                return part
        return key if self._is_capitalised(at) and len(key) < 8 else self._lexicon.respelt(key) or key

    def _is_capitalised(self, at: int) -> bool:
        token = self._tokens[at]
        within_sentence = at > 0 and self._tokens[at - 1].key not in (".", "#", "|", "\n")
        return self._has_case and token.written[:1].isupper() and (within_sentence or token.written[1:].isupper())

    def _add(self, role: Role, first: int, after: int, motif: Motif | None = None) -> int:
        token = self._tokens[first]
        key = " ".join(t.written for t in self._tokens[first:after]) if role == "lettering" else self._keys[first]
        self._spans.append(Span(role, token.start, self._tokens[after - 1].end, key, motif))
        return after

    def _is_of_a_portrait(self, place: tuple[str, ...]) -> bool:
        """In "a woman with a mark under her eye", the eye is hers."""
        if names.sides(place) or {site.name for site in names.sites(place)} - {"face", "eye", "lip"}:
            return False
        clause = takewhile(
            lambda span: span.role not in ("place", "tattoo") and span.key not in (".", ";", "|", "#"),
            reversed(self._spans[-20:]),
        )
        return bool(names.sites(place)) and any(span.motif and span.motif.family == "person" for span in clause)

    def _read_place(self, first: int) -> int | None:
        last = next((span for span in reversed(self._spans[-4:]) if span.role not in ("filler", "stop")), None)
        found = self._finder.at(first, after_place=bool(last and last.role == "place")) if self._places else None
        if not found or self._is_of_a_portrait(found[1]):
            return None
        end = self._add("place", first, found[0])
        self._spans[-1].place = found[1]
        return end

    def _read_lettering(self, at: int, letters_only: bool) -> int:
        """What follows a word such as `leyenda` or `initials`, if it is not quoted."""
        first = at
        while self._keys[first] in (":", "of", "de", "su", "sus", "his", "her") or (
            self._keys[first] in function.SPANISH and self._keys[first - 1] in ("su", "sus")
        ):
            first += 1
        end = first
        while end < len(self._tokens) and self._tokens[end].kind in ("word", "number"):
            key, meaning = self._keys[end], self._lexicon.phrase_at(self._stems, end)[1]
            lone_letter = len(key) == 1 and (len(self._keys[end + 1]) < 3 or self._keys[end + 1] in _ENDS_LETTERING)
            described = isinstance(meaning, Motif) and (letters_only or meaning.family in ("*manner", "writing"))
            coloured = isinstance(meaning, Motif) and meaning.family == "*colour" and not self._is_capitalised(end)
            filler = key in function.FILLERS and (end == first or letters_only) and key not in ("mi", "my", "i")
            placed = self._finder.may_start(end)
            if not (lone_letter and (end == first or letters_only)) and (
                key in _ENDS_LETTERING or described or coloured or filler or placed or key in function.SAYING
            ):
                break
            end += 1
        while end > first + 1 and self._keys[end - 1] in function.FILLERS and len(self._keys[end - 1]) > 1:
            end -= 1
        return self._add("lettering", first, end) if end > first else at

    def _is_pink(self, at: int) -> bool:
        """`Rosa` after a noun or beside a colour is the colour."""
        before = [span for span in self._spans[-2:] if span.key not in ("y", "con")]
        if self._stems[at] != "rosa" or not before:
            return False
        last = before[-1]
        after_noun = last is self._spans[-1] and last.motif and last.motif.family not in ("*manner", "writing")
        return bool(after_noun) or last.role == "colour"

    def _read_phrase(self, at: int) -> int | None:
        length, meaning = self._lexicon.phrase_at(self._stems, at)
        if isinstance(meaning, str):
            return self._add("mark" if meaning == MARK else "filler", at, at + length)
        if not meaning or (length == 1 and self._keys[at] in function.FILLERS and self._keys[at] != "four"):
            return None
        if length == 1 and self._is_pink(at):
            meaning = self._lexicon.motifs["pink"]
        after = self._add("colour" if meaning.family == "*colour" else "motif", at, at + length, meaning)
        if meaning.family == "writing":
            return self._read_lettering(after, letters_only=meaning.name not in ("writing", "name", "word"))
        return after

    def _read_quotation(self, at: int) -> int:
        """Registers quote motifs too: a "rose" may be the flower or the word."""
        token = self._tokens[at]
        stems = [self._lexicon.stem(each.key) for each in tokens(token.written) if each.key not in function.DETERMINERS]
        motifs, start = [], 0
        while start < len(stems) and isinstance((found := self._lexicon.phrase_at(stems, start))[1], Motif):
            motifs.append(found[1])
            start += found[0]
        cued = any(span.motif and span.motif.family == "writing" for span in self._spans[-2:])
        if start == len(stems) and not cued and len(motifs) < 3:
            self._spans += [Span("motif", token.start + 1, token.end - 1, "", motif) for motif in motifs[:1]]
        is_remark = plain(token.written) in ("images", "photos", "unknown", "illegible", "")
        return self._add("filler" if is_remark else "lettering", at, at + 1)

    def _read_number(self, at: int) -> int:
        counted = self._lexicon.phrase_at(self._stems, at + 1)[1] or function.TATTOO.intersection(
            self._keys[at + 1 : at + 3]
        )
        if not counted or len(self._keys[at]) > 1:
            return self._add("lettering", at, at + 1)
        motif = self._lexicon.motifs.get(_COUNTS.get(self._keys[at], ""))
        return self._add("motif" if motif else "filler", at, at + 1, motif)

    def _read_other(self, at: int) -> int:
        token, key = self._tokens[at], self._keys[at]
        if token.kind == "number":
            return self._read_number(at)
        if len(key) == 1 and key not in function.FILLERS:
            return self._add("lettering", at, at + 1)
        if key in function.FILLERS or key in MODIFIERS:
            return self._add("filler", at, at + 1)
        return self._add("lettering" if self._is_capitalised(at) else "word", at, at + 1)

    def _read(self, at: int) -> int:
        token, key = self._tokens[at], self._keys[at]
        if token.kind == "quoted":
            return self._read_quotation(at)
        if token.kind in _ROLES:
            return self._add(_ROLES[token.kind], at, at + 1)
        if key in function.TATTOO:
            return self._add("tattoo", at, at + 1)
        if key in function.SAYING or (key in ("dice", "dicen") and self._spanish):
            return self._read_lettering(self._add("filler", at, at + 1), letters_only=False)
        return self._read_place(at) or self._read_phrase(at) or self._read_other(at)

    def spans(self) -> list[Span]:
        at = 0
        while at < len(self._tokens):
            at = self._read(at)
        return self._spans


def spans(text: str, places: bool = True) -> list[Span]:
    """Without `places`, the text is known to name none, so that `hand` is a motif."""
    return _Tagger(text, places).spans()
