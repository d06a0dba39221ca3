import io

import numpy as np
import pypdf
import pytest
from support import probe, table, tattoo

import inkmatch
from inkmatch.ink import rendering
from inkmatch.report import pdf, pictures, records, sheets

pytestmark = pytest.mark.both_stores


def test_the_overlay_lies_on_the_probe():
    ours, theirs = inkmatch.PhotoFile.of(np.rot90(tattoo("dragon", 1)[0])), probe("dragon", 2)
    found = inkmatch.compare(ours, theirs)
    shown = rendering.fitted(ours.picture(), found.boxes[0], 200)
    laid = pictures.laid_over(theirs.picture(), found.alignment, found.boxes[0], shown.shape[1::-1])
    assert np.corrcoef(shown[30:-30, 30:-30, 0].ravel(), laid[30:-30, 30:-30, 0].ravel())[0, 1] > 0.9


def test_a_formula_stays_text_in_a_csv():
    sheets.write_csv(file := io.BytesIO(), ["a"], [["=HYPERLINK(1)"], [" @x"], [-1.5]])
    assert file.getvalue().decode("utf-8-sig").splitlines() == ["a", "'=HYPERLINK(1)", "' @x", "-1.5"]


def test_an_exported_table_enrols_as_it_was(gallery, empty, tmp_path):
    gallery.enroll(table(tmp_path / "m.csv", {"subject": "007", "description": "=1+1 año", "sex": "F"}))
    records.write_table(gallery.subjects(), gallery.photo, tmp_path / "out")
    assert not empty.enroll(tmp_path / "out" / "manifest.xlsx", lettering=False).refused

    def held(each):
        return [
            (s.name, s.collection, t.box, t.notes, t.photo and t.photo.sha256)
            for s in each.subjects()
            for t in s.tattoos
        ]

    assert held(empty) == held(gallery)


def test_the_report_holds_the_evidence_as_text(gallery):
    file = probe("dragon")
    search = gallery.search(file, text="<b>dragón</b> **Привет** 龍", case="<img src=x>").search
    gallery.review(search, 1, "supported", "same wing")
    gallery.erase("fish")
    pages = pypdf.PdfReader(io.BytesIO(pdf.report(gallery, search))).pages
    text = "".join(page.extract_text() for page in pages)
    for wanted in (
        "<img src=x>",
        "<b>dragón</b> **Привет**",
        file.sha256,
        "siglip@",
        "6 tattoos searched",
        "same wing",
        "erased",
        "Limits",
    ):
        assert wanted.replace(" ", "") in text.replace(" ", "")
    assert "fish" not in text and sum(len(page.images) for page in pages) >= 5
