"""The configural-cue model (Gluck & Bower, 1988): Equations 5-7 of Nosofsky et al. (1994).

In the subscripts, i is a cue, k a category and n a learner.
"""

from dataclasses import dataclass

import numpy as np

from catlib.checks import Array, DivergenceError, zeros
from catlib.models.common import Model, State, choice, one_hot
from catlib.models.cues import Cues
from catlib.parameters import describe, parameter
from catlib.tasks import Task


class CueNetwork(Model):
    """A weight from every cue to every category: what this model and DALR share."""

    noise: float

    def check_rates(self, cues: Cues, rates: Array) -> None:
        """Refuse rates, one for each size of cue, that are sure to diverge."""
        step = sum(rates[len(dimensions) - 1] for dimensions in cues.sets)
        if step > 2:
            raise DivergenceError(
                f"{describe(self)} diverges on this task: the rates of a stimulus's "
                f"{len(cues.sets)} cues add up to {step:.3g}, and above 2 every correction "
                "leaves a larger error than it found. Lower the learning rates."
            )

    def predict(self, state: State, x: Array) -> Array:
        state.active = state.cues.active(x)
        state.outputs = np.einsum("in,kin->kn", state.active, state.weights)  # O_k = Σ_i a_i w_ik
        self.check_outputs(state.outputs)
        return choice(state.outputs, self.noise)


@dataclass(frozen=True, kw_only=True)
class ConfiguralCue(CueNetwork):
    """The delta rule, applied to single features, pairs of features and triples.

    With `double_rate` and `triple_rate` at 0 it is the plain delta (Rescorla-Wagner) rule.
    Features are names, not amounts. The defaults are our best fit to the 1994 data, at which
    single cues learn nothing, so raise `single_rate` for a task of one dimension. The state can
    record `weights`: categories x cues, in the order of ``Cues(task).names``.

    Parameters
    ----------
    single_rate, double_rate, triple_rate
        The learning rate for cues of each size.
    noise
        Background evidence for every category, which pulls choices towards chance.
    """

    single_rate: float = parameter(0.0, symbol="λ1", bounds=(0, 2))
    double_rate: float = parameter(0.049, symbol="λ2", bounds=(0, 2))
    triple_rate: float = parameter(0.081, symbol="λ3", bounds=(0, 2))
    noise: float = parameter(0.014, symbol="b", bounds=(0, 10))

    def start(self, task: Task, rng: np.random.Generator, learners: int = 1) -> State:
        cues = Cues(task)
        rates = np.array([self.single_rate, self.double_rate, self.triple_rate])
        self.check_rates(cues, rates)
        weights = zeros(task.n_categories, len(cues), learners)
        return State(cues=cues, rates=rates[cues.sizes - 1, None], weights=weights)

    def learn(self, state: State, x: Array, label: Array) -> None:
        errors = one_hot(label, len(state.outputs)) - state.outputs  # e_k = t_k - O_k
        state.weights += errors[:, None] * (state.rates * state.active)  # Δw_ik = λ e_k a_i
