import openpyxl
import pytest
from support import run, save, table, tattoo

pytestmark = pytest.mark.both_stores


@pytest.fixture
def reports(gallery, tmp_path):
    rows = (
        {"subject": "by photo", "photo": save(tmp_path / "d.png", tattoo("dragon", 1)[0])},
        {"subject": "=by words", "description": "a black spider", "location": "left hand"},
        {"subject": "by lettering", "lettering": "Esperanza"},
    )
    gallery.enroll(table(tmp_path / "m.csv", *rows), collection="missing")
    return gallery


def rows(gallery, **options):
    return [
        (pair.probe.subject, pair.match.subject, pair.candidate.rank, pair.candidate.score)
        for pair in gallery.crossmatch("missing", "unidentified", top=2, **options)
    ]


def test_every_kind_of_evidence_finds_its_body(reports):
    assert {row[:2] for row in rows(reports) if row[2] == 1} == {
        ("by photo", "dragon"),
        ("=by words", "spider"),
        ("by lettering", "anchor"),
    }
    lead = reports.leads()[0]
    assert (lead.probe, lead.strength) == ("by photo", "strong")
    reports.set_aside(lead.id)
    rows(reports)
    assert "strong" not in [each.strength for each in reports.leads()]


def test_new_is_exactly_the_full_runs_new_rows(reports, tmp_path):
    def fail(_):
        raise KeyboardInterrupt

    assert rows(reports, new=True) == rows(reports) and rows(reports, new=True) == []
    reports.enroll(save(tmp_path / "late.png", tattoo("dragon", 2)[0]), collection="unidentified")
    reports.correct(reports.subject("by lettering").tattoos[0].id, description="an anchor")
    with pytest.raises(KeyboardInterrupt):
        rows(reports, new=True, deliver=fail)
    new = rows(reports, new=True)
    assert new == [row for row in rows(reports) if {"late.png", "by lettering"} & set(row[:2])] != []


def test_the_workbook_is_ranked_with_thumbnails_and_no_formula(reports, folder, tmp_path):
    assert (
        run(
            "crossmatch", folder, "--probes", "missing", "--against", "unidentified", "--out", tmp_path / "x.xlsx"
        ).returncode
        == 0
    )
    sheet = openpyxl.load_workbook(tmp_path / "x.xlsx").active
    assert [sheet.cell(2, column).value for column in (1, 4, 8)] == ["by photo", "dragon", "strong"]
    assert len(sheet._images) > 10 and {cell.data_type for cell in sheet["A"]} == {"s"}
