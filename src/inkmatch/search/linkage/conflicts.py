"""Sex, age and dates that speak against a pair. Records are often wrong, so a conflict costs points and bars no one."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from inkmatch.messages import Message
from inkmatch.records import Array, Particulars

SEXES = (None, "female", "male")
NOT_STATED = -1
OTHER_SEX, FOUND_FIRST = 5.0, 5.0
"""Points lost. They allow for one record in a hundred or so being wrong."""
AGE_LEEWAY = 6
"""The years by which two ages may differ at no cost: an examiner's is an estimate."""
PER_YEAR, MOST_FOR_AGE = 0.5, 4.0


def _day(text: str | None) -> int:
    return int(text.replace("-", "")) if text else NOT_STATED


@dataclass(frozen=True)
class People:
    """The particulars of many subjects."""

    values: Array
    """(subjects, 5) int32: an index of `SEXES`, the least and the most age, last seen and found as YYYYMMDD."""

    @classmethod
    def of(cls, particulars: Sequence[Particulars]) -> "People":
        rows = [
            (
                SEXES.index(each.sex),
                *(NOT_STATED if age is None else age for age in (each.age_from, each.age_to)),
                _day(each.last_seen),
                _day(each.found),
            )
            for each in particulars
        ]
        return cls(np.array(rows, np.int32).reshape(-1, 5))

    def __getitem__(self, which: Array | slice) -> "People":
        return People(self.values[which])


def _years(seen: Array, found: Array) -> Array:
    """How much older someone may have grown between being last seen and being found."""
    grown: Array = np.where((seen > 0) & (found > seen), (found - seen) // 10_000 + 1, 0)
    return grown


def _costs(ours: Array, theirs: Array) -> dict[str, Array]:
    """By kind, for values that broadcast together. A kind that one side never states is left out."""
    sex, least, most, seen, found = np.moveaxis(ours, -1, 0)
    other_sex, other_least, other_most, other_seen, other_found = np.moveaxis(theirs, -1, 0)
    costs = {}
    if sex.any() and other_sex.any():
        costs["sex"] = (sex * other_sex == 2) * np.float32(OTHER_SEX)
    if ((seen > 0).any() and (other_found > 0).any()) or ((found > 0).any() and (other_seen > 0).any()):
        early = ((other_found > 0) & (other_found < seen)) | ((found > 0) & (found < other_seen))
        costs["date"] = early * np.float32(FOUND_FIRST)
    if (most >= 0).any() and (other_most >= 0).any():
        gap = np.maximum(other_least - most - _years(seen, other_found), least - other_most - _years(other_seen, found))
        cost = np.clip((gap - AGE_LEEWAY).astype(np.float32) * PER_YEAR, 0, MOST_FOR_AGE)
        costs["age"] = cost * ((most >= 0) & (other_most >= 0))
    return costs


def points(ours: People, theirs: People) -> Array:
    """(ours, theirs): 0 or less."""
    total = np.zeros((len(ours.values), len(theirs.values)), np.float32)
    for cost in _costs(ours.values[:, None], theirs.values[None]).values():
        total -= cost
    return total


@cache
def _sex(number: int) -> Message:
    return Message(f"search-sex-{SEXES[number]}")


def _stated(kind: str, values: Sequence[int], other: Sequence[int]) -> str:
    sex, least, most, seen, found = values
    if kind == "sex":
        return _sex(sex)
    if kind == "age":
        return str(least) if least == most else f"{least}-{most}"
    code, day = ("search-last-seen", seen) if 0 < other[4] < seen else ("search-found", found)
    return Message(code, day=f"{day // 10_000:04}-{day // 100 % 100:02}-{day % 100:02}")


def named(ours: People, theirs: People) -> list[list[dict[str, Any]]]:
    """The conflicts of each pair, where the two hold the pairs' ends in the same order."""
    found: list[list[dict[str, Any]]] = [[] for _ in ours.values]
    for kind, costs in _costs(ours.values, theirs.values).items():
        for at in np.flatnonzero(costs).tolist():
            one, other = ours.values[at].tolist(), theirs.values[at].tolist()
            stated = {"probe": _stated(kind, one, other), "record": _stated(kind, other, one)}
            found[at].append({"kind": kind, **stated, "points": -float(costs[at])})
    return found
