"""Sex, age, dates and status, from a record's fields. They are read, and never inferred."""

import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any, Literal

from inkmatch.intake import dates, ids
from inkmatch.intake.columns import PARTICULARS
from inkmatch.records import Particulars
from inkmatch.text import folded

FIELDS = PARTICULARS
OLDEST = 120

_NEVER_SET = frozenset(("0", "1900-01-01", "1970-01-01"))
"""What databases write for an age or a date that nobody entered. Taken as true, it would count against a true match."""
_FEMALE = frozenset("f female woman girl fem femenino femenina mujer nina".split())
_MALE = frozenset("m h male man boy masc masculino masculina hombre varon nino".split())
# A wrongly closed record raises no leads, so `found` and `archivado`, which may mean either, are in neither list.
_CLOSED = re.compile(
    r"(case |caso |persona )?(closed|resolved|solved|identified|located|cerrad[oa]|resuelt[oa]|concluid[oa]|"
    r"identificad[oa]|entregad[oa]|localizad[oa]|(found|located) (alive|safe|deceased|dead)|"
    r"(localizad|encontrad)[oa] (con vida|sin vida|viv[oa])|identificad[oa] y entregad[oa])"
)
_OPEN = re.compile(
    r"(case |caso |persona )?(open|reopened|active|missing|unidentified|unresolved|unsolved|ongoing|not located|"
    r"(re)?abiert[oa]|activ[oa]|vigente|desaparecid[oa]|ausente|extraviad[oa]|no (localizad|identificad)[oa]|"
    r"sin (identificar|localizar)|en (busqueda|investigacion))"
)
_AGE_FILLERS = frozenset(
    "years year yrs yr y o yo old age aged about approx approximately around circa ca c est estimated between from to "
    "and or anos ano edad de entre a al aprox aproximadamente aproximada alrededor unos los".split()
)


def sex(text: str) -> Literal["female", "male"] | None:
    word = "" if "?" in text else folded(text)
    return "female" if word in _FEMALE else "male" if word in _MALE else None


def age(text: str) -> tuple[int, int] | None:
    """The least and the most whole years."""
    spelt = text[:100].replace("+", " over ").replace(">", " over ").replace("<", " under ").replace("±", " give ")
    spelt = re.sub(r"over\s*/?\s*-", "give", re.sub(r"(?<=[0-9])[.,][0-9]\b", "", spelt))
    parts = [part for part in re.findall(r"[0-9]+|[^0-9 ]+", folded(spelt)) if part not in _AGE_FILLERS]
    numbers = [int(part) for part in parts if part.isascii() and part.isdigit()]
    match re.sub("[0-9]+", "N", " ".join(parts)):
        case "N" | "N N months" | "N N meses" if not text.startswith("-") and not re.search(r"\d\s*-\s*\d", text):
            least = most = numbers[0]
        case "N N":
            least, most = numbers
        case "N s":
            least, most = numbers[0], numbers[0] + 9
        case "N give N":
            least, most = max(0, numbers[0] - numbers[1]), numbers[0] + numbers[1]
        case "N over" | "over N" | "N older" | "older than N" | "mayor N" | "mas N" | "N mas":
            least, most = numbers[0], OLDEST
        case "under N" | "younger than N" | "less than N" | "menor N" | "menos N":
            least, most = 0, numbers[0]
        case "N months" | "N month" | "N meses" | "N mes":
            least = most = numbers[0] // 12
        case _:
            return None
    return (least, most) if least <= most <= OLDEST else None


def day(text: str) -> str | None:
    return found.isoformat() if (found := dates.read(text)) else None


def closed(text: str) -> bool | None:
    plain = folded(text[:100])
    return True if _CLOSED.fullmatch(plain) else False if _OPEN.fullmatch(plain) else None


_READERS: dict[str, Callable[[str], object]] = {
    "sex": sex,
    "age": age,
    "last_seen": day,
    "found": day,
    "status": closed,
}


def _stated(name: str, value: str) -> Any:
    found = _READERS[name](value)
    return None if value in _NEVER_SET or found in _NEVER_SET else found


@lru_cache(4096)
def is_unreadable(name: str, value: str) -> bool:
    """Whether one of `FIELDS` has a value that says something, but nothing that `read` understands."""
    return _stated(name, value) is None and not ids.says_nothing(value)


def read(fields: Mapping[str, str]) -> Particulars:
    """What is absent or unreadable is None."""
    stated = {name: _stated(name, fields[name]) for name in FIELDS if name in fields}
    age_from, age_to = stated.get("age") or (None, None)
    return Particulars(
        sex=stated.get("sex"),
        age_from=age_from,
        age_to=age_to,
        last_seen=stated.get("last_seen"),
        found=stated.get("found"),
        closed=bool(stated.get("status")),
    )
