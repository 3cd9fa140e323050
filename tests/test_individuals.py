import numpy as np
import pytest
from scipy.stats import ks_2samp

from catlib.individuals import align, answer, gap, histogram, last_errors, solved

nan = np.nan


def wrong_on(*trials):
    return np.isin(np.arange(1, 81), trials)


def test_a_learner_stops_after_four_whole_errorless_runs():
    mistakes = answer([wrong_on(), wrong_on(8), wrong_on(9), wrong_on(1, 41), wrong_on(24, 49)])
    assert list(np.isfinite(mistakes).sum(axis=1)) == [32, 40, 48, 40, 80]
    assert list(last_errors(mistakes)) == [0, 8, 9, 1, 49]
    assert list(solved(mistakes)) == [True, True, True, True, False]


def test_the_criterion_can_be_reached_on_the_very_last_trial():
    assert solved(answer([wrong_on(24, 48)])).all()


def test_answers_follow_their_chances_and_the_seed():
    chances = np.full((500, 32), 0.3)
    assert answer(chances).mean() == pytest.approx(0.3, abs=0.015)
    assert np.array_equal(answer(chances, seed=1)[:9], answer(chances[:9], seed=1))
    assert not np.array_equal(answer(chances, seed=1), answer(chances, seed=2))


def test_alignment_by_hand():
    mistakes = answer([wrong_on(1, 3, 4, 11), wrong_on(), wrong_on(24, 49), wrong_on(1)])
    expected = [[nan, 1 / 2, 2 / 8, 0], [nan, nan, nan, 0]]
    np.testing.assert_equal(align(mistakes, mistakes, [-3, -2, -1, 1]), expected)
    trial = np.tile(np.arange(1.0, 81), (4, 1))
    np.testing.assert_equal(align(trial, mistakes, [-1, 1, 5, 6])[0], [6.5, 15.5, 46, nan])


def test_alignment_leaves_out_missing_values_and_may_be_left_with_nobody():
    mistakes = answer([wrong_on(9)])
    values = np.where(wrong_on(10, 11), nan, np.arange(1.0, 81))[None]
    assert align(values, mistakes, [1, -1, 1]).tolist() == [[14.5, 4.5, 14.5]]
    perfect = answer([wrong_on()])
    assert align(perfect, perfect, [-1, 1]).shape == (0, 2)


def test_the_last_bin_is_open():
    mistakes = answer([wrong_on(), wrong_on(1), wrong_on(1, 2), wrong_on(*range(50))])
    assert list(histogram(mistakes, [0, 2, 4])) == [2, 1, 1]


def test_gap_is_the_kolmogorov_smirnov_distance():
    one, other = [0, 0, 1, 3, 3], [1, 2, 2, 2, 3, 3, 3]
    assert gap(np.bincount(one), np.bincount(other)) == pytest.approx(ks_2samp(one, other)[0])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: answer(np.zeros(32)), "learners x trials"),
        (lambda: answer(np.zeros((2, 36))), "whole runs"),
        (lambda: answer(np.full((2, 32), nan)), "probabilities"),
        (lambda: align(np.zeros((2, 32)), np.zeros((2, 32)), [-1, 0]), "other than 0"),
        (lambda: align(np.zeros((2, 33)), np.zeros((2, 32)), [1]), "shape"),
        (lambda: gap([1, 2], [1, 2, 3]), "same bins"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()
