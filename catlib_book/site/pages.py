"""The book's pages in order: the frame that each gets, and what is gathered from them all."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

# Other extensions' looks and behaviour, which the book's own replace.
UNUSED = (
    *("pygments", "mystnb", "exercise", "sphinx-design"),
    *("doctools", "sphinx_highlight", "design-tabs"),
)


@dataclass(frozen=True)
class Chapter:
    name: str
    part: str
    number: str
    title: str


def chapters(env: BuildEnvironment) -> list[Chapter]:
    """Every page but the first, in reading order."""
    contents = env.external_site_map  # type: ignore[attr-defined]
    return [
        Chapter(name, part.caption, _number(env, name), env.titles[name].astext())
        for part in contents.root.subtrees
        for name in part.files()
    ]


def _number(env: BuildEnvironment, name: str) -> str:
    return ".".join(map(str, env.toc_secnumbers.get(name, {}).get("") or ()))


def keep(app: Sphinx, page: str, kind: str, items: Iterable[Any]) -> None:
    """Store them beside the page's doctree, since a later build may not write that page again."""
    Path(app.doctreedir, f"{page}.{kind}.json").write_text(json.dumps(list(items)), "utf-8")


def kept(app: Sphinx, kind: str) -> Iterator[tuple[str, str, list[Any]]]:
    """Each page's name and title, and what was kept of this kind."""
    titles = {app.config.root_doc: "Welcome"} | {c.name: c.title for c in chapters(app.env)}
    for page, title in titles.items():
        yield page, title, json.loads(Path(app.doctreedir, f"{page}.{kind}.json").read_bytes())


def sections(doctree: nodes.document) -> list[tuple[str, str]]:
    """The id and title of each of a page's sections."""
    found = next(doctree.findall(nodes.section)).children
    return [(s["ids"][0], s[0].astext()) for s in found if isinstance(s, nodes.section)]


def describe(
    app: Sphinx, name: str, _: str, context: dict[str, Any], doctree: nodes.document | None
) -> None:
    context["chapters"] = chapters(app.env)
    context["chapter"] = next((c for c in context["chapters"] if c.name == name), None)
    context["sections"] = sections(doctree) if doctree else []
    for files in (context["css_files"], context["script_files"]):
        files[:] = [f for f in files if not Path(f.filename or "").name.startswith(UNUSED)]
    if "body" in context:  # this role is deprecated, and hides the list from a screen reader
        context["body"] = context["body"].replace('role="doc-biblioentry"', 'role="listitem"')


def setup(app: Sphinx) -> None:
    app.add_html_theme("catbook", str(Path(__file__).with_name("theme")))
    app.connect("html-page-context", describe, priority=900)
