"""The leaderboard's remaining models, each fitted to the 1994 people and to nobody else."""

from functools import partial

from catlib import models
from catlib.models.sustain import PUBLISHED
from scripts.searches.models1994 import best

CROWD = 500  # with fewer learners, a search fits the luck of a model that uses chance
VARIED = {"sensitivity": 6, "noise": 0.008, "learning_rate": 0.2, "attention_rate": 0.33}


SEARCHES = {
    "challenger_alike": partial(best, models.Challenger, fixed={"spread": 0}, starts=2),
    "prototype": partial(best, models.Prototype, starts=[{"sensitivity": 30, "noise": 1e-6}, {}]),
    "sustain": partial(best, models.SUSTAIN, starts=[{}, PUBLISHED]),
    "backprop_curves": partial(
        best, models.Backprop, starts=[{"learning_rate": 1}, {"learning_rate": 5}], learners=CROWD
    ),
    "hypothesis_curves": partial(
        best, models.HypothesisTester, starts=[{"simplicity": 1.4, "recall": 0.5}], learners=CROWD
    ),
    "varied_curves": partial(
        best,
        models.VariedALCOVE,
        fixed={"varying": "sensitivity"},
        starts=[VARIED | {"spread": 0.35}],
        learners=CROWD,
    ),
}
