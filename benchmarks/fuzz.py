"""Fuzzes the readers of tables or of ANSI/NIST transactions, guided by coverage. It needs `pip install atheris`.

    python benchmarks/fuzz.py tables|nist FOLDER -max_total_time=600

It stops, and saves the input, at any error that is not ours, at 2 GB, and at an input that takes 20 seconds.
"""

import io
import sys
import zipfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["inkmatch.intake"]):
    from inkmatch.intake import particulars, sources, transaction

import xlsxwriter
import xlwt
from PIL import Image

from inkmatch import InputError
from inkmatch.messages import worded

ROWS = [
    ["Folio", "Foto", "box", "Ubicación", "Tatuajes", "Sexo", "Edad", "Fecha de hallazgo", "Estatus"],
    ["UB-1", "a/1.png", "1,2,3,4", "brazo izq.", '"MOM" in a heart', "M", "26-30 años", "18-abr-24", "abierto"],
    [7, "", "", '"', "una rosa\nazul", "H", 31, "03/04/2024", "#N/A"],
]
ODS = (
    '<d><style name="h"><p display="false"/></style><table name="a"><table-row><c><p>Folio</p></c><c><p>Edad</p></c>'
    '</table-row><table-row number-rows-repeated="2"><c value-type="float" value="7" number-rows-spanned="2"><p>0<s/>7'
    '</p></c><c formula="=1" number-columns-repeated="2"><frame><image href="mimetype"/></frame></c></table-row>'
    "</table></d>"
)


def png():
    Image.new("RGB", (4, 4)).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def workbook_parts():
    with xlsxwriter.Workbook(file := io.BytesIO()) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(ROWS):
            sheet.write_row(number, 0, row, book.add_format({"num_format": '"UB-"000'}))
        sheet.write_formula("C3", "=A1")
        sheet.merge_range("A4:A5", "UB-2")
        sheet.embed_image("B4", "a.png", {"image_data": io.BytesIO(png())})
        sheet.insert_image("B5", "a.png", {"image_data": io.BytesIO(png())})
    with zipfile.ZipFile(file) as parts:
        return {name: parts.read(name) for name in parts.namelist()}


def xls():
    book = xlwt.Workbook()
    sheet = book.add_sheet("a")
    for number, row in enumerate(ROWS):
        for column, cell in enumerate(row):
            sheet.write(number, column, cell)
    book.save(file := io.BytesIO())
    return file.getvalue()


def zipped(parts):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, data in parts.items():
            archive.writestr(name, data)
    return file.getvalue()


def tables():
    """Pairs of a seed and what makes a file of it. A workbook's parts are changed one at a time, inside a sound zip."""
    text = "\r\n".join(";".join(f'"{cell}"' if "\n" in str(cell) else str(cell) for cell in row) for row in ROWS)
    exported = "subject,inkmatch: tattoo,x,inkmatch: part 2 of x,inkmatch: retain until\nA,1,a…,…b,2030-01-01"
    parts = workbook_parts()
    return [
        *[
            (seed, bytes)
            for seed in (text.encode(), text.encode("cp1252"), text.encode("utf-16"), exported.encode(), xls())
        ],
        (ODS.encode(), lambda data: zipped({"mimetype": "spreadsheet", "content.xml": data})),
        *[
            (seed, lambda data, name=name: zipped(parts | {name: data}))
            for name, seed in parts.items()
            if "xl/" in name and not any(word in name for word in ("theme", "media", "Types"))
        ],
    ]


def nist():
    """Each record is changed as a whole, and inside a sound length."""

    def sized(kind, body):
        return transaction.encode(kind, {2: "0" * len(body)}).replace(
            b"%d.002:" % kind + b"0" * len(body), b"%d.002:" % kind + body
        )

    bodies = {
        1: b"0500\x1d1.003:1\x1f2\x1e2\x1f00\x1e10\x1f01\x1d1.015:3\x1fUTF-8",
        2: b'00\x1d2.018:Pe\xf1a\x1d2.871:inkmatch\x1d2.872:{"name":"A","collection":"b","tattoos":[{"number":1}]}',
        10: b"01\x1d10.003:TATTOO\x1d10.006:2\x1d10.007:1\x1d10.011:NONE\x1d10.012:YCC\x1d10.040:TAT ARM\x1d"
        b"10.042:TATTOO\x1fPLANT\x1fROSE\x1f\x023=YQ==\x03\x00\xd1\x1d10.043:RED\x1d10.870:inkmatch\x1d10.874:1,2,3,4\x1d10.999:abcdef",
    }

    def whole(changed):
        return b"".join(sized(kind, body) for kind, body in (bodies | changed).items())

    wide = {1: bodies[1].replace(b"3\x1fUTF-8", b"2\x1fUTF-16"), 2: b"00\x1d2.018:\0P\0\xf1"}
    return [
        (whole({}), bytes),
        *[(body, lambda data, kind=kind: whole({kind: data})) for kind, body in bodies.items()],
        (bodies[10], lambda data: whole(wide | {10: data})),
    ]


def main(kind, folder, *options):
    targets = tables() if kind == "tables" else nist()
    (corpus := Path(folder, kind)).mkdir(parents=True, exist_ok=True)
    for number, (seed, _) in enumerate(targets):
        (corpus / f"seed-{number}").write_bytes(bytes([number]) + seed)
    path = Path(folder, "input.csv" if kind == "tables" else "input.an2")

    def read(data):
        path.write_bytes(targets[data[0] % len(targets)][1](data[1:]) if data else b"")
        reading = sources.read([path], sources.Options())
        causes = [each.cause for each in reading.refused + reading.warnings]
        for entry in reading.entries:
            particulars.read(entry.fields)
            try:
                entry.read()
            except InputError as error:
                causes.append(error.cause)
        for cause in causes:
            worded(cause, "es").encode()
            # Where no library is at work, this catch-all would hide an error of our own.
            is_ours = not path.read_bytes().startswith((b"PK", b"\xd0\xcf", b"%PDF"))
            assert not (is_ours and getattr(cause, "code", "") == "intake-file-damaged"), cause

    limits = ["-rss_limit_mb=2000", "-timeout=20", f"-artifact_prefix={folder}/"]
    atheris.Setup([sys.argv[0], str(corpus), *limits, *options], read)
    atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
