"""Leads, opinions and decisions."""

import json

import pytest
from support import probe, run, save, table, tattoo

from inkmatch import UsageError


@pytest.fixture
def matched(gallery, tmp_path):
    """The report MP-1 has a photo of the body `dragon`'s tattoo."""
    gallery.enroll(
        save(tmp_path / "d.png", tattoo("dragon", 1)[0]), subject="MP-1", collection="missing", lettering=False
    )
    gallery.crossmatch("missing", "unidentified")
    return gallery


def strong(gallery, **options):
    return [({each.probe, each.subject}, each.state) for each in gallery.leads(**options) if each.strength == "strong"]


PAIR = {"MP-1", "dragon"}


@pytest.mark.both_stores
def test_a_pair_is_one_lead_however_it_is_found(matched):
    matched.crossmatch("unidentified", "missing")
    matched.search(subject="MP-1", case="C-1")
    matched.search(probe("dragon", 2), subject="MP-1")
    assert strong(matched, all=True) == [(PAIR, "open")]
    assert matched.lead("dragon", "MP-1").cases == ["C-1"]


@pytest.mark.both_stores
def test_an_exclusion_stands_and_shows_wherever_the_pair_comes_up(matched, tmp_path):
    saved = matched.search(subject="MP-1", case="C-1").search
    with pytest.raises(UsageError, match="reason"):
        matched.decide("MP-1", "dragon", "excluded", " ")
    matched.decide("dragon", "MP-1", "excluded", "DNA differs")
    matched.enroll(save(tmp_path / "e.png", tattoo("dragon", 0)[0]), subject="MP-1", lettering=False)
    shown = [
        matched.crossmatch("missing", "unidentified")[0].candidate.decision,
        matched.search(subject="MP-1").candidates[0].decision,
        matched.search(tmp_path / "d.png", collection="unidentified").candidates[0].decision,
        matched.saved_search(saved).candidates[0]["decision"],
    ]
    assert {(each["state"], each["reason"], each["author"]) for each in shown} == {
        ("excluded", "DNA differs", "tester")
    }
    assert (strong(matched), strong(matched, all=True)) == ([], [(PAIR, "excluded")])
    with pytest.raises(UsageError, match="reopen"):
        matched.merge("dragon", "MP-1")
    matched.decide("MP-1", "dragon", "open", "wrong sample")
    assert strong(matched) == [(PAIR, "open")]
    assert [each.state for each in matched.lead("MP-1", "dragon").decisions] == ["excluded", "open"]


def test_a_lead_that_was_set_aside_returns_only_with_more_evidence(matched, tmp_path):
    matched.decide("MP-1", "dragon", "set-aside", "too blurred")
    matched.correct_subject("MP-1", retain_until="2999-01-01", fields={"town": "Norte"})
    matched.rename("dragon", "UB-1")
    for direction in (("missing", "unidentified"), ("unidentified", "missing")):
        matched.crossmatch(*direction)
    assert strong(matched) == []
    matched.enroll(save(tmp_path / "e.png", tattoo("dragon", 0)[0]), subject="MP-1", lettering=False)
    assert strong(matched) == [({"MP-1", "UB-1"}, "open")]


@pytest.mark.parametrize("name", ["MP-1", "dragon"])
@pytest.mark.parametrize("change", ["box", "no tattoo", "photo"])
def test_an_open_lead_goes_with_its_evidence(matched, name, change):
    matched.search(subject="MP-1")
    (found,) = matched.subject(name).tattoos
    if change == "box":
        matched.correct(found.id, box=(0, 0, 60, 60))
    elif change == "no tattoo":
        matched.remove_box(found.id)
    else:
        matched.remove_photo(found.photo.id)
    assert PAIR not in [{each.probe, each.subject} for each in matched.leads(all=True)]


def test_a_closed_subject_raises_no_leads(matched):
    matched.correct_subject("dragon", status="closed")
    assert "dragon" not in [pair.match.subject for pair in matched.crossmatch("missing", "unidentified")]
    assert strong(matched, all=True) == []
    matched.correct_subject("dragon", status="open")
    matched.crossmatch("missing", "unidentified")
    assert strong(matched) == [(PAIR, "open")]


@pytest.mark.both_stores
def test_what_an_opinion_was_given_on_stays_viewable(matched):
    (before,) = matched.subject("dragon").tattoos
    matched.review_lead("MP-1", "dragon", "supported", "same wings", aids=["contrast 2"])
    matched.correct(before.id, location="neck")
    matched.remove_photo(before.photo.id)
    now = matched.lead("MP-1", "dragon")
    assert (now.state, now.candidate, now.may_review, now.opinions[0].aids) == ("lapsed", None, True, ("contrast 2",))
    then = matched.lead("MP-1", "dragon", opinion=now.opinions[0].id)
    assert before in then.subject.tattoos + then.probe.tattoos and then.candidate["matches"]
    assert matched.photo(before.id)[0].box == before.box


@pytest.mark.both_stores
def test_every_reviewer_is_blind_and_the_queue_is_their_own(matched):
    first, second, third = map(matched.as_user, ("first", "second", "third"))
    first.review(first.search(subject="MP-1", case="C-1").search, 1, "supported")
    assert [each.counts().awaiting for each in (first, second)] == [0, 1]
    second.review_lead("dragon", "MP-1", "excluded")
    with pytest.raises(UsageError, match="already"):
        first.review_lead("dragon", "MP-1", "excluded")
    assert (third.lead("MP-1", "dragon").opinions, third.lead("MP-1", "dragon").withheld) == ([], 2)
    assert third.saved_search(1).withheld == {1: 2} and len(third.leads(review="disputed")) == 1
    matched.decide("MP-1", "dragon", "identified", "DNA agrees")
    assert [each.verdict for each in third.lead("MP-1", "dragon").opinions] == ["supported", "excluded"]
    with pytest.raises(UsageError, match="reopen"):
        third.review_lead("MP-1", "dragon", "supported")
    matched.decide("MP-1", "dragon", "open", "a second sample")
    assert [each.lead("MP-1", "dragon").may_review for each in (matched, third)] == [False, True]


@pytest.mark.both_stores
def test_a_merge_passes_leads_and_decisions_on_and_gives_them_back(matched, tmp_path):
    matched.enroll(table(tmp_path / "m.csv", {"subject": "MP-2"}), collection="missing")
    matched.decide("MP-1", "skull", "excluded", "another sex")
    matched.merge("MP-2", "MP-1")
    assert strong(matched) == [({"MP-2", "dragon"}, "open")] and matched.lead("MP-2", "skull").state == "excluded"
    matched.decide("MP-2", "dragon", "identified", "DNA agrees")
    matched.unmerge("MP-1")
    assert strong(matched, all=True) == [(PAIR, "identified")] and matched.lead("MP-2", "skull").state is None


def test_the_commands(matched, folder):
    def listed(*options):
        return [json.loads(line) for line in run("leads", folder, "--json", *options).stdout.splitlines()]

    lead = listed()[0]
    assert ({lead["probe"], lead["subject"]}, lead["strength"], lead["state"]) == (PAIR, "strong", "open")
    assert run("decide", folder, "MP-1", "dragon", "--as", "set-aside", "--reason", "blurred").returncode == 0
    assert listed("--all")[0]["decision"]["reason"] == "blurred"
    assert run("rename", folder, "MP-1", "MP-01").returncode == 0
    assert json.loads(run("history", folder, "MP-01", "--json").stdout)[-1]["old"] == "MP-1"
    assert "no existe el registro" in run("--language", "es", "history", folder, "MP-1").stderr
