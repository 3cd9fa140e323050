"""The small tables that come with the library. Each opens with its credit, in lines marked #."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from catlib.checks import Array, check_choice

if TYPE_CHECKING:
    import pandas as pd

TABLES = Path(__file__).parent / "tables"


def credit(name: str) -> str:
    """Where a table's figures come from."""
    return " ".join(line[1:].strip() for line in _lines(name) if line.startswith("#"))


def read_columns(name: str) -> Array:
    """A table whose columns can be taken by name, without loading pandas."""
    rows = [line for line in _lines(name) if not line.startswith("#")]
    return np.genfromtxt(rows, delimiter=",", names=True, dtype=None, encoding="utf-8")


def table(name: str) -> pd.DataFrame:
    """One of the library's tables of published figures and group summaries, as a data frame.

    Its source and method are in ``attrs["credit"]``. An unknown name lists those there are.
    """
    import pandas as pd

    check_choice("one of the tables", name, sorted(path.stem for path in TABLES.glob("*.csv")))
    frame = pd.read_csv(TABLES / f"{name}.csv", comment="#")
    frame.attrs["credit"] = credit(name)
    return frame


def _lines(name: str) -> list[str]:
    return (TABLES / f"{name}.csv").read_text(encoding="utf-8").splitlines()
