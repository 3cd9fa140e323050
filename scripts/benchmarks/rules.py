"""The simulations of Pazzani and Dyer (1987), at the paper's size."""

from itertools import product

from catlib import formulas, tasks, train_to_criterion
from catlib.models import Backprop


def figure3() -> None:
    for hidden, rate, name in product([8, 24], [0.2, 0.6], tasks.CONCEPTS):
        model = Backprop(hidden=hidden, learning_rate=rate)
        train_to_criterion(model, tasks.concept(name), learners=1000, progress=False)


def figure4() -> None:
    for hidden in [8, 1]:
        model = Backprop(hidden=hidden, learning_rate=0.25)
        result = train_to_criterion(model, tasks.redundant_cues(), learners=1500, progress=False)
        formulas.read_rules(result.transfer[result.solved])


BENCHMARKS = {
    "Figure 3 of 1987: 20 cells of 1000 networks": figure3,
    "Figure 4 of 1987: 2 columns of 1500 networks": figure4,
}
