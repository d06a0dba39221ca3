"""The workbench in real Chromium. Set INKMATCH_SCREENSHOTS to a folder to keep a picture of every page."""

import os
import shutil
from contextlib import ExitStack
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright
from skimage import data
from support import bare_skin, save, serving, table, tattoo

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = pytest.mark.skipif(not CHROMIUM and not os.environ.get("CI"), reason="Chromium is not on PATH")
PASSWORD, MARKUP = "a long enough password", "<img src=x onerror=alert(1)><b>x</b>"
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]
expect.set_options(timeout=30_000)


def shot(page, name):
    if folder := os.environ.get("INKMATCH_SCREENSHOTS"):
        for width, height in ((1920, 1080), (1280, 800)):
            page.set_viewport_size({"width": width, "height": height})
            page.wait_for_timeout(350)
            page.screenshot(path=Path(folder, f"{name}-{width}.png"))


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def go(page, name):
    page.get_by_role("link", name=name, exact=True).click()
    expect(page.locator("h1")).to_have_text(name)


def enter(page, name, button):
    page.get_by_label("Name").fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    shot(page, "sign-in")
    press(page, button)
    expect(page.locator("h1")).to_have_text("Search")


@pytest.fixture
def page(gallery, folder):
    with ExitStack() as stack:
        _, link, _ = stack.enter_context(serving(folder))
        browser = stack.enter_context(sync_playwright()).chromium.launch(executable_path=CHROMIUM, args=QUIET)
        page, faults = browser.new_page(viewport={"width": 1280, "height": 800}, locale="en-GB"), []
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: "Content Security" in message.text and faults.append(message.text))
        page.on(
            "request",
            lambda request: request.url.startswith(("http://127.0.0.1:", "data:")) or faults.append(request.url),
        )
        page.goto(link)
        enter(page, "admin", "Create the administrator")
        yield page
        assert not faults and not page.locator("img[src=x]").count()
        browser.close()


def search(page, expected, case="C-1"):
    page.get_by_label("Case reference").fill(case)
    press(page, "Search")
    expect(page.locator(".card h3").first).to_have_text(f"1. {expected}")


def again(page):
    go(page, "Search")
    press(page, "Start again")
    expect(page.get_by_label("Lettering")).to_have_value("")


def drag(page, area, *points):
    box = area.bounding_box()
    for place, (x, y) in enumerate(points):
        page.mouse.move(box["x"] + x * box["width"], box["y"] + y * box["height"])
        if not place:
            page.mouse.down()
    page.mouse.up()


def test_from_photo_through_two_reviews_to_the_report(page, gallery, tmp_path):
    gallery.accounts.add("second", "examiner", PASSWORD)
    gallery.enroll(save(tmp_path / "other.png", tattoo("dove")[0]), subject="dragon")
    page.locator(".drop input").set_input_files(save(tmp_path / "found.png", tattoo("dragon", 1)[0]))
    before = page.locator("rect.box").get_attribute("aria-label")
    drag(page, page.locator("rect.box"), (0.5, 0.5), (0.53, 0.52))
    assert page.locator("rect.box").get_attribute("aria-label") != before
    page.get_by_role("checkbox", name="left forearm").first.click()
    shot(page, "search")
    search(page, "dragon", MARKUP)
    expect(page.locator("h1")).to_have_text(f"Case {MARKUP}")
    expect(page.locator(".card").first).to_contain_text("strong")
    assert gallery.saved_search(1).summary["probe_tattoos"][0]["box_source"] == "given"
    shot(page, "results")

    page.get_by_role("link", name="1. dragon").click()
    expect(page.locator(".pane circle").first).to_be_visible()
    shot(page, "compare")
    page.keyboard.press("+")
    assert all("scale(1.3)" in each.get_attribute("transform") for each in page.locator(".pane > g").all())
    page.get_by_label("Matched points").uncheck()
    with page.expect_response("**/overlay*") as overlay:
        page.get_by_role("checkbox", name="Overlay").check()
    assert overlay.value.ok and not page.locator(".pane circle").count()
    for key, rank in (("ArrowRight", 2), ("ArrowLeft", 1)):
        page.keyboard.press(key)
        expect(page.locator("h1")).to_have_text(f"Candidate {rank} of 6")
    page.get_by_label("supported").check()
    page.get_by_label("Note").fill(MARKUP)
    press(page, "Record opinion")
    expect(page.get_by_text(MARKUP)).to_be_visible()

    press(page, "Sign out")
    enter(page, "second", "Sign in")
    go(page, "Cases")
    shot(page, "cases")
    page.get_by_role("link", name="Search 1").click()
    page.get_by_role("link", name="1. dragon").click()
    expect(page.get_by_text("It is hidden until you give yours")).to_be_visible()
    expect(page.get_by_text(MARKUP)).to_have_count(0)
    page.get_by_label("inconclusive").check()
    press(page, "Record opinion")
    expect(page.get_by_text(MARKUP)).to_be_visible()
    page.get_by_role("link", name="All candidates").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Report (PDF)").click()
    assert download.value.path().read_bytes().startswith(b"%PDF")


def test_each_other_kind_of_search_and_discreet_mode(page, gallery, tmp_path):
    gallery.enroll(face := save(tmp_path / "person.png", data.astronaut()), faces=True)
    gallery.enroll(save(tmp_path / "bare.png", bare_skin()))
    page.get_by_label("Case reference").fill("C-1")
    press(page, "Search")
    expect(page.locator(".problem")).to_contain_text("the probe is empty")
    page.get_by_label("Lettering").fill("esperanza")
    search(page, "anchor")
    again(page)
    page.get_by_role("checkbox", name="chest").press("Space")
    search(page, "skull")
    again(page)
    page.get_by_label("Face sketch").set_input_files(face)
    search(page, "person.png")
    again(page)
    drag(
        page,
        page.locator("canvas"),
        (0.1, 0.5),
        (0.4, 0.3),
        (0.7, 0.5),
        (0.9, 0.3),
        (0.9, 0.7),
        (0.7, 0.5),
        (0.4, 0.7),
        (0.1, 0.5),
    )
    search(page, "fish")
    again(page)
    page.get_by_text("Interview a witness").click()
    page.get_by_label("What did it show?").fill("una araña")
    press(page, "Add another tattoo")
    page.get_by_label("Description").nth(1).fill(f"a spider {MARKUP}")
    search(page, "spider")
    expect(page.locator(".card")).to_have_count(7)

    press(page, "Discreet mode")
    expect(page.locator(".card")).to_have_count(6)
    expect(page.locator(".grid")).not_to_contain_text("spider")
    assert all("style=line" in each.get_attribute("src") for each in page.locator(".card img").all())
    shot(page, "discreet")
    page.locator(".card button").first.click()
    assert "style=photo" in page.locator(".card img").first.get_attribute("src")
    press(page, "Español")
    expect(page.locator("h1")).to_have_text("Tatuajes")
    press(page, "Modo discreto")
    page.get_by_role("link", name="Buscar").click()
    expect(page.get_by_label("Referencia del caso")).to_have_value("C-1")
    shot(page, "spanish")


def test_uploading_cross_matching_correcting_and_erasing(page, gallery, tmp_path):
    (tmp_path / "bad.jpg").write_text("no")
    photo = save(tmp_path / "report.png", tattoo("skull", 1)[0])
    files = [
        photo,
        tmp_path / "bad.jpg",
        table(tmp_path / "m.csv", {"photo": photo.name, "subject": MARKUP, MARKUP: MARKUP}),
    ]
    go(page, "Uploads and jobs")
    page.get_by_label("Files").first.set_input_files(files)
    page.get_by_label("Collection").first.fill("missing")
    press(page, "Enrol")
    expect(page.locator(".job")).to_contain_text("bad.jpg: it is not an image")
    page.reload()
    press(page, "Run cross-match")
    expect(page.get_by_role("link", name="Workbook")).to_be_visible()
    shot(page, "jobs")
    go(page, "Inbox")
    expect(page.locator(".lead").first).to_contain_text("skull")
    shot(page, "inbox")
    go(page, "Gallery")
    expect(page.locator(".card")).to_have_count(7)
    shot(page, "gallery")
    page.get_by_role("link", name=MARKUP).last.click()
    page.get_by_label("Place").fill("nuca")
    shot(page, "subject")
    drag(page, page.locator("svg.boxes"), (0.3, 0.1), (0.7, 0.8))
    page.locator(".record").get_by_role("button", name="Save", exact=True).click()
    expect(page.locator("#toast")).to_have_text("Saved")
    (corrected,) = gallery.subject(MARKUP).tattoos
    assert (corrected.notes.location, corrected.box_source) == ("nuca", "given")
    page.once("dialog", lambda dialog: dialog.accept(MARKUP))
    press(page, "Erase subject")
    expect(page.locator(".card")).to_have_count(6)
    go(page, "Audit log")
    expect(page.locator("table")).to_contain_text("erase")
    shot(page, "audit")
    go(page, "Accounts")
    shot(page, "accounts")
