"""Words against words, on invented registers."""

import pytest
from support import save, subjects, table, tattoo

from inkmatch import UsageError
from inkmatch.search import wording
from inkmatch.synthetic import registers

pytestmark = pytest.mark.both_stores


@pytest.fixture
def bodies(empty, tmp_path):
    empty.enroll(registers.write(tmp_path)["unidentified"], collection="bodies")
    return empty


def add(gallery, tmp_path, **descriptions):
    rows = [{"subject": name, "description": text} for name, text in descriptions.items()]
    gallery.enroll(table(tmp_path / f"{rows[0]['subject']}.csv", *rows), collection="bodies")


def best(gallery, **evidence):
    return gallery.search(**evidence).candidates[0]


def test_lettering_is_found_however_it_is_spelt(bodies):
    spellings = {
        "ITZEL": 1,
        "Itsel": 1,
        "Ytzell": 1,
        "j r m": 2,
        "J.R.M.": 2,
        "07/09/02": 4,
        "2002-09-07": 4,
        "holdcourse": 3,
    }
    assert {text: best(bodies, lettering=text).subject for text in spellings} == {
        text: f"invented-UB-{number}" for text, number in spellings.items()
    }


def test_the_evidence_says_what_agreed_and_what_differed(bodies):
    found = best(bodies, text="un tecolote azul en el chamorro izquierdo; iniciales JRM")
    pairs = {each["words"]: each for each in (found.evidence, found.further[0]["evidence"])}
    owl = pairs["pierna derecha, cara posterior, búho"]
    assert [(each["kind"], each["probe"], each["record"]) for each in owl["agreed"]] == [
        ("motif", "tecolote", "búho"),
        ("place", "chamorro izquierdo", "pierna derecha, cara posterior"),
    ]
    assert {each["kind"] for each in owl["differed"]} == {"colour", "side"}
    assert owl["agreed"][0]["one_in"] > owl["agreed"][1]["one_in"] > 1
    assert wording.lines(owl)[0].worded("es").startswith("figura “tecolote” coincide con “búho” (1 tatuaje de cada ")
    assert (found.strength, found.score) == ("possible", pytest.approx(sum(found.evidence["parts"].values()), abs=0.01))


def test_agreement_counts_by_its_rarity_among_the_records_searched(bodies, tmp_path):
    before = best(bodies, text="a lighthouse on the left forearm").score
    others = [{"subject": f"x{n}", "description": f"lighthouse number {n} on the back"} for n in range(60)]
    bodies.enroll(table(tmp_path / "x.csv", *others), collection="elsewhere")
    assert best(bodies, text="a lighthouse on the left forearm", collection="bodies").score == before
    assert best(bodies, text="a lighthouse on the left forearm").score < before - 1


@pytest.mark.parametrize(
    "text", ["qwerty zxcvb", "tattoos on the right leg, left hand, chest and left forearm", "a rose"]
)
def test_nonsense_places_and_commonplaces_are_weak(bodies, text):
    assert {each.strength for each in bodies.search(text=text).candidates} == {"weak"}


def test_no_tattoo_matches_nothing(bodies):
    assert bodies.search(text="No presenta").candidates == ()
    assert "invented-UB-8" not in subjects(bodies.search(text="no presenta tatuajes, salvo una rosa"))


def test_a_conflict_is_named_and_costs_points_but_a_blank_does_not(bodies, tmp_path):
    add(bodies, tmp_path, unstated="antebrazo izquierdo un faro")
    text = 'lighthouse on left forearm; "hold course" on chest'
    plain = {each.subject: each.score for each in bodies.search(text=text).candidates}
    fitting = best(bodies, text=text, sex="hombre", age="33", last_seen="2020-11-30")
    assert (fitting.score, "conflicts" in fitting.evidence) == (plain["invented-UB-3"], False)
    found = {
        each.subject: each for each in bodies.search(text=text, sex="F", age=70, last_seen="2021-01-01").candidates
    }
    assert [str(each) for each in wording.lines({"conflicts": found["invented-UB-3"].evidence["conflicts"]})] == [
        "another sex: female against male",
        "found before last seen: last seen 2021-01-01 against found 2020-12-01",
        "ages far apart: 70 against 30-40",
    ]
    assert found["invented-UB-3"].score == pytest.approx(plain["invented-UB-3"] - 14, abs=0.001)
    assert found["unstated"].score == plain["unstated"]


def test_a_child_may_have_grown_up_before_being_found(bodies):
    assert "conflicts" not in best(bodies, lettering="hold course", age=12, last_seen="2000-01-01").evidence


def test_a_conflict_takes_nothing_from_a_strong_photo_match(empty, tmp_path):
    row = {"subject": "b", "photo": save(tmp_path / "b.png", tattoo("dragon")[0]), "sex": "F"}
    empty.enroll(table(tmp_path / "b.csv", row))
    probe = save(tmp_path / "p.png", tattoo("dragon", 1)[0])
    plain, conflicting = best(empty, photo=probe), best(empty, photo=probe, sex="male")
    assert (conflicting.strength, conflicting.score) == ("strong", plain.score)
    assert conflicting.evidence["conflicts"][0]["kind"] == "sex"


def test_a_photo_beside_the_words_does_not_lift_an_unrelated_record(bodies, tmp_path):
    rows = (
        {"subject": "with", "description": "a dragon", "photo": save(tmp_path / "d.png", tattoo("dragon")[0])},
        {"subject": "without", "description": "a dragon"},
    )
    bodies.enroll(table(tmp_path / "d.csv", *rows), collection="bodies")
    for text in ("un tigre en la espalda", "an owl on the calf", "three stars"):
        scores = {each.subject: each.score for each in bodies.search(text=text).candidates}
        assert scores["with"] < min(0, max(scores.values()) - 2) and scores["with"] < scores["without"] + 0.5


def test_a_photo_finds_its_description_in_a_gallery_without_photos(empty, tmp_path):
    filler = [
        f"{motif} on {place}"
        for motif in ("rose", "cross", "ship", "lion", "tree", "gun", "sun", "cat")
        for place in ("arm", "leg", "back", "chest", "neck")
    ]
    add(empty, tmp_path, **{f"f{n}": text for n, text in enumerate(filler)}, wanted="una guitarra negra")
    result = empty.search(save(tmp_path / "p.png", tattoo("guitar")[0]))
    assert (subjects(result)[0], result.unread) == ("wanted", {"words": 41})


def test_a_search_follows_corrections_and_erasure(bodies):
    assert best(bodies, text="a rose on the right shoulder").subject == "invented-UB-7"
    bodies.correct(bodies.subject("invented-UB-7").tattoos[0].id, description="un pulpo con el nombre Zenaida")
    assert best(bodies, text="an octopus").subject == "invented-UB-7"
    bodies.erase(subject="invented-UB-7")
    assert "invented-UB-7" not in subjects(bodies.search(text="an octopus"))
    assert not any("zenaida" in term for term in bodies._context.memory["written"].table.vocabulary)


@pytest.mark.parametrize(
    ("where", "expected"),
    [
        ({"age": "50..55"}, {5, 7}),
        ({"age": "19"}, {4}),
        ({"Edad<": "19"}, {4}),
        ({"found": "2020"}, {2, 3}),
        ({"found": "2022-03.."}, {4}),
        ({"Sexo": "mujer"}, {1, 5}),
        ({"sex": "Female", "found": "..2019"}, {5}),
    ],
)
def test_filters_take_ranges_and_meanings(bodies, where, expected):
    assert set(subjects(bodies.search(text="a star", where=where))) == {f"invented-UB-{number}" for number in expected}


def test_any_column_of_numbers_takes_a_range(bodies, tmp_path):
    rows = [{"subject": f"h{height}", "description": "a star", "height": height} for height in ("150", "171,5", "tall")]
    bodies.enroll(table(tmp_path / "h.csv", *rows))
    assert subjects(bodies.search(text="a star", where={"height": "160..180"})) == ["h171,5"]
    with pytest.raises(UsageError, match="no range"):
        bodies.search(text="a star", where={"age": "40..30"})
