"""The one search: least squares for a smooth sum of squares, and evolution for everything else."""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from catlib.checks import Array, DivergenceError, SettingError
from catlib.fitting.crowd import Crowd
from catlib.fitting.evolution import evolve
from catlib.fitting.groups import Groups
from catlib.fitting.problem import Problem
from catlib.fitting.scoring import Score
from catlib.simulation.learners import NeedsChanceError

RETREATS = 5  # from a setting that fails
STALLS = 2  # of least squares, after which the ground is taken to be rough


class Found(NamedTuple):
    """What the search found for one group."""

    point: Array
    loss: float
    around: Array  # the losses a long step up each parameter, and then a long step down
    ends: list[tuple[float, Array]]  # the loss and the point to which each start led
    lately: float = 0  # what it gained towards the end, if it ran out of generations


class Search:
    """A search for each group's best point. No group's depends on the others."""

    def __init__(self, problem: Problem, groups: Groups, bar: Any) -> None:
        self.problem, self.space, self.groups, self.bar = problem, problem.space, groups, bar
        self.crowd = None
        if problem.by_likelihood and groups.study.trials is not None:
            crowd = Crowd(problem, groups.study)
            self.crowd = crowd if crowd.suits() else None

    def run(self, starts: Array) -> list[Found]:
        """Search from these points."""
        starts, found = np.tile(starts, (len(self.groups), 1, 1)), {}
        if self.problem.is_smooth(self.groups.study):
            for group, own in enumerate(starts):
                if result := self._descend(group, own):
                    found[group] = result
        rest = np.array([group not in found for group in range(len(starts))])
        if rest.any():
            found |= self._evolve(starts, rest)
        return [found[group] for group in range(len(starts))]

    def losses(self, points: Array, wanted: Array) -> Array:
        """At those `wanted` of groups x candidates of points; inf at a setting that fails."""
        if self.crowd:
            try:
                logs = self.crowd.logs(points[self.groups.member], wanted[self.groups.member])
            except NeedsChanceError:  # a model may use it only at some settings, or on some trials
                self.crowd = None
            else:
                self.bar.update(int(wanted.sum()))
                # The last digits depend on who else is in a batch.
                return -self.groups.totals(logs).round(9)
        losses = np.full(wanted.shape, np.inf)
        for group, candidate in np.argwhere(wanted):
            losses[group, candidate] = self._visit(points[group, candidate], group)[1]
        return losses

    def _score(self, point: Array, group: int) -> Score:
        return self.problem.score(point, self.groups.part(group), quick=True)

    def _visit(self, point: Array, group: int) -> tuple[Score | None, float]:
        result = self._score(point, group)
        try:
            loss = self.problem.loss_of(result)
        except SettingError:
            loss = np.inf
        self.bar.update()
        return (result, loss) if loss < np.inf else (None, np.inf)

    def _descend(self, group: int, starts: Array) -> Found | None:
        """Least squares from each start; None if the ground turns out to be rough after all."""
        ends = [end for start in starts if (end := self._downhill(start, group))]
        if not ends:
            return None
        for _ in range(STALLS):
            best = min(range(len(ends)), key=lambda n: ends[n][0])
            lowest, point = ends[best]
            far, near = self.space.around(point), self.space.around(point, 0.2)
            probes = np.vstack([far, near])
            losses = np.array([self._visit(each, group)[1] for each in probes])
            if losses.min() >= lowest - self.problem.slack(lowest):
                return Found(point, lowest, losses[: len(far)], ends)
            # It has stalled, which may be the fault of one rough patch. Go on from beyond it.
            end = self._downhill(probes[losses.argmin()], group) or ends[best]
            ends[best], starts[0] = end, end[1]  # so that evolution does at least as well
            if end[0] >= losses.min():
                break  # there is no slope to follow there either
        return None

    def _downhill(self, start: Array, group: int) -> tuple[float, Array] | None:
        """The loss and the point at which least squares ends; None if it cannot begin."""
        from scipy.optimize import least_squares

        for _ in range(RETREATS):
            result, height = self._visit(start, group)
            if result:
                break
            start = self.space.retreat(start)
        else:
            return None
        wall = np.full_like(self.problem.misses(result), max(1, np.sqrt(height)))

        def misses(point: Array) -> Array:
            result, _ = self._visit(point, group)
            return self.problem.misses(result) if result else wall

        box = self.space.low, self.space.high
        end = least_squares(misses, start, bounds=box, diff_step=1e-3, ftol=1e-3, max_nfev=40).x
        return self._visit(end, group)[1], end

    def _evolve(self, starts: Array, groups: Array) -> dict[int, Found]:
        """Evolution for the groups that are marked."""
        rng, dimensions = np.random.default_rng(self.problem.seed), starts.shape[-1]
        # A crowd tries many candidates for the price of a few, so it can afford to be thorough.
        size, fineness = (8 + 6 * dimensions, 20) if self.crowd else (12 + 2 * dimensions, 5)
        points = self.space.population(starts, size, rng)
        wanted = np.broadcast_to(groups[:, None], points.shape[:2])
        losses = self.losses(points, wanted)
        for _ in range(RETREATS):
            failed = wanted & np.isinf(losses)
            points[failed] = self.space.retreat(points[failed])
            losses[failed] = self.losses(points, failed)[failed]

        noise = np.zeros(len(groups))
        for group in np.flatnonzero(groups).tolist():
            if np.isinf(losses[group]).all():
                self._give_up(starts[group, 0], group)
            if self.problem.by_likelihood and not self.crowd:
                noise[group] = self._noise(points[group, losses[group].argmin()], group)

        def close(loss: Array) -> Array:
            return self.problem.slack(loss) / fineness + noise

        best, lowest, lately = evolve(self.losses, points, losses, self.space, close, rng)
        around = self.losses(self.space.around(best), wanted[:, : 2 * dimensions])
        return {
            g: Found(best[g], lowest[g], around[g], [(lowest[g], best[g])], lately[g])
            for g in np.flatnonzero(groups).tolist()
        }

    def _noise(self, point: Array, group: int) -> float:
        """The gain in log likelihood that could be no more than the model's own luck."""
        result = self._score(point, group)
        logs = np.array([replace(result, seed=seed).log_likelihood for seed in range(4)])
        spread = logs[np.isfinite(logs)].std() if np.isfinite(logs).any() else 0
        return 0.5 + spread if spread > 1e-9 else 0

    def _give_up(self, start: Array, group: int) -> None:
        """No setting worked, so say what is wrong with the first."""
        name, study = self.problem.model.__name__, self.groups.part(group)
        try:
            self.problem.loss_of(self._score(start, group))
        except DivergenceError as error:
            raise DivergenceError(f"{name} diverged from every start. {error}") from None
        raise ValueError(
            f"The {self.problem.loss_name} of {name} on {study.name} is not finite at any start. "
            "If the model rules out an answer that someone gave, leave the lapse free, or fix it "
            "above 0."
        )
