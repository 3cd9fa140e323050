"""Running a model through a task."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from catlib.batch import Batch
from catlib.checks import Array
from catlib.display import Table
from catlib.parameters import describe
from catlib.schedule import Schedule
from catlib.tasks.task import Task, check_task

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, repr=False, eq=False)
class Run(Table):
    """What some simulated learners did.

    Attributes
    ----------
    order
        The index of the stimulus shown: learners x trials.
    probabilities
        Of each response, before feedback: learners x trials x categories.
    transfer
        The same for the transfer items, after training: learners x items x categories.
    history
        For each name recorded, that part of the state: learners x (trials + 1) x its own shape.
        Entry t is the state after t trials, so entry 0 is the start.
    """

    model: Any
    task: Task
    schedule: Schedule
    order: Array
    probabilities: Array
    transfer: Array
    history: dict[str, Array]

    @property
    def errors(self) -> Array:
        """The probability of a wrong answer: learners x trials."""
        return error_probability(self.probabilities, self.task.targets[self.order])

    @property
    def curves(self) -> Array:
        """Each learner's mean error by block. The last block may be incomplete."""
        return by_block(self.errors, self.schedule.repeats * len(self.task.stimuli))

    @property
    def curve(self) -> Array:
        """The learning curve: mean error by block, over all the learners."""
        return self.curves.mean(axis=0)

    def to_frame(self) -> pd.DataFrame:
        """The learning curve, a row for each block."""
        import pandas as pd

        curve = self.curve
        return pd.DataFrame({"error": curve}, pd.RangeIndex(1, len(curve) + 1, name="block"))

    def _caption(self) -> str:
        return f"{describe(self.model)}; learners: {len(self.order)}"


def simulate(
    model: Any,
    task: Task,
    *,
    learners: int | None = None,
    blocks: int | None = None,
    seed: int = 0,
    schedule: Schedule | None = None,
    order: ArrayLike | None = None,
    record: str | Sequence[str] = (),
) -> Run:
    """Train fresh learners on a task: on each trial they predict, and then learn the label.

    Parameters
    ----------
    model
        Such as ``ALCOVE()``, or any object with `start`, `predict` and `learn` methods.
    task
        What they learn.
    learners, blocks
        How many of each; 100 and 16 unless given.
    seed
        Fixes the sequences and anything random in the model.
    schedule
        How blocks are shuffled; as in the 1994 experiment unless given.
    order
        Your own sequences, in place of `learners` and `blocks`: learners x trials of indices
        into ``task.stimuli``, counting from 0. A flat list is one learner.
    record
        The parts of the model's state to keep after every trial, such as "attention".

    Raises
    ------
    DivergenceError
        If learning runs away.
    """
    check_task(task)
    schedule = schedule or Schedule()
    if not isinstance(schedule, Schedule):
        raise TypeError(f"schedule must be a Schedule, not {schedule!r}. Or pass your own order.")
    if order is None:
        learners, blocks = 100 if learners is None else learners, 16 if blocks is None else blocks
        shown = schedule.order(len(task.stimuli), learners=learners, blocks=blocks, seed=seed)
    elif learners is None and blocks is None:
        shown = _checked_order(order, len(task.stimuli))
    else:
        raise ValueError("order already says how many learners and blocks there are; drop those.")
    batch = Batch(model, task, len(shown), seed)
    names = np.ravel(record or []).tolist()
    probabilities, history = batch.train(shown, task.targets[shown], names)
    return Run(model, task, schedule, shown, probabilities, batch.test(task.transfer), history)


def error_probability(probabilities: Array, targets: Array) -> Array:
    """One minus the probability given to the right category: learners x trials."""
    return 1 - np.take_along_axis(probabilities, targets[..., None], axis=-1)[..., 0]


def by_block(errors: Array, size: int) -> Array:
    """Average the last axis, trials, in blocks of `size`."""
    trials = errors.shape[-1]
    starts = np.arange(0, trials, size)
    return np.add.reduceat(errors, starts, axis=-1) / np.diff(starts, append=trials)


def _checked_order(order: ArrayLike, stimuli: int) -> Array:
    try:
        shown = np.array(order, ndmin=2)
    except ValueError:
        raise ValueError("order must give every learner the same number of trials.") from None
    if shown.ndim != 2 or shown.size == 0 or shown.dtype.kind not in "iu":
        raise ValueError(
            "order must be whole numbers, a row of trials for each learner, "
            f"but it has shape {shown.shape} and type {shown.dtype}."
        )
    outside = shown[(shown < 0) | (shown >= stimuli)]
    if outside.size:
        raise ValueError(
            f"order holds {outside[0]}, outside the task: its {stimuli} stimuli have "
            f"the indices 0 to {stimuli - 1}."
        )
    return shown
