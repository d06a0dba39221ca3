"""The audit log, erasure, verification and backups."""

import re
import sqlite3
import subprocess
from concurrent.futures import ThreadPoolExecutor, wait

import pytest
from support import all_bytes, command, probe, save, subjects, table, tattoo

from inkmatch import Gallery, GalleryError, NotFoundError

pytestmark = pytest.mark.both_stores

SECRET = "NN-2021-0457"


def sql(folder, statement):
    if isinstance(folder, str):
        return folder.execute(statement)
    with sqlite3.connect(folder / "gallery.sqlite") as connection:
        return connection.execute(statement).fetchall()


def test_every_use_is_logged_by_opaque_reference(gallery, folder):
    file = probe("fish")
    gallery.as_user("ana").search(file, text="a quokka", case="CASE-77", top=2)
    gallery.correct(gallery.subject("fish").tattoos[0].id, location="neck")
    list(gallery.subjects(export=True))
    gallery.erase("skull")
    assert [event.action for event in gallery.audit()][-5:] == ["search", "view", "change", "export", "erase"]
    (event,) = gallery.audit(actor="ana", case="CASE-77", subject="fish")
    assert (event.case, event.probe_text, event.subjects[0], event.details["probe_hashes"]) == (
        "CASE-77",
        "a quokka",
        "fish",
        [file.sha256],
    )
    assert "siglip@" in event.details["models"]["photo"]
    assert not any(word in str(sql(folder, "SELECT * FROM audit")) for word in ("fish", "CASE-77", "quokka"))


def test_what_cannot_be_logged_does_not_happen(gallery, folder, store, tmp_path):
    trigger = "CREATE TRIGGER full BEFORE INSERT ON audit BEGIN SELECT RAISE(ABORT, 'disk full'); END"
    check = 'ALTER TABLE audit ADD CONSTRAINT "disk full" CHECK (false) NOT VALID'
    sql(folder, trigger if store == "embedded" else check)
    new, before = save(tmp_path / "new.png", tattoo("dove")[0]), gallery.info()
    for action in (
        lambda: gallery.search(text="a fish"),
        lambda: gallery.erase("fish"),
        lambda: gallery.enroll(new),
        lambda: gallery.photo(1),
    ):
        with pytest.raises(GalleryError, match="disk full"):
            action()
    assert gallery.info() == before and len(list(folder.glob("photos/*/*"))) == 6


def test_erasure_leaves_no_byte_of_the_subject(gallery, folder, store, tmp_path):
    photo = save(tmp_path / f"{SECRET}.jpg", tattoo("dove")[0])
    row = {
        "photo": photo,
        "subject": SECRET,
        "description": "paloma quetzalcoatl",
        "lettering": "Xochimilco",
        "mother": "Zenaida Uribe",
    }
    gallery.enroll(table(tmp_path / "m.csv", row))
    saved = gallery.search(
        photo, text="paloma quetzalcoatl", lettering="xochimilco", where={"mother": "Zenaida Uribe"}, case=SECRET
    ).search
    gallery.review(saved, 1, "supported", f"This is {SECRET}")
    gallery.search(text="quetzalcoatl")
    features = [data[:48] for (data,) in sql(folder, "SELECT data FROM features WHERE tattoo_id = 7") if len(data) > 48]
    rows = [path.read_bytes()[-48:] for path in folder.glob("index/*.rows")]
    secrets = [
        SECRET.encode(),
        b"quetzalcoatl",
        b"ochimilco",
        b"Zenaida",
        photo.read_bytes()[2000:2048],
        *features,
        *rows,
    ]
    assert len(rows) == 3 * (store == "embedded") and all(secret in all_bytes(folder) for secret in secrets)
    with Gallery.open(folder) as other:
        other.erase(SECRET)
    assert [secret for secret in secrets if secret in all_bytes(folder)] == []
    assert gallery.saved_search(saved).candidates == [{"rank": 1, "subject": "erased", "erased": True}]
    assert SECRET not in subjects(gallery.search(probe("dove"))) and gallery.verify() == []


def test_a_photo_that_another_subject_holds_stays(gallery, enrolled):
    gallery.enroll(enrolled / "fish.jpg", subject="other")
    gallery.erase("fish")
    assert gallery.photo(gallery.subject("other").tattoos[0].id)[1].data == (enrolled / "fish.jpg").read_bytes()


def test_cases_and_retention(gallery, folder):
    file = probe("fish")
    gallery.search(file, text="a quokka", case="old case")
    gallery.retain_case("old case", "2001-01-01")
    for name, date in (("fish", "2001-01-01"), ("skull", "2999-01-01")):
        gallery.correct_subject(name, retain_until=date)
    due = gallery.due()
    assert (due.subjects, due.cases) == (["fish"], ["old case"])
    with pytest.raises(NotFoundError):
        gallery.erase(["fish", "nobody"])
    gallery.erase(due.subjects, case=due.cases)
    assert not any(secret in all_bytes(folder) for secret in (b"old case", b"quokka", file.data[500:600]))


def test_a_second_examiner_does_not_see_the_first_opinion(gallery):
    search, second = gallery.search(probe("fish"), case="c").search, gallery.as_user("second")
    gallery.review(search, 1, "supported", "same fins")
    assert (second.saved_search(search).opinions, second.saved_search(search).withheld) == ({}, {1: 1})
    second.review(search, 1, "excluded")
    assert [each.verdict for each in second.saved_search(search).opinions[1]] == ["supported", "excluded"]
    with pytest.raises(ValueError, match="already"):
        second.review(search, 1, "supported")


def spoil_index(folder):
    if not isinstance(folder, str):
        return overwrite(folder, "index/*appearance*.rows")
    return sql(folder, "UPDATE index_1_appearance SET signs = ~signs WHERE tattoo_id = 1")


def overwrite(folder, pattern):
    with next(folder.glob(pattern)).open("r+b") as file:
        file.write(b"\xff\x7f" * 40)


@pytest.mark.parametrize(
    ("damage", "fault", "repairable"),
    [
        (lambda f: overwrite(f, "photos/*/*"), "was changed", False),
        (lambda f: next(f.glob("photos/*/*")).unlink(), "is missing", False),
        (lambda f: sql(f, "UPDATE audit SET actor = 'x' WHERE number = 1"), "entry 1 was changed", False),
        (lambda f: sql(f, "DELETE FROM audit WHERE number = 1"), "were removed", False),
        (lambda f: sql(f, "DELETE FROM audit WHERE number = (SELECT max(number) FROM audit)"), "audit", False),
        (lambda f: sql(f, "DELETE FROM subjects WHERE name = 'fish'"), "records that are gone|but has 5", False),
        (spoil_index, "misstates 1", True),
        (lambda f: sql(f, "DELETE FROM features WHERE id = 2"), "no detail feature", True),
    ],
)
def test_verify_names_each_fault(gallery, folder, damage, fault, repairable):
    damage(folder)
    assert re.search(fault, "\n".join(gallery.verify()))
    assert (gallery.verify(repair=True) == []) == repairable


def test_processes_enrol_search_and_keep_up_at_once(gallery, folder, tmp_path):
    dove, crown = (save(tmp_path / f"{motif}.png", tattoo(motif)[0]) for motif in ("dove", "crown"))
    jobs = [
        ("enroll", folder, dove, "--no-lettering"),
        ("enroll", folder, crown, "--no-lettering"),
        ("backup", folder, tmp_path / "b.tar"),
        ("verify", folder),
        ("reindex", folder),
        ("search", folder, "--location", "arm"),
    ]
    with ThreadPoolExecutor(len(jobs)) as pool:
        running = [pool.submit(subprocess.run, command(*job), capture_output=True, text=True) for job in jobs]
        fish = probe("fish")
        while wait(running, timeout=0.5).not_done:
            assert subjects(gallery.search(fish, top=1)) == ["fish"]
    assert [each.result().stdout + each.result().stderr for each in running if each.result().returncode] == []
    assert subjects(gallery.search(probe("dove")))[0] == "dove.png" and gallery.verify() == []
