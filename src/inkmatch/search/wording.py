"""A candidate's evidence in sentences, for a sheet, a report or a page."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, lru_cache
from typing import Any

from inkmatch.messages import Language, Message, worded

Entry = Mapping[str, Any]
PARTS = (
    "photo",
    "sketch",
    "face",
    "location",
    "lettering",
    "entered description",
    "description",
    "photo against description",
    "look of the lettering",
    "further tattoos",
    "chance",
    "conflicts",
    "no tattoo detected",
)
_LONGEST = 200


@lru_cache(1024)
def _message(code: str, **parameters: str | float) -> Message:
    return Message(code, **parameters)


def _cut(text: str) -> str:
    return text if len(text) <= _LONGEST else text[: _LONGEST - 1] + "…"


def part(name: str) -> str:
    """A method of the papers names its own part, which stays as it is."""
    return _message(f"search-part-{name.replace(' ', '-')}") if name in PARTS else name


@cache
def part_in(name: str, language: Language) -> str:
    return worded(part(name), language)


def _agreement(entry: Entry) -> tuple[str, str]:
    if entry["kind"] == "side":
        return "search-agreed-side", entry["kind"]
    relation = "equal" if entry["probe"].casefold() == entry["record"].casefold() else entry["relation"]
    return f"search-agreed-{relation}", entry["kind"]


def _difference(entry: Entry) -> tuple[str, str]:
    if entry["probe"] and entry["record"]:
        return "search-differed", entry["kind"]
    return "search-only-probe" if entry["probe"] else "search-only-record", entry["kind"]


_CODES: dict[str, Callable[[Entry], tuple[str, str]]] = {
    "agreed": _agreement,
    "differed": _difference,
    "conflicts": lambda entry: (f"search-conflict-{entry['kind']}", ""),
}
"""For each list of the evidence, what gives an entry's code and its kind."""


def _sentence(code: str, kind: str, probe: str, record: str, one_in: str) -> Message:
    return Message(
        code, kind=_message(f"search-kind-{kind}") if kind else "", probe=probe, record=record, one_in=one_in
    )


def _values(entry: Entry) -> tuple[str, str, str]:
    return _cut(entry["probe"]), _cut(entry["record"]), f"{entry.get('one_in', 0):,}"


def agreement(entry: Entry) -> Message:
    return _sentence(*_agreement(entry), *_values(entry))


def difference(entry: Entry) -> Message:
    return _sentence(*_difference(entry), *_values(entry))


def conflict(entry: Entry) -> Message:
    return _sentence(*_CODES["conflicts"](entry), *_values(entry))


def lines(evidence: Mapping[str, Any]) -> list[Message]:
    """What agreed, what differed and what conflicts, for one pair of tattoos."""
    return [
        _sentence(*code(entry), *_values(entry)) for name, code in _CODES.items() for entry in evidence.get(name, ())
    ]


@cache
def _pattern(code: str, kind: str, language: Language) -> str:
    return _sentence(code, kind, "{0}", "{1}", "{2}").worded(language)


def texts(name: str, entries: Iterable[Entry], language: Language) -> Iterator[str]:
    """As `lines`, for one list and in one language. A cross-match words a million, so each sentence is made once."""
    code = _CODES[name]
    for entry in entries:
        probe, record, one_in = _values(entry)
        if name == "conflicts":
            probe, record = worded(probe, language), worded(record, language)
        yield _pattern(*code(entry), language).format(probe, record, one_in)
