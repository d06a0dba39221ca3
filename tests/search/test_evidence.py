import cv2
import numpy as np
import pytest
from skimage import data
from support import bare_skin, probe, save, subjects, table, tattoo

from inkmatch import InputError, PhotoFile, Probe, UsageError, fitted
from inkmatch.research import alterations
from inkmatch.search import lettering, results
from inkmatch.synthetic import clutter, designs

pytestmark = pytest.mark.both_stores

FILLER = "".join(
    f"He left home on day {day} and took the bus north. His mother lives by the river. " for day in range(20)
)


@pytest.mark.parametrize(
    ("text", "subject"),
    [("a spider", "spider"), ("una guitarra", "guitar"), (FILLER + "He had a tattoo of a spider.", "spider")],
    ids=range(3),
)
def test_descriptions(gallery, text, subject):
    result = gallery.search(text=text)
    assert subjects(result)[0] == subject and result.candidates[0].strength != "strong"
    assert results.NO_PHOTO in result.notes


def test_a_subject_on_record_in_words_is_found_by_words_and_by_photo(gallery, tmp_path):
    rows = (
        {"subject": "m1", "description": "un faro con gaviotas"},
        {"subject": "m2", "description": "a black spider"},
    )
    gallery.enroll(table(tmp_path / "m.csv", *rows), collection="missing")
    assert subjects(gallery.search(text="faro y gaviotas"))[0] == "m1"
    assert subjects(gallery.search(probe("spider"), collection="missing")) == ["m2", "m1"]


def test_photos_without_a_tattoo_come_last(gallery, tmp_path):
    gallery.enroll(save(tmp_path / "bare.png", bare_skin()))
    assert subjects(gallery.search(text="bare skin of an arm"))[-1] == "bare.png"


@pytest.mark.parametrize(
    "evidence",
    [{"lettering": "ESPERANZA"}, {"lettering": "espéran"}, {"lettering": "Esperamza"}, {"text": "it said 'esperanza'"}],
)
def test_lettering_that_was_read(gallery, evidence):
    best = gallery.search(**evidence).candidates[0]
    assert best.subject == "anchor" and best.evidence["parts"]["lettering"] > 1


def test_lettering_is_read_upside_down_but_not_from_a_label(gallery, tmp_path):
    labelled = clutter.paste(tattoo("dove")[0], clutter.label(np.random.default_rng(1)), (240, 420), 200)[0]
    gallery.enroll(
        save(tmp_path / "a.png", np.rot90(tattoo("heart", 0, "Valentina")[0], 2)), save(tmp_path / "b.png", labelled)
    )
    assert "Valentina" in gallery.search(lettering="valentina").candidates[0].evidence["lettering_read"]
    assert not any(
        character.isdigit()
        for each in gallery.subject("b.png").readings.values()
        for character in each["lettering"]["text"]
    )


def test_a_search_says_what_lettering_has_not_covered(gallery, tmp_path):
    gallery.enroll(save(tmp_path / "a.png", tattoo("dove")[0]), lettering=False)
    assert gallery.search(lettering="paz").unread == {"lettering": 1}
    gallery.reindex()
    assert results.PARTLY_READ not in gallery.search(lettering="paz").notes


def test_more_letters_in_common_earn_more():
    assert (
        lettering.points("maria", "María")
        > lettering.points("maria", "Mariana Gil")
        > lettering.points("maria", "Jorge")
        == 0
    )


def test_sketches_clean_transparent_and_on_paper(gallery):
    design = (255 * designs.compose(np.random.default_rng(5), "guitar")).astype(np.uint8)
    lines = cv2.dilate(cv2.Canny(cv2.GaussianBlur(design, (0, 0), 2.5), 40, 110), np.ones((3, 3), np.uint8))
    clean = cv2.cvtColor(255 - lines, cv2.COLOR_GRAY2RGB)
    for pixels in (
        clean,
        np.dstack([np.zeros_like(clean), lines]),
        alterations.on_paper(clean, np.random.default_rng(0)),
    ):
        assert subjects(gallery.search(sketch=PhotoFile.of(pixels)))[0] == "guitar"


def test_faces_are_searched_only_if_enrolled_as_faces(gallery, tmp_path):
    person = save(tmp_path / "person.png", data.astronaut()[:280, 80:360])
    grey = cv2.cvtColor(data.astronaut()[20:250, 110:340], cv2.COLOR_RGB2GRAY)
    sketch = PhotoFile.of(
        cv2.cvtColor(
            cv2.addWeighted(grey, 0.5, cv2.divide(grey, cv2.GaussianBlur(grey, (0, 0), 6), scale=255), 0.5, 0),
            cv2.COLOR_GRAY2RGB,
        )
    )
    gallery.enroll(person)
    assert "face" not in gallery.info().features
    with pytest.raises(UsageError, match="--faces"):
        gallery.search(face_sketch=sketch)
    assert (
        "no face"
        in gallery.enroll(person, save(tmp_path / "arm.png", bare_skin()), faces=True, subject="booked")
        .refused[0]
        .cause
    )
    mean_face = cv2.resize(fitted.load("faces")["outline.photo"], (240, 240))
    mean_face = np.pad(cv2.normalize(mean_face, None, 30, 230, cv2.NORM_MINMAX).astype(np.uint8), 40, mode="edge")
    other = save(tmp_path / "other.png", cv2.cvtColor(mean_face, cv2.COLOR_GRAY2RGB))
    assert not gallery.enroll(other, faces=True, subject="another").refused
    best, second = gallery.search(face_sketch=sketch).candidates
    assert (best.subject, second.subject) == ("booked", "another") and best.score > second.score + 1
    assert best.strength != "strong"
    assert "booked" not in subjects(gallery.search(text="a smiling woman"))


def test_location_alone_allows_for_the_wrong_side(gallery):
    assert subjects(gallery.search(location="antebrazo izquierdo"))[:2] == ["dragon", "anchor"]


def test_a_wrong_location_takes_nothing_from_a_strong_match(gallery):
    plain, misplaced = (gallery.search(probe("dragon"), location=place).candidates[0] for place in ((), "right foot"))
    assert (misplaced.subject, misplaced.score) == ("dragon", plain.score)


def test_each_channel_shows_its_part(gallery):
    best = gallery.search(probe("dragon"), text="a dragon", location="left forearm").candidates[0]
    assert set(best.evidence["parts"]) == {"photo", "description", "location"}
    assert best.score == pytest.approx(sum(best.evidence["parts"].values()), abs=0.01)


def test_several_tattoos_add_up_by_subject(gallery, tmp_path):
    gallery.enroll(
        [save(tmp_path / f"{motif}.png", tattoo(motif, 3)[0]) for motif in ("spider", "guitar")], subject="both"
    )
    best = gallery.search(tattoos=[Probe(text="a spider"), Probe(text="a guitar")]).candidates[0]
    assert best.subject == "both" and len(best.further) == 1


@pytest.mark.parametrize(
    ("evidence", "error", "cause"),
    [
        ({}, UsageError, "probe is empty"),
        ({"text": " ?! "}, UsageError, "probe is empty"),
        ({"text": "a" * 20_001}, UsageError, "20,000"),
        ({"sketch": PhotoFile.of(np.full((99, 99, 3), 250, np.uint8))}, InputError, "no strokes"),
        ({"face_sketch": PhotoFile.of(bare_skin())}, InputError, "no face"),
        ({"photo": probe("fish"), "box": "900,900,990,990"}, InputError, "outside the photo"),
        ({"photo": [probe("fish")] * 2, "box": "1,1,9,9"}, UsageError, "single photo"),
        ({"text": "a fish", "method": "best"}, UsageError, "the methods are"),
    ],
)
def test_unusable_probes_name_the_cause(gallery, evidence, error, cause):
    with pytest.raises(error, match=cause):
        gallery.search(**evidence)
