"""The Sphinx extension behind this book's site."""

from typing import Any

from sphinx.application import Sphinx

from . import buttons, citations, execution, experiment, figures, lite, paper


def allow_parallel_pages(app: Sphinx) -> None:
    """Chapter numbering comes after the pages are read, but its extension does not say so."""
    if numbering := app.extensions.get("sphinx_multitoc_numbering"):
        numbering.parallel_read_safe = True


def setup(app: Sphinx) -> dict[str, Any]:
    for part in (buttons, citations, execution, experiment, figures, lite, paper):
        part.setup(app)
    app.connect("builder-inited", allow_parallel_pages)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
