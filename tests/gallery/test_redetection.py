"""`reindex` after the detector has changed. The earlier detector here boxes the tattoo loosely, and bare skin too."""

import pytest
import sqlalchemy as sql
from support import probe, save, table, tattoo

from inkmatch import GalleryError
from inkmatch.ink import describe, detect
from inkmatch.records import Box, Detection
from inkmatch.store.schema import features, origins

pytestmark = pytest.mark.both_stores

FALSE_BOX = Box(150, 10, 330, 110)


@pytest.fixture
def older(empty, tmp_path, monkeypatch):
    """Enrols motifs as that detector would; one without boxes if `blind`."""

    def enrol(motif, view=0, blind=False, subject=None, **cells):
        def described(picture):
            boxes = [] if blind else [tattoo(motif, view)[1].grown(0.2).within(picture.frame), FALSE_BOX]
            return [detect.Described(Detection(box, 1), describe.describe(picture, box)) for box in boxes]

        row = {"photo": save(tmp_path / f"{motif}{view}.jpg", tattoo(motif, view)[0]), "subject": subject or motif}
        with monkeypatch.context() as patch:
            patch.setattr(detect, "RECIPE", 0)
            patch.setattr(detect, "described", described)
            empty.enroll(table(tmp_path / "manifest.csv", row | cells), lettering=False)
        return empty.subject(row["subject"]).tattoos

    return enrol


def boxes(gallery, subject):
    return {each.id: each.box for each in gallery.subject(subject).tattoos}


def test_a_false_box_goes_and_a_true_one_keeps_its_id(empty, older):
    true, _ = older("dragon")
    assert empty.reindex(lettering=False) == 1
    [found] = empty.subject("dragon").tattoos
    assert (found.id, found.detector) == (true.id, detect.origin()) and found.box != true.box
    assert empty.search(probe("dragon")).candidates[0].strength == "strong"
    assert empty.reindex(lettering=False) == 0 and empty.verify() == []


def test_what_a_person_gave_or_annotated_stays(empty, older):
    true, false = older("dragon")
    empty.correct(false.id, description="a faint dot")
    given = empty.add_box(true.id, (100, 560, 300, 630))
    empty.reindex(lettering=False)
    after = boxes(empty, "dragon")
    assert after.keys() == {true.id, false.id, given}
    assert (after[false.id], after[given]) == (FALSE_BOX, Box(100, 560, 300, 630))
    assert empty.reindex(lettering=False) == 0


def test_a_box_that_a_person_removed_does_not_come_back(empty, older):
    true, _ = older("dragon")
    empty.remove_box(true.id)
    empty.reindex(lettering=False)
    [left] = empty.subject("dragon").tattoos
    assert left.box == FALSE_BOX or left.box_source == "none"


def test_the_boxes_of_a_decided_pair_stay(empty, older):
    body, _ = older("dragon", collection="unidentified")
    report, _ = older("dragon", 1, subject="report", collection="missing")
    empty.crossmatch("missing", "unidentified")
    empty.decide("report", "dragon", "identified", "seen by the family")
    empty.reindex(lettering=False)
    assert boxes(empty, "dragon")[body.id] == body.box and boxes(empty, "report")[report.id] == report.box


def test_a_tattoo_that_was_missed_is_found_and_keeps_its_words(empty, older):
    [missed] = older("fish", blind=True, description="a carp")
    empty.reindex(lettering=False)
    [found] = empty.subject("fish").tattoos
    assert (found.id, found.box_source, found.notes.description) == (missed.id, "detected", "a carp")


def test_a_damaged_original_is_named_and_the_others_are_done(empty, older):
    (broken, _), _ = older("fish"), older("dragon")
    empty._context.store.files.remove(broken.photo.sha256)
    with pytest.raises(GalleryError, match=broken.photo.sha256):
        empty.reindex(lettering=False)
    assert (len(boxes(empty, "fish")), len(boxes(empty, "dragon"))) == (2, 1)


def test_another_matcher_needs_a_reindex_that_leaves_the_vectors_and_boxes(gallery, monkeypatch):
    def vectors():
        rows = sql.select(features.c.id).join(origins).where(origins.c.kind == "vector")
        return gallery._context.store.db.column(rows), boxes(gallery, "fish")

    before, made_by = vectors(), gallery.search(probe("fish")).models
    monkeypatch.setattr(describe, "MATCHER_RECIPE", 99)
    with pytest.raises(GalleryError, match="reindex"):
        gallery.search(probe("fish"))
    gallery.reindex(lettering=False)
    result = gallery.search(probe("fish"))
    assert result.candidates[0].strength == "strong" and vectors() == before and gallery.verify() == []
    assert [part for part in made_by if made_by[part] != result.models[part]] == ["matcher"]
