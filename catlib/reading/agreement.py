"""Whether trials can be from the task that they name, as they stand or once recoded."""

from contextlib import suppress
from itertools import permutations, product

import numpy as np
import pandas as pd

from catlib.people.trials import complete, contradictions
from catlib.reading.meanings import listed
from catlib.reading.rows import Rows
from catlib.tasks import CUBE
from catlib.tasks.design import Design

ANSWERS = ["response", "label"]


def fit_to_task(rows: Rows, trials: pd.DataFrame, design: Design) -> None:
    """Refuse one task's trials if some cannot be its own; or recode them, if that was asked for."""
    given = trials.filter(["stimulus", *ANSWERS]).dropna(axis=1, how="all").columns
    if given.empty:
        return
    wrong = _odd(trials, design)
    odd = wrong.groupby(trials.record).transform("any")
    for _, own in trials[odd].groupby("record"):
        others = [name for name, other in rows.call.designs.items() if _fits(own, other)]
        recoded = None if others else _recoded(own, design)
        if recoded is not None and "counterbalanced" in rows.call.options:
            trials.loc[own.index, given] = recoded[given]
            continue
        marked = wrong[own.index]
        strange = _strange(own, design).loc[marked.idxmax()]
        blamed = strange.index[strange] if strange.any() else given
        why = (
            f"Like {marked.sum()} of this person's {len(own)} trials, that cannot be from "
            f"{own.type.iloc[0]}, whose labels are {listed(design.categories)}. "
            f"{f'They do fit {listed(others)}. ' if others else ''}Check that `correct` is 1 for "
            "a right answer and not for an error, and that tasks= gives the task that was run."
        )
        recode = {"labels, keys or dimensions were assigned otherwise": {"counterbalanced": True}}
        ignore = {"those columns mean something else": {"columns": dict.fromkeys(blamed)}}
        rows.refuse(
            marked, [*blamed, "correct"], why, ignore if recoded is None else recode | ignore
        )
    for role in given:
        rows.set_aside(role, odd, "counted, and recoded to fit the task")


def _strange(trials: pd.DataFrame, design: Design) -> pd.DataFrame:
    """Which responses and labels are none of the task's."""
    answers = trials.filter(ANSWERS)
    return answers.notna() & ~answers.isin(design.categories.tolist())


def _odd(trials: pd.DataFrame, design: Design) -> pd.Series:
    """Which trials cannot be from a design."""
    strange = _strange(trials, design)
    plain = trials.assign(**trials.filter(ANSWERS).mask(strange))
    return strange.any(axis=1) | contradictions(plain, {trials.type.iloc[0]: design})


def _fits(own: pd.DataFrame, design: Design) -> bool:
    with suppress(ValueError):  # it has other stimuli, or fewer trials
        return not _odd(own.assign(phase=None), design).any()
    return False


def _recoded(own: pd.DataFrame, design: Design) -> pd.DataFrame | None:
    """One person's trials in the plainest recoding that fits, if any does."""
    said, orders = own.filter(ANSWERS), [np.arange(len(design.items))]
    if np.array_equal(design.items, CUBE):
        turns = product(permutations(range(3)), CUBE)
        orders = [(CUBE[:, axes] ^ flips) @ [4, 2, 1] for axes, flips in turns]
    for order in orders:
        stimuli = own.stimulus.map(dict(enumerate(order + 1, 1)))
        bare = own.drop(columns=said.columns).assign(stimulus=stimuli)
        # What the task says that each answer was, beside the file's word for it.
        meant = complete(bare, {own.type.iloc[0]: design})
        meant["response"] = meant.response.mask(meant.correct == 1, meant.label)
        pairs = pd.DataFrame({"word": said.stack(), "label": meant[ANSWERS].stack()}).dropna()
        answers = said.map(dict(pairs.to_numpy()).get).astype(object)
        if answers.nunique().equals(said.nunique()) and not _odd(bare.join(answers), design).any():
            return bare.join(answers)
    return None
