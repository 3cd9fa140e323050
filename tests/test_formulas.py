from itertools import product

import numpy as np
import pytest

from catlib import simulate, tasks
from catlib.formulas import all_formulas, read_rules, shortest
from catlib.models import ALCOVE


@pytest.mark.parametrize("cues", [1, 2, 3])
def test_every_rule_has_a_formula_that_python_agrees_with(cues):
    formulas = all_formulas(cues)
    assert {f.answers for f in formulas} == set(product([0, 1], repeat=2**cues))
    for formula in formulas:
        for card, answer in zip(product([0, 1], repeat=cues), formula.answers, strict=True):
            names = dict(zip("xyz", card, strict=False), always=1, never=0)
            assert eval(formula.text, names) == answer


def test_no_formula_can_be_shortened():
    """Relax the lengths of all 256 truth tables, held as bytes, until none improves."""
    tables = np.arange(256)
    lengths = np.full(256, 99)
    lengths[[0, 255]] = 0
    lengths[[0x0F, 0x33, 0x55, 0xF0, 0xCC, 0xAA]] = 1
    for _ in range(10):
        for join in (np.bitwise_and, np.bitwise_or):
            np.minimum.at(lengths, join.outer(tables, tables), np.add.outer(lengths, lengths))
    for formula in all_formulas():
        assert formula.literals == lengths[np.packbits(formula.answers)[0]]


def test_a_formula_mentions_just_the_cues_that_matter():
    for formula in all_formulas():
        cube = np.reshape(formula.answers, (2, 2, 2))
        assert formula.cues == {c for m, c in enumerate("xyz") if np.diff(cube, axis=m).any()}


def test_lengths_of_the_concepts_and_the_types():
    assert [shortest(tasks.concept(n).targets).literals for n in tasks.CONCEPTS] == [1, 2, 2, 4, 5]
    assert [shortest(tasks.shepard(n).targets).literals for n in tasks.TYPES] == [1, 4, 4, 5, 6, 10]


def test_reading_rules_from_probabilities():
    x, y, z = tasks.CUBE.T
    yes = np.array([0.49 + 0.02 * z, 0.1 + 0.8 * (x & (y | z))])
    rules = read_rules(np.stack([1 - yes, yes], axis=-1))
    assert [str(rule) for rule in rules] == ["z", "x and (y or z)"]
    assert read_rules(np.empty((0, 8, 2))) == []


def test_rounding_error_is_not_read_as_a_rule():
    with pytest.raises(ValueError, match=r"5 of these 5 .* one half"):
        read_rules(simulate(ALCOVE(), tasks.redundant_cues(), learners=5).transfer)


@pytest.mark.parametrize(
    ("function", "given", "message"),
    [
        (shortest, [0, 1, 1, 0], "eight cards"),
        (shortest, [0.3] * 8, "1 or 0"),
        (shortest, list("AAAABBBB"), "1 or 0"),
        (read_rules, np.ones((3, 0, 2)), "transfer=tasks.CUBE"),
        (read_rules, np.full((3, 8, 2), np.nan), "probabilities"),
        (all_formulas, 4, "1, 2, 3"),
    ],
)
def test_bad_input_is_named(function, given, message):
    with pytest.raises(ValueError, match=message):
        function(given)
