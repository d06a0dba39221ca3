"""A person at the workbench, in real Chromium. Controls are found by their words in the catalogue, in any language.

Set INKMATCH_SCREENSHOTS to a folder to keep a picture of every page that is inspected.
"""

import os
import shutil
import socket
import threading
from pathlib import Path

import uvicorn
from fluent.runtime import FluentLocalization, FluentResourceLoader
from playwright.sync_api import expect

import inkmatch
from inkmatch import messages
from inkmatch.web.app import create

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]
AXE = Path(__file__).parents[1] / "node_modules" / "axe-core" / "axe.min.js"
PASSWORD, MARKUP = "a long enough password", "<img src=x onerror=alert(1)><b>x</b>"
OWN_ADDRESSES = ("http://127.0.0.1:", "https://inkmatch.localhost:", "data:", "blob:")
expect.set_options(timeout=30_000)


class Person:
    """One tab. What goes wrong in it is added to `faults`."""

    def __init__(self, context, language, faults):
        self.page, self.language, self.faults = context.new_page(), language, faults
        files = [path.name for path in (messages.FOLDER / language).glob("pages*.ftl")]
        self._catalogue = FluentLocalization([language], files, FluentResourceLoader(f"{messages.FOLDER}/{{locale}}"))
        self.page.on("pageerror", faults.append)
        self.page.on("console", self._logged)
        self.page.on("request", lambda request: request.url.startswith(OWN_ADDRESSES) or faults.append(request.url))
        self.page.on("dialog", lambda dialog: dialog.accept())
        self.main = self.page.locator("main")

    def _logged(self, message):
        # Chromium logs each refusal and each cut connection, which tests cause on purpose.
        if message.type == "error" and "Failed to load resource" not in message.text:
            self.faults.append(message.text)

    def new_tab(self, address=None):
        other = Person(self.page.context, self.language, self.faults)
        other.page.goto(address or self.page.url)
        return other

    def words(self, code, **parameters):
        text = self._catalogue.format_value(f"pages-{code}", parameters)
        assert text != f"pages-{code}", f"the catalogue lacks {code}"
        return text

    def _front(self):
        """An open dialog, or else the whole page."""
        return self.page.locator("dialog[open], body:not(:has(dialog[open]))")

    def button(self, code, within=None, **parameters):
        return (within or self._front()).get_by_role("button", name=self.words(code, **parameters), exact=True)

    def press(self, code, within=None, **parameters):
        self.button(code, within, **parameters).click()

    def confirm(self, code):
        """Send a dialog's form, and wait until it has been accepted."""
        self.press(code)
        expect(self.page.locator("dialog")).to_have_count(0)
        self.settled()

    def field(self, code, within=None):
        return (within or self._front()).get_by_label(self.words(code), exact=True)

    def fill(self, fields, within=None):
        for code, text in fields.items():
            self.field(code, within).fill(text)

    def choose(self, value):
        self._front().locator(f"input[type=radio][value='{value}']").check()

    def follow(self, code, **parameters):
        self.main.get_by_role("link", name=self.words(code, **parameters)).first.click()
        self.settled()

    def open(self, path):
        """By the menu."""
        self.page.locator(f"#menu a[href='#/{path}']").click()
        expect(self.page.locator(f"#menu a[href='#/{path}']")).to_have_attribute("aria-current", "page")
        self.settled()

    def settled(self):
        self.page.evaluate("new Promise((done) => setTimeout(done))")
        expect(self.page.locator("main:not([aria-busy]) h1")).to_be_visible()

    def sees(self, code, **parameters):
        expect(self.page.get_by_text(self.words(code, **parameters)).first).to_be_visible()

    def upload(self, *files, within=None):
        (within or self._front()).locator("input[type=file]").first.set_input_files(files)

    def sign_in(self, name, password=PASSWORD):
        self.fill({"name": name, "password": password})
        self.press("sign-in")
        expect(self.button("sign-out")).to_be_visible()
        self.settled()

    def reload(self):
        self.page.reload()
        self.settled()

    def download(self, code):
        with self.page.expect_download() as download:
            self.press(code)
        return download.value.path().read_bytes()

    def drag(self, area, *points):
        """Through points given as shares of the area."""
        area.scroll_into_view_if_needed()
        box = area.bounding_box()
        for place, (x, y) in enumerate(points):
            self.page.mouse.move(box["x"] + x * box["width"], box["y"] + y * box["height"])
            if not place:
                self.page.mouse.down()
        self.page.mouse.up()

    def inspect(self, name):
        """The page has no serious fault of accessibility, fits a phone, and has made no markup of a user's text."""
        self.settled()
        assert not self.page.locator("img[src=x]").count()
        if AXE.exists() or os.environ.get("CI"):
            if not self.page.evaluate("'axe' in window"):
                self.page.evaluate(AXE.read_text("utf-8"))
            found = self.page.evaluate("axe.run({resultTypes: ['violations'], preload: false})")["violations"]
            serious = [each for each in found if each["impact"] in ("serious", "critical")]
            self.faults += [(name, each["id"], each["nodes"][0]["html"]) for each in serious]
        folder = os.environ.get("INKMATCH_SCREENSHOTS")
        for width, height in ((390, 844), (1920, 1080), (1280, 800)) if folder else ((390, 844), (1280, 800)):
            self.page.set_viewport_size({"width": width, "height": height})
            if self.page.evaluate("document.documentElement.scrollWidth > innerWidth"):
                self.faults.append((name, f"is wider than {width} px"))
            if folder:
                self.page.wait_for_timeout(300)
                self.page.screenshot(path=Path(folder, f"{name}-{self.language}-{width}.png"), full_page=True)


class Server:
    """The application in a thread of the tests' process, where the models are loaded already."""

    def __init__(self, location):
        self._location, self._port = location, 0

    def start(self):
        self._gallery = inkmatch.Gallery.open(self._location, create=True)
        app, listener = create(self._gallery), socket.create_server(("127.0.0.1", self._port))
        self._port = listener.getsockname()[1]
        self.address = f"http://127.0.0.1:{self._port}/"
        self.setup_link = f"{self.address}#/setup/{app.state.setup_secret}"
        self._server = uvicorn.Server(uvicorn.Config(app, log_level="warning", access_log=False))
        self._thread = threading.Thread(target=self._server.run, args=([listener],))
        self._thread.start()

    def stop(self):
        self._server.should_exit = True
        self._thread.join()
        self._gallery.close()
