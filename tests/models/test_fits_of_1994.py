"""The stored fits of the 1994 paper's models hold on sequences that no search has seen."""

import pytest

from catlib import data, models, score, simulate
from scripts.searches.models1994 import SEARCHES, RateBySize
from tests.studies import one_seed_now

KINDS = {  # by the start of a fit's name; the first match counts
    "context": models.ContextModel,
    "configural": models.ConfiguralCue,
    "alcove1992": models.ALCOVE1992,
    "alcove": models.ALCOVE,
    "dalr_rate_by_size": RateBySize,
    "dalr": models.DALR,
    "limited_dalr": models.LimitedDALR,
    "rational": models.Rational,
    "attentive_rational": models.AttentiveRational,
}


def stored(name):
    kind = next(kind for start, kind in KINDS.items() if name.startswith(start))
    return kind(**data.stored_fit(name))


@pytest.mark.parametrize("name", SEARCHES)
@one_seed_now(1, 2, 3)
def test_a_stored_fit_owes_nothing_to_its_seed(name, people, seed):
    model, loss = stored(name), "wssd" if "weighted" in name else "ssd"
    searched, fresh = (getattr(score(model, people, seed=each), loss) for each in (0, seed))
    assert fresh == pytest.approx(searched, rel=0.05)


@pytest.mark.parametrize("name", [name for name in SEARCHES if name.startswith("dalr")])
@one_seed_now(1, 2, 3)
def test_no_learner_among_thousands_runs_away(name, people, seed):
    """Unlimited rates can diverge on a rare sequence, which raises an error."""
    for problem, learners in {"I": 300, "II": 300, "III": 300, "VI": 4000}.items():
        run = simulate(stored(name), people.tasks[problem], learners=learners, blocks=4, seed=seed)
        assert run.curve[-1] < run.curve[0]


@pytest.mark.parametrize("model", [models.DALR(), stored("dalr")], ids=["default", "stored"])
def test_dalr_holds_without_a_first_pass_through_the_stimuli(model):
    """Lewandowsky's schedule may open with repeats. A higher meta-rate diverges on this seed."""
    assert score(model, data.lewandowsky2011(), learners=500, seed=6).ssd < 0.25
