"""ALCOVE for a crowd of learners who differ, as Nosofsky et al. (1994) suggested in closing."""

from copy import copy
from dataclasses import dataclass

import numpy as np

from catlib.checks import Array, DivergenceError, check_choice
from catlib.models.alcove import ALCOVE
from catlib.models.common import RUNAWAY, State
from catlib.parameters import parameter
from catlib.tasks import Task

# No learner gets more than this. At a learning rate of 0.5, some diverge on Types III and V.
CEILINGS = {"sensitivity": 100, "noise": 10, "learning_rate": 0.4, "attention_rate": 10}


@dataclass(frozen=True, kw_only=True)
class VariedALCOVE(ALCOVE):
    """ALCOVE, with each learner drawing its own value of one parameter.

    Parameters
    ----------
    spread
        A learner's value is the model's times exp(spread × z), with z drawn from the standard
        normal distribution. So the model's value is the median, and 0 makes all learners alike.
    varying
        The name of the parameter that differs. A learning rate stops at 0.4.
    """

    learning_rate: float = parameter(0.179, symbol="λw", bounds=(0, CEILINGS["learning_rate"]))
    spread: float = parameter(0.5, symbol="σ", bounds=(0, 3))
    varying: str = "learning_rate"

    def __post_init__(self) -> None:
        super().__post_init__()
        check_choice("a parameter of ALCOVE", self.varying, CEILINGS)

    def start(self, task: Task, rng: np.random.Generator, learners: int = 1) -> State:
        state = super().start(task, rng, learners)
        z = rng.standard_normal(learners)
        values = getattr(self, self.varying) * np.exp(self.spread * z)
        # Learners are on the last axis, so a parameter can be an array of their values.
        state.crowd = copy(self)
        vars(state.crowd)[self.varying] = np.minimum(values, CEILINGS[self.varying])
        return state

    def predict(self, state: State, x: Array) -> Array:
        return ALCOVE.predict(state.crowd, state, x)

    def learn(self, state: State, x: Array, label: Array) -> None:
        ALCOVE.learn(state.crowd, state, x, label)

    def check_outputs(self, outputs: Array) -> None:
        if not abs(outputs).max() < RUNAWAY:
            raise DivergenceError(
                "One of VariedALCOVE's learners diverged. Lower learning_rate or spread."
            )
