"""Tables for spreadsheet programs. Whatever a cell holds, it stays text and never becomes a formula."""

import csv
import io
import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, BinaryIO

from inkmatch.body.regions import REGIONS
from inkmatch.gallery.history import Event
from inkmatch.intake.manifest import COLUMNS
from inkmatch.search.results import LEADS_ONLY, SAME_DESIGN, Candidate, SearchResult

Cell = str | float | bytes | None
"""Bytes are a picture."""
THUMBNAIL = 120
RESULT_COLUMNS = ("id", "rank", "subject", "photo", "box", "score", "strength", "evidence", "notes", "error")
AUDIT_COLUMNS = ("number", "time", "actor", "action", "case", "probe_text", "subjects", "details", "hash")


def _inert(cell: Cell) -> Cell:
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@")) else cell


def write_csv(file: BinaryIO, header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> None:
    # The byte order mark is what makes Excel read UTF-8.
    text = io.TextIOWrapper(file, "utf-8-sig", newline="")
    writer = csv.writer(text)
    writer.writerow(map(_inert, header))
    writer.writerows(map(_inert, row) for row in rows)
    text.detach()


def write_workbook(
    file: BinaryIO,
    header: Sequence[str],
    rows: Iterable[Sequence[Cell]],
    notes: Sequence[str] = (),
    places: bool = False,
) -> None:
    """With `places`, the `location` column offers the body regions in a drop-down."""
    import xlsxwriter

    # Built in memory, so that nothing is left in a temporary folder.
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        sheet, text = book.add_worksheet("Records"), book.add_format({"num_format": "@", "valign": "vcenter"})
        bold, number = book.add_format({"bold": True, "bottom": 1}), book.add_format({"valign": "vcenter"})
        sheet.freeze_panes(1, 0)
        for column, name in enumerate(header):
            sheet.set_column(column, column, 45 if name in ("evidence", "description", "notes") else 19, text)
            sheet.write_string(0, column, name, bold)
        for row, cells in enumerate(rows, 1):
            for column, cell in enumerate(cells):
                if isinstance(cell, bytes):
                    sheet.set_row_pixels(row, THUMBNAIL + 6)
                    sheet.insert_image(
                        row,
                        column,
                        "tattoo.jpg",
                        {"image_data": io.BytesIO(cell), "y_offset": 3, "object_position": 1},
                    )
                elif isinstance(cell, str):
                    sheet.write_string(row, column, cell)
                elif cell is not None:
                    sheet.write_number(row, column, cell, number)
        if places:
            regions, column = book.add_worksheet("Regions"), header.index("location")
            regions.write_column(0, 0, REGIONS)
            regions.hide()
            choices = {"validate": "list", "source": f"=Regions!$A$1:$A${len(REGIONS)}", "show_error": False}
            sheet.data_validation(1, column, 100_000, column, choices)
        if notes:
            book.add_worksheet("Read this").write_column(0, 0, notes)


def write_template(file: BinaryIO) -> None:
    write_workbook(file, COLUMNS, (), places=True)


def explained(evidence: Mapping[str, Any]) -> str:
    """A candidate's evidence in one line."""
    parts = [f"{name} {points:+.1f}" for name, points in evidence["parts"].items()]
    parts += [f"{evidence['matched_points']} matched points"] if evidence.get("matched_points") else []
    parts += ["mirrored"] * bool(evidence.get("mirrored"))
    for key, label in (("lettering_read", "machine-read"), ("lettering_entered", "transcribed")):
        parts += [f'{label} "{" ".join(evidence[key].split())}"'] if key in evidence else []
    return ", ".join(parts)


def candidate_cells(found: Candidate) -> list[Cell]:
    box = found.box and str(found.box)
    return [
        found.rank,
        found.subject,
        found.photo,
        box,
        round(found.score, 2),
        found.strength,
        explained(found.evidence),
    ]


def result_rows(name: str, outcome: SearchResult | Exception) -> list[list[Cell]]:
    if isinstance(outcome, Exception):
        return [[name, *[None] * 8, str(outcome)]]
    rows = [candidate_cells(each) for each in outcome.candidates] or [[None] * 7]
    return [[name, *cells, None if place else " ".join(outcome.notes), None] for place, cells in enumerate(rows)]


def audit_cells(event: Event) -> list[Cell]:
    about = [
        event.case,
        event.probe_text,
        "; ".join(event.subjects),
        json.dumps(event.details, sort_keys=True),
    ]
    return [event.number, event.time, event.actor, event.action, *about, event.hash]


CAUTIONS = (LEADS_ONLY, SAME_DESIGN, "A subject that is absent or weak here is not excluded.")
