"""Registers that are sent again, and the corrections that outlive them."""

import json

import pytest
from support import all_bytes, run, save, table, tattoo

from inkmatch import Gallery
from inkmatch.models.runtime import Graph


@pytest.fixture
def send(empty, tmp_path):
    def send(*rows, **options):
        cells = (dict(zip(("subject", "description", "sex"), (*row, "", ""), strict=False)) for row in rows)
        return empty.enroll(table(tmp_path / "weekly.csv", *cells), collection="missing", **options)

    return send


def words(gallery, name):
    return [each.notes.description for each in gallery.subject(name).tattoos]


@pytest.mark.both_stores
def test_a_sending_replaces_what_the_last_said_and_drops_no_one(empty, send):
    assert send(("A", "a black rose", "F"), ("B", "an anchor", "M"), ("C", "a key")).added == ["A", "B", "C"]
    (before,) = empty.subject("A").tattoos
    report = send(("A", "a red rose", "M"), ("C", "a key"), ("D", "an owl"))
    assert {(each.subject, each.what, each.old, each.new) for each in report.changed} == {
        ("A", "description", "a black rose", "a red rose"),
        ("A", "sex", "F", "M"),
    }
    assert (report.added, report.no_longer_listed, report.unchanged) == (["D"], ["B"], 1)
    after = empty.subject("A")
    assert (words(empty, "A"), after.tattoos[0].id, after.fields) == (["a red rose"], before.id, {"sex": "M"})
    assert words(empty, "B") == ["an anchor"] and list(empty.subjects(where={"sex": "F"})) == []
    changes = [(each.old, each.new, each.source) for each in empty.history("A") if each.kind == "description"]
    assert changes == [("", "a black rose", "weekly.csv"), ("a black rose", "a red rose", "weekly.csv")]


def test_a_dry_run_shows_the_changes_and_makes_none(empty, send, tmp_path):
    send(("A", "a black rose", "F"), ("B", "an anchor"))
    rows = [{"subject": "A", "description": "a red rose", "sex": "F"}, {"subject": "C", "description": "a key"}]
    arguments = ("enroll", tmp_path / "empty", table(tmp_path / "next.csv", *rows), "--collection", "missing", "--json")
    before = all_bytes(tmp_path / "empty")
    plan = json.loads(run(*arguments, "--dry-run").stdout)
    assert all_bytes(tmp_path / "empty") == before
    done = json.loads(run(*arguments).stdout)
    for report in (plan, done):
        assert (report["added"], report["no_longer_listed"]) == (["C"], ["B"])
        assert [(each["old"], each["new"]) for each in report["changed"]] == [("a black rose", "a red rose")]


def test_an_unchanged_register_writes_nothing_and_runs_no_model(empty, send, tmp_path, monkeypatch):
    rows = [(f"R-{number}", f"a rose with {number % 7} leaves on the arm", "F") for number in range(600)]
    send(*rows)
    before = all_bytes(tmp_path / "empty")
    monkeypatch.setattr(Graph, "__call__", lambda *_: pytest.fail("a model ran"))
    report = send(*reversed(rows))
    assert (report.unchanged, report.enrolled, report.changed) == (600, [], [])
    assert all_bytes(tmp_path / "empty") == before


def test_a_cell_keeps_its_unchanged_tattoos(empty, send):
    send(("A", "a rose on the left arm; an owl on the chest; a key on the neck"))
    rose, owl, _ = empty.subject("A").tattoos
    send(("A", cell := "a barn owl on the chest; a rose on the left arm"))
    found = empty.subject("A")
    assert [(each.id, each.notes.location) for each in found.tattoos] == [(rose.id, "left arm"), (owl.id, "chest")]
    assert "barn" in found.tattoos[1].notes.description and found.cells == (cell,)
    send(("A", "none"))
    assert (words(empty, "A"), empty.subject("A").cells, empty.verify()) == ([], ("none",), [])


def test_add_and_another_register_keep_both(empty, send):
    send(("A", "a rose"))
    send(("A", "an owl"), add=True)
    send(("A", "a key"), register="police")
    send(("A", "a rose"), register="prosecutor")
    assert words(empty, "A") == ["a rose", "an owl", "a key"]
    send(("A", "an owl"))
    send(("A", "a gold key"), register="police")
    assert words(empty, "A") == ["a rose", "an owl", "a gold key"]


def test_a_register_with_a_new_header_can_be_named(empty, send, tmp_path):
    (name,) = send(("A", "a rose")).registers
    wider = table(tmp_path / "wider.csv", {"subject": "A", "description": "a lily", "town": "Norte"})
    assert name in empty.preview(wider).warnings[-1].cause
    empty.enroll(wider, register=name)
    assert words(empty, "A") == ["a lily"]


@pytest.mark.both_stores
def test_a_correction_outlives_the_register_and_the_clash_is_reported(empty, send):
    send(("A", "a black rose", "F"))
    (rose,) = empty.subject("A").tattoos
    empty.as_user("examiner").correct(rose.id, description="a black tulip")
    empty.correct_subject("A", fields={"Sexo": "M"}, collection="cold cases")
    for text in ("a black rose", "a skull"):
        clashes = {each.what: each for each in send(("A", text, "F")).disagreements}
        found = empty.subject("A")
        assert (words(empty, "A"), found.fields, found.collection) == (["a black tulip"], {"sex": "M"}, "cold cases")
        clash = clashes["description"]
        assert (clash.register, clash.examiner, clash.author) == (text, "a black tulip", "examiner")
        assert set(clashes) == {"description", "sex", "collection"}
    empty.correct(rose.id, description="a skull")
    send(("A", "a skull with a hat", "F"))
    assert words(empty, "A") == ["a skull with a hat"]


def test_a_correction_hides_no_other_tattoo(empty, send):
    send(("A", "a rose on the arm; a skull on the leg"))
    empty.correct(empty.subject("A").tattoos[1].id, description="a calavera with a hat")
    empty.add_words("A", description="a star on the neck")
    report = send(("A", "a rose on the arm; an eagle on the chest; a star on the foot"))
    places = {each.notes.motif.split(",")[0]: each.notes.location for each in empty.subject("A").tattoos[:2]}
    assert places == {"rose": "arm", "calavera": "leg"} and len(words(empty, "A")) == 5
    assert [(each.register, each.examiner) for each in report.disagreements] == [("", "a calavera with a hat")]


def test_another_spelling_of_a_header_or_a_value_is_no_change_and_no_clash(empty, tmp_path):
    empty.enroll(table(tmp_path / "m.csv", {"Folio": "A", "Sexo": "Mujer", "Estatus": "abierto", "Fiscalia": "Norte"}))
    empty.correct_subject("A", status="closed", fields={"sex": "male"})
    row = {"Folio": "A", "Sexo": "Hombre", "Estatus": "cerrado", "FISCALÍA": "Norte"}
    report = empty.enroll(table(tmp_path / "m.csv", row))
    assert ({each.what for each in report.changed}, report.disagreements) == ({"sex", "status"}, [])


def test_withdrawn_words_do_not_come_back_and_hide_no_new_tattoo(empty, send):
    send(("A", "a rose"))
    empty.withdraw(empty.subject("A").tattoos[0].id)
    send(("A", "a rose", "F"))
    assert words(empty, "A") == []
    send(("A", "an eagle"))
    assert words(empty, "A") == ["an eagle"]


def test_a_refused_row_withdraws_nothing(empty, tmp_path):
    rows = [{"subject": "A", "description": text, "box": ""} for text in ("a rose", "an owl")]
    empty.enroll(table(tmp_path / "m.csv", *rows, {"subject": "B", "description": "a key"}))
    report = empty.enroll(
        table(tmp_path / "m.csv", rows[0], {**rows[1], "box": "1,2"}, {"subject": "B", "box": "1", "description": ""})
    )
    assert (len(report.refused), report.no_longer_listed) == (2, [])
    assert (words(empty, "A"), words(empty, "B")) == (["a rose", "an owl"], ["a key"])


@pytest.mark.both_stores
def test_an_erased_subject_is_not_brought_back(empty, send, tmp_path):
    folder = save(tmp_path / "in" / "IMG_1.jpg", tattoo("fish")[0]).parent
    send(("MP-12345", "a rose"))
    empty.enroll(folder, lettering=False)
    empty.erase(["MP-12345", "IMG_1.jpg"])
    for report in (send(("mp-12345", "a rose")), empty.enroll(folder, lettering=False)):
        assert (report.refused, [each.cause.code for each in report.warnings]) == ([], ["enrol-erased"])
    assert empty.info().subjects == 0
    save(folder / "IMG_1.jpg", tattoo("skull")[0])
    assert empty.enroll(folder, lettering=False).added == ["IMG_1.jpg"]
    assert send(("MP-12345", "a rose"), readmit=True).added == ["MP-12345"]


@pytest.mark.parametrize("written", ["ub-121", "UB\u2013121", "Ub - 121", "UB-121\u200b", "ub 121", "UB121"])
def test_an_id_typed_otherwise_is_the_same_subject(empty, send, written):
    send(("UB-121", "a rose"), ("PEÑA", "a key"))
    report = send((written, "a red rose"), ("PENA", "an owl"), ("x-1", "a cat"), ("X-1", "a dog"))
    assert report.added == ["PENA", "x-1"] and words(empty, "UB-121") == ["a red rose"]
    assert "x-1" in report.warnings[-1].cause


def test_a_register_follows_a_rename_and_a_merge(empty, send):
    send(("OLD", "a rose"), ("TWIN", "an owl"))
    empty.rename("OLD", "NEW")
    empty.merge("NEW", "TWIN")
    report = send(("OLD", "a red rose"), ("TWIN", "a barn owl"))
    assert (report.added, report.no_longer_listed, words(empty, "NEW")) == ([], [], ["a red rose", "a barn owl"])
    empty.unmerge("TWIN")
    assert send(("NEW", "a red rose"), ("OLD", "someone else's key")).added == ["OLD"]
    assert [words(empty, name) for name in ("NEW", "TWIN")] == [["a red rose"], ["a barn owl"]]


def test_a_row_with_a_photo_follows_its_corrected_box(empty, tmp_path):
    pixels, box = tattoo("fish")
    row = {"subject": "A", "photo": save(tmp_path / "a.jpg", pixels).name, "box": str(box), "description": "a fish"}
    empty.enroll(table(tmp_path / "m.csv", row), lettering=False)
    (fish,) = empty.subject("A").tattoos
    empty.correct(fish.id, box=box.grown(0.05))
    changed = table(tmp_path / "m.csv", {**row, "description": "a carp"})
    assert [each.new for each in Gallery.plan(tmp_path / "empty", changed).changed] == ["a carp"]
    empty.enroll(changed, lettering=False)
    (carp,) = empty.subject("A").tattoos
    assert (carp.id, carp.box, carp.notes.description) == (fish.id, box.grown(0.05), "a carp")
    empty.remove_photo(fish.photo.id)
    assert empty.enroll(changed).warnings[0].cause.code == "enrol-photo-removed" and words(empty, "A") == []
    empty.enroll(changed, readmit=True, lettering=False)
    assert words(empty, "A") == ["a carp"] and empty.verify() == []


def test_a_box_or_a_photo_that_the_register_takes_back_is_named(empty, tmp_path):
    fish, skull = (save(tmp_path / f"{motif}.jpg", tattoo(motif)[0]).name for motif in ("fish", "skull"))

    def send(photo, box):
        row = {"subject": "A", "photo": photo, "box": box, "description": photo[:-4]}
        return [
            each.cause.parameters["photo"]
            for each in empty.enroll(table(tmp_path / "m.csv", row), lettering=False).warnings
        ]

    assert send(fish, "10,10,200,200") == []
    assert send(fish, "20,20,300,300") == [fish] and words(empty, "A") == ["", "fish"]
    assert send(skull, "20,20,300,300") == [fish] and words(empty, "A") == ["", "fish", "skull"]
    assert send(skull, "20,20,300,300") == []


def test_an_export_that_comes_back_adds_no_tattoo(empty, send, tmp_path):
    send(("A", 'a skull on the chest; "Ofelia" on the neck'))
    assert run("export", tmp_path / "empty", tmp_path / "out").returncode == 0
    empty.enroll(tmp_path / "out" / "manifest.xlsx")
    assert len(words(empty, "A")) == 2
