"""The versions of ALCOVE and SUSTAIN: settings, drawn at random, that fit 1994 tolerably."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np

from catlib import DivergenceError, data, score
from catlib.models import ALCOVE, SUSTAIN
from scripts.searches import SEED

TOLERABLE = 0.12  # about twice the SSD of ALCOVE at its published values
COUNT = 20
RANGES: dict[type, dict[str, tuple[float, float]]] = {
    ALCOVE: {
        "sensitivity": (3, 12),
        "noise": (0.001, 0.1),
        "learning_rate": (0.07, 0.4),
        "attention_rate": (0.01, 1),
    },
    SUSTAIN: {
        "focus": (0.5, 50),
        "competition": (0.1, 10),
        "consistency": (3, 50),
        "learning_rate": (0.03, 1),
    },
}


@dataclass(frozen=True)
class Versions:
    """The parameters of each version of each model."""

    ALCOVE: list[dict[str, float]]
    SUSTAIN: list[dict[str, float]]


def tolerable(kind: type) -> Iterator[dict[str, float]]:
    """Draw each parameter evenly in its logarithm, and keep the settings that pass."""
    people, rng = data.nosofsky1994(), np.random.default_rng(SEED)
    low, high = np.log(list(RANGES[kind].values())).T
    while True:
        drawn = [float(f"{value:.3g}") for value in np.exp(rng.uniform(low, high))]
        setting = dict(zip(RANGES[kind], drawn, strict=True))
        try:
            if score(kind(**setting), people, learners=20, seed=SEED).ssd < TOLERABLE:
                yield setting
        except DivergenceError:
            continue


def versions() -> Versions:
    return Versions(*(list(islice(tolerable(kind), COUNT)) for kind in RANGES))


SEARCHES = {"versions": versions}
