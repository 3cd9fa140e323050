"""ALCOVE with one parameter varying across learners, fitted to the 1994 histograms of errors."""

from functools import partial

import numpy as np
from scipy.optimize import minimize

from catlib import DivergenceError, data, simulate, tasks
from catlib.checks import Array
from catlib.individuals import answer, gap, histogram
from catlib.models.varied import CEILINGS, VariedALCOVE
from catlib.parameters import parameters

FREE = parameters(VariedALCOVE)
SEED = 100  # the chapter scores the result on other learners than these


def mean_gap(model: VariedALCOVE) -> float:
    gaps = []
    for name, bins in data.table("nosofsky1994_histogram").groupby("type"):
        run = simulate(model, tasks.shepard(name), learners=300, blocks=25, seed=SEED)
        gaps.append(gap(bins.people, histogram(answer(run.errors, SEED), bins.low)))
    return float(np.mean(gaps))


def best(varying: str) -> VariedALCOVE:
    """Nelder-Mead on the logarithms, from the published values and again from where it stops."""

    def model(logs: Array) -> VariedALCOVE:
        return VariedALCOVE(varying=varying, **dict(zip(FREE, np.exp(logs).tolist(), strict=True)))

    def cost(logs: Array) -> float:
        try:
            return mean_gap(model(logs))
        except DivergenceError:
            return 1

    logs = np.log([declared.default for declared in FREE.values()])
    bounds = [(None, np.log(declared.bounds[1]) - 1e-9) for declared in FREE.values()]
    for step in 0.5, -0.3:
        options = {"initial_simplex": logs + step * np.eye(6, 5), "maxfev": 120}
        logs = minimize(cost, logs, method="Nelder-Mead", bounds=bounds, options=options).x
    return model(logs)


SEARCHES = {f"varied_{name}": partial(best, name) for name in CEILINGS}
