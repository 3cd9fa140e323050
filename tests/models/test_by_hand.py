"""The 1994 models against trials worked on paper, and against finite differences."""

from itertools import product
from math import exp, sqrt

import numpy as np
import pytest
from pytest import approx

from catlib import DivergenceError, Task, simulate, tasks
from catlib.models import ALCOVE, ALCOVE1992, DALR, ConfiguralCue, ContextModel, Rational
from catlib.models.cues import Cues

ONE, TWO = tasks.shepard("I"), tasks.shepard("II")


def test_context_model_sums_similarity_over_every_stored_trial():
    model = ContextModel(sensitivity=2, noise=0.5, attention=[2, 1, 1])
    a, b = 2 * exp(-2 * 0.25), exp(-2 * 0.75)  # stimulus 1 twice and stimulus 8, seen from 2
    run = simulate(model, ONE, order=[0, 0, 7, 1])
    assert run.probabilities[0, -1, 0] == approx((a + 0.5) / (a + b + 1))


def test_with_no_evidence_and_no_noise_categories_are_equally_likely():
    assert simulate(ALCOVE(noise=0), TWO, order=[0]).probabilities.tolist() == [[[0.5, 0.5]]]


@pytest.mark.parametrize("kind", [ALCOVE, ALCOVE1992])
def test_alcove_descends_the_gradient_of_squared_error(kind):
    rng = np.random.default_rng(0)
    task = Task(rng.random((5, 4)), [0, 1, 2, 0, 1])
    model = kind(sensitivity=1.7, learning_rate=1, attention_rate=1)
    state, x = model.start(task, rng), rng.random((4, 1))
    state.weights, state.attention = rng.normal(size=(3, 5, 1)), rng.random((4, 1))
    targets = np.array([[1], [0], [0]])
    changes = model.changes(state, targets - model.forward(state, x))
    for values, change in zip((state.weights, state.attention), changes, strict=True):
        for index in np.ndindex(values.shape):
            losses = []
            for step in (1e-6, -2e-6, 1e-6):
                values[index] += step
                losses.append(((targets - model.forward(state, x)) ** 2).sum() / 2)
            assert change[index] == approx((losses[1] - losses[0]) / 2e-6, abs=1e-7)


def test_only_limited_attention_sums_to_one():
    def totals(model):
        run = simulate(model, tasks.shepard("VI"), learners=5, record="attention")
        return run.history["attention"].sum(-1)

    assert totals(ALCOVE()) == approx(1)
    assert (totals(ALCOVE(limited=False))[:, -1] > 2).all()


def test_a_stimulus_has_seven_of_twenty_six_cues():
    cues = Cues(TWO)
    assert np.bincount(cues.sizes).tolist() == [0, 6, 12, 8]
    present = np.array(cues.names)[cues.active(np.array([[0], [1], [1]]))[:, 0] == 1]
    assert list(present) == ["0**", "*1*", "**1", "01*", "0*1", "*11", "011"]


def test_single_cues_alone_are_the_delta_rule():
    model = ConfiguralCue(single_rate=0.1, double_rate=0, triple_rate=0)
    weights = simulate(model, TWO, order=[0, 2], record="weights").history["weights"][0, -1]
    assert weights[0, :6] == approx([0.08, 0, 0.1, -0.02, 0.08, 0])
    assert not weights[:, 6:].any()


def test_dalr_second_trial():
    model = DALR(initial_rate=0.1, single_meta_rate=1)
    history = simulate(model, ONE, order=[0, 1], record=["rates", "weights", "traces"]).history
    rate = 0.1 * exp(0.7 * 0.1 / sqrt(0.1))  # three shared cues leave an error of .7
    assert history["rates"][0, -1, 0, :2] == approx([rate, rate])  # square, and triangle with it
    assert history["weights"][0, -1, 0, :2] == approx([0.1 + 0.7 * rate, 0])
    assert history["traces"][0, -1, 0, 0] == approx(0.1 * (1 - rate) + 0.7 * rate)


def test_dalr_without_meta_learning_is_the_configural_cue_model():
    dalr = DALR(initial_rate=0.05, single_meta_rate=0, double_meta_rate=0, noise=0.01)
    plain = ConfiguralCue(single_rate=0.05, double_rate=0.05, triple_rate=0.05, noise=0.01)
    ours, theirs = (simulate(m, TWO, learners=5).probabilities for m in (dalr, plain))
    assert ours == approx(theirs)


def test_rational_second_trial():
    model = Rational(coupling=0.5, feature_salience=1, label_salience=1, response_power=2)
    old, new = 4 / 27, 1 / 8  # equal priors; likelihoods 2/3 x 2/3 x 1/3 and 1/2 cubed
    a, b = old * 2 / 3 + new / 2, old / 3 + new / 2
    run = simulate(model, ONE, order=[0, 1], record=["joined", "sizes"])
    assert run.probabilities[0, 1, 0] == approx(a**2 / (a**2 + b**2))
    assert run.history["joined"].tolist() == [[-1, 0, 0]]
    assert run.history["sizes"].tolist() == [[[0, 0], [1, 0], [2, 0]]]


def test_rational_gives_a_tie_to_the_oldest_cluster():
    run = simulate(Rational(), ONE, order=[[1, 2, 0], [2, 1, 0]], record="joined")
    assert run.history["joined"][:, 1:].tolist() == [[0, 1, 0], [0, 1, 0]]


SIX = np.array(list(product([0, 1], repeat=6)))


@pytest.mark.parametrize(
    ("model", "task"),
    [
        (ConfiguralCue(), Task(SIX, SIX[:, 0])),
        (ConfiguralCue(single_rate=0.7), TWO),
        (ALCOVE(sensitivity=0.5, learning_rate=1), TWO),
        (ALCOVE1992(sensitivity=0.5, learning_rate=1, attention_rate=0), TWO),
        (DALR(double_meta_rate=20), TWO),
        (DALR(initial_rate=0.29, single_meta_rate=0, double_meta_rate=0), TWO),
    ],
)
def test_divergence_is_reported_within_a_block(model, task):
    with pytest.raises(DivergenceError, match="diverge"):
        simulate(model, task, blocks=1)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: ALCOVE(sensitivity=-1), "sensitivity must be a number from 0"),
        (lambda: ALCOVE(noise=float("nan")), "noise must be a number"),
        (lambda: ALCOVE(learning_rate="0.1"), "learning_rate must be a number"),
        (lambda: ALCOVE(limited="no"), "limited must be True or False"),
        (lambda: DALR(initial_rate=0), "initial_rate"),
        (lambda: DALR(cue_sizes=(4,)), "cue_sizes"),
        (lambda: ContextModel(attention=[0, 0, 0]), "attention must be"),
        (lambda: ContextModel(attention=[1, -1, 1]), "attention must be"),
        (lambda: simulate(ContextModel(attention=[1, 1]), TWO), "2 weights.*3 dimensions"),
        (lambda: simulate(DALR(), Task(np.eye(50), range(50)), blocks=1), "limit is 10,000"),
    ],
)
def test_bad_settings_name_their_cause(make, cause):
    with pytest.raises(ValueError, match=cause):
        make()


def test_a_misspelt_parameter_is_named():
    with pytest.raises(TypeError, match="atention_rate"):
        ALCOVE(atention_rate=0)
