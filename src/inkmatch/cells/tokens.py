"""Cuts a cell into words, quotations, numbers and punctuation."""

import re
from dataclasses import dataclass
from typing import Literal

from inkmatch.cells.lexicon import plain

Kind = Literal["word", "quoted", "code", "number", "size", "stop"]
"""A `code` is a date or dotted initials, which is lettering wherever it stands. N/A is as idle as a `size`."""

_AMOUNT = r"\d{1,3}(?:[.,]\d{1,2}|[ -]?\d/\d)?"
_UNIT = r"(?:\s?-?(?:(?:cms?|mm|cent[ií]met\w+|inch(?:es)?|pulgadas?)\b|in\.|in\b(?!\s+\w\w)|\"|”|''))"
_LETTER = r"[^\W\d_]"
_TOKEN = re.compile(
    rf"""
      (?P<quoted>["“”«][^"“”«»\n|]{{1,200}}["”“»]|(?<![\w'’])['‘](?:[^'‘’\n|]|(?<=\w)['’](?=\w)){{1,80}}['’](?!\w))
    | (?P<code>\d{{1,4}}(?:[-/.*•·]\d{{1,4}}){{2,5}}(?!\d)
        | (?<!\w)(?:{_LETTER}\.){{1,11}}{_LETTER}(?!\w)\.? | (?<!\w)(?:{_LETTER}-){{2,20}}{_LETTER}(?!\w))
    | (?P<size>(?<![\w/])[ns][/.][adn](?![\w/]|\.\w)
        | {_AMOUNT}{_UNIT}?\s?(?:x|×|\*|by|por)\s?{_AMOUNT}{_UNIT}?|{_AMOUNT}{_UNIT})
    | (?P<item>(?<![^\s(;,:.])\(?(?:\d{{1,2}}(?:\.-|[).:]|\s?-)(?!\d)|[a-h]\)))
    | (?P<number>\d+(?!\w))
    | (?P<word>[^\W_](?:[^\W_]|[\u0300-\u036f])*(?:['’]s\b)?)
    | (?P<stop>[;|\n•,:.!=&+/()]|(?<!\w)[-–—]+|[-–—]+(?!\w))
    """,
    re.VERBOSE | re.IGNORECASE,
)
_ABBREVIATED = frozenset("l r lt rt lft izq izdo izda der dcho dcha ant post lat approx aprox st mr mrs jr no".split())


@dataclass(slots=True)
class Token:
    kind: Kind
    start: int
    end: int
    written: str
    key: str
    """A word without case or accents; a stop's sign, which is `#` for the number of a list's item."""


def _word_key(written: str) -> str:
    key = plain(written).removesuffix("'s").removesuffix("’s")
    # Some police systems print a zero for every letter O.
    return key.replace("0", "o") if "0" in key and key.replace("0", "").isalpha() else key


def tokens(cell: str) -> list[Token]:
    found: list[Token] = []
    items = 0
    for match in _TOKEN.finditer(cell):
        (start, end), written = match.span(), match[0]
        if match.lastgroup == "word":
            found.append(Token("word", start, end, written, _word_key(written)))
        elif match.lastgroup == "item":
            label = written.strip("().:- ")
            # "The number 13." is no item of a list, unless twelve came before it.
            if label.isalpha() or int(label) == items + 1 or written.endswith(".-"):
                items += 1
                found.append(Token("stop", start, end, written, "#"))
            else:
                found += [Token("number", start, end - 1, label, label), Token("stop", end - 1, end, "", written[-1])]
        elif match.lastgroup == "stop":
            abbreviated = found and found[-1].key in _ABBREVIATED
            if not (abbreviated and (written == "." or (written == "/" and cell[end : end + 2].isalpha()))):
                found.append(Token("stop", start, end, written, "-" if written[0] in "-–—=" else written))
        elif match.lastgroup == "quoted":
            found.append(Token("quoted", start, end, written[1:-1].strip(" ,.;"), ""))
        elif match.lastgroup == "number":
            found.append(Token("number", start, end, written, written))
        else:
            found.append(Token("code" if match.lastgroup == "code" else "size", start, end, written, ""))
    return found
