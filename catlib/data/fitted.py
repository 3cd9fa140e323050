"""The results of searches too long to run on a page. Only parameters are kept, never scores."""

import json
from pathlib import Path
from typing import Any

from catlib.checks import check_choice

FITS = Path(__file__).parent / "fits"


def stored_fit(name: str) -> dict[str, Any]:
    """The parameters that ``make refit`` found, as in ``ALCOVE(**stored_fit("alcove"))``."""
    check_choice("a stored fit", name, sorted(path.stem for path in FITS.glob("*.json")))
    return json.loads((FITS / f"{name}.json").read_text(encoding="utf-8"))
