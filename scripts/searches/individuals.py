"""ALCOVE with one parameter varying across learners, fitted to the 1994 histograms of errors."""

from functools import partial
from typing import Any

import numpy as np

from catlib import data, fit, simulate, tasks
from catlib.fitting.scoring import Score
from catlib.individuals import answer, gap, histogram
from catlib.models.varied import VariedALCOVE
from scripts.searches import SEED


def mean_gap(result: Score) -> float:
    gaps = []
    for name, bins in data.table("nosofsky1994_histogram").groupby("type"):
        run = simulate(result.model, tasks.shepard(name), learners=400, blocks=25, seed=SEED)
        gaps.append(gap(bins.people, histogram(answer(run.errors, SEED), bins.low)))
    return float(np.mean(gaps))


def best(varying: str) -> Any:
    """Search from the published values, with a wide spread."""
    study, start = data.nosofsky1994(), {"spread": 1}
    return fit(VariedALCOVE, study, loss=mean_gap, fixed={"varying": varying}, starts=[start]).model


SEARCHES = {f"varied_{name}": partial(best, name) for name in ("learning_rate", "sensitivity")}
