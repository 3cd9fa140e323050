import math

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from catlib import Task, simulate, tasks
from catlib.models import SUSTAIN
from catlib.models.sustain import PUBLISHED


def test_matches_catlearn_trial_by_trial(outside_data):
    traces = pd.read_csv(outside_data / "reference" / "sustain.csv")
    assert traces.seq.nunique() == 6
    for _, trace in traces.groupby("seq"):
        task = Task(trace[["x1", "x2", "x3"]], trace.category)
        run = simulate(SUSTAIN(**PUBLISHED), task, order=np.arange(len(trace)), record="winner")
        assert_allclose(run.probabilities[0], trace[["p0", "p1"]], rtol=0, atol=1e-9)
        assert run.history["winner"][0, 1:].tolist() == trace.updated_cluster.tolist()


def test_two_trials_by_hand():
    model = SUSTAIN(focus=2, competition=1, consistency=3, learning_rate=0.5)
    parts = ["clusters", "weights", "tuning"]
    run = simulate(model, tasks.shepard("II"), order=[0, 2], record=parts)
    activation = (2 + math.exp(-1.5)) / 3
    output = 0.5 * activation
    assert run.probabilities[0, :, 0] == pytest.approx([0.5, 1 / (1 + math.exp(-3 * output))])
    assert run.history["clusters"].tolist() == [[0, 1, 2]]
    step = 0.5 / (1 + activation)  # the recruit is weakened by the first cluster
    assert_allclose(run.history["weights"][0, -1], [[0.5, 0], [-output * step, step]])
    assert_allclose(run.history["tuning"][0, -1], 2)


def test_a_winner_that_is_right_moves_towards_the_stimulus():
    model = SUSTAIN(learning_rate=0.25)
    run = simulate(model, tasks.shepard("I"), order=[0, 1], record="positions")
    assert_allclose(run.history["positions"][0, -1], [[[1, 0], [1, 0], [0.75, 0.25]]])


def test_features_are_names_however_many_values_they_have():
    stimuli = np.array([[0, 0], [1, 1], [2, 0], [2, 1]])
    renamed = np.array([[7, 0], [-1, 1], [3, 0], [3, 1]])
    first, second = (simulate(SUSTAIN(), Task(s, list("ABBA"))) for s in (stimuli, renamed))
    assert_allclose(first.probabilities, second.probabilities)
    assert first.curve[-1] < 0.02


def test_a_stimulus_with_two_labels_keeps_one_cluster_and_can_be_relearned():
    task = Task([[0, 1], [0, 1]], ["A", "B"])
    run = simulate(SUSTAIN(), task, order=[0] * 30 + [1] * 30, record="clusters")
    assert run.history["clusters"].max() == 1
    assert run.errors[0, 30] > 0.99
    assert run.errors[0, -1] < 0.01


def test_tunings_too_sharp_for_floating_point_still_give_an_answer():
    task = Task([[0], [1]], ["A", "B"], transfer=[[2]])
    run = simulate(SUSTAIN(learning_rate=1, focus=50), task, learners=1, blocks=250)
    assert run.curve[-1] < 0.01
    assert_allclose(run.transfer, 0.5)
