"""The leaderboard's remaining models, each fitted to the 1994 curves and to nothing else."""

from functools import partial

import numpy as np
from scipy.optimize import least_squares

from catlib import models, simulate
from catlib.checks import Array
from catlib.models.sustain import PUBLISHED
from catlib.parameters import parameters
from catlib.schedule import ERRORLESS_RUNS, RUN_LENGTH
from catlib.simulation import by_block
from scripts.searches.models1994 import PEOPLE, best

PLATEAU = {"coupling": 0.35, "feature_salience": 0.41, "label_salience": 0.18}
MODEST = {"single_meta_rate": 1.2, "double_meta_rate": 0.44}
EAGER = {"single_meta_rate": 3, "double_meta_rate": 3, "triple_meta_rate": 0.3}
RATIONAL = {"coupling": 0.3179, "feature_salience": 0.488, "label_salience": 0.046}


def expected_with_stopping(chances: Array) -> Array:
    """Learners x trials of chances of error, when trials after the criterion count as correct."""
    runs = chances.reshape(len(chances), -1, RUN_LENGTH).copy()
    # P(still going, with so many clean runs)
    streaks = np.eye(ERRORLESS_RUNS, 1) * np.ones(len(runs))
    for run in runs.swapaxes(0, 1):
        going, clean = streaks.sum(axis=0), (1 - run).prod(axis=1)
        run *= going[:, None]
        streaks = np.vstack([going * (1 - clean), streaks[:-1] * clean])
    return runs.reshape(chances.shape)


def alcove_stopping() -> models.ALCOVE:
    """ALCOVE's best fit when its learners, like the people, stop at the criterion."""
    free = parameters(models.ALCOVE)

    def model(logs: Array) -> models.ALCOVE:
        return models.ALCOVE(**dict(zip(free, np.exp(logs).tolist(), strict=True)))

    def misses(logs: Array) -> Array:
        runs = [simulate(model(logs), task) for task in PEOPLE.tasks.values()]
        errors = np.array([expected_with_stopping(run.errors).mean(axis=0) for run in runs])
        return (by_block(errors, 2 * RUN_LENGTH) - PEOPLE.errors).ravel()

    start = np.log([declared.default for declared in free.values()])
    return model(least_squares(misses, start, bounds=(start - 3, start + 1.5), ftol=1e-3).x)


SEARCHES = {
    "alcove_stopping": alcove_stopping,
    "challenger_alike": partial(best, models.Challenger, fixed={"spread": 0}, starts=2),
    "prototype": partial(best, models.Prototype, starts=[{"sensitivity": 30, "noise": 1e-6}, {}]),
    "sustain": partial(best, models.SUSTAIN, starts=[{}, PUBLISHED]),
    "backprop_curves": partial(
        best, models.Backprop, starts=[{"learning_rate": 1}, {"learning_rate": 5}]
    ),
    "hypothesis_curves": partial(
        best, models.HypothesisTester, starts=[{"simplicity": 1, "recall": 0.7}]
    ),
    "varied_curves": partial(
        best, models.VariedALCOVE, fixed={"varying": "sensitivity"}, starts=1, learners=500
    ),
    "limited_dalr": partial(best, models.LimitedDALR, starts=[MODEST, EAGER]),
    "attentive_rational": partial(best, models.AttentiveRational, starts=[{}, RATIONAL, PLATEAU]),
}
