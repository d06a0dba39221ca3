import apsw
import pytest

from inkmatch import GalleryError
from inkmatch.store import database, sqlite
from inkmatch.store.store import Store


def test_a_commit_that_times_out_is_rolled_back_and_locks_no_one_out(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite, "WAIT_SECONDS", 0)
    db = Store.open(tmp_path / "g", create=True).db
    other = apsw.Connection(str(tmp_path / "g" / "gallery.sqlite"))
    other.execute("BEGIN; SELECT * FROM settings").fetchall()
    with pytest.raises(GalleryError, match="locked"), db.writing() as connection:
        database.set_setting(connection, "lost", 1)
    other.execute("COMMIT; BEGIN EXCLUSIVE; COMMIT")
    with db.writing() as connection:
        database.set_setting(connection, "kept", 2)
    assert (db.setting("lost"), db.setting("kept")) == (None, 2)
