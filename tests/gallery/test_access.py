"""Roles and collections, as the gallery itself enforces them."""

import inspect
import re
import subprocess
import sys
from collections.abc import Iterator

import pytest
from support import probe, save, table, tattoo

from inkmatch import ForbiddenError, Gallery, InkmatchError, NotFoundError, Probe, UsageError
from inkmatch.gallery.accounts import Accounts
from inkmatch.gallery.jobs import Jobs

PASSWORD = "a long enough password"
# Whoever can call these can read the gallery's files, or they give nothing of its records.
UNGUARDED = {
    Gallery: {"open", "plan", "restore", "close", "as_caller", "as_user", "as_token", "keeping_probes"},
    Accounts: {"has_administrator", "sign_in", "sign_out", "holder", "change_password"},
    Jobs: set(),
}
OTHERS = re.compile("dragon|anchor|skull|spider|guitar|fish|unidentified|ANIMAL|Esperanza|HIDDEN|class", re.IGNORECASE)


def methods(kind):
    found = {name for name, value in inspect.getmembers(kind, inspect.isroutine) if not name.startswith("_")}
    return found - UNGUARDED[kind]


def signed_in(gallery, name):
    return gallery.as_caller(gallery.accounts.holder(gallery.accounts.sign_in(name, PASSWORD), "session"))


def outcome(call):
    try:
        found = call()
        return repr(list(found) if isinstance(found, Iterator) else found)
    except InkmatchError as error:
        return f"{type(error).__name__}: {error}"


def test_every_method_is_guarded():
    unguarded = [
        name for kind in UNGUARDED for name in methods(kind) if not hasattr(getattr(kind, name), "__wrapped__")
    ]
    assert unguarded == []


@pytest.mark.both_stores
def test_an_account_limited_to_one_collection_finds_nothing_of_another(gallery, enrolled, tmp_path):
    rows = [
        {"subject": "MP-1", "photo": save(tmp_path / "mine.png", tattoo("dragon", 1)[0])},
        {"subject": "MP-2", "description": "a rose"},
    ]
    gallery.enroll(table(tmp_path / "m.csv", *rows), collection="missing", lettering=False)
    gallery.correct_subject("skull", collection="HIDDEN collection", retain_until="2001-01-01")
    gallery.correct_subject("MP-2", collection="HIDDEN collection")
    gallery.correct_subject("MP-2", collection="missing")
    gallery.enroll(save(tmp_path / "misfiled.png", tattoo("dove")[0]), subject="MP-2", lettering=False)
    gallery.move_photo(gallery.subject("MP-2").tattoos[-1].photo.id, "guitar")
    gallery.watch("missing", "unidentified")
    saved = gallery.saved_search(gallery.search(probe("dragon"), case="HIDDEN case").search)
    gallery.retain_case("HIDDEN case", "2001-01-01")
    gallery.review(saved.id, 1, "supported", "HIDDEN note")
    gallery.review_lead("MP-1", "dragon", "supported", "HIDDEN note")
    job = gallery.jobs.start("HIDDEN job")
    job.keep_workbook(b"HIDDEN", ["fish"])
    job.update("done")
    assert 1 in [each.id for each in gallery.leads(all=True)]
    copy = save(tmp_path / "copy.png", tattoo("anchor")[0])
    gallery.enroll(copy, subject="anchor", lettering=False)
    before = [gallery.subject(name) for name in ("dragon", "anchor")]
    mine = gallery.as_token(gallery.accounts.token("administrator", collections=["MISSING"]))

    def calls(name, number, collection):
        """Each method, naming a subject, a record's number and a collection wherever it can."""
        (tmp_path / f"{number}").mkdir()
        register = table(
            tmp_path / f"{number}" / "r.csv", {"subject": "MP-3", "description": "x", "collection": collection}
        )
        return {
            "info": mine.info,
            "subjects": lambda: [
                outcome(lambda o=o: mine.subjects(**o))
                for o in ({}, {"collection": collection}, {"only": [name]}, {"name": name}, {"where": {"x": "y"}})
            ],
            "count_subjects": lambda: mine.count_subjects(name=name),
            "subject": lambda: mine.subject(name),
            "history": lambda: mine.history(name),
            "photo": lambda: mine.photo(number),
            "thumbnail": lambda: mine.thumbnail(number),
            "search": lambda: [
                outcome(lambda o=o: mine.search(text="a rose", **o))
                for o in (
                    {"exclude": [name], "exclude_tattoos": [number]},
                    {"collection": collection},
                    {"subject": name},
                )
            ],
            "enquire": lambda: mine.enquire(lettering="Esperanza", collection=collection),
            "batch": lambda: mine.batch([("p", Probe(location="chest"))], collection=collection),
            "threads_for": lambda: mine.threads_for("default"),
            "crossmatch": lambda: mine.crossmatch("missing", collection),
            "watch": lambda: mine.watch("missing", collection, stop=True),
            "watches": mine.watches,
            "collections": mine.collections,
            "enroll": lambda: mine.enroll(register),
            "preview": lambda: mine.preview(register),
            "add_record": lambda: mine.add_record("MP-4", collection=collection),
            "add_photos": lambda: mine.add_photos(name, []),
            "correct": lambda: mine.correct(number, description="x"),
            "add_words": lambda: mine.add_words(name, description="x"),
            "add_box": lambda: mine.add_box(number, (0, 0, 50, 50)),
            "remove_box": lambda: mine.remove_box(number),
            "withdraw": lambda: mine.withdraw(number),
            "move_words": lambda: [
                outcome(lambda: mine.move_words(number, "MP-1")),
                outcome(lambda: mine.move_words(8, name)),
            ],
            "summaries": lambda: mine.summaries([number]),
            "correct_caption": lambda: mine.correct_caption(number, "x"),
            "correct_subject": lambda: [
                outcome(lambda: mine.correct_subject(name, status="closed")),
                outcome(lambda: mine.correct_subject("MP-1", collection=collection)),
            ],
            "rename": lambda: mine.rename(name, "taken"),
            "merge": lambda: mine.merge("MP-1", name),
            "unmerge": lambda: mine.unmerge(name),
            "remove_photo": lambda: mine.remove_photo(number),
            "move_photo": lambda: [
                outcome(lambda: mine.move_photo(number, "MP-2")),
                outcome(lambda: mine.move_photo(7, name)),
            ],
            "leads": lambda: mine.leads(all=True, records=True, name=name),
            "count_leads": lambda: mine.count_leads(collection=collection),
            "counts": mine.counts,
            "candidate_reviews": lambda: mine.candidate_reviews("awaiting"),
            "lead": lambda: mine.lead("MP-1", name),
            "review_lead": lambda: mine.review_lead("MP-1", name, "excluded"),
            "decide": lambda: mine.decide("MP-1", name, "excluded", "x"),
            "set_aside": lambda: mine.set_aside(number),
            "searches": mine.searches,
            "count_searches": mine.count_searches,
            "saved_search": lambda: mine.saved_search(number),
            "probe_file": lambda: mine.probe_file(number, saved.probes[0]["photos"][0]["sha256"]),
            "review": lambda: mine.review(number, 1, "excluded"),
            "retain_case": lambda: mine.retain_case("HIDDEN case" if number == 1 else "HIDDEN none", ""),
            "due": mine.due,
            "erase": lambda: mine.erase(name),
            "log_export": lambda: mine.log_export("x"),
        }

    whole = {
        "audit",
        "audit_head",
        "verify",
        "backup",
        "restore_photos",
        "copy",
        "reindex",
        "prepare",
        "use_captioner",
        "calibrate",
    }
    real = calls("dragon", 1, "unidentified")
    assert methods(Gallery) - whole - set(real) <= {"scratch", "temporary_files"}
    for method, call in calls("nobody", 987654, "nowhere").items():
        answer, nothing = outcome(real[method]), outcome(call)
        # What exists elsewhere must be answered just as what exists nowhere.
        unnamed = [
            re.sub(
                r"dragon|nobody|unidentified|nowhere|HIDDEN (case|none)|\b(987654|1)\b",
                "_",
                each,
            )
            for each in (answer, nothing)
        ]
        assert unnamed[0] == unnamed[1], method
        assert not OTHERS.search(nothing.replace("HIDDEN none", "")), method
    for owner, names in ((mine, whole), (mine.accounts, methods(Accounts))):
        for name in names:
            with pytest.raises(ForbiddenError):
                getattr(owner, name)()
    assert mine.jobs.listing() == []
    for name in ("one", "cancel", "workbook"):
        with pytest.raises(NotFoundError):
            getattr(mine.jobs, name)(job.id)
    info, counts, found = mine.info(), mine.counts(), mine.search(probe("dragon"))
    assert (info.subjects, info.photos, info.tattoos, info.features["vector"], found.tattoos_searched) == (
        2,
        1,
        1,
        1,
        2,
    )
    assert (counts.by_state, counts.awaiting) == ({}, 0)
    shown = [
        mine.history("MP-2"),
        mine.enroll(copy, subject="MP-1", lettering=False).clashes,
        mine.enroll(copy, subject="anchor").refused[0].cause,
    ]
    assert not OTHERS.search(repr(shown))
    assert [gallery.subject(each.name) for each in before] == before
    with pytest.raises(ForbiddenError):
        mine.as_user("root")


def test_a_partner_learns_only_a_reference_and_a_strength(gallery):
    with pytest.raises(UsageError, match="collection"):
        gallery.accounts.token("partner")
    partner = gallery.as_token(gallery.accounts.token("partner", collections=["unidentified"]))
    found = partner.enquire(probe("fish"), top=1)
    assert [vars(each) for each in found.candidates] == [
        {"reference": gallery.subject("fish").reference, "strength": "strong"}
    ]
    assert gallery.subject(found.candidates[0].reference).name == "fish"
    for name in methods(Gallery) - {"enquire"}:
        with pytest.raises(ForbiddenError):
            getattr(partner, name)()
    with pytest.raises(ForbiddenError):
        partner.enquire(text="a fish", where={"class": "ANIMAL"})


@pytest.mark.both_stores
def test_a_token_is_its_owners_and_ends_with_them(gallery):
    gallery.accounts.add("ana", "examiner", PASSWORD)
    with pytest.raises(UsageError, match="no more than"):
        gallery.accounts.token("administrator", owner="ana")
    token = gallery.accounts.token("examiner", "script", owner="ana")
    search = gallery.search(text="a fish", case="C").search
    gallery.as_token(token).review(search, 1, "supported", "hers")
    assert signed_in(gallery, "ana").saved_search(search).opinions[1][0].note == "hers"
    gallery.accounts.change("ana", role="viewer", collections=["missing"])
    caller = gallery.as_token(token).caller
    assert (caller.role, caller.collections) == ("viewer", ("missing",))
    gallery.accounts.remove("ana")
    assert gallery.accounts.holder(token, "token") is None
    gallery.accounts.add("ana", "examiner", PASSWORD)
    assert signed_in(gallery, "ana").saved_search(search).opinions == {}
    assert gallery.as_user("ana").saved_search(search).opinions == {}
    about = [
        (each.account, each.details["account_id"], each.details["what"]) for each in gallery.audit(action="account")
    ]
    assert about[-3:] == [("ana", 1, "removed"), ("script", 2, "removed"), ("ana", 3, "added")]


def test_a_password_that_an_administrator_set_must_be_replaced(empty):
    empty.as_token(empty.accounts.token("administrator")).accounts.add("ana", "viewer", PASSWORD)
    with pytest.raises(ForbiddenError, match="replace"):
        (ana := signed_in(empty, "ana")).info()
    ana.accounts.change_password(PASSWORD, "one that only she knows")
    session = empty.accounts.sign_in("ana", "one that only she knows")
    assert empty.as_caller(empty.accounts.holder(session, "session")).info().subjects == 0


def test_the_log_tells_a_listing_from_an_opened_record_and_logs_its_reading(gallery):
    with pytest.raises(UsageError, match="not a date"):
        gallery.audit(since="banana")
    list(gallery.subjects(name="fish"))
    gallery.subject("fish")
    list(gallery.audit(subject="fish"))
    assert [(each.action, each.subjects) for each in gallery.audit()][-3:] == [
        ("list", ["fish"]),
        ("view", ["fish"]),
        ("read log", ["fish"]),
    ]


@pytest.mark.both_stores
def test_a_job_is_its_owners_and_outlives_its_process(gallery, folder):
    owner, other = (gallery.accounts.token("examiner", name) for name in ("owner", "other"))
    script = (
        "import os, sys, inkmatch; gallery = inkmatch.Gallery.open(sys.argv[1]);"
        "job = gallery.as_token(sys.argv[2]).jobs.start('enrolment');"
        "job.update(lines={'refused': [{'source': 'row 2'}]}, counts={'enrolled': 3}); os._exit(0)"
    )
    subprocess.run([sys.executable, "-c", script, folder, owner], check=True)
    (job,) = gallery.as_token(owner).jobs.listing()
    assert (job.state, job.counts, job.lines) == ("interrupted", {"enrolled": 3}, {"refused": [{"source": "row 2"}]})
    running = gallery.as_token(owner).jobs.start("batch")
    with pytest.raises(NotFoundError):
        gallery.as_token(other).jobs.cancel(running.id)
    assert not running.update() and gallery.jobs.one(running.id).state == "running"
    gallery.jobs.cancel(running.id)
    assert running.update("cancelled") and list(gallery.audit(action="job"))[-1].account == "owner"
