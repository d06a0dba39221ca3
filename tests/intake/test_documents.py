"""The photos in PDFs and Word files."""

import io

import docx
import fpdf
import pypdf
import pytest
from made_files import causes, encoded, jpeg, picture, read_file, shows, write, zipped
from PIL import Image

from inkmatch import PhotoFile
from inkmatch.intake import probes


def pdf(*pages, password=None):
    document = fpdf.FPDF(unit="pt")
    if password:
        document.set_encryption("owner", password)
    for images in pages:
        document.add_page()
        for number, data in enumerate(images):
            document.image(io.BytesIO(data), 20, 20 + 150 * number, 120)
    return bytes(document.output())


def word(*images):
    document = docx.Document()
    document.sections[0].header.paragraphs[0].add_run().add_picture(io.BytesIO(jpeg(9)))
    for data in images:
        document.add_picture(io.BytesIO(data))
    document.save(file := io.BytesIO())
    return file.getvalue()


BULLET = encoded(picture(size=(16, 16)), "PNG")


def test_a_pdfs_photos_are_read_by_page_and_a_jpeg_keeps_its_bytes(tmp_path):
    data = pdf([jpeg(1), BULLET], [], [jpeg(1), encoded(picture(2), "PNG"), encoded(picture(3).quantize(), "PNG")])
    entries = read_file(tmp_path, "poster", data).entries
    assert [entry.name for entry in entries] == ["poster#page1-1", "poster#page3-1", "poster#page3-2"]
    assert (
        entries[0].read().data == jpeg(1) and shows(entries[1], picture(2)) and shows(entries[2], picture(3).quantize())
    )
    assert entries[1].read().sha256 == entries[1].read().sha256


def test_masks_and_cmyk_look_as_on_the_page(tmp_path):
    lines = Image.new("RGBA", (80, 80))
    lines.paste((0, 0, 0, 255), (0, 0, 40, 80))
    on_white = Image.alpha_composite(Image.new("RGBA", (80, 80), "white"), lines)
    cyan = Image.new("CMYK", (80, 80), (255, 0, 0, 0))
    masked, printed = read_file(tmp_path, "a.pdf", pdf([encoded(lines, "PNG"), encoded(cyan)])).entries
    red, _, blue = Image.open(io.BytesIO(printed.read().data)).getpixel((9, 9))
    assert shows(masked, on_white) and red < 60 < 200 < blue


@pytest.mark.parametrize("page_turn", [0, 90, 180, 270])
@pytest.mark.parametrize("mirrored", [False, True])
def test_a_photo_is_the_way_up_that_its_page_shows_it(tmp_path, page_turn, mirrored):
    writer = pypdf.PdfWriter(io.BytesIO(pdf([jpeg()])))
    if mirrored:
        writer.pages[0].add_transformation(pypdf.Transformation().scale(-1, 1).translate(500, 0))
    writer.pages[0].rotate(page_turn)
    writer.write(tmp_path / "a.pdf")
    (entry,) = read_file(tmp_path, "a.pdf", (tmp_path / "a.pdf").read_bytes()).entries
    shown = picture().transpose(Image.Transpose.FLIP_LEFT_RIGHT) if mirrored else picture()
    assert shows(entry, shown.rotate(-page_turn, expand=True))


def test_a_photo_that_a_print_driver_cut_into_strips_is_one(tmp_path):
    document = fpdf.FPDF(unit="pt")
    document.add_page()
    for top in (0, 30, 60):
        document.image(picture().crop((0, top, 120, top + 30)), 20, 20 + top, 120)
    (entry,) = read_file(tmp_path, "a.pdf", bytes(document.output())).entries
    assert shows(entry, picture())


def test_a_word_files_photos_are_read_without_its_letterhead(tmp_path):
    entries = read_file(tmp_path, "report.docx", word(jpeg(1), BULLET, jpeg(2)), subject="UB-1").entries
    assert [(entry.subject, entry.read().data) for entry in entries] == [("UB-1", jpeg(1)), ("UB-1", jpeg(2))]
    assert all(entry.name.startswith("report.docx#image") for entry in entries)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (lambda: pdf([BULLET]), "no photo"),
        (word, "no photo"),
        (lambda: pdf([jpeg()], password="secret"), "password"),
        (lambda: pdf([jpeg()])[:300], "damaged"),
    ],
)
def test_a_document_that_gives_nothing_is_refused_by_cause(tmp_path, data, cause):
    assert cause in causes(read_file(tmp_path, "a.pdf", data()).refused)


def test_a_row_may_name_a_document(tmp_path):
    files = {"m.csv": "subject,photo\nUB-1,a.pdf\nNA,b.pdf", "a.pdf": pdf([jpeg(1), jpeg(2)]), "b.pdf": pdf([jpeg()])}
    entries = read_file(tmp_path, "f.zip", zipped(files)).entries
    assert [(entry.subject, entry.name) for entry in entries] == [("UB-1", "a.pdf#page1-1"), ("UB-1", "a.pdf#page1-2")]


def test_documents_and_zips_are_probes_too(tmp_path):
    poster = pdf([jpeg(1), jpeg(2)])
    write(tmp_path, {"a.pdf": poster, "f.zip": zipped({"a.pdf": poster, "x/b.docx": word(jpeg(3))})})
    for given in (tmp_path / "a.pdf", PhotoFile("upload.pdf", poster)):
        assert [photo.data for photo in probes.Probe(given).read().photos] == [jpeg(1), jpeg(2)]
    batch = [probe.read().photos[0].data for _, probe in probes.read(tmp_path / "f.zip")]
    assert batch == [jpeg(1), jpeg(2), jpeg(3)]
