"""Keeping records, leads and accounts in the browser."""

from browsing import MARKUP, PASSWORD
from playwright.sync_api import expect
from support import save, table, tattoo


def open_subject(ana, name):
    ana.open("gallery")
    ana.main.get_by_role("link", name=name, exact=True).click()
    expect(ana.main.locator("h1")).to_have_text(name)


def act_on_other(ana, action, name):
    ana.press(action)
    ana.fill({"subject-other-id": name})
    ana.press("subject-look-up")
    expect(ana.page.locator("dialog h3")).to_have_text(name)
    ana.confirm(action)


def test_saving_one_part_keeps_the_others_and_undoes_no_colleague(ana, gallery):
    open_subject(ana, "skull")
    tattoo_part, details = ana.main.locator(".tattoo"), ana.main.locator("[data-key^=record]").first
    ana.press("edit", tattoo_part)
    ana.fill({"description": MARKUP})
    ana.press("edit", details)
    ana.fill({"particular-age": "40-45"})
    gallery.correct_subject("skull", collection="moved")
    ana.press("save", details)
    expect(ana.main.locator(".heading")).to_contain_text("age 40-45")
    assert gallery.subject("skull").collection == "moved"
    ana.reload()
    expect(ana.field("description")).to_have_value(MARKUP)

    (skull,) = gallery.subject("skull").tattoos
    gallery.correct(skull.id, description="a colleague's words")
    ana.press("save")
    ana.sees("subject-stale")
    expect(tattoo_part).to_contain_text("a colleague's words")
    ana.inspect("stale-form")
    ana.press("save")
    expect(ana.button("save")).to_have_count(0)
    assert gallery.subject("skull").tattoos[0].notes.description == MARKUP
    ana.follow("history-title")
    expect(ana.main.locator("tbody tr").first).to_contain_text(f"a colleague's words → {MARKUP}")
    ana.inspect("history")


def test_photos_words_and_whole_records_are_added_moved_and_removed(ana, gallery, tmp_path):
    open_subject(ana, "fish")
    ana.press("subject-another-box")
    ana.drag(ana.page.locator("svg.boxes"), (0.3, 0.02), (0.6, 0.1))
    ana.inspect("box")
    ana.button("save").dblclick()
    expect(ana.main.locator(".tattoo")).to_have_count(2)
    assert len(gallery.subject("fish").tattoos) == 2
    ana.press("subject-remove-photo")
    ana.confirm("remove")
    ana.press("subject-add-photos")
    ana.upload(save(tmp_path / "dove.png", tattoo("dove")[0]))
    ana.confirm("add")
    act_on_other(ana, "subject-move-photo", "guitar")
    ana.press("subject-add-words")
    ana.fill({"reading-label": "a swallow on the neck"})
    ana.sees("reading-count", count=1)
    ana.confirm("add")
    act_on_other(ana, "subject-move-words", "guitar")
    moved = [each.photo.name if each.photo else each.notes.location for each in gallery.subject("guitar").tattoos]
    assert sorted(moved) == ["dove.png", "guitar.jpg", "neck"] and not gallery.subject("fish").tattoos

    ana.press("subject-rename")
    ana.fill({"subject-new-id": MARKUP})
    ana.confirm("subject-rename")
    expect(ana.main.locator("h1")).to_have_text(MARKUP)
    act_on_other(ana, "subject-merge", "spider")
    expect(ana.main.locator(".tattoo")).to_have_count(1)
    ana.press("subject-unmerge")
    expect(ana.main.locator(".tattoo")).to_have_count(0)
    ana.press("subject-close")
    expect(ana.main.locator(".heading")).to_contain_text("closed")
    ana.press("subject-erase")
    ana.page.locator("dialog input").fill(MARKUP)
    ana.confirm("erase")
    expect(ana.main.locator(".card")).to_have_count(5)
    ana.inspect("gallery")

    ana.fill({"filter": "clas"})
    ana.press("apply-filters")
    expect(ana.main.get_by_role("alert")).to_be_visible()
    expect(ana.field("filter")).to_have_value("clas")
    ana.open("intake")
    ana.fill({"id": "SKULL", "collection": "unidentified"})
    ana.press("intake-save")
    expect(ana.main.get_by_role("alert")).to_contain_text("There is a record “skull” already")


def test_a_double_click_decides_one_lead_and_it_can_be_undone(ana, gallery, tmp_path):
    rows = [
        {"subject": f"MP-{motif}", "photo": save(tmp_path / f"{motif}.png", tattoo(motif, 1)[0]).name}
        for motif in ("dragon", "fish")
    ]
    gallery.enroll(table(tmp_path / "reports.csv", *rows), collection="missing", lettering=False)
    ana.open("matching")
    ana.press("matching-run")
    assert ana.download("job-workbook").startswith(b"PK")
    ana.follow("job-open-inbox")
    ana.field("strength").select_option("strong")
    ana.press("apply-filters")
    expect(ana.main.locator(".pager")).to_contain_text("1 to 2 of 2")
    ana.button("decision-set-aside").first.dblclick()
    ana.fill({"decision-reason": "a stock design"})
    ana.button("decision-record").dblclick()
    expect(ana.main.locator(".lead")).to_have_count(1)
    assert len(list(gallery.audit(action="decide"))) == 1
    ana.press("undo")
    expect(ana.main.locator(".lead")).to_have_count(2)

    ana.main.locator(".lead a").first.click()
    ana.press("decision-make")
    ana.choose("excluded")
    ana.fill({"decision-reason": "another person"})
    ana.confirm("decision-record")
    ana.press("lead-next")
    expect(ana.main.locator(".heading .badge")).to_have_text("open")
    ana.press("lead-next")
    ana.sees("lead-last")


def test_accounts_and_the_log_in_local_days(visit, server, gallery):
    # One of these zones is on another day than UTC, whatever the hour.
    for zone in ("Pacific/Kiritimati", "Pacific/Pago_Pago"):
        ana = visit(server.address, timezone_id=zone)
        ana.sign_in("ana")
        ana.open("audit")
        today = ana.page.evaluate("new Date().toLocaleDateString('sv')")
        ana.fill({"audit-from": today, "audit-to": today})
        ana.field("audit-action").select_option("sign-in")
        ana.press("apply-filters")
        expect(ana.main.locator("tbody tr").first).to_contain_text("anaSigned in")

    ana.open("accounts")
    ana.press("accounts-change")
    ana.choose("viewer")
    ana.page.get_by_label("unidentified").check()
    ana.confirm("save")
    ana.press("accounts-add-token")
    ana.fill({"name": "records system"})
    ana.page.get_by_label("Owner").select_option("ben")
    ana.press("add")
    assert gallery.as_token(ana.field("accounts-token").input_value()).caller.collections == ("unidentified",)
    ana.confirm("accounts-copied")
    expect(ana.main.locator("tbody tr").last).to_contain_text("records systembenviewerunidentified")
    ana.inspect("accounts")
    ana.open("audit")
    expect(ana.main.locator("tbody")).to_contain_text("access changed · viewer · unidentifiedAccount ben")
    ana.inspect("audit")

    ana.open("account")
    ana.fill({"account-current": PASSWORD, "account-new": "another long password", "account-repeat": "another"})
    ana.press("account-change")
    ana.sees("account-repeat-differs")
    ana.inspect("account")
    ana.fill({"account-repeat": "another long password"})
    ana.press("account-change")
    ana.sees("account-changed")
    assert gallery.accounts.sign_in("ana", "another long password")


def test_each_role_is_offered_only_what_it_may_do(visit, server, gallery):
    person = visit(server.address)
    for role, menu in (("viewer", 3), ("administrator", 9), ("partner", 0)):
        gallery.accounts.add(role, role, PASSWORD, collections=["unidentified"])
        person.sign_in(role)
        expect(person.page.locator("#menu nav a")).to_have_count(menu)
        if role == "viewer":
            open_subject(person, "fish")
            expect(person.main.get_by_role("button")).to_have_count(0)
        person.inspect(role)
        person.press("sign-out")
