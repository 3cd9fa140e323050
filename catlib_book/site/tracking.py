"""As a page runs, note the variables that each cell and each quoted number reads and writes."""

import ast
import json
from typing import Any

from docutils import nodes
from myst_nb.ext.eval import EvalRoleAny, retrieve_eval_data
from myst_nb.sphinx_ import SphinxNbRenderer
from sphinx.application import Sphinx

TRACKER = "catlib_book.live.tracker"
render_cell = SphinxNbRenderer.render_nb_cell_code


def ask_kernel(document: nodes.document, module: str, call: str) -> Any:
    """What a call into a module returns in the page's kernel, whose variables it leaves alone."""
    code = f"__import__('json').dumps(__import__({module!r}, fromlist=['_']).{call})"
    return json.loads(ast.literal_eval(retrieve_eval_data(document, code)[-1].data["text/plain"]))


def render_and_track(renderer: Any, token: Any) -> None:
    render_cell(renderer, token)
    code = token.content.strip()
    names = ask_kernel(renderer.document, TRACKER, f"tracker.after({code!r}, globals())")
    renderer.current_node[-1]["live"] = {"kind": "cell", "code": code, **names}


class TrackedEval(EvalRoleAny):
    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        shown, messages = super().run()
        if messages:
            return shown, messages
        reads = ask_kernel(self.document, TRACKER, f"tracker.reads({self.text!r})")
        live = {"kind": "number", "code": self.text, "reads": reads, "writes": []}
        return [nodes.inline("", "", *shown, classes=["live-number"], live=live)], []


def track(app: Sphinx) -> None:
    if app.builder.format == "html":
        SphinxNbRenderer.render_nb_cell_code = render_and_track
        app.add_role("eval", TrackedEval(), override=True)


def setup(app: Sphinx) -> None:
    app.connect("builder-inited", track)
