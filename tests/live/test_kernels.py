from pathlib import Path
from types import SimpleNamespace

from catlib_book.site.kernels import depend_on_code


def test_a_page_is_run_again_when_any_code_behind_its_outputs_changes():
    page, noted = Path(__file__).parents[1] / "book/sample.md", []
    env = SimpleNamespace(docname="", doc2path=lambda _: page, note_dependency=noted.append)
    depend_on_code(SimpleNamespace(env=env), None)
    names = {Path(path).name for path in noted}
    assert {"alcove.py", "alcove.json", "displays.py", "stills.py", "tracker.py"} <= names
