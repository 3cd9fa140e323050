"""The book's prose as a script, `_static/passages.js`, which can be searched even from file://."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from docutils import nodes
from docutils.utils.math import MathError
from docutils.utils.math.latex2mathml import tex2mathml
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.search.en import english_stopwords, js_porter_stemmer

from .pages import keep, kept

NOT_PROSE = nodes.literal_block | nodes.math_block | nodes.raw | nodes.Invisible | nodes.label
BLOCKS = nodes.paragraph | nodes.caption | nodes.row
RAISED = str.maketrans("0123456789+−n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿ")
LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def in_a_line(maths: ElementTree.Element) -> str:
    """MathML as text that means the same, such as 2⁷, w_ij or (a+b)/2."""
    parts = [in_a_line(part) for part in maths]
    whole = [part if part.isalnum() else f"({part})" for part in parts]

    def script(n: int, sign: str, small: dict[int, int]) -> str:
        fits = all(ord(letter) in small for letter in parts[n])
        return parts[n].translate(small) if fits else sign + whole[n]

    match maths.tag.rpartition("}")[2]:
        case "msup":
            return parts[0] + script(1, "^", RAISED)
        case "msub" | "munder":
            return parts[0] + script(1, "_", LOWERED)
        case "msubsup":
            return parts[0] + script(1, "_", LOWERED) + script(2, "^", RAISED)
        case "mfrac":
            return "/".join(whole)
        case "msqrt":
            return f"√({''.join(parts)})"
    return (maths.text or "").strip() + "".join(parts)


def words(node: nodes.Node) -> str:
    """A node as it reads, with maths in plain symbols."""
    if isinstance(node, nodes.Text):
        return node.astext().replace("\n", " ")
    if isinstance(node, nodes.math):
        tex = re.sub(r"frac(\d)(\d)", r"frac{\1}{\2}", node.astext())  # docutils reads one number
        try:
            markup = tex2mathml(tex).replace("&ApplyFunction;", "")  # XML lacks this name
        except MathError:  # MathJax knows more TeX than docutils does
            return "…"
        return re.sub(
            r"[\s\N{FUNCTION APPLICATION}]", "", in_a_line(ElementTree.fromstring(markup))
        )
    if isinstance(node.parent, nodes.definition) and isinstance(node.children[-1], nodes.reference):
        return "".join(map(words, node.children[:-1]))  # a glossary entry ends with a link
    joint = " · " if isinstance(node, nodes.row) else ""
    return "" if isinstance(node, NOT_PROSE) else joint.join(map(words, node.children))


def passages(node: nodes.Element) -> Iterator[dict[str, Any]]:
    """One for each section, glossary entry and documented name, with the text that is its own."""
    own: list[str] = []
    inner: list[nodes.Element] = []

    def gather(parent: nodes.Element) -> None:
        for child in parent.children:
            if isinstance(child, nodes.Element) and _kind(child):
                inner.append(child)
            elif isinstance(child, BLOCKS):
                own.append(words(child).strip())
            elif isinstance(child, nodes.Element):
                gather(child)

    gather(node)
    if kind := _kind(node):
        named: Any = node if kind == "section" else node[0]
        title = named["fullname"] if kind == "name" else words(node[0])
        yield {"kind": kind, "id": named["ids"][0], "title": title, "text": own}
    for each in inner:
        yield from passages(each)


def _kind(node: nodes.Element) -> str:
    first: Any = node[0] if len(node) else None
    if isinstance(node, nodes.section) and isinstance(first, nodes.title):
        return "section"
    if isinstance(node, nodes.definition_list_item) and first["ids"]:
        return "term"
    return "name" if isinstance(node, addnodes.desc) and first["ids"] else ""


def prepare(app: Sphinx) -> None:
    app.builder.search = False  # type: ignore[attr-defined]  # Sphinx's own index and page


def note_page(app: Sphinx, doctree: nodes.document, name: str) -> None:
    if app.builder.format != "html":
        return
    for term in doctree.findall(nodes.term):
        if isinstance(term.parent.parent.parent, nodes.section):
            term["ids"].append(nodes.make_id(f"entry-{words(term)}"))
    keep(app, name, "passages", passages(doctree))


def write_index(app: Sphinx, error: Exception | None) -> None:
    if error or app.builder.format != "html":
        return
    index = [
        {"page": name, "chapter": title} | passage
        for name, title, own in kept(app, "passages")
        for passage in own
    ]
    data = json.dumps({"passages": index, "stopwords": sorted(english_stopwords)})
    script = f"{js_porter_stemmer}\nObject.assign(catbook, {data});"
    Path(app.outdir, "_static/passages.js").write_text(script, encoding="utf-8")


def setup(app: Sphinx) -> None:
    app.connect("builder-inited", prepare)
    app.connect("doctree-resolved", note_page)
    app.connect("build-finished", write_index)
