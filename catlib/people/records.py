"""People's own sequences and answers, in the form that a model can be taken through."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from catlib.checks import Array, check_size
from catlib.simulation.plan import Plan


def trial_logs(probabilities: Array, chosen: Array, lapse: Any) -> Array:
    """The log probability of each answer: 0 if it is not known, and -inf if it is ruled out."""
    by_category = [chosen[..., k] for k in range(chosen.shape[-1])]
    p = sum(probabilities[..., k] * each for k, each in enumerate(by_category))
    lucky = sum(by_category) / len(by_category)  # a guess's chance of that answer
    with np.errstate(divide="ignore"):
        return np.log(np.where(lucky == 1, 1, (1 - lapse) * np.maximum(p, 0) + lapse * lucky))


def records(trials: Any, tasks: Iterable[Any]) -> dict[str, Plan]:
    """A plan for each task, from a table of trials and what `coded` makes of it."""
    found = {}
    for name, design, own in tasks:
        taught = np.array([not stage.is_test for stage in design.stages])[own.stage]
        for n, phase in enumerate(design.phases):
            if phase.order is not None:
                taught[own.stage == n] = phase.feedback[own.place[own.stage == n]]
        lacking = {"stimulus": own.item < 0, "label": taught & (own.label < 0)}
        for column, which in lacking.items():
            if which.any():
                row = trials.iloc[own.rows[which.argmax()]]
                raise ValueError(
                    f"A likelihood needs the {column} of every trial, and it is not known for "
                    f"trial {row['trial']} of {row['participant']!r} on {name}. Give read_trials a "
                    f"{column} column, or leave out the people who lack it."
                )

        lengths, categories = np.bincount(own.person), np.arange(len(design.categories))
        cells = own.person, np.arange(len(taught)) - (lengths.cumsum() - lengths)[own.person]
        shape = len(lengths), lengths.max()
        check_size("The table of people by trials", *shape, len(categories))
        shown, labels = np.full((2, *shape), -1)
        feedback, chosen = np.ones(shape, bool), np.ones((*shape, len(categories)), bool)
        shown[cells], labels[cells], feedback[cells] = own.item, own.label, taught
        # An answer known only to be wrong may have been any category but the right one.
        ruled_out = own.answered[:, None] & (own.label[:, None] == categories)
        response = own.response[:, None]
        chosen[cells] = np.where(response >= 0, response == categories, ~ruled_out)
        found[name] = Plan(shown, labels, feedback, shown[:, :0], chosen)
    return found
