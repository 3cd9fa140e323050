"""Every file in book/bib is part of the bibliography, and citations name authors and year."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pybtex.style import template
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinxcontrib.bibtex.plugin import register_plugin
from sphinxcontrib.bibtex.style.referencing import BracketStyle, PersonStyle
from sphinxcontrib.bibtex.style.referencing.author_year import AuthorYearReferenceStyle

from catlib_book.cited_as import cited_as


@dataclass
class Round(BracketStyle):
    left: str = "("
    right: str = ")"


@dataclass
class Labelled(PersonStyle):
    def author_or_editor_or_title(self, full: bool) -> Any:
        return template.field("cited_as", raw=True)


@dataclass
class RoundAuthorYear(AuthorYearReferenceStyle):
    person: PersonStyle = field(default_factory=Labelled)
    bracket_textual: BracketStyle = field(default_factory=Round)
    bracket_parenthetical: BracketStyle = field(
        default_factory=lambda: Round(sep="; ", sep2="; ", last_sep="; ")
    )


def find_bibliography(app: Sphinx, config: Config) -> None:
    config.bibtex_bibfiles = sorted(map(str, Path(app.srcdir).glob("book/bib/*.bib")))
    config.bibtex_reference_style = "round"


def label_works(app: Sphinx) -> None:
    works = app.env.domaindata["cite"]["bibdata"].data.entries
    for key, (authors, _) in cited_as(works).items():
        works[key].fields["cited_as"] = authors


def setup(app: Sphinx) -> None:
    register_plugin("sphinxcontrib.bibtex.style.referencing", "round", RoundAuthorYear)
    app.connect("config-inited", find_bibliography)
    app.connect("builder-inited", label_works, priority=900)  # once the files have been read
