"""A stored value as text: as it is shown where that may be an id, and otherwise in full."""

import datetime
import re
from functools import lru_cache

_PIECE = re.compile(r'"([^"]*)"|\\(.)|([-/ ()+:])|([0#])|\[[^\]]*\]|[_*].|(.)')
_DECIMALS = re.compile(r"0\.(0+)")
_EXACT_DIGITS = 15
"""A spreadsheet keeps no more of a number."""


@lru_cache(256)
def _template(number_format: str) -> tuple[tuple[str, bool], ...]:
    """The pieces of a format like `000` or `"UB-"0000`, each with whether it is a digit; none for other formats."""
    pieces = []
    for quoted, escaped, sign, digit, other in _PIECE.findall(number_format.partition(";")[0]):
        if other:
            return ()
        pieces.append((quoted or escaped or sign or digit, bool(digit)))
    return tuple(pieces) if any(is_digit for _, is_digit in pieces) else ()


def shapes_numbers(number_format: str) -> bool:
    """Whether `text` makes any use of this format."""
    is_shaped = _template(number_format) not in ((), (("0", True),))
    return is_shaped or "E+" in number_format.upper() or bool(_DECIMALS.fullmatch(number_format))


def _whole(number: int, number_format: str) -> str:
    digits = str(number)
    # A long id that once passed through a CSV file as 2.02401E+11 keeps that format, and has lost its other digits.
    if len(digits) > _EXACT_DIGITS or ("E+" in number_format.upper() and len(digits.rstrip("0")) <= 6):
        return f"{number:.14E}"
    if number < 0 or not (template := _template(number_format)):
        return digits
    first, shown = [is_digit for _, is_digit in template].index(True), []
    for place, (piece, is_digit) in reversed(list(enumerate(template))):
        if is_digit:
            taken = len(digits) if place == first else 1
            piece, digits = digits[-taken:] or piece.strip("#"), digits[:-taken]
        shown.append(piece)
    return "".join(reversed(shown))


def text(value: object, number_format: str = "") -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, int) and not isinstance(value, bool):
        return re.sub(r"\.?0+(?=E\+\d+$)", "", _whole(value, number_format))
    if isinstance(value, float) and (decimals := _DECIMALS.fullmatch(number_format)):
        shown = f"{value:.{len(decimals[1])}f}"
        return shown if float(shown) == value else str(value)
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return value.date().isoformat()
    return str(value)
