"""The top of a table, for choosing its columns before it is enrolled."""

from dataclasses import dataclass
from pathlib import Path

from inkmatch.intake import manifest
from inkmatch.intake.columns import Columns
from inkmatch.intake.folders import Lister
from inkmatch.intake.reading import Options
from inkmatch.intake.table import HEADER_WITHIN
from inkmatch.text import tidy


@dataclass(frozen=True)
class Preview:
    """Of one sheet."""

    sheet: str
    headers: list[str]
    columns: list[str | None]
    """For each header, the manifest column that it means, if any. Two may mean the same."""
    rows: list[list[str]]
    """The first, each as long as the headers."""
    count: int
    """Of all rows under the header that are not empty."""
    encoding: str | None


def of(path: Path, options: Options, rows: int = 5) -> list[Preview]:
    """One for each visible sheet with cells, whether or not a header is recognised. Raises InputError if unreadable."""
    table = manifest.table(Lister(upload=path.parent if options.confined else None).file(path), options)
    found = []
    for sheet in table.sheets:
        widths = [sum(map(bool, cells)) for cells in sheet.rows[:HEADER_WITHIN]]
        if not any(widths):
            continue
        at = table.header_row(sheet)
        if at is None:  # A title fills a cell or two; a header, most.
            at = next(number for number, width in enumerate(widths) if 2 * width > max(widths))
        headers, body = [tidy(cell) for cell in sheet.rows[at]], [cells for cells in sheet.rows[at + 1 :] if any(cells)]
        meant = Columns(manifest.COLUMNS, options.map).meant(headers)
        columns = {place: column for column, places in meant.items() for place in places}
        found.append(
            Preview(
                sheet=sheet.name,
                headers=headers,
                columns=[columns.get(place) for place in range(len(headers))],
                rows=[
                    [tidy("".join(cells[place : place + 1])) for place in range(len(headers))] for cells in body[:rows]
                ],
                count=len(body),
                encoding=table.encoding,
            )
        )
    return found
