"""A crowd of differing learners, treated and measured like people."""

from catlib import simulate, tasks
from catlib.individuals import align, answer
from catlib.models.varied import VariedALCOVE


def backward_curves(learners: int) -> None:
    run = simulate(VariedALCOVE(), tasks.shepard("VI"), learners=learners, blocks=25)
    mistakes = answer(run.errors)
    align(mistakes, mistakes, range(-6, 0))


BENCHMARKS = {
    "backward curves of 400 varied learners": lambda: backward_curves(400),
    "backward curves of 4,000 varied learners": lambda: backward_curves(4000),
}
