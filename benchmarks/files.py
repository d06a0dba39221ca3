"""Peak memory and processor time to read the largest file of each kind that is accepted.

    python benchmarks/files.py FOLDER [KIND...]

The files are made in FOLDER, once; they take about 2 GB. Each is then read, and its first photo decoded in full, in a
process of its own. It exits with 1 if one is refused or takes more than 2 GB.
"""

import io
import math
import resource
import subprocess
import sys
import time
import zipfile
from functools import partial
from pathlib import Path

import numpy as np
from PIL import Image

from inkmatch.intake import archives, photo, sheet, sources, transaction
from inkmatch.intake.files import MAX_BYTES

LIMIT = 2 * 10**9


def canvas(mode, pixels):
    width = math.isqrt(pixels)
    return Image.new(mode, (width, pixels // width), 900 if mode == "I;16" else "tan")


def image(path, kind, mode, most=photo.MAX_PIXELS, **options):
    """Turned by its EXIF tag, and padded to the largest size of file."""
    tags = Image.Exif()
    tags[0x0112] = 6
    canvas(mode, 4_000_000).save(path, kind, exif=tags.tobytes(), **options)
    pixels = min(most, photo.most_pixels(Image.open(path)))
    canvas(mode, pixels).save(path, kind, exif=tags.tobytes(), **options)
    if kind not in ("AVIF", "HEIF"):
        with path.open("ab") as file:
            file.truncate(MAX_BYTES)


def rows(count):
    """As many filled cells and as much text as a table may have, with no two cells alike and four bytes to a letter."""
    width = sheet.MAX_FILLED_CELLS // count
    length = (sheet.MAX_CHARACTERS - 1000) // (count * width) - 1
    yield ["subject", "description", *(f"field {number}" for number in range(width - 2))]
    for row in range(1, count):
        yield [f"\N{ANCHOR}\N{ROSE}{row}{column}".ljust(length, "x") for column in range(width)]


def csv(path):
    with path.open("w", encoding="utf-8") as file:
        file.writelines(",".join(row) + "\n" for row in rows(sheet.MAX_ROWS))


def xlsx(path):
    import xlsxwriter

    with xlsxwriter.Workbook(path, {"constant_memory": True}) as book:
        page = book.add_worksheet()
        for number, row in enumerate(rows(min(sheet.MAX_ROWS, 1_000_000))):
            page.write_row(number, 0, row)


def xls(path):
    import xlwt

    book = xlwt.Workbook()
    page = book.add_sheet("a")
    for number in range(65_536):
        for column in range(sheet.MAX_FILLED_CELLS // 65_536):
            page.write(number, column, number * 256 + column if number else f"field {column}" if column else "subject")
        page.flush_row_data()
    book.save(path)


def ods(path):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as book:
        book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        with book.open("content.xml", "w") as content:
            content.write(b"<document><table>")
            for row in rows(sheet.MAX_ROWS):
                cells = "".join(f"<table-cell><p>{cell}</p></table-cell>" for cell in row)
                content.write(f"<table-row>{cells}</table-row>".encode())
            content.write(b"</table></document>")


def noise(pixels):
    side = math.isqrt(pixels)
    return Image.fromarray(np.random.default_rng(0).integers(0, 256, (side, side, 3), np.uint8))


def pdf(path):
    import fpdf

    document = fpdf.FPDF()
    document.add_page()
    document.image(noise(photo.WORKING_PIXELS), 0, 0, 100)
    document.output(path)


def docx(path):
    with zipfile.ZipFile(path, "w") as document:
        document.writestr("[Content_Types].xml", "<Types/>")
        canvas("RGBA", photo.MAX_PIXELS).save(file := io.BytesIO(), "PNG", compress_level=1)
        document.writestr("word/media/image1.png", file.getvalue().ljust(MAX_BYTES - 10_000, b"\0"))


def nested_zip(path):
    """The largest photo, in zips nested as deep as they may be, beside as many files as there may be."""
    canvas("RGBA", photo.MAX_PIXELS).save(file := io.BytesIO(), "PNG", compress_level=1)
    data = file.getvalue().ljust(MAX_BYTES - 10_000, b"\0")
    for _ in range(archives.MAX_DEPTH - 1):
        with zipfile.ZipFile(file := io.BytesIO(), "w") as inner:
            inner.writestr("0", data)
        data = file.getvalue()
    with zipfile.ZipFile(path, "w") as outer:
        outer.writestr("0", data)
        for number in range(archives.MAX_DEPTH, archives.MAX_MEMBERS):
            outer.writestr(f"{number}/photo.jpg", b"-")


def nist(path):
    pixels = noise(MAX_BYTES * 3 // 10)
    fields = {2: "01", 3: "TATTOO", 6: str(pixels.width), 7: str(pixels.height), 11: "NONE", 12: "RGB"}
    header = transaction.encode(1, {2: "0500", 3: "1\x1f1\x1e10\x1f01"})
    path.write_bytes(header + transaction.encode(10, fields, pixels.tobytes()))


MAKERS = {
    "rgba.png": partial(image, kind="PNG", mode="RGBA", compress_level=1),
    "deep.png": partial(image, kind="PNG", mode="I;16", compress_level=1),
    "progressive.jpg": partial(image, kind="JPEG", mode="RGB", progressive=True, subsampling=0),
    "cmyk.jpg": partial(image, kind="JPEG", mode="CMYK", progressive=True),
    "rgba.tif": partial(image, kind="TIFF", mode="RGBA", compression="tiff_lzw"),
    "one-strip.tif": partial(image, kind="TIFF", mode="RGBA", compression="tiff_lzw", strip_size=2**31 - 1),
    "photo.gif": partial(image, kind="GIF", mode="P"),
    "photo.webp": partial(image, kind="WEBP", mode="RGBA", method=0),
    # Pillow cannot read back a larger AVIF of its own: it writes one frame, where cameras write a grid.
    "photo.avif": partial(image, kind="AVIF", mode="RGB", most=35_000_000, speed=10, subsampling="4:4:4"),
    "photo.heic": partial(image, kind="HEIF", mode="RGB", enc_params={"preset": "ultrafast"}, tile_size=1024),
    "photo.jp2": partial(image, kind="JPEG2000", mode="RGBA"),
    "table.csv": csv,
    "table.xlsx": xlsx,
    "table.xls": xls,
    "table.ods": ods,
    "poster.pdf": pdf,
    "report.docx": docx,
    "nested.zip": nested_zip,
    "pixels.an2": nist,
}


def read(path):
    reading = sources.read([path], sources.Options())
    if reading.refused:
        sys.exit(f"{path.name}: {reading.refused[0].cause}")
    if file := reading.entries[0].read():
        picture = file.picture()
        picture.crop(picture.frame, max(picture.frame))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024
    print(f"{path.name:16} {path.stat().st_size / 10**6:5.0f} MB  {peak / 10**9:.2f} GB  {time.process_time():4.0f} s")
    sys.exit(peak > LIMIT)


if __name__ == "__main__":
    if sys.argv[1] == "--make":
        photo.readable_formats()
        MAKERS[Path(sys.argv[2]).name](Path(sys.argv[2]))
    elif sys.argv[1] == "--read":
        read(Path(sys.argv[2]))
    else:
        (folder := Path(sys.argv[1])).mkdir(exist_ok=True)
        failed = False
        for name in sys.argv[2:] or MAKERS:
            for step in ("--read",) if (folder / name).exists() else ("--make", "--read"):
                failed |= subprocess.run([sys.executable, __file__, step, folder / name], check=False).returncode != 0
        sys.exit(failed)
