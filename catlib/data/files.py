"""The library's own tables and stored fits, and the door to the authors' files of trials."""

from __future__ import annotations

import json
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from catlib.checks import Array, check_choice

if TYPE_CHECKING:
    import pandas as pd

TABLES = Path(__file__).parent / "tables"
FITS = Path(__file__).parent / "fits"  # only parameters are kept, never scores


def credit(name: str) -> str:
    """Where a table's figures come from, as its opening lines say. Those are marked #."""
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


def stored_fit(name: str) -> dict[str, Any]:
    """The parameters that a long search found, as in ``ALCOVE(**stored_fit("alcove"))``."""
    check_choice("a stored fit", name, sorted(path.stem for path in FITS.glob("*.json")))
    return json.loads((FITS / f"{name}.json").read_text(encoding="utf-8"))


def trials(name: str, folder: str | Path | None = None) -> pd.DataFrame:
    """The authors' own records of an experiment: a row for each trial that someone answered.

    The files belong to the R package sixproblems (github.com/ajwills72/sixproblems, GPL 2 or
    later) and to John Kruschke (github.com/kruschke/johnkruschke). They are downloaded on first
    use, checked against their checksums and cached.

    Parameters
    ----------
    name
        "nosofsky1994", "lewandowsky2011", "rehder2005" or "kurtz2013", on the six types; or
        "kruschke1993_filtration", "kruschke1993_forgetting" or "kruschke1996_shifts".
    folder
        A folder that already holds the files. Nothing is then downloaded or written.

    Returns
    -------
    pandas.DataFrame
        The table that `read_trials` takes: `participant`, `type` ("I" to "VI"), `trial` (from 1
        in each problem), `correct` (1 or 0; NaN for five answers that Rehder and Hoffman's file
        lacks), `phase`, `stimulus` (1 to 8, as in `tasks.shepard`), `response` and `label` ("A"
        or "B"). Then come `person`, the participant as a number, `problem` (1 for a person's
        first), `block` and `error`. A person's rows end where they reached the criterion.

        For "lewandowsky2011" there are also `seconds` taken and `memory`, the person's mean score
        on four tests of working memory. For "rehder2005" there are `seconds`, and `fixations_1` to
        `fixations_3`, the looks at each dimension before the answer.

        Only block means are public for "kurtz2013". It has `person`, `type`, `block` and `error`,
        a proportion, and blocks after the criterion are there as errorless.

        Kruschke's go with the `tasks` of their studies, `kruschke1993` and `kruschke1996`. They
        have `seconds`, and no `problem`. Each trial of the forgetting experiment is there once,
        with the type "old"; ``trials.assign(type="new")`` gives the study's other curve. The
        shifts lack 33 trials whose stimulus is not known, and count them in `skipped`.

    Raises
    ------
    ConnectionError
        If a file is not cached and cannot be downloaded.
    """
    from catlib.data.raw import READERS  # which loads pandas

    check_choice("an experiment with public trials", name, READERS)
    return READERS[name](folder)


def _lines(name: str) -> list[str]:
    return (TABLES / f"{name}.csv").read_text(encoding="utf-8").splitlines()
