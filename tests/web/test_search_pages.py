"""Searching, comparing and discreet mode in the browser."""

import io

import numpy as np
from browsing import MARKUP
from PIL import Image
from playwright.sync_api import expect
from skimage import data
from support import bare_skin, save, tattoo

# Where a pane shows the first matched point, and how large, in pixels of the screen.
FIRST_POINTS = """[...document.querySelectorAll('.pane')].map((pane) => {
  const [ring, frame] = [pane.querySelector('circle'), pane].map((each) => each.getBoundingClientRect());
  return [ring.x + ring.width / 2 - frame.x, ring.y + ring.height / 2 - frame.y, ring.width];
})"""


def search(ana, expected, case="C-1"):
    ana.fill({"case": case})
    ana.press("search-go")
    expect(ana.main.locator(".entry h2").first).to_have_text(f"1. {expected}")


def start_again(ana):
    ana.open("search")
    ana.press("start-again")
    expect(ana.field("case")).to_have_value("")


def corners(box):
    return [int(each) for each in box.get_attribute("aria-label").split()[1].split(",")]


def test_a_photo_is_searched_with_the_boxes_on_the_page(ana, gallery, tmp_path):
    photo = save(tmp_path / "found.png", tattoo("dragon", 1)[0])
    ana.upload(photo)
    ana.press("remove-named", name="found.png")
    ana.upload(photo)
    box = ana.main.locator("rect.box")
    x1, _, x2, _ = corners(box)
    ana.drag(box, (0.5, 0.5), (-0.6, 0.5))
    assert corners(box)[::2] == [0, x2 - x1]
    box.press("Delete")
    ana.sees("search-whole")
    ana.inspect("search")
    search(ana, "dragon", MARKUP)
    height, width = tattoo("dragon", 1)[0].shape[:2]
    assert [each["box"] for each in gallery.saved_search(1).summary["probe_tattoos"]] == [[0, 0, width, height]]

    ana.open("cases")
    ana.fill({"cases-part": "ONERROR"})
    ana.press("apply-filters")
    expect(ana.main.locator("tbody tr")).to_contain_text(["1 photo"])
    ana.inspect("cases")
    start_again(ana)
    ana.page.goto(ana.page.url.replace("search", "results/1"))
    ana.press("results-change")
    assert corners(box) == [0, 0, width, height]
    ana.fill({"filter": "class=OBJECT"})
    ana.press("search-go")
    ana.sees("results-limited", limits="class = OBJECT")
    assert gallery.saved_search(2).case == MARKUP
    start_again(ana)
    expect(ana.field("filter")).to_have_value("")


def test_every_pair_and_each_kind_of_evidence_can_be_compared(ana, gallery, tmp_path):
    gallery.enroll(save(tmp_path / "second.png", tattoo("dove")[0]), subject="dragon", lettering=False)
    pages = [Image.fromarray(each) for each in (bare_skin(), tattoo("dragon", 1)[0])]
    pages[0].save(tmp_path / "pages.tif", save_all=True, append_images=pages[1:])
    ana.upload(tmp_path / "pages.tif")
    ana.sees("photos-pages", count=2)
    ana.drag(ana.main.locator("canvas"), (0.1, 0.5), (0.5, 0.2), (0.9, 0.5))
    ana.press("search-add-tattoo")
    expect(ana.field("description").nth(1)).to_be_focused()
    pasted = io.BytesIO()
    Image.fromarray(tattoo("dove", 1)[0]).save(pasted, "JPEG")
    ana.page.evaluate(
        """(bytes) => {
          const clipboardData = new DataTransfer();
          clipboardData.items.add(new File([new Uint8Array(bytes)], "pasted.jpg"));
          document.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
        }""",
        list(pasted.getvalue()),
    )
    expect(ana.main.locator("[data-key='tattoo 1'] rect.box")).to_be_visible()
    search(ana, "dragon")
    expect(ana.main.locator(".strip img[src*='page=1']")).to_have_count(1)
    ana.inspect("results")

    ana.main.get_by_role("link", name="1. dragon").click()
    seen = []
    for number in (1, 2):
        ana.main.get_by_role("button", name=f"Pair {number}").click()
        expect(ana.main.locator(".pane circle").first).to_be_visible()
        seen.append([each.get_attribute("href") for each in ana.main.locator(".pane image").all()])
        with_sketch = ana.button("sketch").count()
        assert with_sketch == ("page=1" in seen[-1][0])
    assert not set(seen[0]) & set(seen[1])

    (x, y, size), _ = ana.page.evaluate(FIRST_POINTS)
    ana.main.locator(".pane").first.hover(position={"x": x, "y": y})
    ana.page.mouse.wheel(0, -700)
    ana.field("compare-turned").check()
    ours, theirs = np.array(ana.page.evaluate(FIRST_POINTS))
    assert np.abs(ours - theirs).max() < 25 and np.abs(ours - (x, y, size)).max() < 6
    with ana.page.expect_response("**/overlay*pair=1*") as overlay:
        ana.field("compare-overlay").check()
    assert overlay.value.ok
    ana.field("compare-overlay").uncheck()
    ana.field("aids-contrast").fill("2")
    ana.inspect("compare")

    ana.choose("supported")
    ana.fill({"review-note": MARKUP})
    ana.follow("next")
    expect(ana.field("review-note")).to_have_value("")
    ana.page.keyboard.press("ArrowLeft")
    expect(ana.field("review-note")).to_have_value(MARKUP)
    ana.press("review-record")
    ana.sees("review-recorded")
    assert next(gallery.audit(action="review")).details["aids"] == ["overlay", "contrast 2.0"]
    ana.follow("compare-all")
    assert ana.download("results-report").startswith(b"%PDF")


def test_each_other_kind_of_evidence(ana, gallery, tmp_path):
    gallery.enroll(face := save(tmp_path / "person.png", data.astronaut()), faces=True)
    ana.fill({"case": "C-1"})
    ana.press("search-go")
    expect(ana.main.get_by_role("alert")).to_contain_text("The probe is empty")
    ana.fill({"lettering": "esperanza"})
    search(ana, "anchor")
    start_again(ana)
    ana.main.get_by_role("checkbox", name="head").first.focus()
    for key in ("ArrowDown", "ArrowDown", "Space"):
        ana.page.keyboard.press(key)
    search(ana, "skull")
    start_again(ana)
    ana.field("face-sketch").set_input_files(face)
    search(ana, "person.png")
    start_again(ana)
    outline = (0.1, 0.5), (0.4, 0.3), (0.7, 0.5), (0.9, 0.3), (0.9, 0.7), (0.7, 0.5), (0.4, 0.7), (0.1, 0.5)
    ana.drag(ana.main.locator("canvas"), *outline)
    search(ana, "fish")


def test_discreet_mode_holds_in_every_tab_and_names_nothing(ana, server):
    ana.fill({"description": "an eight-legged creature"})
    ana.field("collection").select_option("unidentified")
    ana.fill({"case": "C-77"})
    ana.press("search-go")
    ana.sees("results-asked")
    record = ana.new_tab(f"{server.address}#/subject?id=spider")
    expect(record.main.locator("h1")).to_have_text("spider")
    ana.press("discreet")
    expect(record.main.locator("h1")).to_have_text("Search")

    later = ana.new_tab()
    later.sees("discreet-caution")
    assert all("style=line" in each.get_attribute("src") for each in later.main.locator("img").all())
    later.button("reveal").first.click()
    expect(later.main.locator("img[src*='style=photo'][src*='discreet=true']")).to_have_count(1)
    for address in ("results/1", "compare/1/1", "gallery?collection=unidentified", "search", "inbox"):
        later.page.goto(f"{server.address}#/{address}")
        later.inspect(f"discreet-{address[:5]}")
        values = later.page.evaluate("[...document.querySelectorAll('input, select')].map((each) => each.value)")
        shown = later.page.content() + later.page.url + record.page.url + " ".join(values)
        assert not [name for name in ("C-77", "unidentified", "spider", "dragon") if name in shown]
