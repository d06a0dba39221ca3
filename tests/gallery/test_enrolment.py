import pytest
from PIL import Image
from support import bare_skin, probe, save, subjects, table, tattoo

from inkmatch import Gallery, GalleryError
from inkmatch.ink import describe

pytestmark = pytest.mark.both_stores


def names(report):
    return [(each.subject, each.photo) for each in report.enrolled]


def test_a_folder_keeps_its_good_photos_and_a_rerun_changes_nothing(empty, tmp_path):
    source = save(tmp_path / "in" / "año 1" / "漢.JPG", tattoo("fish")[0]).parents[1]
    for name in ("Thumbs.db", ".DS_Store", "._a.jpg", "broken.jpg"):
        (source / name).write_text("not a photo")
    report = empty.enroll(source)
    assert names(report) == [("año 1/漢.JPG", "año 1/漢.JPG")]
    assert [each.source for each in report.refused] == [str(source / "broken.jpg")]
    before, again = (empty.info(), empty.audit_head()), empty.enroll(source)
    assert (again.enrolled, again.unchanged, (empty.info(), empty.audit_head())) == ([], 1, before)


def test_two_files_of_one_name_are_two_subjects(empty, tmp_path):
    days = [save(tmp_path / motif / "IMG_0001.jpg", tattoo(motif)[0]).parent for motif in ("fish", "skull")]
    assert [names(empty.enroll(day)) for day in days * 2] == [
        [("IMG_0001.jpg", "IMG_0001.jpg")],
        [("IMG_0001.jpg~2", "IMG_0001.jpg")],
        [],
        [],
    ]


def test_the_first_folder_is_the_subject(empty, tmp_path):
    for name, view in (("17/left/a.jpg", 0), ("17/b.jpg", 2), ("loose.jpg", 3)):
        save(tmp_path / "in" / name, tattoo("fish", view)[0])
    empty.enroll(tmp_path / "in", subject_from_folder=True)
    assert sorted(subjects(empty.search(probe("fish")))) == ["17", "loose.jpg"]


def test_the_same_file_for_another_subject_is_kept_and_reported(gallery, enrolled):
    (clash,) = gallery.enroll(enrolled / "fish.jpg", subject="other").clashes
    assert (clash.subject, clash.also_held_by, gallery.info().photos) == ("other", "fish", 7)


def test_each_page_is_a_photo(empty, tmp_path):
    first, second = (Image.fromarray(tattoo(motif)[0]) for motif in ("fish", "skull"))
    first.save(tmp_path / "scan.tif", save_all=True, append_images=[second])
    empty.enroll(tmp_path / "scan.tif")
    assert subjects(empty.search(probe("skull"))) == ["scan.tif#2", "scan.tif#1"]


def test_boxes_are_clipped_or_refused(empty, enrolled, tmp_path):
    rows = [
        {"photo": enrolled / "fish.jpg", "subject": "a", "box": box}
        for box in ("-5,100,900,500", "700,700,800,800", "10,10,90,90")
    ]
    (refusal,) = empty.enroll(table(tmp_path / "m.csv", *rows)).refused
    assert "row 3" in refusal.source and "0,0,480,640" in refusal.cause
    assert [each.box for each in empty.subject("a").tattoos] == [(0, 100, 480, 500), (10, 10, 90, 90)]


@pytest.mark.parametrize("register_first", [True, False])
def test_a_register_joins_its_folders_in_either_order(empty, tmp_path, register_first):
    for subject, motif in (("007", "fish"), ("8", "skull")):
        save(tmp_path / "in" / subject / "a.jpg", tattoo(motif)[0])
    register = table(
        tmp_path / "r.csv", {"subject": "007", "location": "neck", "collection": "bodies", "sex": "F"}, {"subject": "9"}
    )
    plan = Gallery.plan(tmp_path / "absent", register, tmp_path / "in", subject_from_folder=True)
    assert (plan.rows_without_photos, plan.photos_without_rows, (tmp_path / "absent").exists()) == (["9"], ["8"], False)
    for source in [register, tmp_path / "in"][:: 1 if register_first else -1]:
        assert not empty.enroll(source, subject_from_folder=True).refused
    (best,) = empty.search(text="a fish", location="neck", collection="bodies", where={"sex": "f"}).candidates
    assert best.photo == "007/a.jpg" and best.evidence["parts"]["location"] > 0


def test_an_id_in_a_second_collection_is_refused(gallery, tmp_path):
    report = gallery.enroll(table(tmp_path / "m.csv", {"subject": "fish", "description": "x"}), collection="missing")
    assert "'unidentified' already" in report.refused[0].cause and len(gallery.subject("fish").tattoos) == 1


def test_a_collection_is_one_however_it_is_spelt(gallery, tmp_path):
    gallery.enroll(table(tmp_path / "m.csv", {"subject": "new", "description": "x", "collection": "Unidentified."}))
    assert gallery.info().collections == {"unidentified": 7}
    assert len(list(gallery.subjects(collection="UNIDENTIFIED"))) == 7


def test_other_models_are_refused_until_reindex_and_the_old_serve_meanwhile(gallery, folder, enrolled, monkeypatch):
    class StopError(Exception):
        pass

    def stop(task, done, total):
        if done:
            raise StopError

    with monkeypatch.context() as patch:
        patch.setattr(describe, "RECIPE", 99)
        for action in (lambda: gallery.search(text="a fish"), lambda: gallery.enroll(enrolled / "fish.jpg")):
            with pytest.raises(GalleryError, match="reindex"):
                action()
        with pytest.raises(StopError):
            gallery.reindex(progress=stop)
    assert subjects(gallery.search(probe("fish")))[0] == "fish"
    monkeypatch.setattr(describe, "RECIPE", 99)
    gallery.reindex()
    gallery._context.store.index.drop()
    assert subjects(gallery.search(probe("fish")))[0] == "fish"
    assert gallery.info().features["vector"] == 6 and gallery.verify() == []


def test_corrections_reach_search(gallery, tmp_path):
    (fish,) = gallery.subject("fish").tattoos
    gallery.correct(fish.id, location="head", lettering="Tiburcio")
    assert [
        subjects(gallery.search(**evidence))[0] for evidence in ({"location": "face"}, {"lettering": "tiburcio"})
    ] == ["fish"] * 2
    gallery.remove_box(fish.id)
    assert [each.name for each in gallery.subjects(undetected=True)] == ["fish"]
    assert gallery.search(probe("fish")).candidates[0].strength != "strong"
    assert gallery.add_box(fish.id, fish.box) == fish.id
    assert gallery.search(probe("fish")).candidates[0].strength == "strong"
    gallery.remove_box(gallery.add_box(fish.id, (0, 0, 90, 90)))
    assert gallery.info().tattoos == 6 and gallery.verify() == []


def test_calibration_needs_enough_subjects_and_then_sets_the_thresholds(gallery, tmp_path, monkeypatch):
    with pytest.raises(ValueError, match="50 subjects"):
        gallery.calibrate()
    monkeypatch.setattr("inkmatch.gallery.calibration.FEWEST_SUBJECTS", 5)
    gallery.enroll(
        save(tmp_path / "a.png", tattoo("fish", 2)[0]), save(tmp_path / "b.png", bare_skin()), subject="fish"
    )
    before, found = gallery.search(probe("fish")).thresholds, gallery.calibrate()
    assert (len(found.wrong), len(found.right)) == (7, 2) and min(found.right) > max(found.wrong)
    assert gallery.search(probe("fish")).thresholds != before
