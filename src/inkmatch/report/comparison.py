"""Two records side by side: which tattoos were paired, and the rows of the table of agreements and discrepancies."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from inkmatch.gallery.deciding import Pair
from inkmatch.messages import Message
from inkmatch.records import Notes, Particulars, Subject, Tattoo
from inkmatch.report import passages
from inkmatch.search import wording

Finding = Literal["agrees", "partly", "differs", "possible", "unstated", "unsettled", "alone"]


@dataclass(frozen=True)
class Row:
    """Each cell is a list of lines."""

    what: str
    a: list[str]
    b: list[str]
    finding: Finding
    details: list[str]


@dataclass(frozen=True)
class Pairing:
    """A tattoo of A and one of B that the search set against each other."""

    a: Tattoo | None
    """None where the search was given other evidence than A's record, or the tattoo has left the record since."""
    b: Tattoo | None
    found: Mapping[str, Any]


def pairings(pair: Pair) -> list[Pairing]:
    ours, theirs = ({tattoo.id: tattoo for tattoo in side.tattoos} for side in (pair.probe, pair.subject))
    found = [pair.candidate, *pair.candidate.get("further", ())] if pair.candidate else []
    return [Pairing(ours.get(each.get("probe_tattoo") or 0), theirs.get(each["tattoo"]), each) for each in found]


def unpaired(subject: Subject, paired: list[Pairing]) -> list[Tattoo]:
    """Less faces, and photos that show no tattoo and describe none."""
    taken = {tattoo.id for each in paired for tattoo in (each.a, each.b) if tattoo}
    return [
        tattoo
        for tattoo in subject.tattoos
        if tattoo.id not in taken
        and not (tattoo.photo and tattoo.photo.face)
        and (tattoo.box_source != "none" or tattoo.notes != Notes())
    ]


def _sex(a: Particulars, b: Particulars) -> Row:
    cells: list[list[str]] = [[Message(f"report-sex-{each.sex}")] if each.sex else [] for each in (a, b)]
    finding: Finding = "unstated" if not (a.sex and b.sex) else "agrees" if a.sex == b.sex else "differs"
    return Row(Message("report-given-sex"), cells[0], cells[1], finding, [])


def _age(a: Particulars, b: Particulars) -> Row:
    def cell(each: Particulars) -> list[str]:
        if each.age_from is None:
            return []
        return [str(each.age_from) if each.age_from == each.age_to else f"{each.age_from}–{each.age_to}"]

    what = Message("report-given-age")
    if a.age_from is None or a.age_to is None or b.age_from is None or b.age_to is None:
        return Row(what, cell(a), cell(b), "unstated", [])
    if (gap := max(a.age_from - b.age_to, b.age_from - a.age_to)) > 0:
        return Row(what, cell(a), cell(b), "differs", [Message("report-age-gap", years=gap)])
    return Row(what, cell(a), cell(b), "possible", [])


def _dates(a: Particulars, b: Particulars) -> Row:
    def cell(each: Particulars) -> list[str]:
        dates = (("report-last-seen-on", each.last_seen), ("report-found-on", each.found))
        return [Message(code, date=date) for code, date in dates if date]

    what = Message("report-dates")
    in_order = [one.last_seen <= other.found for one, other in ((a, b), (b, a)) if one.last_seen and other.found]
    if not all(in_order):
        return Row(what, cell(a), cell(b), "differs", [Message("report-found-before-seen")])
    return Row(what, cell(a), cell(b), "possible" if in_order else "unstated", [])


def _tattoo(tattoo: Tattoo) -> list[str]:
    notes = tattoo.notes
    return [
        notes.description,
        Message("report-place-is", place=notes.location) if notes.location else "",
        Message("report-lettering-is", text=notes.lettering) if notes.lettering else "",
        Message("report-pictured") if tattoo.photo else "",
    ]


def _differences(pairing: Pairing) -> tuple[list[str], list[str]]:
    """What the two records say differently, and what only one of them mentions."""
    entries = pairing.found.get("evidence", {}).get("differed", ())
    stated_twice = [entry for entry in entries if entry["probe"] and entry["record"]]
    differed: list[str] = list(wording.lines({"differed": stated_twice}))
    # A search by photo does not weigh the places, but a reader must be told that they differ.
    a, b = (tattoo.notes if tattoo else Notes() for tattoo in (pairing.a, pairing.b))
    weighed = any(entry["kind"] in ("place", "side") for entry in stated_twice)
    if a.regions and b.regions and not (a.regions & b.regions or weighed):
        differed.append(Message("report-places-differ", a=a.location, b=b.location))
    one_sided = [
        Message("report-only-in", side="A" if entry["probe"] else "B", text=entry["probe"] or entry["record"])
        for entry in entries
        if entry not in stated_twice
    ]
    return differed, list(one_sided)


def _paired(number: int, pairing: Pairing, strong: bool) -> Row:
    evidence = pairing.found.get("evidence", {})
    agreed, (differed, one_sided) = passages.agreements(evidence), _differences(pairing)
    finding: Finding
    if strong or any(entry["kind"] in ("motif", "lettering", "word") for entry in evidence.get("agreed", ())):
        finding = "partly" if differed else "agrees"
    else:
        finding = "differs" if differed else "unsettled"
    return Row(
        what=Message("report-tattoo", number=number),
        a=_tattoo(pairing.a) if pairing.a else [evidence.get("probe_words", ""), Message("report-given-in-search")],
        b=_tattoo(pairing.b) if pairing.b else [evidence.get("words", ""), Message("report-left-record")],
        finding=finding,
        details=[*agreed, *differed, *one_sided],
    )


def rows(pair: Pair, paired: list[Pairing]) -> list[Row]:
    """Tattoos are numbered in this order: those that were paired, then A's others, then B's."""
    a, b = pair.probe.particulars, pair.subject.particulars
    by_photos = [each.found.get("evidence", {}).get("parts", {}).get("photo", 0) for each in paired]
    strong = by_photos.index(max(by_photos)) if pair.strength == "strong" else None
    tattoos = [_paired(place + 1, each, strong=place == strong) for place, each in enumerate(paired)]
    for subject in (pair.probe, pair.subject):
        for tattoo in unpaired(subject, paired):
            cells = (_tattoo(tattoo), []) if subject is pair.probe else ([], _tattoo(tattoo))
            tattoos.append(Row(Message("report-tattoo", number=len(tattoos) + 1), *cells, finding="alone", details=[]))
    return [_sex(a, b), _age(a, b), _dates(a, b), *tattoos]
