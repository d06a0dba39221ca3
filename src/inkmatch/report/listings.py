"""Candidates as rows: of a search, of a batch and of a cross-match."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import chain
from pathlib import Path
from typing import Any, BinaryIO

from inkmatch.errors import GalleryError, NotFoundError, UsageError
from inkmatch.gallery.crossmatching import Pair
from inkmatch.gallery.gallery import Gallery
from inkmatch.gallery.summaries import Summary
from inkmatch.ink import rendering
from inkmatch.messages import Language, Message, worded
from inkmatch.records import Tattoo
from inkmatch.report import sheets
from inkmatch.report.sheets import Cell
from inkmatch.search import results, wording
from inkmatch.search.results import Candidate, SearchResult

Outcomes = Iterable[tuple[str, SearchResult | Exception]]
_CANDIDATE = ("rank", "subject", "photo", "box", "score", "strength", "evidence")
_REASONS = ("agreed", "differed", "conflicts")
_STANDING = ("status", "decision")
_RECORD = ("words", "sex", "age", "last_seen", "found")
RESULT_COLUMNS = ("id", *_CANDIDATE, "notes", "error", *_REASONS, *_STANDING)
PAIR_COLUMNS = (
    *("probe", "probe_photo", *_CANDIDATE, *_REASONS),
    *(f"{side}_{name}" for name in _RECORD for side in ("probe", "subject")),
    *_STANDING,
)
_LONGEST = 30_000


def kind(path: Path) -> str:
    if path.suffix.lower() not in (".jsonl", ".csv", ".xlsx"):
        raise UsageError(Message("search-bad-suffix", path=str(path)))
    return path.suffix.lower()


@cache
def _said(code: str, language: Language) -> str:
    return Message(code).worded(language)


def explained(found: Candidate, language: Language) -> str:
    """The parts of a candidate's score, and what holds it back, in one line."""
    evidence = found.evidence
    parts = [f"{wording.part_in(name, language)} {points:+.1f}" for name, points in evidence["parts"].items()]
    if evidence.get("matched_points"):
        parts.append(f"{evidence['matched_points']} {_said('search-matched-points', language)}")
    if evidence.get("mirrored"):
        parts.append(_said("search-mirrored", language))
    for key in ("lettering_read", "lettering_entered"):
        if key in evidence:
            parts.append(f'{_said("search-" + key.replace("_", "-"), language)} "{" ".join(evidence[key].split())}"')
    return ". ".join([", ".join(parts), *(worded(reason, language) for reason in found.held)])


def candidate_cells(found: Candidate, language: Language = "en") -> list[Cell]:
    box = found.box and str(found.box)
    return [
        found.rank,
        found.subject,
        found.photo,
        box,
        round(found.score, 2),
        found.strength,
        explained(found, language),
    ]


def reasons(found: Candidate, language: Language) -> list[str]:
    """What agreed, what differed and what conflicts. Each pair of tattoos has a line."""
    pairs: list[Mapping[str, Any]] = [found.evidence, *(each["evidence"] for each in found.further)]
    return [
        "\n".join("; ".join(wording.texts(name, pair[name], language)) for pair in pairs if pair.get(name))[:_LONGEST]
        for name in _REASONS
    ]


def _standing(found: Candidate) -> list[Cell]:
    decision = found.decision
    return [found.status, f"{decision['state']}: {decision['reason']}"[:_LONGEST] if decision else None]


def _result_rows(name: str, outcome: SearchResult | Exception, language: Language) -> Iterator[list[Cell]]:
    blank: list[Cell] = [None] * len(_CANDIDATE)
    if isinstance(outcome, Exception):
        yield [name, *blank, None, worded(getattr(outcome, "message", str(outcome)), language)]
        return
    notes = " ".join(worded(note, language) for note in outcome.notes)
    if not outcome.candidates:
        yield [name, *blank, notes, None]
    for found in outcome.candidates:
        cells = candidate_cells(found, language)
        yield [name, *cells, notes if found.rank == 1 else None, None, *reasons(found, language), *_standing(found)]


def _cautions(language: Language) -> list[str]:
    return [each.worded(language) for each in (results.LEADS_ONLY, results.SAME_DESIGN, Message("search-not-excluded"))]


def _lines(file: BinaryIO, objects: Iterable[object]) -> None:
    file.writelines(json.dumps(each).encode() + b"\n" for each in objects)


def write_batch(file: BinaryIO, suffix: str, outcomes: Outcomes, language: Language = "en") -> None:
    rows = (row for name, outcome in outcomes for row in _result_rows(name, outcome, language))
    padded = ([*row, *[None] * (len(RESULT_COLUMNS) - len(row))] for row in rows)
    if suffix == ".jsonl":
        _lines(
            file, ({"id": n, **({"error": str(o)} if isinstance(o, Exception) else o.to_dict())} for n, o in outcomes)
        )
    elif suffix == ".csv":
        sheets.write_csv(file, RESULT_COLUMNS, padded)
    else:
        sheets.write_workbook(file, RESULT_COLUMNS, padded, _cautions(language))


def _record(summary: Summary, language: Language) -> list[Cell]:
    sex = summary.sex and _said(f"search-sex-{summary.sex}", language)
    return [summary.words[:_LONGEST], sex, summary.age, summary.last_seen, summary.found]


def write_pairs(
    file: BinaryIO, suffix: str, pairs: Sequence[Pair], gallery: Gallery, language: Language = "en"
) -> None:
    """A row holds all that is needed to judge its pair, and a workbook's has the two tattoos' pictures as well."""
    summaries = gallery.summaries(subject for pair in pairs for subject in pair.ends)

    records = {subject: _record(summary, language) for subject, summary in summaries.items()}
    erased: list[Cell] = [None] * len(_RECORD)

    @lru_cache(4096)
    def thumbnail(number: int) -> bytes | None:
        try:
            tattoo, original = gallery.photo(number)
        except (NotFoundError, GalleryError):
            return None
        assert tattoo.photo and tattoo.box
        return rendering.encoded(rendering.fitted(original.picture(tattoo.photo.page), tattoo.box, sheets.THUMBNAIL))

    def shown(tattoo: Tattoo) -> Cell:
        return thumbnail(tattoo.id) if tattoo.photo else tattoo.notes.description or tattoo.notes.lettering

    def row(pair: Pair) -> list[Cell]:
        found, (ours, theirs) = pair.candidate, pair.ends
        return [
            pair.probe.subject,
            pair.probe.photo.name if pair.probe.photo else None,
            *candidate_cells(found, language),
            *reasons(found, language),
            *chain.from_iterable(zip(records.get(ours, erased), records.get(theirs, erased), strict=True)),
            *_standing(found),
        ]

    if suffix == ".jsonl":
        _lines(file, (dict(zip(PAIR_COLUMNS, row(pair), strict=True)) for pair in pairs))
    elif suffix == ".csv":
        sheets.write_csv(file, PAIR_COLUMNS, map(row, pairs))
    else:
        rows = ([*row(pair), shown(pair.probe), shown(pair.match)] for pair in pairs)
        sheets.write_workbook(file, (*PAIR_COLUMNS, "probe_tattoo", "candidate_tattoo"), rows, _cautions(language))
