import os

import pytest
from browsing import CHROMIUM, PASSWORD, QUIET, Person, Server
from fastapi.testclient import TestClient
from playwright.sync_api import sync_playwright

from inkmatch.web.app import create


@pytest.fixture
def client(gallery):
    with TestClient(create(gallery), base_url="http://localhost/api/v1") as opened:

        def role(name, **limits):
            opened.headers["Authorization"] = f"Bearer {gallery.accounts.token(name, **limits)}"

        opened.role = role
        yield opened


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM and not os.environ.get("CI"):
        pytest.skip("Chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)


@pytest.fixture
def visit(browser):
    """Opens an address in a browser profile of its own. The test fails if any page met a fault."""
    faults, contexts = [], []

    def opened(address, language="en", **options):
        locale, viewport = {"en": "en-GB", "es": "es-MX"}[language], {"width": 1280, "height": 800}
        contexts.append(browser.new_context(locale=locale, viewport=viewport, ignore_https_errors=True, **options))
        person = Person(contexts[-1], language, faults)
        person.page.goto(address)
        return person

    yield opened
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def serve():
    servers = []

    def started(location):
        servers.append(Server(location))
        servers[-1].start()
        return servers[-1]

    yield started
    for server in servers:
        server.stop()


@pytest.fixture
def server(serve, gallery, folder):
    """Serves the six enrolled subjects to the administrator ana and the examiner ben."""
    gallery.accounts.add("ana", "administrator", PASSWORD)
    gallery.accounts.add("ben", "examiner", PASSWORD)
    return serve(folder)


@pytest.fixture
def ana(visit, server):
    person = visit(server.address)
    person.sign_in("ana")
    return person
