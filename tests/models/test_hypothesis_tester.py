import numpy as np
import pytest

from catlib import Task, simulate, tasks, train_to_criterion
from catlib.formulas import all_formulas
from catlib.models import HypothesisTester

ANSWERS = np.array([formula.answers for formula in all_formulas()])
LITERALS = np.array([formula.literals for formula in all_formulas()])


def test_it_keeps_a_rule_that_was_right_and_replaces_one_that_was_wrong(seed):
    task = tasks.shepard("IV")
    run = simulate(HypothesisTester(), task, learners=20, blocks=4, seed=seed, record="rule")
    before, after = run.history["rule"][:, :-1], run.history["rule"][:, 1:]
    assert np.array_equal(run.probabilities[..., 1], ANSWERS[before, run.order])
    assert np.array_equal(before != after, run.errors == 1)
    assert np.array_equal(ANSWERS[after, run.order], task.targets[run.order])


def test_new_rules_are_drawn_with_the_probabilities_in_the_equation(seed):
    """Card 100 is a no, and then 110 a yes. The first is recalled 30% of the time."""
    model, order = HypothesisTester(simplicity=2, recall=0.3), [[4, 6]] * 4000
    run = simulate(model, tasks.concept("conjunction"), order=order, seed=seed, record="rule")
    drawn = run.history["rule"][run.errors[:, 1] == 1, -1]
    forgot = np.exp(-2 * LITERALS) * ANSWERS[:, 6]
    recalled = forgot * (1 - ANSWERS[:, 4])
    expected = 0.7 * forgot / forgot.sum() + 0.3 * recalled / recalled.sum()
    np.testing.assert_allclose(np.bincount(drawn, minlength=256) / len(drawn), expected, atol=0.03)


def test_with_perfect_recall_no_card_is_missed_twice():
    run = simulate(HypothesisTester(recall=1), tasks.shepard("VI"), blocks=3)
    assert run.errors[:, :8].any() and not run.errors[:, 8:].any()


@pytest.mark.parametrize("recall", [0, 1])
def test_the_classic_form_holds_only_single_cues_even_when_none_fits(recall):
    model = HypothesisTester(single_cue=True, recall=recall)
    run = simulate(model, tasks.shepard("VI"), learners=10, blocks=3, record="rule")
    assert set(LITERALS[run.history["rule"]].flat) == {1}


@pytest.mark.parametrize("dimensions", [1, 2, 3])
def test_any_two_values_serve_as_a_cue(dimensions):
    cards = np.unique(tasks.CUBE[:, :dimensions], axis=0)
    labels = np.where(cards.sum(axis=1) % 2, "odd", "even")
    plain, recoded = (
        train_to_criterion(HypothesisTester(recall=0.9), Task(stimuli, labels), learners=10)
        for stimuli in (cards, 2.5 * cards + 1)
    )
    assert plain.solved.all()
    assert np.array_equal(plain.last_error, recoded.last_error)


def test_a_card_with_two_labels_does_not_stop_it():
    run = simulate(HypothesisTester(recall=1, simplicity=20), Task([[0], [0]], [0, 1]), blocks=2)
    assert run.curve.min() > 0.4


@pytest.mark.parametrize(
    ("task", "message"),
    [
        (Task(tasks.CUBE, tasks.CUBE.sum(axis=1)), "4 categories"),
        (Task(np.eye(4), [0, 0, 1, 1]), "4 dimensions"),
        (Task([[0], [1], [2]], [0, 1, 1]), "3 values"),
    ],
)
def test_tasks_beyond_its_rules_are_refused(task, message):
    with pytest.raises(ValueError, match=message):
        simulate(HypothesisTester(), task)
