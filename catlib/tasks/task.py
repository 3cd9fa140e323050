"""A category-learning task."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from catlib.checks import Array
from catlib.display import Table

if TYPE_CHECKING:
    import pandas as pd


class Task(Table):
    """Stimuli, and the category label that a learner is told for each.

    Parameters
    ----------
    stimuli
        Numbers, a row for each stimulus and a column for each dimension. A row may be
        repeated, with the same label or another, to show it more often.
    labels
        A number or a word for each stimulus; at least two must differ.
    transfer
        Test items, which are shown after training and without feedback.
    name
        What plots and tables call the task.
    roles
        A word for the part that each stimulus plays, such as "exception".

    Attributes
    ----------
    categories
        The distinct labels, sorted. Results list the categories in this order.
    targets
        Each stimulus's label as an index into `categories`.
    values
        For each dimension, the values found among the stimuli and transfer items.
    n_categories, n_dimensions
        How many there are of each.
    """

    def __init__(
        self,
        stimuli: ArrayLike,
        labels: ArrayLike,
        transfer: ArrayLike | None = None,
        *,
        name: str = "",
        roles: Sequence[str] | None = None,
    ) -> None:
        self.name = name
        self.stimuli = _features("stimuli", stimuli)
        n, self.n_dimensions = self.stimuli.shape
        if hasattr(stimuli, "columns") and hasattr(transfer, "columns"):
            transfer = _in_order(transfer, list(stimuli.columns))
        self.transfer = self.stimuli[:0] if transfer is None else _features("transfer", transfer)
        if self.transfer.shape[1] != self.n_dimensions:
            raise ValueError(
                f"The transfer items have {self.transfer.shape[1]} dimensions, "
                f"but the stimuli have {self.n_dimensions}."
            )
        self.labels = _one_each("labels", labels, n)
        self.roles = None if roles is None else _one_each("roles", roles, n)
        self.categories, self.targets = np.unique(self.labels, return_inverse=True)
        self.targets.flags.writeable = False
        self.n_categories = len(self.categories)
        if self.n_categories < 2:
            raise ValueError(
                f"A task needs at least two categories, but every label is {self.labels[0]}."
            )
        self.values = [np.unique(column) for column in np.vstack([self.stimuli, self.transfer]).T]

    def to_frame(self) -> pd.DataFrame:
        """A row for each stimulus, numbered from 1, with its features and its label."""
        import pandas as pd

        columns = [f"dimension {m + 1}" for m in range(self.n_dimensions)]
        index = pd.RangeIndex(1, len(self.stimuli) + 1, name="stimulus")
        frame = pd.DataFrame(self.stimuli, index, columns).convert_dtypes()
        frame["label"] = self.labels
        return frame if self.roles is None else frame.assign(role=self.roles)

    def _caption(self) -> str:
        return f"Task {self.name}".strip()


def check_task(task: object) -> None:
    """Refuse anything but a `Task`."""
    if not isinstance(task, Task):
        raise TypeError(f"task must be a Task, such as tasks.shepard('II'), not {task!r}.")


def _in_order(transfer: Any, names: list[str]) -> ArrayLike:
    """A data frame of transfer items, with its columns matched by name to the stimuli's."""
    if set(transfer.columns) != set(names):
        raise ValueError(f"transfer has the columns {list(transfer.columns)}, not {names}.")
    return transfer[names]


def _features(what: str, rows: ArrayLike) -> Array:
    """A read-only table of finite numbers, or an error that says what is wrong with `rows`."""
    try:
        table = np.array(rows, dtype=float)
    except (TypeError, ValueError) as error:
        raise ValueError(
            f"{what} must be rows of numbers, all of one length, with no value missing. "
            f"Code words such as 'black' and 'white' as 0 and 1. ({error})"
        ) from None
    if table.ndim != 2 or table.size == 0:
        raise ValueError(
            f"{what} must have a row for each item and a column for each dimension, "
            f"like [[0, 0], [0, 1]], but its shape is {table.shape}."
        )
    if not np.isfinite(table).all():
        row, column = np.argwhere(~np.isfinite(table))[0]
        raise ValueError(f"{what}[{row}][{column}] is a missing or infinite feature value.")
    table.flags.writeable = False
    return table


def _one_each(what: str, entries: ArrayLike, n: int) -> Array:
    """A read-only list of `n` words or numbers, or an error that says what is wrong."""
    given = np.array(entries, dtype=object)
    if given.shape != (n,):
        found = f"its length is {len(given)}" if given.ndim == 1 else f"its shape is {given.shape}"
        raise ValueError(f"{what} must be a list with one entry for each of {n} stimuli: {found}.")
    for i, entry in enumerate(given):
        if not isinstance(entry, str | int | float | np.number | np.bool_) or entry != entry:
            raise ValueError(f"{what}[{i}] is missing, or is not a word or a number: {entry!r}.")
    array = np.array(given.tolist())
    array.flags.writeable = False
    return array
