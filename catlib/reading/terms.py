"""What each person saw and answered, in the terms of their task."""

import re

import numpy as np
import pandas as pd

from catlib.reading.agreement import ANSWERS, fit_to_task
from catlib.reading.meanings import answered, each, filled, listed, one_of, whole_number
from catlib.reading.rows import Rows
from catlib.tasks import CUBE
from catlib.tasks.design import Design


def in_task_terms(rows: Rows, trials: pd.DataFrame, design: Design) -> pd.DataFrame:
    """Read one task's phases, stimuli, responses and labels, which `trials` has as text.

    A response or label that is none of the task's stays text, for `fit_to_task`.
    """
    trials["phase"] = _phases(rows, trials.phase, design)
    trials["stimulus"] = _stimuli(rows, trials, design)
    shown = trials.stimulus.notna() | any(phase.order is not None for phase in design.phases)
    for role, text in trials.filter(ANSWERS).items():
        values = each(text, one_of, design.categories.tolist())
        # Key presses, say, can be set aside only if there are no stimuli for them to contradict.
        strange = _not_set_aside(rows, role, values.isna() & answered(text), values.notna() | shown)
        trials[role] = values.mask(strange, text)
    if "response" in trials:
        _place_unscored(rows, trials, design)
    if trials.skipped.any():
        _keep_within_phases(trials, design)
    fit_to_task(rows, trials, design)
    return trials


def _not_set_aside(rows: Rows, role: str, unclear: pd.Series, clear: pd.Series) -> pd.Series:
    """A column with no clear cell in a whole file is another program's, unless we were told."""
    ours = clear.groupby(rows.trials.sheet).transform("any") | (role in rows.call.columns)
    rows.set_aside(role, unclear & ~ours, f"{role} is not in the task's terms")
    return unclear & ours


def _phases(rows: Rows, text: pd.Series, design: Design) -> pd.Series:
    names = dict(enumerate(design.names, 1)) | {name: name for name in design.names}
    phases = each(text, lambda cell: names.get(one_of(cell, names)))
    unclear = phases.isna() & filled(text)
    if text.nunique() == 1 and not re.search("(?i)test|transfer|prac", text.iloc[0]):
        unclear = _not_set_aside(rows, "phase", unclear, ~unclear)  # one name divides nothing
    if unclear.any():
        every, ignored = rows["phase"], {"columns": {"phase": None}}
        choices = {"such rows do not count": rows.keeping(every[~every.isin(text[unclear])])}
        if unclear.all():
            choices = {
                f"only {name!r} counts": ignored | rows.keeping(text[text == name])
                for name in text.unique()[:5]
            }
        choices["every row counts"] = ignored | rows.keeping(every)
        why = (
            f"The files have {listed(text.unique())}, but the task has only {listed(design.names)}."
        )
        rows.refuse(unclear, ["phase"], why, choices)
    return phases


def _stimuli(rows: Rows, trials: pd.DataFrame, design: Design) -> pd.Series:
    numbers = each(trials.stimulus, whole_number).astype(float)
    # Format 1 numbers the corners of the cube, of which a task may teach only some.
    taught = design.phases[0].stimuli.tolist()
    corners = {n: taught.index(c) + 1 for n, c in enumerate(CUBE.tolist(), 1) if c in taught}
    on_cube = (trials.format == 1) & ~trials.labelled & trials.correct.notna()
    numbers = numbers.mask(on_cube, numbers.map(corners))

    most = np.diff(design.offsets).max()
    clear = numbers.between(1, most)
    unclear = _not_set_aside(rows, "stimulus", ~clear & filled(trials.stimulus), clear)
    why = f"It must be a row of the task's stimuli, from 1 to {most}."
    choices = {"that column means something else": {"columns": {"stimulus": None}}}
    rows.refuse(unclear, ["stimulus"], why, choices)
    return numbers.where(clear)


def _place_unscored(rows: Rows, trials: pd.DataFrame, design: Design) -> None:
    """A response that was not scored is part of a test, or else it came too late to count."""
    unscored = trials.correct.isna() & trials.response.notna()
    if design.phases[-1].open_ended:  # so no count of trials could say where its test begins
        unplaced = unscored & trials.phase.isna()
        scored_later = trials.correct.groupby(trials.record).bfill().notna()
        trials.loc[unplaced, "phase"] = design.names[-1]
        trials.loc[unplaced & scored_later, "phase"] = design.names[0]
    taught = [n for n, s in zip(design.names, design.stages, strict=True) if s.feedback.all()]
    late = unscored & (trials.phase.isin(taught) | (taught == design.names))
    rows.set_aside("response", late, "responses that were not scored do not count")
    trials.loc[late, "response"] = None


def _keep_within_phases(trials: pd.DataFrame, design: Design) -> None:
    """Of the trials missing before a phase's first row, those it has no room for came earlier."""
    lengths = trials.phase.map(dict(zip(design.names, np.diff(design.starts), strict=True)))
    taken = (1 + trials.skipped).groupby([trials.record, trials.phase]).transform("sum")
    over = (taken - lengths).where(~trials.duplicated(["record", "phase"])).fillna(0)
    trials["skipped"] -= over.clip(0, trials.skipped).astype(int)
