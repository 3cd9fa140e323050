"""The delta rule, ALCOVE and lesions of EXIT, fitted to the diagnoses of rare diseases."""

from functools import partial
from typing import Any

from catlib import data, fit
from catlib.models import ALCOVE, EXIT
from scripts.chapters import chapter_class
from scripts.searches import SEED

FORGETFUL = {"attention_rate": 0, "sensitivity": EXIT.sensitivity}  # which then has no effect


def best(kind: type, starts: int, **fixed: float) -> Any:
    people = data.kruschke1996("base rates")
    return fit(kind, people, fixed=fixed, starts=starts, learners=200, seed=SEED).model


def delta_rule(**fixed: float) -> Any:
    return best(chapter_class("beyond/base-rates", "DeltaRule"), starts=2, **fixed)


SEARCHES = {
    "rare_delta": partial(delta_rule, absent=0),
    "rare_delta_absent": delta_rule,
    "rare_alcove": partial(best, ALCOVE, 12),
    "rare_exit_no_shift": partial(best, EXIT, 4, shift_rate=0, **FORGETFUL),
    "rare_exit_no_memory": partial(best, EXIT, 3, **FORGETFUL),
    "rare_exit_no_bias": partial(best, EXIT, 2, bias_salience=0),
}
