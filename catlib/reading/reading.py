"""A class's own data, as a study."""

from __future__ import annotations

import sys
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from catlib.people.study import Study
from catlib.tasks import Task
from catlib.tasks.design import Design

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class ClassStudy(Study):
    """A `Study` that also says whose answers it rests on.

    Attributes
    ----------
    included
        A row for each person and problem: their trials and errors, the file, and whether they
        finished: ``criterion`` is true if they met it, or took the last trial of a phase with none.
    left_out
        Each file, attempt or kind of row that was not counted as it stood, and why. Its ``rows``
        are those that were dropped, so they and `trials` add up to all that were read.
    trials
        The table of trials, numbered from 1, with every other column that came in. `read_trials`
        takes any of its rows back, and counts them once beside the files that they came from.
    """

    included: pd.DataFrame
    left_out: pd.DataFrame


def read_trials(
    source: Any,
    *,
    tasks: Mapping[str, Task | Design] | None = None,
    columns: Mapping[str, str | None] | None = None,
    keep: Mapping[str, Any] | None = None,
    counterbalanced: bool = False,
    blocks: int | None = None,
    errorless_runs: int | None = None,
) -> ClassStudy:
    """Read people's trials into a study that `score`, `fit` and the plots accept.

    A trial handed in twice counts once, and of several attempts at a problem in the book's
    experiment only the first does.

    Parameters
    ----------
    source
        A text or .xlsx file, a folder or .zip of them, a data frame, or a list of these; a million
        rows at most. Each needs four columns: ``participant``; ``type``, which names the task;
        ``trial``, which gives the order; and ``correct``, which is 1, 0 or blank. A likelihood
        needs ``stimulus`` too: the row of the task's stimuli, from 1. There may also be a
        ``response`` and a ``label``, which are labels of the task, and a ``phase``.
    tasks
        The task or design that each value of ``type`` stands for, as in ``{"mine": task}``; unless
        given, Types I to VI and the book's concepts. With only one, the files need no ``type``.
    columns
        Your names for any of these, as in ``{"participant": "subject_id"}``. ``{"stimulus": None}``
        says that your column of that name means something else, and ``{"trial": None}`` that the
        rows are in order.
    keep
        Which rows are trials, by the files' own columns: ``{"task": "choice", "block": [1, 2]}``.
    counterbalanced
        Whether to recode each person's labels or keys, and the dimensions of a task on the eight
        corners of the cube, so that they fit the task.
    blocks
        How many blocks the curves have; unless given, all of a design's, and as many of a task's
        as anyone reached. A task's block is two trials for each stimulus.
    errorless_runs
        The criterion at which people were stopped on a task, in errorless runs of eight trials;
        four unless given. A design has its own.

    Returns
    -------
    ClassStudy
        Its tasks are those that anyone did, in the order of `tasks`.

    Raises
    ------
    ValueError
        For a damaged file, or trials that contradict their task, with the file and the row. Where
        a file could mean two things, it gives the call that chooses each.
    """
    given = dict(locals())
    from catlib.reading.call import Call
    from catlib.reading.steps import read

    caller = sys._getframe(1)
    call = Call({**caller.f_globals, **caller.f_locals}, **given)
    table, included, left_out = read(call)
    return ClassStudy.from_trials(
        table,
        call.tasks,
        blocks=blocks,
        until=call.until,
        name="The class",
        credit=f"People: {included.participant.nunique()}. Problems: {len(included)}. "
        f"Finished: {included.criterion.sum()} (see .included). "
        f"Left out: {len(left_out)} (see .left_out).",
        included=included,
        left_out=left_out,
    )
