"""A one-page book, with the real configuration and a copy of the library, built over and over."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
PAGE = """---
jupytext:
  text_representation: {extension: .md, format_name: myst}
kernelspec: {name: python3, display_name: Python 3, language: python}
---
# A page

```{code-cell} ipython3
from catlib.checks import MAX_NUMBERS
```

The limit is {eval}`MAX_NUMBERS`.
"""


def test_a_change_to_the_library_reruns_a_page_and_failures_persist(tmp_path):
    for folder in ["catlib", "book/_ext", "book/_static", "book/bib"]:
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copy(ROOT / "_config.yml", tmp_path)
    (tmp_path / "_toc.yml").write_text("format: jb-book\nroot: book/page\n")
    page, checks = tmp_path / "book/page.md", tmp_path / "catlib/checks.py"

    def build():
        command = [Path(sys.executable).with_name("jupyter-book"), "build", "-W", tmp_path]
        environment = os.environ | {"PYTHONPATH": str(tmp_path)}
        return subprocess.run(command, env=environment, capture_output=True, text=True)

    def fails_twice(cause):
        for _ in range(2):
            log = build()
            assert log.returncode != 0 and cause in log.stdout + log.stderr

    page.write_text(PAGE)
    assert build().returncode == 0
    with checks.open("a") as source:
        source.write("MAX_NUMBERS = 271828\n")
    assert build().returncode == 0
    assert "271828" in (tmp_path / "_build/html/book/page.html").read_text(encoding="utf-8")

    page.write_text(PAGE + "```{code-cell} ipython3\n1 / 0\n```\n")
    fails_twice("ZeroDivisionError")
    page.write_text(PAGE + "And {eval}`no_such_name`.\n")
    fails_twice("no_such_name")
