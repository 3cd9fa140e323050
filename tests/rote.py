"""A model as a reader would write it, for one learner."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from catlib import parameter


@dataclass(frozen=True)
class Rote:
    rate: float = parameter(0.2, symbol="λ", bounds=(0, 1))

    def start(self, task, rng):
        return defaultdict(lambda: np.full(task.n_categories, 1 / task.n_categories))

    def predict(self, state, x):
        return state[tuple(x)]

    def learn(self, state, x, label):
        state[tuple(x)] *= 1 - self.rate
        state[tuple(x)][label] += self.rate
