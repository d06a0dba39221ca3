"""Reloads, second tabs, ended sessions, restarts, cut networks and proxies, in the browser."""

from contextlib import ExitStack

import pytest
from browsing import PASSWORD
from playwright.sync_api import expect
from proxy import HOST, proxying
from support import command, save, serving, table, tattoo

ALL_THAT_IS_STORED = """async () => {
  const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  const database = await done(indexedDB.open("inkmatch"));
  const entries = await done(database.transaction("drafts").objectStore("drafts").getAll());
  const drafts = entries.map(({ id, sealed }) => id + new TextDecoder().decode(sealed));
  return [drafts.length, JSON.stringify([drafts, localStorage, sessionStorage])];
}"""


def begin_interview(ana, photo):
    ana.upload(photo)
    expect(ana.main.locator("rect.box")).to_be_visible()
    ana.main.get_by_text(ana.words("search-interview")).click()
    ana.fill({"case": "C-77", "search-ask-motif": "a winged serpent"})
    ana.field("search-ask-motif").press("Enter")
    expect(ana.field("search-ask-colours")).to_be_focused()


def has_interview(person):
    expect(person.field("search-ask-motif")).to_have_value("a winged serpent")
    expect(person.main.locator("rect.box")).to_be_visible()


def test_an_interview_outlives_all_but_its_owners_leaving(ana, server, gallery, tmp_path):
    begin_interview(ana, save(tmp_path / "found.png", tattoo("dragon", 1)[0]))
    ana.reload()
    has_interview(ana)
    count, stored = ana.page.evaluate(ALL_THAT_IS_STORED)
    assert count == 2 and not [text for text in ("serpent", "C-77", "found.png", "PNG") if text in stored]
    other = ana.new_tab()
    has_interview(other)
    other.fill({"case": "C-78"})
    ana.reload()
    expect(ana.field("case")).to_have_value("C-77")

    gallery.accounts.revoke_sessions("ana")
    ana.press("search-go")
    ana.sees("account-ended")
    ana.inspect("sign-in")
    ana.sign_in("ana")
    has_interview(ana)
    server.stop()
    server.start()
    ana.press("search-go")
    expect(ana.main.locator(".entry h2").first).to_have_text("1. dragon")

    gallery.accounts.revoke_sessions("ana")
    ana.sees("account-ended")
    ana.sign_in("ben")
    for tab in (ana, other):
        expect(tab.page.locator("#menu")).to_contain_text("ben")
        expect(tab.field("case")).to_have_value("")
        assert not tab.main.locator("figure").count() and "serpent" not in tab.page.content()
    assert ana.page.evaluate(ALL_THAT_IS_STORED)[0] == 0
    other.press("sign-out")
    expect(ana.button("sign-in")).to_be_visible()


def test_a_job_is_followed_through_a_cut_a_cancel_and_a_restart(ana, server, tmp_path):
    ana.open("matching")
    ana.upload(table(tmp_path / "probes.csv", *[{"text": "a fish"}] * 5000))
    ana.fill({"case": "C-1"})
    ana.page.context.set_offline(True)
    ana.press("matching-run-batch")
    ana.sees("unreachable")
    ana.page.context.set_offline(False)
    ana.press("matching-run-batch")
    job = ana.main.locator(".job")
    expect(job).to_contain_text("running")
    ana.page.context.set_offline(True)
    ana.sees("offline")
    before = job.inner_text()
    ana.page.context.set_offline(False)
    expect(job).not_to_have_text(before, use_inner_text=True)
    ana.press("cancel")
    expect(job).to_contain_text("Stopped at: Searching")
    searched = job.locator(".totals li").first.inner_text()
    assert int(searched.split()[-1].replace(",", "")) > 0
    server.stop()
    server.start()
    ana.reload()
    expect(job.locator(".totals li").first).to_have_text(searched, use_inner_text=True)
    assert ana.download("job-workbook").startswith(b"PK")


@pytest.mark.parametrize(("store", "servers"), [("embedded", 1), ("postgres", 2)])
def test_behind_tls_and_a_proxy(store, servers, gallery, folder, visit, tmp_path):
    gallery.accounts.add("ana", "administrator", PASSWORD)

    def proxied(*arguments):
        return command(*arguments, "--proxy", "127.0.0.1", "--name", HOST)

    with ExitStack() as stack:
        addresses = [stack.enter_context(serving(folder, proxied))[0] for _ in range(servers)]
        address, sent = stack.enter_context(proxying(addresses, tmp_path))
        ana = visit(address)
        ana.sign_in("ana")
        assert [(each["secure"], each["httpOnly"]) for each in ana.page.context.cookies()] == [(True, True)]
        assert next(gallery.audit(action="sign-in")).details["through"] == "192.0.2.7"
        ana.open("import")
        ana.upload(table(tmp_path / "reports.csv", {"subject": "MP-1", "sex": "F"}))
        ana.reload()
        ana.press("import-check")
        ana.press("import-enrol")
        expect(ana.main.locator(".job")).to_contain_text("done")
        ana.open("gallery")
        expect(ana.main.locator(".card")).to_have_count(7)
        ana.press("sign-out")
        expect(ana.button("sign-in")).to_be_visible()
        assert len(sent) == servers
        ana.page.close()
