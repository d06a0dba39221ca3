"""Exports records as a manifest with its photos, which `enroll` reads back as they were."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from inkmatch.intake import exported, manifest, sheet
from inkmatch.records import Subject, Tattoo
from inkmatch.report import sheets
from inkmatch.report.exporting import Export, Originals, Photos, box_of, empty_folder, fields_of
from inkmatch.report.output import replacing
from inkmatch.report.transactions import write_transactions as write_transactions
from inkmatch.store.files import private_folder

Row = dict[str, str]
_FACES_MARK = "inkmatch: faces"
"""An empty column. With the manifest's own headers, the table of faces would be taken for that manifest sent again."""


@dataclass
class _Workbooks:
    """`NAME.xlsx`, and `NAME-2.xlsx` and so on where one would be past what `enroll` reads."""

    folder: Path
    name: str
    first_columns: tuple[str, ...]
    written: list[Path] = field(default_factory=list)
    _rows: list[Row] = field(default_factory=list)
    _columns: dict[str, None] = field(default_factory=dict)
    _characters: int = 0

    def add(self, rows: list[Row]) -> None:
        """One subject's rows, which stay together."""
        columns = dict.fromkeys(name for row in rows for name in row)
        characters = sum(len(text) for row in rows for text in row.values())
        height = 1 + len(self._rows) + len(rows)
        width = len(self.first_columns) + len(self._columns) + sum(name not in self._columns for name in columns)
        is_full = (
            height > sheets.MAX_ROWS
            or height * width > sheet.MAX_FILLED_CELLS
            or self._characters + characters > sheet.MAX_CHARACTERS // 4
        )
        if is_full and self._rows:
            self.write()
        self._rows += rows
        self._columns |= columns
        self._characters += characters

    def write(self) -> None:
        path = self.folder / (f"{self.name}-{len(self.written) + 1}.xlsx" if self.written else f"{self.name}.xlsx")
        header = list(dict.fromkeys([*self.first_columns, *self._columns, exported.TATTOO]))
        with replacing(path) as file:
            sheets.write_workbook(file, header, ([row.get(name) for name in header] for row in self._rows), places=True)
        self.written.append(path)
        self._rows, self._columns, self._characters = [], {}, 0

    def finish(self, even_if_empty: bool) -> None:
        if self._rows or (even_if_empty and not self.written):
            self.write()


def _field_cells(fields: dict[str, str]) -> Row:
    return {
        exported.FIELD + name if name in manifest.OF_TATTOOS or name.startswith("inkmatch:") else name: value
        for name, value in fields.items()
    }


def _subject_rows(subject: Subject) -> Iterator[Row]:
    """What belongs to no one tattoo. It comes first, as a subject is made with its retention date."""
    first_cell, *further_cells = subject.cells or ("",)
    row = {
        **_field_cells(fields_of(subject)),
        exported.RETAIN_UNTIL: subject.retain_until or "",
        exported.CELL: first_cell,
    }
    if any(row.values()) or not subject.tattoos:
        yield row
    yield from ({exported.CELL: cell} for cell in further_cells)


def _tattoo_row(subject: Subject, tattoo: Tattoo, number: int, photos: Photos, folder: Path) -> Row:
    row = {
        **_field_cells(subject.tattoo_fields.get(tattoo.id, {})),
        "location": tattoo.notes.location,
        "description": tattoo.notes.description,
        "lettering": tattoo.notes.lettering,
        exported.TATTOO: str(number),
    }
    if tattoo.photo and (image := photos.of(tattoo)):
        with image.opened() as opened:
            suffix = {"JPEG": "jpg", "MPO": "jpg", "JPEG2000": "jp2"}.get(opened.format or "", opened.format or "")
        name = f"photos/{image.sha256[:24]}.{suffix.lower()}"
        if not (folder / name).exists():
            with replacing(folder / name) as file:
                file.write(image.data)
        row |= {"photo": name, "box": box_of(tattoo), exported.PHOTO_NAME: tattoo.photo.name}
    return row


def write_table(subjects: Iterable[Subject], originals: Originals, folder: Path) -> Export:
    """`manifest.xlsx` and `photos/`. Faces go in `faces.xlsx`, for `--faces`."""
    private_folder(empty_folder(folder) / "photos")
    report = Export()
    photos = Photos(originals, report)
    records = _Workbooks(folder, "manifest", manifest.OF_TATTOOS)
    faces = _Workbooks(folder, "faces", (*manifest.OF_TATTOOS, _FACES_MARK))
    for subject in subjects:
        rows = list(_subject_rows(subject))
        face_rows: list[Row] = []
        for number, tattoo in enumerate(subject.tattoos, 1):
            row = _tattoo_row(subject, tattoo, number, photos, folder)
            (face_rows if "photo" in row and tattoo.photo and tattoo.photo.face else rows).append(row)
        owner = {"subject": subject.name, "collection": subject.collection}
        records.add([exported.split(row | owner) for row in rows])
        faces.add([exported.split(row | owner) for row in face_rows])
        report.subjects += 1
    records.finish(even_if_empty=True)
    faces.finish(even_if_empty=False)
    if records.written[1:]:
        report.note(folder, "export-several-tables", count=len(records.written))
    if faces.written:
        report.note(faces.written[0], "export-faces")
    return report
