"""Kruschke's studies: their designs against his papers, and against his files."""

import numpy as np
import pandas as pd
import pytest

from catlib import data, experiment, read_trials, score, tasks
from catlib.data import archive
from catlib.models import ALCOVE

STUDIES = {
    "kruschke1993_filtration": data.kruschke1993("filtration"),
    "kruschke1993_forgetting": data.kruschke1993("forgetting"),
    "kruschke1996_shifts": data.kruschke1996("shifts"),
}
BASE_RATES = data.kruschke1996("base rates")


@pytest.mark.parametrize("name", STUDIES)
def test_the_trials_read_back_as_the_study(outside_data, name):
    study, trials = STUDIES[name], data.trials(name, outside_data / "trials")
    if "new" in study.tasks:
        trials = pd.concat([trials, trials.assign(type="new")])
    people = read_trials(trials, tasks=study.tasks)  # which refuses any other sequence
    assert len(people.trials) == len(trials)
    assert people.errors == pytest.approx(study.errors, abs=0.005)
    assert people.standard_errors == pytest.approx(study.standard_errors, abs=0.002)
    assert np.isfinite(score(ALCOVE(), people, lapse=0.1).log_likelihood)


def test_the_shifts_give_back_the_keys_that_people_pressed(outside_data):
    rows = archive.read("Kruschke1996CSdata.txt", outside_data / "trials")
    rows = rows.query("pattern > 0").sort_values(["type", "person", "trial"])
    trials = data.trials("kruschke1996_shifts", outside_data / "trials")
    assert list(trials.response.map({"A": 1, "B": 2}).fillna(0)) == list(rows.key)
    assert trials.groupby(["person", "block", "stimulus"]).size().max() == 1
    assert trials.groupby("type").person.nunique().tolist() == [60] * 4


def dimensions_that_decide(task):
    """Those on which one cut divides the categories."""
    a, b = (task.stimuli[task.targets == k] for k in (0, 1))
    return np.flatnonzero((a.min(0) > b.max(0)) | (b.min(0) > a.max(0))).tolist()


def test_one_dimension_decides_filtration_and_neither_condensation():
    found = {n: d.tasks[0] for n, d in STUDIES["kruschke1993_filtration"].tasks.items()}
    assert [dimensions_that_decide(task) for task in found.values()] == [[0], [1], [], []]
    for name, slope in {"falling": -1, "rising": 1}.items():
        x, y = (found[name].stimuli - 0.5).T
        assert len(set(zip(y > slope * x, found[name].labels, strict=True))) == 2


def test_forgetting_withholds_feedback_as_the_file_says():
    first, second = STUDIES["kruschke1993_forgetting"].tasks["old"].phases
    assert list(np.bincount(first.order[0])) == [20] * 6
    assert list(np.bincount(first.order[0], first.feedback)) == [20, 20, 20, 20, 4, 4]
    assert list(np.bincount(second.order[0], second.feedback)) == [0, 0, 0, 0, 20, 20]
    assert second.trials == 80
    in_a = np.array([2, 4, 6, 8, 1, 9])[first.task.labels == "A"]
    assert list(in_a) == [2, 4, 9]


def test_the_shifts_are_of_the_types_that_the_paper_draws():
    found = {}
    for name, design in STUDIES["kruschke1996_shifts"].tasks.items():
        before, after = design.tasks
        kind = tasks.shepard_type(np.flatnonzero(after.targets) + 1)
        found[name] = kind, dimensions_that_decide(after), sum(before.labels != after.labels)
    assert found == {
        "reversal": ("II", [], 8),
        "relevant": ("I", [0], 4),
        "irrelevant": ("I", [2], 4),
        "compound": ("II", [], 4),
    }


def test_the_base_rates_are_the_published_ones(outside_data):
    published = pd.read_csv(outside_data / "published/kruschke1996_base_rates.csv", index_col=0)
    assert np.array_equal(BASE_RATES.transfer["base rates"], published)


def test_people_choose_the_rare_disease_for_the_conflicting_symptoms():
    design = BASE_RATES.tasks["base rates"]
    task = design.tasks[0]
    common, rare = task.stimuli[:2]
    assert list(task.frequencies[:2]) == [3, 1]
    assert design.phases[0].trials == 120
    (conflict,) = np.flatnonzero((design.transfer == (common != rare)).all(axis=1))
    assert list(BASE_RATES.transfer["base rates"][conflict, task.targets[:2]]) == [0.353, 0.612]


@pytest.mark.parametrize("study", [*STUDIES.values(), BASE_RATES], ids=[*STUDIES, "base rates"])
def test_a_person_or_a_model_at_its_defaults_can_take_each(study):
    experiment(study.tasks)
    assert np.isfinite(score(ALCOVE(), study, learners=2).ssd)


def test_an_unknown_experiment_lists_those_there_are():
    with pytest.raises(ValueError, match="filtration, forgetting"):
        data.kruschke1993("shifts")
    with pytest.raises(ValueError, match="shifts, base rates"):
        data.kruschke1996("forgetting")
