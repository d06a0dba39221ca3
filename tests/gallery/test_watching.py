import csv
import random

import pytest
from support import run, save, table, tattoo

from inkmatch.synthetic import registers

pytestmark = pytest.mark.both_stores
TRUE = {(f"invented-MP-{number}", f"invented-UB-{number}") for number in range(1, 7)}


@pytest.fixture
def both(empty, tmp_path):
    for collection, path in registers.write(tmp_path).items():
        empty.enroll(path, collection=collection)
    return empty


def inbox(gallery):
    return {(lead.probe, lead.subject): lead.score for lead in gallery.leads()}


def add(gallery, tmp_path, collection, **descriptions):
    rows = [{"subject": name, "description": text} for name, text in descriptions.items()]
    gallery.enroll(table(tmp_path / f"{rows[0]['subject']}.csv", *rows), collection=collection)


def test_the_inbox_holds_the_true_pairs_and_no_others(both):
    both.crossmatch("missing", "unidentified")
    assert set(inbox(both)) == TRUE


def test_a_cross_match_gives_what_each_search_gives(both):
    pairs = both.crossmatch("missing", "unidentified")
    for probe in {pair.probe.subject for pair in pairs}:
        crossed = sorted((pair.candidate for pair in pairs if pair.probe.subject == probe), key=lambda each: each.rank)
        searched = both.search(subject=probe, collection="unidentified", top=5).candidates
        assert [(each.subject, each.strength, each.evidence["agreed"]) for each in crossed] == [
            (each.subject, each.strength, each.evidence["agreed"]) for each in searched
        ]
        assert [each.score for each in crossed] == pytest.approx([each.score for each in searched], abs=0.001)


def test_a_watch_matches_each_arrival_alone_and_as_a_full_run_would(both, tmp_path):
    both.watch("missing", "unidentified")
    add(both, tmp_path, "missing", report="a walrus and the name Zenaida on the left thigh")
    logged = len(list(both.audit()))
    add(both, tmp_path, "unidentified", body='muslo izq. leyenda "SENAIDA" y un animal')
    assert [event.action for event in list(both.audit())[logged + 1 :]] == ["enrol", "search"]
    score = inbox(both)["report", "body"]
    both.crossmatch("missing", "unidentified")
    assert inbox(both)["report", "body"] == score
    both.correct(both.subject("body").tattoos[0].id, description="una cruz en el cuello")
    assert set(inbox(both)) == TRUE


def test_a_runner_up_becomes_a_lead_once_the_best_is_ruled_out(both, tmp_path):
    add(both, tmp_path, "unidentified", second="faro con olas en antebrazo izquierdo")
    both.watch("missing", "unidentified")
    (held,) = (each for each in both.search(subject="invented-MP-3").candidates if each.subject == "second")
    assert (held.strength, held.held) == ("weak", ("Another candidate fits this evidence far better.",))
    both.decide("invented-MP-3", "invented-UB-3", "excluded", "DNA")
    assert ("invented-MP-3", "second") in inbox(both)


def test_a_lead_stays_when_a_better_one_arrives(both, tmp_path):
    both.watch("missing", "unidentified")
    add(both, tmp_path, "unidentified", better="colibrí de colores en el omóplato; muñeca el nombre Itsel")
    both.crossmatch("missing", "unidentified")
    assert {("invented-MP-1", "better"), ("invented-MP-1", "invented-UB-1")} <= set(inbox(both))


def test_a_collection_against_itself_finds_each_duplicate_once(both, tmp_path):
    add(both, tmp_path, "missing", again="iniciales JRM en la mano; búho en la pantorrilla")
    pairs = both.crossmatch("missing", "missing")
    ends = [frozenset((pair.probe.subject, pair.match.subject)) for pair in pairs]
    assert len(set(ends)) == len(ends) and {len(each) for each in ends} == {2}
    assert [set(each) for each in inbox(both)] == [{"again", "invented-MP-2"}]


def test_the_leads_file_can_be_judged_without_a_look_up(both, place, store, tmp_path):
    if store != "embedded":
        pytest.skip("the file is the same")
    out = tmp_path / "leads.csv"
    assert not run(
        "crossmatch", place("empty"), "--probes", "missing", "--against", "unidentified", "--out", out
    ).returncode
    with out.open(encoding="utf-8-sig", newline="") as file:
        rows = {(row["probe"][-1], row["subject"][-1]): row for row in csv.DictReader(file)}
    true, impossible = rows["1", "1"], rows["7", "4"]
    assert (true["probe_words"], true["subject_words"]) == (registers.MISSING[0][3], registers.UNIDENTIFIED[0][3])
    particulars = [true[name] for name in ("probe_sex", "subject_age", "probe_last_seen", "subject_found")]
    assert particulars == ["female", "20-30", "2021-03-02", "2021-06-18"]
    assert "“Itsel” agrees with “ITZEL”" in true["agreed"] and "“colibrí” fits “ave”" in true["agreed"]
    assert impossible["strength"] == "weak" and "another sex" in impossible["conflicts"]
    assert "found before last seen" in impossible["conflicts"]


def test_calibration_raises_the_threshold_where_unrelated_records_are_alike(empty, tmp_path):
    rng = random.Random(0)
    rare = "otter tulip kite harp squid anvil comet zebra".split()
    tattoos = {f"b{n}": f"{' and '.join(rng.sample(rare, 2))} on left thigh" for n in range(80)}
    add(empty, tmp_path, "bodies", **tattoos)
    before = empty.search(text="an otter").thresholds["possible_words"]
    assert empty.calibrate(apply=False).words["words"].searches == 40
    assert empty.search(text="an otter").thresholds["possible_words"] == before
    empty.calibrate()
    assert empty.search(text="an otter").thresholds["possible_words"] > before + 0.5


def test_a_watch_matches_a_new_photo_with_photos_and_with_words(empty, tmp_path):
    empty.enroll(save(tmp_path / "a.png", tattoo("dragon")[0]), subject="by photo", collection="missing")
    add(empty, tmp_path, "missing", named='un ancla y el nombre "Esperanza"')
    add(empty, tmp_path, "unidentified", other="una rosa")
    empty.watch("missing", "unidentified")
    for name, photo in (("dragon", tattoo("dragon", 1)), ("anchor", tattoo("anchor", 0, "Esperanza"))):
        empty.enroll(save(tmp_path / f"{name}.png", photo[0]), subject=name, collection="unidentified")
    assert {(lead.probe, lead.subject, lead.strength) for lead in empty.leads()} == {
        ("by photo", "dragon", "strong"),
        ("named", "anchor", "possible"),
    }
