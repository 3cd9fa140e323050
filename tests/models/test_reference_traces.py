"""Trial by trial against catlearn, an independent implementation in R."""

import numpy as np
import pandas as pd
import pytest

from catlib import Task, simulate, tasks
from catlib.models import ALCOVE, ALCOVE1992, ConfiguralCue

CASES = {
    "alcove": ALCOVE(sensitivity=6.33, noise=0.011, attention_rate=0.409, learning_rate=0.179),
    "alcove1992": ALCOVE1992(sensitivity=6.5, gain=2, attention_rate=0.0033, learning_rate=0.03),
    "configural": ConfiguralCue(single_rate=0.04, double_rate=0.04, triple_rate=0.04, noise=0.01),
}


@pytest.mark.parametrize("name", CASES)
def test_probabilities_match(name, outside_data):
    traces = pd.read_csv(outside_data / "reference" / f"{name}.csv")
    assert traces.seq.nunique() == 6
    for _, trace in traces.groupby("seq"):
        order = trace[["x1", "x2", "x3"]].to_numpy() @ [4, 2, 1]
        task = Task(tasks.CUBE, trace.category.groupby(order).first())
        run = simulate(CASES[name], task, order=order)
        expected = trace.filter(regex=r"p[01]$")
        np.testing.assert_allclose(run.probabilities[0], expected, rtol=0, atol=1e-9)
