"""A gallery of format 0001 opens whole."""

import subprocess
import sys

import first_format
import pytest
from support import all_bytes, table

from inkmatch import Gallery, PhotoFile

pytestmark = pytest.mark.both_stores

TOKEN = "ink_jtdZNvjlfjxrBEeTuakJf9_pWw4Rgc4vOwGkLr86sM8"
PASSWORD = "a long enough password"
KILLED_AT = """
import os, sys, sqlalchemy
from inkmatch.store.store import Store
import alembic.command
def kill(connection, cursor, statement, *_):
    if sys.argv[2] in statement:
        os._exit(9)
sqlalchemy.event.listen(sqlalchemy.Engine, "after_cursor_execute", kill)
Store.open(sys.argv[1])
"""


def signed_in(gallery, name):
    return gallery.as_caller(gallery.accounts.holder(gallery.accounts.sign_in(name, PASSWORD), "session"))


def assert_whole(gallery):
    old_log = [row["hash"] for row in first_format.rows("audit")]
    assert [event.hash for event in gallery.audit()][: len(old_log)] == old_log
    assert gallery.verify() == []
    info = gallery.info()
    assert (info.format, info.subjects, info.photos, info.tattoos, info.described) == ("0002", 6, 2, 2, 4)

    (dragon,) = (body := gallery.subject("ub-1")).tattoos
    assert (dragon.box, dragon.box_source, dragon.notes.location) == ((0, 0, 150, 150), "given", "left forearm")
    assert (body.fields, body.tattoo_fields) == ({"sex": "M"}, {dragon.id: {"class": "ANIMAL"}})
    assert [each.name for each in gallery.subjects(where={"Sexo": "m"})] == ["UB-1", "UB-3"]
    body = gallery.subject("UB-2")
    assert (body.retain_until, body.fields["morgue"]) == ("2999-01-01", "north")
    sources = {each.kind: (each.source, each.author, each.new) for each in gallery.history("UB-3")}
    assert sources["description"] == ("correction", "clerk", "an anchor with a rope")
    assert sources["lettering"] == ("earlier format", "clerk", "Tiburcio")

    saved = signed_in(gallery, "first").saved_search(1)
    first = saved.candidates[0]
    assert (first["subject"], first["strength"], first["photo"], first["collection"]) == (
        "UB-1",
        "strong",
        "a.jpg",
        "unidentified",
    )
    assert [note.code for note in saved.summary["notes"]] == ["search-note-same-design", "search-note-leads-only"]
    assert first["matches"] and saved.summary["filter"]["without_subjects"] == ["UB-2"]
    assert ([each.note for each in saved.opinions[1]], saved.withheld) == (["same wings"], {2: 1})
    assert signed_in(gallery, "second").saved_search(1).opinions == {}
    assert [each["subject"] for each in gallery.saved_search(2).candidates] == ["erased", "UB-3", "UB-2", "UB-1"]
    probe = gallery.probe_file(1, saved.probes[0]["photos"][0]["sha256"])

    leads = [({each.probe, each.subject}, each.strength, each.state) for each in gallery.leads(all=True)]
    assert leads == [({"MP-1", "UB-1"}, "strong", "open"), ({"MP-3", "UB-3"}, "possible", "set-aside")]
    assert gallery.as_token(TOKEN).caller.role == "viewer"
    gallery.reindex(lettering=False)
    best = gallery.search(PhotoFile("b.jpg", probe.data), cropped=True, collection="unidentified").candidates[0]
    assert (best.subject, best.strength) == ("UB-1", "strong")
    assert [each.notes.location for each in gallery.subject("UB-2").tattoos] == ["arm", "left calf"]
    assert gallery.lead("MP-3", "UB-3").state == "set-aside" and gallery.verify() == []


def test_a_gallery_opens_whole(place):
    with Gallery.open(location := first_format.gallery(place("old"))) as gallery:
        assert_whole(gallery)
        gallery.erase(["UB-3", "MP-3"])
    assert b"Tiburcio" not in all_bytes(location) and b"UB-3" not in all_bytes(location)


def test_a_backup_restores_whole(place, tmp_path):
    Gallery.restore(first_format.backup(tmp_path / "old.tar"), location := place("restored"))
    with Gallery.open(location) as gallery:
        assert_whole(gallery)


def test_a_kill_during_the_migration_loses_nothing(place):
    location = first_format.gallery(place("old"))
    for statement in ("DROP TABLE leads", "INSERT INTO findings", "UPDATE alembic_version"):
        assert subprocess.run([sys.executable, "-c", KILLED_AT, location, statement], check=False).returncode == 9
    with Gallery.open(location) as gallery:
        assert_whole(gallery)


def test_the_first_sending_after_the_upgrade_takes_over_its_old_words(place, tmp_path):
    rows = [
        {"subject": "UB-2", "description": "a black rose on the arm; a skull on the left calf", "Sexo": "M"},
        {"subject": "UB-3", "description": "an anchor", "lettering": "Tiburcio", "Sexo": "M"},
    ]
    with Gallery.open(first_format.gallery(place("old"))) as gallery:
        report = gallery.enroll(table(tmp_path / "bodies.csv", *rows), collection="unidentified")
        assert [(each.subject, each.examiner) for each in report.disagreements] == [("UB-3", "an anchor with a rope")]
        assert [each.notes.description for each in gallery.subject("UB-3").tattoos] == ["an anchor with a rope"]
        body = gallery.subject("UB-2")
        assert (len(body.tattoos), body.fields["sex"], body.cells) == (2, "M", (rows[0]["description"],))
