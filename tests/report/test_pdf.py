import io
import re
from zoneinfo import ZoneInfo

import pypdf
import pytest
from custody import flip, stored
from support import probe, run, save, table, tattoo

from inkmatch import GalleryError
from inkmatch.report import pair, pdf
from inkmatch.report.document import Document, Printing
from inkmatch.report.other_subjects import OtherSubjects

KATHMANDU = ZoneInfo("Asia/Kathmandu")


def pages(data):
    """The text of each, on one line."""
    return [" ".join(page.extract_text().split()) for page in pypdf.PdfReader(io.BytesIO(data)).pages]


def pictures(data):
    return sum(len(page.images) for page in pypdf.PdfReader(io.BytesIO(data)).pages)


def lacking(text, *wanted):
    return [each for each in wanted if each.replace(" ", "") not in text.replace(" ", "")]


@pytest.fixture
def case(gallery, tmp_path):
    """A report whose photo shows the enrolled dragon, and one that is only like it in words."""
    photo = save(tmp_path / "family.jpg", tattoo("dragon", 1)[0]).name
    rows = [
        {"subject": "MP-1", "photo": photo, "description": "a winged dragon", "location": "right forearm", "sex": "F"},
        {
            "subject": "MP-1",
            "description": "a swallow, neck",
            "last_seen": "2020-05-01",
            "age": "30",
            "town": "Tala",
        },
        {"subject": "MP-22", "description": "a dragon on the left forearm"},
    ]
    gallery.enroll(table(tmp_path / "missing.csv", *rows), collection="missing")
    body = {"subject": "dragon", "sex": "M", "age": "25-35", "found": "2020-04-01"}
    gallery.enroll(table(tmp_path / "bodies.csv", body))
    gallery.crossmatch("missing", "unidentified")
    return gallery


def test_the_search_report_holds_the_evidence_as_text(gallery):
    file = probe("dragon")
    gallery.correct(gallery.subject("dragon").tattoos[0].id, description="a winged serpent")
    search = gallery.search(file, text="<b>dragón</b> **Привет** 龍", case="<img src=x> {nb}").search
    gallery.review(search, 1, "supported", "same wing")
    gallery.correct_subject("skull", status="closed")
    gallery.erase("fish")
    data = pdf.report(gallery, search, zone=KATHMANDU)
    text = " ".join(found := pages(data))
    probed = ("<b>dragón</b> **Привет**", file.sha256, "siglip@", "6 tattoos searched", "not measured error rates")
    assert not lacking(text, *probed, "a winged serpent", "left forearm", "same wing", "(erased)", "Closed record")
    assert "fish" not in text and pictures(data) >= 5 and len(found) > 1
    for number, page in enumerate(found, 1):
        assert not lacking(page, "<img src=x> {nb}", f"page {number} of {len(found)}", "by tester", "(UTC+05:45)")


@pytest.mark.parametrize(
    ("photo_points", "held", "reason"),
    [
        (7.1, (), "photos alone give 7.1 points"),
        (None, (), "only a comparison of two photos"),
        (12, ("A logo.",), "logo"),
    ],
)
def test_a_candidate_past_the_threshold_is_told_why_it_is_not_strong(photo_points, held, reason):
    parts = {"photo": photo_points} if photo_points else {}
    found = {"strength": "possible", "score": 12.9, "held": held, "evidence": {"parts": parts}}
    (said,) = pdf.why_not_strong(found, {"strong": 8.77})
    assert reason in said


@pytest.mark.parametrize(
    ("language", "wanted"),
    [
        (
            "en",
            [
                "A strong lead",
                "Female Male DISCREPANCY",
                "30 25–35 COMPATIBLE",
                "found before",
                "Discrepancies Sex, Dates, Tattoo 1",
                "Second examiner",
            ],
        ),
        ("es", ["Pista fuerte", "Femenino Masculino DISCREPANCIA", "Identificado, por decisión de tester", "Firma"]),
    ],
)
def test_the_pair_report_has_both_records_and_no_other(case, language, wanted):
    case.review_lead("MP-1", "dragon", "supported", "same wing, unlike mp-22's", aids=["contrast 2.0"])
    case.as_user("second").review_lead("MP-1", "dragon", "inconclusive")
    case.decide("MP-1", "dragon", "set-aside", "waiting for teeth")
    case.decide("MP-1", "dragon", "identified", "teeth agree in 2021; MP-22 was excluded")
    data = pair.report(case, "MP-1", "dragon", language, case="CI 7/2020")
    text = " ".join(found := pages(data))
    said = ("same wing", "contrast 2.0", "second", "waiting for teeth", "teeth agree in 2021", "a swallow", "Tala")
    assert not lacking(text, *wanted, *said, case.subject("dragon").tattoos[0].photo.sha256)
    assert not re.search("mp-22|skull|spider|guitar", text, re.IGNORECASE) and pictures(data) == 3
    assert all("CI 7/2020" in page and re.search(rf"\d (of|de) {len(found)}", page) for page in found)
    assert language == "en" or not re.search(r"\b(the|and|of|with)\b", text)


def test_an_identified_pair_keeps_its_evidence_once_it_is_closed(case):
    case.decide("MP-1", "dragon", "identified", "teeth agree")
    for name in ("MP-1", "dragon"):
        case.correct_subject(name, status="closed")
    case.correct(case.subject("MP-1").tattoos[0].id, description="a green dragon")
    case.crossmatch("missing", "unidentified")
    data = pair.report(case, "dragon", "MP-1")
    assert (
        not lacking(pages(data)[0], "A strong lead", "dragon, in the collection unidentified (closed record)")
        and pictures(data) == 3
    )


def test_a_search_with_a_subjects_own_record_shows_the_match(case):
    search = case.search(subject="MP-1", case="C1", top=1).search
    assert "Lines join the details" in " ".join(pages(pdf.report(case, search)))


def test_only_other_subjects_ids_are_hidden(empty, tmp_path):
    names = ("UB-12", "UB-12-B", "MP 7", "1985", "rose", "20310044")
    empty.enroll(table(tmp_path / "m.csv", *({"subject": name, "description": "a star"} for name in names)))
    written = "UB-12-B, not ub-12/MP 7 (UB-12_2.jpg, 20310044) or UB-123: a rose, 1985"
    assert (
        OtherSubjects(empty, ["UB-12-B"], "X").hidden(written)
        == "UB-12-B, not X/X (X_2.jpg, X) or UB-123: a rose, 1985"
    )


def test_a_report_keeps_the_review_blind(case):
    case.review_lead("MP-1", "dragon", "supported", "same wing")
    text = " ".join(pages(pair.report(case.as_user("second"), "MP-1", "dragon")))
    assert "One opinion is withheld" in text and "same wing" not in text and "Supported" not in text


def test_the_command_prints_any_pair_but_no_altered_photo(gallery, folder, enrolled, tmp_path):
    done = run("report", folder, "--pair", "fish", "skull", "--language", "es", "--out", out := tmp_path / "pair.pdf")
    assert done.returncode == 0 and "Ninguna búsqueda" in pages(out.read_bytes())[0]
    assert run("report", folder).returncode == 2
    flip(stored(folder, enrolled / "fish.jpg"))
    with pytest.raises(GalleryError, match="was changed"):
        pair.report(gallery, "fish", "skull")


def test_text_of_any_length_is_printed_whole():
    document, long = Document("title", "x" * 200, Printing("ana", "en", None)), "word " * 1500 + "END"
    document.table([1, 3, 3], ["", "A", "B"], [["short", "a", "b"], ["long", long, "y" * 300], ["last", "c", "d"]])
    document.fact("Note", long)
    text = " ".join(pages(document.finished()))
    assert text.count("word") == 3000 and text.count("END") == 2 and "last c d" in text
