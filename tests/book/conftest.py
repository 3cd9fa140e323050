"""The built site, served under a sub-path, in a browser that can reach nothing else."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from scripts.browser import confine, launch

SITE = Path(__file__).parents[2] / "_build/html"


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture(scope="session")
def served():
    """The address of the built site, which is not at its server's root."""
    assert SITE.exists(), "run `make book` first"
    handler = partial(QuietHandler, directory=SITE.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/{SITE.name}/"
        server.shutdown()


@pytest.fixture
def new_tab(browser):
    """new_tab(base) gives a tab confined to `base`; tab.problems() lists what went wrong in it."""
    contexts = []

    def make(base, **options):
        context = browser.new_context(**options)
        contexts.append(context)
        blocked, errors = confine(context, base), []
        tab = context.new_page()
        tab.on("console", lambda m: m.type == "error" and errors.append(f"{m.text} {m.location}"))
        tab.on("pageerror", lambda error: errors.append(str(error)))
        tab.problems = lambda: [*errors, *(f"outside request: {url}" for url in blocked)]
        return tab

    yield make
    for context in contexts:
        context.close()
