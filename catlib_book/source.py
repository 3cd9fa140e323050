"""The book's source: its pages, its bibliography, and the library code that it prints."""

import ast
import posixpath
import re
import textwrap
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import yaml
from pybtex.backends.markdown import Backend
from pybtex.database import parse_file
from pybtex.style.formatting.plain import Style

from catlib_book.cited_as import cited_as

# In a checkout the book lies beside the library. A wheel installs it in this package.
ABOVE_LIBRARY = Path(__file__).parents[1]
ROOT = ABOVE_LIBRARY if (ABOVE_LIBRARY / "_toc.yml").exists() else ABOVE_LIBRARY / "catlib_book"
# What pybtex makes of \url{...} within a field: the command's name, then the address, escaped.
URL = re.compile(r"\\\\url (\S+?)(?=(?:,|\\\.)?(?:\s|$))")
LABEL = re.compile(r"(?m)^\(([\w-]+)\)=$")
SITE_PAGES = {"my-work": "My work", "your-class": "Your class"}  # which the theme makes


@dataclass(frozen=True)
class Page:
    """One file of the table of contents."""

    name: str  # as in _toc.yml, such as "book/models/alcove"
    number: int  # its place in the book, from 0 for the welcome page
    part: str
    text: str

    @property
    def title(self) -> str:
        return re.findall(r"(?m)^# (.+)", self.text)[0]

    @property
    def file_name(self) -> str:
        """Numbered, so that a folder lists the notebooks in the book's order."""
        return f"{self.number:02}-{self.bare_name}" if self.number else self.bare_name

    @property
    def bare_name(self) -> str:
        return f"{posixpath.basename(self.name)}.ipynb"

    @property
    def has_notebook(self) -> bool:
        """The library reference has none, since only Sphinx can fill it in."""
        return "{eval-rst}" not in self.text

    def heading(self, label: str) -> str:
        """The heading that has this label. A paragraph's label has none."""
        return "".join(re.findall(rf"(?m)^\({label}\)=\n(?:\(.+\)=\n|\n)*#+ (.+)", self.text))

    def included(self, path: str, name: str) -> str:
        """The source of a function, class or method."""
        file = ABOVE_LIBRARY / posixpath.normpath(f"{self.name}/../{path}")
        source = file.read_text(encoding="utf-8")
        node: Any = ast.parse(source)
        for step in name.split("."):
            node = {getattr(child, "name", None): child for child in node.body}[step]
        first = min(each.lineno for each in [node, *node.decorator_list])
        lines = source.split("\n")[first - 1 : node.end_lineno]
        return textwrap.dedent("\n".join(lines))


@dataclass(frozen=True)
class Book:
    """The book whose `_toc.yml` is in `root`."""

    root: Path = ROOT

    @cached_property
    def pages(self) -> list[Page]:
        """Every page in reading order, the welcome page first."""
        toc = yaml.safe_load((self.root / "_toc.yml").read_text(encoding="utf-8"))
        parts = toc.get("parts", [])
        listed = [(c["file"], part["caption"]) for part in parts for c in part["chapters"]]
        return [
            Page(name, number, part, (self.root / f"{name}.md").read_text(encoding="utf-8"))
            for number, (name, part) in enumerate([(toc["root"], ""), *listed])
        ]

    @cached_property
    def labels(self) -> dict[str, Page]:
        """The page that each cross-reference leads to."""
        return {label: page for page in self.pages for label in LABEL.findall(page.text)}

    @cached_property
    def absent(self) -> dict[str, str]:
        """The heading of each target that is on no page of the contents."""
        texts = (file.read_text(encoding="utf-8") for file in self.root.glob("book/**/*.md"))
        return SITE_PAGES | {
            label: Page("", 0, "", text).heading(label)
            for text in texts
            for label in LABEL.findall(text)
            if label not in self.labels
        }

    @cached_property
    def works(self) -> dict[str, Any]:
        """The bibliography's entries, by key."""
        files = sorted(self.root.glob("book/bib/*.bib"))
        return {k: entry for file in files for k, entry in parse_file(file).entries.items()}

    @cached_property
    def authors_and_years(self) -> dict[str, tuple[str, str]]:
        """Each work as a citation names it, such as ("Nosofsky et al.", "1994")."""
        return cited_as(self.works)

    @cached_property
    def references(self) -> dict[str, str]:
        """Each work in full, as one line of Markdown."""
        entries = Style().format_entries(self.works.values())
        lines = {entry.key: " ".join(entry.text.render(Backend()).split()) for entry in entries}
        return {key: URL.sub(_autolink, line) for key, line in lines.items()}

    def reference_list(self, keys: set[str]) -> str:
        """These works as a Markdown list, in order of author."""
        return "\n".join(f"- {text}" for key, text in self.references.items() if key in keys)


def _autolink(url: re.Match[str]) -> str:
    return "<{}>".format(url[1].replace("\\", ""))
