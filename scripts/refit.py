"""Run the long searches and store their parameters: ``python -m scripts.refit [NAME ...]``.

Each module of `scripts.searches` has a dictionary SEARCHES, from a fit's name to a function that
returns the best model. Each result is saved whole as soon as it is found, so stopping loses none.
"""

import dataclasses
import json
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from catlib.checks import check_choice
from catlib.data.files import FITS
from catlib.parameters import describe
from scripts import gather, searches


def all_searches() -> dict[str, Callable[[], Any]]:
    return gather(searches, "SEARCHES")


def store(model: Any, path: Path) -> None:
    draft = path.with_suffix(".part")
    draft.write_text(json.dumps(dataclasses.asdict(model), indent=2) + "\n", encoding="utf-8")
    draft.replace(path)


def main(names: list[str]) -> None:
    known = all_searches()
    for name in names:
        check_choice("a search", name, known)
    for name in names or known:
        began = time.perf_counter()
        model = known[name]()
        store(model, FITS / f"{name}.json")
        print(f"{name}: {describe(model)} in {time.perf_counter() - began:.0f} s", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
