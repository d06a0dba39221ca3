"""The files of a batch and of a cross-match."""

import json
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import BinaryIO

from inkmatch.errors import NotFoundError, UsageError
from inkmatch.gallery.crossmatching import Pair
from inkmatch.gallery.gallery import Gallery
from inkmatch.ink import rendering
from inkmatch.report import sheets
from inkmatch.report.sheets import Cell
from inkmatch.search.results import SearchResult

Outcomes = Iterable[tuple[str, SearchResult | Exception]]
PAIR_COLUMNS = ("probe", "probe_photo", "rank", "subject", "photo", "box", "score", "strength", "evidence")


def kind(path: Path) -> str:
    if path.suffix.lower() not in (".jsonl", ".csv", ".xlsx"):
        raise UsageError(f"{path} must end in .jsonl, .csv or .xlsx")
    return path.suffix.lower()


def _lines(file: BinaryIO, objects: Iterable[object]) -> None:
    file.writelines(json.dumps(each).encode() + b"\n" for each in objects)


def write_batch(file: BinaryIO, suffix: str, outcomes: Outcomes) -> None:
    rows = (row for name, outcome in outcomes for row in sheets.result_rows(name, outcome))
    if suffix == ".jsonl":
        _lines(
            file,
            ({"id": n, **({"error": str(o)} if isinstance(o, Exception) else o.to_dict())} for n, o in outcomes),
        )
    elif suffix == ".csv":
        sheets.write_csv(file, sheets.RESULT_COLUMNS, rows)
    else:
        sheets.write_workbook(file, sheets.RESULT_COLUMNS, rows, sheets.CAUTIONS)


def write_pairs(file: BinaryIO, suffix: str, pairs: Sequence[Pair], gallery: Gallery) -> None:
    @lru_cache(4096)
    def thumbnail(number: int) -> bytes | None:
        try:
            tattoo, original = gallery.photo(number)
        except NotFoundError:
            return None
        assert tattoo.photo and tattoo.box
        return rendering.encoded(rendering.fitted(original.picture(tattoo.photo.page), tattoo.box, sheets.THUMBNAIL))

    def rows() -> Iterator[list[Cell]]:
        for pair in pairs:
            cells: list[Cell] = [
                pair.probe.subject,
                pair.probe.photo.name if pair.probe.photo else None,
                *sheets.candidate_cells(pair.candidate),
            ]
            sides = (pair.probe, pair.match) if suffix == ".xlsx" else ()
            yield cells + [
                thumbnail(side.id) if side.photo else side.notes.description or side.notes.lettering for side in sides
            ]

    if suffix == ".jsonl":
        _lines(file, (dict(zip(PAIR_COLUMNS, row, strict=True)) for row in rows()))
    elif suffix == ".csv":
        sheets.write_csv(file, PAIR_COLUMNS, rows())
    else:
        sheets.write_workbook(file, (*PAIR_COLUMNS, "probe_tattoo", "candidate_tattoo"), rows(), sheets.CAUTIONS)
