"""For long studies of the library: one seed in `make test`, and the rest in `make test-slow`."""

import pytest


def one_seed_now(*seeds):
    first, *rest = seeds
    later = [pytest.param(seed, marks=pytest.mark.study) for seed in rest]
    return pytest.mark.parametrize("seed", [first, *later])
