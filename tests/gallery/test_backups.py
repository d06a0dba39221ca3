import shutil
import subprocess
import tarfile

import pytest
import servers
from custody import contents, cut, entries, flip, give_history, stored
from support import all_bytes, command, probe, run, save, table, tattoo

from inkmatch import Gallery, GalleryError, IncompleteError, InputError, LaterRecordsError, UsageError
from inkmatch.store import archive

both_stores = pytest.mark.both_stores


@pytest.fixture(scope="module")
def enrolled(enrolled, tmp_path_factory):
    """Here the gallery has a history, and a backup."""
    home = shutil.copytree(enrolled, tmp_path_factory.mktemp("backups") / "enrolled")
    with Gallery.open(home / "gallery", user="tester") as gallery:
        give_history(gallery)
        gallery.backup(home / "nightly.tar")
    return home


@pytest.fixture
def backup(enrolled, tmp_path):
    (tmp_path / "disk").mkdir()
    return shutil.copyfile(enrolled / "nightly.tar", tmp_path / "disk" / "nightly.tar")


def enrol_words(gallery, tmp_path, name):
    gallery.enroll(table(tmp_path / "later.csv", {"subject": name, "description": "a swallow"}))


@both_stores
def test_a_backup_restores_whole(gallery, folder, backup, place):
    Gallery.restore(backup, new := place("new"))
    assert contents(new) == contents(folder)
    with Gallery.open(new) as restored:
        assert restored.search(probe("fish")) == gallery.search(probe("fish"))


@both_stores
def test_a_damaged_gallery_never_replaces_a_good_backup(gallery, folder, backup, enrolled, place, tmp_path):
    good = backup.read_bytes()
    enrol_words(gallery, tmp_path, "later")
    flip(stored(folder, enrolled / "fish.jpg"))
    stored(folder, enrolled / "skull.jpg").unlink()
    with pytest.raises(IncompleteError, match="was not replaced") as raised:
        gallery.backup(backup)
    changed, missing = sorted(raised.value.faults)
    assert "subject fish" in changed and "was changed" in changed and "subject skull" in missing
    (beside,) = set(backup.parent.iterdir()) - {backup}
    assert backup.read_bytes() == good

    with pytest.raises(IncompleteError) as raised:
        Gallery.restore(beside, new := place("new"))
    with Gallery.open(new) as restored:
        assert restored.info().subjects == 7 and restored.verify() == raised.value.faults
        assert restored.restore_photos(backup) == 2 and restored.verify() == []


def test_a_photo_that_is_lost_for_good_does_not_pile_up_backups(gallery, folder, enrolled, tmp_path):
    stored(folder, enrolled / "fish.jpg").unlink()
    for _ in range(2):
        with pytest.raises(IncompleteError, match="holds all that is sound"):
            gallery.backup(tmp_path / "b.tar")
    assert len(list(tmp_path.glob("b*.tar"))) == 1


def test_another_or_an_older_gallery_does_not_replace_a_backup(gallery, folder, backup, empty, enrolled, tmp_path):
    gallery.backup(backup)
    good = backup.read_bytes()
    with Gallery.open(shutil.copytree(enrolled / "gallery", tmp_path / "older")) as older:
        for other in (empty, older):
            with pytest.raises(IncompleteError, match="another gallery"):
                other.backup(backup)
    with pytest.raises(UsageError, match="inside the gallery"):
        gallery.backup(folder / "gallery.sqlite")
    assert backup.read_bytes() == good


def test_a_backup_that_does_not_read_back_replaces_nothing(gallery, backup, monkeypatch):
    def on_a_bad_disk(file, *rest, write=archive.write):
        write(file, *rest)
        file.seek(-20_000, 2)
        file.write(b"noise")

    good = backup.read_bytes()
    monkeypatch.setattr(archive, "write", on_a_bad_disk)
    with pytest.raises(GalleryError, match="did not read back"):
        gallery.backup(backup)
    assert list(backup.parent.iterdir()) == [backup] and backup.read_bytes() == good


def test_a_copy_names_an_altered_photo_and_the_original_mends_it(gallery, folder, enrolled, place):
    flip(stored(folder, enrolled / "fish.jpg"))
    with pytest.raises(IncompleteError, match=r"fish\.jpg of subject fish .* was changed"):
        gallery.copy(new := place("new"))
    assert len(list(new.glob("photos/*/*"))) == len(list(folder.glob("photos/*/*"))) - 1
    for location in (folder, new):
        with Gallery.open(location) as damaged:
            report = damaged.enroll(enrolled / "fish.jpg", subject="fish")
            assert "mended" in report.warnings[0].cause and damaged.verify() == []
            assert [each.subjects for each in damaged.audit(action="mend")] == [["fish"]]


@both_stores
def test_a_restore_says_what_it_would_drop_and_waits(gallery, folder, backup, tmp_path):
    before = contents(folder)
    assert Gallery.restore(backup, folder) == 0
    enrol_words(gallery, tmp_path, "later")
    gallery.correct(gallery.subject("dragon").tattoos[0].id, description="a green dragon")
    gallery.rename("guitar", "lute")
    gallery.as_user("second").review(1, 1, "supported")
    gallery.decide("fish", "skull", "open", "look again")
    gallery.search(text="a swallow", case="CASE-78")
    with pytest.raises(LaterRecordsError) as raised:
        Gallery.restore(backup, folder)
    expected = ["subject later", "subject dragon", "subject lute", "opinion of second", "decision of tester", "CASE-78"]
    assert all(words in line for words, line in zip(expected, raised.value.later, strict=True))

    enrol_words(gallery, tmp_path, "meanwhile")
    with pytest.raises(LaterRecordsError) as again:
        Gallery.restore(backup, folder, drop_later=raised.value.later)
    assert gallery.info().subjects == 8
    assert Gallery.restore(backup, folder, drop_later=again.value.later) == 2 and contents(folder) == before


def test_the_command_asks(gallery, folder, backup, tmp_path):
    enrol_words(gallery, tmp_path, "UB-9")
    unanswered = run("restore", backup, folder)
    assert unanswered.returncode == 1 and "the subject UB-9" in unanswered.stderr and gallery.info().subjects == 7
    subprocess.run(command("restore", backup, folder), input=b"y\n", check=True)
    enrol_words(gallery, tmp_path, "UB-10")
    assert "the subject UB-10" in run("restore", backup, folder, "--yes").stderr and gallery.info().subjects == 6


@both_stores
def test_restoring_a_copys_backup_loses_no_entry_of_either(gallery, folder, place, tmp_path):
    gallery.copy(other := place("other"))
    gallery.as_user("ana").subject("fish")
    with Gallery.open(other, user="beto") as copy:
        copy.subject("skull")
        theirs = entries(other)
        copy.backup(tmp_path / "b.tar")
    ours, lodged = entries(folder), gallery.audit_head()
    for _ in range(2):
        Gallery.restore(tmp_path / "b.tar", folder)
    assert entries(folder) > ours | theirs and gallery.verify() == []
    assert lodged in [(each.number, each.hash) for each in gallery.audit()]
    (carried,) = gallery.audit(actor="beto", subject="skull")
    assert set(carried.details["carried"]) == {"number", "hash"}


@both_stores
def test_erasures_and_accounts_outlive_a_restore(gallery, folder, backup, enrolled, tmp_path):
    gallery.move_photo(gallery.subject("spider").tattoos[0].photo.id, "guitar")
    gallery.erase("guitar", case="CASE-77")
    token = gallery.accounts.token("viewer")
    Gallery.restore(backup, folder, drop_later=True)
    secrets = (b"guitar", b"quokka", (enrolled / "spider.jpg").read_bytes()[2000:2100])
    assert not any(secret in all_bytes(folder) for secret in secrets)
    assert gallery.verify() == [] and gallery.accounts.holder(token, "token")
    enrol_words(gallery, tmp_path, "guitar")
    assert gallery.info().subjects == 5


@pytest.mark.parametrize(("erased", "kept"), [("dragon", "spider"), ("spider", "dragon")])
def test_of_two_that_were_merged_in_the_backup_only_the_erased_one_goes(gallery, folder, tmp_path, erased, kept):
    gallery.merge("dragon", "spider")
    gallery.backup(tmp_path / "b.tar")
    gallery.unmerge("spider")
    gallery.erase(erased)
    Gallery.restore(tmp_path / "b.tar", folder, drop_later=True)
    assert [each.photo.name for each in gallery.subject(kept).tattoos] == [f"{kept}.jpg"]
    assert erased.encode() not in all_bytes(folder) and gallery.verify() == []


def test_what_is_sound_comes_back_from_a_damaged_backup(folder, backup, empty, tmp_path):
    before = contents(folder)
    with tarfile.open(backup) as listed:
        records, *photos = listed.getmembers()
    flip(backup, photos[0].offset_data + 5)
    flip(backup, photos[2].offset + 5)
    backup.write_bytes(backup.read_bytes()[: photos[-1].offset_data + 5])
    with pytest.raises(IncompleteError) as raised:
        Gallery.restore(backup, tmp_path / "new")
    assert len(raised.value.faults) == 3 and len(list(tmp_path.glob("new/photos/*/*"))) == len(photos) - 3
    Gallery.restore(backup, folder)

    empty.backup(tmp_path / "other.tar")
    with pytest.raises(GalleryError, match="another gallery"):
        Gallery.restore(tmp_path / "other.tar", folder)
    flip(backup, records.offset_data + backup.read_bytes()[records.offset_data :].index(b"quokka"))
    cut(tmp_path / "other.tar")
    for file in (backup, tmp_path / "other.tar", save(tmp_path / "a.png", tattoo("dove")[0]), tmp_path / "absent"):
        for target in (folder, tmp_path / "untouched"):
            with pytest.raises(InputError):
                Gallery.restore(file, target)
    assert contents(folder) == before and not (tmp_path / "untouched").exists()


def test_a_read_only_gallery_is_verified_and_backed_up(folder, backup, tmp_path):
    mount = ["unshare", "--mount", "--map-root-user", "sh", "-c", 'mount --bind -o ro "$0" "$0" && exec "$@"', folder]
    if not shutil.which("unshare") or subprocess.run([*mount, "true"], check=False).returncode:
        pytest.skip("this system does not let a user mount a folder read-only")
    done = [
        subprocess.run([*mount, *command(*words)], capture_output=True, text=True, check=False)
        for words in (("verify", folder), ("backup", folder, backup), ("show", folder, "fish"))
    ]
    assert [each.returncode for each in done] == [0, 0, 1], [each.stderr for each in done]
    assert "not in the audit log" in done[1].stderr and "read-only" in done[2].stderr
    Gallery.restore(backup, tmp_path / "new")
    assert contents(tmp_path / "new") == contents(folder)


def test_a_read_only_server_is_verified_and_backed_up(gallery, folder, backup, tmp_path):
    with servers.database(tmp_path / "shared") as url:
        gallery.copy(url)
        with Gallery.open(f"{url}&options=-c default_transaction_read_only%3Don") as replica:
            assert replica.verify() == []
            replica.backup(tmp_path / "b.tar")
    Gallery.restore(tmp_path / "b.tar", tmp_path / "new")
    assert contents(tmp_path / "new") == contents(folder)
