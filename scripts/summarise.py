"""Derive the library's group summaries from the authors' trials.

``python -m scripts.summarise`` downloads the trial files, and ``python -m scripts.summarise
FOLDER`` reads them from a folder. No table is replaced until all have been derived.
"""

import argparse
import textwrap
from collections.abc import Iterator, Mapping

import numpy as np
import pandas as pd

from catlib import data, tasks
from catlib.data.archive import COMMIT
from catlib.data.files import TABLES

SOURCES = {
    "nosofsky1994": "Nosofsky, Gluck, Palmeri, McKinley & Glauthier (1994), Memory & Cognition 22, "
    "352-369",
    "lewandowsky2011": "Lewandowsky (2011), Journal of Experimental Psychology: Learning, Memory, "
    "and Cognition 37, 720-738",
    "rehder2005": "Rehder & Hoffman (2005), Cognitive Psychology 51, 1-41",
    "kurtz2013": "Experiment 2 of Kurtz, Levering, Stanton, Romero & Morris (2013), Journal of "
    "Experimental Psychology: Learning, Memory, and Cognition 39, 552-572",
}
PADDED = "Trials after the criterion count as correct."

Summary = tuple[str, pd.DataFrame, str]  # a table's name, its rows, and how they were made


def curves(trials: pd.DataFrame) -> pd.DataFrame:
    """Mean error by type and block, and its standard error across people."""
    each = trials.groupby(["type", "person", "block"]).error.mean().unstack(fill_value=0).stack()
    return each.groupby(["type", "block"]).agg(people="size", error="mean", standard_error="sem")


def by_problem(trials: pd.DataFrame) -> Iterator[tuple[str, pd.DataFrame]]:
    yield "first", trials[trials.problem == 1]
    yield "second", trials[trials.problem == 2]
    yield "both", trials


def totals(trials: pd.DataFrame) -> pd.DataFrame:
    """Each person's errors and trials on each type, and whether the last 32 were errorless."""
    return trials.groupby(["type", "person"]).error.agg(
        errors="sum", trials="size", failed=lambda errors: errors.tail(32).any()
    )


def people(trials: pd.DataFrame) -> pd.DataFrame:
    groups = {problem: totals(rows) for problem, rows in by_problem(trials)}
    return (
        pd.concat(groups, names=["problem"])
        .groupby(["type", "problem"], sort=False)
        .agg(
            people=("errors", "size"),
            mean_errors=("errors", "mean"),
            sd_errors=("errors", "std"),
            mean_trials=("trials", "mean"),
            sd_trials=("trials", "std"),
            non_learners=("failed", "sum"),
        )
    )


def blocks(trials: pd.DataFrame) -> pd.DataFrame:
    groups = {problem: curves(rows) for problem, rows in by_problem(trials)}
    return pd.concat(groups, names=["problem"]).swaplevel(0, 1).drop(columns="people")


def items(trials: pd.DataFrame) -> pd.DataFrame:
    found = {}
    for name in "III", "IV", "V":
        rows, roles = trials[trials.type == name], tasks.shepard(name).roles
        for role in dict.fromkeys(roles):
            stimuli = np.flatnonzero(roles == role) + 1
            errors = rows[rows.stimulus.isin(stimuli)].groupby("block").error.sum()
            shown = 2 * len(stimuli) * rows.person.nunique()
            found[name, role] = errors.reindex(range(1, 26), fill_value=0) / shown
    return pd.concat(found, names=["type", "role", "block"]).to_frame()


def summaries(trials: Mapping[str, pd.DataFrame]) -> Iterator[Summary]:
    for name in "lewandowsky2011", "rehder2005", "kurtz2013":
        yield name, curves(trials[name]), f"Standard errors are across people. {PADDED}"
    ours = trials["nosofsky1994"]
    yield (
        "nosofsky1994_people",
        people(ours),
        "Total errors, and trials up to the end of the criterion run (400 for a non-learner).",
    )
    yield "nosofsky1994_blocks", blocks(ours), f"Standard errors are across people. {PADDED}"
    yield "nosofsky1994_items", items(ours), f"Errors by the role of the stimulus. {PADDED}"


def derive(trials: Mapping[str, pd.DataFrame]) -> dict[str, str]:
    """The text of every table, by name, from the trials of every experiment."""
    texts = {}
    for name, rows, method in summaries(trials):
        credit = (
            f"Data of {SOURCES[name.split('_')[0]]}, summarised from the authors' records in the "
            f"R package sixproblems (Wills et al., commit {COMMIT[:7]}). {method}"
        )
        heading = textwrap.indent(textwrap.fill(credit, 98, break_on_hyphens=False), "# ")
        rows = rows.reset_index().sort_values("type", kind="stable").round(6)
        texts[name] = f"{heading}\n" + rows.to_csv(index=False, lineterminator="\n")
    return texts


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m scripts.summarise", description=__doc__)
    parser.add_argument("folder", nargs="?", help="where the .rda files are; else downloaded")
    folder = parser.parse_args().folder
    try:
        trials = {name: data.trials(name, folder) for name in SOURCES}
    except (OSError, ValueError) as error:
        raise SystemExit(str(error)) from None
    for name, text in derive(trials).items():
        path = TABLES / f"{name}.csv"
        draft = path.with_suffix(".part")
        draft.write_text(text, encoding="utf-8", newline="\n")
        draft.replace(path)
        print(path.name)


if __name__ == "__main__":
    main()
