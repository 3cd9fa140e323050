"""From a call to its three tables, one step after another."""

from contextlib import suppress

import pandas as pd

from catlib.people.trials import COLUMNS, outcomes
from catlib.reading.call import Call
from catlib.reading.meanings import answered, filled, matching
from catlib.reading.people import count_once
from catlib.reading.rows import Rows
from catlib.reading.screens import find_trials
from catlib.reading.terms import in_task_terms
from catlib.tasks import Task


def read(call: Call) -> tuple[pd.DataFrame, pd.DataFrame, pd.DataFrame]:
    """The trials, who is included, and what was left out."""
    rows = Rows(call)
    find_trials(rows)
    count_once(rows)
    for role in "phase", "stimulus", *rows.cells.filter(["response", "label"]):
        rows.trials[role] = rows[role]
    parts = [in_task_terms(rows, own, call.designs[n]) for n, own in rows.trials.groupby("type")]
    trials = pd.concat(parts).loc[rows.trials.index]
    if "errorless_runs" not in call.options:
        _ask_about_the_criterion(trials, call)
    _note_unanswered(rows)

    table = trials.filter(COLUMNS)
    for name in rows.cells.columns.difference([*COLUMNS, "skipped", "trial_as_read"], sort=False):
        table[rows.spelling.get(name, name)] = _passed_on(rows, name)
    if trials.skipped.any():
        table["skipped"] = trials.skipped
    table = table.join(trials.trial_as_read).infer_objects()
    files = table.loc[table.trial == 1, ["participant", "type"]].join(trials.file)
    included = outcomes(table, call.designs).merge(files)
    left_out = pd.DataFrame(rows.notes, columns=["participant", "type", "file", "reason", "rows"])
    return table.reset_index(drop=True), included, left_out


def _passed_on(rows: Rows, name: str) -> pd.Series:
    """A column that is not ours: as numbers if all are plainly numbers, or else as it came."""
    column = rows.cells[name][rows.trials.index]
    if not pd.api.types.is_string_dtype(column.dtype):
        return column
    text = rows[name]
    if not matching(text, r"^(0\d|\d{16})").any():  # ids, such as 007
        with suppress(ValueError):
            return pd.to_numeric(text.where(filled))
    return column.mask(text == "")


def _ask_about_the_criterion(trials: pd.DataFrame, call: Call) -> None:
    """Ask if nobody met ours, and yet most of those who stopped early did so on a run."""
    bare = [name for name, task in call.tasks.items() if isinstance(task, Task)]
    trials, until = trials[trials.type.isin(bare) & (trials.format == 0)], call.until
    length = trials.trial.where(trials.correct.notna()).groupby(trials.record).max()
    run = length - trials.trial.where(trials.correct == 0, 0).groupby(trials.record).max()
    on_a_run, early = run >= until.length, length < length.max()
    if run.max() < until.trials and length[on_a_run].nunique() > 1 and on_a_run[early].mean() > 0.5:
        runs = int(run[on_a_run].quantile(0.25, interpolation="lower")) // until.length
        choices = {
            f"they were stopped after {runs * until.length}": {"errorless_runs": runs},
            "they left before finishing": {"errorless_runs": until.runs},
        }
        raise ValueError(
            f"Nobody ends with {until.trials} right in a row, but {on_a_run.sum()} of the "
            f"{len(run)} records end with {until.length} or more.{call.offer(choices)}"
        )


def _note_unanswered(rows: Rows) -> None:
    said, correct = answered(rows["response"]), rows.trials.correct
    recorded = said.groupby(rows.trials.sheet).transform("any")
    missed = ~said & (correct.isna() | (recorded & (correct == 0)))
    reason = f"trials with no answer, which keep their places and any score: {missed.sum():,}"
    rows.note(missed, reason)
