"""Training each learner until it has mastered a task, as Pazzani and Dyer (1987) did."""

from __future__ import annotations

from dataclasses import dataclass
from numbers import Real
from typing import TYPE_CHECKING, Any

import numpy as np

from catlib.batch import Batch
from catlib.checks import Array, check_count, check_size
from catlib.display import Table, progress_bar
from catlib.parameters import describe
from catlib.schedule import Schedule
from catlib.tasks.task import Task, check_task

if TYPE_CHECKING:
    import pandas as pd

DECKS = Schedule(repeats=1)


@dataclass(frozen=True, repr=False, eq=False)
class Training(Table):
    """How long each learner took to reach a criterion.

    Attributes
    ----------
    decks
        How many passes through the stimuli each needed. A failure counts as `limit`.
    solved
        Whether each reached the criterion.
    last_error
        The last card, counting from 1, on which each gave the right answer no more than an even
        chance; 0 if there was none. This is the measure to set beside people's.
    transfer
        The probabilities for the transfer items when each stopped: learners x items x categories.
    """

    model: Any
    task: Task
    limit: int
    decks: Array
    solved: Array
    last_error: Array
    transfer: Array

    def to_frame(self) -> pd.DataFrame:
        """A summary of the decks and of the last errors, failures included."""
        import pandas as pd

        each = pd.DataFrame({"decks": self.decks, "card of last error": self.last_error})
        return each.agg(["mean", "std", "min", "median", "max"]).T

    def _caption(self) -> str:
        failed = len(self.solved) - self.solved.sum()
        failures = f"{failed} failed, and count as {self.limit} decks" if failed else "none failed"
        return f"{describe(self.model)}; learners: {len(self.solved)}; {failures}."


def train_to_criterion(
    model: Any,
    task: Task,
    *,
    learners: int = 100,
    criterion: float = 0.85,
    limit: int = 5000,
    seed: int = 0,
    progress: bool = True,
) -> Training:
    """Deal shuffled decks of a task's stimuli to fresh learners, until each has learned them.

    After every deck each learner is tested, without feedback. Those that pass are dropped from
    the batch, if the model is of one learner or has a method ``keep(state, learners)`` that
    returns the state of the learners at those indices. Otherwise they idle along with the rest.

    Parameters
    ----------
    model
        Such as ``Backprop()``, or any object with `start`, `predict` and `learn` methods.
    task
        What they learn.
    learners
        How many. Asking for more leaves the earlier ones as they were.
    criterion
        To pass, a learner gives every stimulus its right label with a probability above this.
    limit
        The number of decks after which a learner has failed.
    seed
        Fixes the shuffles and anything random in the model.
    progress
        Show a progress bar.
    """
    check_task(task)
    if not isinstance(criterion, Real) or not 0.5 <= float(criterion) < 1:
        raise ValueError(f"criterion must be at least 0.5 and below 1, not {criterion!r}.")
    check_count("learners", learners)
    check_count("limit", limit)
    cards, items = len(task.stimuli), np.vstack([task.stimuli, task.transfer])
    check_size("A test of every learner", learners, len(items), task.n_categories)

    batch = Batch(model, task, learners, seed)
    decks, last_error = np.full(learners, limit), np.zeros(learners, dtype=int)
    solved = np.zeros(learners, dtype=bool)
    transfer = np.empty((learners, len(task.transfer), task.n_categories))
    present = np.arange(learners)  # who is still in the batch
    with progress_bar(progress, total=learners, desc=type(model).__name__, unit="learner") as bar:
        for deck in range(1, limit + 1):
            order = DECKS.block(deck, cards, present[-1] + 1, seed)[present]
            targets = task.targets[order]
            before_feedback, _ = batch.train(order, targets)
            answers = batch.test(items)

            learning = ~solved[present]
            right = before_feedback[np.arange(len(present))[:, None], np.arange(cards), targets]
            last = ((right <= 0.5) * np.arange(1, cards + 1)).max(axis=1) * learning
            last_error[present[last > 0]] = (deck - 1) * cards + last[last > 0]
            transfer[present[learning]] = answers[learning, cards:]

            passed = learning & (answers[:, np.arange(cards), task.targets] > criterion).all(axis=1)
            solved[present[passed]], decks[present[passed]] = True, deck
            bar.update(int(passed.sum()))
            if solved.all():
                break
            if passed.any() and batch.keep(np.flatnonzero(~passed)):
                present = present[~passed]
    return Training(model, task, limit, decks, solved, last_error, transfer)
