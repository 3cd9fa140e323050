"""ALCOVE and AMBRY, fitted to the blocks of the four shifts that Kruschke (1996) fitted."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from catlib import data, fit
from catlib.models import ALCOVE, AMBRY
from scripts.searches import SEED

PEOPLE = data.kruschke1996("shifts")
LAST_TWELVE = replace(PEOPLE, errors=np.where(np.arange(32) < 20, np.nan, PEOPLE.errors))

# ALCOVE does best with very fast weights and hardly any attention, far from its defaults.
HASTY = {"sensitivity": 3, "noise": 0.15, "learning_rate": 1.2, "attention_rate": 0.001}
ROTE = {"sensitivity": 10, "noise": 0.05, "learning_rate": 0.8, "attention_rate": 0.01}
SHARP = {
    "sensitivity": 7.5,
    "gain": 4,
    "response_rate": 1.2,
    "learning_rate": 0.5,
    "attention_rate": 6.2,
}


def best(kind: type, *starts: dict[str, float]) -> Any:
    return fit(kind, LAST_TWELVE, starts=starts, learners=60, seed=SEED).model


SEARCHES = {
    "shifts_alcove": partial(best, ALCOVE, HASTY, ROTE),
    "shifts_ambry": partial(best, AMBRY, SHARP),
}
