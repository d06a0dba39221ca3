"""One case in the browser, from an empty gallery to the pair report, in each language."""

import io

import pytest
from browsing import MARKUP, PASSWORD
from playwright.sync_api import expect
from pypdf import PdfReader
from support import save, table, tattoo

import inkmatch

WORDS = {
    "en": (
        'an anchor with the name "Esperanza" on the left forearm; an owl on the right calf',
        'LEFT FOREARM: ANCHOR AND LETTERING "ESPERANSA". RIGHT CALF: OWL',
        ("a rose on the neck", "three stars on the right wrist", "a tiger on the back"),
    ),
    "es": (
        'un ancla con el nombre "Esperanza" en el antebrazo izquierdo; un tecolote en el chamorro derecho',
        'ANTEBRAZO IZQ.: ANCLA Y LEYENDA "ESPERANSA". PANTORRILLA DER.: BUHO',
        ("una rosa en el cuello", "tres estrellas en la muñeca derecha", "un tigre en la espalda"),
    ),
}


def set_up(ana):
    ana.fill({"name": "ana", "password": PASSWORD, "account-repeat": PASSWORD})
    ana.inspect("setup")
    ana.press("account-setup")
    ana.open("accounts")
    ana.press("accounts-add")
    ana.fill({"name": "ben", "accounts-first-password": "a temporary password"})
    ana.inspect("new-account")
    ana.confirm("add")


def import_reports(ana, folder):
    reported, _, others = WORDS[ana.language]
    photo = save(folder / "family.jpg", tattoo("anchor", 0, "Esperanza")[0])
    rows = [{"Clave": "MP-1", "foto": "", "Lo que dijo": reported, "sexo": "F", "edad": "30"}]
    rows += [{"Clave": "MP-1", "foto": photo.name}, {"Clave": "MP-9", "foto": "absent.jpg", "Lo que dijo": MARKUP}]
    rows += [{"Clave": f"MP-{number}", "Lo que dijo": text} for number, text in enumerate(others, 2)]
    ana.open("import")
    ana.upload(table(folder / "reports.csv", *rows), photo)
    ana.fill({"collection": "missing"})
    for header, column in (("Clave", "subject"), ("Lo que dijo", "description")):
        with ana.page.expect_response("**/import/columns"):
            ana.main.get_by_label(ana.words("import-read-as-named", header=header)).select_option(column)
    ana.press("import-check")
    expect(ana.main.locator(".totals")).to_contain_text(f"{ana.words('count-added')}4", ignore_case=True)
    ana.inspect("import")
    refused = ana.download("import-download-refused").decode("utf-8-sig").splitlines()
    assert refused[0].startswith("Clave,foto,") and refused[1].startswith("MP-9,absent.jpg,") and len(refused) == 2
    assert ("fila 4" if ana.language == "es" else "row 4") in refused[1]
    ana.press("import-enrol")
    expect(ana.main.locator(".job")).to_contain_text(ana.words("job-state-done"))
    expect(ana.main.locator(".job table")).to_contain_text("absent.jpg")
    ana.inspect("jobs")


def add_record(ana, name, description, photo=None):
    ana.open("intake")
    ana.fill({"id": name, "collection": "unidentified", "reading-label": description, "particular-age": "50-60"})
    if photo:
        ana.upload(photo)
        expect(ana.main.locator("rect.box").first).to_be_visible()
        ana.sees("reading-count", count=2)
        ana.inspect("intake")
    ana.press("intake-save")
    expect(ana.main.locator("h1")).to_have_text(name)


def give_opinion(person, verdict, note):
    person.choose(verdict)
    person.fill({"review-note": note})
    person.press("review-record")
    expect(person.main.locator(".timeline").first).to_contain_text(note)


@pytest.mark.parametrize("language", ["en", "es"])
def test_from_an_empty_gallery_to_the_pair_report(language, serve, visit, tmp_path):
    server = serve(tmp_path / "gallery")
    ana = visit(server.setup_link, language, timezone_id="America/Mexico_City")
    set_up(ana)
    import_reports(ana, tmp_path)
    add_record(ana, "UB-1", "?")
    ana.open("matching")
    ana.inspect("matching")
    ana.press("matching-start")
    ana.sees("job-open-inbox")

    inbox = ana.new_tab(f"{server.address}#/inbox")
    inbox.sees("inbox-empty")
    add_record(ana, "UB-2", WORDS[language][1], save(tmp_path / "found.jpg", tattoo("anchor", 1, "Esperanza")[0]))
    ana.inspect("subject")
    row = inbox.main.locator(".lead").first
    expect(row).to_contain_text(ana.words("strength-strong"))
    expect(inbox.page.locator("#menu a[href='#/inbox'] .count")).to_have_text("1")
    inbox.inspect("inbox")
    inbox.page.close()

    ana.open("inbox")
    ana.main.locator(".lead a").first.click()
    expect(ana.main.locator("td.conflict")).to_have_text(["30", "50-60"][:: 1 if "a=MP" in ana.page.url else -1])
    expect(ana.main.locator(".pane circle").first).to_be_visible()
    ana.field("aids-channel").select_option("red")
    give_opinion(ana, "supported", "the same anchor")
    ana.sees("review-aids", aids=ana.words("aids-red"))

    ben = visit(server.address, language)
    ben.sign_in("ben", "a temporary password")
    ben.fill({"account-current": "a temporary password", "account-new": PASSWORD, "account-repeat": PASSWORD})
    ben.inspect("forced-password")
    ben.press("account-change")
    ben.open("reviews")
    ben.inspect("reviews")
    ben.main.locator(".lead a").click()
    ben.sees("review-withheld", count=1)
    expect(ben.main).not_to_contain_text("the same anchor")
    give_opinion(ben, "inconclusive", "the ages differ")
    expect(ben.main).to_contain_text("the same anchor")

    with inkmatch.Gallery.open(tmp_path / "gallery") as gallery:
        gallery.accounts.add("eva", "examiner", PASSWORD)
    ben.press("sign-out")
    ben.sign_in("eva")
    ben.open("reviews")
    ben.follow("reviews-disputed")
    ben.main.locator(".lead a").click()
    ben.sees("review-withheld", count=2)
    give_opinion(ben, "supported", "the lettering agrees")

    ana.press("decision-make")
    ana.choose("identified")
    ana.press("decision-record")
    ana.sees("field-required", field=ana.words("decision-reason"))
    ana.fill({"decision-reason": "confirmed by fingerprints"})
    ana.confirm("decision-record")
    expect(ana.main.locator(".heading")).to_contain_text(ana.words("state-identified"))
    ana.inspect("lead")
    ana.press("lead-report")
    ana.fill({"case": "C-2031"})
    report = PdfReader(io.BytesIO(ana.download("lead-download")))
    text = " ".join(" ".join(page.extract_text() for page in report.pages).split())
    for said in ("MP-1", "UB-2", "C-2031", "the ages differ", "the lettering agrees", "confirmed by fingerprints"):
        assert said in text
    assert ("Firma" if language == "es" else "Signature") in text and "MP-2" not in text and "UB-1" not in text
