"""Pages that hold everything they need, made from the files in the folder `web`."""

import json
from collections.abc import Iterable
from html import escape
from pathlib import Path
from string import Template
from typing import Any

FOLDER = Path(__file__).parent / "web"


def source(name: str) -> str:
    """One of the files."""
    return (FOLDER / name).read_text(encoding="utf-8")


def script(names: Iterable[str], **constants: Any) -> str:
    """These scripts as one, below the values that they need."""
    lines = [
        # Without "<", no label can end the script's element.
        f"const {name} = {json.dumps(value, separators=(',', ':'))};".replace("<", r"\u003c")
        for name, value in constants.items()
    ]
    return "\n".join(['"use strict";', *lines, *(source(f"{name}.js") for name in names)])


def document(title: str, body: str, scripts: Iterable[str], **constants: Any) -> str:
    """A whole page, from the file that holds its body."""
    return Template(source("page.html")).substitute(
        title=title,
        style=source("page.css"),
        body=source(body),
        script=script(scripts, **constants),
    )


def frame(title: str, page: str) -> str:
    """A page as a cell's output."""
    return (
        f'<iframe class="catlib-experiment" title="{title}" '
        'style="display: block; width: 100%; height: 36rem; border: 0" '
        f'srcdoc="{escape(page)}"></iframe>'
    )
