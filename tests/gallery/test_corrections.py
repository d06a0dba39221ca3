"""Corrections keep what they are not about, and leave a history."""

import threading

import pytest
import sqlalchemy as sql
from support import all_bytes, probe, subjects, table

from inkmatch import ConflictError, UsageError
from inkmatch.gallery import passes
from inkmatch.records import no_progress
from inkmatch.search import extractors
from inkmatch.store import catalogue, schema


def only_tattoo(gallery, name):
    (found,) = gallery.subject(name).tattoos
    return found


def test_a_subjects_field_leaves_its_tattoos_own(gallery):
    gallery.correct_subject("fish", fields={"class": "X"})
    found = gallery.subject("fish")
    assert (found.fields, list(found.tattoo_fields.values())) == ({"class": "X"}, [{"class": "ANIMAL"}])
    gallery.correct(found.tattoos[0].id, fields={"class": "SYMBOL"})
    assert [each.name for each in gallery.subjects(where={"class": "animal"})] == ["dragon", "spider"]


def test_moving_a_box_keeps_a_corrected_caption_and_records_who_found_each(gallery):
    def caption(_):
        return (extractors.caption_record("a blob", True),)

    passes.run(
        gallery._context, extractors.Extractor("", ("caption/2",), "test", catalogue.PICTURED, caption), no_progress
    )
    fish, skull = only_tattoo(gallery, "fish"), only_tattoo(gallery, "skull")
    gallery.correct_caption(fish.id, "a carp")
    for each in (fish, skull):
        gallery.correct(each.id, box=each.box.grown(0.05))
    assert gallery.subject("fish").readings[fish.id]["caption/2"] == {"text": "a carp", "machine": False}
    assert "caption/2" not in gallery.subject("skull").readings.get(skull.id, {})
    found, moved = (each for each in gallery.history("fish") if each.kind == "box")
    assert (found.detector, found.in_force) == (fish.detector, False) and fish.detector
    assert (moved.old, moved.author, moved.source, moved.detector) == (str(fish.box), "tester", "correction", None)


def test_not_a_tattoo_deletes_no_words(gallery, tmp_path):
    gallery.enroll(table(tmp_path / "m.csv", {"subject": "words", "description": "a rose"}))
    with pytest.raises(UsageError, match="words only"):
        gallery.remove_box(only_tattoo(gallery, "words").id)
    extra = gallery.add_box(only_tattoo(gallery, "fish").id, (0, 0, 90, 90))
    assert gallery.add_box(extra, (0, 0, 90, 90)) == extra
    gallery.correct(extra, description="three dots")
    gallery.remove_box(extra)
    kept = gallery.subject("fish").tattoos[1]
    assert (kept.photo, kept.notes.description, gallery.verify()) == (None, "three dots", [])


def test_a_stale_form_undoes_nothing(gallery):
    form = gallery.subject("fish")
    gallery.as_user("colleague").correct_subject("fish", collection="identified")
    gallery.as_user("colleague").correct(form.tattoos[0].id, location="neck")
    with pytest.raises(ConflictError, match="colleague"):
        gallery.correct_subject("fish", collection=form.collection, retain_until="2999-01-01", version=form.version)
    with pytest.raises(ConflictError):
        gallery.correct(form.tattoos[0].id, location=form.tattoos[0].notes.location, version=form.version)
    gallery.correct_subject("fish", retain_until="2999-01-01", version=form.version)
    found = gallery.subject("fish")
    assert (found.collection, found.retain_until, found.tattoos[0].notes.location) == (
        "identified",
        "2999-01-01",
        "neck",
    )


@pytest.mark.both_stores
def test_rename_merge_and_undo(gallery):
    with pytest.raises(UsageError, match="already"):
        gallery.rename("fish", "SKULL")
    before = gallery.subject("skull")
    gallery.rename("fish", "UB-7")
    gallery.merge("UB-7", "skull")
    assert subjects(gallery.search(probe("skull")))[0] == "UB-7" and gallery.info().subjects == 5
    assert (gallery.subject("skull").name, gallery.subject("UB-7").merged) == ("UB-7", ("skull",))
    events = [(each.kind, each.old, each.new) for each in gallery.history("UB-7")][-2:]
    assert events == [("name", "fish", "UB-7"), ("merge", "", "skull")]
    with pytest.raises(UsageError, match="undo the merge"):
        gallery.erase("skull")
    gallery.unmerge("skull")
    assert gallery.subject("skull").tattoos == before.tattoos and len(gallery.subject("UB-7").tattoos) == 1
    assert subjects(gallery.search(probe("skull")))[0] == "skull" and gallery.verify() == []


@pytest.mark.both_stores
def test_a_moved_photo_is_its_new_subjects_to_be_erased_with(gallery, enrolled, folder):
    fish = only_tattoo(gallery, "fish")
    gallery.correct(fish.id, lettering="Nemorino")
    gallery.move_photo(fish.photo.id, "skull")
    assert gallery.subject("fish").tattoos == () and subjects(gallery.search(probe("fish")))[0] == "skull"
    assert [each.notes.lettering for each in gallery.subject("skull").tattoos] == ["", "Nemorino"]
    assert (gallery.history("fish")[-1].old, gallery.history("fish")[-1].new) == ("fish", "skull")
    gallery.enroll(enrolled / "manifest.csv", collection="unidentified")
    assert gallery.subject("fish").tattoos == ()
    gallery.erase("skull")
    gallery.enroll(enrolled / "manifest.csv", collection="unidentified")
    left = all_bytes(folder)
    assert b"Nemorino" not in left and (enrolled / "fish.jpg").read_bytes()[2000:2050] not in left
    assert gallery.verify() == []


def test_moved_words_stay_moved(gallery, tmp_path):
    register = table(tmp_path / "m.csv", {"subject": "A", "description": "left arm: a rose and an owl"})
    gallery.enroll(register)
    words = gallery.subject("A").tattoos[-1]
    number = gallery.move_words(words.id, "fish")
    gallery.enroll(register, add=True)
    assert words.id not in [each.id for each in gallery.subject("A").tattoos] and gallery.info().subjects == 7
    assert [(each.id, each.notes) for each in gallery.subject("fish").tattoos[1:]] == [(number, words.notes)]
    assert [(each.old, each.new) for each in gallery.history("fish") if each.kind == "moved words"] == [("A", "fish")]


def test_a_closed_subject_is_marked_in_searches(gallery):
    gallery.correct_subject("fish", status="closed")
    assert [each.status for each in gallery.search(probe("fish"), top=2).candidates] == ["closed", "open"]


@pytest.mark.both_stores
def test_a_thumbnail_waits_for_no_writer_is_stored_and_logged_and_goes_with_its_subject(gallery):
    db, number, shown = gallery._context.store.db, only_tattoo(gallery, "fish").id, []
    with db.writing():
        thread = threading.Thread(target=lambda: shown.append(gallery.thumbnail(number)[1]))
        thread.start()
        thread.join(60)
        assert shown[0].startswith(b"\xff\xd8")
    gallery.close()
    assert db.column(sql.select(schema.thumbnails.c.data)) == shown
    assert [(each.subjects, each.details["what"]) for each in gallery.audit(action="list")] == [
        (["fish"], "thumbnails")
    ]
    gallery.erase("fish")
    assert db.rows(sql.select(schema.thumbnails)) == []
