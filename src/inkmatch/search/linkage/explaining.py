"""Says, for a pair of tattoos, what agreed, what differed and how common that is."""

import math
from collections import defaultdict
from functools import cached_property
from typing import Any, NamedTuple

from inkmatch.cells import terms
from inkmatch.records import Notes
from inkmatch.search.linkage import placing
from inkmatch.search.linkage.scoring import PLACE_OF_A_PHOTO, Linker, Weighted

_RELATIONS = ("same", "spelling", "kind", "related", "related")
_SHOWN_AS = {
    terms.MOTIF: "motif",
    terms.MANNER: "motif",
    terms.COLOUR: "colour",
    terms.LETTERING: "lettering",
    terms.READ: "lettering",
    terms.WORD: "word",
}
_LEAST_POINTS = 0.2
"""A smaller agreement is not worth an examiner's reading."""


class _Term(NamedTuple):
    number: int
    kind: str
    written: str
    prominence: float
    belief: float


class _Rows:
    """The terms of a table's rows, each row unpacked when it is first asked for."""

    def __init__(self, weighted: Weighted) -> None:
        self._weighted = weighted
        self._rows: dict[int, list[_Term]] = {}

    def __getitem__(self, row: int) -> list[_Term]:
        if row not in self._rows:
            weighted, table = self._weighted, self._weighted.table
            span = slice(table.starts[row], table.starts[row + 1])
            columns = (each[span].tolist() for each in (table.terms, weighted.prominence, weighted.belief))
            self._rows[row] = [
                _Term(number, table.vocabulary[number][0], terms.written(table.vocabulary[number]), prominence, belief)
                for number, prominence, belief in zip(*columns, strict=True)
            ]
        return self._rows[row]


def _agreement(kind: str, ours: str, theirs: str, relation: str, chance: float, points: float) -> dict[str, Any]:
    one_in = round(1 / chance)
    return {
        "kind": kind,
        "probe": ours,
        "record": theirs,
        "relation": relation,
        "one_in": one_in,
        "points": round(points, 2),
    }


def _differences(ours: list[_Term], theirs: list[_Term]) -> list[dict[str, Any]]:
    left: dict[str, tuple[list[str], list[str]]] = defaultdict(lambda: ([], []))
    for side, unmatched in enumerate((ours, theirs)):
        for term in unmatched:
            if term.written and term.kind != terms.READ:
                left["motif" if term.kind == terms.WORD else _SHOWN_AS[term.kind]][side].append(term.written)
    return [{"kind": kind, "probe": ", ".join(a), "record": ", ".join(b)} for kind, (a, b) in left.items()]


class Explainer:
    def __init__(self, linker: Linker) -> None:
        self._linker, self._scale = linker, linker.weights.scale
        self._ours, self._theirs = _Rows(linker.probes), _Rows(linker.records)

    @cached_property
    def _related(self) -> dict[int, dict[int, tuple[float, int, float]]]:
        found: dict[int, dict[int, tuple[float, int, float]]] = defaultdict(dict)
        relations = self._linker.relations
        columns = (relations.ours, relations.theirs, self._linker.ratios, relations.relation, relations.chance)
        for ours, theirs, ratio, relation, chance in zip(*(each.tolist() for each in columns), strict=True):
            found[ours][theirs] = ratio, relation, chance
        return found

    @cached_property
    def _place_chances(self) -> Any:
        linker = self._linker
        return placing.chance(linker.probes.places, linker.records.places, linker.population.parts)

    def explain(
        self, row: int, record_row: int, points: float, notes: tuple[Notes, Notes]
    ) -> tuple[dict[str, float], dict[str, Any]]:
        """The parts of a pair's `points`, and its evidence."""
        ours, theirs = self._ours[row], self._theirs[record_row]
        agreed, unmatched, used = [], [], set()
        earned = {"lettering": 0.0, "location": 0.0, "other": 0.0}
        for term in ours:
            related = self._related[term.number]
            found = [(related[each.number][0] * each.prominence, each) for each in theirs if each.number in related]
            if not found:
                unmatched.append(term)
                continue
            gain, other = self._scale * term.belief * math.log1p(sum(each[0] for each in found)), max(found)[1]
            if term.kind == terms.SITE:
                earned["location"] += gain
                continue
            kind = "lettering" if other.kind in (terms.LETTERING, terms.READ) else _SHOWN_AS[term.kind]
            earned["lettering" if kind == "lettering" else "other"] += gain
            _, relation, chance = related[other.number]
            if gain < _LEAST_POINTS:
                unmatched.append(term)
            elif term.written or other.written:
                used.add(other.number)
                words = term.written or notes[0].lettering, other.written or notes[1].lettering
                agreed.append(_agreement(kind, *words, _RELATIONS[relation], chance, gain))
        described = self._linker.probes.described[row] and self._linker.records.described[record_row]
        differed = _differences(unmatched, [each for each in theirs if each.number not in used]) if described else []
        earned["location"] += self._places(row, record_row, notes, earned["location"], agreed, differed)
        evidence = {"probe_words": _words(notes[0]), "words": _words(notes[1]), "agreed": agreed, "differed": differed}
        if read := [each.written for each in theirs if each.kind == terms.READ and each.number in used]:
            evidence["lettering_read"] = " ".join(read)
        elif earned["lettering"] and notes[1].lettering:
            evidence["lettering_entered"] = notes[1].lettering
        return self._parts(row, record_row, self._scale * points, earned), evidence

    def _places(
        self,
        row: int,
        record_row: int,
        notes: tuple[Notes, Notes],
        by_site: float,
        agreed: list[Any],
        differed: list[Any],
    ) -> float:
        """Add the place and the side to what agreed or differed, and give their points."""
        linker = self._linker
        pair = linker.probes.place_of_row[row], linker.records.place_of_row[record_row]
        scale = self._scale * (PLACE_OF_A_PHOTO if linker.records.has_vector[record_row] else 1)
        by_part, by_side = scale * linker.by_part.item(pair), scale * linker.by_side.item(pair)
        ours, theirs = (each.location or terms.completed(each).location for each in notes)
        if by_part > 0:
            relation = "part" if by_side < 0 else "same" if by_site else "related"
            agreed.append(
                _agreement("place", ours, theirs, relation, self._place_chances.item(pair), by_part + by_site)
            )
            if by_side > 0:
                agreed.append(_agreement("side", ours, theirs, "same", 0.5, by_side))
        if by_part < 0 or by_side < 0:
            differed.append({"kind": "place" if by_part < 0 else "side", "probe": ours, "record": theirs})
        return float(by_part + by_side)

    def _parts(self, row: int, record_row: int, points: float, earned: dict[str, float]) -> dict[str, float]:
        """What is left beside lettering and place goes to the photo if that gave more than the record's words."""
        linker = self._linker
        parts = {name: earned[name] for name in ("lettering", "location") if earned[name]}
        rest = points - sum(parts.values())
        pictured = linker.probes.has_vector[row] and linker.records.has_vector[record_row]
        if pictured and (not linker.records.depicted[record_row] or rest > earned["other"]):
            parts["description" if linker.probes.depicted[row] else "look of the lettering"] = rest
        elif abs(rest) > 1e-3:
            parts["entered description"] = rest
        return parts


def _words(notes: Notes) -> str:
    return notes.description or notes.lettering or notes.location
