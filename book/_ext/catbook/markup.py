"""Mend two faults in the HTML that the theme and docutils write."""

import re
from pathlib import Path

from sphinx.application import Sphinx


def mended(html: str) -> str:
    # From file://, each hint to preload a font is a console error.
    html = re.sub(r'<link rel="preload" as="font"[^>]*>', "", html)
    # This role is deprecated, and hides the references from a screen reader's view of the list.
    return html.replace('role="doc-biblioentry"', 'role="listitem"')


def mend_pages(app: Sphinx, error: Exception | None) -> None:
    if error is None and app.builder.format == "html":
        folder = Path(app.outdir)
        for page in [*folder.glob("*.html"), *folder.glob("book/**/*.html")]:
            html = page.read_text(encoding="utf-8")
            if mended(html) != html:
                page.write_text(mended(html), encoding="utf-8")


def setup(app: Sphinx) -> None:
    app.connect("build-finished", mend_pages)
