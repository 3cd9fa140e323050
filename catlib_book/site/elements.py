"""Finding the parts of a page, and making the HTML elements that docutils lacks."""

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.writers.html5 import HTML5Translator


class Tag(nodes.General, nodes.Element):
    """The element named by its `tag` attribute, with the HTML attributes in `extra`.

    Other builders show what it holds, without the element.
    """


def tag(name: str, classes: str, *children: nodes.Node, **extra: str) -> Tag:
    return Tag("", *children, tag=name, classes=classes.split(), extra=extra)


def html(markup: str) -> nodes.raw:
    return nodes.raw("", markup, format="html")


def having(attribute: str, tree: nodes.Element) -> list[nodes.Element]:
    return [node for node in tree.findall(nodes.Element) if attribute in node]


def code_cells(tree: nodes.Element) -> list[nodes.container]:
    return [node for node in tree.findall(nodes.container) if node.get("nb_element") == "cell_code"]


def _open(writer: HTML5Translator, node: Tag) -> None:
    writer.body.append(writer.starttag(node, node["tag"], "", **node["extra"]))


def _close(writer: HTML5Translator, node: Tag) -> None:
    writer.body.append(f"</{node['tag']}>\n")


def _nothing(*_: object) -> None:
    pass


def setup(app: Sphinx) -> None:
    app.add_node(Tag, html=(_open, _close), latex=(_nothing, _nothing))
