"""How the library's docstrings are read for its reference."""

from sphinx.application import Sphinx


def keep_whole(
    _app: Sphinx, what: str, _name: str, _thing: object, _options: object, lines: list[str]
) -> None:
    """Napoleon takes all before a property's first colon for its type, so give it an empty one."""
    if what == "property" and lines:
        lines[0] = f": {lines[0]}"


def setup(app: Sphinx) -> None:
    app.connect("autodoc-process-docstring", keep_whole, priority=100)
