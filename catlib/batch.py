"""Stepping many learners through their trials together.

A batched model (``batched = True``) has the same three methods as a model of one learner, but
every array that it takes, returns or keeps has one more axis, the last, for the learners:

- ``start(task, rng, learners)`` returns the state of them all;
- ``predict(state, x)`` takes dimensions x learners and returns categories x learners;
- ``learn(state, x, label)`` takes each learner's label as a category's index.

A model that needs chance takes a generator for each learner from ``rng.spawn(learners)``, so
that no learner depends on how many others there are. An optional ``keep(state, learners)`` returns
the state of the learners at those indices, so that those who have finished can be dropped.
"""

from collections.abc import Mapping, Sequence
from copy import copy
from typing import Any

import numpy as np

from catlib.checks import Array, DivergenceError, check_count, check_size
from catlib.parameters import check_parameters, describe
from catlib.tasks import Task


class Batch:
    """Fresh learners of one model, batched or not, ready for the stimuli of a task."""

    def __init__(self, model: Any, task: Task, learners: int, seed: int) -> None:
        _check_model(model)
        check_count("seed", seed, least=0)
        self.model, self.task, self.learners = model, task, learners
        self.batched = getattr(model, "batched", False)
        rng = np.random.default_rng(seed)
        if self.batched:
            self.state = model.start(_Unlabelled(task), rng, learners)
        else:
            # Each learner has its own copy, in case the model keeps something on itself.
            self.copies = [copy(model) for _ in range(learners)]
            pairs = zip(self.copies, rng.spawn(learners), strict=True)
            self.state = [one.start(_Unlabelled(task), own) for one, own in pairs]

    def predict(self, x: Array) -> Array:
        """Each learner's probabilities for its own stimulus: categories x learners."""
        n = self.task.n_categories
        if self.batched:
            return self._numbers(self.model.predict(self.state, x), (n, self.learners))
        each = zip(self.copies, self.state, x.T, strict=True)
        answers = (one.predict(state, shown) for one, state, shown in each)
        return np.array([self._numbers(answer, (n,)).copy() for answer in answers]).T

    def learn(self, x: Array, label: Array) -> None:
        """Tell each learner the label of the stimulus that it has just predicted."""
        if self.batched:
            _learn(self.model, self.state, x, label)
        else:
            for one in zip(self.copies, self.state, x.T, label.tolist(), strict=True):
                _learn(*one)

    def train(
        self, order: Array, targets: Array, record: Sequence[str] = ()
    ) -> tuple[Array, dict[str, Array]]:
        """Run trials, given learners x trials of stimulus indices and of category indices.

        Returns the probabilities before feedback, and the history of each name in `record`.
        """
        shape = order.shape[1], self.task.n_categories, self.learners
        check_size("The predictions", *shape)
        probabilities = np.empty(shape)
        history = {name: [self._snapshot(name, len(probabilities))] for name in record}
        features = self.task.stimuli.T.copy()
        for trial, (shown, label) in enumerate(zip(order.T.copy(), targets.T.copy(), strict=True)):
            x = features.take(shown, axis=1)
            probabilities[trial] = self.predict(x)
            self.learn(x, label)
            for name, snapshots in history.items():
                snapshots.append(self._snapshot(name, len(probabilities)))
        return self._checked(probabilities, "trial"), {n: _stack(s) for n, s in history.items()}

    def test(self, items: Array) -> Array:
        """Probabilities for these items, without feedback: learners x items x categories."""
        shape = len(items), self.task.n_categories, self.learners
        check_size("The transfer predictions", *shape)
        probabilities = np.empty(shape)
        for i, item in enumerate(items):
            probabilities[i] = self.predict(np.repeat(item[:, None], self.learners, axis=1))
        return self._checked(probabilities, "transfer item")

    def keep(self, learners: Array) -> bool:
        """Drop all but the learners at these indices, and say whether the model allowed that."""
        if not self.batched:
            self.copies = [self.copies[n] for n in learners]
            self.state = [self.state[n] for n in learners]
        elif hasattr(self.model, "keep"):
            self.state = self.model.keep(self.state, learners)
        else:
            return False
        self.learners = len(learners)
        return True

    def _numbers(self, answer: Any, shape: tuple[int, ...]) -> Array:
        numbers = np.asarray(answer)
        if numbers.shape != shape or numbers.dtype.kind not in "biuf":
            raise ValueError(
                f"{type(self.model).__name__}.predict must return probabilities, one for each "
                f"category (shape {shape}), but it returned {answer!r}."
            )
        return numbers

    def _checked(self, probabilities: Array, unit: str) -> Array:
        """Put learners on the first axis, once it is sure that these are probabilities."""
        valid = (abs(probabilities.sum(axis=1) - 1) < 1e-6) & (probabilities.min(axis=1) > -1e-12)
        if not valid.all():
            step, learner = np.argwhere(~valid)[0]
            found = probabilities[step, :, learner]
            problem = (
                f"{type(self.model).__name__}.predict must return probabilities, none negative "
                f"and summing to 1, but on {unit} {step + 1} it returned {found}."
            )
            if np.isfinite(found).all() and (step == 0 or abs(found.sum() - 1) >= 1e-6):
                raise ValueError(problem)
            raise DivergenceError(f"{problem} {describe(self.model)} may have diverged.")
        return probabilities.transpose(2, 0, 1)

    def _snapshot(self, name: str, trials: int) -> Array:
        """A copy of one part of the state, with learners on the first axis."""
        if self.batched:
            snapshot = np.moveaxis(np.array(_part(self.state, name)), -1, 0)
        else:
            parts = [np.array(_part(state, name))[None] for state in self.state]
            snapshot = _stack(parts)[0]
        if snapshot.dtype.kind not in "biuf":
            raise ValueError(f"Cannot record {name!r}: it is not a number or an array of numbers.")
        check_size(f"Recording {name!r}", snapshot.size, trials + 1)
        return snapshot


class _Unlabelled:
    """A task as a model sees it. One batch may be learning several labellings at once."""

    def __init__(self, task: Task) -> None:
        self.stimuli, self.transfer, self.values = task.stimuli, task.transfer, task.values
        self.n_categories, self.n_dimensions = task.n_categories, task.n_dimensions
        self.categories = task.categories

    def __getattr__(self, name: str) -> Any:
        raise AttributeError(
            f"A model cannot read task.{name}. It may read {', '.join(vars(self))}; "
            "the labels reach it one at a time, in learn."
        )


def _check_model(model: Any) -> None:
    if isinstance(model, type):
        raise TypeError(f"Pass a model, {model.__name__}(), not its class, {model.__name__}.")
    for method in ("start", "predict", "learn"):
        if not callable(getattr(model, method, None)):
            raise TypeError(f"A model needs a {method} method; {type(model).__name__} has none.")
    check_parameters(model)


def _learn(model: Any, state: Any, x: Array, label: Any) -> None:
    returned = model.learn(state, x, label)
    if returned is not None and returned is not state:
        raise TypeError(
            f"{type(model).__name__}.learn returned a value, which would be lost. It must change "
            "the state in place, as in state['weights'] += change."
        )


def _part(state: Any, name: str) -> Any:
    parts = state if isinstance(state, Mapping) else getattr(state, "__dict__", {})
    if name not in parts:
        held = ", ".join(map(str, parts)) or "nothing by name"
        raise ValueError(f"Cannot record {name!r}: from the start, the model's state holds {held}.")
    return parts[name]


def _stack(arrays: list[Array]) -> Array:
    """Stack along a new second axis, padding with zeros any state that grows, like clusters."""
    shape = np.max([array.shape for array in arrays], axis=0)
    stacked = np.zeros((len(arrays), *shape), np.result_type(*{array.dtype for array in arrays}))
    for room, array in zip(stacked, arrays, strict=True):
        room[tuple(map(slice, array.shape))] = array
    return stacked.swapaxes(0, 1)
