"""Give every figure the alt text of its cell, and refuse a figure or a value that went wrong."""

from html import escape

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.errors import ExtensionError
from sphinx.util import logging

logger = logging.getLogger(__name__)


def describe_figures(app: Sphinx, doctree: nodes.document) -> None:
    for cell in list(doctree.findall(nodes.container)):
        if cell.get("nb_element") != "cell_code":
            continue
        alt = cell["cell_metadata"].get("alt", "")
        images = list(cell.findall(nodes.image))
        explorers = [raw for raw in cell.findall(nodes.raw) if "catlib-explorer" in raw.astext()]
        if (images or explorers) and not alt:
            logger.warning("This cell draws a figure, so it needs an :alt: option.", location=cell)
        for image in images:
            image["alt"] = alt
        for raw in explorers:
            html = raw.astext().replace('<img alt=""', f'<img alt="{escape(alt)}"', 1)
            raw.children = [nodes.Text(html)]


def refuse_tracebacks(app: Sphinx, doctree: nodes.document) -> None:
    """An error while an output is being drawn leaves a traceback, and the cell still succeeds."""
    for block in doctree.findall(nodes.literal_block):
        if "traceback" in block["classes"]:
            raise ExtensionError(f"{app.env.docname} shows an error:\n{block.astext()}")


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", describe_figures)
    app.connect("doctree-read", refuse_tracebacks)
