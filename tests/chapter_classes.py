"""The models that chapters define in their own cells, so that claims are tested on that code."""

import re
from pathlib import Path

import numpy as np

from catlib import models

BOOK = Path(__file__).parents[1] / "book"


def chapter_class(page, name, **names):
    """The class of this name on a page. `names` are any of the page's variables that it reads."""
    text = (BOOK / f"{page}.md").read_text(encoding="utf-8")
    source = re.search(rf"(?m)^class {name}\(.*\n(?:(?: .*)?\n)+", text)[0]
    namespace = {"np": np, **vars(models), **names}
    exec(source, namespace)
    return namespace[name]
