"""Searching for the parameters at which a model fits a study best."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from catlib.checks import Array, DivergenceError, check_choice, check_count
from catlib.display import progress_bar
from catlib.parameters import Parameter, parameters
from catlib.scoring import Score, check_study, score
from catlib.study import Study

MAX_STARTS = 1000


@dataclass(frozen=True, repr=False, eq=False)
class Fit(Score):
    """The `Score` of the best model found, and the story of the search.

    Attributes
    ----------
    free
        The names of the parameters that were searched.
    ends
        The best score reached from each start. If they disagree, there are local minima.
    """

    free: tuple[str, ...]
    ends: tuple[Score, ...]


def fit(
    model: type,
    study: Study,
    *,
    fixed: Mapping[str, Any] | None = None,
    bounds: Mapping[str, tuple[float, float]] | None = None,
    starts: int | Sequence[Mapping[str, float]] = 4,
    weighted: bool = False,
    learners: int = 100,
    seed: int = 0,
    progress: bool = True,
) -> Fit:
    """Find the parameters that make a model's SSD on a study smallest.

    The search is SciPy's least squares. If a model's predictions jump as a parameter moves, it is
    a scan and then Nelder-Mead instead: a model may say so with ``smooth = False``, and one that
    says nothing is tested. The search steps around settings that diverge.

    Parameters
    ----------
    model
        A model's class, such as ``ALCOVE``.
    study
        Such as ``data.nosofsky1994()``.
    fixed
        Parameters to hold at a value, and any other settings of the model.
    bounds
        Narrower ranges for some of the parameters, as ``{"noise": (0, 0.1)}``.
    starts
        How many places to search from: the defaults, then random values around them.
        Or the places themselves, as a list of dictionaries.
    weighted
        Minimise WSSD instead.
    learners, seed
        As in `score`. The sequences stay the same throughout the search.
    progress
        Show a progress bar.
    """
    if not (isinstance(model, type) and dataclasses.is_dataclass(model)):
        raise TypeError(
            "fit takes a model's dataclass, such as ALCOVE and not ALCOVE(). "
            "To hold a parameter at a value, pass fixed={name: value}."
        )
    check_study(study)
    check_count("seed", seed, least=0)
    for name, given in {"fixed": fixed, "bounds": bounds}.items():
        if not isinstance(given, Mapping | None):
            raise TypeError(f"{name} must be a dictionary by parameter's name, not {given!r}.")
    fixed = dict(fixed or {})
    space = _Space(_free_parameters(model, fixed, bounds or {}))
    observed = ~np.isnan(study.errors)

    def score_at(point: Array) -> Score:
        return score(model(**fixed, **space.values(point)), study, learners=learners, seed=seed)

    def misses(result: Score) -> Array:
        return (result.deviations * (np.sqrt(result.weights) if weighted else 1))[observed]

    def loss(result: Score) -> float:
        return result.wssd if weighted else result.ssd

    worst = misses(Score(model, study, study.errors + 1))  # no real curve misses by more
    ends: list[Score] = []
    best: Score | None = None

    def residuals(point: Array) -> Array:
        nonlocal best
        try:
            result = score_at(point)
        except DivergenceError:
            return worst
        if best is None or loss(result) < loss(best):
            best = result
            bar.set_postfix_str(f"best {min(map(loss, [*ends, best])):.4f}")
        return misses(result)

    points = space.starts(starts, seed)
    with progress_bar(progress, iterable=points, desc=model.__name__, unit="start") as bar:
        for point in bar:
            best = None
            for _ in range(5):  # from a start that diverges, back away towards the lower bounds
                if residuals(point) is not worst:
                    _descend(residuals, point, space, smooth=getattr(model, "smooth", None))
                    break
                point = np.maximum(point - 1, space.low)
            ends += [best] if best else []
    if not ends:
        raise DivergenceError(
            f"{model.__name__} diverged from every start. Try other starts or fixed values."
        )
    winner = min(ends, key=loss)
    return Fit(winner.model, study, winner.predicted, tuple(space.free), tuple(ends))


def _descend(
    residuals: Callable[[Array], Array], point: Array, space: _Space, smooth: bool | None
) -> None:
    """Search downhill from one point. `residuals` remembers the best place that it was shown."""
    from scipy.optimize import Bounds, least_squares, minimize

    def loss(point: Array) -> float:
        return (residuals(np.clip(point, space.low, space.high)) ** 2).sum()

    box = Bounds(space.low, space.high)
    if smooth is not False:
        point = least_squares(
            residuals, point, bounds=box, diff_step=1e-3, ftol=1e-3, max_nfev=40
        ).x
    if smooth is None:  # steps can pass for level ground, so try some longer strides
        strides = [size * way for size in (-0.5, -0.1, 0.1, 0.5) for way in np.eye(len(point))]
        smooth = True
        while loss(better := min(point + strides, key=loss)) < 0.995 * loss(point):
            point, smooth = np.clip(better, space.low, space.high), False
    if smooth:
        return

    # A narrow slot has no slope leading to it, so first scan finely along each parameter.
    for direction in np.eye(len(point)):
        line = point + np.linspace(-0.4, 0.4, 41)[:, None] * direction
        point = min(np.clip(line, space.low, space.high), key=loss)
    simplex = np.vstack([point, point + np.diag(np.where(point + 0.1 < space.high, 0.1, -0.1))])
    options = {"initial_simplex": simplex, "xatol": 0.02, "fatol": 1e-3}
    minimize(loss, point, method="Nelder-Mead", bounds=box, options=options)


def _free_parameters(
    model: type, fixed: Mapping[str, Any], bounds: Mapping[str, tuple[float, float]]
) -> dict[str, Parameter]:
    """The parameters left to search, each with the bounds that this search gives it."""
    for name in fixed:
        settings = [field.name for field in dataclasses.fields(model)]
        check_choice(f"a parameter or setting of {model.__name__}", name, settings)
    free = {name: p for name, p in parameters(model).items() if name not in fixed}
    if not free:
        raise ValueError(f"{model.__name__} has no free parameter left to fit; use score.")
    for name, pair in bounds.items():
        check_choice(f"a free parameter of {model.__name__}", name, free)
        default, symbol, widest = free[name]
        low, high = pair if np.shape(pair) == (2,) else (0, 0)
        if not widest[0] <= low < high <= widest[1]:
            raise ValueError(f"The bounds of {name} must be (low, high), within {widest}.")
        free[name] = Parameter(min(max(default, low), high), symbol, (low, high))
    return free


class _Space:
    """Parameters on a logarithmic scale, so that a step means as much for .01 as for 10.

    Each lower bound lies at 1, and near it the scale turns linear, so that it can be reached.
    """

    def __init__(self, free: dict[str, Parameter]) -> None:
        self.free = free
        self.least, self.most = np.array([p.bounds for p in free.values()], dtype=float).T
        above = np.array([p.default for p in free.values()]) - self.least
        self.unit = np.maximum(above / 5, (self.most - self.least) / 1000)
        self.low, self.high = np.ones(len(free)), self.point(self.most)

    def point(self, values: Array) -> Array:
        return 1 + np.log1p((values - self.least) / self.unit)

    def values(self, point: Array) -> dict[str, float]:
        values = np.clip(self.least + self.unit * np.expm1(point - 1), self.least, self.most)
        return dict(zip(self.free, values.tolist(), strict=True))

    def starts(self, starts: int | Sequence[Mapping[str, float]], seed: int) -> list[Array]:
        if isinstance(starts, Sequence) and starts and all(isinstance(s, Mapping) for s in starts):
            return [self._given(start) for start in starts]
        if not (isinstance(starts, int | np.integer) and 1 <= starts <= MAX_STARTS):
            raise ValueError(
                f"starts must be a number from 1 to {MAX_STARTS}, or a list of dictionaries such "
                f"as [{{'noise': 0.1}}], not {starts!r}."
            )
        centre, rng = self._given({}), np.random.default_rng(seed)
        low, high = np.maximum(centre - 1, self.low), np.minimum(centre + 1, self.high)
        return [centre, *rng.uniform(low, high, (starts - 1, len(centre)))]

    def _given(self, start: Mapping[str, float]) -> Array:
        for name, value in start.items():
            check_choice("a free parameter to start from", name, self.free)
            low, high = self.free[name].bounds
            if not low <= value <= high:
                raise ValueError(f"{name} must start from {low:g} to {high:g}, not at {value}.")
        return self.point(np.array([start.get(name, p.default) for name, p in self.free.items()]))
