"""The Sphinx extension behind this book's site."""

from typing import Any

from sphinx.application import Sphinx

from . import execution, figures


def setup(app: Sphinx) -> dict[str, Any]:
    for part in (execution, figures):
        part.setup(app)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
