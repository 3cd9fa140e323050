"""RULEX against trials worked by hand, with its luck written out in advance."""

from copy import deepcopy
from types import SimpleNamespace

import numpy as np
import pytest

from catlib import Task, UnsuitedError, simulate, tasks
from catlib.models import RULEX
from catlib.models.rulex import Rule


class Learner:
    """One learner of the cube, who takes dimensions in order and has the luck that it is given."""

    def __init__(self, **settings):
        self.model, self.luck = RULEX(**settings), [0.5]
        rng = SimpleNamespace(permutation=range, random=lambda: self.luck.pop(0))
        self.state = self.model.start(tasks.shepard("I"), rng)

    def says(self, item):
        return self.model.predict(self.state, np.array([int(digit) for digit in item]))[1]

    def trial(self, item, label, *luck):
        """The chance that it answered 1. It must use all of `luck`, and no more."""
        self.luck += luck
        answer = self.says(item)
        self.model.learn(self.state, None, label)
        assert not self.luck
        return answer


def past_the_perfect_rules(**settings):
    learner = Learner(**settings)
    for m, item in enumerate(["100", "010", "001"]):
        assert learner.state.rule.dimensions == (m,)
        assert learner.trial("000", 0) == 0.5  # a guess, from which it forms the rule
        assert learner.trial(item, 0) == 1  # the other value should have meant the other label
    return learner


def with_a_rule_on_the_first_dimension(**settings):
    learner = past_the_perfect_rules(singles_first=1, window=2, storage=0.8, **settings)
    assert [learner.trial("000", 0, 0.79), learner.trial("100", 1, 0.81)] == [0.5, 1]
    assert learner.state.settled
    return learner


def test_a_perfect_rule_lasts_until_its_first_error_however_late():
    learner = Learner()
    assert [learner.trial("100", 1) for _ in range(40)] == [0.5] + [1] * 39
    assert learner.trial("011", 1) == 0
    assert learner.state.rule.dimensions == (1,) and learner.says("011") == 0.5


def test_a_pair_votes_for_its_cell_and_against_the_two_beside_it():
    learner = past_the_perfect_rules(singles_first=0, storage=0.8)
    corners = ["000", "010", "100", "110"]
    learner.trial("000", 0, 0.65)  # over 0.8 squared, so nothing is remembered
    assert [learner.says(item) for item in corners] == [0.5] * 4
    learner.trial("000", 0, 0.63)
    assert [learner.says(item) for item in corners] == [0, 1, 1, 0.5]
    assert learner.trial("010", 1, 0) == 1
    assert [learner.says(item) for item in corners] == [0, 1, 1, 0] and learner.state.settled


@pytest.mark.parametrize(
    ("singles_first", "criterion", "kept"), [(1, 0.75, True), (1, 0.76, False), (0, 0.75, False)]
)
def test_three_right_in_four_may_do_for_a_single_but_not_a_pair(singles_first, criterion, kept):
    learner = past_the_perfect_rules(singles_first=singles_first, criterion=criterion, window=5)
    rule = learner.state.rule
    assert [learner.trial("000", label, 0) for label in (0, 0, 0, 1, 0)] == [0.5, 0, 0, 0, 0]
    assert learner.state.settled == (learner.state.rule is rule) == kept


def test_a_poor_rule_is_dropped_early_after_as_many_trials_as_there_are_items():
    learner = past_the_perfect_rules(singles_first=1, window=16)
    for label in 0, 1, 0, 1, 0, 1, 0, 1:
        assert learner.state.rule.dimensions == (0,)
        learner.trial("000", label, 0)
    assert learner.state.rule.dimensions == (1,)


def test_exceptions_are_stored_by_chance_overrule_and_are_forgotten_when_wrong():
    learner = with_a_rule_on_the_first_dimension(capacity=0.5)
    assert learner.trial("000", 0) == 0  # the rule was right, so nothing is drawn
    assert learner.trial("011", 1, 0.79, 0.81, 0.65) == 0  # 01? needs luck under 0.8 ** 2
    assert learner.trial("011", 1, 0.79, 0.81, 0.63) == 0
    assert [learner.says(item) for item in ("011", "010", "001", "110")] == [1, 1, 0, 1]
    assert learner.trial("011", 1) == 1
    assert learner.trial("100", 0, 0, 0, 0.257) == 1  # a second, of three: 0.8 ** 3 * 0.5
    assert learner.trial("100", 0, 0, 0, 0.255) == 1
    assert learner.says("100") == 0
    assert learner.trial("010", 0) == 1  # 01? was too broad
    assert [learner.says(item) for item in ("011", "010", "100")] == [0, 0, 0]


def test_exceptions_that_disagree_share_the_answer():
    learner = with_a_rule_on_the_first_dimension()
    learner.state.exceptions = {frozenset({(0, True)}): 0, frozenset({(1, True)}): 1}
    assert learner.trial("110", 0) == 0.5
    assert learner.state.exceptions == {frozenset({(0, True)}): 0}


def test_with_every_rule_dropped_it_memorises_whatever_it_had_to_guess():
    learner = past_the_perfect_rules(window=1, storage=1)
    for _ in range(6):
        assert not learner.state.settled
        learner.trial("000", 0, 0)
    assert learner.state.settled and learner.state.rule == Rule(())
    assert learner.trial("101", 1, 0, 0, 0, 0) == 0.5
    assert [learner.says("101"), learner.says("100")] == [1, 0.5]


def test_it_refuses_what_its_rules_cannot_say():
    with pytest.raises(ValueError, match="3 categories"):
        simulate(RULEX(), Task(tasks.CUBE, list("AAABBCCC")))
    with pytest.raises(UnsuitedError, match="RULEX"):
        simulate(RULEX(), Task([[0.1], [0.4], [0.9]], list("AAB")))


def test_a_copy_of_a_learner_goes_its_own_way(seed):
    model, task = RULEX(), tasks.shepard("V")
    state = model.start(task, np.random.default_rng(seed))

    def teach(state, cards):
        for card in cards:
            yield model.predict(state, task.stimuli[card])
            model.learn(state, task.stimuli[card], task.targets[card])

    for cards in np.random.default_rng(seed).integers(8, size=(12, 8)):
        assert list(teach(deepcopy(state), cards)) == list(teach(state, cards))


def test_a_copy_does_not_share_what_a_subclass_adds_to_the_state():
    state = RULEX().start(tasks.shepard("V"), np.random.default_rng(0))
    state.diary = []
    deepcopy(state).diary.append("a trial")
    assert state.diary == []
