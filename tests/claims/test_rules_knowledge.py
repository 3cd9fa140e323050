from itertools import combinations

import numpy as np
import pytest

from catlib import Task, formulas, score, simulate, tasks, train_to_criterion
from catlib.models import ALCOVE, Backprop, HypothesisTester
from tests.chapter_classes import chapter_class

PAGE = "rules/rules-knowledge"
TESTER = HypothesisTester()


def cards(task, seed, model=TESTER, learners=150):
    """The mean card of the last error, cut off at 30 decks to spare the slowest."""
    return train_to_criterion(model, task, learners=learners, limit=30, seed=seed).last_error.mean()


@pytest.mark.parametrize(
    ("model", "blocks", "improves"),
    [
        (HypothesisTester(single_cue=True, recall=0), 4, False),
        (ALCOVE(), 4, True),
        (Backprop(learning_rate=0.6), 30, True),
    ],
)
def test_only_the_networks_improve_before_their_last_error(model, blocks, improves, seed):
    run = simulate(model, tasks.concept("affirmation"), learners=400, blocks=blocks, seed=seed)
    halves = []
    for row in np.random.default_rng(seed).random(run.errors.shape) < run.errors:
        last = row.tobytes().find(bytes(16)) - 1
        if last >= 4:
            halves.append([row[: last // 2], row[last - last // 2 : last]])
    earlier, later = np.hstack(halves).mean(axis=1)
    assert (later < earlier - 0.1) == improves
    assert (later > 0.4) != improves


def test_the_tester_on_the_five_concepts(seed):
    one, both, either, xor, most = (cards(tasks.concept(name), seed) for name in tasks.CONCEPTS)
    assert one < min(both, either) and max(both, either) < xor < 40 < most
    assert either == pytest.approx(both, rel=0.25)


def test_the_tester_seldom_uses_the_irrelevant_cue(seed):
    result = train_to_criterion(TESTER, tasks.redundant_cues(), learners=500, seed=seed)
    rules = formulas.read_rules(result.transfer)
    assert np.mean(["y" in rule.cues for rule in rules]) < 0.03
    assert np.mean([rule.literals == 1 for rule in rules]) > 0.9


def test_the_order_of_the_six_types_comes_from_the_razor(people, seed):
    one, two, *middle, six = score(TESTER, people, seed=seed).predicted.mean(axis=1)
    assert one < two < min(middle) and max(middle) < six
    flat = score(HypothesisTester(simplicity=0), people, seed=seed).predicted.mean(axis=1)
    assert flat.max() < 1.4 * flat.min()
    near = score(HypothesisTester(simplicity=1), people, seed=seed)
    assert score(ALCOVE(), people, seed=seed).ssd < near.ssd < 0.3


def test_four_cards_can_make_type_ii_the_favourite_but_never_type_iii():
    def best_chance(name):
        right = formulas.shortest(tasks.shepard(name).targets)
        agrees = np.array([f.answers for f in formulas.all_formulas()]) == right.answers
        odds = np.exp([3 * (right.literals - f.literals) for f in formulas.all_formulas()])
        return max(1 / odds[agrees[:, s].all(axis=1)].sum() for s in combinations(range(8), 4))

    assert best_chance("II") > 0.5 > best_chance("III")


def test_a_prejudice_against_or_hardly_slows_disjunction(seed):
    model = chapter_class(PAGE, "PrefersAnd", every_rule=formulas.all_formulas())()
    both, either = (cards(tasks.concept(name), seed, model) for name in tasks.CONCEPTS[1:3])
    assert either < 1.5 * both


def test_a_starting_bias_decides_between_shirt_and_hair(seed):
    def follows_shirt(kind):
        result = train_to_criterion(kind(learning_rate=1), tasks.redundant_cues(), seed=seed)
        return np.mean(result.transfer[:, 4, 1] > 0.5)

    assert 0.35 < follows_shirt(Backprop) < 0.65
    assert follows_shirt(chapter_class(PAGE, "KnowsSport")) > 0.95


def test_a_goal_input_helps_only_after_examples_that_need_it(seed):
    everyone = np.array([[*card, goal] for card in tasks.CUBE for goal in [0, 1]])
    shirt, _, hair, goal = everyone.T
    substitute = (everyone[:, :3] == [1, 0, 0]).all(axis=1)

    def both_right(shown):
        task = Task(everyone[shown], np.where(goal, hair, shirt)[shown], everyone[substitute])
        result = train_to_criterion(Backprop(learning_rate=2), task, limit=100, seed=seed)
        return ((result.transfer[result.solved, :, 1] > 0.5) == [True, False]).all(axis=1).mean()

    assert both_right(shirt == hair) < 0.2 < 0.5 < both_right(~substitute)
