"""The 1994 models for one learner, written straight from the equations with loops.

They share no arithmetic with the library. The tests hold the library to them, and the benchmark
shows what batching saves.
"""

import math
from collections import Counter, defaultdict
from itertools import combinations
from types import SimpleNamespace
from typing import Any

import numpy as np

from catlib.checks import Array


def choose(outputs: Any, noise: float) -> list[float]:
    evidence = [max(output, 0) + noise for output in outputs]
    return [each / sum(evidence) for each in evidence]


class Plain:
    """Takes its parameters from the library's model."""

    def __init__(self, model: Any) -> None:
        self.p = model


class PlainALCOVE(Plain):
    def start(self, task: Any, rng: object) -> Any:
        attention = np.full(task.n_dimensions, 1 / task.n_dimensions)
        weights = np.zeros((len(task.stimuli), task.n_categories))
        return SimpleNamespace(h=task.stimuli, attention=attention, w=weights)

    def predict(self, s: Any, x: Array) -> list[float]:
        s.a = np.exp(-self.p.sensitivity * abs(x - s.h) @ s.attention)
        s.out = s.a @ s.w
        return choose(s.out, self.p.noise)

    def learn(self, s: Any, x: Array, label: int) -> None:
        e = np.array([max(1 - o, 0) if k == label else min(-o, 0) for k, o in enumerate(s.out)])
        step = -self.p.attention_rate * self.p.sensitivity * (s.w @ e * s.a) @ abs(x - s.h)
        s.w += self.p.learning_rate * np.outer(s.a, e)
        s.attention = np.maximum(s.attention + step - step.mean(), 0)
        s.attention /= s.attention.sum()


class PlainDALR(Plain):
    def start(self, task: Any, rng: object) -> Any:
        d, first = range(task.n_dimensions), math.log(self.p.initial_rate)
        return SimpleNamespace(
            sets=[dims for size in self.p.cue_sizes for dims in combinations(d, size)],
            categories=range(task.n_categories),
            beta=defaultdict(lambda: first),
            w=defaultdict(float),
            h=defaultdict(float),
        )

    def predict(self, s: Any, x: Array) -> list[float]:
        s.cues = [(dims, tuple(x[m] for m in dims)) for dims in s.sets]
        s.out = [sum(s.w[k, cue] for cue in s.cues) for k in s.categories]
        return choose(s.out, self.p.noise)

    def learn(self, s: Any, x: Array, label: int) -> None:
        thetas = self.p.single_meta_rate, self.p.double_meta_rate, self.p.triple_meta_rate
        for k in s.categories:
            e = (k == label) - s.out[k]
            for cue in s.cues:
                owner = k, cue[0] if self.p.linked else cue
                theta = thetas[len(cue[0]) - 1]
                s.beta[owner] += theta * e * s.h[k, cue] / math.sqrt(math.exp(s.beta[owner]))
                rate = math.exp(s.beta[owner])
                s.w[k, cue] += rate * e
                s.h[k, cue] = s.h[k, cue] * max(1 - rate, 0) + rate * e


class PlainRational(Plain):
    def start(self, task: Any, rng: object) -> Any:
        return SimpleNamespace(clusters=[Counter()], task=task)  # the last cluster is empty

    def predict(self, s: Any, x: Array) -> list[float]:
        c, s_d, s_l = self.p.coupling, self.p.feature_salience, self.p.label_salience
        n, categories = sum(cluster["n"] for cluster in s.clusters), s.task.n_categories
        s.joint = []
        for cluster in s.clusters:
            p = (c * cluster["n"] or 1 - c) / (1 - c + c * n)
            for m, value in enumerate(x):
                p *= (cluster[m, value] + s_d) / (cluster["n"] + len(s.task.values[m]) * s_d)
            whole = cluster["n"] + categories * s_l
            s.joint.append([p * (cluster["label", k] + s_l) / whole for k in range(categories)])
        powers = [sum(column) ** self.p.response_power for column in zip(*s.joint, strict=True)]
        return [power / sum(powers) for power in powers]

    def learn(self, s: Any, x: Array, label: int) -> None:
        claims = [joint[label] for joint in s.joint]
        oldest = next(j for j, claim in enumerate(claims) if math.isclose(claim, max(claims)))
        s.clusters[oldest].update(["n", ("label", label), *enumerate(x)])
        if s.clusters[-1]:
            s.clusters.append(Counter())
