"""What the chapter "People are not averages" asserts."""

from functools import cache

import numpy as np
import pytest
from scipy.stats import skew

from catlib import data, score, simulate, tasks
from catlib.individuals import align, answer, gap, histogram
from catlib.models import ALCOVE, HypothesisTester
from catlib.models.varied import CEILINGS, VariedALCOVE

BINS = dict(list(data.table("nosofsky1994_histogram").groupby("type")))
SHAPE = data.table("nosofsky1994_people").merge(data.table("nosofsky1994_shape"))
OBSERVED = SHAPE.query("problem == 'both'").set_index("type")
BACKWARD = data.table("nosofsky1994_backward").set_index(["type", "run"]).error
HARDER = "III", "IV", "V", "VI"


@cache
def crowd(model, name, seed):
    run = simulate(model, tasks.shepard(name), learners=200, blocks=25, seed=seed)
    return answer(run.errors, seed)


def totals(model, name, seed):
    return np.nansum(crowd(model, name, seed), axis=1)


def gaps(model, seed):
    return np.array(
        [gap(b.people, histogram(crowd(model, t, seed), b.low)) for t, b in BINS.items()]
    )


def fitted(name):
    return VariedALCOVE(**data.stored_fit(f"varied_{name}"))


def all_or_none(name, slips, seed):
    insight = np.random.default_rng(seed).geometric(0.5 / OBSERVED.mean_errors[name], (600, 1))
    return answer(np.where(np.arange(400) < insight, 0.5, slips), seed)


def looking_back(mistakes):
    return np.nanmean(align(mistakes, mistakes, range(-6, 0)), axis=0)


def length(mistakes):
    return np.isfinite(mistakes).sum(axis=1).mean()


def test_people_are_skewed_and_pooling_is_only_part_of_it():
    assert (OBSERVED.skew_p < 0.01).all()
    assert list(OBSERVED.query("outliers > 0").index) == ["II", "V"]
    skews = SHAPE.pivot(index="type", columns="problem", values="skew")
    assert (skews > 0).all(axis=None)
    assert list(skews.idxmax(axis=1) == "both") == [True] * 5 + [False]


def test_identical_learners_are_too_alike_and_nearly_symmetric(seed):
    for name in BINS:
        errors = totals(ALCOVE(), name, seed)
        assert errors.std() < 0.6 * OBSERVED.sd_errors[name]
        assert abs(skew(errors)) < 0.9


def test_a_spread_makes_a_tail_and_sensitivity_spreads_type_six_both_ways(seed):
    rate, sensitivity = (
        totals(VariedALCOVE(varying=name, spread=0.6), "VI", seed)
        for name in ["learning_rate", "sensitivity"]
    )
    assert min(skew(rate), skew(sensitivity)) > 0.4
    assert (sensitivity < 20).mean() > 2 * (rate < 20).mean()
    half, usual, double = (
        totals(ALCOVE(learning_rate=0.179 * times), "IV", seed).mean() for times in [0.5, 1, 2]
    )
    assert half - usual > usual - double > 0


@pytest.mark.parametrize("name", ["learning_rate", "sensitivity"])
def test_two_spreads_fit_well_but_miss_type_one_and_finish_late(name, seed):
    found = gaps(fitted(name), seed)
    assert found.mean() < 0.6 * gaps(ALCOVE(), seed).mean()
    assert found.mean() == pytest.approx(0.155, abs=0.03)
    assert found[0] > 0.2
    assert found[1:].max() < 0.27
    assert length(crowd(fitted(name), "IV", seed)) > 1.25 * OBSERVED.mean_trials["IV"]


def test_many_of_the_best_learning_rates_are_at_the_ceiling():
    model = fitted("learning_rate")
    state = model.start(tasks.shepard("I"), np.random.default_rng(1), 1000)
    assert (state.crowd.learning_rate == CEILINGS["learning_rate"]).mean() > 0.25


def test_slow_people_tend_to_stay_slow():
    assert data.table("lewandowsky2011_pairs").correlation.between(0.1, 0.6).all()
    memory = data.table("lewandowsky2011_memory").groupby("third").mean_errors.mean()
    assert memory.is_monotonic_decreasing


def test_backward_curves_lie_between_alcove_and_guessing_and_slips_mimic_them(seed):
    for name in "II", *HARDER:
        assert BACKWARD[name, -1] < BACKWARD[name, -6] < 0.35
        assert looking_back(all_or_none(name, 0, seed)) == pytest.approx([0.5] * 6, abs=0.08)
    for name in HARDER:
        seen, gradual = BACKWARD[name].to_numpy(), looking_back(crowd(ALCOVE(), name, seed))
        assert (gradual < seen).all()
        assert gradual.mean() < 0.55 * seen.mean()
        assert np.ptp(gradual) < 0.1
        jumping = looking_back(crowd(HypothesisTester(), name, seed))
        assert jumping.max() < 0.47 and np.ptp(jumping) < 0.07
        assert abs(looking_back(all_or_none(name, 0.04, seed)) - seen).mean() < 0.05


def test_slips_give_peoples_trials_on_the_harder_types_but_not_on_type_one(seed):
    trials = OBSERVED.mean_trials
    for name in HARDER:
        assert length(all_or_none(name, 0.04, seed)) == pytest.approx(trials[name], rel=0.13)
    assert length(all_or_none("I", 0.04, seed)) == pytest.approx(2 * trials["I"], rel=0.1)
    assert length(all_or_none("I", 0, seed)) == pytest.approx(trials["I"], rel=0.1)


def test_eyes_end_on_the_dimensions_that_matter():
    looks = data.table("rehder2005_fixations").set_index(["type", "block"]).dimensions.unstack()
    assert looks[1].between(2, 3).all()
    assert list(looks[28].round()) == [1, 2, 3, 3]
    for name in "I", "II":
        assert 8 * data.rehder2005().curves[name].sum() > 1.5 * OBSERVED.mean_errors[name]


def test_alcove_times_attention_like_people_on_type_one_but_not_two(seed):
    near = data.table("rehder2005_backward").set_index(["type", "run"]).irrelevant
    study, wasted = data.rehder2005(), {}
    for name, spare in {"I": [1, 2], "II": [2]}.items():
        design = {"learners": 200, "blocks": 28, "schedule": study.schedule, "seed": seed}
        run = simulate(ALCOVE(), study.tasks[name], record="attention", **design)
        paid = run.history["attention"][:, :-1, spare].sum(axis=2)
        wasted[name] = np.nanmean(align(paid, answer(run.errors, seed), near[name].index), axis=0)
    assert wasted["I"] == pytest.approx(near["I"].to_numpy(), abs=0.17)
    assert near["I", -1] - near["I", 4] > 2 / 3 - near["I", -1]
    assert (wasted["II"][:4] < 0.6 * near["II"].to_numpy()[:4]).all()


def test_type_twos_advantage_shrinks_in_people_but_not_in_alcove(people, seed):
    def ratio(source):
        return source.curves["II"].mean() / source.curves["IV"].mean()

    assert ratio(people) == pytest.approx(0.5, abs=0.02)
    for study in data.rehder2005(), data.lewandowsky2011(), data.kurtz2013():
        assert 0.8 < ratio(study) < 1
        assert ratio(score(ALCOVE(), study, seed=seed)) < 0.55


def test_lewandowskys_advantage_is_within_chance_even_on_a_first_problem():
    pairs = data.table("lewandowsky2011_pairs").set_index(["type", "other"])
    assert ((pairs.difference / pairs.standard_error)["II"][["III", "IV"]] < 1.96).all()
    first = data.table("lewandowsky2011_practice").query("problem == 1").set_index("type")
    assert first.mean_errors["III"] < first.mean_errors["II"]
    assert first.mean_errors["II"] - 3 * first.standard_error["II"] > first.mean_errors["IV"] / 2


def test_two_kinds_of_learner_give_two_humps_on_type_two_alone(seed):
    study, thirds = data.kurtz2013(), {}
    design = {"blocks": 8, "schedule": study.schedule, "seed": seed}
    for name, task in study.tasks.items():
        kinds = ALCOVE(), ALCOVE(attention_rate=0, sensitivity=2)
        chances = np.vstack([simulate(kind, task, **design).errors for kind in kinds])
        thirds[name] = histogram(answer(chances, seed), [0, 14, 26])
    assert thirds["II"].argmin() == thirds["IV"].argmax() == 1
