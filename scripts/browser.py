"""A headless Chromium that reaches nothing but the site in front of it."""

import os
import shutil

from playwright.sync_api import Browser, BrowserContext, Playwright, Route

NAMES = ("chromium", "chromium-browser", "google-chrome")
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


def launch(playwright: Playwright) -> Browser:
    """The browser named by $CHROMIUM, or one on the PATH, or else Playwright's own."""
    found = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)
    return playwright.chromium.launch(executable_path=found, args=QUIET)


def confine(context: BrowserContext, base: str) -> list[str]:
    """Block every request outside `base`. The list returned collects the addresses blocked."""
    blocked: list[str] = []

    def refuse(route: Route) -> None:
        blocked.append(route.request.url)
        route.abort()

    context.route(lambda url: not url.startswith((base, "data:", "blob:")), refuse)
    return blocked
