"""The Sphinx extension behind this book's site."""

from typing import Any

from sphinx.application import Sphinx

from . import buttons, citations, execution, experiment, figures, lite, markup, paper


def setup(app: Sphinx) -> dict[str, Any]:
    for part in (buttons, citations, execution, experiment, figures, lite, markup, paper):
        part.setup(app)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
