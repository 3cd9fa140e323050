"""What the chapter *Fitting and comparing* asserts, on sequences that it does not use."""

from dataclasses import replace

import numpy as np
import pytest
from pytest import approx

from catlib import data, fit, score
from catlib.models import ALCOVE, ALCOVE1992, DALR, ConfiguralCue, ContextModel, Rational
from tests.claims.common import PEOPLE, RIVALS, TASKS, scored, stored


@pytest.fixture(scope="module")
def halves():
    counts = data.table("nosofsky1994_halves").set_index(["half", "type"]).sort_index()
    answers = counts.pop("answers")
    return counts.div(answers, axis=0).to_numpy().reshape(-1, 6, 16)


@pytest.fixture
def resampled(outside_data, seed):
    """The curves of 1000 groups drawn, with replacement, from the authors' own records."""
    trials = data.trials("nosofsky1994", outside_data / "trials").query("block <= 16")
    each = trials.groupby(["type", "participant", "block"]).error.mean().unstack(fill_value=0)
    drawn = np.random.default_rng(seed).integers(40, size=(6, 1000, 40))
    curves = [
        each.loc[t].to_numpy()[rows].mean(axis=1) for t, rows in zip(TASKS, drawn, strict=True)
    ]
    return np.stack(curves, axis=1)


def assert_what_other_people_would_show(samples, seed):
    predicted = [PEOPLE.errors, *(scored(model, seed).predicted for model in [ALCOVE(), *RIVALS])]
    perfect, ours, *rivals = (((each - samples) ** 2).sum(axis=(1, 2)) for each in predicted)
    low, high = np.percentile(perfect, [2.5, 97.5])
    assert high > 4 * low
    assert perfect.mean() < scored(ALCOVE(), seed).ssd < high
    assert all(scored(rival, seed).ssd > 1.8 * high for rival in RIVALS)
    assert (ours < np.min(rivals, axis=0)).mean() > 0.95
    assert np.bincount(np.argmin(rivals, axis=0)).max() < 0.6 * len(samples)


def test_alcove_wins_on_both_measures_and_both_halves(seed):
    ours = scored(ALCOVE(), seed)
    blocks = data.table("nosofsky1994_blocks").query("block <= 16")
    curves = blocks.pivot(index=["problem", "type"], columns="block", values="error")
    halves = [replace(PEOPLE, errors=curves.loc[half]) for half in ["first", "second"]]
    weighted = scored(stored(ALCOVE, "alcove_weighted"), seed)
    for rival, name in zip(RIVALS, ["configural", "dalr", "rational"], strict=True):
        theirs = scored(rival, seed)
        assert theirs.ssd > 2.5 * ours.ssd and theirs.wssd > ours.wssd
        assert scored(stored(type(rival), f"{name}_weighted"), seed).wssd > weighted.wssd
        assert all(replace(theirs, study=h).ssd > replace(ours, study=h).ssd for h in halves)


def test_sensitivity_and_learning_rate_trade_off(seed):
    def best_rate(c):
        models = [ALCOVE(sensitivity=c, learning_rate=rate) for rate in (0.1, 0.18, 0.26)]
        return min(models, key=lambda model: scored(model, seed).ssd).learning_rate

    assert best_rate(5) > best_rate(6.3)


def test_alcove_is_inside_the_noise_floor_and_first_but_second_place_is_unsafe(halves, seed):
    assert_what_other_people_would_show(halves, seed)


def test_resampling_people_says_the_same_as_the_halves(resampled, seed):
    assert_what_other_people_would_show(resampled, seed)


def test_a_search_from_lurching_attention_gets_stuck_and_is_noted(seed):
    starts = [{"attention_rate": 0.01}, {"attention_rate": 5}]
    result = fit(ALCOVE, PEOPLE, starts=starts, learners=20, seed=seed)
    assert result.ssd < 0.1 and result.ends[1].ssd > 1
    assert result.doubts[0].kind == "starts"
    assert result.notes[0].startswith("The starts disagree: 1 of 2")


def test_the_notes_on_a_bound_and_on_an_idle_parameter(seed):
    quickly = {"starts": 1, "learners": 20, "seed": seed}
    (pressed,) = fit(ConfiguralCue, PEOPLE, **quickly).notes
    (idle,) = fit(ALCOVE, PEOPLE, fixed={"sensitivity": 100}, **quickly).notes
    assert pressed.startswith("single_rate is at its lower bound")
    assert idle.startswith("attention_rate has no effect")


@pytest.mark.parametrize("rival", [ALCOVE(), *RIVALS], ids=lambda model: type(model).__name__)
def test_the_fits_hold_on_fresh_sequences(rival, seed):
    kind = type(rival)
    name = {ConfiguralCue: "configural"}.get(kind, kind.__name__.lower())
    best, weighted = stored(kind, name), stored(kind, f"{name}_weighted")
    assert scored(best, seed).ssd == approx(scored(best, 0).ssd, abs=0.005)
    assert scored(weighted, seed).wssd == approx(scored(weighted, 0).wssd, rel=0.05)


def test_the_attention_rate_is_known_only_roughly(halves, seed):
    samples = [replace(PEOPLE, errors=half) for half in halves[6 * seed : 6 * seed + 4]]
    rates = [fit(ALCOVE, s, starts=1, learners=8, seed=seed).model.attention_rate for s in samples]
    assert min(rates) > 0.1 and 0.02 < np.ptp(rates) < 0.4


def test_one_sequence_is_enough_to_beat_the_rivals(seed):
    alone = score(ALCOVE(), PEOPLE, learners=1, seed=10 + seed).ssd
    assert alone < 0.6 * min(scored(rival, seed).ssd for rival in RIVALS)


def test_recovery(seed):
    def fitted(kind, source):
        truth = scored(source, seed).predicted
        fake = replace(PEOPLE, errors=np.random.default_rng(seed).binomial(640, truth) / 640)
        return fit(kind, fake, starts=1, learners=20)

    found = fitted(ALCOVE, ALCOVE(sensitivity=5, learning_rate=0.25)).model
    assert (found.sensitivity, found.learning_rate) == approx((5, 0.25), rel=0.15)
    assert fitted(ConfiguralCue, ConfiguralCue()).ssd < fitted(ALCOVE, ConfiguralCue()).ssd


def test_alcove_predicts_a_type_left_out(seed):
    kept = {name: task for name, task in TASKS.items() if name != "II"}
    others = replace(PEOPLE, tasks=kept, errors=np.delete(PEOPLE.errors, 1, axis=0))
    ours, theirs = (
        scored(fit(kind, others, starts=1, learners=20, seed=seed).model, seed).by_type["II"]
        for kind in (ALCOVE, ConfiguralCue)
    )
    assert ours < theirs / 2


@pytest.mark.parametrize(
    ("kind", "name"),
    [(ALCOVE, "alcove"), (ALCOVE1992, "alcove1992"), (ConfiguralCue, "configural"),
     (ContextModel, "context"), (DALR, "dalr"), (Rational, "rational")],
)  # fmt: skip
def test_the_defaults_are_as_good_as_the_long_searches(kind, name):
    assert scored(kind(), 1).ssd == approx(scored(stored(kind, name), 1).ssd, abs=0.003)
