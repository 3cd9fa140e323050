"""A headless Chromium that reaches nothing but the site in front of it.

``python -m scripts.browser`` fetches Playwright's Chromium if the machine has none.
"""

import os
import re
import shutil
import subprocess
import sys

from playwright.sync_api import Browser, BrowserContext, Playwright, Route

# The first has no address bar to load, and so does half the work.
NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


def installed() -> str | None:
    """The browser named by $CHROMIUM, or one on the PATH."""
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)


def launch(playwright: Playwright) -> Browser:
    """The machine's Chromium, or else Playwright's own."""
    return playwright.chromium.launch(executable_path=installed(), args=QUIET)


def confine(context: BrowserContext, base: str) -> list[str]:
    """Block every request outside `base`. The list returned collects the addresses blocked."""
    blocked: list[str] = []

    def refuse(route: Route) -> None:
        blocked.append(route.request.url)
        route.abort()

    # With a pattern, unlike a function, an allowed request makes no round trip to Python.
    elsewhere = re.compile(f"^(?!{re.escape(base)}|data:|blob:)")
    context.route(elsewhere, refuse)
    return blocked


def main() -> None:
    command = [sys.executable, "-m", "playwright", "install", "--only-shell", "chromium"]
    if not installed() and subprocess.run(command).returncode:
        print("Chromium could not be fetched, so the tests that need a browser will be skipped.")


if __name__ == "__main__":
    main()
