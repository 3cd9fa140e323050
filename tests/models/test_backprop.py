from copy import deepcopy

import numpy as np
import pytest
from scipy.special import expit

from catlib import Task, simulate, tasks, train_to_criterion
from catlib.models import Backprop

PARTS = ["hidden_weights", "hidden_biases", "output_weights", "output_biases"]
XOR = tasks.concept("exclusive disjunction")


def started(task=XOR, learners=200, **settings):
    return Backprop(**settings).start(task, np.random.default_rng(0), learners)


def forward(state, cards):
    """The equations written out afresh: activations and outputs, learners x cards x units."""
    hidden = expit(cards @ state.hidden_weights.T + state.hidden_biases.T[:, None])
    return hidden, expit(hidden @ state.output_weights.T + state.output_biases.T[:, None])


@pytest.mark.parametrize("categories", [2, 3])
def test_each_update_is_the_gradient_by_finite_differences(categories, seed):
    rng = np.random.default_rng(seed)
    task = Task(rng.uniform(-1, 1, (6, 4)), np.arange(6) % categories)
    model = Backprop(hidden=3, learning_rate=0.7, hidden_spread=2, output_spread=2)
    before = model.start(task, rng, learners=6)  # learner n is shown stimulus n
    targets = np.eye(3)[task.targets] if categories == 3 else task.targets[:, None]

    def loss(part, index, nudge):
        state = deepcopy(before)
        getattr(state, part)[index] += nudge
        outputs = forward(state, task.stimuli)[1][range(6), range(6)]
        return ((targets - outputs) ** 2).sum(axis=1) / 2

    after = deepcopy(before)
    model.predict(after, task.stimuli.T)
    model.learn(after, task.stimuli.T, task.targets)
    for part in PARTS:
        change = getattr(after, part) - getattr(before, part)
        for index in np.ndindex(change.shape[:-1]):
            slope = (loss(part, index, 1e-5) - loss(part, index, -1e-5)) / 2e-5
            np.testing.assert_allclose(change[index], -0.7 * slope, atol=1e-9)


def test_the_output_is_the_probability_of_the_second_category():
    state = started(learners=8)
    expected = forward(state, tasks.CUBE)[1][range(8), range(8), 0]
    np.testing.assert_allclose(Backprop().predict(state, tasks.CUBE.T), [1 - expected, expected])


@pytest.mark.parametrize(
    ("unsaturated", "expected"),
    [("none", [False, False]), ("hidden", [True, False]), ("all", [True, True])],
)
def test_which_layers_start_unsaturated_on_every_card(unsaturated, expected):
    state = started(tasks.redundant_cues(), output_spread=5.5, unsaturated=unsaturated)
    assert [abs(layer - 0.5).max() <= 0.495 for layer in forward(state, tasks.CUBE)] == expected


def test_weights_fill_their_ranges():
    state = started(hidden_spread=2, output_spread=0.5)
    for part, spread in zip(PARTS, [2, 2, 0.5, 0.5], strict=True):
        weights = getattr(state, part) / spread
        assert -1 <= weights.min() < -0.9 and 0.9 < weights.max() <= 1


def test_missing_connections_never_grow():
    run = simulate(Backprop(connections=0.3), XOR, blocks=2, record="hidden_weights")
    first, last = run.history["hidden_weights"][:, [0, -1]].swapaxes(0, 1)
    assert (first != 0).mean() == pytest.approx(0.3, abs=0.03)
    assert np.array_equal(first == last, first == 0)


def test_it_learns_three_categories_on_five_dimensions():
    stimuli = np.random.default_rng(0).integers(0, 2, (12, 5))
    task = Task(stimuli, np.array(["none", "one", "two"])[stimuli[:, :2].sum(axis=1)])
    assert train_to_criterion(Backprop(learning_rate=3), task, learners=10).solved.all()


def test_features_that_must_saturate_it_are_refused_with_a_way_out():
    task = Task([[0, 1e6], [1e6, 0]], [0, 1])
    with pytest.raises(ValueError, match="Scale the features"):
        simulate(Backprop(), task)
    assert np.isfinite(simulate(Backprop(unsaturated="none"), task, blocks=1).curve).all()


@pytest.mark.parametrize(
    "setting",
    [
        {"hidden": 0},
        {"hidden": 2.5},
        {"learning_rate": -1},
        {"hidden_spread": float("nan")},
        {"output_spread": "wide"},
        {"connections": 50},
        {"unsaturated": True},
    ],
)
def test_bad_settings_are_named(setting):
    with pytest.raises(ValueError, match=next(iter(setting))):
        Backprop(**setting)


def test_a_huge_network_is_refused():
    with pytest.raises(ValueError, match="over the limit"):
        simulate(Backprop(hidden=10**7), XOR)
