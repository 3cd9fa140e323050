"""Every file in book/bib is part of the bibliography, and citations use round brackets."""

from dataclasses import dataclass, field
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.config import Config
from sphinxcontrib.bibtex.plugin import register_plugin
from sphinxcontrib.bibtex.style.referencing import BracketStyle
from sphinxcontrib.bibtex.style.referencing.author_year import AuthorYearReferenceStyle


@dataclass
class Round(BracketStyle):
    left: str = "("
    right: str = ")"


@dataclass
class RoundAuthorYear(AuthorYearReferenceStyle):
    bracket_textual: BracketStyle = field(default_factory=Round)
    bracket_parenthetical: BracketStyle = field(
        default_factory=lambda: Round(sep="; ", sep2="; ", last_sep="; ")
    )


def find_bibliography(app: Sphinx, config: Config) -> None:
    config.bibtex_bibfiles = sorted(map(str, Path(app.srcdir).glob("book/bib/*.bib")))
    config.bibtex_reference_style = "round"


def setup(app: Sphinx) -> None:
    register_plugin("sphinxcontrib.bibtex.style.referencing", "round", RoundAuthorYear)
    app.connect("config-inited", find_bibliography)
