"""Running, scoring and fitting models. A score of the 1994 study is 153,600 trials."""

from functools import partial
from itertools import product
from typing import Any

from catlib import data, explore, fit, plots, score, simulate, tasks, train_to_criterion
from catlib.models import ALCOVE, DALR, SUSTAIN, Backprop, ConfiguralCue, Rational
from scripts.chapters import chapter_class

PEOPLE = data.nosofsky1994()
PlainALCOVE = chapter_class("models/alcove", "PlainALCOVE")
MODELS = {kind.__name__: kind() for kind in [ALCOVE, ConfiguralCue, DALR, Rational, SUSTAIN]}


def draw(attention_rate: float) -> Any:
    return plots.curves(score(ALCOVE(attention_rate=attention_rate), PEOPLE))


def move_slider() -> None:
    explore(draw, attention_rate=[0, 0.4]).frame([1])


def figure3() -> None:
    """Of Pazzani and Dyer (1987), at the paper's size."""
    for hidden, rate, name in product([8, 24], [0.2, 0.6], tasks.CONCEPTS):
        model = Backprop(hidden=hidden, learning_rate=rate)
        train_to_criterion(model, tasks.concept(name), learners=1000, progress=False)


BENCHMARKS: dict[str, Any] = {
    **{f"`score`, {name}": partial(score, model, PEOPLE) for name, model in MODELS.items()},
    "`score`, ALCOVE as a plain one-learner loop": partial(score, PlainALCOVE(), PEOPLE),
    "`fit(ALCOVE, people)`": partial(fit, ALCOVE, PEOPLE, progress=False),
    "A slider under a kernel: a score and its figure": move_slider,
    "Figure 3 of 1987: 20 cells of 1000 networks": figure3,
}
for name, model in MODELS.items():
    for learners, blocks in [(600, 16), (6000, 16), (600, 160)]:
        BENCHMARKS[f"`simulate`, {name}, {learners} learners, {blocks} blocks"] = partial(
            simulate, model, PEOPLE.tasks["III"], learners=learners, blocks=blocks
        )
