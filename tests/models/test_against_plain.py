"""The batched models against one-learner versions written separately."""

from itertools import product

import numpy as np
import pytest

from catlib import Task, simulate, tasks
from catlib.models import ALCOVE, DALR, Rational
from scripts.plain import PlainALCOVE, PlainDALR, PlainRational

THREE_WAY = Task(list(product([1, 2, 5], [0, 1])), list("abcacb"), transfer=[[7, 0], [2, 1]])


@pytest.mark.parametrize("task", [*map(tasks.shepard, ["II", "III", "V"]), THREE_WAY])
@pytest.mark.parametrize(
    ("plain", "model"),
    [
        (PlainALCOVE, ALCOVE(attention_rate=0.1)),
        (PlainDALR, DALR(triple_meta_rate=0.3)),
        (PlainDALR, DALR(linked=False)),
        (PlainDALR, DALR(cue_sizes=(2, 3))),
        (PlainRational, Rational()),
        (PlainRational, Rational(coupling=0.1)),
        (PlainRational, Rational(coupling=0.6, feature_salience=1, label_salience=1)),
    ],
)
def test_same_predictions(plain, model, task):
    ours, theirs = (simulate(m, task, learners=4, blocks=4) for m in (model, plain(model)))
    np.testing.assert_allclose(ours.probabilities, theirs.probabilities, atol=1e-10)
    np.testing.assert_allclose(ours.transfer, theirs.transfer, atol=1e-10)
