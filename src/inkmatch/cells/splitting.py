"""Decides where one tattoo of a cell ends and the next begins.

Punctuation alone does not tell: a comma may part two tattoos or a tattoo from its place, and many cells have none.
So each way of cutting is scored, and the best is found by dynamic programming. It likes tattoos that have both a place
and something at that place, and cuts at strong punctuation.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from inkmatch.body import names
from inkmatch.cells import function_words as function
from inkmatch.cells.tagging import Span

_IDLE = ("filler", "stop", "tattoo")
_CUT_AT = {"#": 9.0, "|": 9.0, "•": 9.0, ";": 2.5, "\n": 2.5, ".": 1.2, "!": 1.2, "/": -0.3, ",": -0.3, "-": -1.2}
_AT_AND, _AT_NOTHING = -0.4, -1.0
_GOING_ON = frozenset("it the possibly probably appears says this maybe al parece posiblemente dice".split())
"""A sentence that starts so usually says more of the same tattoo."""
_ENDED_BY_PLACE = 0.25
_WITHOUT_PLACE, _WITHOUT_CONTENT, _SECOND_PLACE = -0.9, -1.0, -4.0


class _Open(NamedTuple):
    """What the tattoo that is being read has so far."""

    place: bool = False
    content: bool = False
    mark: bool = False

    def with_span(self, span: Span) -> "_Open":
        if span.role == "place":
            return _Open(True, self.content, self.mark)
        return _Open(self.place, self.content or _is_content(span), self.mark or span.role == "mark")

    def closing(self) -> float:
        return (0 if self.place else _WITHOUT_PLACE) + (0 if self.content or self.mark else _WITHOUT_CONTENT)


def _is_content(span: Span) -> bool:
    """A colour or a size says something of a tattoo, but makes none."""
    return span.role in ("motif", "word", "lettering") and not (span.motif and span.motif.family == "*manner")


def _joined_places(spans: Sequence[Span]) -> list[Span]:
    """Words such as `tercio medio` or `right and`, which name no part, join the place beside them."""
    found: list[Span] = []
    last: Span | None = None
    for span in spans:
        if span.role == "place" and last and _same_place(last, span):
            del found[next(at for at in reversed(range(len(found))) if found[at] is last) :]
            words = tuple(word for word in span.place if word != "cara")
            span = Span("place", last.start, span.end, place=last.place + words)
        found.append(span)
        if span.role == "place":
            last = span
        elif span.role not in ("filler", "stop") or span.key in ("#", "|", ";", "\n", "."):
            last = None
    return [Span("filler", s.start, s.end) if s.role == "place" and not names.sites(s.place) else s for s in found]


def _same_place(first: Span, second: Span) -> bool:
    if names.sites(first.place) and names.sites(second.place):
        # "Between the left thumb and index finger" is one place.
        hands = all(site.parts == ("hand",) for span in (first, second) for site in names.sites(span.place))
        return hands and not (names.sides(first.place) and names.sides(second.place))
    return bool(names.sites(second.place) and names.sides(first.place)) or not names.sites(second.place)


def _cut_score(before: Span, gap: Sequence[Span], after: Span) -> float:
    keys = [span.key for span in gap]
    score = max((_CUT_AT[key] for key in keys if key in _CUT_AT), default=_AT_NOTHING)
    if function.CONJUNCTIONS.intersection(keys) or "&" in keys:
        score = max(score + 0.1, _AT_AND)
    tattoo = next((at for at, span in enumerate(gap) if span.role == "tattoo"), None)
    if tattoo is not None and before.role == "place" and ":" not in keys[:tattoo] and "has" not in keys:
        score += 0.5 if score > _AT_NOTHING else 0.2
    if tattoo is not None and before.role != "place" and "and" in keys[:tattoo] and keys[tattoo + 1 :][:1] == ["of"]:
        score += 1.8
    if after.role == "place" and gap and gap[-1].key in ("tat", "rtat"):
        score += 1.5
    if (
        "." in keys
        and tattoo is None
        and after.role != "place"
        and _GOING_ON.intersection(keys[keys.index(".") + 1 :][:1])
    ):
        score -= 0.8
    if score > 0:
        return score
    if after.role == "colour" or (after.role == "word" and before.role == "place"):
        score -= 0.3
    if before.role == "place" and after.role != "place" and {":", "-", "(", "de", "of"}.intersection(keys[:1]):
        score -= 2
    if after.role == "place" and "on" in keys and tattoo is None:
        score -= 0.6 if "," in keys else 1.5
    elif after.role == "place" and function.LOCATIVES.intersection(keys) and score == _AT_NOTHING:
        score -= 0.3
    if function.WITH.intersection(keys[:2]):
        score -= 0.5
    if before.role != "place" and after.role != "place":
        score -= 0.4 if keys else 1
    return score


def _staying_score(held: _Open, before: Span, gap: Sequence[Span], after: Span, heading: bool) -> float:
    """`heading` says that a colon follows `after`."""
    if held.mark and after.role == "word" and all(span.role == "filler" for span in gap):
        return 2
    if heading and after.role == "place" and before.role != "place":
        return -3
    if after.role == "mark":
        return -1.5 if held.content and held.place else 0
    if held.mark and any(span.role == "tattoo" for span in gap):
        return -9
    if after.role != "place" or not held.place:
        return 0
    if before.role != "place":
        return _SECOND_PLACE
    if any(span.role == "tattoo" for span in gap):
        return -2
    return -0.1 if gap else -1.5


def _cuts(spans: Sequence[Span], told: Sequence[int]) -> list[int]:
    """Which of the `told` spans start a tattoo."""
    best: dict[_Open, tuple[float, tuple[int, ...]]] = {_Open().with_span(spans[told[0]]): (0, ())}
    for previous, at in pairwise(told):
        before, gap, after = spans[previous], spans[previous + 1 : at], spans[at]
        heading = any(span.key == ":" for span in spans[at + 1 : at + 2])
        # A place that follows what it holds usually ends the tattoo.
        ending = _ENDED_BY_PLACE if before.role == "place" and after.role != "colour" else 0
        score, cuts = max(
            (score + held.closing() + ending * held.content, cuts) for held, (score, cuts) in best.items()
        )
        following = {_Open().with_span(after): (score + _cut_score(before, gap, after), (*cuts, at))}
        for held, (score, cuts) in best.items():
            state, option = held.with_span(after), (score + _staying_score(held, before, gap, after, heading), cuts)
            following[state] = max(following.get(state, option), option)
        best = following
    return list(max((score + held.closing(), cuts) for held, (score, cuts) in best.items())[1])


def _start(spans: Sequence[Span], at: int) -> int:
    """A tattoo takes the idle words before it, back to the last punctuation or conjunction."""
    first = at
    while spans[first - 1].role in _IDLE:
        first -= 1
    gap = range(first, at)
    strongest = max(gap, key=lambda each: (_CUT_AT.get(spans[each].key, -9), each), default=None)
    if strongest is not None and spans[strongest].key in _CUT_AT:
        return strongest + 1
    return next((each + 1 for each in gap if spans[each].key in function.CONJUNCTIONS), first)


def _is_other_mark(group: Sequence[Span]) -> bool:
    """Whether these spans tell of a scar or piercing, not of a tattoo that happens to be near one."""
    mark = next((at for at, span in enumerate(group) if span.role == "mark"), None)
    if mark is None or any(span.role == "tattoo" for span in group):
        return False
    shown = [at for at, span in enumerate(group) if span.role != "word" and _is_content(span)]
    if not shown:
        return True
    # "A scar shaped like a star" is a scar; "scar, star on the wrist" and "star over a scar" have a tattoo.
    return shown[0] > mark and all(span.role != "stop" for span in group[mark : shown[0]])


def _narrative(sentence: Sequence[Span]) -> float:
    """Above 0 for a sentence that seems to be about something else: its words are mostly not those of tattoos."""
    roles = Counter(span.role for span in sentence)
    if roles["tattoo"] or len(sentence) < 7 or any(span.place and names.sites(span.place) for span in sentence):
        return 0
    shown = sum(1 if _is_content(span) else 0.5 for span in sentence if span.motif)
    return max(0, roles["word"] + 0.5 - shown - roles["lettering"] / 2) * (roles["word"] > 0)


def _without_narrative(spans: Sequence[Span]) -> list[Span]:
    """One wordy sentence may still be of a tattoo. Several are the rest of a witness's statement."""
    ends = [at + 1 for at, span in enumerate(spans) if span.role == "stop" and span.key in ".!\n"]
    sentences = [spans[start:end] for start, end in pairwise([0, *ends, len(spans)]) if start < end]
    scores = [_narrative(sentence) for sentence in sentences]
    if sum(score > 0 for score in scores) < 3:
        return list(spans)
    return [
        span for sentence, score in zip(sentences, scores, strict=True) if score == min(scores) for span in sentence
    ]


def _each_place(group: list[Span]) -> list[list[Span]]:
    """A list of places with nothing said of them is a tattoo at each."""
    places = [span for span in group if span.role == "place"]
    if len(places) < 2 or any(map(_is_content, group)):
        return [group]
    return [[place] for place in places]


def tattoos(tagged: Sequence[Span]) -> list[list[Span]]:
    """The spans of each tattoo. Scars and piercings, with their places, are left out."""
    spans = _joined_places(_without_narrative(tagged))
    told = [at for at, span in enumerate(spans) if span.role not in _IDLE]
    if not told:
        return []
    starts = [0, *(_start(spans, at) for at in _cuts(spans, told)), len(spans)]
    groups = [spans[start:end] for start, end in pairwise(starts)]
    groups = [group for group in groups if not _is_other_mark(group)]
    return [each for group in groups for each in _each_place(group)]
