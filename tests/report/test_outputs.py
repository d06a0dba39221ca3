import io
from collections import Counter

import numpy as np
import pytest
from support import probe, table, tattoo

import inkmatch
from inkmatch.ink import rendering
from inkmatch.report import pictures, records, sheets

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


@pytest.mark.parametrize("write", [records.write_table, records.write_transactions])
def test_an_export_enrols_as_it_was(gallery, empty, enrolled, tmp_path, write):
    cell = 'A rose on the left arm; "Lupe" on the chest and an anchor on the neck'
    rows = [
        {"subject": "007", "description": "=1+1 año", "sex": "F", "found": "03/04/2024", "Town": "Tepic"},
        {"subject": "several", "description": cell, "lettering": "Lupe", "status": "cerrado"},
        {"subject": "pictured", "description": cell, "photo": enrolled / "fish.jpg", "box": ""},
        {"subject": "placed", "description": "a star, a moon", "location": "Zapopan"},
        {"subject": "untattooed", "description": "no tattoos", "age": "26-30"},
        {"subject": "bare"},
    ]
    assert not gallery.enroll(table(tmp_path / "m.csv", *rows), collection="missing", lettering=False).refused
    gallery.correct(gallery.subject("several").tattoos[0].id, description="a rose on the arm; a bee on the leg")
    gallery.correct_subject("007", retain_until="2099-01-01", status="closed")
    assert not write(gallery.subjects(), gallery.photo, tmp_path / "out").refused
    sources = [path for path in (tmp_path / "out").iterdir() if path.is_file()]
    assert not empty.enroll(sources, lettering=False).refused

    def held(each):
        return {
            s.name: (
                (s.collection, s.status, s.retain_until, s.particulars, s.fields, s.cells),
                Counter(
                    repr((t.box, t.notes, t.photo and (t.photo.sha256, t.photo.name), s.tattoo_fields.get(t.id)))
                    for t in s.tattoos
                ),
            )
            for s in each.subjects()
        }

    assert held(empty) == held(gallery)
    assert not empty.enroll(sources, lettering=False).enrolled
