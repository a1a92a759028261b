"""A real server and a real browser, for the tests of pages."""

import json
import os
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from urllib.parse import parse_qsl, urlencode, urlsplit

import pytest

from support import eventually, need, start

PHONE = {"width": 390, "height": 800}
# The elements that reach past the screen's edge, but for those in a table that scrolls sideways.
OFF_SCREEN = """[...document.querySelectorAll("body *:not(.wide *, .tile *, svg *)")]
  .filter((each) => each.getBoundingClientRect().right > innerWidth + 1).map((each) => each.outerHTML.slice(0, 80))"""


class Server:
    def __init__(self, address, process):
        self.origin, self.base, self.port = f"http://{address.netloc}", address.path, address.port
        self.printed, self.token = address.geturl(), dict(parse_qsl(address.query)).get("token")
        self.process = process

    def address(self, page, /, **arguments):
        """A page that does not start with `/-/` is within the database's address."""
        return ("" if page.startswith("/-/") else self.base) + page + f"?{urlencode(arguments)}" * bool(arguments)

    def request(self, address, method="GET", **headers):
        return self.request_as_stranger(address, method, Authorization=f"Bearer {self.token}", **headers)

    def request_as_stranger(self, address, method="GET", **headers):
        with closing(HTTPConnection("127.0.0.1", self.port)) as connection:
            connection.request(method, address, headers=headers)
            response = connection.getresponse()
            return response.status, response.read().decode(), response.headers

    def get(self, page, /, **arguments):
        """The status and text, once no panel is awaited."""

        def whole():
            status, text, _ = self.request(self.address(page, **arguments))
            return 'class="pending"' not in text and (status, text)

        return eventually(whole)

    def rows(self, page, /, **arguments):
        status, text = self.get(f"{page}.json", **arguments)
        assert status == 200, text
        return json.loads(text)["rows"]


@contextmanager
def serving(db, *options, **environment):
    pytest.importorskip("datasette", reason="the serve extra is not installed")
    with start("serve", "--db", db, "--port", 0, *options, env=os.environ | environment) as process:
        try:
            yield (server := Server(urlsplit(process.stderr.readline().split()[1]), process))
        finally:
            process.terminate()
        logged = process.stderr.read() + process.stdout.read()
        assert "Traceback" not in logged and not (server.token and server.token in logged)


@contextmanager
def chromium():
    api = pytest.importorskip("playwright.sync_api", reason="playwright is not installed")
    with api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=need("chromium"), args=["--disable-gpu", "--disable-quic"])


@contextmanager
def tab(browser):
    """The test fails if a script does, if the page's policy is breached, or if another host is asked for anything."""
    page, faults = browser.new_page(), []
    page.set_default_timeout(60_000)
    page.on("pageerror", faults.append)
    page.on("dialog", faults.append)
    page.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message.text))
    page.on("request", lambda each: each.url.startswith(("http://127.0.0.1:", "file:")) or faults.append(each.url))
    with closing(page):
        yield page
    assert faults == []


def settled(page):
    """Waits until the page has all its panels."""
    page.locator("body:not(:has([data-pending]))").wait_for()
    page.wait_for_load_state()
    return page


def texts(page, selector):
    return [" ".join(each.split()) for each in page.locator(selector).all_text_contents()]
