"""What "Build a better model" says, the prize above all."""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import pytest

from catlib import data, fit, parameter, score, simulate, tasks
from catlib.models import (
    ALCOVE,
    DALR,
    SUSTAIN,
    AttentiveRational,
    Challenger,
    ConfiguralCue,
    LimitedDALR,
    Rational,
    VariedALCOVE,
)
from catlib.parameters import parameters
from catlib.simulation import by_block
from scripts.searches.open_questions import expected_with_stopping

CHAPTER = Path(__file__).parents[2] / "book/open/better-model.md"
STUDIES = {
    "1994": data.nosofsky1994(),
    "Lewandowsky": data.lewandowsky2011(),
    "Kurtz": data.kurtz2013(),
    "Rehder": data.rehder2005(),
}


@cache
def scored(model, study, seed):
    return score(model, STUDIES[study], seed=seed)


def means(result):
    return {name: curve.mean() for name, curve in result.curves.items()}


@pytest.fixture(scope="module")
def committees():
    """The chapter's own two classes, fitted as it fits them."""
    text = CHAPTER.read_text(encoding="utf-8")
    names = {"dataclass": dataclass, "np": np, "parameter": parameter, "tasks": tasks}
    for first in "VIEWS", "SIZES":
        exec(re.search(rf"^{first} = .*?(?=^```|^burdened)", text, re.S | re.M)[0], names)
    quick = {"starts": 1, "learners": 1, "progress": False}
    plain = fit(names["Committee"], STUDIES["1994"], **quick)
    burdened = fit(names["Burdened"], STUDIES["1994"], fixed={"harshness": 20}, **quick)
    return plain.model, burdened.model


def test_the_committee_gets_type_two_right_and_type_six_wrong(committees, people, seed):
    assert committees[0].harshness > 19.5
    plain, burdened = (score(model, people, learners=3, seed=seed) for model in committees)
    assert burdened.ssd < plain.ssd < 0.21
    for result in plain, burdened:
        assert means(result)["II"] < 0.6 * means(result)["III"]
        assert means(result)["VI"] == pytest.approx(means(result)["III"], abs=0.01)
        assert result.by_type["VI"] > 0.6 * result.ssd


def test_the_challenger_wins_the_prize(seed):
    assert len(parameters(Challenger)) == 5
    assert scored(Challenger(), "1994", seed).ssd <= 0.045
    ours, alcove = (scored(model, "Lewandowsky", seed) for model in (Challenger(), ALCOVE()))
    assert ours.ssd < alcove.ssd
    better = {name for name in tasks.TYPES[1:] if ours.by_type[name] < alcove.by_type[name]}
    assert better == {"II", "VI"}


def test_the_stopping_rule_explains_little_of_the_win(people, seed):
    def stopping(model):
        runs = [simulate(model, task, seed=seed) for task in people.tasks.values()]
        errors = np.array([expected_with_stopping(run.errors).mean(axis=0) for run in runs])
        return ((by_block(errors, 16) - people.errors) ** 2).sum()

    alcove = stopping(ALCOVE(**data.stored_fit("alcove_stopping")))
    before = [scored(model, "1994", seed).ssd for model in (ALCOVE(), Challenger())]
    assert alcove < before[0]
    assert alcove - stopping(Challenger()) > 0.5 * (before[0] - before[1])


def test_differences_between_learners_are_essential_and_not_enough(seed):
    assert scored(Challenger(**data.stored_fit("challenger_alike")), "1994", seed).ssd > 0.06
    assert scored(VariedALCOVE(**data.stored_fit("varied_curves")), "1994", seed).ssd > 0.045


def test_the_challenger_explorer(seed):
    usual, alike, bold = (
        scored(Challenger(**change), "1994", seed)
        for change in ({}, {"spread": 0}, {"response_power": 1})
    )
    assert abs(means(alike)["II"] - means(usual)["II"]) < 0.012
    assert alike.curves["VI"][-1] < 0.6 * usual.curves["VI"][-1]
    assert all(means(bold)[name] < means(usual)[name] - 0.01 for name in ["II", "IV", "VI"])


def test_the_losers_of_1994_predict_later_studies_better(seed):
    for study in ["Lewandowsky", "Kurtz", "Rehder"]:
        for loser in Rational(), ConfiguralCue():
            assert scored(loser, study, seed).ssd < scored(ALCOVE(), study, seed).ssd
    for study in ["Lewandowsky", "Kurtz"]:
        alcove, rational = (means(scored(model, study, seed)) for model in (ALCOVE(), Rational()))
        assert alcove["II"] < 0.65 * STUDIES[study].curves["II"].mean()
        assert rational["IV"] - rational["II"] < 0.5 * (alcove["IV"] - alcove["II"])
    for model in ALCOVE(), Rational(), SUSTAIN(), Challenger():
        assert (scored(model, "Rehder", seed).deviations[1:].mean(axis=1) < 0).all()


def test_the_two_proposals(seed):
    limited, attentive = (scored(m, "1994", seed) for m in (LimitedDALR(), AttentiveRational()))
    assert means(limited)["II"] > means(limited)["III"]
    assert limited.ssd > scored(DALR(), "1994", seed).ssd
    assert means(attentive)["II"] < means(attentive)["III"]
    assert 0.14 < attentive.ssd < scored(Rational(), "1994", seed).ssd
    assert attentive.deviations[5].mean() < -0.04


def test_a_few_of_the_ablest_excel_at_type_one_and_fail_type_five(seed):
    one, five = (
        simulate(Challenger(), tasks.shepard(name), learners=1000, seed=seed, record="ability")
        for name in ("I", "V")
    )
    ability, late = five.history["ability"][:, 0], five.curves[:, -4:].mean(axis=1)
    failed = (ability > 1.3) & (late > 0.2)
    assert 0 < failed.sum() < 20
    assert one.curves[failed].mean() < 0.7 * one.curve.mean()


def test_turned_around_the_challenger_fits_better_and_predicts_no_better(people, seed):
    later = STUDIES["Lewandowsky"]
    options = {"starts": [{"attention_rate": 0.1}], "learners": 30, "progress": False}
    alcove, ours = (fit(kind, later, seed=seed, **options) for kind in (ALCOVE, Challenger))
    assert ours.ssd < 0.75 * alcove.ssd
    assert score(ours.model, people).ssd > 0.9 * score(alcove.model, people).ssd
    assert alcove.model.attention_rate < ALCOVE().attention_rate / 4
    assert ours.model.spread > 2 * Challenger().spread
