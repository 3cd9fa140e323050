"""How far a model's learning curves lie from people's."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from catlib.batch import Batch
from catlib.checks import Array, check_size
from catlib.display import Table
from catlib.parameters import describe
from catlib.simulation import by_block, error_probability
from catlib.study import Study

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, repr=False, eq=False)
class Score(Table):
    """A model's predictions for a study, and the measures of how well they fit.

    Attributes
    ----------
    model, study
        What was compared with what.
    predicted
        The model's mean error, tasks x blocks, to set beside ``study.errors``.
    """

    model: Any
    study: Study
    predicted: Array

    @property
    def curves(self) -> dict[str, Array]:
        """Each task's predicted learning curve, by name."""
        return dict(zip(self.study.tasks, self.predicted, strict=True))

    @property
    def deviations(self) -> Array:
        """Model minus people: tasks x blocks, NaN where the study has no data."""
        return self.predicted - self.study.errors

    @property
    def ssd(self) -> float:
        """The sum of squared deviations."""
        return float(np.nansum(self.deviations**2))

    @property
    def rmsd(self) -> float:
        """The root of the mean squared deviation: a typical miss, as a proportion of errors."""
        return float(np.sqrt(np.nanmean(self.deviations**2)))

    @property
    def variance_explained(self) -> float:
        """1 for a perfect fit, 0 for no better than one flat line; NaN if the data are flat."""
        total = np.nansum((self.study.errors - np.nanmean(self.study.errors)) ** 2)
        return float(1 - self.ssd / total) if total else float("nan")

    @property
    def weights(self) -> Array:
        """One over each cell's binomial variance, p (1 - p) / n. This definition is our own.

        Half an error and half a correct answer are added to every cell before p is taken,
        so that a cell with no errors has a finite weight.
        """
        n = self.study.responses
        p = (self.study.errors * n + 0.5) / (n + 1)
        return n / (p * (1 - p))

    @property
    def wssd(self) -> float:
        """The sum of squared deviations, each multiplied by its cell's weight."""
        return float(np.nansum(self.weights * self.deviations**2))

    @property
    def by_type(self) -> dict[str, float]:
        """Each task's share of the SSD, by name."""
        shares = np.nansum(self.deviations**2, axis=1).tolist()
        return dict(zip(self.study.tasks, shares, strict=True))

    def to_frame(self) -> pd.DataFrame:
        """Mean errors and the SSD, a row for each task."""
        import pandas as pd

        observed = ~np.isnan(self.study.errors)
        columns = {
            "people's error": self.study.errors.mean(axis=1, where=observed),
            "model's error": self.predicted.mean(axis=1, where=observed),
            "SSD": list(self.by_type.values()),
        }
        return pd.DataFrame(columns, pd.Index(list(self.study.tasks), name="type"))

    def _caption(self) -> str:
        return (
            f"{describe(self.model)} against {self.study.name}: SSD {self.ssd:.3f}, "
            f"RMSD {self.rmsd:.3f}, {self.variance_explained:.1%} of the variance explained."
        )


def score(model: Any, study: Study, *, learners: int = 100, seed: int = 0) -> Score:
    """Run a model through a study's tasks and compare its learning curves with people's.

    Parameters
    ----------
    model
        Such as ``ALCOVE()``.
    study
        Such as ``data.nosofsky1994()``.
    learners
        How many simulated learners are averaged for each task.
    seed
        Fixes their sequences, which are those that `simulate` uses with the same seed.
    """
    check_study(study)
    tasks, blocks = list(study.tasks.values()), study.errors.shape[1]
    alike = defaultdict(list)  # tasks that differ only in their labels run as one batch
    for row, task in enumerate(tasks):
        looks = task.stimuli.shape, task.stimuli.tobytes(), task.transfer.tobytes()
        alike[looks, task.n_categories].append(row)

    predicted = np.empty(study.errors.shape)
    for rows in alike.values():
        task = tasks[rows[0]]
        order = study.schedule.order(len(task.stimuli), learners=learners, blocks=blocks, seed=seed)
        check_size("The predictions", len(rows), order.size, task.n_categories)
        targets = np.vstack([tasks[row].targets[order] for row in rows])
        batch = Batch(model, task, len(targets), seed)
        probabilities, _ = batch.train(np.vstack([order] * len(rows)), targets)
        errors = error_probability(probabilities, targets).reshape(len(rows), learners, -1)
        predicted[rows] = by_block(errors.mean(axis=1), order.shape[1] // blocks)
    return Score(model, study, predicted)


def check_study(study: object) -> None:
    """Refuse anything but a `Study`."""
    if not isinstance(study, Study):
        raise TypeError(
            f"study must be a Study, such as data.nosofsky1994(), not a {type(study).__name__}."
        )
