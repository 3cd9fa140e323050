"""Drop the theme's hints to preload its icon fonts: from ``file://``, each is a console error."""

import re
from pathlib import Path

from sphinx.application import Sphinx


def drop_preloads(app: Sphinx, error: Exception | None) -> None:
    if error is None and app.builder.format == "html":
        folder = Path(app.outdir)
        for page in [*folder.glob("*.html"), *folder.glob("book/**/*.html")]:
            html = page.read_text(encoding="utf-8")
            html, found = re.subn(r'<link rel="preload" as="font"[^>]*>', "", html)
            if found:
                page.write_text(html, encoding="utf-8")


def setup(app: Sphinx) -> None:
    app.connect("build-finished", drop_preloads)
