"""The Sphinx extension behind this book's site."""

from importlib import import_module
from typing import Any

from sphinx.application import Sphinx

PARTS = [
    "answer_directive",
    "asked",
    "buttons",
    "cell_options",
    "citations",
    "elements",
    "execution",
    "exercises",
    "experiment",
    "figures",
    "fonts",
    "links",
    "lite",
    "live",
    "pages",
    "paper",
    "predict",
    "recording",
    "reference",
    "search",
    "tables",
]


def setup(app: Sphinx) -> dict[str, Any]:
    for part in PARTS:
        import_module(f".{part}", __name__).setup(app)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
