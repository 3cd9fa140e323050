"""What "Categories without rules" says."""

from functools import cache

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import least_squares, nnls

from catlib import Schedule, data, score, simulate, tasks
from catlib.models import ALCOVE, DALR, SUSTAIN, ConfiguralCue, ContextModel, Prototype, Rational

TASK, ONCE = tasks.five_four(), Schedule(repeats=1)
ANSWERS = data.table("five_four").set_index("item")
IS_A = TASK.labels == "A"


@cache
def p_of_a(model, passes=1, seed=0, learners=100):
    run = simulate(model, TASK, schedule=ONCE, blocks=passes, learners=learners, seed=seed)
    return pd.Series(run.transfer[:, :, 0].mean(axis=0), ANSWERS.index)


def ssds(model, study, seed):
    profiles = [p_of_a(model, passes, seed) for passes in [1, 2, 3, 4, 6, 8, 16]]
    return np.array([((profile - ANSWERS[study]) ** 2).sum() for profile in profiles])


def best_ssd(kind, study):
    def misses(w):
        return p_of_a(kind(sensitivity=w.sum(), attention=w, noise=0), learners=1) - ANSWERS[study]

    return 2 * least_squares(misses, [1, 1, 1, 1], bounds=(0, 20)).cost


def test_the_task_and_the_table_agree_with_their_source(outside_data):
    source = pd.read_csv(outside_data / "published" / "five_four_transfer.csv", index_col="item")
    assert source.index.tolist() == ANSWERS.index.tolist()
    assert (source.to_numpy() == np.hstack([TASK.transfer, ANSWERS])).all()
    assert TASK.labels.tolist() == [item[0] for item in source.index[:9]]


def test_no_feature_sorts_the_items_but_two_pairs_do():
    typical = TASK.stimuli == 0
    right = (typical == IS_A[:, None]).sum(axis=0)
    assert right.tolist() == [7, 5, 7, 6]
    square, black, large, bare = typical.T
    assert ((square & large | black & bare) == IS_A).all()
    assert ANSWERS.original[:9].where(IS_A, 1 - ANSWERS.original[:9]).mean() > 7 / 9


def test_the_unseen_typical_item_is_first_or_second():
    assert ANSWERS.rank(ascending=False).loc["T3"].tolist() == [1, 2]


@given(
    sensitivity=st.floats(0, 40),
    noise=st.floats(0, 1),
    attention=st.lists(st.floats(0.01, 1), min_size=4, max_size=4),
)
def test_no_prototype_model_prefers_a2(sensitivity, noise, attention):
    p = p_of_a(Prototype(sensitivity=sensitivity, noise=noise, attention=attention), learners=1)
    assert p["A1"] >= p["A2"] - 1e-12


def test_the_first_explorer():
    def both(**settings):
        return [p_of_a(kind(noise=0, **settings)) for kind in (ContextModel, Prototype)]

    exemplars, prototypes = both(sensitivity=8)
    assert exemplars["A2"] > exemplars["A1"] and prototypes["A2"] < prototypes["A1"]
    assert min(exemplars["T3"], prototypes["T3"]) > 0.9
    for p in both(sensitivity=8, attention=[1, 0, 1, 1]):
        assert p["A1"] == pytest.approx(p["A2"])
    exemplars, prototypes = both(sensitivity=32)
    assert exemplars["T5"] > 0.6 and prototypes["T5"] < 0.1


def test_the_two_studies_disagree_and_a_crowd_of_rules_fits_only_the_replication():
    def crowd(study):  # a heavy last row makes the shares sum to 1
        kinds = np.column_stack([1 - TASK.transfer, np.full(16, 0.5)])
        return nnls(np.vstack([kinds, np.full(5, 1e4)]), np.append(ANSWERS[study], 1e4))[1] ** 2

    assert 3 * best_ssd(ContextModel, "original") < best_ssd(Prototype, "original")
    assert crowd("original") > best_ssd(Prototype, "original")
    exemplars, prototypes = (best_ssd(kind, "replication") for kind in (ContextModel, Prototype))
    assert prototypes < crowd("replication") < exemplars < 0.03


def test_alcove_is_last_on_the_original_and_first_on_the_replication(seed):
    alcove = ssds(ALCOVE(), "original", seed)
    sustain = ssds(SUSTAIN(), "original", seed).min()
    replication = ssds(ALCOVE(), "replication", seed).min()
    for rival in ConfiguralCue(), DALR(), Rational():
        assert (ssds(rival, "original", seed) < alcove).all()
        assert ssds(rival, "original", seed).min() < sustain < alcove.min()
        assert ssds(rival, "replication", seed).argmin() == 0
        assert replication < ssds(rival, "replication", seed).min()
    assert replication < ssds(SUSTAIN(), "replication", seed).min() < 0.1


def test_alcove_alone_ignores_colour(seed):
    run = simulate(ALCOVE(), TASK, schedule=ONCE, blocks=4, seed=seed, record="attention")
    assert run.history["attention"][:, -1, 1].mean() < 0.03
    alcove = p_of_a(ALCOVE(), 4, seed)
    assert abs(alcove["A2"] - alcove["A1"]) < 0.03 and alcove["T5"] < 0.25
    for rival in ConfiguralCue(), DALR(), Rational():
        p = p_of_a(rival, 4, seed)
        assert p["A2"] > p["A1"] + 0.05 and p["T5"] > 0.5


def test_slow_attention_trades_one_experiment_for_the_other(people, seed):
    slow = ALCOVE(attention_rate=0.01)
    assert ssds(slow, "original", seed).min() < 0.09
    assert score(slow, people, seed=seed).ssd > 0.14


def test_sustain_recruits_what_the_problem_needs_and_rivals_alcove(people, seed):
    usual = {}
    for name, task in people.tasks.items():
        clusters = simulate(SUSTAIN(), task, seed=seed, record="clusters").history["clusters"]
        usual[name] = np.bincount(clusters[:, -1]).argmax()
    assert (usual["I"], usual["II"], usual["VI"]) == (2, 4, 8)
    assert {usual["III"], usual["IV"], usual["V"]} <= {6, 7}
    result = score(SUSTAIN(), people, seed=seed)
    assert result.ssd < score(ALCOVE(), people, seed=seed).ssd
    means = result.predicted.mean(axis=1)
    assert means[0] < means[1] < means[2:5].min() and means[2:5].max() < means[5]


def test_prototypes_learn_only_the_linearly_separable_types(people, seed):
    last = score(Prototype(), people, seed=seed).predicted[:, -1]
    assert last == pytest.approx([0.05, 0.5, 0.25, 0.05, 0.28, 0.5], abs=0.05)
