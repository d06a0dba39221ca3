"""What a filter means beyond its literal text: a range of numbers or dates, or a sex however it is written."""

import re
from collections.abc import Mapping

from inkmatch.errors import UsageError
from inkmatch.intake import columns, particulars
from inkmatch.messages import Message
from inkmatch.text import tidy

_DATES = ("last_seen", "found")
_NUMBER = re.compile(r"-?[0-9]{1,15}(\.[0-9]+)?")


def _day(text: str, last: bool) -> str | None:
    """A year or a month stands for its first or its last day."""
    if re.fullmatch(r"[0-9]{4}(-[0-9]{2})?", text):
        return text + ("-12-31" if last else "-01-01")[len(text) - 4 :]
    return particulars.day(text)


def _ends(name: str, value: str) -> tuple[str, str] | None:
    """`age>=30` arrives as the name `age>`."""
    if name.endswith((">", "<")):
        return (value, "") if name.endswith(">") else ("", value)
    low, dots, high = value.partition("..")
    return (low.strip(), high.strip()) if dots else None


def _of_one(name: str, value: str) -> tuple[str, str, str] | None:
    column, ends = columns.field_name(name.rstrip("<> ")), _ends(name, value)
    if column == "sex":
        return (column, sex, sex) if (sex := particulars.sex(value)) else None
    if column == "status":
        state = {True: "closed", False: "open", None: None}[particulars.closed(value)]
        return (column, state, state) if state else None
    if column == "age" and not ends:
        return (column, str(age[0]), str(age[1])) if (age := particulars.age(value)) else None
    if column in _DATES:
        low, high = (
            text and _day(text, last) for text, last in zip(ends or (value, value), (False, True), strict=True)
        )
    elif ends:
        low, high = (text if not text or _NUMBER.fullmatch(text) else None for text in ends)
    else:
        return None
    if low is not None and high is not None and (low or high):
        order = str if column in _DATES else float
        if not (low and high and order(low) > order(high)):  # type: ignore[operator]
            return column, low, high
    if ends and column in ("age", *_DATES):
        raise UsageError(Message("search-bad-range", name=name, value=value))
    return None


def of(where: Mapping[str, str] | None) -> tuple[tuple[str, str, str, str], ...]:
    """For each condition that has such a meaning: its name as given, the column, the least and the most.

    Without either end, it only says under which column a header's cells are kept.
    """
    given = ((tidy(name), tidy(value)) for name, value in (where or {}).items())
    meant = ((name, *(_of_one(name, value) or (columns.field_name(name), "", ""))) for name, value in given)
    return tuple(each for each in meant if each[1:] != (each[0], "", ""))
