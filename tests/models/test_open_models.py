"""The prototype model, the authors' two proposals, and the Challenger with its record."""

import math
from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import stats

from catlib import Task, data, models, score, simulate, tasks
from catlib.models import DALR, AttentiveRational, Challenger, LimitedDALR, Prototype, Rational
from catlib.models.challenger import normal_scores
from catlib.parameters import parameters
from scripts.searches import variants
from scripts.searches.open_questions import expected_with_stopping

CHOSEN = (
    "spread, power, varying sensitivity & learning_rate & attention_rate, multiplied, competing"
)


def test_prototypes_are_the_means_of_what_was_shown():
    task = Task([[0, 1], [4, 2], [9, 9]], ["A", "A", "B"])
    run = simulate(Prototype(), task, order=[0, 2, 1, 1, 1], record="prototypes")
    assert_allclose(run.history["prototypes"][0, -1], [[3, 1.75], [9, 9]])


def test_a_prototype_answer_by_hand_and_no_evidence_for_an_empty_category():
    task = Task([[1, 0], [1, 1]], ["A", "B"], transfer=[[0, 0]])
    model = Prototype(sensitivity=4, attention=[3, 1], noise=0.1)
    a, b = math.exp(-3) + 0.1, math.exp(-4) + 0.1
    assert simulate(model, task, order=[0, 1]).transfer[0, 0, 0] == pytest.approx(a / (a + b))
    assert simulate(model, task, order=[0]).transfer[0, 0, 0] == pytest.approx(a / (a + 0.1))


def test_limited_dalr_moves_its_rates_within_a_fixed_budget():
    model = LimitedDALR(single_meta_rate=1)
    rates = simulate(model, tasks.shepard("II"), learners=3, record="rates").history["rates"]
    cues_in_set = np.repeat([2, 4, 8], [6, 12, 8])
    assert_allclose((rates / cues_in_set).sum(axis=-1), 7 * model.initial_rate)
    assert rates.max() > 2 * model.initial_rate


@pytest.mark.parametrize(
    ("child", "parent"),
    [(LimitedDALR(double_meta_rate=0), DALR), (AttentiveRational(attention_rate=0), Rational)],
)
def test_a_proposal_with_nothing_to_do_is_its_parent(child, parent):
    same = parent(**{name: getattr(child, name) for name in parameters(parent)})
    first, second = (simulate(m, tasks.shepard("V"), learners=5) for m in (child, same))
    assert_allclose(first.probabilities, second.probabilities)


def test_the_attentive_rational_model_learns_to_ignore_what_is_irrelevant():
    run = simulate(AttentiveRational(), tasks.shepard("II"), learners=30, record="attention")
    shape, colour, size = run.history["attention"][:, -1].mean(axis=0)
    assert size < 0.5 * min(shape, colour)


def test_a_challenger_trial_by_hand():
    model = Challenger(sensitivity=3, learning_rate=0.5, response_power=0.5, spread=0)
    run = simulate(model, tasks.shepard("I"), order=[0, 7, 1], record="weights")
    near = math.exp(-1)
    shares = near ** tasks.CUBE.sum(axis=1) / (1 + near) ** 3
    assert_allclose(run.history["weights"][0, 1], [0.5 * shares, np.zeros(8)])
    of_stimulus_2 = near ** abs(tasks.CUBE - tasks.CUBE[1]).sum(axis=1) / (1 + near) ** 3
    roots = np.sqrt(run.history["weights"][0, 2] @ of_stimulus_2)
    assert_allclose(run.probabilities[0, 2], roots / roots.sum())


def test_no_step_of_the_challenger_overshoots():
    model = Challenger(sensitivity=100, learning_rate=2, spread=0)
    run = simulate(model, tasks.shepard("I"), order=[0], record="weights")
    assert run.history["weights"].max() == pytest.approx(1)


def test_every_run_of_abilities_is_an_even_sample(seed):
    for run in normal_scores(np.random.default_rng(seed), 600).reshape(6, 100):
        assert stats.kstest(run, "norm").statistic < 0.03  # random draws give about .09


def test_the_challenger_is_the_chosen_variant(seed):
    chosen = variants.stored()[CHOSEN]
    found = data.stored_fit("variants")["rounds"].popitem()[1][CHOSEN]
    found["response_power"] = found.pop("power")
    assert vars(Challenger()) == pytest.approx(found, rel=0.01)
    first, second = (
        simulate(model, tasks.shepard("IV"), learners=20, blocks=2, seed=seed)
        for model in (chosen, Challenger(**found))
    )
    assert_allclose(first.probabilities, second.probabilities, atol=1e-9)


def test_the_record_holds_every_variant_and_none_has_over_five_parameters():
    rounds = data.stored_fit("variants")["rounds"]
    defined = {title: [name for name, _ in tried] for title, tried in variants.ROUNDS.items()}
    assert {title: list(found) for title, found in rounds.items()} == defined
    assert len(variants.stored()) == sum(map(len, defined.values()))
    assert max(len(free) for found in rounds.values() for free in found.values()) == 5


def test_a_variant_with_every_idea_off_is_alcove():
    alcove = models.ALCOVE()
    plain = variants.Variant(**variants.OFF | {n: getattr(alcove, n) for n in parameters(alcove)})
    first, second = (simulate(m, tasks.shepard("II"), learners=5) for m in (alcove, plain))
    assert_allclose(first.probabilities, second.probabilities, atol=1e-9)


def test_expected_errors_stop_after_four_clean_runs():
    expected = expected_with_stopping(np.full((1, 40), 0.1))[0]
    assert_allclose(expected, [0.1] * 32 + [0.1 * (1 - 0.9**32)] * 8)


@pytest.mark.parametrize(
    ("kind", "search"),
    [
        (Prototype, "prototype"),
        (models.SUSTAIN, "sustain"),
        (LimitedDALR, "limited_dalr"),
        (AttentiveRational, "attentive_rational"),
    ],
)
def test_the_defaults_fit_as_well_as_the_search_did(kind, search, people):
    found = replace(kind(), **data.stored_fit(search))
    assert score(kind(), people).ssd == pytest.approx(score(found, people).ssd, rel=0.03)
