"""Finds the places in a cell, and tells them from the faces, hands and eyes that tattoos show."""

from collections.abc import Callable, Sequence

from inkmatch.body import names
from inkmatch.body.terms import AMBIGUOUS, ASPECTS, HEIGHTS, SIDE_WORDS
from inkmatch.cells import function_words as function

MODIFIERS = frozenset((*SIDE_WORDS, *HEIGHTS, *ASPECTS))
_BEFORE = function.DETERMINERS | function.OF | function.TATTOO | {"todo", "toda"}
_WITHIN = (_BEFORE - function.TATTOO) | function.LOCATIVES | {"just", "justo", "tres", "slightly"}
_LISTING = function.CONJUNCTIONS | {",", "&", "/"}
_LONGEST = 24


def standard(key: str) -> tuple[str, ...]:
    return names.standard(key.replace("ñ", "n")) or (key,)


class PlaceFinder:
    """`keys` are a cell's tokens, with empty ones at the end. `motif_length` gives that of a motif at a token."""

    def __init__(self, keys: Sequence[str], spanish: bool, motif_length: Callable[[int], int]) -> None:
        self._keys, self._spanish, self._motif_length = keys, spanish, motif_length
        self._words = [standard(key)[-1] for key in keys]

    def may_start(self, at: int) -> bool:
        return self._words[at] in MODIFIERS or names.term_at(self._words, at) is not None

    def _names_part(self, first: int, end: int) -> bool:
        found = self._words[first:end]
        return any(word not in ("back", "cara") and names.term_at(found, at) for at, word in enumerate(found))

    def _continues(self, first: int, end: int, at: int, term: str | None) -> bool:
        """Whether the word at `at` belongs to the place from `first` to `end`."""
        if term == "cara" and self._words[at + 1] in MODIFIERS:
            return True
        if not self._names_part(first, end):
            return True
        if term in AMBIGUOUS:
            return bool(function.LOCATIVES.intersection(self._keys[end:at]))
        if term and at == end:
            # A list without commas names parts that lie apart.
            before, this = names.regions_of(self._words[first:end]), names.regions_of(term.split())
            return bool(before & this)
        if term or at > end or self._spanish:
            return True
        # English puts the side first, so one that follows a part belongs to the next.
        ahead = at
        while self._words[ahead] in MODIFIERS and ahead < at + _LONGEST:
            ahead += 1
        return not (names.term_at(self._words, ahead) and names.sides(self._words[at:ahead]))

    def _is_qualified(self, at: int) -> bool:
        """Spanish gives the side after the part: `oreja derecha`, `oreja del lado derecho`."""
        return self._spanish and self._words[at + (self._keys[at] in function.OF)] in MODIFIERS

    def _end(self, first: int) -> int:
        at = end = first
        while self._keys[at] and at < first + _LONGEST:
            term = names.term_at(self._words, at)
            length = len(term.split()) if term else 1
            if self._motif_length(at) > length:
                break
            if term or self._words[at] in MODIFIERS:
                if end > first and not self._continues(first, end, at, term):
                    break
                at = end = at + length
                if term in AMBIGUOUS and end == first + 1 and not self._is_qualified(at):
                    break
            elif end > first and self._keys[at] in _WITHIN and at - end < 4:
                if self._keys[at] in ("on", "en") and not self._names_part(first, end):
                    break
                at += 1
            else:
                break
        return end

    def _is_introduced(self, first: int, end: int, after_place: bool) -> bool:
        """Whether the words around an ambiguous term make it a place."""
        keys = self._keys
        if keys[end] in function.OF or keys[first - 1] in ("a", "an", "un", "una"):
            return False
        at = first - 1
        while keys[at] in _BEFORE:
            at -= 1
        heading = not keys[first - 1].isalnum() and (keys[end] in (":", "-") or not (keys[end] or first))
        listed = after_place and keys[at] in _LISTING and (not keys[end].isalnum() or keys[end] in _LISTING)
        return keys[at] in function.LOCATIVES or keys[first - 1] in ("tat", "rtat") or heading or listed

    def _is_shown(self, first: int) -> bool:
        """`A hand` and `its back` are in the picture, but `en una mano` is on the wearer."""
        before, earlier = self._keys[first - 1], self._keys[first - 2]
        if before in ("a", "two", "with", "una", "unas", "dos") and self._words[first] in ("hand", "mano", "muneca"):
            return earlier not in function.LOCATIVES
        return before == "its"

    def at(self, first: int, after_place: bool) -> tuple[int, tuple[str, ...]] | None:
        """The end and the standard words of the place that starts at a token. It may name only a side or an aspect."""
        if self._keys[first] == "bajo" and self._keys[first + 1] in function.DETERMINERS:  # Under, and not lower.
            return None
        if not self.may_start(first) or (end := self._end(first)) == first:
            return None
        found = [word for key in self._keys[first:end] for word in standard(key)]
        terms = {term for at in range(len(found)) if (term := names.term_at(found, at))}
        sided = bool(names.sides(found))
        if not terms:
            paired = self._keys[end] in _LISTING and self._words[end + 1] in SIDE_WORDS
            if self._motif_length(first) or (end == first + 1 and len(self._keys[first]) < 3 and not paired):
                return None
            if not (sided or self._keys[first - 1] in ("his", "her")):
                found = [word for word in found if word != "side"]
        elif terms <= AMBIGUOUS and not sided and names.sites(found):
            if not self._is_introduced(first, end, after_place):
                return None
        elif not sided and self._is_shown(first):
            return None
        return end, tuple(found)
