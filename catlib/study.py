"""An experiment's design and results, in the form that models are scored against."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import numpy as np

from catlib.checks import Array
from catlib.display import Table
from catlib.schedule import Schedule
from catlib.tasks import Task

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class Study(Table):
    """Learning curves, with the tasks and the schedule that produced them.

    Attributes
    ----------
    name
        What plots and tables call the study.
    tasks
        Each task by name, in the order of the rows of `errors`.
    errors
        The proportion of wrong answers: tasks x blocks. NaN marks a block that nobody reached.
    responses
        How many answers each proportion rests on: one number, or tasks x blocks.
    standard_errors
        Of each proportion, across people, where that is known: tasks x blocks.
    schedule
        How the blocks were shuffled.
    credit
        Who collected the data, and how these figures were made from them.
    """

    name: str
    tasks: dict[str, Task]
    errors: Array
    responses: Array | int
    standard_errors: Array | None = None
    schedule: Schedule = field(default_factory=Schedule)
    credit: str = ""

    def __post_init__(self) -> None:
        given: Any = self.errors
        if hasattr(given, "columns") and set(given.index) == set(self.tasks):
            given = given.loc[list(self.tasks)]  # a data frame's rows go by name
        errors = np.array(given, dtype=float)
        if errors.ndim != 2 or len(errors) != len(self.tasks) or errors.size == 0:
            raise ValueError(
                f"errors must have a row for each of the {len(self.tasks)} tasks and a column "
                f"for each block, but its shape is {errors.shape}."
            )
        if ((errors < 0) | (errors > 1)).any() or np.isnan(errors).all(axis=1).any():
            raise ValueError("errors must be proportions, from 0 to 1, with some for every task.")
        object.__setattr__(self, "errors", errors)

    @property
    def curves(self) -> dict[str, Array]:
        """Each task's learning curve, by name."""
        return dict(zip(self.tasks, self.errors, strict=True))

    def to_frame(self) -> pd.DataFrame:
        """The proportion of errors, a row for each block and a column for each task."""
        import pandas as pd

        return pd.DataFrame(self.curves, pd.RangeIndex(1, self.errors.shape[1] + 1, name="block"))

    def _caption(self) -> str:
        return f"{self.name}: proportion of errors. {self.credit}".strip()
