"""Give every figure the alt text of its cell, and refuse a figure or a value that went wrong."""

import re
from html import escape

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.errors import ExtensionError
from sphinx.util import logging

from .elements import code_cells

logger = logging.getLogger(__name__)

FIGURE = re.compile('<div class="plot" role="img"|<div class="catlib-widget" role="group"')


def described(markup: str, alt: str) -> str:
    label = f'aria-label="{escape(alt)}" data-alt="{escape(alt)}"'
    return FIGURE.sub(lambda start: f"{start[0]} {label}", markup)


def describe_figures(app: Sphinx, doctree: nodes.document) -> None:
    for cell in code_cells(doctree):
        options = cell["cell_metadata"]
        images = list(cell.findall(nodes.image))
        plots = [raw for raw in cell.findall(nodes.raw) if FIGURE.search(raw.astext())]
        for name in ("alt", "caption"):
            if (images or plots) and not options.get(name):
                logger.warning("This cell draws a figure, so it needs :%s:.", name, location=cell)
        alt = options.get("alt", "")
        for image in images:
            image["alt"] = alt
        for raw in plots:
            raw.children = [nodes.Text(described(raw.astext(), alt))]


def number_afresh(app: Sphinx, _: nodes.document, name: str) -> None:
    """Sphinx counts on through all the pages that have no number. Each should start at 1."""
    figures = app.env.toc_fignumbers.get(name, {}).get("figure", {})
    if app.builder.format == "html" and all(len(number) == 1 for number in figures.values()):
        figures.update({figure: (place,) for place, figure in enumerate(figures, start=1)})


def refuse_tracebacks(app: Sphinx, doctree: nodes.document) -> None:
    """An error while an output is being drawn leaves a traceback, and the cell still succeeds."""
    for block in doctree.findall(nodes.literal_block):
        if "traceback" in block["classes"]:
            raise ExtensionError(f"{app.env.docname} shows an error:\n{block.astext()}")


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", describe_figures)
    app.connect("doctree-resolved", number_afresh)
    app.connect("doctree-read", refuse_tracebacks)
