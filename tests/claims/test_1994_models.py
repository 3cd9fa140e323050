"""What the chapters from Six ways to Fitting assert, on sequences that they do not use."""

from dataclasses import replace
from functools import cache
from itertools import combinations, product

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy import optimize, stats

from catlib import DivergenceError, Schedule, Task, data, fit, score, simulate, tasks
from catlib.models import ALCOVE, ALCOVE1992, DALR, ConfiguralCue, ContextModel, Rational
from catlib.models.cues import Cues
from scripts.searches.models1994 import RateBySize

PEOPLE = data.nosofsky1994()
TASKS, CUBE = PEOPLE.tasks, tasks.CUBE
MIDDLE = ["III", "IV", "V"]
RIVALS = [ConfiguralCue(), DALR(), Rational()]
CUES = Cues(TASKS["I"]).names


@cache
def scored(model, seed):
    return score(model, PEOPLE, learners=50, seed=seed)


def means(model, seed):
    return pd.DataFrame(scored(model, seed).curves).mean()


def stored(kind, name):
    return kind(**data.stored_fit(name))


def peoples_order(m):
    return m["I"] < m["II"] < m[MIDDLE].min() and m[MIDDLE].max() < m["VI"]


def history(model, name, part, seed):
    run = simulate(model, TASKS[name], learners=50, seed=seed, record=part)
    return run.history[part].mean(axis=0)


class TestSixWays:
    @pytest.mark.parametrize("problem", ["first", "second", "both"])
    def test_order(self, problem):
        summary = data.table("nosofsky1994_people").set_index(["problem", "type"]).loc[problem]
        assert peoples_order(summary.mean_errors)
        groups = summary[["mean_errors", "sd_errors", "people"]]
        for a, b in combinations(tasks.TYPES if problem == "both" else ["II", "III"], 2):
            p = stats.ttest_ind_from_stats(*groups.loc[a], *groups.loc[b]).pvalue
            assert (p > 0.05) == (a in MIDDLE and b in MIDDLE)

    def test_roles(self):
        errors = data.table("nosofsky1994_items").groupby(["type", "role"]).error.mean()
        assert all(errors[name, "central"] < errors[name, "peripheral"] for name in MIDDLE)
        assert errors["V"].idxmax() == "exception"


class TestSimilarity:
    @pytest.mark.parametrize("model", [ContextModel(sensitivity=6, noise=0.01), ContextModel()])
    def test_equal_attention_has_type_two_behind(self, model, seed):
        m = means(model, seed)
        assert m["I"] < m["III"] < m["II"] < m["VI"] and m["IV"] < m["II"]

    def test_best_attention_gives_peoples_order(self, seed):
        def error(name, shares):
            model = ContextModel(sensitivity=6, noise=0.01, attention=shares)
            return simulate(model, TASKS[name], learners=20, seed=seed).curve.mean()

        best = {"I": (1, 0, 0), "II": (1, 1, 0)}
        m = pd.Series({name: error(name, best.get(name)) for name in TASKS})
        assert peoples_order(m)
        for share in [0, 0.15, 0.6, 1]:  # the explorer's settings
            rest = (1 - share) / 2
            assert error("III", (share, rest, rest)) > m["III"] < error("III", (rest, rest, share))


class TestDeltaRule:
    def test_only_types_one_and_four_are_separable(self):
        def separable(task):
            signed = np.c_[task.stimuli, np.ones(8)] * (2 * task.targets - 1)[:, None]
            return optimize.linprog(np.zeros(4), signed, -np.ones(8), bounds=(None, None)).success

        assert [name for name, task in TASKS.items() if separable(task)] == ["I", "IV"]

    def test_single_cues_leave_two_types_at_chance(self, seed):
        m = means(ConfiguralCue(single_rate=0.05, double_rate=0, triple_rate=0), seed)
        assert m["I"] < m["IV"] < m["III"] < m["V"] < 0.5 < min(m["II"], m["VI"])

    def test_no_rates_put_type_two_ahead_and_single_cues_hurt_it(self, seed):
        for double in [0.02, 0.05, 0.15]:
            low, high = (
                means(ConfiguralCue(single_rate=s, double_rate=double), seed) for s in (0, 0.1)
            )
            assert low["III"] < low["II"] < high["II"] > high["III"] and high["I"] < low["I"]

    @pytest.mark.parametrize("rate", [0.03, 0.045, 0.06])
    def test_one_rate(self, rate, seed):
        model = ConfiguralCue(single_rate=rate, double_rate=rate, triple_rate=rate)
        curves = pd.DataFrame(scored(model, seed).curves)
        assert list(curves[8:].mean().sort_values().index) == ["I", "III", "II", "IV", "V", "VI"]
        assert curves["II"][:2].mean() > curves["IV"][:2].mean()


class TestALCOVE:
    def test_order_and_misses(self, seed):
        result = scored(ALCOVE(), seed)
        assert peoples_order(means(ALCOVE(), seed))
        assert max(result.by_type, key=result.by_type.get) == "VI"
        assert result.deviations[5, 0] > 0 > result.deviations[5, -1]
        assert result.deviations[1].mean() < 0

    def test_attention(self, seed):
        one, two, five, six = (
            history(ALCOVE(), t, "attention", seed) for t in ["I", "II", "V", "VI"]
        )
        assert 0.85 < one[-1, 0] < 1 and two[16, 2] < 0.02
        assert five[16, 0] > five[96, 0] + 0.1 and six[-1] == approx(1 / 3, abs=0.01)

    def test_without_attention_learning(self, seed):
        m = means(stored(ALCOVE, "alcove_no_attention"), seed)
        assert max(m["III"], m["IV"]) < m["II"] < m["V"]
        off, on = means(ALCOVE(attention_rate=0), seed), means(ALCOVE(), seed)
        assert off["II"] > off["III"] and on["III"] >= off["III"]
        assert on["VI"] == approx(off["VI"], abs=0.005)

    def test_too_much_attention_or_sensitivity(self, seed):
        lurching = means(ALCOVE(attention_rate=0.8), seed)
        assert lurching["III"] > lurching["VI"]
        assert np.ptp(means(ALCOVE(attention_rate=0, sensitivity=12), seed)) < 0.03

    def test_a_dimension_that_never_varied_keeps_attention(self, seed):
        large = Task(CUBE[::2], list("AABB"), transfer=CUBE[1::2])
        off, on = (
            simulate(ALCOVE(attention_rate=rate), large, seed=seed).transfer[:, 0, 0].mean()
            for rate in (0, 0.409)
        )
        assert off > on > 0.5

    def test_a_reversal_is_harder_than_a_shift(self, seed):
        order = Schedule().order(8, learners=50, blocks=8, seed=seed) + 8 * (np.arange(128) >= 64)

        def errors(new, rate):
            task = Task([*CUBE, *CUBE], [*CUBE[:, 0], *new])
            return simulate(ALCOVE(attention_rate=rate), task, order=order).errors[:, 64:].mean()

        off, on = (errors(1 - CUBE[:, 0], rate) - errors(CUBE[:, 1], rate) for rate in (0, 0.409))
        assert on > off > 0


class TestDALR:
    def test_type_two_leads_only_from_block_three(self, seed):
        curves = scored(DALR(), seed).curves
        gap = curves["III"] - curves["II"]
        assert gap[:2].max() < 0 < gap[2:6].min() and gap.mean() < 0 and gap.max() < 0.04

    def test_rates_find_the_dimensions_and_linking_helps(self, seed):
        def rates(name, linked=True):
            return pd.Series(history(DALR(linked=linked), name, "rates", seed)[96, 0], CUES)

        one, two, three = map(rates, ["I", "II", "III"])
        assert one["0**"] == one.max() and two["00*"] == two.max() > 1.5 * three.max()
        assert max(two["0**"], two["0*0"]) < DALR().initial_rate
        assert two["00*"] > 1.5 * rates("II", linked=False)["00*"]

    def test_variants(self, seed):
        variant, unlinked = stored(RateBySize, "dalr_rate_by_size"), stored(DALR, "dalr_unlinked")
        ranked = [
            scored(m, seed).ssd for m in (ALCOVE(), variant, ConfiguralCue(), DALR(), unlinked)
        ]
        assert ranked == sorted(ranked)
        assert 0 < means(variant, seed)["III"] - means(variant, seed)["II"] < 0.015
        assert means(unlinked, seed)["II"] > means(DALR(), seed)["II"]

    def test_faster_adaptation_diverges_before_it_helps_block_one(self, seed):
        curves = scored(DALR(double_meta_rate=0.8), seed).curves
        assert curves["II"][0] > curves["III"][0]
        with pytest.raises(DivergenceError):
            scored(DALR(double_meta_rate=3), seed)

    def test_linking_saves_no_more_with_a_fourth_dimension(self, seed):
        def saved(d):
            stimuli = np.array(list(product([0, 1], repeat=d)))
            task = Task(stimuli, stimuli[:, 0] != stimuli[:, 1])
            models = (DALR(initial_rate=0.03, linked=linked) for linked in (False, True))
            a, b = (simulate(m, task, learners=30, blocks=128 >> d, seed=seed) for m in models)
            return a.errors.mean() - b.errors.mean()

        assert saved(3) > saved(4) > 0


class TestRational:
    def test_clusters_are_settled_in_eight_trials(self, seed):
        counts = {}
        for name, task in TASKS.items():
            run = simulate(Rational(), task, seed=seed, record="joined")
            joined = run.history["joined"][:, 1:]
            home = np.take_along_axis(joined[:, :8], run.order[:, :8].argsort(axis=1), axis=1)
            assert (joined == np.take_along_axis(home, run.order, axis=1)).all()
            counts[name] = set(joined.max(axis=1) + 1)
        assert counts["I"] == counts["II"] == {4} and counts["VI"] == {8}
        assert counts["III"] == {4, 5, 6}

    def test_failures_and_the_window(self, seed):
        m = means(Rational(), seed)
        assert m["III"] < m["II"] and m["I"] > 3 * PEOPLE.errors[0].mean()
        below, above, far = (Rational(coupling=c) for c in (0.3178, 0.318, 0.4))
        assert scored(Rational(), seed).ssd < 0.19 < 0.25 < scored(below, seed).ssd
        assert scored(far, seed).ssd == approx(scored(above, seed).ssd, abs=0.03)
        assert scored(above, seed).ssd > 0.25 and means(above, seed)["IV"] > 0.15
        assert 0.31783 < data.stored_fit("rational_window")["coupling"] < 0.31795

    def test_larger_clusters_give_peoples_order(self, seed):
        model = Rational(
            coupling=0.305, feature_salience=0.96, label_salience=0.019, response_power=1.4
        )
        result = score(model, PEOPLE, seed=seed)
        assert peoples_order(pd.DataFrame(result.curves).mean())
        assert list(result.deviations.mean(axis=1) > 0) == [True] * 5 + [False]
        assert result.ssd > scored(Rational(), seed).ssd


class TestTwoAgainstThree:
    def test_no_rival_has_type_two_ahead(self, seed):
        for model in [*RIVALS, stored(DALR, "dalr_no_singles"), DALR(cue_sizes=(2, 3))]:
            assert means(model, seed)["II"] > means(model, seed)["III"]
        gain = means(DALR(), seed) - means(DALR(cue_sizes=(2, 3)), seed)
        assert gain["II"] > gain["III"] > 0

    def test_dalr_uses_single_cues_in_type_three_only(self, seed):
        two, three = (
            pd.Series(np.subtract(*history(DALR(), name, "weights", seed)[-1]), CUES)
            for name in ["II", "III"]
        )
        assert abs(two["0**"]) < 0.05 and three[["0**", "*0*"]].min() > 0.2
        assert two["00*"] > three["0*0"] > three["0**"] > three["00*"]

    @pytest.mark.parametrize(
        ("kind", "name"), [(ALCOVE, "alcove_unlimited"), (ALCOVE1992, "alcove1992")]
    )
    def test_the_limit_keeps_type_six_hard_not_type_two_easy(self, kind, name, seed):
        model = stored(kind, name)
        m, result = means(model, seed), scored(model, seed)
        assert m["II"] < 0.6 * m["III"] and m["VI"] < 1.4 * m["III"]
        assert result.by_type["VI"] > result.ssd / 2 > 0.9 * scored(ALCOVE(), seed).ssd

    def test_a_loud_irrelevant_dimension_matters_only_without_attention(self, seed):
        def advantage(rate, stretch):
            two, three = (
                simulate(
                    ALCOVE(attention_rate=rate), Task(CUBE * stretch, TASKS[t].labels), seed=seed
                )
                for t in ["II", "III"]
            )
            return three.curve.mean() - two.curve.mean()

        assert advantage(0, [1, 1, 2]) < advantage(0, 1) - 0.02
        assert advantage(0.409, [1, 1, 2]) == approx(advantage(0.409, 1), abs=0.015)


class TestFitting:
    def test_alcove_wins_on_both_measures_and_both_halves(self, seed):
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

    def test_sensitivity_and_learning_rate_trade_off(self, seed):
        def best_rate(c):
            models = [ALCOVE(sensitivity=c, learning_rate=rate) for rate in (0.1, 0.18, 0.26)]
            return min(models, key=lambda model: scored(model, seed).ssd).learning_rate

        assert best_rate(5) > best_rate(6.3)

    def test_first_place_is_safe_and_second_is_not(self, seed):
        blocks = data.table("nosofsky1994_blocks").query("block <= 16 and problem == 'both'")
        wobble = blocks.pivot(index="type", columns="block", values="standard_error").to_numpy()
        fakes = PEOPLE.errors + np.random.default_rng(seed).normal(size=(500, 6, 1)) * wobble
        misses = [scored(model, seed).predicted - fakes for model in [ALCOVE(), *RIVALS]]
        ssds = np.square(misses).sum(axis=(2, 3))
        assert (ssds.argmin(axis=0) == 0).mean() > 0.95
        assert np.bincount(ssds[1:].argmin(axis=0)).max() < 0.7 * 500

    def test_a_search_from_lurching_attention_gets_stuck(self, seed):
        assert fit(ALCOVE, PEOPLE, starts=[{"attention_rate": 5}], learners=20, seed=seed).ssd > 1

    def test_recovery(self, seed):
        def fitted(kind, source):
            truth = scored(source, seed).predicted
            fake = replace(PEOPLE, errors=np.random.default_rng(seed).binomial(640, truth) / 640)
            return fit(kind, fake, starts=1, learners=20)

        found = fitted(ALCOVE, ALCOVE(sensitivity=5, learning_rate=0.25)).model
        assert (found.sensitivity, found.learning_rate) == approx((5, 0.25), rel=0.15)
        assert fitted(ConfiguralCue, ConfiguralCue()).ssd < fitted(ALCOVE, ConfiguralCue()).ssd

    def test_alcove_predicts_a_type_left_out(self, seed):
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
    def test_the_defaults_are_as_good_as_the_long_searches(self, kind, name):
        assert scored(kind(), 1).ssd == approx(scored(stored(kind, name), 1).ssd, abs=0.003)
